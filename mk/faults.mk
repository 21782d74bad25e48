# The C that only the specs use: the module spec.hooks, and the program that the fault specs run in.
# Then the long runs of those specs.

HOST_SOURCES := $(wildcard spec/support/host/*.c)

HOOKED := anim/core.$(MODULE_SUFFIX)

define host_rules
$(BUILD)/obj/$(1)/spec/support/host/%.o: EXTRA_CFLAGS := -fvisibility=default
$(BUILD)/$(1)/host: $(HOST_SOURCES:%.c=$(BUILD)/obj/$(1)/%.o)
	@mkdir -p $$(@D)
	$$(CC) $$(LDFLAGS) $$(ANIM_LDFLAGS) -rdynamic $$^ -o $$@ \
	  $$(shell $(PKG_CONFIG) --libs $(1)) $$(ANIM_LIBS)
# A static host has the core itself, and sets HOOKED to nothing.
$(BUILD)/$(1)/spec/hooks.$(MODULE_SUFFIX): $(BUILD)/obj/$(1)/spec/support/c/hooks.o \
  | $(HOOKED:%=$(BUILD)/$(1)/%)
	@mkdir -p $$(@D)
	$$(LINK_MODULE) $$(abspath $$|)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call host_rules,$(runtime))))

.PHONY: hooks host faults races day
hooks: $(RUNTIMES:%=$(BUILD)/%/spec/hooks.$(MODULE_SUFFIX))
host: hooks $(RUNTIMES:%=$(BUILD)/%/host)

# Runs a script of spec/robustness/faults on each runtime: $(call in_hosts,BUILD,VARIABLES,SCRIPT ARGUMENTS)
in_hosts = $(foreach runtime,$(WANTED_RUNTIMES),echo '== $(strip $(runtime) $(2) $(3))' && \
  $(2) $(1)/$(runtime)/host $(1)/$(runtime) spec/robustness/faults/$(3) &&) true

## REFUSALS: the most of Lua's allocations that `make faults` refuses in each case (all)
faults: export LSAN_OPTIONS := suppressions=$(CURDIR)/scripts/leaks.supp:print_suppressions=0
faults: ## install what is missing, and fail every allocation in turn, under the sanitizers
	@$(NEED)
	@$(MAKE) $(AFRESH) $(SANITIZED) core render host
	@$(call in_hosts,$(BUILD)/sanitize,,allocations.lua $(REFUSALS))
	@$(call in_hosts,$(BUILD)/sanitize,,loading.lua $(REFUSALS))
	@$(call in_hosts,$(BUILD)/sanitize,,closing.lua 1000)

races: export TSAN_OPTIONS := halt_on_error=1:suppressions=$(CURDIR)/scripts/races.supp
races: ## install what is missing, and use anim from several threads under ThreadSanitizer
	@$(NEED) love
	@$(MAKE) $(AFRESH) WERROR=1 BUILD=$(BUILD)/races CFLAGS='-O1 -g' SANITIZE=thread core render host
	@$(call in_hosts,$(BUILD)/races,,states.lua 10)
	@$(call in_hosts,$(BUILD)/races,,closing.lua 50)
ifneq ($(filter luajit,$(WANTED_RUNTIMES)),)
	@echo '== LÖVE threads'
	@LUA_PATH='lua/?.lua;lua/?/init.lua;./?.lua;./?/init.lua;;' LUA_CPATH='$(BUILD)/races/luajit/?.so;;' \
	  LD_PRELOAD="$$($(CC) -print-file-name=libtsan.so)" love spec/robustness/faults/love_threads 10
endif

day: ## install what is missing, and play 24 hours of frames, watching memory and drift
	@$(NEED)
	@$(MAKE) $(AFRESH) core host
	@$(call in_hosts,$(BUILD),,day.lua 1440)
