# The example games in examples/love, and the specs on a newer LÖVE. LÖVE's Lua is always LuaJIT.

LOVE_GAMES := platformer dance-floor cutscene field

.PHONY: $(LOVE_GAMES)
platformer: ## install what is missing, and play a platformer with every climb, in LÖVE
dance-floor: ## the same for 1,000 dancers on the beat
cutscene: ## the same for a cutscene that can be skipped
field: ## the same for a walk among things that fade by distance

$(LOVE_GAMES):
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core luajit love
	@echo 'anim: building and starting examples/love/$(subst -,_,$@)'
	@$(MAKE) $(AFRESH) RUNTIMES=luajit core
	@LUA_PATH='lua/?.lua;lua/?/init.lua;;' LUA_CPATH='$(BUILD)/luajit/?.so;;' love examples/love/$(subst -,_,$@)

.PHONY: test-love-11.5
test-love-11.5: ## fetch LÖVE 11.5 from Debian 13, and run the LÖVE specs on it
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core render luajit busted love screen zip patchelf
	@test -d $(BUILD)/love-11.5 || sh scripts/fetch-love $(BUILD)/love-11.5
	@$(MAKE) $(AFRESH) RUNTIMES=luajit core render
	@export PATH="$(abspath $(BUILD))/love-11.5/bin:$$PATH"; love --version | grep -F 11.5 && \
	  ANIM_BUILD='$(BUILD)' ANIM_LUA=luajit $(call run_lua,luajit) \
	  scripts/busted.lua --cpath='$(BUILD)/luajit/?.so' spec/integration/love
