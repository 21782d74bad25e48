/* anim.ease: easings as Lua functions. */
#include "bind/ease/ease.h"

#include "bind/module.h"
#include "core/ease/ease.h"

/* The registry's key for a weak table from each function made here to its box. */
#define BOXES_KEY "anim.easings"

/* A program may build names without end, so the cache starts afresh when it has this many. */
enum { MOST_CACHED = 256 };

/* The upvalues of l_ease and l_resolve. */
enum { MODULE = 1, CACHE, CACHED };

static const bind_type ease_type = {"anim.Ease", NULL};

bool bind_ease(lua_State *L, int index, anim_ease *out, const char *call, const char *place) {
  index = lua_absindex(L, index);
  if (lua_type(L, index) == LUA_TSTRING) {
    anim_error err;
    if (anim_ease_parse(bind_string(L, index, call, place), out, &err) != ANIM_OK)
      bind_error(L, call, "%s: %s", place, err.message);
    return true;
  }
  if (!lua_isfunction(L, index))
    bind_expected(L, index, call, place, "an easing's name or a function");
  lua_getfield(L, LUA_REGISTRYINDEX, BOXES_KEY);
  lua_pushvalue(L, index);
  lua_rawget(L, -2);
  const bind_box *box = bind_test(L, -1, &ease_type);
  if (box)
    *out = *(const anim_ease *)box->object;
  lua_pop(L, 2);
  return box != NULL;
}

static int l_at(lua_State *L) {
  const anim_ease *ease = bind_unbox(lua_touserdata(L, lua_upvalueindex(1)));
  lua_pushnumber(L, anim_ease_at(ease, bind_number(L, 1, "easing", "t")));
  return 1;
}

BIND_HOT(double, ease_at, (const void *box, double t)) { return anim_ease_at(bind_unbox(box), t); }

/* Pushes an easing's function. The FFI route sets the module's wrap_easing to put its own first. */
static void push_function(lua_State *L, const anim_ease *ease, const char *call) {
  *(anim_ease *)bind_new_inline(L, &ease_type, sizeof *ease, call) = *ease;
  const int box = lua_gettop(L);
  lua_pushvalue(L, box);
  lua_pushcclosure(L, l_at, 1);
  lua_getfield(L, lua_upvalueindex(MODULE), "wrap_easing");
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
  } else {
    lua_insert(L, -2);
    lua_pushvalue(L, box);
    lua_call(L, 2, 1);
  }
  lua_getfield(L, LUA_REGISTRYINDEX, BOXES_KEY);
  lua_pushvalue(L, -2);
  lua_pushvalue(L, box);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  lua_remove(L, box);
}

/* Keeps the function on top of the stack under the name at index 1. */
static void remember(lua_State *L) {
  const lua_Integer cached = lua_tointeger(L, lua_upvalueindex(CACHED)) % MOST_CACHED;
  if (cached == 0) {
    lua_newtable(L);
    lua_replace(L, lua_upvalueindex(CACHE));
  }
  lua_pushvalue(L, 1);
  lua_pushvalue(L, -2);
  lua_rawset(L, lua_upvalueindex(CACHE));
  lua_pushinteger(L, cached + 1);
  lua_replace(L, lua_upvalueindex(CACHED));
}

static int resolve(lua_State *L, const char *call, const char *place) {
  lua_pushvalue(L, 1);
  if (lua_isfunction(L, 1))
    return 1;
  lua_rawget(L, lua_upvalueindex(CACHE));
  if (lua_isnil(L, -1)) {
    anim_ease ease;
    bind_ease(L, 1, &ease, call, place);
    push_function(L, &ease, call);
    remember(L);
  }
  return 1;
}

static int l_ease(lua_State *L) {
  lua_settop(L, 1);
  return resolve(L, "anim.ease", "easing");
}

static int l_resolve(lua_State *L) {
  return resolve(L, luaL_checkstring(L, 2), luaL_checkstring(L, 3));
}

static void add_resolver(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushvalue(L, -1);
  lua_newtable(L);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, function, CACHED);
  lua_setfield(L, -2, name);
}

void bind_open_ease(lua_State *L) {
  static const bind_entry entries[] = {BIND_ENTRY(ease_at), {0}};
  bind_define(L, &ease_type, NULL, NULL);
  bind_entries(L, entries);
  add_resolver(L, "ease", l_ease);
  add_resolver(L, "resolve_easing", l_resolve);

  lua_newtable(L);
  for (int i = 0; anim_ease_names[i]; i++) {
    lua_pushstring(L, anim_ease_names[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "easing_names");

  bind_weak_table(L, BOXES_KEY, "k");
}
