/* anim.CanvasMesh, and drawing it. */
#include "core/base/memory.h"
#include "render/bind/raster.h"
#include "render/mesh.h"

enum { LARGEST_SOURCE = 1000000 };

static const bind_type mesh_type = {"anim.CanvasMesh", anim_free};

/* An index of 0, for an absent option, gives NULL. */
static const float *check_floats(lua_State *L, int index, size_t needed, const char *call,
                                 const char *place) {
  if (!index)
    return NULL;
  const anim_buffer buffer = bind_buffer(L, index, call, place);
  anim_error err;
  bind_ok(L, call, anim_check_room(&buffer, needed, place, &err), &err);
  return buffer.data;
}

static size_t count_corners(lua_State *L, int indices, size_t count, const char *call) {
  if (!indices) {
    if (count % 3 != 0)
      bind_error(L, call, "count: expected a multiple of 3 when there are no indices, got %zu",
                 count);
    return count;
  }
  bind_table(L, indices, call, "indices");
  const size_t corners = lua_rawlen(L, indices);
  if (corners % 3 != 0)
    bind_error(L, call, "indices: expected 3 for each triangle, got %zu", corners);
  if (corners > RENDER_MAX_INDICES)
    bind_error(L, call, "indices: past the limit of %d", RENDER_MAX_INDICES);
  return corners;
}

static void read_indices(lua_State *L, int indices, size_t corners, render_mesh *mesh,
                         const char *call) {
  const int count = (int)render_mesh_count(mesh);
  for (int i = 0; i < (int)corners; i++) {
    lua_rawgeti(L, indices, i + 1);
    const double index = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
    if (!(index >= 1 && index <= count && index == floor(index))) {
      const int value = lua_gettop(L);
      bind_integer(L, value, 1, count, call, lua_pushfstring(L, "indices, value %d", i + 1));
    }
    render_mesh_indices(mesh)[i] = (uint32_t)index - 1;
    lua_pop(L, 1);
  }
}

static int l_mesh(lua_State *L) {
  static const bind_field fields[] = {
      BIND_KEY("count"), BIND_KEY("indices"), BIND_KEY("uvs"), BIND_KEY("colors"), {0}};
  const char *call = "canvas:mesh";
  lua_settop(L, 2);
  raster_self(L, call);
  bind_table(L, 2, call, "description");
  bind_options(L, 2, fields, NULL, call, NULL);
  lua_getfield(L, 2, "count");
  const size_t count = (size_t)bind_integer(L, -1, 0, RENDER_MAX_VERTICES, call, "count");
  const int indices = bind_option(L, 2, "indices");
  const int uvs_at = bind_option(L, 2, "uvs"), colors_at = bind_option(L, 2, "colors");
  bind_box *box = bind_new(L, &mesh_type);
  const float *uvs = check_floats(L, uvs_at, 2 * count, call, "uvs");
  const float *colors = check_floats(L, colors_at, 4 * count, call, "colors");
  const size_t corners = count_corners(L, indices, count, call);
  box->object = render_mesh_new(count, corners, uvs, colors);
  if (!box->object)
    bind_error(L, call, "out of memory");
  if (indices)
    read_indices(L, indices, corners, box->object, call);
  bind_pressure(L, render_mesh_bytes(count, corners));
  return 1;
}

static int l_release(lua_State *L) { return raster_release(L, &mesh_type, "mesh:release"); }

static int check_wrap(lua_State *L, int options, const char *key, const char *call) {
  static const char *const names[] = {
      [RENDER_REPEAT] = "repeat", [RENDER_CLAMP] = "clamp", [RENDER_MIRROR] = "mirror", NULL};
  return bind_option_choice(L, options, key, names, call);
}

/* All but the texture. */
static render_paint check_paint(lua_State *L, int options, const char *call) {
  static const bind_field fields[] = {BIND_FIELD(render_paint, cutoff, BIND_DOUBLE),
                                      BIND_FIELD(render_paint, cull, BIND_BOOL),
                                      BIND_FIELD(render_paint, write_depth, BIND_BOOL),
                                      BIND_FIELD(render_paint, emissive, BIND_BOOL),
                                      BIND_KEY("wrap_u"),
                                      BIND_KEY("wrap_v"),
                                      BIND_KEY("matrix"),
                                      BIND_KEY("light"),
                                      BIND_KEY("texture"),
                                      BIND_KEY("source"),
                                      BIND_KEY("color"),
                                      BIND_KEY("filter"),
                                      {0}};
  render_paint paint = {.source = {0, 0, 1, 1}, .cutoff = NAN, .write_depth = true};
  bind_options(L, options, fields, &paint, call, NULL);
  paint.has_cutoff = !isnan(paint.cutoff);
  paint.smooth = raster_is_smooth(L, options, call);
  paint.wrap_u = check_wrap(L, options, "wrap_u", call);
  paint.wrap_v = check_wrap(L, options, "wrap_v", call);
  const int source = bind_option(L, options, "source");
  paint.has_source = source != 0;
  if (source)
    bind_numbers(L, source, paint.source, 4, call, "source");
  for (int i = 0; i < 4; i++)
    if (fabs(paint.source[i]) > LARGEST_SOURCE)
      bind_error(L, call, "source, value %d: past the limit of %d", i + 1, LARGEST_SOURCE);
  return paint;
}

static int l_triangles(lua_State *L) {
  const char *call = "canvas:triangles";
  lua_settop(L, 4);
  raster_self(L, call);
  const size_t count = render_mesh_count(bind_object(L, 2, &mesh_type, call, "mesh"));
  render_triangles_opts opts = {.paint = check_paint(L, 4, call)};
  raster_color(L, bind_option(L, 4, "color"), opts.color, call);
  const int texture = bind_option(L, 4, "texture");
  const int matrix = bind_option(L, 4, "matrix"), light = bind_option(L, 4, "light");
  const float *vertices = check_floats(L, 3, 6 * count, call, "vertices");
  opts.matrix = check_floats(L, matrix, 16, call, "matrix");
  opts.light = check_floats(L, light, 3 * count, call, "light");
  /* These come last, since reading the rest can run Lua, which could release them. */
  if (texture)
    opts.paint.texture = bind_object(L, texture, &raster_texture_type, call, "texture");
  render_mesh *mesh = bind_object(L, 2, &mesh_type, call, "mesh");
  render_canvas *canvas = raster_self(L, call);
  anim_error err;
  return raster_give_self(L, call, render_triangles(canvas, mesh, vertices, &opts, &err), &err);
}

static int l_clear_depth(lua_State *L) {
  const char *call = "canvas:clear_depth";
  render_clear_depth(raster_self(L, call));
  return raster_give_self(L, call, ANIM_OK, NULL);
}

void raster_open_triangles(lua_State *L) {
  static const luaL_Reg methods[] = {{"release", l_release}, {0}};
  static const luaL_Reg of_canvas[] = {
      {"mesh", l_mesh}, {"triangles", l_triangles}, {"clear_depth", l_clear_depth}, {0}};
  bind_define(L, &mesh_type, methods, NULL);
  raster_add_methods(L, of_canvas);
}
