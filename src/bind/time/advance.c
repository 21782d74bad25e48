/* Moves a group on, starting and ending its seeds, until it comes to something that needs Lua. What
   happens to a seed here is what lua/anim/time/step.lua does to any other step. Private. */
#include "bind/time/time.h"

/* The arguments, the group's parts, the last sheet's list, and the step in hand. STEPS_ON is the
   index of Lua's steps by target, or false if it has none. PLAYERS is whether any step may write
   anything. */
enum {
  GROUP = 1,
  NOW,
  GOAL,
  SHOWN,
  STEPS_ON,
  PLAYERS,
  LAST_PART = PLAYERS + 3,
  LIST,
  HANDLE,
  TARGET
};

/* What Lua is to do with the step. scheduler.lua goes by these numbers. */
typedef enum task { NOTHING, START, ARM, FIRE, GROW, ANNOUNCE, RING } task;

/* A target with more seeds than this goes to Lua, whose index is made for crowds. */
enum { MOST_SEEDS_ON_TARGET = 32 };

typedef struct run {
  bind_group group;
  double now, shown;
  bool any_steps, any_players;
  int32_t sheet; /* the one whose list is at LIST, or 0 */
} run;

static int shared_keys(anim_shape a, anim_shape b) {
  int count = 0;
  for (; a; a >>= 8)
    for (anim_shape rest = b; rest; rest >>= 8)
      count += anim_shape_key(a, 0) == anim_shape_key(rest, 0);
  return count;
}

/* Takes a seed's fields from older seeds. False if that would leave one with a part of its own. */
static bool claim(const run *self, const anim_entry *seed) {
  const anim_agenda *agenda = self->group.agenda;
  int count = 0;
  for (int32_t id = 0; (id = anim_agenda_seed_on(agenda, seed->target, id));) {
    anim_entry *older = anim_agenda_entry(agenda, id);
    const int shared = older->sheet ? shared_keys(older->shape, seed->shape) : 0;
    if (++count > MOST_SEEDS_ON_TARGET || (shared && shared < anim_shape_width(older->shape)))
      return false;
    if (shared) {
      if (self->shown != self->now)
        bind_seed_show(&self->group, older, TARGET, self->now);
      bind_lane_remove(&self->group, older);
      older->shape = 0;
    }
  }
  return true;
}

static bool meets_other_steps(const run *self) {
  lua_State *L = self->group.L;
  if (self->any_players && self->shown != self->now)
    return true;
  if (!self->any_steps)
    return false;
  lua_pushvalue(L, TARGET);
  lua_rawget(L, STEPS_ON);
  return lua_toboolean(L, -1);
}

/* Seeds that start together mostly share a sheet. False as for bind_sheet_push. */
static bool find_sheet(run *self, const anim_entry *seed) {
  const anim_agenda *agenda = self->group.agenda;
  const anim_sheet *last = self->sheet ? &agenda->sheets[self->sheet - 1] : NULL;
  if (last && last->shape == seed->shape && last->easing == seed->easing &&
      anim_sheet_has_room(last))
    return true;
  self->sheet = bind_sheet_push(&self->group, seed->shape, seed->easing);
  lua_replace(self->group.L, LIST);
  return self->sheet != 0;
}

static task set_running(anim_agenda *agenda, int32_t id, double start) {
  anim_entry *seed = anim_agenda_entry(agenda, id);
  if (seed->kind == ANIM_SEED_FRESH)
    anim_agenda_admit(agenda);
  else
    anim_queue_remove(&agenda->queue, id);
  seed->kind = ANIM_SEED_RUNNING;
  seed->start = start;
  anim_queue_push(&agenda->queue, id, start + seed->duration, seed->order);
  return NOTHING;
}

/* Starts a seed that is fresh or delayed. It may do nothing, and then is called again. */
static task begin(run *self, int32_t id, double start) {
  lua_State *L = self->group.L;
  anim_agenda *agenda = self->group.agenda;
  const anim_entry *seed = anim_agenda_entry(agenda, id);
  if (seed->is_timer)
    return set_running(agenda, id, start);
  if (meets_other_steps(self) || !claim(self, seed))
    return GROW;
  anim_lane lane = {.start = start, .passes = 1, .object = seed->target, .owner = id};
  for (int i = 0; i < anim_shape_width(seed->shape); i++) {
    lua_rawgeti(L, BIND_KEYS, anim_shape_key(seed->shape, i));
    lane.from[i] = bind_raw_number(L, TARGET);
    lane.to[i] = seed->to[i];
    if (!isfinite(lane.from[i]))
      return GROW;
  }
  if (seed->duration >= ANIM_MOMENT) {
    if (!find_sheet(self, seed))
      return NOTHING;
    lane.rate = 1 / seed->duration;
    lua_pushvalue(L, TARGET);
    bind_lane_add(&self->group, self->sheet, LIST, &lane);
  }
  return set_running(agenda, id, start);
}

/* Leaves the timer's callback on top of the stack. */
static task ring(const run *self, int32_t id) {
  lua_State *L = self->group.L;
  anim_queue *queue = &self->group.agenda->queue;
  anim_entry *seed = anim_agenda_entry(self->group.agenda, id);
  lua_rawgeti(L, HANDLE, BIND_SEED_CALLBACK);
  seed->fired++;
  if (seed->fired < seed->passes) {
    anim_queue_remove(queue, id);
    anim_queue_push(queue, id, seed->start + (seed->fired + 1) * seed->duration, seed->order);
  } else {
    bind_seed_remove(&self->group, id, HANDLE, false);
    lua_pushboolean(L, false);
    lua_rawseti(L, HANDLE, BIND_SEED_CALLBACK);
  }
  return RING;
}

static task end(const run *self, int32_t id) {
  lua_State *L = self->group.L;
  const anim_entry *seed = anim_agenda_entry(self->group.agenda, id);
  for (int i = 0; seed->shape && i < anim_shape_width(seed->shape); i++) {
    lua_rawgeti(L, BIND_KEYS, anim_shape_key(seed->shape, i));
    bind_seed_push_goal(L, seed, i);
    lua_rawset(L, TARGET);
  }
  bind_seed_remove(&self->group, id, HANDLE, false);
  lua_rawgeti(L, HANDLE, BIND_SEED_CALLBACK);
  if (lua_toboolean(L, -1))
    return ANNOUNCE;
  lua_rawseti(L, HANDLE, BIND_SEED_TARGET);
  return NOTHING;
}

/* Frees the entry of a step that Lua keeps. */
static task give_to_lua(const run *self, int32_t id, task what) {
  anim_agenda_remove(self->group.agenda, id);
  lua_pushboolean(self->group.L, false);
  lua_rawseti(self->group.L, self->group.steps, id);
  return lua_istable(self->group.L, HANDLE) ? what : NOTHING;
}

static task admit(run *self, int32_t id) {
  lua_State *L = self->group.L;
  anim_agenda *agenda = self->group.agenda;
  anim_entry *entry = anim_agenda_entry(agenda, id);
  if (agenda->unlisted == id)
    bind_seed_list(&self->group);
  /* An event at this very moment may be older, so then the step queues behind it. */
  const bool clear = !anim_queue_any_due(&agenda->queue, self->now);
  if (entry->kind != ANIM_SEED_FRESH) {
    anim_agenda_admit(agenda);
    return give_to_lua(self, id, clear ? START : ARM);
  }
  lua_rawgeti(L, HANDLE, BIND_SEED_TARGET);
  if (clear && entry->delay == 0)
    return begin(self, id, self->now);
  if (!isfinite(entry->delay + self->now))
    return GROW;
  anim_agenda_admit(agenda);
  entry->kind = ANIM_SEED_DELAYED;
  entry->start = self->now + entry->delay;
  anim_queue_push(&agenda->queue, id, entry->start, entry->order);
  return NOTHING;
}

static task fire(run *self, int32_t id) {
  const anim_entry *entry = anim_agenda_entry(self->group.agenda, id);
  if (entry->kind == ANIM_ENTRY_EVENT)
    return give_to_lua(self, id, FIRE);
  lua_rawgeti(self->group.L, HANDLE, BIND_SEED_TARGET);
  if (entry->kind == ANIM_SEED_DELAYED)
    return begin(self, id, entry->start);
  return entry->is_timer ? ring(self, id) : end(self, id);
}

/* Gives the group's new time, and then a task and its step, unless all is done up to the goal.
   After RING's step comes its callback. */
int bind_advance(lua_State *L) {
  lua_settop(L, PLAYERS);
  run self = {bind_group_check(L),      lua_tonumber(L, NOW),      bind_number_or_nan(L, SHOWN),
              lua_istable(L, STEPS_ON), lua_toboolean(L, PLAYERS), 0};
  anim_agenda *agenda = self.group.agenda;
  const double goal = lua_tonumber(L, GOAL);
  task what = NOTHING;
  while (what == NOTHING) {
    const int32_t fresh = agenda->first_fresh;
    const int32_t id = fresh ? fresh : anim_queue_reach(&agenda->queue, goal, &self.now);
    if (!id)
      break;
    lua_settop(L, LIST);
    lua_rawgeti(L, self.group.steps, id);
    what = fresh ? admit(&self, id) : fire(&self, id);
  }
  lua_pushnumber(L, self.now);
  if (what == NOTHING)
    return 1;
  lua_pushinteger(L, what);
  lua_pushvalue(L, HANDLE);
  lua_pushvalue(L, -4);
  return 4;
}
