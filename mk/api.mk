# The record of the public API in api/, which spec/integration/api/api_spec.lua checks.

.PHONY: api
api: ## install what is missing, and add new public names to the record in api/
	@$(NEED) busted love screen
	@$(MAKE) $(AFRESH) core lib render
	@ANIM_BUILD='$(BUILD)' $(call run_lua,lua5.4) -e 'os.exit(require("spec.integration.api").update())'
