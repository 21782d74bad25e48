---@meta

---@class anim
---@field load_scene fun(file: string, options?: anim.SceneOptions): anim.Scene reads a scene file, which is trusted like any other program
---@field parse_scene fun(source: string, options?: anim.SceneOptions): anim.Scene runs the text of a scene file
---@field scene fun(description: table|(fun(): table), options?: anim.SceneOptions): anim.Scene
