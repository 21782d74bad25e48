#include "core/dance/crowd.h"

#include "core/dance/wave.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/rig/space.h"
#include "simd/pose.h"

static void put(anim_troupe *troupe, int at, const anim_routine *routine, double offset,
                float weight) {
  troupe->offset[at] = offset;
  troupe->bpm[at] = routine->opts.bpm;
  troupe->lag[at] = routine->opts.lag * routine->opts.bpm / 60;
  troupe->bob_beats[at] = routine->nod.beats[ANIM_ROLE_HIPS];
  troupe->arm_beats[at] = routine->side.beats[ANIM_ROLE_UPPER_ARM_R];
  troupe->steps[at] = routine->opts.steps;
  troupe->exponent[at] = routine->exponent;
  troupe->swing[at] = routine->swing * weight;
  troupe->bob[at] = routine->bob * weight;
  for (int lane = 0; lane < ANIM_BALLS; lane++) {
    troupe->balls[lane].roll[at] = routine->roll[lane] * weight;
    troupe->balls[lane].yaw[at] = routine->yaw[lane] * weight;
    troupe->balls[lane].pitch[at] = routine->pitch[lane] * weight;
    troupe->balls[lane].other[at] = (routine->spot[lane] + routine->roll_base[lane]) * weight;
  }
  for (size_t lane = 0; lane < ANIM_COUNT(troupe->hinges); lane++) {
    troupe->hinges[lane].bend[at] = routine->bend[lane] * weight;
    troupe->hinges[lane].base[at] = routine->bend_base[lane] * weight;
  }
  troupe->stepped = troupe->shaped = false;
  for (int i = 0; i < ANIM_TROUPE; i++) {
    troupe->stepped |= troupe->steps[i] > 0;
    troupe->shaped |= troupe->exponent[i] != 1;
  }
}

static const anim_routine STILL = {.nod = {.beats = {[ANIM_ROLE_HIPS] = 1}},
                                   .side = {.beats = {[ANIM_ROLE_UPPER_ARM_R] = 1}},
                                   .exponent = 1};

static void find_maps(anim_crowd *crowd) {
  const anim_skeleton *skeleton = crowd->skeleton;
  for (int i = 0; i < skeleton->dancer.recipe_count; i++) {
    const anim_recipe *recipe = &skeleton->dancer.recipes[i];
    float *stance = skeleton->stance.rotation[recipe->joint];
    for (int axis = 0; axis < 3; axis++) {
      const float *v = recipe->axes[axis];
      glm_quat_mul(stance, (versor){v[0], v[1], v[2], 0}, crowd->maps[i][axis]);
    }
    glm_quat_copy(stance, crowd->maps[i][3]);
  }
}

anim_status anim_crowd_new(anim_skeleton *skeleton, int count, anim_crowd **out, anim_error *err) {
  if (count < 0 || count > ANIM_MAX_CROWD)
    return anim_fail(err, count < 0 ? ANIM_INVALID : ANIM_LIMIT,
                     "count: %d is past the limit of 0 to %d figures", count, ANIM_MAX_CROWD);
  anim_crowd *crowd = anim_alloc(1, sizeof *crowd);
  if (!crowd)
    return anim_no_memory(err);
  crowd->skeleton = anim_skeleton_retain(skeleton);
  crowd->count = count;
  crowd->troupe_count = (count + ANIM_TROUPE - 1) / ANIM_TROUPE;
  crowd->troupes = anim_alloc((size_t)crowd->troupe_count, sizeof *crowd->troupes);
  if (!crowd->troupes || !anim_locals_new(&crowd->scratch, skeleton->slots)) {
    anim_crowd_free(crowd);
    return anim_no_memory(err);
  }
  anim_locals_copy(&crowd->scratch, &skeleton->stance, skeleton->slots);
  find_maps(crowd);
  for (int i = 0; i < crowd->troupe_count * ANIM_TROUPE; i++)
    put(&crowd->troupes[i / ANIM_TROUPE], i % ANIM_TROUPE, &STILL, 0, 0);
  ANIM_DISPATCH(anim_crowd_kernel)(crowd, 0);
  *out = crowd;
  return ANIM_OK;
}

void anim_crowd_free(anim_crowd *crowd) {
  if (!crowd)
    return;
  anim_skeleton_free(crowd->skeleton);
  anim_locals_free(&crowd->scratch);
  anim_free(crowd->troupes);
  anim_free(crowd);
}

int anim_crowd_count(const anim_crowd *crowd) { return crowd->count; }

static anim_status check_figure(const anim_crowd *crowd, int figure, anim_error *err) {
  if (figure >= 0 && figure < crowd->count)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "figure: there is no figure %lld of %d", figure + 1LL,
                   crowd->count);
}

anim_status anim_crowd_set(anim_crowd *crowd, int figure, const anim_routine *routine,
                           double offset, double weight, anim_error *err) {
  ANIM_TRY(check_figure(crowd, figure, err));
  ANIM_TRY(anim_check_finite(offset, "offset", err));
  ANIM_TRY(anim_check_amplitude(weight, "weight", err));
  put(&crowd->troupes[figure / ANIM_TROUPE], figure % ANIM_TROUPE,
      routine && weight > ANIM_OFF ? routine : &STILL, offset, (float)weight);
  return ANIM_OK;
}

anim_status anim_crowd_apply(anim_crowd *crowd, double seconds, anim_error *err) {
  ANIM_TRY(anim_check_finite(seconds, "seconds", err));
  ANIM_DISPATCH(anim_crowd_kernel)(crowd, seconds);
  return ANIM_OK;
}

anim_status anim_crowd_rotation(const anim_crowd *crowd, int figure, int joint, double *out,
                                anim_error *err) {
  const anim_skeleton *skeleton = crowd->skeleton;
  ANIM_TRY(check_figure(crowd, figure, err));
  ANIM_TRY(anim_check_joint(skeleton, joint, err));
  for (int c = 0; c < 4; c++)
    out[c] = skeleton->stance.rotation[joint][c];
  for (int i = 0; i < skeleton->dancer.recipe_count; i++)
    for (int c = 0; c < 4 && skeleton->dancer.recipes[i].joint == joint; c++)
      out[c] = crowd->troupes[figure / ANIM_TROUPE].rotations[i][c][figure % ANIM_TROUPE];
  return ANIM_OK;
}

/* Writes what the dance has changed over a copy of the stance. */
static void write_figure(const anim_crowd *crowd, int figure, const anim_locals *to) {
  const anim_dancer *dancer = &crowd->skeleton->dancer;
  const anim_troupe *troupe = &crowd->troupes[figure / ANIM_TROUPE];
  const int at = figure % ANIM_TROUPE;
  for (int i = 0; i < dancer->recipe_count; i++)
    for (int c = 0; c < 4; c++)
      to->rotation[dancer->recipes[i].joint][c] = troupe->rotations[i][c][at];
  for (int c = 0; c < 3; c++)
    to->position[dancer->hips][c] =
        crowd->skeleton->stance.position[dancer->hips][c] +
        (dancer->moves[0][c] * troupe->moves[0][at] + dancer->moves[1][c] * troupe->moves[1][at]);
}

anim_status anim_crowd_pose(const anim_crowd *crowd, int figure, anim_pose *out, anim_error *err) {
  ANIM_TRY(check_figure(crowd, figure, err));
  ANIM_TRY(anim_check_hierarchy(crowd->skeleton, out->skeleton, "pose", err));
  anim_locals_copy(&out->locals, &crowd->skeleton->stance, crowd->skeleton->slots);
  write_figure(crowd, figure, &out->locals);
  return ANIM_OK;
}

anim_status anim_crowd_matrices(anim_crowd *crowd, const anim_buffer *out, anim_error *err) {
  const size_t each = (size_t)crowd->skeleton->count * 16;
  ANIM_TRY(anim_check_room(out, each * (size_t)crowd->count, "out", err));
  for (int figure = 0; figure < crowd->count; figure++) {
    write_figure(crowd, figure, &crowd->scratch);
    float *matrices = out->data + each * (size_t)figure;
    ANIM_DISPATCH(anim_matrices_kernel)(crowd->skeleton, &crowd->scratch, matrices);
  }
  return ANIM_OK;
}
