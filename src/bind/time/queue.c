/* A group's queue of events. Private: lua/anim/time/agenda.lua is its only caller. */
#include "core/time/queue.h"

#include "bind/time/time.h"
#include "core/memory.h"

static const char CALL[] = "anim.update";

static void release(void *queue) {
  anim_queue_clear(queue);
  anim_free(queue);
}
const bind_type bind_queue_type = {"anim.Queue", release};

static anim_queue *check_queue(lua_State *L) {
  return bind_object(L, 1, &bind_queue_type, CALL, "queue");
}

static int l_new(lua_State *L) {
  bind_box *box = bind_new(L, &bind_queue_type);
  box->object = anim_alloc(1, sizeof(anim_queue));
  if (!box->object)
    bind_error(L, "anim.group", "out of memory");
  return 1;
}

/* (queue, time, order) gives the id, and when the first event is due. */
static int l_push(lua_State *L) {
  anim_queue *queue = check_queue(L);
  const int32_t id = anim_queue_push(queue, lua_tonumber(L, 2), lua_tonumber(L, 3));
  if (!id)
    bind_error(L, CALL, "out of memory");
  lua_pushinteger(L, id);
  lua_pushnumber(L, anim_queue_earliest(queue));
  return 2;
}

static int l_remove(lua_State *L) {
  anim_queue_remove(check_queue(L), (int32_t)lua_tointeger(L, 2));
  return 0;
}

/* (queue, limit, now) gives the id or 0, when the next event is due, and the new now. */
static int l_pop(lua_State *L) {
  anim_queue *queue = check_queue(L);
  double now = lua_tonumber(L, 3);
  lua_pushinteger(L, anim_queue_pop(queue, lua_tonumber(L, 2), &now));
  lua_pushnumber(L, anim_queue_earliest(queue));
  lua_pushnumber(L, now);
  return 3;
}

static int l_due(lua_State *L) {
  lua_pushinteger(L, anim_queue_due(check_queue(L), lua_tonumber(L, 2), (int)lua_tointeger(L, 3)));
  return 1;
}

static int l_clear(lua_State *L) {
  anim_queue_clear(check_queue(L));
  return 0;
}

BIND_HOT(int, queue_push, (const void *box, double time, double order, double *out)) {
  anim_queue *queue = bind_unbox(box);
  if (!queue)
    return 0;
  const int32_t id = anim_queue_push(queue, time, order);
  out[0] = anim_queue_earliest(queue);
  return id;
}

BIND_HOT(void, queue_remove, (const void *box, int id)) {
  if (bind_unbox(box))
    anim_queue_remove(bind_unbox(box), id);
}

BIND_HOT(int, queue_pop, (const void *box, double limit, double now, double *out)) {
  anim_queue *queue = bind_unbox(box);
  const int32_t id = queue ? anim_queue_pop(queue, limit, &now) : 0;
  out[0] = queue ? anim_queue_earliest(queue) : INFINITY;
  out[1] = now;
  return id;
}

BIND_HOT(int, queue_due, (const void *box, double limit, int most)) {
  return bind_unbox(box) ? anim_queue_due(bind_unbox(box), limit, most) : 0;
}

void bind_open_queue(lua_State *L) {
  static const luaL_Reg functions[] = {{"queue", l_new}, {0}};
  static const luaL_Reg methods[] = {{"push", l_push}, {"remove", l_remove}, {"pop", l_pop},
                                     {"due", l_due},   {"clear", l_clear},   {0}};
  static const bind_entry entries[] = {BIND_ENTRY(queue_push),
                                       BIND_ENTRY(queue_remove),
                                       BIND_ENTRY(queue_pop),
                                       BIND_ENTRY(queue_due),
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_queue_type, methods, NULL);
  bind_entries(L, entries);
}
