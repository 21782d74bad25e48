/* BVH files, for lua/anim/formats/bvh.lua, which builds the skeleton between these two calls. */
#include "core/clip/bvh.h"

#include "bind/clip/clip.h"

static void release(void *bvh) { anim_bvh_free(bvh); }
static const bind_type bvh_type = {"anim.Bvh", release};

/* Sets a field of the table on top of the stack to a list. */
static void set_part(lua_State *L, int part, const float *values) {
  static const char *const names[] = {"position", "rotation", "scale"};
  const int size = (int)anim_part_size(part);
  lua_createtable(L, size, 0);
  for (int i = 0; i < size; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, names[part]);
}

static void push_joints(lua_State *L, const anim_bvh *bvh) {
  lua_createtable(L, (int)bvh->joint_count, 2);
  for (int i = 0; i < (int)bvh->joint_count; i++) {
    const anim_bvh_joint *joint = &bvh->joints[i];
    lua_createtable(L, 0, 3);
    if (joint->name_length > 0) {
      lua_pushlstring(L, joint->name, joint->name_length);
      lua_setfield(L, -2, "name");
    }
    if (joint->parent >= 0) {
      lua_pushinteger(L, joint->parent + 1);
      lua_setfield(L, -2, "parent");
    }
    set_part(L, ANIM_POSITION, joint->offset);
    lua_rawseti(L, -2, i + 1);
  }
}

static void push_first_frame(lua_State *L, const anim_bvh *bvh) {
  lua_createtable(L, (int)bvh->joint_count, 0);
  for (int i = 0; i < (int)bvh->joint_count; i++) {
    lua_createtable(L, 0, 2);
    for (int part = ANIM_POSITION; part <= ANIM_ROTATION; part++)
      if (bvh->joints[i].values[part])
        set_part(L, part, bvh->joints[i].values[part]);
    lua_rawseti(L, -2, i + 1);
  }
}

/* (bytes): gives the file, its joints, whether it has uncounted rows, and its first frame, if any;
 * or nil and "<line>: <cause>". */
static int l_read(lua_State *L) {
  size_t size;
  const char *text = bind_text(L, 1, &size);
  bind_box *box = bind_new(L, &bvh_type);
  anim_bvh *bvh;
  anim_error err;
  if (anim_bvh_read(text, size, &bvh, &err) != ANIM_OK) {
    lua_pushnil(L);
    lua_pushstring(L, err.message);
    return 2;
  }
  box->object = bvh;
  push_joints(L, bvh);
  lua_pushboolean(L, bvh->has_extra_rows);
  if (bvh->frames == 0)
    return 3;
  push_first_frame(L, bvh);
  bind_pressure(L, bvh->frames * bvh->channel_count * 4 * sizeof(float));
  return 4;
}

/* (call, file, skeleton): gives the clip and its duration, and releases the file. */
static int l_clip(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  anim_bvh *bvh = bind_object(L, 2, &bvh_type, call, "file");
  anim_skeleton *skeleton = bind_object(L, 3, &bind_skeleton_type, call, "skeleton");
  bind_new(L, &bind_clip_type);
  anim_clip *clip;
  anim_error err;
  bind_ok(L, call, anim_bvh_clip(bvh, skeleton, &clip, &err), &err);
  bind_test(L, 2, &bvh_type)->object = NULL;
  anim_bvh_free(bvh);
  bind_fill_clip(L, clip);
  return 2;
}

void bind_open_bvh(lua_State *L) {
  static const luaL_Reg functions[] = {{"read_bvh", l_read}, {"bvh_clip", l_clip}, {0}};
  bind_functions(L, functions);
  bind_define(L, &bvh_type, NULL, NULL);
}
