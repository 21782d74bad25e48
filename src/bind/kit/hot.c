#include "bind/module.h"

#include <stdlib.h>
#include <string.h>

static const hot_entry *first;

void hot_add(hot_entry *entry) {
  entry->next = first;
  first = entry;
}

static void set_string(lua_State *L, const char *key, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, key);
}

/* () gives a list of the entries, or nil if ANIM_FFI=0 turns the route off. */
static int l_hot_calls(lua_State *L) {
  const char *setting = getenv("ANIM_FFI");
  if (setting && strcmp(setting, "0") == 0)
    return 0;
  lua_newtable(L);
  int count = 0;
  for (const hot_entry *entry = first; entry; entry = entry->next) {
    lua_createtable(L, 0, 4);
    set_string(L, "replaces", entry->replaces);
    set_string(L, "gives", entry->gives);
    set_string(L, "parameters", entry->parameters);
    lua_pushlightuserdata(L, (void *)entry->address);
    lua_setfield(L, -2, "address");
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

void bind_open_hot(lua_State *L) {
  static const luaL_Reg functions[] = {{"hot_calls", l_hot_calls}, {0}};
  bind_functions(L, functions);
}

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
