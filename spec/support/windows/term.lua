-- Stands in for lua-term where it is not built. Busted uses it only to choose whether to print in colour.
return {
  isatty = function()
    return false
  end,
}
