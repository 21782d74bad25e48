/* What lua/anim/backend/love/skins.lua calls. */
#include "core/stage/gpu_skin.h"

#include "bind/mesh/mesh.h"
#include "bind/stage/stage.h"
#include <limits.h>
#include <string.h>

#define FLOATS(type) (sizeof(type) / sizeof(float))

static const char call[] = "stage:draw";
static const bind_type joints_type = {"anim.GpuJoints", NULL};

typedef struct joint_list {
  size_t count, palette_size;
  anim_gpu_joint at[];
} joint_list;

static float *floats_at(lua_State *L, int index, size_t count, const char *place) {
  const anim_buffer buffer = bind_buffer(L, index, call, place);
  anim_error err;
  bind_ok(L, call, anim_check_room(&buffer, count, place, &err), &err);
  return buffer.data;
}

static const float *opt_floats_at(lua_State *L, int index, size_t count, const char *place) {
  return lua_toboolean(L, index) ? floats_at(L, index, count, place) : NULL;
}

static size_t instance_floats(const joint_list *joints) {
  return FLOATS(anim_gpu_instance) + 12 * joints->count;
}

/* (vertices) gives its joints and the texels of an instance; or nothing, if it is not for a GPU. */
static int l_joints(lua_State *L) {
  const anim_mesh *mesh = bind_object(L, 1, &bind_vertices_type, call, "vertices");
  joint_list *joints = bind_new_inline(
      L, &joints_type, sizeof *joints + mesh->palette_size * sizeof *joints->at, call);
  joints->palette_size = mesh->palette_size;
  joints->count = anim_gpu_joints(mesh, joints->at);
  lua_pushinteger(L, (lua_Integer)(instance_floats(joints) / 4));
  return joints->count > 0 ? 2 : 0;
}

/* (out, vertices, joints, uvs, colors) */
static int l_vertices(lua_State *L) {
  const anim_mesh *mesh = bind_object(L, 2, &bind_vertices_type, call, "vertices");
  const joint_list *joints = bind_object(L, 3, &joints_type, call, "joints");
  const float *uvs = opt_floats_at(L, 4, 2 * mesh->count, "uvs");
  const float *colors = opt_floats_at(L, 5, 4 * mesh->count, "colors");
  void *out = floats_at(L, 1, mesh->count * FLOATS(anim_gpu_vertex), "out");
  anim_gpu_vertices(mesh, joints->at, joints->count, uvs, colors, out);
  return 0;
}

/* (out, texel, joints, palette, matrix, shadow, r, g, b, a) gives its box in clip space. */
static int l_instance(lua_State *L) {
  const size_t skipped = 4 * (size_t)bind_integer(L, 2, 0, INT_MAX / 8, call, "texel");
  const joint_list *joints = bind_object(L, 3, &joints_type, call, "joints");
  const float *palette = floats_at(L, 4, 16 * joints->palette_size, "palette");
  const float *matrix = floats_at(L, 5, 16, "matrix");
  const bool flat = lua_toboolean(L, 6);
  const anim_shadow shadow = flat ? bind_shadow(L, 6) : (anim_shadow){0};
  void *memory = floats_at(L, 1, skipped + instance_floats(joints), "out") + skipped;
  anim_gpu_instance *out = memory;
  double box[6], seen[4];
  anim_gpu_place(joints->at, joints->count, palette, flat ? &shadow : NULL, out, box);
  for (int k = 0; k < 4; k++)
    out->color[k] = anim_to_float(luaL_checknumber(L, 7 + k));
  anim_box_project(box, matrix, seen);
  return bind_push_numbers(L, seen, 4);
}

/* (out, matrix, width, height, lights, ramp, back, r, g, b), with the ambient colour last. */
static int l_uniforms(lua_State *L) {
  static const char *const names[] = {"ambient", "ambient", "ambient"};
  anim_gpu_uniforms uniforms = {
      .half_size = {bind_float(L, 3, call, "width") / 2, bind_float(L, 4, call, "height") / 2}};
  memcpy(uniforms.matrix, floats_at(L, 2, 16, "matrix"), sizeof uniforms.matrix);
  const anim_lights *lights =
      lua_toboolean(L, 5) ? bind_object(L, 5, &bind_lights_type, call, "lights") : NULL;
  const void *ramp = opt_floats_at(L, 6, FLOATS(anim_ramp), "ramp");
  double ambient[3];
  bind_arguments(L, 8, names, 3, ambient, call);
  anim_gpu_light(lights, ambient, lua_toboolean(L, 7), ramp, &uniforms);
  memcpy(floats_at(L, 1, FLOATS(anim_gpu_uniforms), "out"), &uniforms, sizeof uniforms);
  return 0;
}

void bind_open_gpu_skin(lua_State *L) {
  static const luaL_Reg functions[] = {{"gpu_joints", l_joints},
                                       {"gpu_vertices", l_vertices},
                                       {"gpu_instance", l_instance},
                                       {"gpu_uniforms", l_uniforms},
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &joints_type, NULL, NULL);
}
