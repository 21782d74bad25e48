#include "bind/kit/object.h"

#include <stdio.h>
#include <string.h>

/* Blocks this large are made in a protected call, so that a refusal gets a proper message. */
enum { LARGE = 1 << 20 };

void bind_functions(lua_State *L, const luaL_Reg *functions) {
  for (; functions && functions->name; functions++) {
    lua_pushcfunction(L, functions->func);
    lua_setfield(L, -2, functions->name);
  }
}

void bind_weak_table(lua_State *L, const char *key, const char *mode) {
  lua_newtable(L);
  lua_newtable(L);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_setfield(L, LUA_REGISTRYINDEX, key);
}

static bool frame_holds(lua_State *L, lua_Debug *frame, const void *box) {
  lua_getinfo(L, "f", frame);
  const bool is_c = lua_iscfunction(L, -1);
  lua_pop(L, 1);
  bool found = false;
  for (int i = 1; is_c && !found && lua_getlocal(L, frame, i); i++) {
    found = lua_touserdata(L, -1) == box;
    lua_pop(L, 1);
  }
  return found;
}

/* Whether a C function that the collector has interrupted is using a box. That happens when another
   finaliser has resurrected the box while its own finaliser was pending. */
static bool is_in_use(lua_State *L, const void *box) {
  enum { LEVELS = 8 }; /* room for a metamethod or a callback between */
  lua_Debug frame;
  for (int level = 1; level <= LEVELS && lua_getstack(L, level, &frame); level++)
    if (frame_holds(L, &frame, box))
      return true;
  return false;
}

/* Moves argument 1's object into a new box, which lives as long as the old one. */
static void postpone_release(lua_State *L, bind_box *box) {
  static const char NEW_OWNERS[] = "anim.new_owners";
  lua_getfield(L, LUA_REGISTRYINDEX, NEW_OWNERS);
  if (lua_isnil(L, -1))
    bind_weak_table(L, NEW_OWNERS, "k");
  lua_getfield(L, LUA_REGISTRYINDEX, NEW_OWNERS);
  lua_pushvalue(L, 1);
  bind_box *owner = (bind_box *)bind_new_holder(L, box->type, 0) - 1;
  owner->object = NULL;
  if (box->object == box + 1) { /* it lies inside the old box */
    lua_pushvalue(L, 1);
    bind_hold(L, lua_gettop(L) - 1);
  }
  lua_rawset(L, -3);
  owner->object = box->object;
}

static int l_release(lua_State *L) {
  const bind_type *type = lua_touserdata(L, lua_upvalueindex(1));
  bind_box *box = bind_test(L, 1, type);
  if (box && box->object) {
    if (is_in_use(L, box))
      postpone_release(L, box);
    else
      type->release(box->object);
    box->object = NULL;
  }
  return 0;
}

static int l_tostring(lua_State *L) {
  lua_pushfstring(L, "%s: %p", lua_tostring(L, lua_upvalueindex(1)), lua_topointer(L, 1));
  return 1;
}

void bind_define(lua_State *L, const bind_type *type, const luaL_Reg *methods,
                 const luaL_Reg *metamethods) {
  lua_getfield(L, -1, "metatables");
  luaL_newmetatable(L, type->name);
  lua_pushstring(L, type->name);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__name");
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__metatable");
  lua_pushcclosure(L, l_tostring, 1);
  lua_setfield(L, -2, "__tostring");
  if (type->release) {
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, l_release, 1);
    lua_setfield(L, -2, "__gc");
  }
  lua_newtable(L);
  bind_functions(L, methods);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "methods");
  lua_setfield(L, -2, "__index");
  bind_functions(L, metamethods);
  lua_setfield(L, -2, type->name);
  lua_pop(L, 1);
}

static bind_box *label(lua_State *L, const bind_type *type) {
  bind_box *box = lua_touserdata(L, -1);
  *box = (bind_box){type, NULL};
  luaL_getmetatable(L, type->name);
  lua_setmetatable(L, -2);
  return box;
}

bind_box *bind_new(lua_State *L, const bind_type *type) {
  lua_newuserdatauv(L, sizeof(bind_box), 0);
  return label(L, type);
}

static void *label_inline(lua_State *L, const bind_type *type, size_t size) {
  bind_box *box = label(L, type);
  box->object = memset(box + 1, 0, size);
  return box->object;
}

static int l_block(lua_State *L) {
  lua_newuserdatauv(L, (size_t)lua_tonumber(L, 1), 0);
  return 1;
}

void *bind_new_inline(lua_State *L, const bind_type *type, size_t size, const char *call) {
  if (size < LARGE) {
    lua_newuserdatauv(L, sizeof(bind_box) + size, 0);
  } else {
    lua_pushcfunction(L, l_block);
    lua_pushnumber(L, (lua_Number)(sizeof(bind_box) + size));
    if (lua_pcall(L, 1, 1, 0) != 0)
      bind_error(L, call, "out of memory for %zu bytes", size);
  }
  return label_inline(L, type, size);
}

/* The value lies in a table, which is all that a userdata can refer to in Lua 5.1. */
void *bind_new_holder(lua_State *L, const bind_type *type, size_t size) {
  lua_newuserdata(L, sizeof(bind_box) + size);
  lua_createtable(L, 1, 0);
  lua_setuservalue(L, -2);
  return label_inline(L, type, size);
}

void bind_hold(lua_State *L, int index) {
  lua_getuservalue(L, index);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
  lua_pop(L, 1);
}

void bind_pressure(lua_State *L, size_t bytes) {
#ifdef LUA_GCISRUNNING
  if (lua_gc(L, LUA_GCISRUNNING, 0) != 1)
    return;
#endif
  if (bytes >= 1024)
    bind_collect_step(L, bytes);
}

void bind_refuse(lua_State *L, int index, const bind_type *type, const char *call,
                 const char *place) {
  if (bind_test(L, index, type))
    bind_error(L, call, "%s: this %s has been released", place, type->name);
  char what[64];
  (void)snprintf(what, sizeof what, "an %s", type->name);
  bind_expected(L, index, call, place, what);
}
