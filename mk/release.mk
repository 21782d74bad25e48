# What .github/workflows/release.yml calls. `release` needs Debian. `test-release` must also run in
# MSYS2, and with the BSD tools and the make 3.81 of macOS.

RELEASE := $(BUILD)/release
RELEASE_FILES := $(RELEASE)/$(notdir $(DIST_ZIP)) $(patsubst %,$(RELEASE)/%-$(VERSION)-1.src.rock,anim anim-tools)
# What the specs need on a system with no package of it: Debian's busted and dkjson, the source of
# LuaFileSystem, and a game that has the zip in it. It is not published.
KIT := $(RELEASE)/kit

.PHONY: release-tag release test-release publish
## TAG: the git tag of a release: v and the version
release-tag: export TAG := $(TAG)
release-tag:
	@[ -z "$$TAG" ] || [ "$$TAG" = v$(VERSION) ] || \
	  { echo "anim: the tag is $$TAG, but src/core/base/version.c says $(VERSION)" >&2; exit 1; }

release: release-tag ## install what is missing, and write the checked zip and the source rocks into build/release
	@rm -rf $(RELEASE)
	@$(MAKE) --no-print-directory check-dist
	@sh scripts/pack-rocks packed $(RELEASE) $(VERSION)
	@cp $(DIST_ZIP) $(RELEASE)
	@mkdir $(KIT)
	@cp -RL /usr/share/lua/5.1 $(KIT)/lua
	@cp $(WINDOWS)/sources/lua-filesystem/src/lfs.[ch] $(KIT)
	@ANIM_ZIP=$(DIST_ZIP) LUA_PATH='./?.lua;./?/init.lua;lua/?.lua;lua/?/init.lua;;' \
	  LUA_CPATH='$(DIST)/linux-x64/luajit/?.so' luajit spec/integration/dist/export.lua $(abspath $(KIT))

NATIVE := $(PORTS)/native
INSTALL_macos := brew install cglm luajit pkgconf
INSTALL_windows := pacman -S --needed --noconfirm $(patsubst %,$(MINGW_PACKAGE_PREFIX)-%,cglm luajit pkgconf)
# In MSYS2, plain `luajit` may be a script that needs a terminal.
NATIVE_LUA := luajit$(if $(filter windows,$(SYSTEM)),.exe)
NATIVE_PATH := spec/support/windows/?.lua;$(KIT)/lua/?.lua;$(KIT)/lua/?/init.lua
# The specs use jit.vmdef, which LuaJIT on Windows looks for only beside itself.
JIT_PATH = $$($(PKG_CONFIG) --variable=prefix luajit)/share/luajit-2.1/?.lua

test-release: ## install what is missing, and try build/release and the core's specs on this system's LuaJIT
	@[ -d $(KIT) ] || { echo 'anim: run `make release` on Debian, and bring its $(RELEASE) here' >&2; exit 1; }
	@$(PKG_CONFIG) --exists cglm luajit 2>/dev/null || \
	  $(if $(INSTALL_$(SYSTEM)),(set -x; $(INSTALL_$(SYSTEM))),sh scripts/need-packages core luajit)
	@cd $(KIT)/game && $(NATIVE_LUA) plain.lua
	@$(MAKE) $(AFRESH) BUILD=$(NATIVE) KIT=$(KIT) RUNTIMES=luajit core hooks $(NATIVE)/luajit/lfs.$(MODULE_SUFFIX) \
	  $(if $(filter windows,$(SYSTEM)),LUA_LIB="$$($(PKG_CONFIG) --libs luajit)" LDFLAGS=-Wl$(comma)--export-all-symbols)
	@LUA_PATH="$(NATIVE_PATH);$(JIT_PATH);;" LUA_CPATH='$(NATIVE)/luajit/?.$(MODULE_SUFFIX);' \
	  $(call run_port,native,luajit,$(NATIVE_LUA),$(SPECS_BUT_SVG))

$(BUILD)/luajit/lfs.$(MODULE_SUFFIX): $(KIT)/lfs.c
	@mkdir -p $(@D)
	$(CC) -O1 -w -fPIC $(call lua_cflags,luajit) $(MODULE_LDFLAGS) $< -o $@ $(LUA_LIB)

publish: release-tag ## make the release of the tag on GitHub, with the files in build/release (needs gh)
	gh release create v$(VERSION) --verify-tag --title 'anim $(VERSION)' \
	  --notes 'For LÖVE, unzip $(notdir $(DIST_ZIP)) into your game. CHANGELOG.md says what is new.' $(RELEASE_FILES)
