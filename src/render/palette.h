/* Choosing a few colours for many, and dithering with them. Colours are 0xRRGGBB.
   giflib's own quantiser keeps five bits a channel, which bands, and changes flat colours. */
#ifndef ANIM_RENDER_PALETTE_H
#define ANIM_RENDER_PALETTE_H

#include "core/base/error.h"

enum { RENDER_PALETTE_SIZE = 255 };

typedef struct render_palette render_palette;

render_palette *render_palette_new(void); /* NULL without memory; freed by anim_free */

/* Makes the palette for a list of colours, in which values above 0xFFFFFF are skipped. It is exact
   when there are few enough. */
void render_palette_fit(render_palette *palette, const uint32_t *colors, size_t count);

/* RENDER_PALETTE_SIZE colours. */
const uint32_t *render_palette_colors(const render_palette *palette);

/* The entry for a colour at a place. The dither is ordered, so what stands still does not crawl. */
uint8_t render_palette_pick(render_palette *palette, uint32_t color, size_t x, size_t y);

#endif
