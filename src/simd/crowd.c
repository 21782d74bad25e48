/* The dance of many figures: each lane is one of them. Each stage is a loop of short, independent
   chains, which the processor overlaps; one long chain for each wave would leave it idle. */
#include "core/dance/crowd.h"

#include "simd/dance_math.h"

/* WIDE_LANES figures of a batch. */
typedef struct figures {
  const anim_crowd_batch *batch;
  anim_crowd_row *rows;
  int at;
} figures;

/* The waves: S and V at each link, the right arm's, and the left arm's and leg's. */
enum { S, V = S + ANIM_HEAD_LINK + 1, ARM_R = V + ANIM_HEAD_LINK + 1, ARM_L, LEG_L, WAVES };

#define OWN(field) wide_load(f->batch->field + f->at)
#define PART(field) wide_double_load(f->batch->field + f->at + (ptrdiff_t)part * WIDE_PART_LANES)

/* The order of these operations is the formula's, so that a step falls on the same side of a
   frame's time as it does for anim_wave. */
WIDE_INLINE void find_cycles(const figures *f, double seconds,
                             wide_double cycles[WAVES][WIDE_PARTS]) {
  WIDE_UNROLL
  for (int part = 0; part < WIDE_PARTS; part++) {
    const wide_double beat = (seconds + PART(offset)) * PART(bpm) / 60.0, lag = PART(lag);
    const wide_double bob = PART(bob_beats), arm = PART(arm_beats);
    WIDE_UNROLL
    for (int link = 0; link <= ANIM_HEAD_LINK; link++) {
      const wide_double lagged = link == 0 ? beat : beat - (double)link * lag;
      cycles[S + link][part] = lagged * 0.5;
      cycles[V + link][part] = lagged / bob + 0.25;
    }
    const wide_double lagged = beat - (double)ANIM_ARM_LINK * lag;
    cycles[ARM_R][part] = lagged / arm;
    if (f->batch->stepped) {
      cycles[ARM_L][part] = (lagged + 0.5 * arm) / arm;
      cycles[LEG_L][part] = (beat + 0.5 * bob) / bob + 0.25;
    }
  }
}

WIDE_INLINE wide hold(const wide_double cycles[WIDE_PARTS]) {
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int part = 0; part < WIDE_PARTS; part++)
    parts[part] = dance_wrap(cycles[part]);
  return dance_hold(wide_narrow(parts));
}

WIDE_INLINE void take_steps(const figures *f, wide_double cycles[WAVES][WIDE_PARTS]) {
  for (int part = 0; part < WIDE_PARTS; part++) {
    const wide_long stepped = (wide_long)(PART(steps) > 0.0);
    const wide_double steps = wide_double_max(PART(steps), 1.0 + (wide_double){0});
    const wide_double step = 1.0 / steps;
    for (int i = 0; i < WAVES; i++)
      cycles[i][part] =
          wide_double_select(stepped, dance_step(cycles[i][part], steps, step), cycles[i][part]);
  }
}

WIDE_INLINE void find_waves(const figures *f, wide_double cycles[WAVES][WIDE_PARTS],
                            wide waves[WAVES]) {
  const int count = f->batch->stepped ? WAVES : ARM_L;
  if (f->batch->stepped)
    take_steps(f, cycles);
  for (int i = 0; i < count; i++) {
    wide_double folded[WIDE_PARTS];
    WIDE_UNROLL
    for (int part = 0; part < WIDE_PARTS; part++)
      folded[part] = dance_fold(cycles[i][part]);
    waves[i] = dance_quarters(folded);
  }
  if (f->batch->shaped) {
    wide logs[WAVES];
    for (int i = 0; i < count; i++)
      logs[i] = dance_log_sine(waves[i]);
    for (int i = 0; i < count; i++)
      waves[i] = dance_shape(waves[i], logs[i], OWN(exponent));
  } else {
    for (int i = 0; i < count; i++)
      waves[i] = dance_sine(waves[i]);
  }
  /* Half a cycle on, a wave without steps is its own negative. */
  if (!f->batch->stepped) {
    waves[ARM_L] = -waves[ARM_R];
    waves[LEG_L] = -waves[V];
  }
}

WIDE_INLINE void find_angles(const figures *f, const wide waves[WAVES], wide held,
                             dance_angle halves[ANIM_ANGLES]) {
  static const int hinge_waves[ANIM_HINGES] = {ARM_L, ARM_R, LEG_L, V, LEG_L, V};
  wide angles[ANIM_ANGLES];
  WIDE_UNROLL
  for (int link = 0; link <= ANIM_HEAD_LINK; link++) {
    const int i = 3 * link;
    const wide yaw = OWN(amplitudes[i + 1]);
    angles[i] = OWN(amplitudes[i]) * waves[S + link];
    angles[i + 1] = (link == ANIM_HEAD_LINK ? yaw - OWN(spot) * held : yaw) * waves[S + link];
    angles[i + 2] = OWN(amplitudes[i + 2]) * waves[V + link];
  }
  WIDE_UNROLL
  for (int right = 0; right < 2; right++) {
    const int i = ANIM_ANGLE_ARMS + 2 * right;
    const wide a = waves[right ? ARM_R : ARM_L];
    angles[i] = OWN(amplitudes[i]) * a + OWN(arm_bases[right]);
    angles[i + 1] = OWN(amplitudes[i + 1]) * a;
  }
  WIDE_UNROLL
  for (int i = 0; i < ANIM_HINGES; i++)
    angles[ANIM_ANGLE_HINGES + i] =
        OWN(amplitudes[ANIM_ANGLE_HINGES + i]) * waves[hinge_waves[i]] + OWN(hinge_bases[i]);
  for (int i = 0; f->batch->winds && i < ANIM_ANGLES; i++)
    angles[i] = dance_unwind(angles[i]);
  for (int i = 0; i < ANIM_ANGLES; i++)
    halves[i] = dance_half(angles[i]);
}

WIDE_INLINE void find_turns(const dance_angle halves[ANIM_ANGLES], wide4 *turns) {
  const dance_angle *a = halves + ANIM_ANGLE_HEAD;
  const wide4 gaze = dance_turn(a[0], a[1], a[2], wide_splat(-1));
  a = halves;
  for (int role = ANIM_ROLE_HIPS; role <= ANIM_ROLE_SPINE3; role++, a += 3)
    turns[role] = dance_turn(a[0], a[1], a[2], wide_splat(1));
  turns[ANIM_ROLE_NECK] = dance_share(gaze, ANIM_ROLE_NECK, false);
  turns[ANIM_ROLE_HEAD] = dance_share(gaze, ANIM_ROLE_HEAD, false);
  a = halves + ANIM_ANGLE_ARMS;
  for (int role = ANIM_ROLE_UPPER_ARM_L; role <= ANIM_ROLE_UPPER_ARM_R; role++, a += 2)
    turns[role] = (wide4){a[0].c * a[1].s, a[0].s * a[1].s, a[0].s * a[1].c, a[0].c * a[1].c};
  /* As a loop, its zeros become a slow string instruction. */
  WIDE_UNROLL
  for (int role = ANIM_BALLS; role < ANIM_DANCE_ROLES; role++, a++)
    turns[role] = (wide4){.x = a->s, .w = a->c};
}

WIDE_INLINE void turn_joint(const figures *f, int rule, const float (*map)[4], wide4 q,
                            bool hinge) {
  WIDE_UNROLL
  for (int c = 0; c < 4; c++) {
    const wide about_x = q.x * map[0][c] + q.w * map[3][c];
    wide_store(f->rows[ANIM_ROW_ROTATIONS + 4 * rule + c] + f->at,
               hinge ? about_x : about_x + (q.y * map[1][c] + q.z * map[2][c]));
  }
}

WIDE_INLINE void turn_joints(const anim_crowd *crowd, const figures *f, const wide4 *turns) {
  const anim_dancer *dancer = &crowd->skeleton->dancer;
  const int mixed = dancer->mixed_count, count = dancer->rule_count;
  for (int i = 0; i < mixed; i++)
    turn_joint(f, i, crowd->maps[i], dance_mix(&dancer->rules[i], turns), false);
  for (int i = mixed; i < count; i++) {
    const int lane = (int)dancer->rules[i].lanes[0];
    if (lane >= ANIM_BALLS)
      turn_joint(f, i, crowd->maps[i], turns[lane], true);
    else
      turn_joint(f, i, crowd->maps[i], turns[lane], false);
  }
}

WIDE_INLINE void dance(const anim_crowd *crowd, const figures *f, double seconds) {
  wide_double cycles[WAVES][WIDE_PARTS];
  wide waves[WAVES];
  dance_angle halves[ANIM_ANGLES];
  wide4 turns[ANIM_DANCE_ROLES];
  find_cycles(f, seconds, cycles);
  const wide held = hold(cycles[S + ANIM_HEAD_LINK]);
  find_waves(f, cycles, waves);
  wide_store(f->rows[0] + f->at, OWN(swing) * waves[S]);
  wide_store(f->rows[1] + f->at, OWN(bob) * waves[V]);
  find_angles(f, waves, held, halves);
  find_turns(halves, turns);
  turn_joints(crowd, f, turns);
}

void WIDE_NAME(anim_crowd_kernel)(const anim_crowd *crowd, int first, int end, double seconds) {
  for (int i = first; i < end; i++)
    for (int at = 0; at < ANIM_CROWD_LANES && i * ANIM_CROWD_LANES + at < crowd->count;
         at += WIDE_LANES)
      dance(crowd, &(figures){&crowd->batches[i], anim_crowd_rows(crowd, i), at}, seconds);
}
