# The compiler, its flags, and what this machine has.

## BUILD: the output folder (build)
BUILD ?= build
## CFLAGS: optimisation and debug flags (-O2 -g)
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
comma := ,

has = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo $(1))
# Other people's headers are system headers, so that our warnings stay ours.
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))

## RUNTIMES: the Luas to build for (lua5.4 and luajit, where their headers are found)
ifndef RUNTIMES
RUNTIMES := $(call has,lua5.4) $(call has,luajit)
endif
## LUA_INCDIR: the folder with lua.h, for one runtime that pkg-config does not know
lua_cflags = $(if $(LUA_INCDIR),-I$(LUA_INCDIR),$(call package_cflags,$(1)))

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
SYSTEM := $(or $(if $(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE)),macos),$(if \
  $(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),windows),$(if \
  $(findstring linux,$(MACHINE)),linux),$(if $(filter wasm32%,$(MACHINE)),web),other)
ISAS := scalar $(if $(filter x86_64%,$(MACHINE)),sse2 avx2 avx512) \
  $(if $(filter aarch64% arm64%,$(MACHINE)),neon) $(if $(filter web,$(SYSTEM)),simd128)

# Without contraction every instruction set rounds alike, and so gives the same bits.
# Lua's userdata is too loosely aligned for cglm's aligned loads.
ANIM_CFLAGS := -std=c11 -D_DEFAULT_SOURCE -fvisibility=hidden -ffp-contract=off \
  -fno-math-errno -fno-trapping-math -DCGLM_ALL_UNALIGNED -Isrc/include -Isrc $(call package_cflags,cglm) \
  -Wall -Wextra -Wshadow -Wmissing-prototypes -Wvla
ANIM_LDFLAGS :=
ANIM_LIBS := -lm

## CGLM_INCDIR: the folder that holds cglm/cglm.h, if the compiler does not find it
ifneq ($(filter-out /usr/include,$(CGLM_INCDIR)),)
ANIM_CFLAGS += -isystem $(CGLM_INCDIR)
endif

## WERROR: 1 turns warnings into errors
ifeq ($(WERROR),1)
ANIM_CFLAGS += -Werror
endif

## SANITIZE: a list for -fsanitize=; give it a BUILD of its own
ifdef SANITIZE
ANIM_CFLAGS += -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
ANIM_LDFLAGS += -fsanitize=$(SANITIZE)
endif

## THREADS: 0 builds a core that starts no thread, and needs no thread library
ifeq ($(THREADS),0)
ANIM_CFLAGS += -DANIM_NO_THREADS
else ifneq ($(SYSTEM),windows)
ANIM_CFLAGS += -pthread
ANIM_LDFLAGS += -pthread
endif

## DLOPEN: 0 builds a core that loads no library, and so has no OpenCL
ifeq ($(DLOPEN),0)
ANIM_CFLAGS += -DANIM_NO_DLOPEN
else ifeq ($(SYSTEM),linux)
# Before 2.34, glibc keeps dlopen in a library of its own.
ANIM_LIBS += -ldl
endif

ifeq ($(SYSTEM),windows)
ANIM_CFLAGS += -D_USE_MATH_DEFINES -D__USE_MINGW_ANSI_STDIO=1
ANIM_LDFLAGS += -static-libgcc
# GCC spills AVX registers as if Windows aligned the stack to 32 bytes (its bug 54412).
SYSTEM_AVX_FLAGS := $(if $(findstring clang,$(shell $(CC) --version)),,-Wa$(comma)-muse-unaligned-vector-move)
MODULE_LDFLAGS := -shared
MODULE_SUFFIX := dll
LIB_SUFFIX := dll
else ifeq ($(SYSTEM),macos)
# Without this, strict C hides sysconf's count of the cores.
ANIM_CFLAGS += -fPIC -D_DARWIN_C_SOURCE
MODULE_LDFLAGS := -shared -undefined dynamic_lookup
MODULE_SUFFIX := so
LIB_SUFFIX := dylib
else ifneq ($(SYSTEM),web)
ANIM_CFLAGS += -fPIC
# Lua unloads its modules when it closes, which must not happen under a running worker.
MODULE_LDFLAGS := -shared -Wl,-z,nodelete
MODULE_SUFFIX := so
LIB_SUFFIX := so
endif

ifeq ($(SYSTEM),linux)
ANIM_CFLAGS += -fno-plt -fno-semantic-interposition
ANIM_LDFLAGS += -Wl,-Bsymbolic-functions
endif

## LUA_LIB: on Windows, the Lua DLL or import library that a module links to
COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(ANIM_CFLAGS) -MMD -MP -c $< -o $@
LINK_MODULE = $(CC) $(LDFLAGS) $(ANIM_LDFLAGS) $(MODULE_LDFLAGS) $^ -o $@ $(LUA_LIB) $(ANIM_LIBS)

# Runs a Lua on the checkout: $(call run_lua,RUNTIME) FILE
run_lua = LUA_PATH='lua/?.lua;lua/?/init.lua;;' LUA_CPATH='$(BUILD)/$(1)/?.so;;' $(1)

## JOBS: compilers and linters run at once by test, demo, sanitize and lint (one a core)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# The options of a make that this one starts.
AFRESH = --no-print-directory -s $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
