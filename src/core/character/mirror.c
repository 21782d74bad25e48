#include "core/character/mirror.h"

#include "core/base/error.h"
#include "core/character/frame.h"

typedef struct joint_plan {
  float partner;
  float columns[3]
               [3]; /* reflects a vector from the partner's parent's space into its own parent's */
  float axial;      /* makes that a pure rotation, which is how a turn's axis is reflected */
} joint_plan;

_Static_assert(sizeof(joint_plan) == ANIM_MIRROR_PLAN * sizeof(float), "see the header");

typedef struct transform {
  quat rotation;
  vec position, scale;
} transform;

static int partner_of(const joint_plan *plan, int count) {
  return plan->partner >= 0 && plan->partner < (float)count ? (int)plan->partner : -1;
}

static void store(float *to, vec v) {
  to[0] = (float)v.x;
  to[1] = (float)v.y;
  to[2] = (float)v.z;
}

static anim_frame parent_frame(const anim_skeleton *skeleton, int joint) {
  return anim_frame_of(skeleton, &skeleton->stance, skeleton->parents[joint], -1);
}

anim_status anim_mirror_plan(const anim_skeleton *skeleton, const anim_buffer *plan,
                             anim_error *err) {
  ANIM_TRY(anim_check_room(plan, (size_t)skeleton->count * ANIM_MIRROR_PLAN, "plan", err));
  joint_plan *joints = (joint_plan *)plan->data;
  const vec left = anim_figure_direction(skeleton, (vec){1, 0, 0});
  for (int i = 0; i < skeleton->count; i++) {
    const int partner = partner_of(&joints[i], skeleton->count);
    if (partner < 0)
      continue;
    const anim_frame own = parent_frame(skeleton, i), other = parent_frame(skeleton, partner);
    vec axes[] = {other.x, other.y, other.z};
    for (int k = 0; k < 3; k++) {
      axes[k] = anim_frame_into(&own, vec_step(axes[k], left, -2 * vec_dot(axes[k], left)));
      store(joints[i].columns[k], axes[k]);
    }
    joints[i].axial = (float)(1 / cbrt(vec_dot(axes[0], vec_cross(axes[1], axes[2]))));
    if (!isfinite(joints[i].axial) || joints[i].axial == 0) /* a scale of 0 above it */
      joints[i].partner = -1;
  }
  return ANIM_OK;
}

static vec reflect(const joint_plan *plan, vec v) {
  const anim_frame frame = {vec_load(plan->columns[0]), vec_load(plan->columns[1]),
                            vec_load(plan->columns[2]), VEC_ZERO};
  return anim_frame_vector(&frame, v);
}

static double rescale(double scale, double from, double to) {
  return from != 0 ? scale / from * to : scale;
}

/* What `joint` becomes, from what `partner` is. */
static transform mirrored(const anim_pose *pose, const joint_plan *plan, int joint, int partner) {
  const anim_locals *now = &pose->locals, *stance = &pose->skeleton->stance;
  quat turn = quat_mul(quat_load(now->rotation[partner]),
                       quat_inverse(quat_load(stance->rotation[partner])));
  turn.v = vec_scale(reflect(plan, turn.v), plan->axial);
  const vec move = vec_sub(vec_load(now->position[partner]), vec_load(stance->position[partner]));
  const float *scale = now->scale[partner], *from = stance->scale[partner],
              *to = stance->scale[joint];
  return (transform){quat_mul(turn, quat_load(stance->rotation[joint])),
                     vec_add(vec_load(stance->position[joint]), reflect(plan, move)),
                     {rescale(scale[0], from[0], to[0]), rescale(scale[1], from[1], to[1]),
                      rescale(scale[2], from[2], to[2])}};
}

static bool fits_floats(vec v) { return vec_length(v) < 1e38; }

static void set(anim_pose *pose, int joint, transform value) {
  anim_joint_set_rotation(&pose->locals, joint, value.rotation);
  if (fits_floats(value.position))
    store(pose->locals.position[joint], value.position);
  if (fits_floats(value.scale))
    store(pose->locals.scale[joint], value.scale);
}

anim_status anim_mirror_pose(anim_pose *pose, const anim_buffer *plan, anim_error *err) {
  const int count = pose->skeleton->count;
  ANIM_TRY(anim_check_room(plan, (size_t)count * ANIM_MIRROR_PLAN, "plan", err));
  const joint_plan *joints = (const joint_plan *)plan->data;
  for (int i = 0; i < count; i++) {
    const int partner = partner_of(&joints[i], count);
    if (partner < i || partner_of(&joints[partner], count) != i)
      continue;
    const transform own = mirrored(pose, &joints[i], i, partner);
    if (partner != i)
      set(pose, partner, mirrored(pose, &joints[partner], partner, i));
    set(pose, i, own);
  }
  return ANIM_OK;
}
