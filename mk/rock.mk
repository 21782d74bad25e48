# The rocks anim and anim-tools: what their rockspecs call, and how they are packed.

# The rockspecs set LUA_INCDIR, ROCK_LUADIR and ROCK_LIBDIR. The build is named after the headers,
# so that rocks for two Luas can be made in one checkout.
ROCK_RUNTIME = rock-$(firstword $(shell cksum <'$(LUA_INCDIR)/lua.h'))

# The way into the renderer stays in anim, to say which rock is missing.
ROCK_LUA = $(shell cd lua && find anim -name '*.lua')
TOOLS_ROCK_LUA = $(filter anim/cli/% anim/backend/headless/%,$(ROCK_LUA))

# $(call rock_install,MODULE,LUA_FILES)
define rock_install
@test -n '$(ROCK_LUADIR)' && test -n '$(ROCK_LIBDIR)'
@mkdir -p '$(ROCK_LUADIR)' '$(ROCK_LIBDIR)/anim'
@tar -cf $(BUILD)/$(ROCK_RUNTIME)/$(1).tar -C lua $(2)
@tar -xof $(BUILD)/$(ROCK_RUNTIME)/$(1).tar -C '$(ROCK_LUADIR)'
@cp $(BUILD)/$(ROCK_RUNTIME)/anim/$(1).so '$(ROCK_LIBDIR)/anim'
endef

.PHONY: rock rock-install tools-rock tools-rock-install
rock:
	@$(MAKE) $(AFRESH) RUNTIMES=$(ROCK_RUNTIME) core

rock-install: rock
	$(call rock_install,core,$(filter-out $(TOOLS_ROCK_LUA),$(ROCK_LUA)))

tools-rock:
	@$(MAKE) $(AFRESH) RUNTIMES=$(ROCK_RUNTIME) raster

tools-rock-install: tools-rock
	$(call rock_install,raster,$(TOOLS_ROCK_LUA))

## GIT_URL: the repository that `make rockspecs` names (this checkout)
GIT_URL ?= file://$(CURDIR)

.PHONY: rocks rockspecs
rocks: ## pack the source rocks anim and anim-tools into build/rocks (needs zip)
	@sh scripts/pack-rocks packed '$(BUILD)/rocks' '$(VERSION)'

rockspecs: export GIT_URL := $(GIT_URL)
rockspecs: ## write rockspecs into build/rocks that install from GIT_URL
	@sh scripts/pack-rocks git '$(BUILD)/rocks' "$$GIT_URL"
