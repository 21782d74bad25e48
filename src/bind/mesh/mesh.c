/* Skins and vertices, which lua/anim/rig/mesh.lua puts together as meshes. */
#include "bind/mesh/mesh.h"

#include "bind/rig/rig.h"

static void release_skin(void *skin) { anim_skin_free(skin); }
static void release_mesh(void *mesh) { anim_mesh_free(mesh); }
const bind_type bind_skin_type = {"anim.Skin", release_skin};
const bind_type bind_vertices_type = {"anim.Vertices", release_mesh};

static anim_buffer opt_buffer(lua_State *L, int index, const char *call, const char *place) {
  return lua_isnoneornil(L, index) ? (anim_buffer){0} : bind_buffer(L, index, call, place);
}

/* (call, skeleton, joints, inverse_binds) */
static int l_new_skin(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer binds = opt_buffer(L, 4, call, "inverse_binds");
  bind_table(L, 3, call, "joints");
  const size_t count = lua_rawlen(L, 3);
  int32_t *joints = lua_newuserdata(L, count * sizeof *joints);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, 3, i + 1);
    joints[i] = bind_integer(L, -1, 1, ANIM_MAX_JOINTS, call, "joints") - 1;
    lua_pop(L, 1);
  }
  bind_box *box = bind_new(L, &bind_skin_type);
  anim_skeleton *skeleton = bind_object(L, 2, &bind_skeleton_type, call, "skeleton");
  anim_skin *skin;
  anim_error err;
  bind_ok(L, call, anim_skin_new(skeleton, joints, count, binds.data ? &binds : NULL, &skin, &err),
          &err);
  box->object = skin;
  bind_pressure(L, count * 16 * sizeof(float));
  return 1;
}

/* (call, positions, normals, joints, weights, targets) gives the vertices, and their palette's
 * size. */
static int l_new_vertices(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  anim_mesh_opts opts;
  anim_mesh_defaults(&opts, sizeof opts);
  opts.positions = bind_buffer(L, 2, call, "positions");
  opts.normals = bind_buffer(L, 3, call, "normals");
  opts.joints = opt_buffer(L, 4, call, "joints");
  opts.weights = opt_buffer(L, 5, call, "weights");
  opts.target_count = (size_t)luaL_optinteger(L, 6, 0);
  bind_box *box = bind_new(L, &bind_vertices_type);
  anim_mesh *mesh;
  anim_error err;
  bind_ok(L, call, anim_mesh_new(&opts, &mesh, &err), &err);
  box->object = mesh;
  lua_pushinteger(L, (lua_Integer)anim_mesh_palette_size(mesh));
  bind_pressure(L, (opts.positions.count + opts.joints.count) * 2 * sizeof(float));
  return 2;
}

/* (call, vertices, target, positions, normals), where each of the last two may be nil. */
static int l_set_target(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer positions = opt_buffer(L, 4, call, "positions");
  const anim_buffer normals = opt_buffer(L, 5, call, "normals");
  anim_mesh *mesh = bind_object(L, 2, &bind_vertices_type, call, "vertices");
  anim_error err;
  bind_ok(L, call,
          anim_mesh_set_target(mesh, (size_t)luaL_checkinteger(L, 3) - 1,
                               positions.data ? &positions : NULL, normals.data ? &normals : NULL,
                               &err),
          &err);
  return 0;
}

/* (call, skin, pose, scratch, out) */
static int l_palette(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  const anim_buffer out = bind_buffer(L, 5, call, "out");
  const anim_buffer scratch = bind_buffer(L, 4, call, "scratch");
  const anim_skin *skin = bind_object(L, 2, &bind_skin_type, call, "self");
  const anim_pose *pose = bind_object(L, 3, &bind_pose_type, call, "pose");
  anim_error err;
  bind_ok(L, call, anim_skin_palette(skin, pose, &scratch, &out, &err), &err);
  return 0;
}

/* (vertices, palette, out, stride, position, normal, weights), with three whole numbers. */
static int l_skin(lua_State *L) {
  const char *call = "mesh:skin";
  const anim_buffer out = bind_buffer(L, 3, call, "out");
  const anim_buffer palette = bind_buffer(L, 2, call, "palette");
  const anim_buffer weights = opt_buffer(L, 7, call, "weights");
  const anim_layout_opts layout = {sizeof layout, (int32_t)lua_tointeger(L, 4),
                                   (int32_t)lua_tointeger(L, 5), (int32_t)lua_tointeger(L, 6)};
  anim_context *context = bind_context(L, call);
  const anim_mesh *mesh = bind_object(L, 1, &bind_vertices_type, call, "self");
  anim_error err;
  bind_ok(L, call,
          anim_mesh_skin_morphed(context, mesh, &palette, weights.data ? &weights : NULL, &layout,
                                 &out, &err),
          &err);
  return 0;
}

HOT_CALL(skin_palette, "skin_palette", "",
         (HOT_UNUSED call, HOT_BOX(Skin) skin, HOT_BOX(Pose) pose, HOT_BOX(Buffer) scratch,
          HOT_BOX(Buffer) into)) {
  return bind_unbox(skin) && bind_unbox(pose) &&
         anim_skin_palette(bind_unbox(skin), bind_unbox(pose), bind_unbox(scratch),
                           bind_unbox(into), NULL) == ANIM_OK;
}

HOT_CALL(skin_vertices, "skin_vertices", "",
         (hot_context context, HOT_BOX(Vertices) mesh, HOT_BOX(Buffer) palette,
          HOT_BOX(Buffer) into, int stride, int position, int normal,
          HOT_OPT_BOX(Buffer) weights)) {
  const anim_layout_opts layout = {sizeof layout, stride, position, normal};
  return bind_unbox(mesh) && anim_mesh_skin_morphed(bind_unbox(context), bind_unbox(mesh),
                                                    bind_unbox(palette), hot_opt_object(weights),
                                                    &layout, bind_unbox(into), NULL) == ANIM_OK;
}

void bind_open_model(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"new_skin", l_new_skin},    {"new_vertices", l_new_vertices}, {"set_target", l_set_target},
      {"skin_palette", l_palette}, {"skin_vertices", l_skin},        {0}};
  static const luaL_Reg none[] = {{0}};
  bind_functions(L, functions);
  bind_define(L, &bind_skin_type, none, NULL);
  bind_define(L, &bind_vertices_type, none, NULL);
  bind_open_model_data(L);
  lua_pushinteger(L, ANIM_MAX_VERTICES);
  lua_setfield(L, -2, "max_vertices");
  lua_pushinteger(L, ANIM_MAX_TARGETS);
  lua_setfield(L, -2, "max_targets");
  lua_pushinteger(L, ANIM_MAX_INFLUENCES);
  lua_setfield(L, -2, "max_influences");
}
