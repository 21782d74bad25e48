/* The pixel work of lua/anim/formats/aseprite and lua/anim/sprite/picture.lua, which check what
   users give. */
#include "core/sprite/paint.h"

#include "bind/module.h"
#include <limits.h>

static const char CALL[] = "sheet";

static int whole(lua_State *L, int index, int low, int high) {
  return bind_integer(L, index, low, high, CALL, "a size or a place");
}

static const uint8_t *check_bytes(lua_State *L, int index, double needed) {
  size_t size;
  const char *bytes = bind_bytes(L, index, &size, CALL, "pixels");
  if ((double)size < needed)
    bind_error(L, CALL, "pixels: there are too few");
  return (const uint8_t *)bytes;
}

/* Reads x, y, and then a mode, a cel's opacity and its layer's, or nothing for a plain copy. */
static anim_brush check_brush(lua_State *L, int index) {
  anim_brush brush = {whole(L, index, -INT_MAX, INT_MAX), whole(L, index + 1, -INT_MAX, INT_MAX),
                      ANIM_LAYER_COPY, 255};
  if (!lua_isnoneornil(L, index + 2)) {
    brush.mode = (anim_layer_mode)whole(L, index + 2, 0, ANIM_LAYER_DIVIDE);
    brush.opacity = anim_scale_level(whole(L, index + 3, 0, 255), whole(L, index + 4, 0, 255));
  }
  return brush;
}

/* (pixels, width, height, pixel_bytes, palette): an image, which may be taller than users' are. */
static int l_expand(lua_State *L) {
  const int width = whole(L, 2, 1, UINT16_MAX), height = whole(L, 3, 1, INT_MAX / 4 / width);
  const int pixel_bytes = whole(L, 4, 1, 4);
  const uint8_t *pixels = check_bytes(L, 1, (double)width * height * pixel_bytes);
  const uint8_t *palette = pixel_bytes == 1 ? check_bytes(L, 5, 4 * 256) : NULL;
  anim_expand_pixels(pixels, pixel_bytes, palette, bind_new_image(L, width, height, CALL));
  return 1;
}

/* (target, source, left, top, width, height, flips, brush...) */
static int l_paint(lua_State *L) {
  const anim_image *target = bind_own_image(L, 1, CALL), *source = bind_own_image(L, 2, CALL);
  anim_box box = {whole(L, 3, 0, source->width), whole(L, 4, 0, source->height), 0, 0};
  box.w = whole(L, 5, 0, source->width - box.x);
  box.h = whole(L, 6, 0, source->height - box.y);
  anim_paint(target, source, box, whole(L, 7, 0, 7), check_brush(L, 8));
  return 0;
}

/* (target, tileset, tile_height, tiles, columns, rows, tile_bytes, masks, brush...) */
static int l_paint_tiles(lua_State *L) {
  const anim_image *target = bind_own_image(L, 1, CALL), *tileset = bind_own_image(L, 2, CALL);
  anim_tilemap map = {.tile_height = whole(L, 3, 1, tileset->height),
                      .columns = whole(L, 5, 0, UINT16_MAX),
                      .rows = whole(L, 6, 0, UINT16_MAX),
                      .tile_bytes = whole(L, 7, 1, 4)};
  map.tiles = check_bytes(L, 4, (double)map.columns * map.rows * map.tile_bytes);
  double masks[4];
  bind_numbers(L, 8, masks, 4, CALL, "masks");
  uint32_t *const fields[] = {&map.id_mask, &map.flip_x_mask, &map.flip_y_mask, &map.swap_mask};
  for (int i = 0; i < 4; i++)
    *fields[i] = (uint32_t)fmin(fmax(masks[i], 0), UINT32_MAX);
  anim_paint_tiles(target, tileset, &map, check_brush(L, 9));
  return 0;
}

static int l_visible_box(lua_State *L) {
  const anim_box box = anim_visible_box(bind_own_image(L, 1, CALL));
  lua_pushinteger(L, box.x);
  lua_pushinteger(L, box.y);
  lua_pushinteger(L, box.w);
  lua_pushinteger(L, box.h);
  return 4;
}

void bind_open_paint(lua_State *L) {
  static const luaL_Reg functions[] = {{"expand_pixels", l_expand},
                                       {"paint", l_paint},
                                       {"paint_tiles", l_paint_tiles},
                                       {"visible_box", l_visible_box},
                                       {0}};
  bind_functions(L, functions);
}
