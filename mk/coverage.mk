# Which lines of the C source the specs run.

LEAST_COVERAGE := 95
COVERED := $(BUILD)/coverage

.PHONY: coverage coverage-report
coverage: ## install what is missing, and fail if the specs run under 95% of the C lines (needs GCC)
	@$(NEED) $(SPEC_NEEDS) gcovr
	@echo 'anim: building with line counters'
	@$(MAKE) $(AFRESH) BUILD=$(COVERED) CFLAGS='-O0 -g --coverage -fprofile-update=atomic' \
	  LDFLAGS=--coverage core lib render host
	@find $(COVERED) -name '*.gcda' -delete
	@$(call run_specs,covered,$(COVERED))
	@$(MAKE) $(AFRESH) coverage-report

# A fork or a longjmp can make a branch's count negative, which gcovr cannot parse.
coverage-report:
	@echo 'anim: the lines that did not run are listed in $(COVERED)/lines.txt'
	@gcovr --gcov-ignore-parse-errors --root . --filter src/ --sort-uncovered --output $(COVERED)/lines.txt \
	  --print-summary --fail-under-line $(LEAST_COVERAGE) $(COVERED)/obj
