# What `anim web` puts in a site: the core as WebAssembly, the page, and love.js. See docs/web.md.

WEB := $(BUILD)/web
WEB_LUA := $(WEB)/sources/lua5.1/src
# lua/anim/cli/web/parts.lua has its hashes.
LOVEJS := 11.4.1

## WEB_CC: the Clang, 19 or later, that compiles to WebAssembly (clang-19)
WEB_CC ?= clang-19
WEB_CPPFLAGS := -nostdlibinc -isystem /usr/include/wasm32-wasi -include src/web/libc.h -D_WASI_EMULATED_GETPID

# $(call make_for_web,TARGET)
make_for_web = $(MAKE) $(AFRESH) BUILD=$(WEB) DIST_SOURCES=$(DIST_SOURCES) CC='$(WEB_CC) --target=wasm32-wasi' \
  CPPFLAGS='$(WEB_CPPFLAGS)' CFLAGS='-Oz -flto -mbulk-memory -mnontrapping-fptoint' LDFLAGS= SANITIZE= \
  THREADS=0 DLOPEN=0 PKG_CONFIG=false RUNTIMES=lua5.1 LUA_INCDIR=$(WEB_LUA) \
  CGLM_INCDIR=$(DIST_SOURCES)/include $(1)

.PHONY: web web-command web-tools web-lovejs web-module web-files
web: web-command web-tools web-lovejs web-module ## install what is missing, and build what `anim web` needs

web-command:
	@$(NEED)
	@$(MAKE) $(AFRESH) core render

web-tools:
	@sh scripts/need-packages zip unzip 7z

web-lovejs: $(WEB)/love.js/love.wasm

web-module:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' WEB_CC='$(WEB_CC)' sh scripts/need-packages core luajit sources web
	@sh scripts/dist-sources $(DIST_SOURCES)
	@sh scripts/debian-fetch $(WEB)/sources source lua5.1
	@[ -f $(WEB)/module/anim.wasm ] || echo 'anim: building the core for the web'
	+@$(call make_for_web,web-files)

$(WEB)/love.js/love.wasm:
	@sh scripts/need-packages npm
	@echo 'anim: downloading love.js $(LOVEJS) with npm'
	@rm -rf $(@D) $(@D).part && mkdir -p $(@D).part
	@cd $(@D).part && tar -xzf "$$(npm pack --loglevel=error --ignore-scripts love.js@$(LOVEJS))"
	@mv $(@D).part/package/LICENSE $(@D).part/package/src/compat && mv $(@D).part/package/src/compat $(@D)
	@rm -r $(@D).part

.PHONY: test-web check-web test-web-core bench-web web-browser web-hooks
web-browser: web $(WEB)/playwright
	@$(NEED) busted chromium npm fonts

web-hooks: web-browser
	+@$(call make_for_web,$(WEB)/spec/anim.wasm)

BESIDE_BROWSER = env ANIM_BUILD=$(BUILD) ANIM_LUA=lua5.4 lua5.4
IN_PAGE = $(BESIDE_BROWSER) spec/support/web/in_page.lua

# $(call run_web_specs,BUSTED_ARGUMENTS)
run_web_specs = LUA_CPATH='$(BUILD)/lua5.4/?.so;;' \
  $(call run_port,web,lua5.4,$(BESIDE_BROWSER),spec/integration/web) --pattern=_check $(1)

test-web: web-browser ## install what is missing, and try `anim web` and one game in headless Chromium
	@sh scripts/need-packages linters
	+@$(call make_for_web,web-tidy)
	@$(call run_web_specs,--exclude-tags=slow)

check-web: web-browser ## the same with every example, much memory and ten minutes of frames
	@$(call run_web_specs)

test-web-core: web-hooks ## run the core's specs inside love.js, in headless Chromium
	@$(call run_port,web-core,lua5.1,$(IN_PAGE),$(CORE_SPECS)) --filter-out=LuaExpat.is.missing

bench-web: web-hooks ## weigh what anim adds to a site, and time the tweens, or PARTS, inside love.js
	@$(BESIDE_BROWSER) bench/support/web_size.lua
	@$(IN_PAGE) bench/run.lua $(if $(filter file,$(origin PARTS)),tween,$(PARTS))

$(WEB)/playwright:
	@echo 'anim: installing playwright-core with npm into $@'
	@sh scripts/need-packages npm
	@npm install --silent --ignore-scripts --no-package-lock --prefix $@.part playwright-core@1.56.1 && mv $@.part $@

# The rest is for that make.
ifeq ($(SYSTEM),web)

WEB_MODULE := $(BUILD)/module
web-files: $(addprefix $(WEB_MODULE)/,anim.wasm anim-simd128.wasm anim.js boot.lua mends.js page.js index.html \
  licenses.txt dkjson.lua)

$(WEB_MODULE)/%: src/web/%
	@mkdir -p $(@D)
	cp $< $@

$(WEB_MODULE)/dkjson.lua: $(DIST_SOURCES)/dkjson.lua
	@mkdir -p $(@D)
	cp $< $@

$(WEB_MODULE)/licenses.txt: LICENSE $(LUA_INCDIR)/../COPYRIGHT \
  $(patsubst %,$(DIST_SOURCES)/licenses/%.txt,cglm dkjson expat luaexpat) /usr/share/doc/wasi-libc/copyright
	@mkdir -p $(@D)
	set -- anim Lua cglm dkjson expat LuaExpat wasi-libc; \
	  for file in $^; do printf '==== %s\n\n' "$$1"; cat "$$file"; echo; shift; done >$@

# Lua's own files, less an include that wasi-libc lacks and the node that src/web/lua.c replaces.
$(BUILD)/patched/%.c: $(LUA_INCDIR)/%.c mk/web.mk
	@mkdir -p $(@D)
	sed -e '/^#include <setjmp.h>/d' -e '/^#define dummynode/d' $< >$@

WEB_OBJ := $(BUILD)/obj/lua5.1
$(WEB_OBJ)/src/web/lua.o: $(BUILD)/patched/ldo.c $(BUILD)/patched/ltable.c
$(WEB_OBJ)/src/web/lua.o: EXTRA_CFLAGS := -w -I$(BUILD)
$(WEB_OBJ)/src/web/libc.o: EXTRA_CFLAGS := -fno-builtin -fno-lto
# The rest is built for the least size, which costs it no speed that the benchmarks show.
$(BUILD)/obj/simd/%.o $(WEB_OBJ)/src/web/%.o: ANIM_CFLAGS += -Os
EXPAT_FLAGS_web := -DHAVE_ARC4RANDOM -DXML_MIN_SIZE

.PHONY: web-tidy
web-tidy: $(BUILD)/patched/ldo.c $(BUILD)/patched/ltable.c
	@$(call quietly,clang-tidy --quiet $(wildcard src/web/*.c) -- --target=wasm32-wasi $(CPPFLAGS) $(ANIM_CFLAGS) \
	  -I$(LUA_INCDIR) -I$(BUILD) -w -fno-caret-diagnostics)

WEB_KERNELS := $(filter $(BUILD)/obj/simd/simd128/%,$(CORE_OBJECTS))
WEB_CORE := $(filter-out $(WEB_KERNELS),$(CORE_OBJECTS))
WEB_OBJECTS := $(WEB_CORE) $(LXP_OBJECTS) \
  $(patsubst %.c,$(WEB_OBJ)/%.o,$(BIND_SOURCES) $(wildcard src/web/*.c) src/dist/lxp.c)
WEB_EXPORTS := __stack_pointer __heap_base __wasm_call_ctors luaopen_anim_core luaopen_anim_lxp luaopen_spec_hooks

# Each module has fixed places in the memory and the table of love.js, past its own. --initial-memory
# fails the link if a module's data and stack would run into the next.
# $(call link_for_web,FIRST_MIB,END_MIB,FIRST_SLOT,STACK_BYTES)
link_for_web = mkdir -p $(@D) && $(CC) -nostartfiles -L/usr/lib/wasm32-wasi -o $@ \
  -Wl,--no-entry,--import-memory,--import-table,--strip-all,--compress-relocations \
  -Wl,--global-base=$$(($(1) << 20)),--initial-memory=$$(($(2) << 20)),--table-base=$(3),-z,stack-size=$(4)

# The kernels get their own copies of the few pure functions that they call.
$(WEB_MODULE)/anim-simd128.wasm: $(CORE_OBJECTS) mk/web.mk
	$(call link_for_web,7,8,5500,524288) $(WEB_KERNELS) -Wl,--start-lib $(WEB_CORE) -Wl,--end-lib \
	  $$(sed -n 's/.*WIDE_NAME(\([a-z0-9_]*\)).*/-Wl,--export-if-defined=\1_simd128/p' $(SIMD_SOURCES))

$(WEB_MODULE)/anim.wasm $(BUILD)/spec/anim.wasm: $(WEB_OBJECTS) mk/web.mk
	$(call link_for_web,8,11,5600,2097152) $(filter %.o,$^) -Wl,--import-undefined \
	  $(WEB_EXPORTS:%=-Wl,--export-if-defined=%)
$(BUILD)/spec/anim.wasm: $(WEB_OBJ)/spec/support/c/hooks.o

endif
