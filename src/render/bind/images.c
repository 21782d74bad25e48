/* anim.CanvasTexture, and the canvas's methods that take an image. */
#include "core/base/memory.h"
#include "render/bind/raster.h"
#include "render/texture.h"

const bind_type raster_texture_type = {"anim.CanvasTexture", anim_free};

static int l_texture(lua_State *L) {
  const char *call = "canvas:texture";
  lua_settop(L, 2);
  raster_self(L, call);
  bind_box *box = bind_new(L, &raster_texture_type);
  const anim_image image = bind_image(L, 2, call, "image");
  box->object = render_texture_new(&image);
  if (!box->object)
    bind_error(L, call, "out of memory");
  bind_pressure(L, (size_t)image.width * (size_t)image.height * 4);
  return 1;
}

static int l_size(lua_State *L) {
  const render_texture *texture = bind_object(L, 1, &raster_texture_type, "texture:size", "self");
  lua_pushinteger(L, texture->width);
  lua_pushinteger(L, texture->height);
  return 2;
}

static int l_release(lua_State *L) {
  return raster_release(L, &raster_texture_type, "texture:release");
}

/* Narrows `part` to the option `source`, which is x, y, width, height. */
static void check_source(lua_State *L, int index, render_image_opts *part, const char *call) {
  double v[4];
  bind_numbers(L, index, v, 4, call, "source");
  for (int i = 0; i < 4; i++)
    if (v[i] != floor(v[i]))
      bind_error(L, call, "source, value %d: expected a whole number, got %s", i + 1,
                 anim_show(v[i]).text);
  if (v[0] < 0 || v[1] < 0 || v[2] < 1 || v[3] < 1 || v[0] + v[2] > part->width ||
      v[1] + v[3] > part->height)
    bind_error(L, call, "source: expected x, y, width, height of a part of the %d x %d image",
               part->width, part->height);
  part->x = (int)v[0], part->y = (int)v[1], part->width = (int)v[2], part->height = (int)v[3];
}

static int l_image(lua_State *L) {
  static const bind_field fields[] = {BIND_FIELD(render_image_opts, alpha, BIND_DOUBLE),
                                      BIND_KEY("source"),
                                      BIND_KEY("filter"),
                                      BIND_KEY("color"),
                                      {0}};
  const char *call = "canvas:image";
  lua_settop(L, 5);
  render_canvas *canvas = raster_self(L, call);
  const double x = bind_opt_number(L, 3, 0, call, "x"), y = bind_opt_number(L, 4, 0, call, "y");
  render_image_opts opts = {.alpha = 1};
  bind_options(L, 5, fields, &opts, call, NULL);
  opts.smooth = raster_is_smooth(L, 5, call);
  double color[4];
  raster_color(L, bind_option(L, 5, "color"), color, call);
  for (int i = 0; i < 3; i++)
    opts.tint[i] = raster_unit(color[i]) * render_brightness(canvas, false);
  opts.alpha = raster_unit(opts.alpha) * raster_unit(color[3]);
  const int source = bind_option(L, 5, "source");
  const render_texture *texture = NULL;
  anim_image image = {0};
  if (bind_test(L, 2, &raster_texture_type))
    texture = bind_object(L, 2, &raster_texture_type, call, "image");
  else
    image = bind_image(L, 2, call, "image");
  opts.width = texture ? texture->width : image.width;
  opts.height = texture ? texture->height : image.height;
  if (source)
    check_source(L, source, &opts, call);
  anim_error err;
  return raster_give_self(L, call, render_image(canvas, texture, &image, x, y, &opts, &err), &err);
}

void raster_open_images(lua_State *L) {
  static const luaL_Reg methods[] = {{"size", l_size}, {"release", l_release}, {0}};
  static const luaL_Reg of_canvas[] = {{"texture", l_texture}, {"image", l_image}, {0}};
  bind_define(L, &raster_texture_type, methods, NULL);
  raster_add_methods(L, of_canvas);
}
