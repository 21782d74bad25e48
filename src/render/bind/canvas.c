/* anim.Canvas, which lives inside its userdata: its state, shapes and groups. */
#include "render/bind/raster.h"

enum { NUMBERS_ON_STACK = 512, MAX_POINTS = 1000000 };

static void release_canvas(void *canvas) { render_canvas_release(canvas); }
static const bind_type canvas_type = {"anim.Canvas", release_canvas};

render_canvas *raster_self(lua_State *L, const char *call) {
  return bind_object(L, 1, &canvas_type, call, "self");
}

int raster_give_self(lua_State *L, const char *call, anim_status status, const anim_error *err) {
  bind_ok(L, call, status, err);
  render_canvas *canvas = raster_self(L, call);
  const size_t grown = canvas->grown;
  canvas->grown = 0;
  if (grown > 0)
    bind_pressure(L, grown);
  lua_settop(L, 1);
  return 1;
}

static double not_negative(lua_State *L, double value, const char *call, const char *place) {
  anim_error err;
  bind_ok(L, call, anim_check_not_negative(value, place, &err), &err);
  return value;
}

/* r, g, b and perhaps a; or a table of those, and perhaps a factor for its alpha. */
static void check_color(lua_State *L, double out[4], const char *call) {
  double color[4] = {0, 0, 0, 1};
  if (lua_istable(L, 2)) {
    raster_color(L, 2, color, call);
    color[3] = raster_unit(color[3]) * bind_opt_number(L, 3, 1, call, "alpha");
  } else {
    color[0] = bind_number(L, 2, call, "r");
    color[1] = bind_number(L, 3, call, "g");
    color[2] = bind_number(L, 4, call, "b");
    color[3] = bind_opt_number(L, 5, 1, call, "a");
  }
  for (int i = 0; i < 4; i++)
    out[i] = raster_unit(color[i]);
}

/* Reads the list at index 2 into `room` if it fits, and else into a userdata that it pushes. */
static const double *check_points(lua_State *L, size_t least, double *room, size_t *count,
                                  const char *call) {
  bind_table(L, 2, call, "points");
  const size_t numbers = lua_rawlen(L, 2);
  *count = numbers / 2;
  if (numbers % 2 != 0 || *count < least)
    bind_error(L, call, "points: expected x, y for at least %zu points, got %zu numbers", least,
               numbers);
  if (*count > MAX_POINTS)
    bind_error(L, call, "points: past the limit of %d points", MAX_POINTS);
  if (numbers > NUMBERS_ON_STACK)
    room = lua_newuserdatauv(L, numbers * sizeof *room, 0);
  bind_numbers(L, 2, room, (int)numbers, call, "points");
  return room;
}

static int l_new(lua_State *L) {
  const char *call = "render.canvas";
  const double w = bind_number(L, 1, call, "width"), h = bind_number(L, 2, call, "height");
  anim_error err;
  bind_ok(L, call, anim_check_image_size(w, h, &err), &err);
  static const bind_field fields[] = {{"samples", BIND_INT, 0}, {0}};
  int32_t samples = 4;
  bind_options(L, 3, fields, &samples, call, NULL);
  if (samples != 1 && samples != 4)
    bind_error(L, call, "samples: expected 1 or 4, got %d", (int)samples);
  render_canvas_init(bind_new_inline(L, &canvas_type, render_canvas_bytes((int)w, (int)h), call),
                     (int)w, (int)h, samples == 4);
  return 1;
}

static int l_size(lua_State *L) {
  const render_canvas *canvas = raster_self(L, "canvas:size");
  lua_pushinteger(L, canvas->width);
  lua_pushinteger(L, canvas->height);
  return 2;
}

static int l_clear(lua_State *L) {
  const char *call = "canvas:clear";
  render_canvas *canvas = raster_self(L, call);
  double color[4] = {0};
  if (!lua_isnoneornil(L, 2) || !lua_isnoneornil(L, 3))
    check_color(L, color, call);
  render_clear(canvas, color);
  return raster_give_self(L, call, ANIM_OK, NULL);
}

static int l_color(lua_State *L) {
  const char *call = "canvas:color";
  check_color(L, raster_self(L, call)->state.color, call);
  return raster_give_self(L, call, ANIM_OK, NULL);
}

static int l_push(lua_State *L) {
  const char *call = "canvas:push";
  anim_error err;
  return raster_give_self(L, call, render_push(raster_self(L, call), &err), &err);
}

static int l_pop(lua_State *L) {
  const char *call = "canvas:pop";
  anim_error err;
  return raster_give_self(L, call, render_pop(raster_self(L, call), &err), &err);
}

static int l_push_group(lua_State *L) {
  const char *call = "canvas:push_group";
  anim_error err;
  return raster_give_self(L, call, render_push_group(raster_self(L, call), &err), &err);
}

static int l_pop_group(lua_State *L) {
  const char *call = "canvas:pop_group";
  static const bind_field fields[] = {BIND_KEY("blend"), BIND_KEY("flash"), {0}};
  static const char *const modes[] = {[RENDER_BLEND_ALPHA] = "alpha",
                                      [RENDER_BLEND_ADD] = "add",
                                      [RENDER_BLEND_MULTIPLY] = "multiply",
                                      [RENDER_BLEND_SCREEN] = "screen",
                                      NULL};
  lua_settop(L, 3);
  render_canvas *canvas = raster_self(L, call);
  render_group_opts opts = {.alpha = raster_unit(bind_opt_number(L, 2, 1, call, "alpha"))};
  bind_options(L, 3, fields, NULL, call, NULL);
  opts.blend = bind_option_choice(L, 3, "blend", modes, call);
  const int flash = bind_option(L, 3, "flash");
  if (flash) {
    opts.flash[3] = 1;
    bind_numbers(L, flash, opts.flash, lua_istable(L, flash) && lua_rawlen(L, flash) > 3 ? 4 : 3,
                 call, "flash");
  }
  for (int i = 0; i < 4; i++)
    opts.flash[i] = raster_unit(opts.flash[i]);
  anim_error err;
  return raster_give_self(L, call, render_pop_group(canvas, opts, &err), &err);
}

static int transform(lua_State *L, render_canvas *canvas, cairo_matrix_t change, const char *call) {
  anim_error err;
  return raster_give_self(L, call, render_transform(canvas, &change, &err), &err);
}

static int l_translate(lua_State *L) {
  const char *call = "canvas:translate";
  render_canvas *canvas = raster_self(L, call);
  const double x = bind_number(L, 2, call, "x"), y = bind_number(L, 3, call, "y");
  return transform(L, canvas, (cairo_matrix_t){1, 0, 0, 1, x, y}, call);
}

static int l_rotate(lua_State *L) {
  const char *call = "canvas:rotate";
  render_canvas *canvas = raster_self(L, call);
  cairo_matrix_t turn;
  cairo_matrix_init_rotate(&turn, bind_number(L, 2, call, "angle"));
  return transform(L, canvas, turn, call);
}

static int l_scale(lua_State *L) {
  const char *call = "canvas:scale";
  render_canvas *canvas = raster_self(L, call);
  const double sx = bind_number(L, 2, call, "sx"), sy = bind_opt_number(L, 3, sx, call, "sy");
  return transform(L, canvas, (cairo_matrix_t){.xx = sx, .yy = sy}, call);
}

static int l_line(lua_State *L) {
  const char *call = "canvas:line";
  render_canvas *canvas = raster_self(L, call);
  const double width = not_negative(L, bind_opt_number(L, 3, 1, call, "width"), call, "width");
  double room[NUMBERS_ON_STACK];
  size_t count;
  const double *points = check_points(L, 2, room, &count, call);
  anim_error err;
  return raster_give_self(L, call, render_line(canvas, points, count, width, &err), &err);
}

static int l_polygon(lua_State *L) {
  const char *call = "canvas:polygon";
  render_canvas *canvas = raster_self(L, call);
  double room[NUMBERS_ON_STACK];
  size_t count;
  const double *points = check_points(L, 3, room, &count, call);
  anim_error err;
  return raster_give_self(L, call, render_polygon(canvas, points, count, &err), &err);
}

static int l_circle(lua_State *L) {
  const char *call = "canvas:circle";
  render_canvas *canvas = raster_self(L, call);
  const double x = bind_number(L, 2, call, "x"), y = bind_number(L, 3, call, "y");
  const double radius = not_negative(L, bind_number(L, 4, call, "radius"), call, "radius");
  anim_error err;
  return raster_give_self(L, call, render_circle(canvas, x, y, radius, &err), &err);
}

/* Only the core can make an image, so its anim.image is the upvalue. */
static int l_picture(lua_State *L) {
  const char *call = "canvas:picture";
  const render_canvas *canvas = raster_self(L, call);
  if (lua_isnoneornil(L, 2)) {
    lua_settop(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushinteger(L, canvas->width);
    lua_pushinteger(L, canvas->height);
    lua_call(L, 2, 1);
  }
  const anim_image into = bind_image(L, 2, call, "into");
  anim_error err;
  bind_ok(L, call, render_picture(canvas, &into, &err), &err);
  lua_settop(L, 2);
  return 1;
}

static int l_picture_method(lua_State *L) {
  lua_settop(L, 1);
  lua_pushcclosure(L, l_picture, 1);
  return 1;
}

/* (canvas, source) makes it draw in black all that would not feed glare. */
static int l_mask_source(lua_State *L) {
  static const char *const names[] = {[RENDER_SHOW_ALL] = "all",
                                      [RENDER_SHOW_EMISSION] = "emission",
                                      [RENDER_SHOW_NONE] = "none",
                                      NULL};
  raster_self(L, "canvas:glare_source")->shown = luaL_checkoption(L, 2, NULL, names);
  return 0;
}

/* (picture, before, after) adds to a picture the light that another has gained. */
static int l_add_gain(lua_State *L) {
  const char *call = "add_gain";
  const anim_image to = bind_image(L, 1, call, "picture"),
                   before = bind_image(L, 2, call, "before"),
                   after = bind_image(L, 3, call, "after");
  if (before.width != to.width || before.height != to.height || after.width != to.width ||
      after.height != to.height)
    bind_error(L, call, "expected three images of one size");
  for (size_t i = 0; i < (size_t)to.width * (size_t)to.height * 4; i++) {
    const int sum = to.pixels[i] + after.pixels[i] - before.pixels[i];
    to.pixels[i] = (uint8_t)(sum < 255 ? sum : 255);
  }
  return 0;
}

void raster_add_methods(lua_State *L, const luaL_Reg *methods) {
  luaL_getmetatable(L, canvas_type.name);
  lua_getfield(L, -1, "methods");
  bind_functions(L, methods);
  lua_pop(L, 2);
}

void raster_open_canvas(lua_State *L) {
  static const luaL_Reg functions[] = {{"canvas", l_new},
                                       {"picture_method", l_picture_method},
                                       {"mask_source", l_mask_source},
                                       {"add_gain", l_add_gain},
                                       {0}};
  static const luaL_Reg methods[] = {{"size", l_size},
                                     {"clear", l_clear},
                                     {"color", l_color},
                                     {"push", l_push},
                                     {"pop", l_pop},
                                     {"translate", l_translate},
                                     {"rotate", l_rotate},
                                     {"scale", l_scale},
                                     {"line", l_line},
                                     {"polygon", l_polygon},
                                     {"circle", l_circle},
                                     {"push_group", l_push_group},
                                     {"pop_group", l_pop_group},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &canvas_type, methods, NULL);
}
