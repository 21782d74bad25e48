-- The previewer's colours, font and margin. Private.

return {
  MARGIN = 12,
  FONT = love.graphics.newFont(12),
  BACK = { 0.08, 0.08, 0.11 },
  TRACK = { 0.25, 0.25, 0.33 },
  DIM = { 0.6, 0.6, 0.7 },
  INK = { 0.92, 0.92, 0.97 },
  ACCENT = { 1, 0.62, 0.36 },
}
