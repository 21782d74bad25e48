/* Lanes and their values. Each sheet has a Lua list of its lanes' objects, in the same order, and
   a sheet of shape 0 has a list of their keys too. Private; see lua/anim/time/lanes.lua. */
#include "bind/time/time.h"
#include "simd/tween.h"

static const char CALL[] = "anim.update";

/* The FFI takes this many lanes in a call, whose values still fit the nearest cache. */
enum { SLICE = 8 * ANIM_BLOCK_LANES };

int32_t bind_sheet_push(const bind_group *group, anim_shape shape, int easing) {
  lua_State *L = group->L;
  const int32_t number = anim_agenda_sheet(group->agenda, shape, easing);
  if (!number)
    bind_group_out_of_memory(L);
  lua_rawgeti(L, group->sheets, number);
  if (lua_istable(L, -1))
    return number;
  lua_createtable(L, 0, 4);
  lua_pushnumber(L, shape);
  lua_setfield(L, -2, "shape");
  if (!shape) {
    lua_newtable(L);
    lua_setfield(L, -2, "keys");
  }
  lua_rawgeti(L, group->sheets, number);
  const bool missing = lua_isnil(L, -1);
  lua_pop(L, 1);
  if (missing)
    lua_rawseti(L, group->sheets, number);
  return 0;
}

void bind_lane_add(const bind_group *group, int32_t sheet, int list, const anim_lane *lane) {
  anim_sheet *lanes = &group->agenda->sheets[sheet - 1];
  lua_rawseti(group->L, list, lanes->count + 1);
  anim_entry *entry = anim_agenda_entry(group->agenda, lane->owner);
  entry->sheet = sheet;
  entry->place = anim_sheet_add(lanes, lane);
}

/* Moves the last item of the list on top of the stack into a place, which counts from 0. */
static void close_gap(lua_State *L, int32_t place, int32_t last) {
  lua_rawgeti(L, -1, last + 1);
  lua_rawseti(L, -2, place + 1);
  lua_pushnil(L);
  lua_rawseti(L, -2, last + 1);
}

void bind_lane_remove(const bind_group *group, anim_entry *entry) {
  if (!entry->sheet)
    return;
  lua_State *L = group->L;
  anim_sheet *sheet = &group->agenda->sheets[entry->sheet - 1];
  anim_agenda_entry(group->agenda, anim_sheet_remove(sheet, entry->place))->place = entry->place;
  lua_rawgeti(L, group->sheets, entry->sheet);
  entry->sheet = 0;
  close_gap(L, entry->place, sheet->count);
  if (!sheet->shape) {
    lua_getfield(L, -1, "keys");
    close_gap(L, entry->place, sheet->count);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

/* Gives the id of a new lane. A start value and a goal follow for each field. */
static int l_take(lua_State *L) {
  enum { GROUP = 1, SHAPE, EASING, HOLDER, KEY, START, RATE, PASSES, VALUES };
  lua_settop(L, VALUES + 2 * ANIM_LANE_FIELDS);
  const bind_group group = bind_group_check(L);
  const anim_shape shape = (anim_shape)lua_tonumber(L, SHAPE);
  int32_t sheet = 0;
  while (!sheet)
    sheet = bind_sheet_push(&group, shape, (uint8_t)lua_tointeger(L, EASING));
  anim_lane lane = {.start = lua_tonumber(L, START),
                    .rate = lua_tonumber(L, RATE),
                    .passes = lua_tonumber(L, PASSES),
                    .object = lua_topointer(L, HOLDER)};
  for (int i = 0; i < anim_shape_width(shape); i++) {
    lane.from[i] = lua_tonumber(L, VALUES + 2 * i);
    lane.to[i] = lua_tonumber(L, VALUES + 2 * i + 1);
  }
  if (!shape) {
    lua_getfield(L, -1, "keys");
    lua_pushvalue(L, KEY);
    lua_rawseti(L, -2, group.agenda->sheets[sheet - 1].count + 1);
    lua_pop(L, 1);
  }
  lane.owner = anim_agenda_add(group.agenda, ANIM_ENTRY_LANE);
  if (!lane.owner)
    bind_group_out_of_memory(L);
  lua_pushboolean(L, false);
  lua_rawseti(L, group.steps, lane.owner);
  lua_pushvalue(L, HOLDER);
  bind_lane_add(&group, sheet, -2, &lane);
  lua_pushinteger(L, lane.owner);
  return 1;
}

/* (group, id) */
static int l_give_back(lua_State *L) {
  const int32_t id = (int32_t)lua_tointeger(L, 2);
  const bind_group group = bind_group_check(L);
  if (anim_agenda_kind(group.agenda, id) == ANIM_ENTRY_LANE) {
    bind_lane_remove(&group, anim_agenda_entry(group.agenda, id));
    anim_agenda_remove(group.agenda, id);
  }
  return 0;
}

/* Finds the values of up to `most` lanes from `first` on, and gives their count. */
static int find_values(const anim_agenda *agenda, int number, int first, int most, double now,
                       double *out) {
  if (!agenda || number < 1 || number > agenda->sheet_count || first < 0 || first % most != 0)
    return 0;
  const anim_sheet *sheet = &agenda->sheets[number - 1];
  const int count = sheet->count - first < most ? sheet->count - first : most;
  ANIM_DISPATCH(anim_sheet_kernel)(sheet, first, count, now, (size_t)most, out);
  return count;
}

BIND_HOT(int, lane_values, (const void *box, int sheet, int first, double now, double *out)) {
  return find_values(bind_unbox(box), sheet, first, SLICE, now, out);
}

/* An interpreter waits for each object in turn to come from memory, so they are sent for a block
   ahead. A compiled loop overlaps those waits by itself. */
static inline __attribute__((always_inline)) void prefetch(const anim_sheet *sheet, int first) {
  if (first >= sheet->count)
    return;
  const anim_block *block = anim_sheet_block(sheet, first);
  for (int i = 0; i < ANIM_BLOCK_LANES; i++)
    __builtin_prefetch(block->objects[i]);
}

/* (agenda, sheet, first, now) gives the values of a block, lane after lane. */
static int l_values(lua_State *L) {
  double values[ANIM_LANE_FIELDS * ANIM_BLOCK_LANES];
  luaL_checkstack(L, ANIM_LANE_FIELDS * ANIM_BLOCK_LANES, CALL);
  const anim_agenda *agenda = bind_object(L, 1, &bind_agenda_type, CALL, "agenda");
  const int sheet = (int)lua_tointeger(L, 2), first = (int)lua_tointeger(L, 3);
  const int count = find_values(agenda, sheet, first, ANIM_BLOCK_LANES, lua_tonumber(L, 4), values);
  if (count <= 0)
    return 0;
  prefetch(&agenda->sheets[sheet - 1], first + ANIM_BLOCK_LANES);
  const int width = agenda->sheets[sheet - 1].width;
  for (int lane = 0; lane < count; lane++)
    for (int field = 0; field < width; field++)
      lua_pushnumber(L, values[field * ANIM_BLOCK_LANES + lane]);
  return count * width;
}

void bind_open_lanes(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"lane_take", l_take}, {"lane_give_back", l_give_back}, {"lane_values", l_values}, {0}};
  static const bind_entry entries[] = {BIND_ENTRY(lane_values), {0}};
  bind_functions(L, functions);
  bind_entries(L, entries);
  lua_pushinteger(L, ANIM_BLOCK_LANES);
  lua_setfield(L, -2, "block_lanes");
  lua_pushinteger(L, SLICE);
  lua_setfield(L, -2, "slice_lanes");
}
