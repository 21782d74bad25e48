/* Entry points for LuaJIT's FFI.

   The FFI passes a userdata as the address of its box, so an entry takes boxes, whose types the Lua
   side has checked, and plain numbers. Unboxing here, and not with ffi.cast, keeps a call free of
   garbage even before its caller is compiled. An entry never raises: it changes nothing and gives
   0, and the Lua side then repeats the call through the C API, which has the error messages. */
#ifndef ANIM_BIND_HOT_H
#define ANIM_BIND_HOT_H

#include "bind/kit/object.h"

/* Defines hot_<name>. The FFI reads the same parameter list as the compiler does, so that list has
   only types that the FFI knows: a box is a `const void *`. */
#define BIND_HOT(result, name, parameters)                                                         \
  static const char hot_##name##_type[] = #result "(*)" #parameters;                               \
  static result hot_##name parameters

/* A list of entries ends with {0}. */
typedef struct bind_entry {
  const char *name, *type;
  void (*address)(void);
} bind_entry;

#define BIND_ENTRY(name)                                                                           \
  { #name, hot_##name##_type, (void (*)(void))hot_##name }

/* Adds entries to the field `entries` of the module on top of the stack. */
void bind_entries(lua_State *L, const bind_entry *entries);

/* NULL once the object is released. */
static inline void *bind_unbox(const void *box) { return ((const bind_box *)box)->object; }

#endif
