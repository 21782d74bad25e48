/* The canvas's methods for a stage's transitions. */
#include "render/transition.h"
#include "render/bind/raster.h"

static int l_pop_texture(lua_State *L) {
  const char *call = "canvas:pop_texture";
  render_canvas *canvas = raster_self(L, call);
  bind_box *box = bind_new(L, &raster_texture_type);
  render_texture *texture = NULL;
  anim_error err;
  bind_ok(L, call, render_pop_texture(canvas, &texture, &err), &err);
  box->object = texture;
  bind_pressure(L, (size_t)texture->width * (size_t)texture->height * 4);
  return 1;
}

static const render_texture *texture_at(lua_State *L, int index, const char *call,
                                        const char *place) {
  return lua_isnil(L, index) ? NULL : bind_object(L, index, &raster_texture_type, call, place);
}

static int l_pop_transition(lua_State *L) {
#define NUMBER(name) BIND_FIELD(render_transition_opts, name, BIND_DOUBLE)
#define WHOLE(name) BIND_FIELD(render_transition_opts, name, BIND_INT)
  static const bind_field fields[] = {NUMBER(x),      NUMBER(y),       NUMBER(level),
                                      NUMBER(across), NUMBER(down),    NUMBER(radial),
                                      NUMBER(gain),   WHOLE(before_x), WHOLE(before_y),
                                      WHOLE(after_x), WHOLE(after_y),  {0}};
  const char *call = "canvas:pop_transition";
  lua_settop(L, 4);
  raster_self(L, call);
  render_transition_opts opts = {0};
  bind_options(L, 2, fields, &opts, call, NULL);
  const int32_t offsets[] = {opts.before_x, opts.before_y, opts.after_x, opts.after_y};
  for (int i = 0; i < 4; i++)
    if (offsets[i] < -RENDER_MAX_REACH || offsets[i] > RENDER_MAX_REACH)
      bind_error(L, call, "an offset is past the limit of %d pixels", RENDER_MAX_REACH);
  const render_texture *before = texture_at(L, 3, call, "before"),
                       *mask = texture_at(L, 4, call, "mask");
  anim_error err;
  const anim_status status = render_pop_transition(raster_self(L, call), before, mask, &opts, &err);
  return raster_give_self(L, call, status, &err);
}

void raster_open_transition(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"pop_texture", l_pop_texture}, {"pop_transition", l_pop_transition}, {0}};
  raster_add_methods(L, methods);
}
