/* Exposes the binding's error functions to the library's Lua files. */
#include "bind/module.h"
#include "core/base/spelling.h"
#include <string.h>

/* Records the library's folder, the parent of the caller's, so that errors point outside it. */
static int l_claim_folder(lua_State *L) {
  lua_Debug frame;
  if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "S", &frame) || frame.source[0] != '@')
    return 0;
  size_t length = strlen(frame.source);
  for (int separators = 0; length > 0; length--)
    if (strchr("/\\", frame.source[length - 1]) && ++separators == 2)
      break;
  lua_pushlstring(L, frame.source, length);
  lua_setfield(L, LUA_REGISTRYINDEX, BIND_ROOT_KEY);
  return 0;
}

/* (call, rest, where), the last by default the line that called the library */
static int l_raise(lua_State *L) {
  luaL_checkstring(L, 1);
  luaL_checkstring(L, 2);
  if (lua_isstring(L, 3))
    lua_pushvalue(L, 3);
  else
    bind_where(L);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  bind_raise(L);
}

static int l_latest_failure(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, BIND_FAILURE_KEY);
  return 1;
}

static int l_expected(lua_State *L) {
  bind_expected(L, 1, luaL_checkstring(L, 2), luaL_checkstring(L, 3), luaL_checkstring(L, 4));
}

static int l_describe(lua_State *L) {
  bind_describe(L, 1);
  return 1;
}

static int l_hint(lua_State *L) {
  anim_guess guess = {.word = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : ""};
  luaL_checktype(L, 2, LUA_TTABLE);
  for (int i = 1; i <= (int)lua_rawlen(L, 2); i++) {
    lua_rawgeti(L, 2, i);
    if (lua_type(L, -1) == LUA_TSTRING)
      anim_guess_offer(&guess, lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  lua_pushstring(L, guess.hint);
  return 1;
}

void bind_open_errors(lua_State *L) {
  static const luaL_Reg functions[] = {{"claim_folder", l_claim_folder},
                                       {"raise", l_raise},
                                       {"expected", l_expected},
                                       {"describe", l_describe},
                                       {"hint", l_hint},
                                       {"latest_failure", l_latest_failure},
                                       {0}};
  bind_functions(L, functions);
}
