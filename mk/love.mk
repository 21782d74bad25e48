# The example games in examples/love. LÖVE's Lua is always LuaJIT.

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
