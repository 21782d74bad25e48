/* What the bindings of skeletons, poses and the things that move them share. */
#ifndef ANIM_BIND_RIG_H
#define ANIM_BIND_RIG_H

#include "bind/module.h"
#include "core/rig/skeleton.h"

extern const bind_type bind_skeleton_type, bind_pose_type, bind_mask_type;

/* A joint from a name, a role or an index from 1. */
int bind_joint(lua_State *L, int index, const anim_skeleton *skeleton, const char *call,
               const char *place);

/* The same for an FFI entry, where `number` is the name's length if there is a name. -1 for none.
 */
static inline int bind_hot_joint(const anim_skeleton *skeleton, const char *name, double number) {
  if (name)
    return anim_skeleton_find_text(skeleton, name, (size_t)number);
  return number >= 1 && number <= skeleton->count && number == (int)number ? (int)number - 1 : -1;
}

/* NULL for nil. */
const anim_mask *bind_opt_mask(lua_State *L, int index, const char *call);

/* Pushes the Lua value of a skeleton, the same one for as long as that is alive. */
void bind_push_skeleton(lua_State *L, anim_skeleton *skeleton);

/* A morph from a name or an index from 1. */
int bind_morph(lua_State *L, int index, const anim_skeleton *skeleton, const char *call,
               const char *place);

/* Points the options at the field `morphs` of a table. What it pushes keeps them alive. */
void bind_read_morphs(lua_State *L, int table, anim_skeleton_opts *opts);

/* skeleton:morphs, pose:morph and pose:set_morph. */
int bind_skeleton_morphs(lua_State *L);
int bind_pose_morph(lua_State *L);
int bind_pose_set_morph(lua_State *L);

void bind_open_pose(lua_State *L);
void bind_open_morphs(lua_State *L);
void bind_open_fit(lua_State *L);

/* Methods of a skeleton. */
int bind_skeleton_height(lua_State *L);
int bind_skeleton_bounds(lua_State *L);

#endif
