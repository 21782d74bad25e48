/* The event queue, which lua/anim/time/event_queue.lua wraps. Private. */
#include "core/time/queue.h"

#include "bind/module.h"
#include "core/time/moment.h"

static const char CALL[] = "anim.update";

static void release(void *queue) { anim_queue_clear(queue); }

static const bind_type queue_type = {"anim.Queue", release};

static anim_queue *check_queue(lua_State *L) {
  return bind_object(L, 1, &queue_type, CALL, "queue");
}

/* The id at index 2, or 0 if no event has it. */
static int32_t known_id(lua_State *L, const anim_queue *queue) {
  const int32_t id = (int32_t)lua_tointeger(L, 2);
  return anim_queue_find(queue, id) ? id : 0;
}

static int l_new(lua_State *L) {
  bind_new_inline(L, &queue_type, sizeof(anim_queue), CALL);
  return 1;
}

HOT_CALL(queue_add, "Queue:add", "1",
         (HOT_BOX(Queue) box, hot_number time, hot_number order, double *out)) {
  anim_queue *queue = bind_unbox(box);
  *out = queue ? anim_queue_add(queue, time, order) : 0;
  return *out != 0;
}

/* (time, order) gives an id. */
static int l_add(lua_State *L) {
  const int32_t id = anim_queue_add(check_queue(L), lua_tonumber(L, 2), lua_tonumber(L, 3));
  if (!id)
    bind_error(L, CALL, "out of memory");
  lua_pushinteger(L, id);
  return 1;
}

HOT_CALL(queue_move, "Queue:move", "", (HOT_BOX(Queue) box, int id, hot_number time)) {
  anim_queue *queue = bind_unbox(box);
  if (queue && anim_queue_find(queue, id))
    anim_queue_move(queue, id, time);
  return queue != NULL;
}

/* (id, time) */
static int l_move(lua_State *L) {
  anim_queue *queue = check_queue(L);
  const int32_t id = known_id(L, queue);
  if (id)
    anim_queue_move(queue, id, lua_tonumber(L, 3));
  return 0;
}

HOT_CALL(queue_remove, "Queue:remove", "", (HOT_BOX(Queue) box, int id)) {
  anim_queue *queue = bind_unbox(box);
  if (queue && anim_queue_find(queue, id))
    anim_queue_remove(queue, id);
  return queue != NULL;
}

/* (id) */
static int l_remove(lua_State *L) {
  anim_queue *queue = check_queue(L);
  const int32_t id = known_id(L, queue);
  if (id)
    anim_queue_remove(queue, id);
  return 0;
}

HOT_CALL(queue_first, "Queue:first", "2",
         (HOT_BOX(Queue) box, hot_number now, hot_number limit, double *out)) {
  anim_queue *queue = bind_unbox(box);
  out[0] = queue ? anim_queue_first(queue, limit, &now) : 0;
  out[1] = now;
  return queue != NULL;
}

/* (now, limit) gives the id of the first event that is due, or 0, and the moment that it is at. */
static int l_first(lua_State *L) {
  double now = lua_tonumber(L, 2);
  lua_pushinteger(L, anim_queue_first(check_queue(L), lua_tonumber(L, 3), &now));
  lua_pushnumber(L, now);
  return 2;
}

void bind_open_queue(lua_State *L) {
  static const luaL_Reg functions[] = {{"queue", l_new}, {0}};
  static const luaL_Reg methods[] = {
      {"add", l_add}, {"move", l_move}, {"remove", l_remove}, {"first", l_first}, {0}};
  bind_define(L, &queue_type, methods, NULL);
  bind_functions(L, functions);
  lua_pushnumber(L, ANIM_MOMENT);
  lua_setfield(L, -2, "moment");
}
