# What the rockspec calls, with LUA_INCDIR, ROCK_LUADIR and ROCK_LIBDIR set.

# Named after its headers, so that rocks for two Luas can be made in one checkout.
ROCK_RUNTIME = rock-$(firstword $(shell cksum <'$(LUA_INCDIR)/lua.h'))

.PHONY: rock rock-install
rock:
	@$(MAKE) $(AFRESH) RUNTIMES=$(ROCK_RUNTIME) core

rock-install: rock
	@test -n '$(ROCK_LUADIR)' && test -n '$(ROCK_LIBDIR)'
	mkdir -p '$(ROCK_LUADIR)' '$(ROCK_LIBDIR)/anim'
	cp -R lua/anim '$(ROCK_LUADIR)'
	cp $(BUILD)/$(ROCK_RUNTIME)/anim/core.so '$(ROCK_LIBDIR)/anim'
