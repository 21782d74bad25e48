# Benchmarks.

define bench_rules
$(BUILD)/$(1)/bench/native.so: $(BUILD)/obj/$(1)/bench/support/native.o
	@mkdir -p $$(@D)
	$$(LINK_MODULE)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call bench_rules,$(runtime))))

## PARTS: the benchmarks to run, such as "dance glare" (all in bench/)
PARTS ?= $(sort $(filter-out run,$(basename $(notdir $(wildcard bench/*.lua)))))

.PHONY: bench
bench: core $(RUNTIMES:%=$(BUILD)/%/bench/native.so) ## time each part beside its baseline
	@$(foreach runtime,$(RUNTIMES),$(call run_lua,$(runtime)) bench/run.lua $(PARTS) &&) true
