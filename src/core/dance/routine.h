/* A compiled routine: the table of turns in docs/dance.md, as coefficients for the kernels. */
#ifndef ANIM_CORE_DANCE_ROUTINE_H
#define ANIM_CORE_DANCE_ROUTINE_H

#include "core/dance/score.h"
#include "core/rig/dancer.h"

/* Each link's delay behind the hips, in units of `lag`. */
enum { ANIM_HEAD_LINK = 4, ANIM_ARM_LINK = 5 };

/* A routine's waves are eight sides, one for each ball's Z and Y: S, or an arm's own. Then come
   eight nods, for the turns about X: V at each link, the left leg's, and the arms'. */
enum { ANIM_WAVES = 2 * ANIM_BALLS };
enum { ANIM_NOD_LEG_L = ANIM_HEAD_LINK + 1, ANIM_NOD_ARM_L, ANIM_NOD_ARM_R };

/* Each role's nod. */
static const int32_t anim_nod_of[ANIM_DANCE_LANES] = {[ANIM_ROLE_SPINE1] = 1,
                                                      [ANIM_ROLE_SPINE2] = 2,
                                                      [ANIM_ROLE_SPINE3] = 3,
                                                      [ANIM_ROLE_NECK] = ANIM_HEAD_LINK,
                                                      [ANIM_ROLE_HEAD] = ANIM_HEAD_LINK,
                                                      [ANIM_ROLE_UPPER_ARM_L] = ANIM_NOD_ARM_L,
                                                      [ANIM_ROLE_UPPER_ARM_R] = ANIM_NOD_ARM_R,
                                                      [ANIM_ROLE_FOREARM_L] = ANIM_NOD_ARM_L,
                                                      [ANIM_ROLE_FOREARM_R] = ANIM_NOD_ARM_R,
                                                      [ANIM_ROLE_THIGH_L] = ANIM_NOD_LEG_L,
                                                      [ANIM_ROLE_SHIN_L] = ANIM_NOD_LEG_L};

/* wave(beat - link·L + shift, beats, phase) */
typedef struct anim_waves {
  double link[ANIM_WAVES], shift[ANIM_WAVES], beats[ANIM_WAVES], phase[ANIM_WAVES];
  double inverse[ANIM_WAVES]; /* of beats */
} anim_waves;

/* Amplitudes are in whole turns, and are multiplied by the weight. */
struct anim_routine {
  anim_waves waves;
  float roll[ANIM_BALLS], roll_base[ANIM_BALLS]; /* Z: roll·side + roll_base */
  float yaw[ANIM_BALLS], spot[ANIM_BALLS];       /* Y: (yaw - spot·hold)·side */
  float pitch[ANIM_BALLS];                       /* X: pitch·nod */
  float bend[ANIM_BALLS], bend_base[ANIM_BALLS]; /* X of a hinge: bend·nod + bend_base */
  float swing, bob;                              /* metres along X and Y, for the hips' waves */
  float exponent;                                /* 1 / shape; 1 when stepped */
  float reach;                                   /* no angle is larger */
  double step;                                   /* 1 / steps */
  bool spots, turns_head;
  bool divides;           /* whether a wave's `inverse` is inexact */
  anim_score *score;      /* NULL with no footwork or poses */
  anim_routine_opts opts; /* without its lists */
};

static inline bool anim_routine_has_rows(const anim_routine *routine) {
  return routine->score && routine->score->rows;
}

/* Whether an angle may pass half a turn, with a margin for rounding. */
static inline bool anim_routine_winds(const anim_routine *routine, float weight) {
  return routine->reach * weight > 0.499F;
}

/* Adds the waves alone, at a beat of music with its own tempo. The arguments are not checked. */
void anim_routine_wave(const anim_routine *routine, anim_pose *pose, double beat, double bpm,
                       float weight);

/* Fails for a rig that was to be fitted and cannot be. Any other is danced as it is. */
anim_status anim_check_dancer(const anim_skeleton *skeleton, anim_error *err);

/* Fails unless a value is finite and within ANIM_MAX_AMPLITUDE. */
anim_status anim_check_amplitude(double value, const char *name, anim_error *err);

/* A number of the waves in a routine's options. The list ends with {0}. */
typedef struct anim_routine_key {
  const char *name;
  size_t offset;
} anim_routine_key;
extern const anim_routine_key anim_routine_keys[];
enum {
  ANIM_ROUTINE_KEYS =
      (offsetof(anim_routine_opts, beats) - offsetof(anim_routine_opts, bpm)) / sizeof(double)
};

static inline double anim_routine_value(const anim_routine_opts *opts,
                                        const anim_routine_key *key) {
  return *(const double *)((const char *)opts + key->offset);
}

#endif
