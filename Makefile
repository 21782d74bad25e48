# Builds anim. `make help` lists the targets and variables.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

include mk/config.mk
include mk/core.mk
include mk/render.mk
include mk/bench.mk
include mk/check.mk
include mk/api.mk
include mk/abuse.mk
include mk/faults.mk
include mk/coverage.mk
include mk/fuzz.mk
include mk/love.mk
include mk/dist.mk
include mk/web.mk
include mk/rock.mk
include mk/install.mk
include mk/static.mk
include mk/ports.mk
include mk/release.mk

.PHONY: all clean help
all: core lib ## build the Lua modules and libanim; installs nothing

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets and variables
	@echo 'Targets:'
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile mk/*.mk | \
	  awk -F'|' '{ printf "  %-14s %s\n", $$1, $$2 }'
	@echo 'Variables:'
	@sed -n 's/^## \([A-Z_]*\): \(.*\)/\1|\2/p' mk/*.mk | \
	  awk -F'|' '{ printf "  %-14s %s\n", $$1, $$2 }'

-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
