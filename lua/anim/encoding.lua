-- Turns the bytes of a text file, in UTF-8 or UTF-16, into UTF-8 with no byte order mark. Private.
local root = (...):match("^(.*)%.[^.]*$")

---@type fun(bytes: string): string
return require(root .. ".native").to_utf8
