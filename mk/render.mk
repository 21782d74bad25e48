# The headless renderer, a module of its own so that the core needs none of its libraries.

RENDER_PACKAGES := cairo harfbuzz fribidi fontconfig libpng libjpeg libwebp
RENDER_SOURCES := $(wildcard src/render/*.c src/render/*/*.c)
RENDER_CFLAGS := $(call package_cflags,$(RENDER_PACKAGES))
# Not every giflib comes with a pkg-config file.
RENDER_LIBS := $(shell $(PKG_CONFIG) --libs $(RENDER_PACKAGES) 2>/dev/null) -lgif
RENDER_KIT := $(patsubst %,src/bind/kit/%.c,check object options view)
RENDER_HELPERS := $(patsubst %,$(BUILD)/obj/core/base/%.o,error memory spelling system)
RENDER_FOUND := $(shell $(PKG_CONFIG) --exists $(RENDER_PACKAGES) 2>/dev/null && \
  $(CC) $(CPPFLAGS) -E -include gif_lib.h -x c /dev/null >/dev/null 2>&1 && echo yes)

define render_rules
$(BUILD)/obj/$(1)/src/render/%.o: EXTRA_CFLAGS := $(RENDER_CFLAGS)
$(BUILD)/$(1)/anim/raster.so: $(RENDER_HELPERS) \
    $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(RENDER_SOURCES) $(RENDER_KIT))
	@mkdir -p $$(@D)
	$$(LINK_MODULE) $(RENDER_LIBS)
endef
$(foreach runtime,$(RUNTIMES),$(eval $(call render_rules,$(runtime))))

.PHONY: render raster demo-gif
render: core raster ## build the headless renderer (needs cairo, HarfBuzz, FriBidi, fontconfig, giflib, libjpeg, libpng and libwebp)
ifeq ($(RENDER_FOUND),yes)
all: render
raster: $(RUNTIMES:%=$(BUILD)/%/anim/raster.so)
else
raster:
	@echo 'anim: the renderer needs the headers of cairo, HarfBuzz, FriBidi, fontconfig, giflib, libjpeg, libpng and libwebp.' >&2; exit 1
endif

demo-gif: render ## write demo.gif into the build folder; installs nothing
	@ANIM_BUILD='$(BUILD)' $(firstword $(RUNTIMES)) bin/anim render examples/demo.lua -o '$(BUILD)/demo.gif'
	@echo 'wrote $(BUILD)/demo.gif'
