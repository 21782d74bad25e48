# The specs on other platforms. Each target builds under $(BUILD)/ports, with a make of its own.

PORTS := $(BUILD)/ports
NEED_FOR_PORT = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core busted

# The specs that need neither the renderer, nor LÖVE, nor another program.
BESIDE_THE_CORE := "anim\.(render|cli|love)|"spec\.support\.(command"|love)
CORE_SPECS = $(filter-out spec/integration/manual/docs_spec.lua,\
  $(shell grep -LE '^local .*($(BESIDE_THE_CORE))' $$(find spec -name '*_spec.lua' | sort)))
# Reading SVG files needs LuaExpat, which not every port builds.
SPECS_BUT_SVG = --filter-out=SVG.file --filter-out=svg_file \
  $(filter-out %/svg_file_spec.lua %/svg_style_spec.lua,$(CORE_SPECS))
VECTOR_SPECS = $(shell grep -l 'spec\.support\.vectors' $(CORE_SPECS))

# $(call run_port,PORT,RUNTIME,LUA_COMMAND,SPECS_BY_DEFAULT)
run_port = sh scripts/run-port $(PORTS)/$(1) $(2) '$(3)' $(or $(SPECS),$(4))

.PHONY: test-ports test-static test-old-cpu test-lua55 test-arm64 test-windows
test-ports: ## the five targets that follow, one after another
	@status=0; for port in static old-cpu lua55 arm64 windows; do \
	  $(MAKE) --no-print-directory test-$$port || status=1; done; exit $$status

test-static: ## run the specs in a Lua 5.1 host that links the core, with no threads or dlopen
	@$(NEED_FOR_PORT) lua5.1
	@$(MAKE) $(AFRESH) WERROR=1 BUILD=$(PORTS)/static RUNTIMES=lua5.1 THREADS=0 DLOPEN=0 \
	  HOOKED= LDFLAGS=-rdynamic $(PORTS)/static/lua5.1/static-host hooks
	@$(call run_port,static,lua5.1,$(PORTS)/static/lua5.1/static-host,$(CORE_SPECS))

test-old-cpu: ## run the specs of the vectors on an emulated x86-64 CPU that has no AVX
	@$(NEED_FOR_PORT) $(WANTED_RUNTIMES) qemu
	@$(MAKE) $(AFRESH) WERROR=1 core hooks
	@rm -rf $(PORTS)/old-cpu && mkdir -p $(PORTS)/old-cpu
	@status=0; for lua in $(WANTED_RUNTIMES); do ln -s $(abspath $(BUILD))/$$lua $(PORTS)/old-cpu; \
	  sh scripts/run-port $(PORTS)/old-cpu $$lua "qemu-x86_64 -cpu Nehalem $$(command -v $$lua)" \
	    $(or $(SPECS),$(VECTOR_SPECS)) || status=1; done; exit $$status

LUA55 := $(PORTS)/lua55
# Debian has no Lua 5.5, nor modules for it. Two of busted's in C have stand-ins. The others are
# 5.4's, patched: lfs refuses newer versions, and some assign to a loop's variable, now a constant.
LUA55_PATH := spec/support/windows/?.lua;$(LUA55)/share/?.lua;$(LUA55)/share/?/init.lua
LFS55 := $(LUA55)/sources/lua-filesystem/src

test-lua55: ## run the specs on conda-forge's Lua 5.5 (needs micromamba)
	@$(NEED_FOR_PORT) lua5.4
	@[ -x $(LUA55)/lua/bin/lua ] || micromamba create -q -y -p $(abspath $(LUA55))/lua -c conda-forge lua=5.5
	@sh scripts/debian-fetch $(LUA55)/sources source lua-filesystem
	@$(MAKE) $(AFRESH) WERROR=1 BUILD=$(LUA55) RUNTIMES=lua5.5 LUA_INCDIR=$(LUA55)/lua/include core hooks
	@sed "s/LUA_VERSION_NUM <= 504/LUA_VERSION_NUM <= 505/" $(LFS55)/lfs.c | \
	  $(CC) -O1 -w -shared -fPIC -I$(LUA55)/lua/include -I$(LFS55) -x c - \
	  -o $(LUA55)/lua5.5/lfs.so
	@rm -rf $(LUA55)/share && cp -RL /usr/share/lua/5.4 $(LUA55)/share
	@find $(LUA55)/share -name '*.lua' -exec sed -Ei 's/^\s*for +(\w+)\b.* do\s*$$/& local \1 = \1/' {} +
	@LUA_PATH='$(LUA55_PATH)' LUA_CPATH='$(LUA55)/lua5.5/?.so' \
	  $(call run_port,lua55,lua5.5,$(LUA55)/lua/bin/lua,$(SPECS_BUT_SVG))

# A cross compiler must see cglm's headers, but not those of this machine's C library beside them.
$(PORTS)/include/cglm:
	@mkdir -p $(@D)
	@ln -sfn $(or $(CGLM_INCDIR),/usr/include)/cglm $@
CROSS = $(AFRESH) WERROR=1 CGLM_INCDIR=$(PORTS)/include RUNTIMES='$(WANTED_RUNTIMES)'

ARM_ROOT := $(PORTS)/arm64/root
ARM_PACKAGES := libc6 libgcc-s1 libreadline8 libtinfo6 libexpat1 zlib1g lua5.4 liblua5.4-dev luajit \
  libluajit-5.1-2 lua-expat lua-filesystem lua-system lua-term

test-arm64: $(PORTS)/include/cglm ## run the specs on ARM64, with NEON, under qemu
	@$(NEED_FOR_PORT) $(WANTED_RUNTIMES) qemu arm64
	@sh scripts/debian-fetch $(ARM_ROOT) arm64 $(ARM_PACKAGES)
	@$(MAKE) $(CROSS) BUILD=$(PORTS)/arm64 CC=aarch64-linux-gnu-gcc \
	  CPPFLAGS='-idirafter $(ARM_ROOT)/usr/include/aarch64-linux-gnu' core hooks
	@status=0; $(foreach lua,$(WANTED_RUNTIMES),\
	  LUA_CPATH='$(ARM_ROOT)/usr/lib/aarch64-linux-gnu/lua/$(LUA_ABI_$(lua))/?.so' $(call \
	  run_port,arm64,$(lua),qemu-aarch64 -L $(ARM_ROOT) $(ARM_ROOT)/usr/bin/$(lua),$(CORE_SPECS)) \
	  || status=1;) exit $$status

LUA_ABI_lua5.4 := 5.4
LUA_ABI_luajit := 5.1

WINDOWS := $(PORTS)/windows
MINGW := x86_64-w64-mingw32-
WINE = WINEPREFIX=$(abspath $(WINDOWS))/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
# Stand-ins for two of busted's C modules, LuaJIT's own Lua files, and this machine's Lua packages.
wine_path = spec/support/windows/?.lua;$(WINDOWS)/sources/luajit/src/?.lua;$(1)/?.lua;$(1)/?/init.lua

test-windows: $(PORTS)/include/cglm ## run the specs on Windows x86-64, under wine
	@$(NEED_FOR_PORT) $(WANTED_RUNTIMES) windows
	@sh scripts/debian-fetch $(WINDOWS)/sources source lua5.4 luajit lua-filesystem
	@$(MAKE) $(AFRESH) $(WANTED_RUNTIMES:%=$(WINDOWS)/%/lfs.dll)
	@$(foreach lua,$(WANTED_RUNTIMES),$(MAKE) $(CROSS) BUILD=$(WINDOWS) CC=$(MINGW)gcc RUNTIMES=$(lua) \
	  LUA_INCDIR=$(WINDOWS)/sources/$(lua)/src LUA_LIB=$(WINDOWS)/$(lua)/$(LUA_DLL_$(lua)) \
	  LDFLAGS=-Wl,--export-all-symbols core hooks &&) true
	@status=0; $(foreach lua,$(WANTED_RUNTIMES),$(WINE) LUA_CPATH='$(WINDOWS)/$(lua)/?.dll' \
	  LUA_PATH='$(call wine_path,/usr/share/lua/$(LUA_ABI_$(lua)))' \
	  $(call run_port,windows,$(lua),wine $(WINDOWS)/$(lua)/lua.exe,$(SPECS_BUT_SVG)) || status=1;) exit $$status

LUA_DLL_lua5.4 := lua54.dll
LUA_DLL_luajit := lua51.dll
.SECONDARY: $(WINDOWS)/lua5.4/lua.exe $(WINDOWS)/luajit/lua.exe

$(WINDOWS)/lua5.4/lua.exe:
	@mkdir -p $(@D)
	$(MINGW)gcc -O1 -DLUA_BUILD_AS_DLL -shared -o $(@D)/lua54.dll \
	  $(filter-out %/lua.c %/luac.c,$(wildcard $(WINDOWS)/sources/lua5.4/src/*.c))
	$(MINGW)gcc -O1 -DLUA_BUILD_AS_DLL $(WINDOWS)/sources/lua5.4/src/lua.c $(@D)/lua54.dll -o $@

$(WINDOWS)/luajit/lua.exe:
	@mkdir -p $(@D)
	$(MAKE) -C $(WINDOWS)/sources/luajit/src CC=gcc CFLAGS=-w CCOPT=-O1 HOST_CC='$(CC)' CROSS=$(MINGW) \
	  TARGET_SYS=Windows >/dev/null
	cp $(WINDOWS)/sources/luajit/src/lua51.dll $(@D)
	cp $(WINDOWS)/sources/luajit/src/luajit.exe $@

$(WINDOWS)/%/lfs.dll: $(WINDOWS)/%/lua.exe
	$(MINGW)gcc -O1 -w -shared -I$(WINDOWS)/sources/$*/src $(WINDOWS)/sources/lua-filesystem/src/lfs.c \
	  $(@D)/$(LUA_DLL_$*) -o $@
