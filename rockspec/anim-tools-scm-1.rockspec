rockspec_format = "3.0"
package = "anim-tools"
version = "scm-1"

-- For `luarocks make` in a checkout, which fetches nothing. `make rocks` and `make rockspecs` fill in a source.
source = { url = "git+file://." }

description = {
  summary = "The headless renderer, the command and the previewer of anim",
  detailed = "Renders scenes to GIF, PNG and video. Needs giflib, and cairo, HarfBuzz, FriBidi, fontconfig, libjpeg, libpng and libwebp known to pkg-config.",
  license = "MIT",
}

dependencies = { "lua >= 5.1, < 5.6", "anim == scm-1", "argparse >= 0.7", "luv >= 1.44" }
external_dependencies = { GIF = { header = "gif_lib.h", library = "gif" } }

build = {
  type = "make",
  build_target = "tools-rock",
  install_target = "tools-rock-install",
  variables = {
    CFLAGS = "$(CFLAGS)",
    CPPFLAGS = "-I$(GIF_INCDIR)",
    LDFLAGS = "-L$(GIF_LIBDIR)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    ROCK_LIBDIR = "$(LIBDIR)",
    ROCK_LUADIR = "$(LUADIR)",
  },
  install = { bin = { anim = "bin/anim" } },
  copy_directories = {},
}
