# The core, its kernels for each instruction set, the Lua binding for each runtime, and libanim.

CORE_SOURCES := $(wildcard src/core/*/*.c)
SIMD_SOURCES := $(wildcard src/simd/*.c)
BIND_SOURCES := $(wildcard src/bind/*.c src/bind/*/*.c)
# Only these kernels gain a fifth from AVX-512.
SIMD_SOURCES_avx512 := $(patsubst %,src/simd/%.c,crowd fade light puppet)
CORE_OBJECTS := $(CORE_SOURCES:src/%.c=$(BUILD)/obj/%.o) \
  $(foreach isa,$(ISAS),$(patsubst src/simd/%.c,$(BUILD)/obj/simd/$(isa)/%.o, \
    $(or $(SIMD_SOURCES_$(isa)),$(SIMD_SOURCES))))

ISA_FLAGS_scalar := -DWIDE_SCALAR -fno-tree-vectorize
ISA_FLAGS_sse2 := -DWIDE_SSE2
ISA_FLAGS_avx2 := -DWIDE_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt $(SYSTEM_AVX_FLAGS)
# Zig's Clang has registers of 512 bits only with a flag that older compilers refuse.
ISA_FLAGS_avx512 := -DWIDE_AVX512 -mavx512f -mavx512dq -mavx512vl $(SYSTEM_AVX_FLAGS) \
  $(shell $(CC) -Werror -mevex512 -E - </dev/null >/dev/null 2>&1 && echo -mevex512)
ISA_FLAGS_neon := -DWIDE_NEON
ISA_FLAGS_simd128 := -DWIDE_SIMD128 -msimd128

.PHONY: core lib
core: $(RUNTIMES:%=$(BUILD)/%/anim/core.$(MODULE_SUFFIX))
ifeq ($(strip $(RUNTIMES)),)
	@echo 'anim: pkg-config finds no headers for lua5.4 or luajit.' \
	  'Install them, or set RUNTIMES and LUA_INCDIR.' >&2; exit 1
endif

lib: $(BUILD)/lib/libanim.$(LIB_SUFFIX) $(BUILD)/include/anim_cdef.h

$(BUILD)/obj/core/%.o: src/core/%.c mk/config.mk
	@mkdir -p $(@D)
	$(COMPILE)

define isa_rules
$(BUILD)/obj/simd/$(1)/%.o: src/simd/%.c mk/config.mk
	@mkdir -p $$(@D)
	$$(COMPILE) $(ISA_FLAGS_$(1))
endef
$(foreach isa,$(ISAS),$(eval $(call isa_rules,$(isa))))

define runtime_rules
$(BUILD)/obj/$(1)/%.o: %.c mk/config.mk
	@mkdir -p $$(@D)
	$$(COMPILE) $(call lua_cflags,$(1)) $$(EXTRA_CFLAGS)
$(BUILD)/$(1)/anim/core.$(MODULE_SUFFIX): $(BIND_SOURCES:%.c=$(BUILD)/obj/$(1)/%.o) $(CORE_OBJECTS)
	@mkdir -p $$(@D)
	$$(LINK_MODULE)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call runtime_rules,$(runtime))))

# The version is written once, in the C source. libanim's soname has its first number.
VERSION := $(shell sed -n 's/.*return "\([0-9.]*\)".*/\1/p' src/core/base/version.c)
ABI := $(firstword $(subst ., ,$(VERSION)))
SONAME_so := libanim.so.$(ABI)
SONAME_dylib := libanim.$(ABI).dylib
SONAME := $(SONAME_$(LIB_SUFFIX))
SONAME_FLAGS_so := -Wl,-soname,$(SONAME)
SONAME_FLAGS_dylib := -Wl,-install_name,@rpath/$(SONAME) -Wl,-current_version,$(VERSION)

$(BUILD)/lib/libanim.$(LIB_SUFFIX): $(CORE_OBJECTS) mk/core.mk
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $(ANIM_LDFLAGS) -shared $(SONAME_FLAGS_$(LIB_SUFFIX)) $(CORE_OBJECTS) -o $@ $(ANIM_LIBS)
	$(if $(SONAME),ln -sf $(@F) $(@D)/$(SONAME))

# The declarations that anim.h includes, in its order, as one text for ffi.cdef.
$(BUILD)/include/anim_cdef.h: src/include/anim.h $(wildcard src/include/anim/*.h)
	@mkdir -p $(@D)
	cat $$(sed -n 's|^#include "\(anim/.*\)"|src/include/\1|p' $<) >$@
