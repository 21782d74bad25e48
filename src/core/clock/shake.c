/* Screen shake. It uses only exactly rounded arithmetic, so each platform gives the same bits. */
#include "core/clock/shake.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include <math.h>
#include <string.h>

static const double MOMENT = 1e-9; /* seconds: ten steps of 0.1 end a shake of 1 */
static const double MAX_FREQUENCY = 1e6, MAX_AGE = 1e200;
static const double PHASE_PERIOD = 0x1p40;
enum { AXES = 3 };

/* The output function of Steele, Lea and Flood's SplitMix64. */
static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

/* In [0, 1). */
static double random_at(uint64_t key, int64_t knot) {
  return (double)(int64_t)(scramble(key + (uint64_t)knot * 0x9e3779b97f4a7c15U) >> 11) * 0x1p-53;
}

static double smooth_mix(double from, double to, double t) {
  return from + (to - from) * (t * t * (3 - 2 * t));
}

/* Oscillates between peaks of alternating sign and random height, one for each unit of phase. The
   phase drifts slowly, or the axes would stay in sync and the shake would run along a diagonal. */
static double noise(uint64_t key, double phase) {
  const double slow = phase / 6;
  const int64_t bend = (int64_t)slow;
  phase += 2 * smooth_mix(random_at(~key, bend), random_at(~key, bend + 1), slow - (double)bend);
  const int64_t peak = (int64_t)phase;
  const double swing = smooth_mix(0.3 + 0.7 * random_at(key, peak),
                                  -0.3 - 0.7 * random_at(key, peak + 1), phase - (double)peak);
  return peak % 2 ? -swing : swing;
}

void anim_shake_defaults(anim_shake_opts *out, size_t size) {
  const anim_shake_opts defaults = {
      .size = sizeof defaults, .amplitude = 10, .angle = NAN, .frequency = 12, .decay = 1};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_shake_init(anim_shake *shake, const anim_shake_opts *opts, anim_error *err) {
  anim_shake_opts own;
  anim_shake_defaults(&own, sizeof own);
  if (opts)
    anim_opts_copy(&own, sizeof own, opts);
  if (isnan(own.angle))
    own.angle = own.amplitude / 200;
  ANIM_TRY(anim_check_not_negative(own.amplitude, "amplitude", err));
  ANIM_TRY(anim_check_not_negative(own.angle, "angle", err));
  ANIM_TRY(anim_check_positive(own.frequency, "frequency", err));
  ANIM_TRY(anim_check_not_negative(own.decay, "decay", err));
  ANIM_TRY(anim_check_finite(own.seed, "seed", err));
  if (own.frequency > MAX_FREQUENCY)
    return anim_fail(err, ANIM_LIMIT, "frequency: %s is past the limit of 1000000",
                     anim_show(own.frequency).text);
  uint64_t bits = 0;
  if (own.seed != 0) /* -0 is 0 */
    memcpy(&bits, &own.seed, sizeof bits);
  *shake = (anim_shake){.opts = own, .key = scramble(bits)};
  return ANIM_OK;
}

anim_status anim_shake_new(const anim_shake_opts *opts, anim_shake **out, anim_error *err) {
  anim_shake checked;
  ANIM_TRY(anim_shake_init(&checked, opts, err));
  anim_shake *shake = anim_alloc(1, sizeof *shake);
  if (!shake)
    return anim_no_memory(err);
  *shake = checked;
  *out = shake;
  return ANIM_OK;
}

void anim_shake_free(anim_shake *shake) { anim_free(shake); }

bool anim_shake_done(const anim_shake *shake) { return shake->age >= shake->life - MOMENT; }

static double level_now(const anim_shake *shake) {
  return anim_shake_done(shake) ? 0 : shake->level - shake->opts.decay * shake->age;
}

/* A new impulse ramps in over a quarter of a period, so that the picture never jumps. */
static double strength_now(const anim_shake *shake) {
  if (anim_shake_done(shake))
    return 0;
  const double level = level_now(shake);
  const double attack = fmin(0.25 / shake->opts.frequency, shake->life / 2);
  return shake->age < attack ? smooth_mix(shake->strength, level * level, shake->age / attack)
                             : level * level;
}

static double phase_now(const anim_shake *shake) {
  const double phase = shake->phase + 2 * shake->opts.frequency * shake->age;
  return phase < PHASE_PERIOD ? phase : fmod(phase, PHASE_PERIOD);
}

static void restart(anim_shake *shake, double level) {
  shake->strength = strength_now(shake);
  shake->phase = phase_now(shake);
  shake->level = level;
  shake->age = shake->age_lost = 0;
  if (level == 0)
    shake->life = 0;
  else
    shake->life = shake->opts.decay > 0 ? level / shake->opts.decay : INFINITY;
}

anim_status anim_shake_add(anim_shake *shake, double amount, anim_error *err) {
  ANIM_TRY(anim_check_not_negative(amount, "amount", err));
  if (amount > 0)
    restart(shake, fmin(level_now(shake) + amount, 1));
  return ANIM_OK;
}

void anim_shake_stop(anim_shake *shake) { restart(shake, 0); }

anim_status anim_shake_update(anim_shake *shake, double dt, double *out, anim_error *err) {
  ANIM_TRY(anim_check_not_negative(dt, "dt", err));
  const double step = dt + shake->age_lost, age = shake->age + step;
  const double end = shake->life < MAX_AGE ? shake->life : MAX_AGE;
  shake->age_lost = age < end ? step - (age - shake->age) : 0;
  shake->age = age < end ? age : end;
  const double strength = strength_now(shake), phase = phase_now(shake);
  for (int axis = 0; axis < AXES; axis++) {
    const double reach = strength * (axis == 2 ? shake->opts.angle : shake->opts.amplitude);
    out[axis] = reach > 0 ? reach * noise(scramble(shake->key + 1 + (uint64_t)axis), phase) : 0;
  }
  return ANIM_OK;
}
