#include "bind/character/character.h"

bool bind_opt_vector(lua_State *L, int index, const char *key, double *out, const char *call) {
  if (lua_isnoneornil(L, index))
    return false;
  lua_getfield(L, index, key);
  const bool given = !lua_isnil(L, -1);
  if (given)
    bind_numbers(L, lua_gettop(L), out, 3, call, key);
  lua_pop(L, 1);
  return given;
}

void bind_open_character(lua_State *L) {
  bind_open_cross_fade(L);
  bind_open_ik(L);
  bind_open_springs(L);
}
