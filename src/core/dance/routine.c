#include "core/dance/routine.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/dance/choreography.h"
#include "core/dance/moves.h"
#include "core/dance/wave.h"
#include "core/rig/loose.h"
#include "simd/dance.h"
#include <math.h>

#define KEY(name)                                                                                  \
  { #name, offsetof(anim_routine_opts, name) }
const anim_routine_key anim_routine_keys[ANIM_ROUTINE_KEYS + 1] = {
    KEY(bpm),        KEY(lag),           KEY(shape),       KEY(steps),         KEY(hip_swing),
    KEY(hip_bob),    KEY(hip_bob_beats), KEY(hip_roll),    KEY(hip_yaw),       KEY(hip_pitch),
    KEY(spine_roll), KEY(spine_yaw),     KEY(spine_pitch), KEY(spine_counter), KEY(head_yaw),
    KEY(head_roll),  KEY(head_bob),      KEY(head_pitch),  KEY(spot),          KEY(arm_beats),
    KEY(arm_out),    KEY(arm_swing),     KEY(elbow),       KEY(knee),          {0}};

static float turns(double radians) { return (float)(radians / (2 * M_PI)); }

/* Gives what to multiply the wave's amplitudes by: 0 for a wave that is off. */
static double set_wave(anim_routine *routine, int lane, int link, double late, double beats,
                       double phase) {
  anim_waves *waves = &routine->waves;
  const bool on = beats > ANIM_OFF;
  waves->link[lane] = link;
  waves->shift[lane] = late * beats;
  waves->beats[lane] = on ? beats : 1;
  waves->inverse[lane] = 1 / waves->beats[lane];
  waves->phase[lane] = phase;
  int power;
  routine->divides |= frexp(waves->beats[lane], &power) != 0.5;
  return on;
}

static double set_nod(anim_routine *routine, int role, int link, double late, double beats,
                      double phase) {
  return set_wave(routine, ANIM_BALLS + anim_nod_of[role], link, late, beats, phase);
}

static void set_trunk(anim_routine *routine, int lane, int link, double roll, double yaw,
                      double pitch) {
  set_wave(routine, lane, link, 0, 2, 0);
  const double bobs = set_nod(routine, lane, link, 0, routine->opts.hip_bob_beats, 0.25);
  routine->roll[lane] = turns(roll);
  routine->yaw[lane] = turns(yaw);
  routine->pitch[lane] = turns(pitch * bobs);
}

/* A turn of (0.5 + 0.5·on·wave)·most. */
static void set_hinge(anim_routine *routine, int role, double on, double most) {
  routine->bend[role - ANIM_BALLS] = turns(0.5 * most * on);
  routine->bend_base[role - ANIM_BALLS] = turns(0.5 * most);
}

/* Each right role is numbered just after the left one. */
static void set_limbs(anim_routine *routine, int right) {
  const anim_routine_opts *o = &routine->opts;
  const double side = right ? 1 : -1, late = right ? 0 : 0.5;
  const int arm = ANIM_ROLE_UPPER_ARM_L + right, thigh = ANIM_ROLE_THIGH_L + right;
  set_wave(routine, arm, ANIM_ARM_LINK, late, o->arm_beats, 0);
  const double swings = set_nod(routine, arm, ANIM_ARM_LINK, late, o->arm_beats, 0);
  const double swing = o->arm_swing * swings;
  routine->roll[arm] = turns(-side * 0.35 * swing);
  routine->roll_base[arm] = turns(-side * o->arm_out);
  routine->pitch[arm] = turns(swing);
  set_hinge(routine, ANIM_ROLE_FOREARM_L + right, swings, -fabs(o->elbow));

  const double knee = o->knee > ANIM_OFF ? o->knee : 0;
  const double bobs = set_nod(routine, thigh, 0, late, o->hip_bob_beats, 0.25);
  set_hinge(routine, thigh, bobs, -knee / 2);
  set_hinge(routine, ANIM_ROLE_SHIN_L + right, bobs, knee);
}

static float reach_of(const anim_routine *r) {
  float reach = 0;
  for (int i = 0; i < ANIM_BALLS; i++) {
    reach = fmaxf(reach, fabsf(r->roll[i]) + fabsf(r->roll_base[i]));
    reach = fmaxf(reach, fabsf(r->yaw[i]) + fabsf(r->spot[i]));
    reach = fmaxf(reach, fabsf(r->bend[i]) + fabsf(r->bend_base[i]));
    reach = fmaxf(reach, fabsf(r->pitch[i]));
  }
  return reach;
}

static void compile(anim_routine *routine) {
  const anim_routine_opts *o = &routine->opts;
  set_trunk(routine, ANIM_ROLE_HIPS, 0, o->hip_roll, o->hip_yaw, o->hip_pitch);
  for (int k = 1; k <= 3; k++)
    set_trunk(routine, ANIM_ROLE_HIPS + k, k, o->spine_roll / 3,
              (o->spine_yaw - o->hip_yaw * o->spine_counter) / 3, o->spine_pitch / 3);
  routine->spots = o->spot > ANIM_OFF;
  for (int lane = ANIM_ROLE_NECK; lane <= ANIM_ROLE_HEAD; lane++) {
    set_trunk(routine, lane, ANIM_HEAD_LINK, o->head_roll, o->head_yaw,
              o->head_bob + o->head_pitch);
    routine->spot[lane] = routine->spots ? turns((o->hip_yaw + o->spine_yaw) * o->spot) : 0;
    routine->turns_head = routine->roll[lane] != 0 || routine->yaw[lane] != 0 ||
                          routine->pitch[lane] != 0 || routine->spots;
  }
  set_limbs(routine, 0);
  set_limbs(routine, 1);
  routine->reach = reach_of(routine);
  routine->step = o->steps > 0 ? 1 / o->steps : 0;
  routine->swing = (float)-o->hip_swing;
  routine->bob = o->hip_bob_beats > ANIM_OFF ? (float)o->hip_bob : 0;
  routine->exponent = o->steps > 0 ? 1 : (float)fmin(1 / o->shape, 1e30);
}

anim_status anim_check_amplitude(double value, const char *name, anim_error *err) {
  ANIM_TRY(anim_check_finite(value, name, err));
  if (fabs(value) > ANIM_MAX_AMPLITUDE)
    return anim_fail(err, ANIM_LIMIT, "%s: %s is past the limit of %d either way", name,
                     anim_show(value).text, ANIM_MAX_AMPLITUDE);
  return ANIM_OK;
}

static anim_status check(const anim_routine_opts *opts, anim_error *err) {
  for (const anim_routine_key *key = anim_routine_keys; key->name; key++)
    ANIM_TRY(anim_check_amplitude(anim_routine_value(opts, key), key->name, err));
  ANIM_TRY(anim_check_positive(opts->bpm, "bpm", err));
  ANIM_TRY(anim_check_positive(opts->shape, "shape", err));
  if (opts->steps != 0 && opts->steps < 3)
    return anim_fail(err, ANIM_INVALID,
                     "steps: expected 0, or 3 and more (fewer would stand still), got %s",
                     anim_show(opts->steps).text);
  return ANIM_OK;
}

void anim_routine_defaults(anim_routine_opts *out, size_t size) {
  static const anim_routine_opts defaults = {sizeof defaults, .bpm = 100,         .lag = 0.05,
                                             .shape = 1,      .hip_bob_beats = 1, .arm_beats = 2,
                                             .beats = 4};
  anim_opts_copy(out, size, &defaults);
}

void anim_footstep_defaults(anim_footstep *out) {
  *out = (anim_footstep){.time = 0.5, .lift = 0.07};
}

void anim_key_pose_defaults(anim_key_pose *out) {
  const anim_arm_pose arm = {.elbow = {0.6, -0.6, -0.5}};
  *out = (anim_key_pose){.time = ANIM_MAX_AMPLITUDE, .arms = {arm, arm}};
}

anim_status anim_routine_new(const anim_routine_opts *opts, anim_routine **out, anim_error *err) {
  anim_routine_opts all;
  anim_routine_defaults(&all, sizeof all);
  anim_opts_copy(&all, sizeof all, opts);
  ANIM_TRY(check(&all, err));
  anim_score *score;
  ANIM_TRY(anim_score_new(&all, &score, err));
  anim_routine *routine = anim_alloc(1, sizeof *routine);
  if (!routine) {
    anim_score_free(score);
    return anim_no_memory(err);
  }
  routine->score = score;
  routine->opts = all;
  routine->opts.footwork = NULL;
  routine->opts.poses = NULL;
  compile(routine);
  *out = routine;
  return ANIM_OK;
}

void anim_routine_free(anim_routine *routine) {
  if (routine)
    anim_score_free(routine->score);
  anim_free(routine);
}

anim_status anim_routine_travel(const anim_routine *routine, double beat,
                                const anim_skeleton *skeleton, double *out, anim_error *err) {
  ANIM_TRY(anim_check_finite(beat, "beat", err));
  const anim_score *score = routine->score;
  const anim_floor_place place =
      score ? anim_score_place(score, anim_score_find(score, beat)) : (anim_floor_place){0};
  const double size = skeleton ? skeleton->puppet.stride * skeleton->figure.metre : 1;
  out[0] = place.x * size;
  out[1] = place.z * size;
  out[2] = place.turn * 2 * M_PI;
  return ANIM_OK;
}

anim_status anim_check_dancer(const anim_skeleton *skeleton, anim_error *err) {
  return skeleton->dancer.misfit ? anim_check_fitted(skeleton, "the skeleton", err) : ANIM_OK;
}

static void wave(const anim_routine *routine, anim_pose *pose, double beat, double bpm,
                 float weight) {
  const double lag = routine->opts.lag * bpm / 60;
  if (pose->skeleton->body.loose_count == 0) {
    ANIM_DISPATCH(anim_dance_kernel)(routine, pose, beat, lag, weight);
    return;
  }
  const anim_loose_hold hold = anim_loose_note(pose->skeleton, &pose->locals);
  ANIM_DISPATCH(anim_dance_kernel)(routine, pose, beat, lag, weight);
  anim_loose_follow(pose->skeleton, &pose->locals, &hold);
}

void anim_routine_wave(const anim_routine *routine, anim_pose *pose, double beat, double bpm,
                       float weight) {
  anim_routine spare;
  if (anim_routine_has_rows(routine))
    routine = anim_choreography_waves(routine->score, &beat, &spare);
  wave(routine, pose, beat, bpm, weight);
}

/* Out of line, so that a routine of waves does not pay for its frame. */
__attribute__((noinline)) static void perform(const anim_routine *routine, anim_pose *pose,
                                              double beat, float weight) {
  anim_puppet_state before;
  float channels[ANIM_CHANNELS] = {0};
  anim_moves_read_legs(pose, &before);
  anim_routine_wave(routine, pose, beat, routine->opts.bpm, weight);
  ANIM_DISPATCH(anim_score_kernel)(routine->score, beat, weight, channels);
  anim_moves_apply(pose, channels, &before, 1, 0);
}

anim_status anim_routine_apply(const anim_routine *routine, anim_pose *pose, double seconds,
                               double weight, anim_error *err) {
  if (!(isfinite(seconds) && fabs(weight) <= ANIM_MAX_AMPLITUDE)) {
    ANIM_TRY(anim_check_finite(seconds, "seconds", err));
    return anim_check_amplitude(weight, "weight", err);
  }
  ANIM_TRY(anim_check_dancer(pose->skeleton, err));
  const double bpm = routine->opts.bpm;
  if (weight > ANIM_OFF && routine->score)
    perform(routine, pose, seconds * bpm / 60, (float)weight);
  else if (weight > ANIM_OFF)
    wave(routine, pose, seconds * bpm / 60, bpm, (float)weight);
  return ANIM_OK;
}
