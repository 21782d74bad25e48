/* anim.image: RGBA8 pixels that live inside their userdata. */
#include "bind/module.h"

#include <string.h>

static const bind_type image_type = {BIND_IMAGE_NAME, NULL};

static size_t byte_count(int width, int height) { return (size_t)width * (size_t)height * 4; }

anim_image *bind_new_image(lua_State *L, int width, int height, const char *call) {
  anim_image *image =
      bind_new_inline(L, &image_type, sizeof *image + byte_count(width, height), call);
  *image = (anim_image){(uint8_t *)(image + 1), width, height};
  return image;
}

const anim_image *bind_own_image(lua_State *L, int index, const char *call) {
  return bind_object(L, index, &image_type, call, "image");
}

static int l_new(lua_State *L) {
  const char *call = "anim.image";
  const double width = bind_number(L, 1, call, "width"), height = bind_number(L, 2, call, "height");
  anim_error err;
  bind_ok(L, call, anim_check_image_size(width, height, &err), &err);
  const size_t needed = byte_count((int)width, (int)height);
  size_t size = needed;
  const char *bytes = lua_isnoneornil(L, 3) ? NULL : bind_bytes(L, 3, &size, call, "bytes");
  if (size != needed)
    bind_error(L, call, "bytes: expected %zu for %d x %d pixels, got %zu", needed, (int)width,
               (int)height, size);
  const anim_image *image = bind_new_image(L, (int)width, (int)height, call);
  if (bytes)
    memcpy(image->pixels, bytes, size);
  return 1;
}

static uint8_t *pixel_at(const anim_image *image, int x, int y) {
  return image->pixels + byte_count(image->width, y) + byte_count(x, 1);
}

/* (image, transpose, flip_x, flip_y): a copy, mirrored and then with its axes swapped. */
static int l_orient(lua_State *L) {
  const char *call = "anim.load_image";
  const anim_image *from = bind_own_image(L, 1, call);
  const bool transpose = lua_toboolean(L, 2);
  const bool flip_x = lua_toboolean(L, 3), flip_y = lua_toboolean(L, 4);
  const int width = from->width, height = from->height;
  const anim_image *to =
      bind_new_image(L, transpose ? height : width, transpose ? width : height, call);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      memcpy(transpose ? pixel_at(to, y, x) : pixel_at(to, x, y),
             pixel_at(from, flip_x ? width - 1 - x : x, flip_y ? height - 1 - y : y), 4);
  return 1;
}

static uint8_t *check_pixel(lua_State *L, const char *call) {
  const anim_image *image = bind_object(L, 1, &image_type, call, "self");
  const int x = bind_integer(L, 2, 0, image->width - 1, call, "x");
  const int y = bind_integer(L, 3, 0, image->height - 1, call, "y");
  return pixel_at(image, x, y);
}

static void read_pixel(const uint8_t *pixel, double out[4]) {
  for (int i = 0; i < 4; i++)
    out[i] = pixel[i] / 255.0;
}

static int l_get(lua_State *L) {
  double color[4];
  read_pixel(check_pixel(L, "image:get"), color);
  return bind_push_numbers(L, color, 4);
}

static uint8_t level(double value) { return (uint8_t)(fmin(fmax(value, 0), 1) * 255 + 0.5); }

static int l_set(lua_State *L) {
  const char *call = "image:set";
  uint8_t *pixel = check_pixel(L, call);
  uint8_t levels[4];
  levels[0] = level(bind_number(L, 4, call, "r"));
  levels[1] = level(bind_number(L, 5, call, "g"));
  levels[2] = level(bind_number(L, 6, call, "b"));
  levels[3] = level(bind_opt_number(L, 7, 1, call, "a"));
  memcpy(pixel, levels, sizeof levels);
  return 0;
}

static int l_size(lua_State *L) {
  const anim_image *image = bind_object(L, 1, &image_type, "image:size", "self");
  lua_pushinteger(L, image->width);
  lua_pushinteger(L, image->height);
  return 2;
}

static int l_bytes(lua_State *L) {
  const anim_image *image = bind_object(L, 1, &image_type, "image:bytes", "self");
  lua_pushlstring(L, (const char *)image->pixels, byte_count(image->width, image->height));
  return 1;
}

static int l_pointer(lua_State *L) {
  const anim_image *image = bind_object(L, 1, &image_type, "image:pointer", "self");
  lua_pushlightuserdata(L, image->pixels);
  return 1;
}

/* NULL unless x and y are those of a pixel. */
static uint8_t *find_pixel(const anim_image *image, int x, int y) {
  const bool inside = x >= 0 && x < image->width && y >= 0 && y < image->height;
  return inside ? pixel_at(image, x, y) : NULL;
}

HOT_CALL(image_get, "Image:get", "4", (HOT_BOX(Image) self, int x, int y, double *out)) {
  const uint8_t *pixel = find_pixel(bind_unbox(self), x, y);
  if (pixel)
    read_pixel(pixel, out);
  return pixel != NULL;
}

HOT_CALL(image_set, "Image:set", "",
         (HOT_BOX(Image) self, int x, int y, double r, double g, double b, hot_opt a)) {
  uint8_t *pixel = find_pixel(bind_unbox(self), x, y);
  if (pixel)
    memcpy(pixel, (const uint8_t[]){level(r), level(g), level(b), level(hot_or(a, 1))}, 4);
  return pixel != NULL;
}

HOT_CALL(image_size, "Image:size", "2", (HOT_BOX(Image) self, double *out)) {
  const anim_image *image = bind_unbox(self);
  out[0] = image->width;
  out[1] = image->height;
  return 1;
}

void bind_open_image(lua_State *L) {
  static const luaL_Reg functions[] = {{"image", l_new}, {"orient_image", l_orient}, {0}};
  static const luaL_Reg methods[] = {{"get", l_get},     {"set", l_set},         {"size", l_size},
                                     {"bytes", l_bytes}, {"pointer", l_pointer}, {0}};
  bind_functions(L, functions);
  bind_define(L, &image_type, methods, NULL);
}
