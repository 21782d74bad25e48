/* Measures a body from its meshes. A vertex belongs to the joint that moves it most. */
#include "core/rig/surface.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/figure.h"
#include "simd/skin.h"
#include <cglm/cglm.h>
#include <string.h>

/* What a joint's vertices belong to, besides a role: such as a sword, and such as hair, which adds
   only to the height. */
enum {
  NOTHING = -1,
  ON_HEAD = -2,
  JOINED = -3 /* to its parent, until that one's owner is known */
};

typedef struct survey {
  anim_skeleton *skeleton;
  int8_t *owners; /* by joint */
  float *matrices, *palette, *positions;
  const anim_skin *posed; /* the skin that the palette is of */
  float directions[ANIM_HULL_POINTS][3];
  float reaches[ANIM_HULL_ROLES][ANIM_HULL_POINTS];
  vec origins[ANIM_HULL_ROLES];
  double top;
} survey;

/* A joint with no role of its own goes with its parent if it leads to a role, as a twist bone does,
   or only shows a rigid mesh, or is part of a leg, or is a last joint on the head, as a jaw is. */
static void mark_joined(survey *it, const anim_surface *surfaces, size_t count) {
  const anim_skeleton *skeleton = it->skeleton;
  int8_t *owners = it->owners;
  memset(owners, NOTHING, (size_t)skeleton->count);
  const int head = skeleton->roles[ANIM_ROLE_HEAD];
  for (int joint = 0; joint < skeleton->count; joint++)
    if (head >= 0 && skeleton->parents[joint] == head)
      owners[joint] = JOINED;
  for (int joint = 0; joint < skeleton->count; joint++)
    if (skeleton->parents[joint] >= 0)
      owners[skeleton->parents[joint]] = NOTHING;
  for (size_t i = 0; i < count; i++)
    if (!surfaces[i].skinned)
      owners[surfaces[i].joint] = JOINED;
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    for (int joint = skeleton->roles[role]; joint >= 0; joint = skeleton->parents[joint])
      owners[joint] = JOINED;
}

static void find_owners(survey *it, const anim_surface *surfaces, size_t count) {
  const anim_skeleton *skeleton = it->skeleton;
  int8_t *owners = it->owners;
  mark_joined(it, surfaces, count);
  for (int role = 0; role < ANIM_HULL_ROLES; role++)
    if (skeleton->roles[role] >= 0)
      owners[skeleton->roles[role]] = (int8_t)role;
  for (int k = 0; k < skeleton->count; k++) {
    const int joint = skeleton->order[k], parent = skeleton->parents[joint];
    const int above = parent < 0 ? NOTHING : (int)owners[parent];
    const bool in_leg = above == ANIM_ROLE_SHIN_L || above == ANIM_ROLE_SHIN_R ||
                        above == ANIM_ROLE_FOOT_L || above == ANIM_ROLE_FOOT_R ||
                        above >= ANIM_ROLE_TOES_L;
    if (owners[joint] == JOINED || (owners[joint] == NOTHING && in_leg))
      owners[joint] = (int8_t)above;
    else if (owners[joint] == NOTHING && (above == ANIM_ROLE_HEAD || above == ON_HEAD))
      owners[joint] = ON_HEAD;
  }
}

static int owner_of(const survey *it, const anim_surface *surface, size_t vertex) {
  const anim_influence *all = surface->mesh->influences + vertex * surface->mesh->stride,
                       *most = all;
  for (size_t i = 1; i < surface->mesh->stride; i++)
    most = all[i].weight > most->weight ? all + i : most;
  return (int)it->owners[surface->skin->joints[most->offset / 16]];
}

static void add_point(survey *it, int role, vec point) {
  anim_hull *hull = &it->skeleton->body.hulls[role];
  vec3 offset;
  vec_store(vec_sub(point, it->origins[role]), offset);
  for (int i = 0; i < ANIM_HULL_POINTS; i++) {
    const float reach = glm_vec3_dot(offset, it->directions[i]);
    if (hull->count == 0 || reach > it->reaches[role][i]) {
      it->reaches[role][i] = reach;
      glm_vec3_copy(offset, hull->points[i]);
    }
  }
  hull->count = ANIM_HULL_POINTS;
}

static void add_surface(survey *it, const anim_surface *surface) {
  const anim_skin *skin = surface->skin;
  const anim_mesh *mesh = surface->mesh;
  if (skin != it->posed)
    ANIM_DISPATCH(anim_palette_kernel)
  (it->matrices, skin->joints, skin->inverse_binds, skin->count, it->palette);
  it->posed = skin;
  anim_layout_opts packed;
  anim_layout_defaults(&packed, sizeof packed);
  if (anim_mesh_skin(mesh, &(anim_buffer){.data = it->palette, .count = skin->count * 16}, &packed,
                     &(anim_buffer){.data = it->positions, .count = mesh->count * 3},
                     NULL) != ANIM_OK)
    return;
  for (size_t vertex = 0; vertex < mesh->count; vertex++) {
    const int owner = owner_of(it, surface, vertex);
    const vec point = anim_figure_from_model(it->skeleton, vec_load(it->positions + vertex * 3));
    if (owner == NOTHING || !vec_finite(point))
      continue;
    if (owner <= ANIM_ROLE_HEAD)
      it->top = fmax(it->top, point.y);
    if (owner >= 0)
      add_point(it, owner, point);
  }
}

static void measure(survey *it, const anim_surface *surfaces, size_t count) {
  anim_skeleton *skeleton = it->skeleton;
  const anim_pose stance = {.skeleton = skeleton, .locals = skeleton->stance};
  (void)anim_pose_matrices(
      &stance, &(anim_buffer){.data = it->matrices, .count = (size_t)skeleton->count * 16}, NULL);
  anim_hull_directions(it->directions);
  find_owners(it, surfaces, count);
  memset(skeleton->body.hulls, 0, sizeof skeleton->body.hulls);
  for (int role = 0; role < ANIM_HULL_ROLES; role++)
    it->origins[role] = anim_figure_point(skeleton, &skeleton->stance, skeleton->roles[role]);
  for (size_t i = 0; i < count; i++)
    if (surfaces[i].skinned || it->owners[surfaces[i].joint] != NOTHING)
      add_surface(it, &surfaces[i]);
  for (int role = 0; role < ANIM_HULL_ROLES; role++)
    anim_hull_close(&skeleton->body.hulls[role]);
  skeleton->body.height = it->top - anim_body_stance_soles(skeleton);
}

anim_status anim_surfaces_measure(anim_skeleton *skeleton, const anim_surface *surfaces,
                                  size_t count, anim_error *err) {
  if (count == 0)
    return ANIM_OK;
  size_t joints = 0, vertices = 0;
  for (size_t i = 0; i < count; i++) {
    joints = surfaces[i].skin->count > joints ? surfaces[i].skin->count : joints;
    vertices = surfaces[i].mesh->count > vertices ? surfaces[i].mesh->count : vertices;
  }
  survey it = {.skeleton = skeleton,
               .owners = anim_alloc((size_t)skeleton->count, 1),
               .matrices = anim_alloc((size_t)skeleton->count, sizeof(mat4)),
               .palette = anim_alloc(joints, sizeof(mat4)),
               .positions = anim_alloc(vertices, sizeof(vec3)),
               .top = -INFINITY};
  const bool ready = it.owners && it.matrices && it.palette && it.positions;
  if (ready)
    measure(&it, surfaces, count);
  anim_free(it.owners);
  anim_free(it.matrices);
  anim_free(it.palette);
  anim_free(it.positions);
  return ready ? ANIM_OK : anim_no_memory(err);
}
