# The long run of the fuzzers in spec/robustness/fuzz. Only under Lua 5.4 does ASan see into userdata.

## FUZZ_SECONDS: how long each parser, and each route into C, is fuzzed (600)
FUZZ_SECONDS ?= 600
## FUZZ_SEED: the fuzzers' seed (1)
FUZZ_SEED ?= 1
## FUZZ_TARGETS: the parsers to fuzz (all in spec/robustness/fuzz/targets)
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard spec/robustness/fuzz/targets/*.lua)))

.PHONY: fuzz fuzzers $(FUZZ_TARGETS:%=fuzz-%)
fuzz: ## install what is missing, and fuzz each parser and the API under the sanitizers (needs GCC)
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core lua5.4 busted
	@echo 'anim: building, then fuzzing $(FUZZ_TARGETS) for $(FUZZ_SECONDS) s each'
	@$(MAKE) $(AFRESH) -k BUILD=$(BUILD)/fuzz RUNTIMES=lua5.4 \
	  CFLAGS='-O1 -g -fsanitize-coverage=trace-pc' SANITIZE=address,undefined,float-cast-overflow fuzzers
	@echo 'anim: the fuzzers found nothing'

fuzzers: $(FUZZ_TARGETS:%=fuzz-%)

# The probe is preloaded, since the core calls it. It must not be instrumented itself.
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: core $(BUILD)/lua5.4/probe.so
	@mkdir -p $(BUILD)/finds
	@LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $(abspath $(BUILD))/lua5.4/probe.so" \
	  ASAN_OPTIONS=allocator_may_return_null=1:malloc_context_size=8 UBSAN_OPTIONS=print_stacktrace=1 \
	  $(call run_lua,lua5.4) spec/robustness/fuzz/run.lua $* $(BUILD)/finds $(FUZZ_SECONDS) $(FUZZ_SEED)

$(BUILD)/lua5.4/probe.so: spec/robustness/fuzz/probe.c
	@mkdir -p $(@D)
	$(CC) -O2 -shared -fPIC $(call lua_cflags,lua5.4) $< -o $@
