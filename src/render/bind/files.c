/* PNG, JPEG, WebP and GIF as strings. The Lua side opens the files. */
#include "render/bind/raster.h"
#include "render/codec.h"
#include "render/gif.h"
#include "render/pixel.h"

static void release_gif(void *gif) { render_gif_free(gif); }
static const bind_type gif_type = {"anim.GifEncoder", release_gif};

typedef anim_status reader(const uint8_t *, size_t, const anim_image *, anim_error *);

/* (bytes, into, call) */
static int decode(lua_State *L, reader *read) {
  const char *call = luaL_checkstring(L, 3);
  size_t size;
  const char *bytes = bind_bytes(L, 1, &size, call, "bytes");
  const anim_image into = bind_image(L, 2, call, "into");
  anim_error err;
  bind_ok(L, call, read((const uint8_t *)bytes, size, &into, &err), &err);
  return 0;
}

static int l_read_png(lua_State *L) { return decode(L, render_png_read); }
static int l_read_jpeg(lua_State *L) { return decode(L, render_jpeg_read); }
static int l_read_webp(lua_State *L) { return decode(L, render_webp_read); }

static int l_write_png(lua_State *L) {
  const char *call = "image:save";
  const anim_image image = bind_image(L, 1, call, "self");
  char *bytes = lua_newuserdatauv(L, render_png_room(&image), 0);
  size_t size = 0;
  anim_error err;
  bind_ok(L, call, render_png_write(&image, bytes, &size, &err), &err);
  lua_pushlstring(L, bytes, size);
  return 1;
}

/* Lays an image over black in place, for a video, which has no transparency. */
/* Up to four pixels of RGBA, whose alpha is the high byte, as cairo's is. */
FOUR_INLINE void over_black(uint8_t *rgba, size_t bytes) {
  four_pixels pixels = {0};
  memcpy(&pixels, rgba, bytes);
  if (four_all(pixels >> 24 == 255))
    return;
  pixels = pixels_times(pixels, (pixels >> 24) * 0x010101) | 0xff000000;
  memcpy(rgba, &pixels, bytes);
}

static int l_over_black(lua_State *L) {
  const anim_image image = bind_image(L, 1, "over_black", "image");
  const size_t bytes = (size_t)image.width * (size_t)image.height * 4;
  size_t at = 0;
  for (; at + sizeof(four_pixels) <= bytes; at += sizeof(four_pixels))
    over_black(image.pixels + at, sizeof(four_pixels));
  over_black(image.pixels + at, bytes - at);
  return 0;
}

static int l_gif(lua_State *L) {
  const char *call = "render.gif";
  struct gif_opts {
    double fps;
    bool loop;
  } opts = {25, true};
  static const bind_field fields[] = {BIND_FIELD(struct gif_opts, fps, BIND_DOUBLE),
                                      BIND_FIELD(struct gif_opts, loop, BIND_BOOL),
                                      {0}};
  bind_options(L, 1, fields, &opts, call, NULL);
  bind_box *box = bind_new(L, &gif_type);
  render_gif *gif = NULL;
  anim_error err;
  bind_ok(L, call, render_gif_new(opts.fps, opts.loop, &gif, &err), &err);
  box->object = gif;
  return 1;
}

static int l_add(lua_State *L) {
  const char *call = "gif:add";
  const anim_image frame = bind_image(L, 2, call, "frame");
  anim_error err;
  bind_ok(L, call, render_gif_add(bind_object(L, 1, &gif_type, call, "self"), &frame, &err), &err);
  return 0;
}

static int l_finish(lua_State *L) {
  const char *call = "gif:close";
  render_gif *gif = bind_object(L, 1, &gif_type, call, "self");
  const uint8_t *bytes = NULL;
  size_t size = 0;
  anim_error err;
  bind_ok(L, call, render_gif_finish(gif, &bytes, &size, &err), &err);
  lua_pushlstring(L, (const char *)bytes, size);
  return 1;
}

void raster_open_files(lua_State *L) {
  static const luaL_Reg functions[] = {{"read_png", l_read_png},
                                       {"read_jpeg", l_read_jpeg},
                                       {"read_webp", l_read_webp},
                                       {"write_png", l_write_png},
                                       {"over_black", l_over_black},
                                       {"gif", l_gif},
                                       {0}};
  static const luaL_Reg methods[] = {{"add", l_add}, {"finish", l_finish}, {0}};
  bind_functions(L, functions);
  bind_define(L, &gif_type, methods, NULL);
}
