# Builds the example against an installed libanim. If pkg-config does not find that, set
# PKG_CONFIG_PATH to PREFIX/lib/pkgconfig.

PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -Wall -Wextra

swoop: swoop.c
	@$(PKG_CONFIG) --print-errors --exists anim
	$(CC) $(CFLAGS) $< -o $@ $(shell $(PKG_CONFIG) --silence-errors --cflags --libs anim) \
	  $(patsubst -L%,-Wl$(comma)-rpath$(comma)%,$(shell $(PKG_CONFIG) --silence-errors --libs-only-L anim))

comma := ,
