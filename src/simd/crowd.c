/* The dance of many figures: each lane is one of them. */
#include "core/dance/crowd.h"

#include "simd/dance_math.h"

/* WIDE_LANES figures of a troupe, at one time. */
typedef struct figures {
  const anim_troupe *troupe;
  int at;
  wide_double beat[WIDE_PARTS], lag[WIDE_PARTS];
} figures;

/* A wave's length, in beats. */
typedef struct period {
  wide_double beats[WIDE_PARTS], inverse[WIDE_PARTS];
} period;

WIDE_INLINE wide_double part_of(const double *values, const figures *f, int part) {
  return wide_double_load(values + f->at + (ptrdiff_t)part * WIDE_PART_LANES);
}

WIDE_INLINE period period_of(const double *beats, const figures *f) {
  period p;
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++) {
    p.beats[i] = beats ? part_of(beats, f, i) : 2.0 + (wide_double){0};
    p.inverse[i] = 1.0 / p.beats[i];
  }
  return p;
}

/* Steps need the formula's own order of operations, to fall on the same side of a frame's time. */
static wide stepped_sine(const figures *f, const period *p, double link, double late,
                         double phase) {
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++) {
    const wide_double steps = part_of(f->troupe->steps, f, i);
    const wide_double u =
        ((f->beat[i] - link * f->lag[i]) + late * p->beats[i]) / p->beats[i] + phase;
    parts[i] = dance_fold(wide_double_select((wide_long)(steps > 0.0), dance_step(u, steps), u));
  }
  return dance_sine(wide_narrow(parts));
}

WIDE_INLINE wide sine(const figures *f, const period *p, double link, double phase) {
  if (f->troupe->stepped)
    return stepped_sine(f, p, link, 0, phase);
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++)
    parts[i] = dance_fold((f->beat[i] - link * f->lag[i]) * p->inverse[i] + phase);
  return dance_sine(wide_narrow(parts));
}

WIDE_INLINE wide hold(const figures *f) {
  wide_double parts[WIDE_PARTS];
  WIDE_UNROLL
  for (int i = 0; i < WIDE_PARTS; i++)
    parts[i] = dance_wrap((f->beat[i] - (double)ANIM_HEAD_LINK * f->lag[i]) * 0.5);
  return dance_hold(wide_narrow(parts));
}

/* The waves: S and V at each link, the right arm's, and the left arm's and leg's. */
enum { S, V = S + ANIM_HEAD_LINK + 1, ARM_R = V + ANIM_HEAD_LINK + 1, ARM_L, LEG_L, WAVES };

WIDE_INLINE void find_waves(const figures *f, wide waves[WAVES]) {
  const anim_troupe *troupe = f->troupe;
  const period side = period_of(NULL, f), bob = period_of(troupe->bob_beats, f);
  const period arm = period_of(troupe->arm_beats, f);
  for (int link = 0; link <= ANIM_HEAD_LINK; link++) {
    waves[S + link] = sine(f, &side, link, 0);
    waves[V + link] = sine(f, &bob, link, 0.25);
  }
  waves[ARM_R] = sine(f, &arm, ANIM_ARM_LINK, 0);
  if (troupe->stepped) {
    waves[ARM_L] = stepped_sine(f, &arm, ANIM_ARM_LINK, 0.5, 0);
    waves[LEG_L] = stepped_sine(f, &bob, 0, 0.5, 0.25);
  }
  const wide exponent = wide_load(troupe->exponent + f->at);
  for (int i = 0; troupe->shaped && i < (troupe->stepped ? WAVES : ARM_L); i++)
    waves[i] = dance_shape(waves[i], exponent);
  /* Half a cycle on, a wave without steps is its own negative. */
  if (!troupe->stepped) {
    waves[ARM_L] = -waves[ARM_R];
    waves[LEG_L] = -waves[V];
  }
}

WIDE_INLINE void find_turns(const figures *f, const wide waves[WAVES], wide4 *turns) {
  const anim_troupe *troupe = f->troupe;
#define BALL(lane, field) wide_load(troupe->balls[lane].field + f->at)
  for (int lane = ANIM_ROLE_HIPS; lane <= ANIM_ROLE_NECK; lane++) {
    const bool head = lane == ANIM_ROLE_NECK; /* whose link is its lane's number, too */
    const wide yaw = head ? BALL(lane, yaw) - BALL(lane, other) * hold(f) : BALL(lane, yaw);
    turns[lane] = dance_turn(
        dance_half(BALL(lane, roll) * waves[S + lane]), dance_half(yaw * waves[S + lane]),
        dance_half(BALL(lane, pitch) * waves[V + lane]), wide_splat(head ? -1 : 1));
  }
  turns[ANIM_ROLE_HEAD] = dance_share(turns[ANIM_ROLE_NECK], wide_splat(DANCE_HEAD_SHARE));
  turns[ANIM_ROLE_NECK] = dance_share(turns[ANIM_ROLE_NECK], wide_splat(DANCE_NECK_SHARE));
  for (int lane = ANIM_ROLE_UPPER_ARM_L; lane <= ANIM_ROLE_UPPER_ARM_R; lane++) {
    const wide a = waves[lane == ANIM_ROLE_UPPER_ARM_L ? ARM_L : ARM_R];
    const dance_angle z = dance_half(BALL(lane, roll) * a + BALL(lane, other));
    const dance_angle x = dance_half(BALL(lane, pitch) * a);
    turns[lane] = (wide4){z.c * x.s, z.s * x.s, z.s * x.c, z.c * x.c};
  }
#undef BALL
  static const int hinge_waves[] = {ARM_L, ARM_R, LEG_L, V, LEG_L, V};
  for (int i = 0; i < ANIM_DANCE_ROLES - ANIM_BALLS; i++) {
    const dance_angle x =
        dance_half(wide_load(troupe->hinges[i].bend + f->at) * waves[hinge_waves[i]] +
                   wide_load(troupe->hinges[i].base + f->at));
    turns[ANIM_BALLS + i] = (wide4){.x = x.s, .w = x.c};
  }
}

WIDE_INLINE void turn_joints(const anim_crowd *crowd, anim_troupe *troupe, int at,
                             const wide4 *turns) {
  const anim_dancer *dancer = &crowd->skeleton->dancer;
  for (int i = 0; i < dancer->recipe_count; i++) {
    const anim_recipe *recipe = &dancer->recipes[i];
    const float(*map)[4] = crowd->maps[i];
    const bool mixed = i < dancer->mixed_count;
    const wide4 q = mixed ? dance_mix(recipe, turns) : turns[recipe->lanes[0]];
    const bool hinge = !mixed && recipe->lanes[0] >= ANIM_BALLS;
    WIDE_UNROLL
    for (int c = 0; c < 4; c++) {
      const wide about_x = q.x * map[0][c] + q.w * map[3][c];
      wide_store(troupe->rotations[i][c] + at,
                 hinge ? about_x : about_x + (q.y * map[1][c] + q.z * map[2][c]));
    }
  }
}

void WIDE_NAME(anim_crowd_kernel)(const anim_crowd *crowd, double seconds) {
  for (int first = 0; first < crowd->troupe_count * ANIM_TROUPE; first += WIDE_LANES) {
    anim_troupe *troupe = &crowd->troupes[first / ANIM_TROUPE];
    figures f = {.troupe = troupe, .at = first % ANIM_TROUPE};
    WIDE_UNROLL
    for (int i = 0; i < WIDE_PARTS; i++) {
      f.beat[i] = (seconds + part_of(troupe->offset, &f, i)) * part_of(troupe->bpm, &f, i) / 60.0;
      f.lag[i] = part_of(troupe->lag, &f, i);
    }
    wide waves[WAVES];
    wide4 turns[ANIM_DANCE_ROLES];
    find_waves(&f, waves);
    find_turns(&f, waves, turns);
    turn_joints(crowd, troupe, f.at, turns);
    wide_store(troupe->moves[0] + f.at, wide_load(troupe->swing + f.at) * waves[S]);
    wide_store(troupe->moves[1] + f.at, wide_load(troupe->bob + f.at) * waves[V]);
  }
}
