#include "bind/kit/hot.h"

void bind_entries(lua_State *L, const bind_entry *entries) {
  lua_getfield(L, -1, "entries");
  for (; entries->name; entries++) {
    lua_createtable(L, 0, 2);
    lua_pushstring(L, entries->type);
    lua_setfield(L, -2, "type");
    lua_pushlightuserdata(L, (void *)entries->address);
    lua_setfield(L, -2, "address");
    lua_setfield(L, -2, entries->name);
  }
  lua_pop(L, 1);
}
