# The core and its binding as a static library, for a host that cannot load modules.

define static_rules
$(BUILD)/$(1)/libanim_lua.a: $(BIND_SOURCES:%.c=$(BUILD)/obj/$(1)/%.o) $(CORE_OBJECTS)
	@mkdir -p $$(@D)
	@rm -f $$@
	$$(AR) qcs $$@ $$^
$(BUILD)/$(1)/static-host: examples/static/host.c $(BUILD)/$(1)/libanim_lua.a
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $$(ANIM_LDFLAGS) $$(call lua_cflags,$(1)) $$^ -o $$@ \
	  $$(or $$(LUA_LIB),$$(shell $$(PKG_CONFIG) --libs $(1))) $$(ANIM_LIBS)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call static_rules,$(runtime))))

.PHONY: static
static: $(RUNTIMES:%=$(BUILD)/%/libanim_lua.a) ## build libanim_lua.a, to link into a host
