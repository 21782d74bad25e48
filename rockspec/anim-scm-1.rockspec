rockspec_format = "3.0"
package = "anim"
version = "scm-1"

-- For `luarocks make` in a checkout, which fetches nothing. `make rocks` and `make rockspecs` fill in a source.
source = { url = "git+file://." }

description = {
  summary = "Animation written as Lua data and run at C speed",
  detailed = "Dances, paths, easings, fades and glare for Lua 5.4, LuaJIT and LÖVE, on a C core with SIMD kernels.",
  license = "MIT",
}

dependencies = { "lua >= 5.1, < 5.6", "dkjson >= 2.5", "luaexpat >= 1.5" }
external_dependencies = { CGLM = { header = "cglm/cglm.h" } }

build = {
  type = "make",
  build_target = "rock",
  install_target = "rock-install",
  variables = {
    CFLAGS = "$(CFLAGS)",
    CGLM_INCDIR = "$(CGLM_INCDIR)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    ROCK_LIBDIR = "$(LIBDIR)",
    ROCK_LUADIR = "$(LUADIR)",
  },
  copy_directories = { "docs" },
}
