#include "simd/dance.h"

#include "core/rig/skeleton.h"
#include "simd/dance_math.h"
#include "simd/wide_lookup.h"

/* One figure is a single long chain of steps, so its time is that chain's latency. Each step is
   done for all the vectors before the next, which lets the processor overlap them. */
enum { GROUPS = ANIM_BALLS / WIDE_LANES }; /* vectors for a value of each ball */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): i is a name to declare */
#define EACH(i, count) WIDE_UNROLL for (int i = 0; (i) < (count); (i)++)

static const float orders[ANIM_BALLS] = {1, 1, 1, 1, -1, -1, 1, 1};

/* The order of these operations is the formula's, so that a step or a zero falls on the same side
   of a frame's time as it does for anim_wave. */
WIDE_INLINE void find_cycles(const anim_routine *routine, double beat, double lag,
                             wide_double (*cycles)[WIDE_PARTS]) {
  const anim_waves *waves = &routine->waves;
#define PART(field) wide_double_load(waves->field + (ptrdiff_t)i * WIDE_PART_LANES)
#define CYCLE cycles[i / WIDE_PARTS][i % WIDE_PARTS]
  enum { PARTS = ANIM_WAVES / WIDE_PART_LANES };
  EACH(i, PARTS) CYCLE = (beat - PART(link) * lag) + PART(shift);
  if (routine->divides) {
    EACH(i, PARTS) CYCLE = CYCLE / PART(beats) + PART(phase);
  } else {
    EACH(i, PARTS) CYCLE = CYCLE * PART(inverse) + PART(phase);
  }
#undef CYCLE
#undef PART
}

WIDE_INLINE wide hold(const wide_double cycles[WIDE_PARTS]) {
  wide_double parts[WIDE_PARTS];
  EACH(i, WIDE_PARTS) parts[i] = dance_wrap(cycles[i]);
  return dance_hold(wide_narrow(parts));
}

WIDE_INLINE void find_waves(const anim_routine *routine, wide_double (*cycles)[WIDE_PARTS],
                            wide *waves) {
  if (routine->opts.steps > 0) {
    const wide_double steps = routine->opts.steps - (wide_double){0};
    const wide_double step = routine->step - (wide_double){0};
    EACH(g, 2 * GROUPS) EACH(i, WIDE_PARTS) cycles[g][i] = dance_step(cycles[g][i], steps, step);
  }
  EACH(g, 2 * GROUPS) EACH(i, WIDE_PARTS) cycles[g][i] = dance_fold(cycles[g][i]);
  EACH(g, 2 * GROUPS) waves[g] = dance_quarters(cycles[g]);
  if (routine->exponent == 1) {
    EACH(g, 2 * GROUPS) waves[g] = dance_sine(waves[g]);
    return;
  }
  wide logs[2 * GROUPS];
  EACH(g, 2 * GROUPS) logs[g] = dance_log_sine(waves[g]);
  EACH(g, 2 * GROUPS) waves[g] = dance_shape(waves[g], logs[g], wide_splat(routine->exponent));
}

/* In each lane, the one of eight waves that `from` names. */
WIDE_INLINE wide pick(const wide waves[GROUPS], const int32_t *from) {
#if WIDE_HAS_PICK
  return wide_pick(waves[0], (wide_int)wide_load((const float *)from));
#else
  wide picked = {0};
  EACH(i, WIDE_LANES) picked[i] = waves[from[i] / WIDE_LANES][from[i] % WIDE_LANES];
  return picked;
#endif
}

WIDE_INLINE wide axis(const anim_dancer *dancer, int which, int component, int lane) {
  return wide_load(dancer->axes[which][component] + lane);
}

WIDE_INLINE wide into_joint(const anim_dancer *dancer, int component, int lane, wide4 q) {
  return axis(dancer, 0, component, lane) * q.x + axis(dancer, 1, component, lane) * q.y +
         axis(dancer, 2, component, lane) * q.z;
}

WIDE_INLINE void turn_joints(const anim_dancer *dancer, int lane, float *rotations, wide4 turn) {
  const int32_t *offsets = dancer->offsets + lane;
  wide_scatter4(rotations, offsets, rotation_mul(wide_gather4(rotations, offsets), turn));
}

WIDE_INLINE void turn_balls(const anim_dancer *dancer, int lane, float *rotations, wide4 q) {
  turn_joints(dancer, lane, rotations,
              (wide4){into_joint(dancer, 0, lane, q), into_joint(dancer, 1, lane, q),
                      into_joint(dancer, 2, lane, q), q.w});
}

WIDE_INLINE void turn_hinges(const anim_dancer *dancer, int lane, float *rotations, dance_angle x) {
  turn_joints(dancer, lane, rotations,
              (wide4){axis(dancer, 0, 0, lane) * x.s, axis(dancer, 0, 1, lane) * x.s,
                      axis(dancer, 0, 2, lane) * x.s, x.c});
}

/* The few joints of a fitted rig that take more than their own lane. Every lane does the same. */
static void turn_mixed(const anim_dancer *dancer, float *rotations, float (*lanes)[4]) {
  static const int32_t first[ANIM_MAX_LANES] = {0};
  wide4 turns[ANIM_DANCE_ROLES];
  for (int lane = 0; lane < ANIM_DANCE_ROLES; lane++)
    turns[lane] = wide_gather4(lanes[lane], first);
  for (int i = 0; i < dancer->mixed_count; i++) {
    const anim_joint_rule *rule = &dancer->rules[i];
    const float(*m)[3] = rule->axes;
    const wide4 q = dance_mix(rule, turns);
    const wide4 turn = {m[0][0] * q.x + m[1][0] * q.y + m[2][0] * q.z,
                        m[0][1] * q.x + m[1][1] * q.y + m[2][1] * q.z,
                        m[0][2] * q.x + m[1][2] * q.y + m[2][2] * q.z, q.w};
    float *rotation = rotations + (ptrdiff_t)rule->joint * 4;
    wide_scatter4(rotation, first, rotation_mul(wide_gather4(rotation, first), turn));
  }
}

WIDE_INLINE void move_hips(const anim_dancer *dancer, anim_pose *pose, float x, float y) {
  float *position = pose->locals.position[dancer->hips];
  quad_store(position, quad_load(position) +
                           (quad_load(dancer->moves[0]) * x + quad_load(dancer->moves[1]) * y));
}

void WIDE_NAME(anim_dance_kernel)(const anim_routine *routine, anim_pose *pose, double beat,
                                  double lag, float weight) {
  const anim_dancer *dancer = &pose->skeleton->dancer;
  float *rotations = pose->locals.rotation[0];
  wide_double cycles[2 * GROUPS][WIDE_PARTS];
  wide holds[GROUPS], sides[2 * GROUPS];
  const wide *nods = sides + GROUPS;
  find_cycles(routine, beat, lag, cycles);
  EACH(g, GROUPS) holds[g] = routine->spots ? hold(cycles[g]) : (wide){0};
  find_waves(routine, cycles, sides);
  move_hips(dancer, pose, routine->swing * weight * sides[0][0],
            routine->bob * weight * nods[0][0]);

  float turns[ANIM_DANCE_LANES][4];
  EACH(g, GROUPS) {
    const int lane = g * WIDE_LANES;
#define AMOUNT(field) (wide_load(routine->field + lane) * weight)
    wide roll = AMOUNT(roll) * sides[g] + AMOUNT(roll_base);
    wide yaw = (AMOUNT(yaw) - AMOUNT(spot) * holds[g]) * sides[g];
    wide pitch = AMOUNT(pitch) * pick(nods, anim_nod_of + lane);
    wide bend = AMOUNT(bend) * pick(nods, anim_nod_of + ANIM_BALLS + lane) + AMOUNT(bend_base);
#undef AMOUNT
    if (anim_routine_winds(routine, weight)) {
      roll = dance_unwind(roll);
      yaw = dance_unwind(yaw);
      pitch = dance_unwind(pitch);
      bend = dance_unwind(bend);
    }
    const dance_angle y = dance_half(yaw), z = dance_half(roll);
    wide4 q = dance_turn(z, y, dance_half(pitch), wide_load(orders + lane));
    const dance_angle x = dance_half(bend);
    if (routine->turns_head)
      q = dance_share(q, lane, true);
    turn_hinges(dancer, ANIM_BALLS + lane, rotations, x);
    turn_balls(dancer, lane, rotations, q);
    if (dancer->mixed_count > 0) {
      wide_store4(turns[lane], 4, q);
      wide_store4(turns[ANIM_BALLS + lane], 4, (wide4){.x = x.s, .w = x.c});
    }
  }
  if (dancer->mixed_count > 0)
    turn_mixed(dancer, rotations, turns);
}
