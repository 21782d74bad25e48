/* SVG path data, and lists of numbers. */
#include "bind/path/path.h"
#include "core/base/number.h"
#include "core/svg/data.h"
#include <string.h>

static int push_problem(lua_State *L, const anim_error *err) {
  lua_pushnil(L);
  lua_pushstring(L, err->message);
  return 2;
}

/* svg_data(call, data, a, b, c, d, e, f), where the matrix may be left out, gives a path, or nil
   and what is wrong with the data. */
static int l_data(lua_State *L) {
  const char *call = bind_string(L, 1, "svg_data", "call");
  size_t size;
  const char *data = bind_bytes(L, 2, &size, call, "d");
  const bool has_matrix = !lua_isnoneornil(L, 3);
  double matrix[6];
  for (int i = 0; has_matrix && i < (int)ANIM_COUNT(matrix); i++)
    matrix[i] = bind_number(L, 3 + i, call, "transform");
  bind_new(L, &bind_path_type);
  anim_path *path = NULL;
  anim_error err;
  const anim_status status = anim_svg_path(data, size, has_matrix ? matrix : NULL, &path, &err);
  if (status == ANIM_INVALID || status == ANIM_LIMIT)
    return push_problem(L, &err);
  bind_path_adopt(L, path, status, &err, call);
  return 1;
}

/* svg_points(data) gives the count of points in its path, or nil and what is wrong with it. */
static int l_points(lua_State *L) {
  size_t size, count = 0;
  const char *data = luaL_checklstring(L, 1, &size);
  anim_error err;
  if (svg_count_points(data, size, &count, &err) != ANIM_OK)
    return push_problem(L, &err);
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

static const char SPACES[] = " \t\n\v\f\r";

static bool is_in_unit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '%';
}

/* svg_numbers(text, most) gives up to `most` finite numbers, which spaces, commas or their own
   signs set apart, and the units of those that have one; or nothing if the text has more to it. */
static int l_numbers(lua_State *L) {
  size_t size;
  const char *at = luaL_checklstring(L, 1, &size), *end = at + size;
  const lua_Integer most = luaL_checkinteger(L, 2);
  lua_newtable(L);
  lua_newtable(L);
  at += strspn(at, SPACES);
  for (int count = 1; at < end && count <= most; count++) {
    double value;
    const char *unit = anim_number_read(at, end, &value);
    if (!unit || !isfinite(value))
      return 0;
    lua_pushnumber(L, value);
    lua_rawseti(L, -3, count);
    for (at = unit; is_in_unit(*at);)
      at++;
    if (at > unit) {
      lua_pushlstring(L, unit, (size_t)(at - unit));
      lua_rawseti(L, -2, count);
    }
    at += strspn(at, SPACES);
    at += *at == ',';
    at += strspn(at, SPACES);
  }
  return 2;
}

void bind_open_svg(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"svg_data", l_data}, {"svg_points", l_points}, {"svg_numbers", l_numbers}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MAX_PATH_SEGMENTS);
  lua_setfield(L, -2, "max_segments");
}
