#include "simd/dance.h"

#include "core/rig/skeleton.h"
#include "simd/dance_math.h"

static const float orders[ANIM_BALLS] = {1, 1, 1, 1, -1, -1, 1, 1};
static const float shares[ANIM_BALLS] = {1, 1, 1, 1, DANCE_NECK_SHARE, DANCE_HEAD_SHARE, 1, 1};

/* The order of these operations is the formula's, so that a step falls on the same side of a
   frame's time as it does for anim_wave. */
WIDE_INLINE wide_double cycles(const anim_waves *waves, int at, double beat, double lag) {
  const wide_double lagged = beat - wide_double_load(waves->link + at) * lag;
  return (lagged + wide_double_load(waves->shift + at)) / wide_double_load(waves->beats + at) +
         wide_double_load(waves->phase + at);
}

WIDE_INLINE wide sine(const anim_waves *waves, int lane, double beat, double lag, double steps) {
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++) {
    const wide_double u = cycles(waves, lane + i * WIDE_PART_LANES, beat, lag);
    parts[i] = dance_fold(steps > 0 ? dance_step(u, steps + (wide_double){0}) : u);
  }
  return dance_sine(wide_narrow(parts));
}

WIDE_INLINE wide hold(const anim_waves *waves, int lane, double beat, double lag) {
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++)
    parts[i] = dance_wrap(cycles(waves, lane + i * WIDE_PART_LANES, beat, lag));
  return dance_hold(wide_narrow(parts));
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
    const anim_recipe *recipe = &dancer->recipes[i];
    const float(*m)[3] = recipe->axes;
    const wide4 q = dance_mix(recipe, turns);
    const wide4 turn = {m[0][0] * q.x + m[1][0] * q.y + m[2][0] * q.z,
                        m[0][1] * q.x + m[1][1] * q.y + m[2][1] * q.z,
                        m[0][2] * q.x + m[1][2] * q.y + m[2][2] * q.z, q.w};
    float *rotation = rotations + (ptrdiff_t)recipe->joint * 4;
    wide_scatter4(rotation, first, rotation_mul(wide_gather4(rotation, first), turn));
  }
}

void WIDE_NAME(anim_dance_kernel)(const anim_routine *routine, anim_pose *pose, double beat,
                                  double lag, float weight) {
  const anim_dancer *dancer = &pose->skeleton->dancer;
  float *rotations = pose->locals.rotation[0];
  const double steps = routine->opts.steps;
  float turns[ANIM_DANCE_LANES][4];
  for (int lane = 0; lane < ANIM_BALLS; lane += WIDE_LANES) {
    wide side = sine(&routine->side, lane, beat, lag, steps);
    wide nod = sine(&routine->nod, lane, beat, lag, steps);
    wide hinge = sine(&routine->hinge, lane, beat, lag, steps);
    if (routine->exponent != 1) {
      const wide exponent = wide_splat(routine->exponent);
      side = dance_shape(side, exponent);
      nod = dance_shape(nod, exponent);
      hinge = dance_shape(hinge, exponent);
    }
    side *= weight;
    nod *= weight;
    wide yaw = wide_load(routine->yaw + lane);
    if (routine->spots)
      yaw -= wide_load(routine->spot + lane) * hold(&routine->side, lane, beat, lag);
    const wide roll =
        wide_load(routine->roll + lane) * side + wide_load(routine->roll_base + lane) * weight;
    wide4 q =
        dance_turn(dance_half(roll), dance_half(yaw * side),
                   dance_half(wide_load(routine->pitch + lane) * nod), wide_load(orders + lane));
    const wide bend =
        wide_load(routine->bend + lane) * hinge + wide_load(routine->bend_base + lane);
    const dance_angle x = dance_half(bend * weight);
    turn_hinges(dancer, ANIM_BALLS + lane, rotations, x);
    if (routine->turns_head)
      q = dance_share(q, wide_load(shares + lane));
    turn_balls(dancer, lane, rotations, q);
    if (dancer->mixed_count > 0) {
      wide_store4(turns[lane], 4, q);
      wide_store4(turns[ANIM_BALLS + lane], 4, (wide4){.x = x.s, .w = x.c});
    }
    if (lane == ANIM_ROLE_HIPS) {
      float *position = pose->locals.position[dancer->hips];
      const quad move = quad_load(dancer->moves[0]) * (routine->swing * side[0]) +
                        quad_load(dancer->moves[1]) * (routine->bob * nod[0]);
      quad_store(position, quad_load(position) + move);
    }
  }
  if (dancer->mixed_count > 0)
    turn_mixed(dancer, rotations, turns);
}
