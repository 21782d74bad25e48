---@meta
-- Types of the readers of SVG files.

---@class anim
---@field load_svg fun(file: string, options?: anim.SvgOptions): anim.SvgPaths
---@field parse_svg fun(bytes: string, options?: anim.SvgOptions): anim.SvgPaths

---@class anim.SvgOptions
---@field fit? [number, number] scales the view box into this width and height, centred and in proportion

---A file's shapes in document order, and also by name. The name of a broken shape raises.
---@class anim.SvgPaths
---@field [integer|string] anim.Path
---@field unsupported string[] what the file holds that is not among them
