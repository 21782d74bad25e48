/* The bulk of a model's file, as buffers. */
#include "bind/mesh/mesh.h"
#include "core/mesh/decode.h"
#include "core/mesh/geometry.h"
#include <limits.h>
#include <string.h>

static int integer_field(lua_State *L, int table, const char *key, int low, int high,
                         const char *call) {
  lua_getfield(L, table, key);
  const int value = bind_integer(L, -1, low, high, call, key);
  lua_pop(L, 1);
  return value;
}

/* From { bytes, from, to, count, stride, component, rows, columns, normalized }. */
static anim_elements check_elements(lua_State *L, int table, const char *call) {
  bind_table(L, table, call, "elements");
  size_t size;
  lua_getfield(L, table, "bytes");
  const char *bytes = bind_bytes(L, -1, &size, call, "bytes");
  const int to = integer_field(L, table, "to", 0, (int)size, call);
  const int from = integer_field(L, table, "from", 0, to, call);
  lua_getfield(L, table, "normalized");
  const anim_elements elements = {
      .bytes = (const uint8_t *)bytes + from,
      .size = (size_t)(to - from),
      .count = (size_t)integer_field(L, table, "count", 1, INT_MAX, call),
      .stride = (size_t)integer_field(L, table, "stride", 0, INT_MAX, call),
      .component = integer_field(L, table, "component", ANIM_INT8, ANIM_FLOAT32, call),
      .rows = integer_field(L, table, "rows", 1, 4, call),
      .columns = integer_field(L, table, "columns", 1, 4, call),
      .normalized = lua_toboolean(L, -1)};
  anim_error err;
  bind_ok(L, call, anim_elements_check(&elements, &err), &err);
  return elements;
}

/* (call, elements, out, places): with no `out` it only checks. */
static int l_read_elements(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  lua_settop(L, 4);
  const anim_elements elements = check_elements(L, 2, call);
  if (lua_isnil(L, 3))
    return 0;
  const bool sparse = !lua_isnil(L, 4);
  const anim_elements places = sparse ? check_elements(L, 4, call) : elements;
  luaL_argcheck(L, places.count == elements.count, 4, "expected a place for each element");
  const anim_buffer out = bind_buffer(L, 3, call, "out");
  anim_error err;
  bind_ok(L, call, anim_elements_read(&elements, sparse ? &places : NULL, &out, &err), &err);
  return 0;
}

/* (call, text) */
static int l_base64(lua_State *L) {
  size_t size, written;
  const char *call = luaL_checkstring(L, 1), *text = luaL_checklstring(L, 2, &size);
  uint8_t *bytes = lua_newuserdata(L, size);
  anim_error err;
  bind_ok(L, call, anim_base64_read(text, size, bytes, &written, &err), &err);
  lua_pushlstring(L, (const char *)bytes, written);
  return 1;
}

static void push_list(lua_State *L, const double *values, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

/* (call, matrix) gives a position, a rotation and a scale. */
static int l_split_matrix(lua_State *L) {
  double matrix[16], position[3], rotation[4], scale[3];
  bind_numbers(L, 2, matrix, 16, luaL_checkstring(L, 1), "matrix");
  anim_matrix_split(matrix, position, rotation, scale);
  push_list(L, position, 3);
  push_list(L, rotation, 4);
  push_list(L, scale, 3);
  return 3;
}

static const float *instance_part(lua_State *L, int index, size_t width, size_t number,
                                  const char *call) {
  if (lua_isnil(L, index))
    return NULL;
  const anim_buffer floats = bind_buffer(L, index, call, "instances");
  anim_error err;
  bind_ok(L, call, anim_check_room(&floats, width * number, "instances", &err), &err);
  return floats.data + width * (number - 1);
}

/* (call, number, positions, rotations, scales) gives a new buffer. Each of the last three may be
 * nil. */
static int l_instance_matrix(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  lua_settop(L, 5);
  const size_t number = (size_t)bind_integer(L, 2, 1, INT_MAX / 4, call, "number");
  float *out = bind_new_buffer(L, 16, call)->data;
  anim_matrix_join(instance_part(L, 3, 3, number, call), instance_part(L, 4, 4, number, call),
                   instance_part(L, 5, 3, number, call), out);
  return 1;
}

/* Pushes the normals and, if any vertex was copied, each vertex's source. Gives how many it pushed.
 */
static int push_flat_normals(lua_State *L, const anim_buffer *positions, uint32_t *triangles,
                             size_t count, const char *call) {
  const size_t vertices = positions->count / 3;
  anim_flat_vertex *flat = lua_newuserdata(L, (vertices + 3 * count) * sizeof *flat);
  const size_t used = anim_flat_normals(positions, triangles, count, flat);
  float *normals = bind_new_buffer(L, 3 * used, call)->data;
  float *sources = used > vertices ? bind_new_buffer(L, used, call)->data : NULL;
  for (size_t i = 0; i < used; i++) {
    memcpy(normals + 3 * i, flat[i].normal, sizeof flat[i].normal);
    if (sources)
      sources[i] = (float)flat[i].source;
  }
  return sources ? 2 : 1;
}

/* (call, floats, vertices, sources) gives a new buffer, with the floats of each source vertex. */
static int l_gather(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer from = bind_buffer(L, 2, call, "floats");
  const size_t vertices = (size_t)bind_integer(L, 3, 1, INT_MAX, call, "vertices");
  const anim_buffer sources = bind_buffer(L, 4, call, "sources");
  const size_t width = from.count / vertices;
  float *to = bind_new_buffer(L, width * sources.count, call)->data;
  for (size_t i = 0; i < sources.count; i++) {
    luaL_argcheck(L, sources.data[i] >= 0 && sources.data[i] < (double)vertices, 4, "out of range");
    memcpy(to + width * i, from.data + width * (size_t)sources.data[i], width * sizeof *to);
  }
  return 1;
}

/* (call, positions, corners, mode, normals, flat) gives a list of vertices from 1, three a
   triangle, and the normals, which are worked out if they are nil. Flat ones may come with sources,
   for `gather`. */
static int l_triangles(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  lua_settop(L, 6);
  const anim_buffer positions = bind_buffer(L, 2, call, "positions");
  const bool indexed = !lua_isnil(L, 3);
  const anim_buffer corners = indexed ? bind_buffer(L, 3, call, "corners") : positions;
  const int mode = bind_integer(L, 4, ANIM_TRIANGLES, ANIM_TRIANGLE_FAN, call, "mode");
  const size_t vertices = positions.count / 3;
  const size_t count = anim_triangle_count(indexed ? corners.count : vertices, mode);
  uint32_t *triangles = lua_newuserdata(L, count * 3 * sizeof *triangles);
  anim_error err;
  bind_ok(L, call, anim_triangles(indexed ? &corners : NULL, vertices, mode, triangles, &err),
          &err);
  int results = 1;
  if (!lua_isnil(L, 5))
    lua_pushvalue(L, 5);
  else if (lua_toboolean(L, 6))
    results = push_flat_normals(L, &positions, triangles, count, call);
  else
    anim_vertex_normals(&positions, triangles, count,
                        bind_new_buffer(L, positions.count, call)->data);
  lua_createtable(L, (int)count * 3, 0);
  for (int i = 0; i < (int)count * 3; i++) {
    lua_pushinteger(L, (lua_Integer)triangles[i] + 1);
    lua_rawseti(L, -2, i + 1);
  }
  lua_insert(L, -1 - results);
  return 1 + results;
}

/* (call, base, change, weight) gives a new buffer. */
static int l_morph(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer base = bind_buffer(L, 2, call, "base");
  const anim_buffer change = bind_buffer(L, 3, call, "change");
  const float weight = bind_float(L, 4, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_check_room(&change, base.count, "change", &err), &err);
  anim_add_change(&base, change.data, weight, bind_new_buffer(L, base.count, call)->data);
  return 1;
}

/* (call, floats, width, column) gives a new buffer, with that float of each row, counted from 1. */
static int l_column(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer rows = bind_buffer(L, 2, call, "floats");
  const int width = bind_integer(L, 3, 1, INT_MAX, call, "width");
  const size_t column = (size_t)bind_integer(L, 4, 1, width, call, "column") - 1;
  const anim_buffer *out = bind_new_buffer(L, rows.count / (size_t)width, call);
  for (size_t i = 0; i < out->count; i++)
    out->data[i] = rows.data[i * (size_t)width + column];
  return 1;
}

/* (call, uvs, scale, angle, offset) gives a new buffer. */
static int l_transform_uvs(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer uvs = bind_buffer(L, 2, call, "uvs");
  double scale[2], offset[2];
  bind_numbers(L, 3, scale, 2, call, "scale");
  bind_numbers(L, 5, offset, 2, call, "offset");
  const double angle = bind_number(L, 4, call, "rotation");
  anim_uvs_transform(&uvs, scale, angle, offset, bind_new_buffer(L, uvs.count, call)->data);
  return 1;
}

void bind_open_model_data(lua_State *L) {
  static const luaL_Reg functions[] = {{"read_elements", l_read_elements},
                                       {"base64", l_base64},
                                       {"split_matrix", l_split_matrix},
                                       {"triangles", l_triangles},
                                       {"gather", l_gather},
                                       {"instance_matrix", l_instance_matrix},
                                       {"morph", l_morph},
                                       {"column", l_column},
                                       {"transform_uvs", l_transform_uvs},
                                       {0}};
  bind_functions(L, functions);
}
