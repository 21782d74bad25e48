/* Making a seed (see lua/anim/time/seed.lua) in one call. Private. */
#include "bind/time/time.h"

/* Fills a pair of rows, and gives the event's id, or 0 if it cannot be a seed. */
BIND_HOT(int, sow,
         (const void *block, const void *queue_box, double now, double seconds, double order,
          int row, double from1, double to1, double from2, double to2)) {
  anim_queue *queue = bind_unbox(queue_box);
  if (!queue || !(seconds >= ANIM_MOMENT) || !isfinite(seconds + from1 + to1 + from2 + to2))
    return 0;
  anim_block_set(bind_unbox(block), row - 1, now, 1 / seconds, 1, from1, to1);
  anim_block_set(bind_unbox(block), row, now, 1 / seconds, 1, from2, to2);
  return anim_queue_push(queue, now + seconds, order);
}

static double number_at(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
}

/* Gives the event, and then the key, goal and start value of each of
   two fields, with false for a missing one. Gives nothing if it cannot be a seed. */
static int l_sow(lua_State *L) {
  enum { TARGET = 1, SECONDS, GOAL, BLOCK, ROW, QUEUE, NOW, ORDER };
  const bind_box *block = bind_test(L, BLOCK, &bind_block_type);
  const bind_box *queue = bind_test(L, QUEUE, &bind_queue_type);
  if (!block || !queue || !lua_istable(L, TARGET) || !lua_istable(L, GOAL) ||
      lua_gettop(L) != ORDER)
    return 0;
  double from[2] = {0}, to[2] = {0};
  int count = 0;
  for (lua_pushnil(L); lua_next(L, GOAL); lua_pushvalue(L, -3)) {
    if (count == 2 || lua_type(L, -2) == LUA_TBOOLEAN)
      return 0;
    lua_pushvalue(L, -2);
    lua_rawget(L, TARGET);
    to[count] = number_at(L, -2);
    from[count++] = number_at(L, -1);
  }
  if (count == 0)
    return 0;
  const int id =
      hot_sow(block, queue, lua_tonumber(L, NOW), number_at(L, SECONDS), lua_tonumber(L, ORDER),
              (int)lua_tointeger(L, ROW), from[0], to[0], from[1], to[1]);
  if (!id)
    return 0;
  for (int i = count * 3; i < 6; i++)
    lua_pushboolean(L, false);
  lua_pushinteger(L, id);
  lua_replace(L, ORDER);
  return 7;
}

/* An empty table with room for so many keys. */
static int l_sized_table(lua_State *L) {
  enum { MOST = 1 << 24 };
  const lua_Integer keys = lua_tointeger(L, 1);
  lua_createtable(L, 0, keys > 0 && keys < MOST ? (int)keys : 0);
  return 1;
}

void bind_open_seed(lua_State *L) {
  static const luaL_Reg functions[] = {{"sow", l_sow}, {"sized_table", l_sized_table}, {0}};
  static const bind_entry entries[] = {BIND_ENTRY(sow), {0}};
  bind_functions(L, functions);
  bind_entries(L, entries);
}
