-- The quicker ways to draw that the library's own canvases offer a stage, by canvas. They check no arguments, so they
-- are no part of the canvas interface. Each gives the picture that the interface would. Private.

---@class anim.Shortcuts
---@field skinned fun(canvas: any, mesh: any, part: anim.Submesh, palette: anim.Buffer, pass: anim.Pass): boolean
---skins, lights and draws a mesh, or gives false
---@field image fun(canvas: any, card: anim.Card): boolean draws it as `picture.show` would, or gives false

---@type table<any, anim.Shortcuts>
return setmetatable({}, { __mode = "k" })
