/* Checking Lua values, and raising "<file>:<line>: <call>: <place>: <cause>".

   `call` is the public name, such as "anim.path" or "path:at". `place` is an argument's name or a
   place in a table. No string is taken for a number, and no number for a string. */
#ifndef ANIM_BIND_CHECK_H
#define ANIM_BIND_CHECK_H

#include "bind/kit/compat.h"
#include "core/base/error.h"
#include <math.h>

/* The registry's key for the folder of the library's Lua files, as chunk names have it. */
#define BIND_ROOT_KEY "anim.root"

/* Pushes "<file>:<line>: " of the nearest caller outside the library. */
void bind_where(lua_State *L);

#define BIND_FAILURE_KEY "anim.failure" /* in the registry: the parts of the latest error */

/* Joins and raises the three strings on top of the stack: the line, the call and the rest. */
_Noreturn void bind_raise(lua_State *L);

_Noreturn void bind_error(lua_State *L, const char *call, const char *format, ...)
    ANIM_PRINTF(3, 4);

/* Pushes and gives a short description of a value: nil, 1.5, "text", a table, an anim.Path. */
const char *bind_describe(lua_State *L, int index);

/* Raises "<place>: expected <what>, got <the value>". */
_Noreturn void bind_expected(lua_State *L, int index, const char *call, const char *place,
                             const char *what);

/* Raises the core's error, if there is one. */
static inline void bind_ok(lua_State *L, const char *call, anim_status status,
                           const anim_error *err) {
  if (status != ANIM_OK)
    bind_error(L, call, "%s", err->message);
}

/* A finite number. */
static inline double bind_number(lua_State *L, int index, const char *call, const char *place) {
  if (lua_type(L, index) != LUA_TNUMBER)
    bind_expected(L, index, call, place, "a number");
  const double value = lua_tonumber(L, index);
  if (!isfinite(value))
    bind_expected(L, index, call, place, "a finite number");
  return value;
}

static inline double bind_opt_number(lua_State *L, int index, double otherwise, const char *call,
                                     const char *place) {
  return lua_isnoneornil(L, index) ? otherwise : bind_number(L, index, call, place);
}

/* A finite number that fits a float. */
float bind_float(lua_State *L, int index, const char *call, const char *place);

/* A whole number from low to high. */
int bind_integer(lua_State *L, int index, int low, int high, const char *call, const char *place);

bool bind_boolean(lua_State *L, int index, const char *call, const char *place);

/* A string with no zero byte. It lives as long as the value does. */
const char *bind_string(lua_State *L, int index, const char *call, const char *place);

/* A string of any bytes. */
const char *bind_bytes(lua_State *L, int index, size_t *size, const char *call, const char *place);

/* Which of the names, which end with NULL, the value is. */
int bind_choice(lua_State *L, int index, const char *const *names, const char *call,
                const char *place);

void bind_table(lua_State *L, int index, const char *call, const char *place);

/* A list of exactly `count` finite numbers. */
void bind_numbers(lua_State *L, int index, double *out, int count, const char *call,
                  const char *place);

#endif
