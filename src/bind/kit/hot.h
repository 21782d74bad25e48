/* Hot calls: entry points that LuaJIT calls through its FFI, so that the loops round them compile.

   A hot call is a quicker way into a function that the binding already has. One declaration makes
   it, since lua/anim/native/ffi/wrapper.lua writes the Lua side from the declaration's text:

     HOT_CALL(pose_blend, "Pose:blend", "pose",
              (HOT_BOX(Pose) pose, HOT_BOX(Pose) other, double weight, HOT_OPT_BOX(Mask) mask)) {

   An entry never raises, and cannot reach Lua. To refuse, it changes nothing and returns 0. The
   wrapper then calls the C API's function, as it does for an argument of another type, so both
   routes give the same errors.

   `replaces` names that function: "damp" or "fade.ramp" in the module, "Pose:blend" for a method,
   or "Buffer:__len" for a metamethod.

   `gives` lists the possible results with "|" between them, and the entry returns the number of the
   one that applies, from 1. Each is a count of numbers to take from `out`, a parameter's name, a
   Lua constant, or empty for no result: "2|3", "pose", "false|true", "".

   The parameters are the Lua arguments, in order:

     double x                a finite number
     hot_number x            any number, for an entry that allows infinity or checks for itself
     hot_opt x               a finite number, or NaN for nil; see hot_or
     int n                   a whole number that fits
     bool b                  any value, by its truth
     HOT_BOX(Pose) pose      an anim.Pose, whose object bind_unbox gives
     HOT_OPT_BOX(Mask) mask  the same, or NULL for nil; see hot_opt_object
     HOT_JOINT(joint)        a name or an index; see bind_hot_joint
     hot_triple v            a list of three finite numbers, or NULL for nil; see hot_copy
     HOT_UNUSED call         any value, which only the C API's function reads
     HOT_FIELD hot_opt x     the field x of the last argument: nil, or a table with no other keys

   Two more take no argument: `hot_context context` is the box of this state's context, and
   `double *out` has room for the largest count in `gives`. */
#ifndef ANIM_BIND_HOT_H
#define ANIM_BIND_HOT_H

#include "bind/kit/object.h"

typedef double hot_number, hot_opt;
typedef const double *hot_triple;
typedef const void *hot_context;
#define HOT_UNUSED __attribute__((unused)) const void *

/* The FFI passes a userdata as the address of its box. Unboxing in C, and not with ffi.cast, keeps
   a call free of garbage even before its caller is compiled. */
#define HOT_BOX(type) const void *
#define HOT_OPT_BOX(type) const void *
#define HOT_JOINT(name) const char *name##_name, double name
#define HOT_FIELD

#define HOT_CALL(name, replaces, gives, parameters)                                                \
  HOT_DEFINE(int, name, replaces, gives, #parameters, parameters)

/* An entry that returns its one number, or NaN to refuse. */
#define HOT_FORMULA(name, replaces, parameters)                                                    \
  HOT_DEFINE(double, name, replaces, NULL, #parameters, parameters)

typedef struct hot_entry {
  const char *replaces, *gives, *parameters;
  void (*address)(void);
  const struct hot_entry *next;
} hot_entry;

/* Each entry joins one list as the binary is loaded. */
#define HOT_DEFINE(result, name, replaces, gives, text, parameters)                                \
  static result hot_##name parameters;                                                             \
  __attribute__((constructor)) static void hot_add_##name(void) {                                  \
    static hot_entry entry = {replaces, gives, text, (void (*)(void))hot_##name, NULL};            \
    hot_add(&entry);                                                                               \
  }                                                                                                \
  static result hot_##name parameters

void hot_add(hot_entry *entry);

/* NULL once the object is released. One that lies inside its userdata never is. */
static inline void *bind_unbox(const void *box) { return ((const bind_box *)box)->object; }

static inline void *hot_opt_object(const void *box) { return box ? bind_unbox(box) : NULL; }
static inline bool hot_released(const void *opt_box) { return opt_box && !bind_unbox(opt_box); }
static inline double hot_or(hot_opt value, double usual) { return isnan(value) ? usual : value; }

/* Gives whether there is a triple to copy. */
static inline bool hot_copy(hot_triple from, double to[3]) {
  for (int i = 0; from && i < 3; i++)
    to[i] = from[i];
  return from != NULL;
}

/* A bare entry, for which Lua code is written by hand. Its list has only types that the FFI knows.
 */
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

#endif
