#include "bind/kit/check.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 60 };

static bool is_separator(char c) { return c == '/' || c == '\\'; }

/* On Windows, require mixes backslashes into a path with slashes, so a folder has many names. */
static bool is_inside(const char *file, const char *folder) {
  for (; *folder; file++, folder++)
    if (*file != *folder && !(is_separator(*file) && is_separator(*folder)))
      return false;
  return true;
}

void bind_where(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, BIND_ROOT_KEY);
  size_t length = 0;
  const char *root = lua_tolstring(L, -1, &length);
  lua_pop(L, 1); /* the registry keeps it alive */
  lua_Debug frame;
  for (int level = 1; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.currentline > 0 && !(length > 0 && is_inside(frame.source, root))) {
      lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
      return;
    }
  }
  lua_pushliteral(L, "");
}

void bind_raise(lua_State *L) {
  static const char *const parts[] = {"where", "call", "rest"};
  lua_createtable(L, 0, 3);
  for (int i = 0; i < 3; i++) {
    lua_pushvalue(L, i - 4);
    lua_setfield(L, -2, parts[i]);
  }
  lua_setfield(L, LUA_REGISTRYINDEX, BIND_FAILURE_KEY);
  lua_concat(L, 3);
  lua_error(L);
  abort(); /* lua_error does not return, though its declaration does not say so */
}

void bind_error(lua_State *L, const char *call, const char *format, ...) {
  char cause[1024];
  va_list args;
  va_start(args, format);
  (void)vsnprintf(cause, sizeof cause, format, args);
  va_end(args);
  bind_where(L);
  lua_pushstring(L, call);
  lua_pushfstring(L, ": %s", cause);
  bind_raise(L);
}

const char *bind_describe(lua_State *L, int index) {
  char text[SHOWN_BYTES + 8];
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL:
    return lua_pushfstring(L, "nil");
  case LUA_TBOOLEAN:
    return lua_pushfstring(L, lua_toboolean(L, index) ? "true" : "false");
  case LUA_TNUMBER:
    return lua_pushfstring(L, "%s", anim_show(lua_tonumber(L, index)).text);
  case LUA_TSTRING:
    (void)snprintf(text, sizeof text, "\"%.*s%s\"", SHOWN_BYTES, lua_tostring(L, index),
                   lua_rawlen(L, index) > SHOWN_BYTES ? "..." : "");
    return lua_pushfstring(L, "%s", text);
  default:
    (void)snprintf(text, sizeof text, "a %s", luaL_typename(L, index));
    if (luaL_getmetafield(L, index, "__name")) {
      if (lua_type(L, -1) == LUA_TSTRING && strncmp(lua_tostring(L, -1), "anim.", 5) == 0)
        (void)snprintf(text, sizeof text, "an %s", lua_tostring(L, -1));
      lua_pop(L, 1);
    }
    return lua_pushfstring(L, "%s", text);
  }
}

void bind_expected(lua_State *L, int index, const char *call, const char *place, const char *what) {
  const char *hint = strcmp(place, "self") == 0 ? " (call it with a colon)" : "";
  bind_error(L, call, "%s: expected %s, got %s%s", place, what, bind_describe(L, index), hint);
}

float bind_float(lua_State *L, int index, const char *call, const char *place) {
  const double value = bind_number(L, index, call, place);
  anim_error err;
  bind_ok(L, call, anim_check_float(value, place, &err), &err);
  return (float)value;
}

int bind_integer(lua_State *L, int index, int low, int high, const char *call, const char *place) {
  const double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
  if (value >= low && value <= high && value == (int)value)
    return (int)value;
  char what[64] = "a whole number";
  if (low != INT_MIN || value == floor(value))
    (void)snprintf(what, sizeof what, "a whole number from %d to %d", low, high);
  bind_expected(L, index, call, place, what);
}

bool bind_boolean(lua_State *L, int index, const char *call, const char *place) {
  if (lua_type(L, index) != LUA_TBOOLEAN)
    bind_expected(L, index, call, place, "true or false");
  return lua_toboolean(L, index);
}

const char *bind_bytes(lua_State *L, int index, size_t *size, const char *call, const char *place) {
  if (lua_type(L, index) != LUA_TSTRING)
    bind_expected(L, index, call, place, "a string");
  return lua_tolstring(L, index, size);
}

const char *bind_string(lua_State *L, int index, const char *call, const char *place) {
  size_t size;
  const char *text = bind_bytes(L, index, &size, call, place);
  if (strlen(text) != size)
    bind_error(L, call, "%s: the string has a zero byte in it", place);
  return text;
}

int bind_choice(lua_State *L, int index, const char *const *names, const char *call,
                const char *place) {
  index = lua_absindex(L, index);
  for (int i = 0; names[i] && lua_type(L, index) == LUA_TSTRING; i++)
    if (strcmp(names[i], lua_tostring(L, index)) == 0 && strlen(names[i]) == lua_rawlen(L, index))
      return i;
  lua_pushfstring(L, "\"%s\"", names[0]);
  for (int i = 1; names[i]; i++) {
    lua_pushfstring(L, "%s\"%s\"", names[i + 1] ? ", " : " or ", names[i]);
    lua_concat(L, 2);
  }
  bind_expected(L, index, call, place, lua_tostring(L, -1));
}

void bind_table(lua_State *L, int index, const char *call, const char *place) {
  if (lua_type(L, index) != LUA_TTABLE)
    bind_expected(L, index, call, place, "a table");
}

void bind_numbers(lua_State *L, int index, double *out, int count, const char *call,
                  const char *place) {
  index = lua_absindex(L, index);
  bind_table(L, index, call, place);
  if (lua_rawlen(L, index) != (size_t)count)
    bind_error(L, call, "%s: expected %d numbers, got %zu", place, count,
               (size_t)lua_rawlen(L, index));
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, index, i + 1);
    out[i] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!isfinite(out[i])) {
      const int value = lua_gettop(L);
      bind_number(L, value, call, lua_pushfstring(L, "%s, value %d", place, i + 1));
    }
    lua_pop(L, 1);
  }
}
