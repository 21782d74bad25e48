/* Retargeting a clip to another humanoid. Both stances are the same human pose, so a joint's
   rotation from its stance, in the figure's axes, means the same on both. The result is baked. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/clip/moments.h"
#include "core/rig/space.h"
#include <stdlib.h>
#include <string.h>

/* In the figure's metres: feet this near to the origin's height stand on the ground. */
static const float NEAR_GROUND = 0.25F;

/* A target's joint turns `share` of the way from one of the source's roles to another. */
typedef struct role_link {
  int joint, from, to;
  float share;
  versor stance; /* in model space */
  float *keys;
} role_link;

typedef struct job {
  const anim_clip *clip;
  anim_pose *source, *target;
  versor undo[ANIM_ROLE_COUNT];     /* the inverse of each source role's stance, in model space */
  role_link links[ANIM_ROLE_COUNT]; /* parents first */
  int link_count;
  size_t frames;
  float *times, *floats;
  float *travel; /* the hips' position at each frame */
  float *lowest; /* the height of the lower foot at each frame */
  anim_channel *channels;
  size_t channel_count;
  bool *between; /* by joint: whether it lies on the way from the hips to another role */
} job;

static anim_status check_humanoid(const anim_skeleton *skeleton, const char *which,
                                  anim_error *err) {
  const int32_t *roles = skeleton->roles;
  const bool legs = roles[ANIM_ROLE_THIGH_L] >= 0 && roles[ANIM_ROLE_THIGH_R] >= 0;
  const bool arms = roles[ANIM_ROLE_UPPER_ARM_L] >= 0 && roles[ANIM_ROLE_UPPER_ARM_R] >= 0;
  if (roles[ANIM_ROLE_HIPS] >= 0 && (legs || arms))
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "%s is not a humanoid: it has no %s; name them in its roles",
                   which, roles[ANIM_ROLE_HIPS] < 0 ? "hips" : "pair of thighs or of upper arms");
}

static int top_of_spine(const anim_skeleton *skeleton) {
  int role = ANIM_ROLE_SPINE3;
  while (role > ANIM_ROLE_HIPS && skeleton->roles[role] < 0)
    role--;
  return role;
}

/* Chest follows chest, however many joints each spine has, and a joint of the trunk that the source
   lacks goes between its neighbours. False for a joint that is left to follow its parent. */
static bool choose_roles(const anim_skeleton *source, const anim_skeleton *target, int role,
                         role_link *out) {
  if (role != ANIM_ROLE_HIPS && role == top_of_spine(target))
    role = top_of_spine(source);
  else if (role == ANIM_ROLE_NECK && target->roles[ANIM_ROLE_HEAD] < 0 &&
           source->roles[ANIM_ROLE_HEAD] >= 0)
    role = ANIM_ROLE_HEAD;
  out->from = out->to = role;
  if (source->roles[role] >= 0)
    return true;
  while (out->to <= ANIM_ROLE_HEAD && source->roles[out->to] < 0)
    out->to++;
  if (out->to > ANIM_ROLE_HEAD)
    return false;
  while (source->roles[out->from] < 0)
    out->from--;
  out->share = (float)(role - out->from) / (float)(out->to - out->from);
  return true;
}

static void link_roles(job *work) {
  const anim_skeleton *source = work->source->skeleton, *target = work->target->skeleton;
  for (int role = 0; role < ANIM_ROLE_COUNT; role++) {
    if (source->roles[role] < 0)
      continue;
    anim_space_world(source, &source->stance, source->roles[role], NULL, work->undo[role]);
    glm_quat_conjugate(work->undo[role], work->undo[role]);
  }
  for (int k = 0; k < target->count; k++) {
    role_link next = {.joint = target->order[k]};
    int role = 0;
    while (role < ANIM_ROLE_COUNT && target->roles[role] != next.joint)
      role++;
    if (role == ANIM_ROLE_COUNT || !choose_roles(source, target, role, &next))
      continue;
    anim_space_world(target, &target->stance, next.joint, NULL, next.stance);
    next.keys = work->floats + work->frames * 4 * (size_t)(1 + work->link_count);
    work->links[work->link_count++] = next;
  }
}

/* Rotates a vector or a rotation axis from the figure's axes to model space, or with -1, back. */
static void rotate_by_figure(const anim_figure *figure, float sign, float *vector) {
  versor axes = {figure->axes[0], figure->axes[1], figure->axes[2], figure->axes[3] * sign};
  glm_quat_rotatev(axes, vector, vector);
}

/* Where a joint is, in the figure's axes and metres. */
static void place_of(const anim_skeleton *skeleton, const anim_locals *locals, int joint,
                     vec3 out) {
  anim_space_world(skeleton, locals, joint, out, NULL);
  rotate_by_figure(&skeleton->figure, -1, out);
  glm_vec3_divs(out, skeleton->figure.metre, out);
}

/* Infinity for a skeleton with no feet. */
static float lowest_foot(const anim_skeleton *skeleton, const anim_locals *locals) {
  float lowest = INFINITY;
  for (int role = ANIM_ROLE_FOOT_L; role <= ANIM_ROLE_FOOT_R; role++) {
    vec3 place = {0, INFINITY, 0};
    if (skeleton->roles[role] >= 0)
      place_of(skeleton, locals, skeleton->roles[role], place);
    lowest = fminf(lowest, place[1]);
  }
  return lowest;
}

/* A source role's turn from its stance, in the target's model space. */
static void turn_of(job *work, int role, versor out) {
  const anim_skeleton *source = work->source->skeleton;
  versor now;
  anim_space_world(source, &work->source->locals, source->roles[role], NULL, now);
  glm_quat_mul(now, work->undo[role], out);
  rotate_by_figure(&source->figure, -1, out);
  rotate_by_figure(&work->target->skeleton->figure, 1, out);
}

static void bake_link(job *work, role_link *each, size_t frame) {
  versor turn, other, wanted, above;
  turn_of(work, each->from, turn);
  if (each->to != each->from) {
    turn_of(work, each->to, other);
    glm_quat_nlerp(turn, other, each->share, turn);
  }
  glm_quat_mul(turn, each->stance, wanted);
  float *local = work->target->locals.rotation[each->joint];
  glm_quat_identity(local);
  anim_space_world(work->target->skeleton, &work->target->locals, each->joint, NULL, above);
  glm_quat_conjugate(above, above);
  glm_quat_mul(above, wanted, local);
  glm_quat_normalize(local);
  memcpy(each->keys + frame * 4, local, sizeof(versor));
}

static void bake_frame(job *work, size_t frame) {
  const anim_skeleton *source = work->source->skeleton;
  anim_clip_apply(work->clip, work->source, work->times[frame], 1, NULL, NULL);
  for (int i = 0; i < work->link_count; i++)
    bake_link(work, &work->links[i], frame);
  place_of(source, &work->source->locals, source->roles[ANIM_ROLE_HIPS], work->travel + frame * 3);
  work->lowest[frame] = lowest_foot(source, &work->source->locals);
}

/* Where the source's hips are when it stands on its clip's ground. A capture rests with its hips at
   the origin, or anywhere, so its ground is the height that its feet keep coming down to. */
static void find_home(job *work, vec3 home) {
  const anim_skeleton *source = work->source->skeleton;
  place_of(source, &source->stance, source->roles[ANIM_ROLE_HIPS], home);
  const float feet = lowest_foot(source, &source->stance);
  if (feet == INFINITY) {
    home[1] = fabsf(home[1]) < NEAR_GROUND ? work->travel[1] : home[1];
  } else if (fabsf(feet) > NEAR_GROUND) {
    qsort(work->lowest, work->frames, sizeof *work->lowest, anim_compare_floats);
    home[1] += work->lowest[work->frames / 10] - feet;
  }
}

/* Converts the source's hip positions into the target's local positions. */
static void bake_travel(job *work) {
  const anim_skeleton *target = work->target->skeleton;
  const int hips = target->roles[ANIM_ROLE_HIPS];
  vec3 home;
  mat3 into_parent;
  find_home(work, home);
  anim_space_inverse(target, &target->stance, target->parents[hips], into_parent);
  for (size_t frame = 0; frame < work->frames; frame++) {
    float *place = work->travel + frame * 3;
    glm_vec3_sub(place, home, place);
    glm_vec3_scale(place, target->figure.metre, place);
    rotate_by_figure(&target->figure, 1, place);
    glm_mat3_mulv(into_parent, place, place);
    glm_vec3_add(place, target->stance.position[hips], place);
  }
}

static void add_channel(job *work, int joint, int part, size_t count, const float *values) {
  work->channels[work->channel_count++] =
      (anim_channel){joint, part, ANIM_KEYS_LINEAR, count, work->times, values};
}

static bool differs(const float *a, const float *b) {
  return a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3];
}

/* The baked keys assume that the other joints are in the stance, so each of those gets one key to
 * put it there. Where two channels have one target, the first wins. */
static void list_channels(job *work) {
  const anim_skeleton *target = work->target->skeleton;
  const int hips = target->roles[ANIM_ROLE_HIPS];
  add_channel(work, hips, ANIM_POSITION, work->frames, work->travel);
  for (const role_link *each = work->links; each < work->links + work->link_count; each++) {
    add_channel(work, each->joint, ANIM_ROTATION, work->frames, each->keys);
    for (int up = each->joint; up >= 0 && up != hips; up = target->parents[up])
      work->between[up] = true;
  }
  for (int i = 0; i < target->count; i++) {
    if (work->between[i] || differs(target->stance.rotation[i], target->rest.rotation[i]))
      add_channel(work, i, ANIM_ROTATION, 1, target->stance.rotation[i]);
    if (differs(target->stance.position[i], target->rest.position[i]))
      add_channel(work, i, ANIM_POSITION, 1, target->stance.position[i]);
  }
}

static anim_status bake(job *work, anim_skeleton *skeleton, anim_clip **out, anim_error *err) {
  ANIM_TRY(anim_pose_new(work->clip->skeleton, &work->source, err));
  ANIM_TRY(anim_pose_new_stance(skeleton, &work->target, err));
  work->times = anim_clip_moments(work->clip, &work->frames);
  if (work->frames > ANIM_MAX_CLIP_KEYS / (ANIM_ROLE_COUNT + 1))
    return anim_fail(err, ANIM_LIMIT, "the clip would go past the limit of %d keys",
                     ANIM_MAX_CLIP_KEYS);
  work->floats = anim_alloc(work->frames * (ANIM_ROLE_COUNT + 1), sizeof(versor));
  work->channels =
      anim_alloc((size_t)skeleton->count * 2 + ANIM_ROLE_COUNT + 1, sizeof *work->channels);
  work->between = anim_alloc((size_t)skeleton->count, sizeof *work->between);
  if (!work->times || !work->floats || !work->channels || !work->between)
    return anim_no_memory(err);
  work->travel = work->floats;
  work->lowest = work->floats + work->frames * 3;

  link_roles(work);
  for (size_t frame = 0; frame < work->frames; frame++)
    bake_frame(work, frame);
  bake_travel(work);
  list_channels(work);
  const anim_clip_opts opts = {sizeof opts, work->channels, work->channel_count,
                               work->clip->duration};
  return anim_clip_new_with_morphs(skeleton, &opts, work->clip, out, err);
}

anim_status anim_clip_retarget(const anim_clip *clip, anim_skeleton *skeleton, anim_clip **out,
                               anim_error *err) {
  if ((check_humanoid(clip->skeleton, "", NULL) != ANIM_OK ||
       check_humanoid(skeleton, "", NULL) != ANIM_OK) &&
      anim_clip_shares_morphs(clip, skeleton)) {
    const anim_clip_opts opts = {.size = sizeof opts, .duration = clip->duration};
    return anim_clip_new_with_morphs(skeleton, &opts, clip, out, err);
  }
  ANIM_TRY(check_humanoid(clip->skeleton, "the clip's own skeleton", err));
  ANIM_TRY(check_humanoid(skeleton, "skeleton: it", err));
  job work = {.clip = clip};
  const anim_status status = bake(&work, skeleton, out, err);
  anim_pose_free(work.source);
  anim_pose_free(work.target);
  anim_free(work.times);
  anim_free(work.floats);
  anim_free(work.channels);
  anim_free(work.between);
  return status;
}
