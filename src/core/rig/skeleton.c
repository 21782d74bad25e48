#include "core/rig/skeleton.h"

#include "core/base/dispatch.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/fit.h"
#include "core/rig/loose.h"
#include <string.h>

static const char *const role_names[ANIM_ROLE_COUNT] = {
    "hips",        "spine1",    "spine2",    "spine3",    "neck",      "head",      "upper_arm_l",
    "upper_arm_r", "forearm_l", "forearm_r", "thigh_l",   "thigh_r",   "shin_l",    "shin_r",
    "hand_l",      "hand_r",    "foot_l",    "foot_r",    "collar_l",  "collar_r",  "toes_l",
    "toes_r",      "thumb1_l",  "thumb1_r",  "thumb2_l",  "thumb2_r",  "thumb3_l",  "thumb3_r",
    "index1_l",    "index1_r",  "index2_l",  "index2_r",  "index3_l",  "index3_r",  "middle1_l",
    "middle1_r",   "middle2_l", "middle2_r", "middle3_l", "middle3_r", "ring1_l",   "ring1_r",
    "ring2_l",     "ring2_r",   "ring3_l",   "ring3_r",   "little1_l", "little1_r", "little2_l",
    "little2_r",   "little3_l", "little3_r"};

const char *anim_role_name(int role) {
  return role >= 0 && role < ANIM_ROLE_COUNT ? role_names[role] : NULL;
}

int anim_role_find(const char *name, size_t length) {
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    if (role_names[role][0] == name[0] && strlen(role_names[role]) == length &&
        memcmp(role_names[role], name, length) == 0)
      return role;
  return -1;
}

static anim_status joint_fails(const anim_joint *joints, int joint, const char *cause,
                               anim_error *err) {
  if (!joints[joint].name)
    return anim_fail(err, ANIM_INVALID, "joint %d, %s", joint + 1, cause);
  return anim_fail(err, ANIM_INVALID, "joint %d (\"%.60s\"), %s", joint + 1, joints[joint].name,
                   cause);
}

static anim_status take_transform(const anim_locals *locals, const anim_joint *joint, int index,
                                  anim_error *err) {
  const float *parts[] = {joint->position, joint->rotation, joint->scale};
  for (int part = ANIM_POSITION; part <= ANIM_SCALE; part++) {
    const float *from = parts[part];
    const double values[] = {from[0], from[1], from[2], part == ANIM_ROTATION ? from[3] : 0};
    ANIM_TRY(anim_locals_set(locals, index, part, values, err));
  }
  return ANIM_OK;
}

static anim_status take_joint(anim_skeleton *skeleton, const anim_joint *joint, int index,
                              anim_error *err) {
  if (joint->parent < -1 || joint->parent >= skeleton->count)
    return anim_fail(err, ANIM_INVALID, "parent: there is no joint %lld", joint->parent + 1LL);
  skeleton->parents[index] = joint->parent;
  if (joint->role != -1) {
    if (!anim_role_name(joint->role))
      return anim_fail(err, ANIM_INVALID, "role: %d is not a role", joint->role);
    if (skeleton->roles[joint->role] >= 0)
      return anim_fail(err, ANIM_INVALID, "role: joint %d already plays %s",
                       skeleton->roles[joint->role] + 1, role_names[joint->role]);
    skeleton->roles[joint->role] = index;
  }
  return take_transform(&skeleton->rest, joint, index, err);
}

/* Lists the joints parents first. Gives a joint on a cycle, or -1. `state` starts as zeros. */
static int sort_joints(anim_skeleton *skeleton, uint8_t *state) {
  enum { UNSEEN, CLIMBED, LISTED };
  int listed = 0;
  for (int i = 0; i < skeleton->count; i++) {
    int top = i, length = 0;
    for (; top >= 0 && state[top] == UNSEEN; top = skeleton->parents[top], length++)
      state[top] = CLIMBED;
    if (top >= 0 && state[top] == CLIMBED)
      return top;
    listed += length;
    for (int joint = i, at = listed; joint != top; joint = skeleton->parents[joint]) {
      skeleton->order[--at] = joint;
      state[joint] = LISTED;
    }
  }
  return -1;
}

/* A counting sort by depth. False when memory runs out. */
static bool list_levels(anim_skeleton *skeleton) {
  const int count = skeleton->count;
  int32_t *depths = anim_alloc((size_t)count * 2 + 1, sizeof *depths);
  if (!depths)
    return false;
  int32_t *starts = depths + count;
  for (int k = 0; k < count; k++) {
    const int joint = skeleton->order[k], parent = skeleton->parents[joint];
    depths[joint] = parent < 0 ? 0 : depths[parent] + 1;
    starts[depths[joint] + 1]++;
  }
  for (int depth = 1; depth < count; depth++)
    starts[depth] += starts[depth - 1];
  for (int joint = 0; joint < count; joint++)
    skeleton->levels[starts[depths[joint]]++] = joint;
  anim_free(depths);
  return true;
}

static anim_status fit(anim_skeleton *skeleton, const anim_joint *first_frame, anim_error *err) {
  anim_locals first = {0};
  if (first_frame && !anim_locals_new(&first, skeleton->slots, 0))
    return anim_no_memory(err);
  anim_status status = ANIM_OK;
  for (int i = 0; first_frame && status == ANIM_OK && i < skeleton->count; i++) {
    anim_error cause;
    if (take_transform(&first, &first_frame[i], i, &cause) != ANIM_OK)
      status = anim_fail(err, ANIM_INVALID, "first frame, joint %d, %.200s", i + 1, cause.message);
  }
  if (status == ANIM_OK)
    status = anim_fit(skeleton, &(anim_evidence){.frame = first_frame ? &first : NULL}, err);
  anim_locals_free(&first);
  return status;
}

static anim_status build(anim_skeleton *skeleton, const anim_skeleton_opts *opts, anim_error *err) {
  const anim_joint *joints = opts->joints;
  const size_t count = (size_t)skeleton->count;
  skeleton->parents = anim_alloc(count, sizeof *skeleton->parents);
  skeleton->order = anim_alloc(count, sizeof *skeleton->order);
  skeleton->levels = anim_alloc(count, sizeof *skeleton->levels);
  if (!skeleton->parents || !skeleton->order || !skeleton->levels ||
      !anim_locals_new(&skeleton->rest, skeleton->slots, skeleton->morphs.count) ||
      !anim_locals_new(&skeleton->stance, skeleton->slots, skeleton->morphs.count) ||
      !anim_names_new(&skeleton->names, &joints->name, sizeof *joints, skeleton->count))
    return anim_no_memory(err);
  for (int role = 0; role < ANIM_ROLE_COUNT; role++)
    skeleton->roles[role] = -1;
  for (int i = 0; i < skeleton->count; i++) {
    anim_error cause;
    if (take_joint(skeleton, &joints[i], i, &cause) != ANIM_OK)
      return joint_fails(joints, i, cause.message, err);
  }
  uint8_t *state = anim_alloc(count, 1);
  if (!state)
    return anim_no_memory(err);
  const int looped = sort_joints(skeleton, state);
  anim_free(state);
  if (looped >= 0)
    return joint_fails(joints, looped, "parent: it is its own ancestor, in a cycle", err);
  if (!list_levels(skeleton))
    return anim_no_memory(err);
  ANIM_TRY(anim_morphs_new(skeleton, opts->morphs, err));
  skeleton->hierarchy = anim_hash(skeleton->parents, count * sizeof *skeleton->parents);
  anim_locals_copy(&skeleton->stance, &skeleton->rest, skeleton->slots);
  skeleton->figure = (anim_figure){{0, 0, 0, 1}, 1};
  if (opts->fit)
    return fit(skeleton, opts->first_frame, err);
  anim_loose_find(skeleton);
  anim_body_complete(skeleton);
  anim_dancer_prepare(skeleton, false);
  return ANIM_OK;
}

void anim_skeleton_defaults(anim_skeleton_opts *out, size_t size) {
  anim_opts_copy(out, size, &(anim_skeleton_opts){.size = sizeof *out});
}

anim_status anim_skeleton_new(const anim_skeleton_opts *opts, anim_skeleton **out,
                              anim_error *err) {
  anim_skeleton_opts all;
  anim_skeleton_defaults(&all, sizeof all);
  anim_opts_copy(&all, sizeof all, opts);
  if (all.count == 0 || !all.joints)
    return anim_fail(err, ANIM_INVALID, "a skeleton needs at least one joint");
  if (all.count > ANIM_MAX_JOINTS)
    return anim_fail(err, ANIM_LIMIT, "%zu joints is past the limit of %d", all.count,
                     ANIM_MAX_JOINTS);
  if (all.morph_count > ANIM_MAX_MORPHS)
    return anim_fail(err, ANIM_LIMIT, "%zu morphs is past the limit of %d", all.morph_count,
                     ANIM_MAX_MORPHS);
  anim_skeleton *skeleton = anim_alloc(1, sizeof *skeleton);
  if (!skeleton)
    return anim_no_memory(err);
  atomic_init(&skeleton->references, 1);
  skeleton->count = (int)all.count;
  skeleton->morphs.count = all.morphs ? (int)all.morph_count : 0;
  skeleton->slots = (skeleton->count / ANIM_MAX_LANES + 1) * ANIM_MAX_LANES;
  const anim_status status = build(skeleton, &all, err);
  if (status == ANIM_OK)
    *out = skeleton;
  else
    anim_skeleton_free(skeleton);
  return status;
}

anim_skeleton *anim_skeleton_retain(anim_skeleton *skeleton) {
  atomic_fetch_add(&skeleton->references, 1);
  return skeleton;
}

void anim_skeleton_free(anim_skeleton *skeleton) {
  if (!skeleton || atomic_fetch_sub(&skeleton->references, 1) > 1)
    return;
  anim_free(skeleton->parents);
  anim_free(skeleton->order);
  anim_free(skeleton->levels);
  anim_names_free(&skeleton->names);
  anim_morphs_free(&skeleton->morphs);
  anim_locals_free(&skeleton->rest);
  anim_locals_free(&skeleton->stance);
  anim_free(skeleton);
}

int anim_skeleton_count(const anim_skeleton *skeleton) { return skeleton->count; }

int anim_skeleton_find_text(const anim_skeleton *skeleton, const char *name, size_t length) {
  const int joint = anim_names_find(&skeleton->names, name, length);
  return joint >= 0 ? joint : anim_skeleton_role(skeleton, anim_role_find(name, length));
}

int anim_skeleton_find(const anim_skeleton *skeleton, const char *name) {
  return anim_skeleton_find_text(skeleton, name, strlen(name));
}

const char *anim_skeleton_name(const anim_skeleton *skeleton, int joint) {
  return joint >= 0 && joint < skeleton->count ? skeleton->names.of[joint] : NULL;
}

int anim_skeleton_parent(const anim_skeleton *skeleton, int joint) {
  return joint >= 0 && joint < skeleton->count ? skeleton->parents[joint] : -1;
}

int anim_skeleton_role(const anim_skeleton *skeleton, int role) {
  return role >= 0 && role < ANIM_ROLE_COUNT ? skeleton->roles[role] : -1;
}

void anim_skeleton_figure(const anim_skeleton *skeleton, double *out) {
  for (int i = 0; i < 4; i++)
    out[i] = skeleton->figure.axes[i];
  out[4] = skeleton->figure.metre;
}

bool anim_joint_below(const anim_skeleton *skeleton, int joint, int above) {
  if (joint < 0)
    return false;
  for (int up = skeleton->parents[joint]; up >= 0; up = skeleton->parents[up])
    if (up == above)
      return true;
  return false;
}

anim_status anim_check_joint(const anim_skeleton *skeleton, int joint, anim_error *err) {
  if (joint >= 0 && joint < skeleton->count)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "joint: there is no joint %lld of %d", joint + 1LL,
                   skeleton->count);
}

anim_status anim_check_hierarchy(const anim_skeleton *skeleton, const anim_skeleton *other,
                                 const char *name, anim_error *err) {
  if (skeleton->count == other->count && skeleton->hierarchy == other->hierarchy)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID,
                   "%s: it belongs to another skeleton, with a different hierarchy (%d joints "
                   "against %d)",
                   name, other->count, skeleton->count);
}
