/* What the stage's meshes and billboards call. */
#include "core/stage/place.h"

#include "bind/stage/stage.h"

static anim_mesh_place read_place(lua_State *L, int index, const char *call) {
  return (anim_mesh_place){bind_object(L, index, &bind_transform_type, call, "transform"),
                           bind_number(L, index + 1, call, "height")};
}

static float *read_out(lua_State *L, int index, size_t count, const char *call) {
  const anim_buffer out = bind_buffer(L, index, call, "out");
  anim_error err;
  bind_ok(L, call, anim_check_room(&out, count, "out", &err), &err);
  return out.data;
}

/* (call, matrices, out, transform, unit) gives whether they mirror. */
static int l_place(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_mesh_place where = read_place(L, 4, call);
  const anim_buffer matrices = bind_buffer(L, 2, call, "matrices");
  float *out = read_out(L, 3, matrices.count, call);
  lua_pushboolean(L, anim_place_matrices(where, matrices.data, matrices.count / 16, out));
  return 1;
}

/* (call, view, out, left, top, width, height, transform) gives whether any of it can show. */
static int l_card(lua_State *L) {
  static const char *const names[] = {"left", "top", "width", "height"};
  const char *call = luaL_checkstring(L, 1);
  double rectangle[4];
  bind_arguments(L, 4, names, 4, rectangle, call);
  const anim_transform *transform = bind_object(L, 8, &bind_transform_type, call, "transform");
  const anim_view *view = bind_object(L, 2, &bind_view_type, call, "view");
  lua_pushboolean(L, anim_place_card(transform, view, rectangle, read_out(L, 3, 16, call)));
  return 1;
}

/* (call, positions) gives a new buffer with their box. */
static int l_box(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer positions = bind_buffer(L, 2, call, "positions");
  double box[6] = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};
  anim_box_widen(&positions, 3, box);
  float *out = bind_new_buffer(L, 6, call)->data;
  for (int i = 0; i < 6; i++)
    out[i] = (float)box[i];
  return 1;
}

static bool is_hidden(const anim_view *view, const anim_buffer *box, const anim_buffer *matrices,
                      anim_mesh_place where) {
  return box->count == 6 &&
         anim_box_hidden(box->data, matrices->data, matrices->count / 16, where, view);
}

/* (call, view, box, matrices, transform, unit) */
static int l_hidden(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_mesh_place where = read_place(L, 5, call);
  const anim_buffer box = bind_buffer(L, 3, call, "box");
  const anim_buffer matrices = bind_buffer(L, 4, call, "matrices");
  const anim_view *view = bind_object(L, 2, &bind_view_type, call, "view");
  lua_pushboolean(L, is_hidden(view, &box, &matrices, where));
  return 1;
}

/* (vertices, x0, y0, z0, x1, y1, z1) gives the wider box. With only vertices, it starts empty. */
static int l_widen(lua_State *L) {
  const anim_buffer vertices = bind_buffer(L, 1, "bounds", "vertices");
  double box[6];
  for (int i = 0; i < 6; i++)
    box[i] = luaL_optnumber(L, i + 2, i < 3 ? INFINITY : -INFINITY);
  anim_box_widen(&vertices, 6, box);
  return bind_push_numbers(L, box, 6);
}

anim_shadow bind_shadow(lua_State *L, int index) {
  double v[10];
  bind_table(L, index, "shadow", "plane");
  for (int i = 0; i < 10; i++) {
    lua_rawgeti(L, index, i + 1);
    v[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return (anim_shadow){v[0], {v[1], v[2]}, {v[3], v[4]}, {v[5], v[6]}, {v[7], v[8], v[9]}};
}

/* (vertices, shadow) */
static int l_flatten(lua_State *L) {
  const anim_buffer vertices = bind_buffer(L, 1, "shadow", "vertices");
  const anim_shadow shadow = bind_shadow(L, 2);
  anim_shadow_flatten(&shadow, &vertices, 6);
  return 0;
}

/* (call, colors) gives a new buffer of r, g, b, a, as a screen wants those linear ones. */
static int l_srgb(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer colors = bind_buffer(L, 2, call, "colors");
  float *out = bind_new_buffer(L, colors.count, call)->data;
  for (size_t i = 0; i < colors.count; i++)
    out[i] = i % 4 == 3 ? colors.data[i] : (float)anim_srgb(colors.data[i]);
  return 1;
}

/* (call, floats, place) gives a new buffer with the same values, which must be finite. */
static int l_copy(lua_State *L) {
  const char *call = luaL_checkstring(L, 1), *place = luaL_checkstring(L, 3);
  const anim_buffer from = bind_buffer(L, 2, call, place);
  float *out = bind_new_buffer(L, from.count, call)->data;
  for (size_t i = 0; i < from.count; i++) {
    out[i] = from.data[i];
    if (!isfinite(out[i]))
      bind_error(L, call, "%s: value %zu: expected a finite number, got %s", place, i + 1,
                 anim_show(out[i]).text);
  }
  return 1;
}

static int l_is_opaque(lua_State *L) {
  const anim_image image = bind_image(L, 1, "anim.actor", "image");
  uint8_t all = UINT8_MAX;
  for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
    all &= image.pixels[4 * i + 3];
  lua_pushboolean(L, all == UINT8_MAX);
  return 1;
}

static int l_make_opaque(lua_State *L) {
  const anim_image image = bind_image(L, 1, "anim.actor", "image");
  for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
    image.pixels[4 * i + 3] = UINT8_MAX;
  return 0;
}

/* (image, from) gives the image the alpha of another, which is stretched to fit. */
static int l_copy_alpha(lua_State *L) {
  const anim_image to = bind_image(L, 1, "anim.actor", "image"),
                   from = bind_image(L, 2, "anim.actor", "from");
  const size_t width = (size_t)to.width, height = (size_t)to.height;
  for (size_t y = 0; y < height; y++) {
    const uint8_t *row = from.pixels + y * (size_t)from.height / height * (size_t)from.width * 4;
    for (size_t x = 0; x < width; x++)
      to.pixels[(y * width + x) * 4 + 3] = row[x * (size_t)from.width / width * 4 + 3];
  }
  return 0;
}

HOT_CALL(box_hidden, "box_hidden", "false|true",
         (HOT_UNUSED call, HOT_BOX(Lens) view, HOT_BOX(Buffer) box, HOT_BOX(Buffer) matrices,
          HOT_BOX(Transform) transform, double unit)) {
  const anim_mesh_place where = {bind_unbox(transform), unit};
  return 1 + is_hidden(bind_unbox(view), bind_unbox(box), bind_unbox(matrices), where);
}

void bind_open_solid(lua_State *L) {
  static const luaL_Reg functions[] = {{"place_matrices", l_place},  {"place_card", l_card},
                                       {"widen_box", l_widen},       {"flatten_shadow", l_flatten},
                                       {"srgb_colors", l_srgb},      {"finite_copy", l_copy},
                                       {"is_opaque", l_is_opaque},   {"make_opaque", l_make_opaque},
                                       {"copy_alpha", l_copy_alpha}, {"box_of", l_box},
                                       {"box_hidden", l_hidden},     {0}};
  bind_functions(L, functions);
  lua_pushnumber(L, ANIM_FADE_CUTOFF / 255.0);
  lua_setfield(L, -2, "cutoff");
  bind_open_gpu_skin(L);
  bind_open_lights(L);
  bind_open_outline(L);
  bind_open_transform(L);
  bind_open_view(L);
}
