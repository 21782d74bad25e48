#include "bind/kit/view.h"

#include <string.h>

const bind_type bind_buffer_type = {BIND_BUFFER_NAME, NULL};

/* Goes by the metatable, since another module has other addresses for the types. */
static void *our_object(lua_State *L, int index, const char *name) {
  if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
    return NULL;
  luaL_getmetatable(L, name);
  const bool same = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return same ? ((bind_box *)lua_touserdata(L, index))->object : NULL;
}

static int l_call_method(lua_State *L) {
  lua_pushvalue(L, 2);
  lua_gettable(L, 1);
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

/* Pushes the result of value:name(), if that works and has the given type, or else nil. */
static void ask(lua_State *L, int index, const char *name, int type) {
  static const char key = 0;
  /* Kept in the registry, since Lua 5.1 makes a new closure for each push of a C function. */
  lua_pushlightuserdata(L, (void *)&key);
  lua_rawget(L, LUA_REGISTRYINDEX);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    lua_pushcfunction(L, l_call_method);
    lua_pushlightuserdata(L, (void *)&key);
    lua_pushvalue(L, -2);
    lua_rawset(L, LUA_REGISTRYINDEX);
  }
  lua_pushvalue(L, index);
  lua_pushstring(L, name);
  if (lua_pcall(L, 2, 1, 0) != 0 || lua_type(L, -1) != type) {
    lua_pop(L, 1);
    lua_pushnil(L);
  }
}

static double ask_number(lua_State *L, int index, const char *name) {
  ask(L, index, name, LUA_TNUMBER);
  const double value = lua_isnil(L, -1) ? NAN : lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

/* The memory of a LÖVE Data. Anything else raises that `what` was expected. */
static void *data_memory(lua_State *L, int index, size_t *size, const char *call, const char *place,
                         const char *what) {
  if (lua_type(L, index) != LUA_TUSERDATA && lua_type(L, index) != LUA_TTABLE)
    bind_expected(L, index, call, place, what);
  const double bytes = ask_number(L, index, "getSize");
  ask(L, index, "getPointer", LUA_TLIGHTUSERDATA);
  void *memory = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (!memory || !(bytes >= 0 && bytes < (double)(SIZE_MAX / 2)))
    bind_expected(L, index, call, place, what);
  *size = (size_t)bytes;
  return memory;
}

anim_buffer bind_buffer(lua_State *L, int index, const char *call, const char *place) {
  const bind_box *box = bind_test(L, index, &bind_buffer_type);
  if (box)
    return *(const anim_buffer *)box->object;
  index = lua_absindex(L, index);
  const anim_buffer *ours = our_object(L, index, BIND_BUFFER_NAME);
  if (ours)
    return *ours;
  size_t size;
  void *memory = data_memory(L, index, &size, call, place, "a buffer or a LÖVE Data");
  if ((uintptr_t)memory % sizeof(float) != 0)
    bind_error(L, call, "%s: the Data does not start at a multiple of 4 bytes", place);
  return (anim_buffer){memory, size / sizeof(float)};
}

anim_image bind_image(lua_State *L, int index, const char *call, const char *place) {
  static const char what[] = "an image or a LÖVE ImageData";
  index = lua_absindex(L, index);
  const anim_image *ours = our_object(L, index, BIND_IMAGE_NAME);
  if (ours)
    return *ours;
  size_t size;
  void *memory = data_memory(L, index, &size, call, place, what);
  ask(L, index, "getFormat", LUA_TSTRING);
  if (lua_isnil(L, -1))
    bind_expected(L, index, call, place, what);
  if (strcmp(lua_tostring(L, -1), "rgba8") != 0)
    bind_expected(L, -1, call, place, "an ImageData in the format \"rgba8\"");
  lua_pop(L, 1);
  const double width = ask_number(L, index, "getWidth"), height = ask_number(L, index, "getHeight");
  anim_error err;
  if (anim_check_image_size(width, height, &err) != ANIM_OK)
    bind_error(L, call, "%s, %s", place, err.message);
  if ((double)size < width * height * 4)
    bind_error(L, call, "%s: the ImageData has fewer bytes than its size needs", place);
  return (anim_image){memory, (int32_t)width, (int32_t)height};
}
