/* The layouts of skeletons, poses and masks. */
#ifndef ANIM_CORE_RIG_SKELETON_H
#define ANIM_CORE_RIG_SKELETON_H

#include "anim.h"
#include "core/rig/body.h"
#include "core/rig/dancer.h"
#include "core/rig/morphs.h"
#include "core/rig/puppet.h"
#include <stdatomic.h>

/* A local transform for each slot, and a weight for each morph, as four arrays in one block that
   starts at `rotation`. Unused floats are 0. A weight takes four, so clips play it as a position.
 */
typedef struct anim_locals {
  float (*rotation)[4], (*position)[4], (*scale)[4], (*morph)[4];
  int morph_count;
} anim_locals;

/* How the figure stands in model space. Without fitting, it is model space itself. */
typedef struct anim_figure {
  float axes[4]; /* turns the figure's axes (+X left, +Y up, +Z forward) into model space */
  float metre;   /* model units in one of the figure's metres, in which its hips are 1 m up */
} anim_figure;

struct anim_skeleton {
  atomic_int references;
  int count;
  /* Joints, then at least one spare, up to a multiple of the lanes. Kernels may turn the spares. */
  int slots;
  int32_t *parents;
  int32_t *order;     /* every joint, parents first */
  int32_t *levels;    /* every joint, by depth, so that few wait for the one before */
  uint64_t hierarchy; /* a hash of the parents */
  int32_t roles[ANIM_ROLE_COUNT];
  anim_names names;
  anim_morphs morphs;
  anim_locals rest;
  anim_locals
      stance; /* the reference pose: arms hanging, legs under the hips; or else the rest pose */
  anim_figure figure;
  anim_body body;
  anim_dancer dancer;
  anim_puppet puppet;
};

struct anim_pose {
  anim_skeleton *skeleton;
  const anim_locals *origin; /* what a reset goes back to */
  anim_locals locals;
};

struct anim_mask {
  anim_skeleton *skeleton;
  float weights[]; /* one for each slot */
};

/* Adds a reference, which anim_skeleton_free drops. */
anim_skeleton *anim_skeleton_retain(anim_skeleton *skeleton);

/* The role with this name, or -1. */
int anim_role_find(const char *name, size_t length);

/* As anim_skeleton_find, for a name that may hold a zero byte. */
int anim_skeleton_find_text(const anim_skeleton *skeleton, const char *name, size_t length);

/* Fails unless the two have the same hierarchy. `name` is the argument that brought `other`. */
anim_status anim_check_hierarchy(const anim_skeleton *skeleton, const anim_skeleton *other,
                                 const char *name, anim_error *err);

/* Whether `above` is an ancestor of the joint, which may be -1. */
bool anim_joint_below(const anim_skeleton *skeleton, int joint, int above);

anim_status anim_check_joint(const anim_skeleton *skeleton, int joint, anim_error *err);

/* Identity transforms. False when memory runs out. */
bool anim_locals_new(anim_locals *locals, int slots, int morphs);
void anim_locals_free(anim_locals *locals);

/* Copies the weights too, if both have as many. */
void anim_locals_copy(const anim_locals *to, const anim_locals *from, int slots);

/* Checks and stores one part of one joint. */
anim_status anim_locals_set(const anim_locals *locals, int joint, int part, const double *values,
                            anim_error *err);

#endif
