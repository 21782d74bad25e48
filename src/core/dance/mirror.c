/* Swapping a routine's left and right. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/dance/choreography.h"

/* The limbs are half a cycle apart, so swapping them negates their waves. */
static void mirror_waves(anim_routine *routine) {
  routine->swing *= -1;
  for (int lane = 0; lane < ANIM_BALLS; lane++) {
    routine->roll[lane] *= -1;
    routine->yaw[lane] *= -1;
    routine->spot[lane] *= -1;
    routine->bend[lane] *= -1;
    routine->pitch[lane] *= lane >= ANIM_ROLE_UPPER_ARM_L ? -1 : 1;
  }
}

static anim_footstep mirror_step(anim_footstep step) {
  step.foot = step.foot == ANIM_BOTH_FEET ? step.foot : !step.foot;
  step.x *= -1;
  step.turn *= -1;
  step.pivot *= -1;
  return step;
}

static anim_key_pose mirror_pose(const anim_key_pose *pose) {
  anim_key_pose it = *pose;
  it.shift[0] *= -1;
  for (int axis = 1; axis < 3; axis++) {
    it.hips[axis] *= -1;
    it.chest[axis] *= -1;
    it.head[axis] *= -1;
  }
  it.arms[0] = pose->arms[1];
  it.arms[1] = pose->arms[0];
  return it;
}

/* Gives a copy of a routine, which has no score yet, the mirror image of the original's. */
static anim_status mirror_score(anim_routine *copy, const anim_score *original, anim_error *err) {
  anim_routine_opts *opts = &copy->opts;
  anim_footstep *steps = anim_alloc((size_t)opts->step_count + 1, sizeof *steps);
  anim_key_pose *poses = anim_alloc((size_t)opts->pose_count + 1, sizeof *poses);
  for (int i = 0; steps && i < opts->step_count; i++)
    steps[i] = mirror_step(original->steps[i]);
  for (int i = 0; poses && i < opts->pose_count; i++)
    poses[i] = mirror_pose(&original->poses[i]);
  opts->footwork = steps;
  opts->poses = poses;
  opts->travel[0] *= -1;
  opts->turn *= -1;
  const anim_status status =
      steps && poses ? anim_score_new(opts, &copy->score, err) : anim_no_memory(err);
  anim_free(steps);
  anim_free(poses);
  opts->footwork = NULL;
  opts->poses = NULL;
  return status;
}

static anim_status mirror_rows(anim_score *score, const anim_score *original, anim_error *err) {
  score->rows = anim_alloc((size_t)original->row_count, sizeof *score->rows);
  if (!score->rows)
    return anim_no_memory(err);
  score->row_count = original->row_count;
  for (int i = 0; i < score->row_count; i++) {
    score->rows[i] = original->rows[i];
    mirror_waves(&score->rows[i].waves);
  }
  return ANIM_OK;
}

anim_status anim_routine_mirror(const anim_routine *routine, anim_routine **out, anim_error *err) {
  anim_routine *copy = anim_alloc(1, sizeof *copy);
  if (!copy)
    return anim_no_memory(err);
  *copy = *routine;
  copy->score = NULL;
  mirror_waves(copy);
  anim_status status = routine->score ? mirror_score(copy, routine->score, err) : ANIM_OK;
  if (status == ANIM_OK && anim_routine_has_rows(routine))
    status = mirror_rows(copy->score, routine->score, err);
  if (status == ANIM_OK)
    *out = copy;
  else
    anim_routine_free(copy);
  return status;
}
