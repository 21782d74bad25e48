/* Bakes a clip for another humanoid: poses it at each moment, and keeps the joints that moved. */
#include "core/clip/retarget.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/clip/capture.h"
#include "core/clip/moments.h"
#include <string.h>

/* In the figure's metres: a clip whose feet end this near to where they began, from the hips,
 * loops. */
static const double SEAM = 0.05;

/* What is done to a joint's rotation, in rising order, and whether its position is baked. */
enum { LEFT_ALONE, HELD, TURNED, PLACED = 4 };

typedef struct job {
  const anim_clip *clip;
  anim_pose *source, *target;
  retarget_turns turns;
  retarget_footing footing;
  size_t frames;
  float *times, *floats;
  anim_channel *channels;
  size_t baked_count, channel_count; /* the first so many have a key for each frame */
  uint8_t *moved;                    /* by joint */
} job;

/* The baked keys assume that the joints above them are in the stance, so those are held there. */
static void mark_joints(job *work) {
  const anim_skeleton *target = work->target->skeleton;
  const retarget_turns *turns = &work->turns;
  const int hips = target->roles[ANIM_ROLE_HIPS];
  for (int i = 0; i < turns->link_count; i++)
    for (int up = target->roles[turns->links[i].role];
         up >= 0 && up != hips && !anim_joint_below(target, hips, up); up = target->parents[up])
      work->moved[up] = HELD;
  for (int i = 0; i < turns->link_count; i++)
    work->moved[target->roles[turns->links[i].role]] = TURNED;
  for (int i = 0; i < turns->twist_count; i++) {
    work->moved[turns->twists[i].joint] = TURNED;
    if (turns->twists[i].tip >= 0)
      work->moved[turns->twists[i].tip] = TURNED;
  }
  for (int i = 0; i < target->body.loose_count; i++)
    work->moved[target->body.loose[i].joint] = TURNED | PLACED;
  work->moved[hips] = TURNED | PLACED;
}

static float *local_part(const anim_locals *locals, int joint, int part) {
  return part == ANIM_ROTATION ? locals->rotation[joint] : locals->position[joint];
}

static void add_channel(job *work, int joint, int part, size_t count) {
  const float *stance = local_part(&work->target->skeleton->stance, joint, part);
  work->channels[work->channel_count++] =
      (anim_channel){joint, part, ANIM_KEYS_LINEAR, count, work->times, stance};
}

static bool differs(const float *a, const float *b) {
  return a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3];
}

/* Where two channels have one target, the first wins. */
static void list_channels(job *work) {
  const anim_skeleton *target = work->target->skeleton;
  for (int i = 0; i < target->count; i++) {
    if (work->moved[i] & TURNED)
      add_channel(work, i, ANIM_ROTATION, work->frames);
    if (work->moved[i] & PLACED)
      add_channel(work, i, ANIM_POSITION, work->frames);
  }
  work->baked_count = work->channel_count;
  for (int i = 0; i < target->count; i++) {
    if (work->moved[i] == HELD || differs(target->stance.rotation[i], target->rest.rotation[i]))
      add_channel(work, i, ANIM_ROTATION, 1);
    if (differs(target->stance.position[i], target->rest.position[i]))
      add_channel(work, i, ANIM_POSITION, 1);
  }
}

static void show_source(job *work, size_t frame) {
  (void)anim_clip_apply(work->clip, work->source, work->times[frame], 1, NULL, NULL);
  retarget_track_feet(&work->footing, work->source);
}

static vec stride_at(job *work, size_t frame) {
  work->footing.started = false;
  show_source(work, frame);
  return vec_sub(work->footing.legs[0].last, work->footing.legs[1].last);
}

/* The feet remember their past, so a loop is run once first, and then starts as it will end. */
static void warm_up(job *work) {
  const vec last = stride_at(work, work->frames - 1), first = stride_at(work, 0);
  if (!(vec_length(vec_sub(last, first)) < SEAM))
    return;
  const retarget_footing start = work->footing;
  for (size_t frame = 1; frame < work->frames; frame++)
    show_source(work, frame);
  for (int right = 0; right < 2; right++)
    work->footing.legs[right].last = start.legs[right].last;
}

static void bake_frame(job *work, size_t frame) {
  show_source(work, frame);
  anim_pose_reset(work->target);
  retarget_turn(&work->turns, work->source, work->target);
  retarget_stand(&work->footing, work->source, work->target);
  retarget_share_twists(&work->turns, work->target);
  for (size_t i = 0; i < work->baked_count; i++) {
    anim_channel *channel = &work->channels[i];
    const size_t size = anim_part_size(channel->part);
    float *keys = work->floats + i * work->frames * 4;
    memcpy(keys + frame * size, local_part(&work->target->locals, channel->joint, channel->part),
           size * sizeof *keys);
    channel->values = keys;
  }
}

static anim_status bake(job *work, anim_skeleton *skeleton, anim_clip **out, anim_error *err) {
  double floor;
  ANIM_TRY(anim_clip_floor(work->clip, &floor, err));
  ANIM_TRY(anim_pose_new(work->clip->skeleton, &work->source, err));
  ANIM_TRY(anim_pose_new_stance(skeleton, &work->target, err));
  work->times = anim_clip_moments(work->clip, &work->frames);
  work->channels = anim_alloc((size_t)skeleton->count * 4, sizeof *work->channels);
  work->moved = anim_alloc((size_t)skeleton->count, sizeof *work->moved);
  if (!work->times || !work->channels || !work->moved)
    return anim_no_memory(err);
  retarget_link_roles(&work->turns, work->clip->skeleton, skeleton);
  retarget_find_twists(&work->turns, skeleton);
  retarget_measure(&work->footing, work->clip->skeleton, skeleton, floor);
  mark_joints(work);
  list_channels(work);
  if (work->frames > ANIM_MAX_CLIP_KEYS / work->baked_count)
    return anim_fail(err, ANIM_LIMIT, "the clip would go past the limit of %d keys",
                     ANIM_MAX_CLIP_KEYS);
  work->floats = anim_alloc(work->frames * work->baked_count, 4 * sizeof(float));
  if (!work->floats)
    return anim_no_memory(err);

  warm_up(work);
  for (size_t frame = 0; frame < work->frames; frame++)
    bake_frame(work, frame);
  const anim_clip_opts opts = {sizeof opts, work->channels, work->channel_count,
                               work->clip->duration};
  return anim_clip_new_with_morphs(skeleton, &opts, work->clip, out, err);
}

anim_status anim_clip_retarget(const anim_clip *clip, anim_skeleton *skeleton, anim_clip **out,
                               anim_error *err) {
  ANIM_TRY(anim_check_fitted(clip->skeleton, "the clip's own skeleton", err));
  ANIM_TRY(anim_check_fitted(skeleton, "skeleton: it", err));
  if ((anim_check_humanoid(clip->skeleton, "", NULL) != ANIM_OK ||
       anim_check_humanoid(skeleton, "", NULL) != ANIM_OK) &&
      anim_clip_shares_morphs(clip, skeleton)) {
    const anim_clip_opts opts = {.size = sizeof opts, .duration = clip->duration};
    return anim_clip_new_with_morphs(skeleton, &opts, clip, out, err);
  }
  ANIM_TRY(anim_check_humanoid(clip->skeleton, "the clip's own skeleton", err));
  ANIM_TRY(anim_check_humanoid(skeleton, "skeleton: it", err));
  job work = {.clip = clip};
  const anim_status status = bake(&work, skeleton, out, err);
  anim_pose_free(work.source);
  anim_pose_free(work.target);
  anim_free(work.times);
  anim_free(work.floats);
  anim_free(work.channels);
  anim_free(work.moved);
  return status;
}
