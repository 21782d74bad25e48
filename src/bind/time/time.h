/* What the bindings of the scheduler share. */
#ifndef ANIM_BIND_TIME_H
#define ANIM_BIND_TIME_H

#include "bind/module.h"
#include "core/time/agenda.h"
#include "core/tween/tween.h"

extern const bind_type bind_agenda_type;

/* The array part of a group, and of a seed's handle. See lua/anim/time/world.lua and seed.lua. */
enum { BIND_GROUP_AGENDA = 1, BIND_GROUP_STEPS, BIND_GROUP_SHEETS };
enum { BIND_SEED_GROUP = 1, BIND_SEED_ID, BIND_SEED_TARGET, BIND_SEED_CALLBACK };

/* The upvalues of the functions for seeds. */
#define BIND_SEED_CLASS lua_upvalueindex(1)
#define BIND_KEY_NUMBERS lua_upvalueindex(2)
#define BIND_KEYS lua_upvalueindex(3)
#define BIND_KEY_CACHE lua_upvalueindex(4)

/* A group, with the places of its tables on the stack. */
typedef struct bind_group {
  lua_State *L;
  anim_agenda *agenda;
  int steps, sheets;
} bind_group;

_Noreturn static inline void bind_group_out_of_memory(lua_State *L) {
  bind_error(L, "anim.update", "out of memory");
}

/* Pushes the three parts of the group at `index`. Its agenda is NULL if the table is no group. */
static inline bind_group bind_group_test(lua_State *L, int index) {
  const int top = lua_gettop(L);
  lua_rawgeti(L, index, BIND_GROUP_AGENDA);
  lua_rawgeti(L, index, BIND_GROUP_STEPS);
  lua_rawgeti(L, index, BIND_GROUP_SHEETS);
  const bind_box *box = bind_test(L, top + BIND_GROUP_AGENDA, &bind_agenda_type);
  return (bind_group){L, box ? box->object : NULL, top + BIND_GROUP_STEPS, top + BIND_GROUP_SHEETS};
}

/* The same for argument 1, which must be a group. */
bind_group bind_group_check(lua_State *L);

/* NaN for a value of any other type. */
static inline double bind_number_or_nan(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
}

/* Replaces the key on top of the stack with that field of a table, and gives it as the above does.
 */
static inline double bind_raw_number(lua_State *L, int table) {
#if LUA_VERSION_NUM >= 503
  return lua_rawget(L, table) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
#else
  lua_rawget(L, table);
  return bind_number_or_nan(L, -1);
#endif
}

/* Pushes the list of a sheet's objects, and gives its number; the sheet has room for one more lane.
   It gives 0 if it had to make the list. That may have run a finaliser, so the caller starts again.
 */
int32_t bind_sheet_push(const bind_group *group, anim_shape shape, int easing);

/* Adds a lane to a sheet that has room, and whose list is at the index `list`. Pops its object. */
void bind_lane_add(const bind_group *group, int32_t sheet, int list, const anim_lane *lane);

/* Takes an entry's lane away, if it has one. */
void bind_lane_remove(const bind_group *group, anim_entry *entry);

/* Enters the next few fresh seeds in the index of targets, and makes room for their events. */
void bind_seed_list(const bind_group *group);

/* Writes a seed's fields as they are at `now`, unless it has done so. `target` is a stack index. */
void bind_seed_show(const bind_group *group, anim_entry *seed, int target, double now);

/* Pushes one of a seed's goals, as an integer if it was given as one. */
void bind_seed_push_goal(lua_State *L, const anim_entry *seed, int field);

/* Frees a seed, and leaves `mark` in place of the id in its handle. */
void bind_seed_remove(const bind_group *group, int32_t id, int handle, bool mark);

/* Moves a group through the events of its seeds; see advance.c. */
int bind_advance(lua_State *L);

#endif
