-- Stands in for lua-term under wine. Busted uses it only to choose whether to print in colour.
return {
  isatty = function()
    return false
  end,
}
