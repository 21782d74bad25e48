/* SVG path data. */
#include "bind/path/path.h"

/* svg_data(call, data, a, b, c, d, e, f), where the matrix may be left out. */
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
  bind_path_adopt(L, path, status, &err, call);
  return 1;
}

void bind_open_svg(lua_State *L) {
  static const luaL_Reg functions[] = {{"svg_data", l_data}, {0}};
  bind_functions(L, functions);
}
