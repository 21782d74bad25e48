# Installing without LuaRocks, and the check of every way to install.

## PREFIX: where install and uninstall work (/usr/local)
PREFIX ?= /usr/local
## LIBDIR: the folder inside PREFIX for libanim and the C modules (PREFIX/lib)
LIBDIR = $(PREFIX)/lib
## DESTDIR: a staging folder to put before PREFIX

# In the environment, so that no name needs quoting.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export LIBDIR := $(LIBDIR)
install uninstall: export DESTDIR := $(DESTDIR)

# Such as 5.1 for LuaJIT: the name of a runtime's folders.
lua_version = $(shell echo LUA_VERSION_NUM | $(CC) $(CPPFLAGS) $(call lua_cflags,$(1)) -E -P -include lua.h -x c - | \
  sed -n 's/^\(5\)0\([0-9]\)$$/\1.\2/p')

.PHONY: install uninstall check-install
install: all ## install the Lua modules, the command, libanim and its headers under PREFIX
	@WEB_IS_FRESH=$$([ -d $(WEB)/module ] && $(call make_for_web,-q web-files) 2>/dev/null && echo 1) \
	  sh scripts/install add '$(BUILD)' $(VERSION) $(SONAME) \
	  $(foreach runtime,$(RUNTIMES),$(runtime):$(call lua_version,$(runtime)))

uninstall: ## remove what install put under PREFIX
	@sh scripts/install remove

check-install: ## install what is missing, and try each way to install anim, in a temporary folder
	@$(NEED) luarocks git zip unzip love screen
	@CC='$(CC)' sh scripts/check-install $(WANTED_RUNTIMES)
