#include "bind/kit/options.h"

#include "core/base/spelling.h"
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { PLACE_SIZE = 160 };

static const char *place_of(const char *place, const char *key, char nested[PLACE_SIZE]) {
  if (!place)
    return key;
  (void)snprintf(nested, PLACE_SIZE, "%s, %s", place, key);
  return nested;
}

static bool is_known(lua_State *L, int key, const bind_field *fields, size_t length) {
  size_t size = 0;
  const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &size) : NULL;
  const double item = lua_type(L, key) == LUA_TNUMBER ? lua_tonumber(L, key) : 0;
  for (const bind_field *field = fields; field->name; field++) {
    if (field->kind == BIND_LIST) {
      if (item >= 1 && item <= (double)length && item == floor(item))
        return true;
    } else if (name && strcmp(name, field->name) == 0) {
      return strlen(name) == size;
    }
  }
  return false;
}

static _Noreturn void refuse(lua_State *L, int key, const bind_field *fields, const char *call,
                             const char *place) {
  anim_guess guess = {.word = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : ""};
  bool has_items = false;
  for (const bind_field *field = fields; field->name; field++) {
    anim_guess_offer(&guess, field->name);
    has_items |= field->kind == BIND_LIST;
  }
  const bool gap = has_items && lua_type(L, key) == LUA_TNUMBER && lua_tonumber(L, key) > 1;
  bind_error(L, call, "%s%sunknown key %s%s", place ? place : "", place ? ": " : "",
             bind_describe(L, key), gap ? " (the list has a nil before it)" : guess.hint);
}

static void read_field(lua_State *L, const bind_field *field, void *out, const char *call,
                       const char *place) {
  char nested[PLACE_SIZE];
  const char *name = place_of(place, field->name, nested);
  void *member = (char *)out + field->offset;
  if (field->kind == BIND_DOUBLE)
    *(double *)member = bind_number(L, -1, call, name);
  else if (field->kind == BIND_FLOAT)
    *(float *)member = bind_float(L, -1, call, name);
  else if (field->kind == BIND_INT)
    *(int32_t *)member = bind_integer(L, -1, INT_MIN, INT_MAX, call, name);
  else
    *(bool *)member = bind_boolean(L, -1, call, name);
}

void bind_options(lua_State *L, int index, const bind_field *fields, void *out, const char *call,
                  const char *place) {
  if (!place && lua_isnoneornil(L, index))
    return;
  index = lua_absindex(L, index);
  bind_table(L, index, call, place ? place : "options");
  const size_t length = lua_rawlen(L, index);
  for (lua_pushnil(L); lua_next(L, index);) {
    lua_pop(L, 1);
    if (!is_known(L, -1, fields, length))
      refuse(L, lua_gettop(L), fields, call, place);
  }
  for (const bind_field *field = fields; field->name; field++) {
    if (field->kind == BIND_OTHER || field->kind == BIND_LIST)
      continue;
    lua_getfield(L, index, field->name);
    if (!lua_isnil(L, -1))
      read_field(L, field, out, call, place);
    lua_pop(L, 1);
  }
}

void bind_list(lua_State *L, int index, const char *call, const char *place) {
  static const bind_field items[] = {BIND_ITEMS, {0}};
  bind_options(L, index, items, NULL, call, place);
}

int bind_option(lua_State *L, int options, const char *key) {
  if (lua_isnoneornil(L, options))
    return 0;
  lua_getfield(L, options, key);
  if (!lua_isnil(L, -1))
    return lua_gettop(L);
  lua_pop(L, 1);
  return 0;
}

bool bind_option_numbers(lua_State *L, int options, const char *key, double *out, int count,
                         const char *call, const char *place) {
  const int list = bind_option(L, options, key);
  if (!list)
    return false;
  char nested[PLACE_SIZE];
  const char *name = place_of(place, key, nested);
  bind_list(L, list, call, name);
  bind_numbers(L, list, out, count, call, name);
  lua_pop(L, 1);
  return true;
}

int bind_option_choice(lua_State *L, int options, const char *key, const char *const *names,
                       const char *call) {
  if (!bind_option(L, options, key))
    return 0;
  const int choice = bind_choice(L, -1, names, call, key);
  lua_pop(L, 1);
  return choice;
}
