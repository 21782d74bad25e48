#include "core/clip/capture.h"

#include "core/base/error.h"
#include "core/clip/moments.h"
#include "core/rig/figure.h"
#include "core/rig/fit.h"
#include <stdlib.h>

/* How many moments of a take are looked at. */
enum { SAMPLES = 256, OUTLIERS = 50 /* one in so many may be a calibration pose or a glitch */ };

/* In the figure's metres. Soles this near to the origin's height stand on it. */
static const double NEAR_GROUND = 0.25;
/* The soles of a body that stands are within this of their lowest. */
static const double SPREAD = 0.05;
/* The cosine of 45°. */
static const double UPRIGHT = 0.7;

static void sample(const anim_clip *clip, anim_pose *pose, int i) {
  (void)anim_clip_apply(clip, pose, clip->duration * i / (SAMPLES - 1), 1, NULL, NULL);
}

static vec point_of(const anim_pose *pose, int role) {
  return anim_figure_point(pose->skeleton, &pose->locals, pose->skeleton->roles[role]);
}

/* A body with no feet has them a metre below its hips. */
static double soles_of(const anim_pose *pose) {
  const double soles = fmin(anim_figure_sole(pose->skeleton, &pose->locals, 0),
                            anim_figure_sole(pose->skeleton, &pose->locals, 1));
  return isfinite(soles) ? soles : point_of(pose, ANIM_ROLE_HIPS).y - 1;
}

/* Upright, and not hanging by the hands. */
static bool stands(const anim_pose *pose) {
  const int32_t *roles = pose->skeleton->roles;
  const quat hips = anim_figure_attitude(pose->skeleton, &pose->locals, ANIM_ROLE_HIPS);
  bool hangs = roles[ANIM_ROLE_HEAD] >= 0;
  for (int hand = ANIM_ROLE_HAND_L; hand <= ANIM_ROLE_HAND_R; hand++)
    hangs = hangs && roles[hand] >= 0 && point_of(pose, hand).y > point_of(pose, ANIM_ROLE_HEAD).y;
  return !hangs && quat_rotate(hips, (vec){0, 1, 0}).y > UPRIGHT;
}

/* The middle of the thickest cluster in the lower half. A body that only passes through each
   height, as in a jump, has none, and then it is the lowest. There is at least one. */
static double usual_lowest(float *heights, int count) {
  qsort(heights, (size_t)count, sizeof *heights, anim_compare_floats);
  int best = count / OUTLIERS, most = count / 3;
  for (int first = 0, last = 0; first <= count / 2; first++) {
    while (last + 1 < count && heights[last + 1] <= heights[first] + SPREAD)
      last++;
    if (last - first > most) {
      most = last - first;
      best = (first + last) / 2;
    }
  }
  return heights[best];
}

static double find_floor(const anim_clip *clip, anim_pose *pose) {
  anim_pose_reset(pose);
  const bool rests_on_it = fabs(soles_of(pose)) < NEAR_GROUND;
  float soles[SAMPLES], lowest[SAMPLES];
  int standing = 0;
  for (int i = 0; i < SAMPLES; i++) {
    sample(clip, pose, i);
    const double sole = clamp(soles_of(pose), -1e30, 1e30);
    lowest[i] = (float)fmin(
        sole, fmax(-1e30, anim_figure_lowest_above_soles(pose->skeleton, &pose->locals)));
    if (sole <= lowest[i] + SPREAD && stands(pose))
      soles[standing++] = (float)sole;
  }
  if (standing > SAMPLES / 10) {
    const double level = usual_lowest(soles, standing);
    return rests_on_it && level > NEAR_GROUND / 2 ? 0 : level;
  }
  const double level = usual_lowest(lowest, SAMPLES);
  return level > -NEAR_GROUND / 2 ? 0 : level;
}

anim_status anim_clip_floor(const anim_clip *clip, double *out, anim_error *err) {
  const anim_body *body = &clip->skeleton->body;
  if (body->captured || body->has_soles || fabsf(body->floor) < NEAR_GROUND) {
    *out = body->floor;
    return ANIM_OK;
  }
  anim_pose *pose;
  ANIM_TRY(anim_pose_new(clip->skeleton, &pose, err));
  *out = find_floor(clip, pose);
  anim_pose_free(pose);
  return ANIM_OK;
}

/* From the feet to the shoulders, in model space. */
static vec stature(const anim_pose *pose) {
  vec sum = VEC_ZERO;
  for (int right = 0; right < 2; right++)
    sum = vec_add(sum, vec_sub(point_of(pose, ANIM_ROLE_UPPER_ARM_L + right),
                               point_of(pose, ANIM_ROLE_FOOT_L + right)));
  return anim_figure_to_model(pose->skeleton, sum);
}

/* The axis that the body stands along for most of the take. Y, as BVH has it, wins a near tie. */
static vec find_up(const anim_clip *clip, anim_pose *pose) {
  vec sum = VEC_ZERO;
  for (int i = 0; i < SAMPLES; i++) {
    sample(clip, pose, i);
    sum = vec_add(sum, stature(pose));
  }
  if (2 * fabs(sum.y) >= fmax(fabs(sum.x), fabs(sum.z)))
    return (vec){0, copysign(1, sum.y), 0};
  return fabs(sum.x) > fabs(sum.z) ? (vec){copysign(1, sum.x), 0, 0}
                                   : (vec){0, 0, copysign(1, sum.z)};
}

/* Leaves the pose at the frame that stands tallest, with its wrists and fingers as they rest. */
static void choose_frame(const anim_clip *clip, anim_pose *pose, vec up) {
  const anim_skeleton *skeleton = pose->skeleton;
  double tallest = -INFINITY;
  int best = 0;
  for (int i = 0; i < SAMPLES; i++) {
    sample(clip, pose, i);
    const double height = vec_dot(stature(pose), up);
    best = height > tallest ? i : best;
    tallest = fmax(tallest, height);
  }
  sample(clip, pose, best);
  for (int role = ANIM_ROLE_HAND_L; role < ANIM_ROLE_COUNT; role++) {
    const int joint = skeleton->roles[role];
    if (joint >= 0 && (role <= ANIM_ROLE_HAND_R || role >= ANIM_ROLE_TOES_L))
      anim_joint_set_rotation(&pose->locals, joint, quat_load(skeleton->rest.rotation[joint]));
  }
}

/* Of the samples in which an ankle is at its usual lowest, the one with the median dip of the foot.
 */
static int planted_sample(const anim_clip *clip, anim_pose *pose, int foot) {
  float heights[SAMPLES], dips[SAMPLES], sorted[SAMPLES];
  for (int i = 0; i < SAMPLES; i++) {
    sample(clip, pose, i);
    const quat attitude = anim_figure_attitude(pose->skeleton, &pose->locals, foot);
    sorted[i] = heights[i] = (float)clamp(point_of(pose, foot).y, -1e30, 1e30);
    dips[i] = (float)clamp(quat_rotate(attitude, (vec){0, 0, 1}).y, -1, 1);
  }
  const double level = usual_lowest(sorted, SAMPLES);
  size_t count = 0;
  for (int i = 0; i < SAMPLES; i++)
    if (fabs(heights[i] - level) < SPREAD / 2)
      sorted[count++] = dips[i];
  qsort(sorted, count, sizeof *sorted, anim_compare_floats);
  int best = 0;
  while (best < SAMPLES - 1 && dips[best] != sorted[count / 2])
    best++;
  return best;
}

/* A foot's attitude where it is planted, and so flat, turned to point forward. */
static quat flat_foot(const anim_clip *clip, anim_pose *pose, int right) {
  const anim_skeleton *skeleton = pose->skeleton;
  const int foot = ANIM_ROLE_FOOT_L + right,
            toes = skeleton->roles[ANIM_ROLE_TOES_L + right] < 0 ? foot : ANIM_ROLE_TOES_L + right;
  sample(clip, pose, planted_sample(clip, pose, foot));
  const vec up = {0, 1, 0}, forward = {0, 0, 1};
  const vec ahead =
      toes != foot
          ? vec_sub(point_of(pose, toes), point_of(pose, foot))
          : quat_rotate(anim_figure_attitude(skeleton, &pose->locals, ANIM_ROLE_HIPS), forward);
  return quat_mul(quat_between(vec_flatten(ahead, up), forward, up),
                  anim_figure_attitude(skeleton, &pose->locals, foot));
}

static anim_status fit_by_frames(const anim_clip *clip, anim_pose *pose, anim_error *err) {
  anim_skeleton *skeleton = clip->skeleton;
  anim_evidence evidence = {.frame = &pose->locals};
  const vec up = find_up(clip, pose);
  vec_store(up, evidence.up);
  choose_frame(clip, pose, up);
  ANIM_TRY(anim_fit(skeleton, &evidence, err));
  if (skeleton->body.shapeless)
    return ANIM_OK;
  const quat feet[] = {flat_foot(clip, pose, 0), flat_foot(clip, pose, 1)};
  anim_locals_copy(&pose->locals, &skeleton->stance, skeleton->slots);
  for (int right = 0; right < 2; right++)
    anim_figure_orient(skeleton, &pose->locals, ANIM_ROLE_FOOT_L + right, feet[right]);
  return anim_fit(skeleton, &evidence, err);
}

anim_status anim_fit_capture(const anim_clip *clip, anim_error *err) {
  anim_skeleton *skeleton = clip->skeleton;
  const int32_t *roles = skeleton->roles;
  anim_body *body = &skeleton->body;
  if (roles[ANIM_ROLE_HIPS] < 0)
    return ANIM_OK;
  anim_pose *pose;
  ANIM_TRY(anim_pose_new(skeleton, &pose, err));
  const bool has_limbs = roles[ANIM_ROLE_UPPER_ARM_L] >= 0 && roles[ANIM_ROLE_UPPER_ARM_R] >= 0 &&
                         roles[ANIM_ROLE_FOOT_L] >= 0 && roles[ANIM_ROLE_FOOT_R] >= 0;
  const anim_status status =
      has_limbs && (body->from_frame || body->shapeless) ? fit_by_frames(clip, pose, err) : ANIM_OK;
  if (status == ANIM_OK && !body->shapeless) {
    const double floor = find_floor(clip, pose);
    anim_figure_shift(skeleton, &skeleton->stance, (vec){0, floor - body->floor, 0});
    body->floor = (float)floor;
    body->captured = true;
  }
  anim_pose_free(pose);
  return status;
}
