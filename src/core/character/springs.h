/* Joints that swing after the pose: hair, tails and cloth. docs/springs.md has the method. */
#ifndef ANIM_CORE_CHARACTER_SPRINGS_H
#define ANIM_CORE_CHARACTER_SPRINGS_H

#include "anim.h"

enum { ANIM_MAX_COLLIDERS = 256 };

typedef struct anim_springs anim_springs;

/* Lengths are in the figure's metres. */
typedef struct anim_chain_opts {
  double stiffness, damping, gravity, radius;
  const double *radii;   /* by joint of the chain, in place of `radius`; or NULL */
  const double *down;    /* where gravity pulls, along the figure's axes; NULL for -Y */
  int center;            /* a joint whose travel the chain does not feel, or -1 */
  const bool *colliders; /* which of those so far it keeps out of; NULL for all */
} anim_chain_opts;

#define ANIM_CHAIN_DEFAULTS                                                                        \
  ((anim_chain_opts){.stiffness = 0.5, .damping = 0.3, .gravity = 1, .center = -1})

/* The stiffness, damping and gravity, each within its range, of a chain whose end is pulled back by
   `pull` per second squared and slowed by `drag` per second, and falls at `fall` m/s². */
anim_chain_opts anim_chain_from_forces(double pull, double drag, double fall);

/* A capsule between points on two joints, which is a sphere if they are the same. */
typedef struct anim_collider_opts {
  int joints[2];
  double radius;
  double offsets[2][3]; /* of its ends, along the figure's axes in the stance */
} anim_collider_opts;

anim_status anim_springs_new(anim_skeleton *skeleton, anim_springs **out, anim_error *err);
void anim_springs_free(anim_springs *springs);
const anim_skeleton *anim_springs_skeleton(const anim_springs *springs);
int anim_springs_collider_count(const anim_springs *springs);

/* A joint that already swings takes the new options, and keeps its motion. */
anim_status anim_springs_add(anim_springs *springs, const int *joints, int count,
                             const anim_chain_opts *opts, anim_error *err);
anim_status anim_springs_collide(anim_springs *springs, const anim_collider_opts *opts,
                                 anim_error *err);

/* The model's x, y, z, qx, qy, qz, qw in the world, in its own units. The first is no motion. */
anim_status anim_springs_place(anim_springs *springs, const double *place, anim_error *err);

/* The next update finds every chain hanging still. */
void anim_springs_reset(anim_springs *springs);

/* Takes the animated pose, and turns the joints that swing. */
anim_status anim_springs_update(anim_springs *springs, anim_pose *pose, double dt, anim_error *err);

#endif
