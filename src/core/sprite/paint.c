#include "core/sprite/paint.h"

#include <string.h>

static uint8_t *pixel_at(const anim_image *image, int64_t x, int64_t y) {
  return image->pixels + 4 * (size_t)(y * image->width + x);
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

void anim_expand_pixels(const uint8_t *pixels, int pixel_bytes, const uint8_t *palette,
                        const anim_image *out) {
  const size_t count = (size_t)out->width * (size_t)out->height;
  if (pixel_bytes == 4) {
    memcpy(out->pixels, pixels, 4 * count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    uint8_t *to = out->pixels + 4 * i;
    if (pixel_bytes == 1) {
      memcpy(to, palette + 4 * (size_t)pixels[i], 4);
    } else {
      memset(to, pixels[2 * i], 3);
      to[3] = pixels[2 * i + 1];
    }
  }
}

void anim_paint(const anim_image *target, const anim_image *source, anim_box box, int flips,
                anim_brush brush) {
  const bool swaps = flips & ANIM_SWAP_AXES;
  const int64_t w = swaps ? box.h : box.w, h = swaps ? box.w : box.h;
  const int64_t right = least(w, target->width - brush.x);
  const int64_t bottom = least(h, target->height - brush.y);
  for (int64_t y = most(0, -brush.y); y < bottom; y++)
    for (int64_t x = most(0, -brush.x); x < right; x++) {
      const int64_t u = flips & ANIM_FLIP_X ? w - 1 - x : x;
      const int64_t v = flips & ANIM_FLIP_Y ? h - 1 - y : y;
      const uint8_t *from = pixel_at(source, box.x + (swaps ? v : u), box.y + (swaps ? u : v));
      if (from[3])
        anim_blend_pixel(pixel_at(target, brush.x + x, brush.y + y), from, brush.mode,
                         brush.opacity);
    }
}

static void paint_tile(const anim_image *target, const anim_image *tileset, const anim_tilemap *map,
                       uint32_t tile, anim_brush brush) {
  const int w = tileset->width, h = map->tile_height;
  const uint32_t id = tile & map->id_mask;
  if (id >= (uint32_t)(tileset->height / h))
    return;
  const int flips = (tile & map->flip_x_mask ? ANIM_FLIP_X : 0) |
                    (tile & map->flip_y_mask ? ANIM_FLIP_Y : 0) |
                    (tile & map->swap_mask ? ANIM_SWAP_AXES : 0);
  anim_box box = {0, (int)id * h, w, h};
  if (flips & ANIM_SWAP_AXES) { /* only a square of it still fits its cell */
    box.w = box.h = (int)least(w, h);
    brush.x += flips & ANIM_FLIP_X ? w - box.w : 0;
    brush.y += flips & ANIM_FLIP_Y ? h - box.h : 0;
  }
  anim_paint(target, tileset, box, flips, brush);
}

void anim_paint_tiles(const anim_image *target, const anim_image *tileset, const anim_tilemap *map,
                      anim_brush brush) {
  const uint8_t *next = map->tiles;
  for (int64_t row = 0; row < map->rows; row++)
    for (int64_t column = 0; column < map->columns; column++) {
      uint32_t tile = 0;
      for (int i = 0; i < map->tile_bytes; i++)
        tile |= (uint32_t)*next++ << 8 * i;
      anim_brush place = brush;
      place.x += column * tileset->width;
      place.y += row * map->tile_height;
      paint_tile(target, tileset, map, tile, place);
    }
}

anim_box anim_visible_box(const anim_image *image) {
  int left = image->width, top = image->height, right = 0, bottom = 0;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      if (pixel_at(image, x, y)[3]) {
        left = (int)least(left, x);
        right = (int)most(right, x + 1);
        top = (int)least(top, y);
        bottom = y + 1;
      }
  return bottom ? (anim_box){left, top, right - left, bottom - top} : (anim_box){0};
}
