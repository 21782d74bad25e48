#include "core/dance/crowd.h"

#include "core/base/context.h"
#include "core/base/error.h"
#include "core/dance/choreography.h"
#include "core/dance/wave.h"
#include "core/rig/loose.h"
#include "core/rig/space.h"

/* Work is counted in matrices; one figure's dance counts as DANCE_COST, and its score as SCORE_COST
   more. Waking a thread takes tens of microseconds, which a job of less than LEAST_SHARED does not
   win back. */
enum { DANCE_COST = 14, SCORE_COST = 42, TASK = 4096, LEAST_SHARED = 65536 };

static uint16_t with_bit(uint16_t bits, int at, bool on) {
  return (uint16_t)((bits & ~(1U << at)) | (unsigned)on << at);
}

static void put_angles(anim_crowd_batch *batch, int at, const anim_routine *routine, float weight) {
  anim_crowd_row *row = batch->amplitudes;
  for (int lane = ANIM_ROLE_HIPS; lane <= ANIM_ROLE_NECK; lane++) {
    (*row++)[at] = routine->roll[lane] * weight;
    (*row++)[at] = routine->yaw[lane] * weight;
    (*row++)[at] = routine->pitch[lane] * weight;
  }
  batch->spot[at] = routine->spot[ANIM_ROLE_NECK] * weight;
  for (int lane = ANIM_ROLE_UPPER_ARM_L; lane <= ANIM_ROLE_UPPER_ARM_R; lane++) {
    (*row++)[at] = routine->roll[lane] * weight;
    (*row++)[at] = routine->pitch[lane] * weight;
    batch->arm_bases[lane - ANIM_ROLE_UPPER_ARM_L][at] = routine->roll_base[lane] * weight;
  }
  for (int lane = 0; lane < ANIM_HINGES; lane++) {
    (*row++)[at] = routine->bend[lane] * weight;
    batch->hinge_bases[lane][at] = routine->bend_base[lane] * weight;
  }
}

static void put(anim_crowd_batch *batch, int at, const anim_routine *routine, double offset,
                float weight) {
  batch->offset[at] = offset;
  batch->weight[at] = weight;
  batch->bpm[at] = routine->opts.bpm;
  batch->lag[at] = routine->opts.lag * routine->opts.bpm / 60;
  batch->bob_beats[at] = routine->waves.beats[ANIM_BALLS];
  batch->arm_beats[at] = routine->waves.beats[ANIM_ROLE_UPPER_ARM_R];
  batch->steps[at] = routine->opts.steps;
  batch->exponent[at] = routine->exponent;
  batch->swing[at] = routine->swing * weight;
  batch->bob[at] = routine->bob * weight;
  put_angles(batch, at, routine, weight);
  batch->stepped = with_bit(batch->stepped, at, routine->opts.steps > 0);
  batch->shaped = with_bit(batch->shaped, at, routine->exponent != 1);
  batch->winds = with_bit(batch->winds, at, anim_routine_winds(routine, weight));
}

static const anim_routine STILL = {.waves.beats = {[ANIM_ROLE_UPPER_ARM_R] = 1, [ANIM_BALLS] = 1},
                                   .exponent = 1};

/* Puts a figure's rows that only a score writes back in the stance. */
static void clear_rows(anim_crowd *crowd, int figure) {
  const anim_puppet *puppet = &crowd->skeleton->puppet;
  anim_crowd_row *rows = anim_crowd_rows(crowd, figure / ANIM_CROWD_LANES);
  const int at = figure % ANIM_CROWD_LANES;
  rows[2][at] = 0;
  for (const anim_node *node = puppet->nodes; node < puppet->nodes + puppet->count; node++)
    for (int c = 0; c < 4 && node->joint >= 0 && node->slot >= crowd->skeleton->dancer.rule_count;
         c++)
      rows[ANIM_ROW_ROTATIONS + 4 * node->slot + c][at] = node->map[3][c];
}

static void put_score(anim_crowd *crowd, int figure, anim_score *score) {
  anim_crowd_batch *batch = &crowd->batches[figure / ANIM_CROWD_LANES];
  const int at = figure % ANIM_CROWD_LANES;
  anim_score *had = batch->scores[at];
  if (score == had || !crowd->skeleton->puppet.roles[ANIM_ROLE_HIPS])
    return;
  batch->scores[at] = anim_score_retain(score);
  batch->scored = with_bit(batch->scored, at, score != NULL);
  crowd->choreographed += (score && score->rows) - (had && had->rows);
  crowd->scored += (score != NULL) - (had != NULL);
  if (!score)
    clear_rows(crowd, figure);
  anim_score_free(had);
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
  crowd->batch_count = (count + ANIM_CROWD_LANES - 1) / ANIM_CROWD_LANES;
  crowd->batches = anim_alloc((size_t)crowd->batch_count, sizeof *crowd->batches);
  crowd->row_count = ANIM_ROW_ROTATIONS + 4 * skeleton->puppet.slot_count;
  crowd->rows =
      anim_alloc((size_t)crowd->batch_count * (size_t)crowd->row_count, sizeof *crowd->rows);
  crowd->steps = anim_crowd_plan(skeleton);
  if (!crowd->batches || !crowd->rows || !crowd->steps ||
      (skeleton->body.loose_count > 0 && anim_pose_new(skeleton, &crowd->spare, NULL) != ANIM_OK)) {
    anim_crowd_free(crowd);
    return anim_no_memory(err);
  }
  for (int i = 0; i < skeleton->dancer.rule_count; i++)
    anim_dancer_map(skeleton, skeleton->dancer.rules[i].joint, crowd->maps[i]);
  for (int i = 0; i < crowd->batch_count * ANIM_CROWD_LANES; i++) {
    put(&crowd->batches[i / ANIM_CROWD_LANES], i % ANIM_CROWD_LANES, &STILL, 0, 0);
    clear_rows(crowd, i);
  }
  ANIM_DISPATCH_BULK(anim_crowd_kernel, crowd->count)(crowd, 0, crowd->batch_count, 0);
  *out = crowd;
  return ANIM_OK;
}

void anim_crowd_free(anim_crowd *crowd) {
  if (!crowd)
    return;
  for (int i = 0; crowd->batches && crowd->scored > 0 && i < crowd->count; i++)
    anim_score_free(crowd->batches[i / ANIM_CROWD_LANES].scores[i % ANIM_CROWD_LANES]);
  anim_pose_free(crowd->spare);
  anim_skeleton_free(crowd->skeleton);
  anim_free(crowd->steps);
  anim_free(crowd->rows);
  anim_free(crowd->batches);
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
  if (routine)
    ANIM_TRY(anim_check_dancer(crowd->skeleton, err));
  routine = routine && weight > ANIM_OFF ? routine : &STILL;
  put(&crowd->batches[figure / ANIM_CROWD_LANES], figure % ANIM_CROWD_LANES, routine, offset,
      (float)weight);
  put_score(crowd, figure, routine->score);
  return ANIM_OK;
}

/* A dance, or else the matrices if there is an `out`. */
typedef struct job {
  const anim_crowd *crowd;
  double seconds;
  float *out;
  int batches; /* in a task */
} job;

/* Dances a batch's waves, with each choreography's as they are at this time. */
static void wave_rows(const anim_crowd *crowd, int index, double seconds) {
  anim_crowd_batch *batch = &crowd->batches[index];
  double offsets[ANIM_CROWD_LANES];
  for (int at = 0; at < ANIM_CROWD_LANES; at++) {
    offsets[at] = batch->offset[at];
    if (!batch->scores[at] || !batch->scores[at]->rows)
      continue;
    anim_routine spare;
    double beat = (seconds + offsets[at]) * batch->bpm[at] / 60;
    const anim_routine *waves = anim_choreography_waves(batch->scores[at], &beat, &spare);
    put(batch, at, waves, beat * 60 / batch->bpm[at] - seconds, batch->weight[at]);
  }
  ANIM_DISPATCH_BULK(anim_crowd_kernel, crowd->count)(crowd, index, index + 1, seconds);
  for (int at = 0; at < ANIM_CROWD_LANES; at++)
    batch->offset[at] = offsets[at];
}

static void do_task(void *user, int task, int thread) {
  (void)thread;
  const job *j = user;
  const int first = task * j->batches, left = j->crowd->batch_count - first;
  const int end = first + (left < j->batches ? left : j->batches);
  if (j->out)
    ANIM_DISPATCH(anim_crowd_matrices_kernel)(j->crowd, first, end, j->out);
  else if (j->crowd->choreographed > 0)
    for (int i = first; i < end; i++)
      wave_rows(j->crowd, i, j->seconds);
  else
    ANIM_DISPATCH_BULK(anim_crowd_kernel, j->crowd->count)(j->crowd, first, end, j->seconds);
  if (!j->out && j->crowd->scored > 0)
    ANIM_DISPATCH_BULK(anim_crowd_puppet_kernel, j->crowd->count)(j->crowd, first, end, j->seconds);
}

/* `cost` is one figure's. */
static void run(anim_context *context, anim_adaptive_threads *threads, job *j, int cost) {
  const int count = j->crowd->batch_count;
  if (context && context->workers.count > 1 && (int64_t)j->crowd->count * cost >= LEAST_SHARED) {
    j->batches = 1 + TASK / (cost * ANIM_CROWD_LANES);
    anim_adaptive_run(threads, &context->workers, do_task, j,
                      (count + j->batches - 1) / j->batches);
  } else if (count > 0) {
    j->batches = count;
    do_task(j, 0, 0);
  }
}

anim_status anim_crowd_apply_shared(anim_context *context, anim_crowd *crowd, double seconds,
                                    anim_error *err) {
  ANIM_TRY(anim_check_finite(seconds, "seconds", err));
  run(context, &crowd->dance_threads, &(job){crowd, .seconds = seconds},
      DANCE_COST + (crowd->scored > crowd->count / 2 ? SCORE_COST : 0));
  return ANIM_OK;
}

anim_status anim_crowd_apply(anim_crowd *crowd, double seconds, anim_error *err) {
  return anim_crowd_apply_shared(NULL, crowd, seconds, err);
}

static float danced(const anim_crowd *crowd, int figure, int row) {
  return anim_crowd_rows(crowd, figure / ANIM_CROWD_LANES)[row][figure % ANIM_CROWD_LANES];
}

anim_status anim_crowd_rotation(const anim_crowd *crowd, int figure, int joint, double *out,
                                anim_error *err) {
  const anim_skeleton *skeleton = crowd->skeleton;
  ANIM_TRY(check_figure(crowd, figure, err));
  ANIM_TRY(anim_check_joint(skeleton, joint, err));
  for (int c = 0; c < 4; c++)
    out[c] = skeleton->stance.rotation[joint][c];
  const anim_puppet *puppet = &skeleton->puppet;
  for (const anim_node *node = puppet->nodes; node < puppet->nodes + puppet->count; node++)
    for (int c = 0; c < 4 && node->joint == joint; c++)
      out[c] = danced(crowd, figure, ANIM_ROW_ROTATIONS + 4 * node->slot + c);
  return ANIM_OK;
}

static void write_figure(const anim_crowd *crowd, int figure, anim_pose *out) {
  const anim_skeleton *skeleton = crowd->skeleton;
  const anim_puppet *puppet = &skeleton->puppet;
  const anim_locals *to = &out->locals;
  anim_locals_copy(to, &skeleton->stance, skeleton->slots);
  for (const anim_node *node = puppet->nodes; node < puppet->nodes + puppet->count; node++)
    for (int c = 0; c < 4 && node->joint >= 0; c++)
      to->rotation[node->joint][c] = danced(crowd, figure, ANIM_ROW_ROTATIONS + 4 * node->slot + c);
  const float shift[] = {danced(crowd, figure, 0), danced(crowd, figure, 1),
                         danced(crowd, figure, 2)};
  anim_dancer_shift(skeleton, shift, to->position[skeleton->dancer.hips]);
  anim_puppet_attach(&(anim_pose){crowd->skeleton, .locals = *to}, true);
}

anim_status anim_crowd_pose(const anim_crowd *crowd, int figure, anim_pose *out, anim_error *err) {
  ANIM_TRY(check_figure(crowd, figure, err));
  ANIM_TRY(anim_check_hierarchy(crowd->skeleton, out->skeleton, "pose", err));
  write_figure(crowd, figure, out);
  return ANIM_OK;
}

anim_status anim_crowd_matrices_shared(anim_context *context, anim_crowd *crowd,
                                       const anim_buffer *out, anim_error *err) {
  const int joints = crowd->skeleton->count;
  ANIM_TRY(anim_check_room(out, (size_t)joints * 16 * (size_t)crowd->count, "out", err));
  run(context, &crowd->matrix_threads, &(job){crowd, .out = out->data}, joints);
  anim_loose_mend_matrices(crowd->skeleton, out->data, (size_t)crowd->count);
  /* Those are rigid with their limbs, but a score turns its hands and feet. */
  for (int i = 0; crowd->spare && i < crowd->count; i++) {
    if (!crowd->batches[i / ANIM_CROWD_LANES].scores[i % ANIM_CROWD_LANES])
      continue;
    const size_t size = (size_t)joints * 16;
    write_figure(crowd, i, crowd->spare);
    anim_pose_matrices(crowd->spare, &(anim_buffer){out->data + size * (size_t)i, size}, NULL);
  }
  return ANIM_OK;
}

anim_status anim_crowd_matrices(anim_crowd *crowd, const anim_buffer *out, anim_error *err) {
  return anim_crowd_matrices_shared(NULL, crowd, out, err);
}
