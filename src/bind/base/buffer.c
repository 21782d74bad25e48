/* anim.buffer: an array of floats that lives inside its userdata. */
#include "bind/module.h"

#include <float.h>
#include <string.h>

/* 1 GiB, the size of the largest image. */
enum { MAX_FLOATS = 1 << 28 };

anim_buffer *bind_new_buffer(lua_State *L, size_t count, const char *call) {
  if (count > MAX_FLOATS)
    bind_error(L, call, "%zu floats is past the limit of %d for a buffer", count, MAX_FLOATS);
  anim_buffer *buffer =
      bind_new_inline(L, &bind_buffer_type, sizeof *buffer + count * sizeof(float), call);
  *buffer = (anim_buffer){(float *)(buffer + 1), count};
  return buffer;
}

static int l_new(lua_State *L) {
  const char *call = "anim.buffer";
  if (lua_type(L, 1) == LUA_TNUMBER) {
    if (bind_number(L, 1, call, "count") > MAX_FLOATS)
      bind_error(L, call, "count: %s is past the limit of %d floats for a buffer",
                 bind_describe(L, 1), MAX_FLOATS);
    bind_new_buffer(L, (size_t)bind_integer(L, 1, 0, MAX_FLOATS, call, "count"), call);
    return 1;
  }
  if (!lua_istable(L, 1))
    bind_expected(L, 1, call, "argument 1", "a count or a list of numbers");
  bind_list(L, 1, call, NULL);
  const anim_buffer *buffer = bind_new_buffer(L, lua_rawlen(L, 1), call);
  for (int i = 1; i <= (int)buffer->count; i++) {
    lua_rawgeti(L, 1, i);
    const double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!(fabs(value) <= FLT_MAX)) {
      const int item = lua_gettop(L);
      bind_float(L, item, call, lua_pushfstring(L, "value %d", i));
    }
    buffer->data[i - 1] = (float)value;
    lua_pop(L, 1);
  }
  return 1;
}

/* The float at an index from 1, or NULL. */
static float *slot(const anim_buffer *buffer, double index) {
  if (!(index >= 1 && index <= (double)buffer->count) || index != (int)index)
    return NULL;
  return &buffer->data[(int)index - 1];
}

static float *check_slot(lua_State *L, const char *call) {
  const anim_buffer *buffer = bind_object(L, 1, &bind_buffer_type, call, "self");
  float *found = lua_type(L, 2) == LUA_TNUMBER ? slot(buffer, lua_tonumber(L, 2)) : NULL;
  if (!found)
    bind_error(L, call, "index: %s is out of range: the buffer has %zu floats", bind_describe(L, 2),
               buffer->count);
  return found;
}

static int l_index(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) {
    lua_pushnumber(L, *check_slot(L, "buffer[i]"));
    return 1;
  }
  luaL_getmetafield(L, 1, "methods");
  lua_pushvalue(L, 2);
  lua_gettable(L, -2);
  return 1;
}

static int l_newindex(lua_State *L) {
  const char *call = "buffer[i] = value";
  float *found = check_slot(L, call);
  *found = bind_float(L, 3, call, "value");
  return 0;
}

static int l_len(lua_State *L) {
  const anim_buffer *buffer = bind_object(L, 1, &bind_buffer_type, "#buffer", "self");
  lua_pushinteger(L, (lua_Integer)buffer->count);
  return 1;
}

static int l_bytes(lua_State *L) {
  const anim_buffer *buffer = bind_object(L, 1, &bind_buffer_type, "buffer:bytes", "self");
  lua_pushlstring(L, (const char *)buffer->data, buffer->count * sizeof(float));
  return 1;
}

static int l_pointer(lua_State *L) {
  const anim_buffer *buffer = bind_object(L, 1, &bind_buffer_type, "buffer:pointer", "self");
  lua_pushlightuserdata(L, buffer->data);
  return 1;
}

HOT_FORMULA(buffer_get, "Buffer:__index", (HOT_BOX(Buffer) self, hot_number index)) {
  const float *found = slot(bind_unbox(self), index);
  return found ? *found : NAN;
}

HOT_CALL(buffer_set, "Buffer:__newindex", "",
         (HOT_BOX(Buffer) self, hot_number index, hot_number value)) {
  float *found = slot(bind_unbox(self), index);
  if (!found || !(fabs(value) <= FLT_MAX))
    return 0;
  *found = (float)value;
  return 1;
}

HOT_FORMULA(buffer_count, "Buffer:__len", (HOT_BOX(Buffer) self)) {
  return (double)((const anim_buffer *)bind_unbox(self))->count;
}

void bind_open_buffer(lua_State *L) {
  static const luaL_Reg functions[] = {{"buffer", l_new}, {0}};
  static const luaL_Reg methods[] = {{"bytes", l_bytes}, {"pointer", l_pointer}, {0}};
  static const luaL_Reg metamethods[] = {
      {"__index", l_index}, {"__newindex", l_newindex}, {"__len", l_len}, {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_buffer_type, methods, metamethods);
}
