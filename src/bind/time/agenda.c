/* A group's agenda, as far as steps that Lua keeps need it. Private. */
#include "bind/ease/ease.h"
#include "bind/time/time.h"
#include "core/base/memory.h"

static const char CALL[] = "anim.update";

/* An agenda is sparse when it has had more ids than this, and uses under this part of them. */
enum { MANY_IDS = 256, SPARSE = 8 };

static void release(void *agenda) {
  anim_agenda_clear(agenda);
  anim_free(agenda);
}
const bind_type bind_agenda_type = {"anim.Agenda", release};

static anim_agenda *check_agenda(lua_State *L) {
  return bind_object(L, 1, &bind_agenda_type, CALL, "agenda");
}

bind_group bind_group_check(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  const bind_group group = bind_group_test(L, 1);
  if (!group.agenda)
    bind_error(L, CALL, "this group has been released");
  return group;
}

/* The registry keeps it for as long as the Lua state lives. */
static anim_commons *commons(lua_State *L) {
  static const char KEY[] = "anim.commons";
  lua_getfield(L, LUA_REGISTRYINDEX, KEY);
  anim_commons *found = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (!found) {
    found = lua_newuserdatauv(L, sizeof *found, 0);
    *found = (anim_commons){0};
    lua_setfield(L, LUA_REGISTRYINDEX, KEY);
  }
  return found;
}

static int l_new(lua_State *L) {
  anim_commons *shared = commons(L);
  bind_box *box = bind_new(L, &bind_agenda_type);
  anim_agenda *agenda = box->object = anim_alloc(1, sizeof *agenda);
  if (!agenda)
    bind_error(L, "anim.group", "out of memory");
  agenda->commons = shared;
  return 1;
}

/* Gives nothing for an easing that C cannot run, or has no room for. */
static int l_easing_number(lua_State *L) {
  anim_ease ease;
  const bool native = bind_ease(L, 1, &ease, CALL, "easing");
  const int number = native ? anim_commons_easing(commons(L), &ease) : -1;
  lua_pushinteger(L, number);
  return number >= 0;
}

static int push_id(lua_State *L, int id) {
  if (!id)
    bind_group_out_of_memory(L);
  lua_pushinteger(L, id);
  return 1;
}

static const void *check_box(lua_State *L) {
  check_agenda(L);
  return lua_touserdata(L, 1);
}

/* Adds an event, and gives its id. */
BIND_HOT(int, agenda_plan, (const void *box, double time, double order)) {
  anim_agenda *agenda = bind_unbox(box);
  if (!agenda || !anim_queue_reserve(&agenda->queue, agenda->ids + 2))
    return 0;
  const int32_t id = anim_agenda_add(agenda, ANIM_ENTRY_EVENT);
  if (id)
    anim_queue_push(&agenda->queue, id, time, order);
  return id;
}

static int l_plan(lua_State *L) {
  return push_id(L, hot_agenda_plan(check_box(L), lua_tonumber(L, 2), lua_tonumber(L, 3)));
}

/* Adds a fresh step, and gives its id. */
BIND_HOT(int, agenda_enlist, (const void *box)) {
  return bind_unbox(box) ? anim_agenda_add_fresh(bind_unbox(box), ANIM_ENTRY_FRESH) : 0;
}

static int l_enlist(lua_State *L) { return push_id(L, hot_agenda_enlist(check_box(L))); }

/* Adds a timer's seed, and gives its id, or 0. */
BIND_HOT(int, agenda_timer, (const void *box, double seconds, double passes)) {
  const int32_t id = bind_unbox(box) ? anim_agenda_add_seed(bind_unbox(box), seconds) : 0;
  if (id) {
    anim_entry *seed = anim_agenda_entry(bind_unbox(box), id);
    seed->is_timer = true;
    seed->fired = 0;
    seed->passes = passes;
  }
  return id;
}

static int l_timer(lua_State *L) {
  lua_pushinteger(L, hot_agenda_timer(check_box(L), lua_tonumber(L, 2), lua_tonumber(L, 3)));
  return 1;
}

BIND_HOT(void, agenda_cancel, (const void *box, int id)) {
  if (bind_unbox(box) && anim_agenda_kind(bind_unbox(box), id) == ANIM_ENTRY_EVENT)
    anim_agenda_remove(bind_unbox(box), id);
}

static int l_cancel(lua_State *L) {
  hot_agenda_cancel(check_box(L), (int)lua_tointeger(L, 2));
  return 0;
}

/* (agenda, now) takes the first event out, and gives its id, or 0, and the new now. */
static int l_pop(lua_State *L) {
  double now = lua_tonumber(L, 2);
  const int32_t id = anim_queue_reach(&check_agenda(L)->queue, INFINITY, &now);
  hot_agenda_cancel(lua_touserdata(L, 1), id);
  lua_pushinteger(L, id);
  lua_pushnumber(L, now);
  return 2;
}

/* The place of something new in the order of creation. */
BIND_HOT(double, agenda_order, (const void *box)) {
  anim_agenda *agenda = bind_unbox(box);
  return agenda ? ++agenda->commons->made : 0;
}

static int l_order(lua_State *L) {
  lua_pushnumber(L, hot_agenda_order(check_box(L)));
  return 1;
}

/* Whether anything is fresh, or due by a time. */
BIND_HOT(bool, agenda_busy, (const void *box, double limit)) {
  anim_agenda *agenda = bind_unbox(box);
  return agenda && (agenda->first_fresh || anim_queue_any_due(&agenda->queue, limit));
}

static int l_busy(lua_State *L) {
  lua_pushboolean(L, hot_agenda_busy(check_box(L), lua_tonumber(L, 2)));
  return 1;
}

BIND_HOT(int, agenda_due, (const void *box, double limit, int most)) {
  anim_agenda *agenda = bind_unbox(box);
  return agenda ? anim_queue_due(&agenda->queue, limit, most) : 0;
}

static int l_due(lua_State *L) {
  lua_pushinteger(L, hot_agenda_due(check_box(L), lua_tonumber(L, 2), (int)lua_tointeger(L, 3)));
  return 1;
}

BIND_HOT(int, agenda_seeds, (const void *box)) {
  const anim_agenda *agenda = bind_unbox(box);
  return agenda ? agenda->seeds : 0;
}

static int l_seeds(lua_State *L) {
  lua_pushinteger(L, hot_agenda_seeds(check_box(L)));
  return 1;
}

/* Whether it holds much more memory than it needs. */
BIND_HOT(bool, agenda_sparse, (const void *box)) {
  const anim_agenda *agenda = bind_unbox(box);
  return agenda && agenda->ids > MANY_IDS && agenda->used < agenda->ids / SPARSE;
}

static int l_sparse(lua_State *L) {
  lua_pushboolean(L, hot_agenda_sparse(check_box(L)));
  return 1;
}

/* Gives a fresh seed an easing and a delay, each unless it is negative. False for any other id. */
BIND_HOT(bool, agenda_prepare, (const void *box, int id, int easing, double delay)) {
  anim_agenda *agenda = bind_unbox(box);
  if (!agenda || anim_agenda_kind(agenda, id) != ANIM_SEED_FRESH)
    return false;
  anim_entry *seed = anim_agenda_entry(agenda, id);
  seed->easing = easing >= 0 ? (uint8_t)easing : seed->easing;
  seed->delay = delay >= 0 ? delay : seed->delay;
  return true;
}

static int l_prepare(lua_State *L) {
  lua_pushboolean(L, hot_agenda_prepare(check_box(L), (int)lua_tointeger(L, 2),
                                        (int)lua_tointeger(L, 3), lua_tonumber(L, 4)));
  return 1;
}

static int l_clear(lua_State *L) {
  anim_agenda_clear(check_agenda(L));
  return 0;
}

void bind_open_agenda(lua_State *L) {
  static const luaL_Reg functions[] = {{"agenda", l_new}, {"easing_number", l_easing_number}, {0}};
  static const luaL_Reg methods[] = {{"plan", l_plan},
                                     {"enlist", l_enlist},
                                     {"cancel", l_cancel},
                                     {"pop", l_pop},
                                     {"order", l_order},
                                     {"busy", l_busy},
                                     {"due", l_due},
                                     {"seeds", l_seeds},
                                     {"sparse", l_sparse},
                                     {"prepare", l_prepare},
                                     {"clear", l_clear},
                                     {"timer", l_timer},
                                     {0}};
  static const bind_entry entries[] = {BIND_ENTRY(agenda_plan),
                                       BIND_ENTRY(agenda_enlist),
                                       BIND_ENTRY(agenda_cancel),
                                       BIND_ENTRY(agenda_order),
                                       BIND_ENTRY(agenda_busy),
                                       BIND_ENTRY(agenda_due),
                                       BIND_ENTRY(agenda_seeds),
                                       BIND_ENTRY(agenda_sparse),
                                       BIND_ENTRY(agenda_prepare),
                                       BIND_ENTRY(agenda_timer),
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_agenda_type, methods, NULL);
  bind_entries(L, entries);
}
