/* Making, finding and stopping seeds, and handing them over to Lua. Private; see
   lua/anim/time/seed.lua. Fields are read and written raw, so none of the user's code runs here. */
#include "bind/time/time.h"
#include <string.h>

#if LUA_VERSION_NUM < 503
#define lua_isinteger(L, index) false
#endif

/* Past this, a double does not hold every integer. */
static const double LARGEST_WHOLE = 9e15;

static int32_t sow(anim_agenda *agenda, double seconds, anim_shape shape, unsigned whole,
                   const double *to) {
  const int32_t id = anim_agenda_add_seed(agenda, seconds);
  if (!id)
    return 0;
  anim_entry *seed = anim_agenda_entry(agenda, id);
  seed->shape = shape;
  seed->whole = (uint8_t)whole;
  for (int i = 0; i < ANIM_LANE_FIELDS; i++)
    seed->to[i] = to[i];
  return id;
}

/* Gives the id, or 0 if it cannot be a seed. `from` is the sum of the fields' present values. */
BIND_HOT(int, sow,
         (const void *box, double seconds, double shape, double from, double a, double b, double c,
          double d)) {
  if (!bind_unbox(box) || seconds < 0 || !isfinite(seconds + from + a + b + c + d))
    return 0;
  return sow(bind_unbox(box), seconds, (anim_shape)shape, 0, (double[]){a, b, c, d});
}

/* The numbers of recent keys, by their strings' addresses. BIND_KEYS keeps those strings alive, and
   they are short enough that Lua has one copy of each. */
enum { CACHED_KEYS = 61 };
typedef struct cached_key {
  const void *string;
  anim_shape number;
} cached_key;

/* 0 for a key that has none. */
static inline anim_shape key_number(lua_State *L, cached_key *cache, int key) {
  const void *string = lua_topointer(L, key); /* NULL for a number, and on older Luas */
  cached_key *found = &cache[(uintptr_t)string % CACHED_KEYS];
  if (string && found->string == string)
    return found->number;
  lua_pushvalue(L, key);
  lua_rawget(L, BIND_KEY_NUMBERS);
  const anim_shape number = (anim_shape)lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (string && number)
    *found = (cached_key){string, number};
  return number;
}

/* Gives the id, and makes the handle a seed's. Gives nothing if it cannot be a seed. */
static int l_sow(lua_State *L) {
  enum { AGENDA = 1, TARGET, SECONDS, GOAL, HANDLE, KEY, VALUE };
  if (!lua_istable(L, GOAL) || !lua_istable(L, TARGET))
    return 0;
  cached_key *cache = lua_touserdata(L, BIND_KEY_CACHE);
  const double seconds = bind_number_or_nan(L, SECONDS);
  double to[ANIM_LANE_FIELDS] = {0}, sum = seconds;
  anim_shape shape = 0;
  unsigned whole = 0;
  lua_pushnil(L);
  for (int field = 0; lua_next(L, GOAL); field++) {
    const anim_shape key = key_number(L, cache, KEY);
    if (!key || field == ANIM_LANE_FIELDS)
      return 0;
    shape |= key << 8 * field;
    const bool integer = lua_isinteger(L, VALUE);
    to[field] = integer ? lua_tonumber(L, VALUE) : bind_number_or_nan(L, VALUE);
    if (integer && fabs(to[field]) > LARGEST_WHOLE)
      return 0;
    whole |= integer ? 1U << field : 0;
    lua_pushvalue(L, KEY);
    sum += to[field] + bind_raw_number(L, TARGET);
    lua_settop(L, KEY);
  }
  if (!shape || !isfinite(sum) || seconds < 0)
    return 0;
  const bind_box *box = bind_test(L, AGENDA, &bind_agenda_type);
  const int32_t id = box && box->object ? sow(box->object, seconds, shape, whole, to) : 0;
  if (!id)
    return 0;
  lua_pushvalue(L, BIND_SEED_CLASS);
  lua_setmetatable(L, HANDLE);
  lua_pushinteger(L, id);
  return 1;
}

void bind_seed_push_goal(lua_State *L, const anim_entry *seed, int field) {
  if (seed->whole >> field & 1)
    lua_pushinteger(L, (lua_Integer)seed->to[field]);
  else
    lua_pushnumber(L, seed->to[field]);
}

void bind_seed_show(const bind_group *group, anim_entry *seed, int target, double now) {
  if (!seed->sheet || seed->shown == now)
    return;
  seed->shown = now;
  lua_State *L = group->L;
  const anim_sheet *sheet = &group->agenda->sheets[seed->sheet - 1];
  const double eased =
      anim_ease_at(&sheet->ease, anim_tween_share_at(now - seed->start, seed->duration, 1, now));
  anim_lane lane;
  anim_sheet_get(sheet, seed->place, &lane);
  for (int i = 0; i < sheet->width; i++) {
    lua_rawgeti(L, BIND_KEYS, anim_shape_key(seed->shape, i));
    if (eased == 1)
      bind_seed_push_goal(L, seed, i);
    else
      lua_pushnumber(L, anim_tween_mix(lane.from[i], lane.to[i], eased));
    lua_rawset(L, target);
  }
}

void bind_seed_remove(const bind_group *group, int32_t id, int handle, bool mark) {
  lua_State *L = group->L;
  bind_lane_remove(group, anim_agenda_entry(group->agenda, id));
  anim_agenda_remove(group->agenda, id);
  lua_pushboolean(L, false);
  lua_rawseti(L, group->steps, id);
  lua_pushboolean(L, mark);
  lua_rawseti(L, handle, BIND_SEED_ID);
}

/* Where argument 1 is the handle of a seed that is under way, pushes its group and the group's
   parts, and gives its id. Otherwise it gives 0. */
static int32_t open_seed(lua_State *L, bind_group *group) {
  enum { HANDLE = 1, GROUP };
  if (!lua_istable(L, HANDLE))
    return 0;
  lua_rawgeti(L, HANDLE, BIND_SEED_GROUP);
  if (!lua_istable(L, GROUP))
    return 0;
  *group = bind_group_test(L, GROUP);
  lua_rawgeti(L, HANDLE, BIND_SEED_ID);
  const lua_Integer id = lua_tointeger(L, -1);
  if (!group->agenda || anim_agenda_kind(group->agenda, id) < ANIM_SEED_FRESH)
    return 0;
  lua_rawgeti(L, group->steps, (int)id);
  return lua_rawequal(L, -1, HANDLE) ? (int32_t)id : 0;
}

/* (handle) gives true if that was a seed under way. */
static int l_stop(lua_State *L) {
  enum { HANDLE = 1, GROUP };
  lua_settop(L, HANDLE);
  bind_group group;
  const int32_t id = open_seed(L, &group);
  if (!id)
    return 0;
  lua_getfield(L, GROUP, "_shown");
  lua_getfield(L, GROUP, "_now");
  if (!lua_rawequal(L, -1, -2)) {
    lua_rawgeti(L, HANDLE, BIND_SEED_TARGET);
    bind_seed_show(&group, anim_agenda_entry(group.agenda, id), lua_gettop(L), lua_tonumber(L, -2));
  }
  bind_seed_remove(&group, id, HANDLE, true);
  lua_pushboolean(L, false);
  lua_rawseti(L, HANDLE, BIND_SEED_TARGET);
  lua_pushboolean(L, false);
  lua_rawseti(L, HANDLE, BIND_SEED_CALLBACK);
  lua_pushboolean(L, true);
  return 1;
}

/* (handle) gives how far on the seed is (0 fresh, 1 delayed, 2 running), its order, duration,
   delay, start, shown and easing. Then come the key, goal and start value of each field, or a
   timer's calls so far and in all. */
static int l_describe(lua_State *L) {
  enum { MOST_RESULTS = 7 + 3 * ANIM_LANE_FIELDS };
  lua_settop(L, 1);
  luaL_checkstack(L, MOST_RESULTS + LUA_MINSTACK, "anim.update");
  bind_group group;
  const int32_t id = open_seed(L, &group);
  if (!id)
    bind_error(L, "anim.update", "this group has been released");
  const anim_entry *seed = anim_agenda_entry(group.agenda, id);
  anim_lane lane = {0};
  if (seed->sheet)
    anim_sheet_get(&group.agenda->sheets[seed->sheet - 1], seed->place, &lane);
  const int top = lua_gettop(L);
  lua_pushinteger(L, seed->kind - ANIM_SEED_FRESH);
  bind_push_numbers(
      L, (double[]){seed->order, seed->duration, seed->delay, seed->start, seed->shown}, 5);
  lua_pushinteger(L, seed->easing);
  if (seed->is_timer)
    bind_push_numbers(L, (double[]){seed->fired, seed->passes}, 2);
  for (int i = 0; seed->shape && i < anim_shape_width(seed->shape); i++) {
    lua_rawgeti(L, BIND_KEYS, anim_shape_key(seed->shape, i));
    bind_seed_push_goal(L, seed, i);
    lua_pushnumber(L, lane.from[i]);
  }
  return lua_gettop(L) - top;
}

/* (group, id) makes a seed's entry that of a step which Lua keeps. It takes no memory. */
static int l_hand_over(lua_State *L) {
  const lua_Integer id = lua_tointeger(L, 2);
  const bind_group group = bind_group_check(L);
  if (anim_agenda_kind(group.agenda, id) >= ANIM_SEED_FRESH) {
    bind_lane_remove(&group, anim_agenda_entry(group.agenda, (int32_t)id));
    anim_agenda_hand_over(group.agenda, (int32_t)id);
  }
  return 0;
}

/* The handles, and then the targets, are sent for before they are needed, since they lie anywhere.
 */
void bind_seed_list(const bind_group *group) {
  enum { BATCH = 16 };
  lua_State *L = group->L;
  anim_agenda *agenda = group->agenda;
  luaL_checkstack(L, 2 * BATCH, "anim.update");
  if (!anim_agenda_reserve(agenda))
    bind_group_out_of_memory(L);
  const int top = lua_gettop(L);
  int32_t ids[BATCH];
  int count = 0;
  while (agenda->unlisted && count < BATCH) {
    const anim_entry *entry = anim_agenda_entry(agenda, agenda->unlisted);
    if (entry->kind == ANIM_SEED_FRESH) {
      lua_rawgeti(L, group->steps, agenda->unlisted);
      const char *handle = lua_topointer(L, -1);
      if (!handle) { /* Lua ran out of memory as it stored it */
        lua_pop(L, 1);
        anim_agenda_remove(agenda, agenda->unlisted);
      } else {
        __builtin_prefetch(handle);
        __builtin_prefetch(handle + 64); /* LuaJIT keeps a small array behind its table */
        ids[count++] = agenda->unlisted;
      }
    }
    agenda->unlisted = entry->later;
  }
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, top + 1 + i, BIND_SEED_TARGET);
    const void *target = lua_topointer(L, -1);
    __builtin_prefetch(target);
    if (target) /* a timer has none */
      anim_agenda_list(agenda, ids[i], target);
  }
  lua_settop(L, top);
}

/* (group, target) gives the handle of any seed on a table. */
static int l_find(lua_State *L) {
  const void *target = lua_topointer(L, 2);
  const bind_group group = bind_group_check(L);
  while (group.agenda->unlisted)
    bind_seed_list(&group);
  const int32_t id = anim_agenda_seed_on(group.agenda, target, 0);
  if (id)
    lua_rawgeti(L, group.steps, id);
  return id != 0;
}

/* (group, target, now) brings the fields of a table up to that moment. */
static int l_show(lua_State *L) {
  luaL_checktype(L, 2, LUA_TTABLE);
  const void *target = lua_topointer(L, 2);
  const double now = lua_tonumber(L, 3);
  const bind_group group = bind_group_check(L);
  for (int32_t id = 0; (id = anim_agenda_seed_on(group.agenda, target, id));)
    bind_seed_show(&group, anim_agenda_entry(group.agenda, id), 2, now);
  return 0;
}

/* (class, key_numbers, keys) gives the functions, which have those three as upvalues. */
static int l_seed_functions(lua_State *L) {
  enum { TABLES = 3, UPVALUES };
  static const luaL_Reg functions[] = {
      {"sow", l_sow},   {"stop", l_stop}, {"describe", l_describe},  {"hand_over", l_hand_over},
      {"find", l_find}, {"show", l_show}, {"advance", bind_advance}, {0}};
  for (int i = 1; i <= TABLES; i++)
    luaL_checktype(L, i, LUA_TTABLE);
  lua_settop(L, TABLES);
  memset(lua_newuserdatauv(L, CACHED_KEYS * sizeof(cached_key), 0), 0,
         CACHED_KEYS * sizeof(cached_key));
  lua_newtable(L);
  for (const luaL_Reg *function = functions; function->name; function++) {
    for (int i = 1; i <= UPVALUES; i++)
      lua_pushvalue(L, i);
    lua_pushcclosure(L, function->func, UPVALUES);
    lua_setfield(L, -2, function->name);
  }
  return 1;
}

void bind_open_seed(lua_State *L) {
  static const luaL_Reg functions[] = {{"seed_functions", l_seed_functions}, {0}};
  static const bind_entry entries[] = {BIND_ENTRY(sow), {0}};
  bind_functions(L, functions);
  bind_entries(L, entries);
}
