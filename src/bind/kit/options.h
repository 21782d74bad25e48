/* Reading a table of options into a struct, and refusing keys that it should not have. */
#ifndef ANIM_BIND_OPTIONS_H
#define ANIM_BIND_OPTIONS_H

#include "bind/kit/check.h"

typedef enum bind_kind {
  BIND_DOUBLE,
  BIND_FLOAT,
  BIND_INT, /* int32_t */
  BIND_BOOL,
  BIND_OTHER, /* a known key, which the caller reads itself */
  BIND_LIST   /* allows the keys 1 to the table's length; its name is "" */
} bind_kind;

/* A list of fields ends with {0}. */
typedef struct bind_field {
  const char *name;
  bind_kind kind;
  size_t offset;
} bind_field;

#define BIND_FIELD(type, member, kind)                                                             \
  { #member, kind, offsetof(type, member) }
#define BIND_KEY(name)                                                                             \
  { name, BIND_OTHER, 0 }
#define BIND_ITEMS                                                                                 \
  { "", BIND_LIST, 0 }

/* Overwrites the members of `out` that the table gives, and makes no garbage. `place` is NULL for
   a call's own options, which may be nil, or names a table inside the data, such as "joint 3". */
void bind_options(lua_State *L, int index, const bind_field *fields, void *out, const char *call,
                  const char *place);

/* For a BIND_KEY: pushes the option and gives its index, or pushes nothing and gives 0 if it, or
   the whole table, is nil. */
int bind_option(lua_State *L, int options, const char *key);

/* Reads an option that is a list of exactly `count` finite numbers, and gives whether it is there.
   `place` is as for bind_options. */
bool bind_option_numbers(lua_State *L, int options, const char *key, double *out, int count,
                         const char *call, const char *place);

/* As bind_choice. An option that is left out is the first name. */
int bind_option_choice(lua_State *L, int options, const char *key, const char *const *names,
                       const char *call);

/* Refuses a table that has other keys than 1 to its length. */
void bind_list(lua_State *L, int index, const char *call, const char *place);

#endif
