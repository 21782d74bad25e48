#include "bind/character/character.h"

void bind_open_character(lua_State *L) {
  bind_open_cross_fade(L);
  bind_open_face(L);
  bind_open_ground(L);
  bind_open_ik(L);
  bind_open_mirror(L);
  bind_open_springs(L);
}
