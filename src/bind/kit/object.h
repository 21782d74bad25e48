/* Core objects as Lua userdata. */
#ifndef ANIM_BIND_OBJECT_H
#define ANIM_BIND_OBJECT_H

#include "bind/kit/check.h"

typedef struct bind_type {
  const char *name;              /* such as "anim.Path" */
  void (*release)(void *object); /* NULL when the object lies inside its userdata */
} bind_type;

/* The start of each of our userdata. Comparing `type` is quicker than looking at the metatable.
   `object` is NULL once it is released, which a finaliser elsewhere can still see. */
typedef struct bind_box {
  const bind_type *type;
  void *object;
} bind_box;

/* Adds functions, ended by {0}, to the table on top of the stack. */
void bind_functions(lua_State *L, const luaL_Reg *functions);

/* Puts a new table in the registry. `mode` is its __mode. */
void bind_weak_table(lua_State *L, const char *key, const char *mode);

/* Gives the count, for a function to return. */
static inline int bind_push_numbers(lua_State *L, const double *values, int count) {
  for (int i = 0; i < count; i++)
    lua_pushnumber(L, values[i]);
  return count;
}

/* Registers a type's metatable, hidden from getmetatable, and puts it in the field `metatables`
   of the module on top of the stack. Its `methods` field is also its __index, unless
   `metamethods`, which may be NULL, has one. */
void bind_define(lua_State *L, const bind_type *type, const luaL_Reg *methods,
                 const luaL_Reg *metamethods);

/* Pushes an empty box. Make it before its object, so that no error can leak that. */
bind_box *bind_new(lua_State *L, const bind_type *type);

/* Pushes a box whose object is `size` zeroed bytes inside it, aligned for doubles. */
void *bind_new_inline(lua_State *L, const bind_type *type, size_t size, const char *call);

/* As bind_new_inline, for a small object that can keep one Lua value alive. The collector sees
   that link, so a cycle of them is freed. */
void *bind_new_holder(lua_State *L, const bind_type *type, size_t size);

/* Pops a value, which the holder at `index` keeps in place of its last. It takes no memory. */
void bind_hold(lua_State *L, int index);

/* Tells the collector that a new object holds this much memory, which it cannot see. */
void bind_pressure(lua_State *L, size_t bytes);

/* The value's box if it has this type, or NULL. */
static inline bind_box *bind_test(lua_State *L, int index, const bind_type *type) {
  bind_box *box = lua_touserdata(L, index);
  return box && lua_rawlen(L, index) >= sizeof *box && box->type == type ? box : NULL;
}

_Noreturn void bind_refuse(lua_State *L, int index, const bind_type *type, const char *call,
                           const char *place);

/* The live object of this type. A method's own has the place "self". */
static inline void *bind_object(lua_State *L, int index, const bind_type *type, const char *call,
                                const char *place) {
  const bind_box *box = bind_test(L, index, type);
  if (!box || !box->object)
    bind_refuse(L, index, type, call, place);
  return box->object;
}

#endif
