---@meta

---@class anim
---@field load_font fun(file: string): anim.Font reads a TrueType or OpenType font
---@field parse_font fun(bytes: string): anim.Font
---@field layout_text fun(text: string|anim.Actor, options?: anim.TextOptions): anim.Text lays out a string or a text actor
---@field escape_markup fun(text: string): string makes a text show as it is inside markup
