/* Putting the pictures of a sheet together, pixel by pixel. */
#ifndef ANIM_CORE_SPRITE_PAINT_H
#define ANIM_CORE_SPRITE_PAINT_H

#include "anim.h"
#include "core/sprite/blend.h"

typedef struct anim_box {
  int x, y, w, h;
} anim_box;

/* A box's axes are swapped first, and the result is then mirrored. */
enum { ANIM_FLIP_X = 1, ANIM_FLIP_Y = 2, ANIM_SWAP_AXES = 4 };

/* Where and how a picture is painted. What falls outside the target is left out. */
typedef struct anim_brush {
  int64_t x, y;
  anim_layer_mode mode;
  int opacity; /* to 255 */
} anim_brush;

/* A grid of tiles, whose pictures lie one below another in the tileset. */
typedef struct anim_tilemap {
  const uint8_t *tiles; /* row by row, each of `tile_bytes`, lowest first */
  int columns, rows, tile_bytes, tile_height;
  uint32_t id_mask, flip_x_mask, flip_y_mask, swap_mask;
} anim_tilemap;

/* Fills an image from pixels of 4 bytes (RGBA), 2 (grey and alpha) or 1 (an index into `palette`,
   which has 256 RGBA colours). */
void anim_expand_pixels(const uint8_t *pixels, int pixel_bytes, const uint8_t *palette,
                        const anim_image *out);

/* The box lies inside the source. */
void anim_paint(const anim_image *target, const anim_image *source, anim_box box, int flips,
                anim_brush brush);

/* A tile that the tileset lacks is empty. */
void anim_paint_tiles(const anim_image *target, const anim_image *tileset, const anim_tilemap *map,
                      anim_brush brush);

/* The least box round the pixels that show; all zeros if none does. */
anim_box anim_visible_box(const anim_image *image);

#endif
