# The drop-in folder for LÖVE, as a zip. Each platform's binaries come from a make of its own.

DIST := $(BUILD)/dist
DIST_SOURCES := $(BUILD)/dist/sources
DIST_ZIP = $(DIST)/anim-love-$(VERSION).zip

## ZIG: the Zig 0.13 that compiles the zip's Linux and macOS binaries (installed into .tools)
ZIG ?= $(CURDIR)/.tools/zig/bin/zig
## DEBIAN_MIRROR: where the zip's expat and LuaExpat come from (the Debian mirror that apt uses)
export DEBIAN_MIRROR

# The platforms are named as lua/anim/native/loader.lua names them.
DIST_PLATFORMS := linux-x64 linux-arm64 macos-x64 macos-arm64 windows-x64
DIST_CC_linux-x64 = $(ZIG) cc -target x86_64-linux-gnu.2.17
# Outline atomics would bring in all of Zig's runtime, whose slow memcpy would hide the system's.
# Zig passes the flag on to Clang only after -Xarch_host.
DIST_CC_linux-arm64 = $(ZIG) cc -target aarch64-linux-gnu.2.17 -Xarch_host -mno-outline-atomics
DIST_CC_macos-x64 = $(ZIG) cc -target x86_64-macos.10.12
DIST_CC_macos-arm64 = $(ZIG) cc -target aarch64-macos.11.0
DIST_CC_windows-x64 = x86_64-w64-mingw32-gcc

.PHONY: dist check-dist dist-zip dist-binaries $(DIST_PLATFORMS:%=dist-%)
dist: ## install what is missing, and write the drop-in folder for LÖVE into build/dist
	@rm -f $(DIST_ZIP)
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core luajit zip sources dist
	@sh scripts/need-zig '$(ZIG)'
	@sh scripts/dist-sources $(DIST_SOURCES)
	@$(MAKE) $(AFRESH) dist-zip

# The ARM64 and Windows LuaJITs are those of mk/ports.mk.
check-dist: dist ## make the zip, check its binaries, and run games with it
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages busted love screen unzip llvm qemu windows
	@sh scripts/debian-fetch $(ARM_ROOT) arm64 $(ARM_PACKAGES)
	@sh scripts/debian-fetch $(WINDOWS)/sources source lua5.4 luajit lua-filesystem
	@$(MAKE) $(AFRESH) $(WINDOWS)/luajit/lua.exe
	@$(WINE) ANIM_ZIP='$(DIST_ZIP)' ANIM_WINDOWS_LUA='wine $(abspath $(WINDOWS))/luajit/lua.exe' \
	  ANIM_ARM64_LUA='qemu-aarch64 -L $(abspath $(ARM_ROOT)) $(abspath $(ARM_ROOT))/usr/bin/luajit' \
	  luajit scripts/busted.lua --cpath='$(DIST)/linux-x64/luajit/?.so' --pattern=_check spec/integration/dist

dist-zip: $(DIST_PLATFORMS:%=dist-%) web-module
	@sh scripts/dist-zip $(DIST_ZIP) $(DIST_SOURCES) $(WEB)/module $(DIST_PLATFORMS:%=$(DIST)/%)
	@echo 'wrote $(DIST_ZIP)'

$(DIST_PLATFORMS:%=dist-%): dist-%:
	@echo 'anim: building for $*'
	@$(MAKE) BUILD=$(DIST)/$* DIST_SOURCES=$(DIST_SOURCES) CC='$(DIST_CC_$*)' \
	  CPPFLAGS= CFLAGS=-O2 LDFLAGS=-s SANITIZE= PKG_CONFIG=false RUNTIMES=luajit \
	  LUA_INCDIR=$(DIST_SOURCES)/include CGLM_INCDIR=$(DIST_SOURCES)/include dist-binaries

# The rest is for those makes.

DIST_CORE := $(BUILD)/luajit/anim/core.$(MODULE_SUFFIX)
DIST_LXP := $(BUILD)/luajit/anim/lxp.$(MODULE_SUFFIX)
dist-binaries: $(DIST_CORE) $(DIST_LXP)
# Zig knows only the wider flag.
dist-binaries: ANIM_LDFLAGS := $(subst -Bsymbolic-functions,-Bsymbolic,$(ANIM_LDFLAGS))

# In place of expat's configure script. Each system has its own source of random numbers.
EXPAT_FLAGS := -DXML_STATIC -DXML_DTD -DXML_GE=1 -DXML_NS -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234
EXPAT_FLAGS_linux := -DXML_DEV_URANDOM -fPIC
EXPAT_FLAGS_macos := -DHAVE_ARC4RANDOM_BUF -fPIC
LXP_OBJECTS := $(patsubst %,$(BUILD)/obj/lxp/%.o,lxplib xmlparse xmlrole xmltok)

# Only the entry point is exported, so that this expat never meets another that the game has loaded.
$(BUILD)/obj/lxp/%.o: $(DIST_SOURCES)/lxp/%.c mk/dist.mk
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -w -fvisibility=hidden $(EXPAT_FLAGS) $(EXPAT_FLAGS_$(SYSTEM)) -I$(<D) -I$(LUA_INCDIR) -c $< -o $@

$(DIST_LXP): $(LXP_OBJECTS) $(BUILD)/obj/luajit/src/dist/lxp.o
	@mkdir -p $(@D)
	$(LINK_MODULE)

ifeq ($(SYSTEM),windows)
# An import library for LÖVE's lua51.dll, from the names that Lua's headers declare.
$(DIST_CORE) $(DIST_LXP): | $(BUILD)/liblua51.a
dist-binaries: LUA_LIB := $(BUILD)/liblua51.a
$(BUILD)/liblua51.a:
	@mkdir -p $(@D)
	{ echo EXPORTS; sed -n 's/^LUA[A-Z]*_API.*[ (*]\(luaL*_[a-z]*\)[ )]*(.*/\1/p' \
	  $(LUA_INCDIR)/lua.h $(LUA_INCDIR)/lauxlib.h; } >$(@:.a=.def)
	$$($(CC) -print-prog-name=dlltool) --dllname lua51.dll --input-def $(@:.a=.def) --output-lib $@
endif
