# The long run of the fuzzer of calls in spec/robustness/fuzz/calls, on each route into C.

## FUZZ_API: 0 leaves the fuzzer of the Lua API out of `make fuzz` (1)
FUZZ_API ?= 1

ABUSE_ROUTES := $(WANTED_RUNTIMES) $(if $(filter luajit,$(WANTED_RUNTIMES)),luajit-no-ffi)
# An episode takes well under a second, so a run that is this many seconds late has hung.
ABUSE_GRACE := 300

.PHONY: fuzz abuse $(ABUSE_ROUTES:%=abuse-%)
fuzz: $(if $(filter 0,$(FUZZ_API)),,abuse)
abuse: ## install what is missing, and fuzz the Lua API under the sanitizers (needs GCC)
	@$(NEED) busted
	@$(MAKE) $(AFRESH) $(SANITIZED) core render
	@$(MAKE) $(AFRESH) -k $(SANITIZED) $(ABUSE_ROUTES:%=abuse-%)

$(ABUSE_ROUTES:%=abuse-%): export LSAN_OPTIONS := suppressions=scripts/leaks.supp:print_suppressions=0
$(ABUSE_ROUTES:%=abuse-%): abuse-%:
	@mkdir -p $(BUILD)/abuse/$*
	@seconds=$(FUZZ_SECONDS) lua=$(subst -no-ffi,,$*); timeout $$((seconds + $(ABUSE_GRACE))) env \
	  LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" ANIM_FFI=$(if $(findstring no-ffi,$*),0,1) \
	  ASAN_OPTIONS=allocator_may_return_null=1:malloc_context_size=8 UBSAN_OPTIONS=print_stacktrace=1 \
	  LUA_PATH='lua/?.lua;lua/?/init.lua;./?/init.lua;;' LUA_CPATH="$(BUILD)/$$lua/?.so;;" \
	  $$lua spec/robustness/fuzz/calls/run.lua $(BUILD)/abuse/$* $$seconds $(FUZZ_SEED) || \
	  { echo "anim: $* failed; its last episode was $$(cat $(BUILD)/abuse/$*/episode)" >&2; exit 1; }
