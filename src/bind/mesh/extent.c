/* The checks that a model cannot overflow as it is posed and skinned. */
#include "core/mesh/extent.h"

#include "bind/clip/clip.h"
#include "bind/module.h"

/* (call, skeleton, clips) gives the greatest scale and reach. */
static int l_extent(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_skeleton *skeleton = bind_object(L, 2, &bind_skeleton_type, call, "skeleton");
  bind_table(L, 3, call, "clips");
  const size_t count = lua_rawlen(L, 3);
  const anim_clip **clips = lua_newuserdata(L, count * sizeof(void *));
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, 3, i + 1);
    clips[i] = bind_object(L, lua_gettop(L), &bind_clip_type, call, "clips");
    luaL_argcheck(L, clips[i]->skeleton == skeleton, 3, "expected the skeleton's own clips");
    lua_pop(L, 1);
  }
  anim_extent extent;
  anim_error err;
  bind_ok(L, call, anim_extent_find(skeleton, clips, count, &extent, &err), &err);
  lua_pushnumber(L, extent.scale);
  lua_pushnumber(L, extent.reach);
  return 2;
}

static int l_largest(lua_State *L) {
  const anim_buffer buffer = bind_buffer(L, 1, "largest", "buffer");
  lua_pushnumber(L, anim_largest(&buffer));
  return 1;
}

/* (call, scale, reach, inverse bind, position, normal) */
static int l_check_mesh(lua_State *L) {
  const anim_extent extent = {luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
  anim_error err;
  const anim_status status = anim_extent_check_mesh(
      extent, luaL_checknumber(L, 4), luaL_checknumber(L, 5), luaL_checknumber(L, 6), &err);
  bind_ok(L, luaL_checkstring(L, 1), status, &err);
  return 0;
}

void bind_open_extent(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"extent", l_extent}, {"largest", l_largest}, {"check_mesh_extent", l_check_mesh}, {0}};
  bind_functions(L, functions);
}
