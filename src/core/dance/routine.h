/* A compiled routine: the table of turns in docs/dance.md, as coefficients for the kernels. */
#ifndef ANIM_CORE_DANCE_ROUTINE_H
#define ANIM_CORE_DANCE_ROUTINE_H

#include "core/rig/dancer.h"

/* How many lags behind the hips these are. */
enum { ANIM_HEAD_LINK = 4, ANIM_ARM_LINK = 5 };

/* wave(beat - link·L + shift, beats, phase), for eight lanes. */
typedef struct anim_waves {
  double link[ANIM_BALLS], shift[ANIM_BALLS], beats[ANIM_BALLS], phase[ANIM_BALLS];
} anim_waves;

/* Amplitudes are in whole turns, and are multiplied by the weight. */
struct anim_routine {
  anim_waves side;                               /* a ball's wave for Z and Y: S, or an arm's own */
  anim_waves nod;                                /* a ball's wave for X: V, or an arm's own */
  anim_waves hinge;                              /* a hinge's wave */
  float roll[ANIM_BALLS], roll_base[ANIM_BALLS]; /* Z: roll·side + roll_base */
  float yaw[ANIM_BALLS], spot[ANIM_BALLS];       /* Y: (yaw - spot·hold)·side */
  float pitch[ANIM_BALLS];                       /* X: pitch·nod */
  float bend[ANIM_BALLS], bend_base[ANIM_BALLS]; /* X of a hinge: bend·hinge + bend_base */
  float swing, bob;                              /* metres along X and Y, for the hips' waves */
  float exponent;                                /* 1 / shape; 1 when stepped */
  bool spots, turns_head;
  anim_routine_opts opts;
};

/* anim_routine_apply, at a beat of music with its own tempo. The arguments are not checked. */
void anim_routine_dance(const anim_routine *routine, anim_pose *pose, double beat, double bpm,
                        float weight);

/* Fails unless a value is finite and within ANIM_MAX_AMPLITUDE. */
anim_status anim_check_amplitude(double value, const char *name, anim_error *err);

/* A number in a routine's options. The list ends with {0}. */
typedef struct anim_routine_key {
  const char *name;
  size_t offset;
} anim_routine_key;
extern const anim_routine_key anim_routine_keys[];
enum { ANIM_ROUTINE_KEYS = (sizeof(anim_routine_opts) - sizeof(size_t)) / sizeof(double) };

static inline double anim_routine_value(const anim_routine_opts *opts,
                                        const anim_routine_key *key) {
  return *(const double *)((const char *)opts + key->offset);
}

#endif
