# Benchmarks.

define bench_rules
$(BUILD)/$(1)/bench/native.so: $(BUILD)/obj/$(1)/bench/support/native.o
	@mkdir -p $$(@D)
	$$(LINK_MODULE)
$(BUILD)/$(1)/bench/opencl_kernels.so: $(BUILD)/obj/$(1)/bench/support/opencl_kernels.o \
  $(filter-out %/glare/opencl.o,$(CORE_OBJECTS))
	@mkdir -p $$(@D)
	$$(LINK_MODULE)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call bench_rules,$(runtime))))

## PARTS: the benchmarks to run, such as "dance glare" (all in bench/)
PARTS ?= $(sort $(filter-out run,$(basename $(notdir $(wildcard bench/*.lua)))))
## ROWS: only the benchmark's rows whose names hold a text, such as "path:at|crowd" (all)
export ROWS
## JIT_OFF: 0 leaves out the benchmark's run with LuaJIT's compiler off
BENCH_JIT_OFF = $(if $(filter 0,$(JIT_OFF)),,$(filter luajit,$(RUNTIMES)))

BENCH_MODULES := $(foreach name,native opencl_kernels,$(RUNTIMES:%=$(BUILD)/%/bench/$(name).so))

.PHONY: bench
bench: core render $(BENCH_MODULES) ## time each part beside its baseline
	@$(foreach runtime,$(RUNTIMES),$(call run_lua,$(runtime)) bench/run.lua $(PARTS) &&) true
	@$(if $(BENCH_JIT_OFF),$(call run_lua,luajit) -joff bench/run.lua $(PARTS))
