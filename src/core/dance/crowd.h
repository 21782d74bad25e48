/* The layout of a crowd. */
#ifndef ANIM_CORE_DANCE_CROWD_H
#define ANIM_CORE_DANCE_CROWD_H

#include "core/base/adaptive_threads.h"
#include "core/base/dispatch.h"
#include "core/base/memory.h"
#include "core/dance/routine.h"
#include "core/rig/skeleton.h"

enum { ANIM_CROWD_LANES = ANIM_BULK_LANES };

/* A figure's angles: Z, Y and X for each link up to the head, Z and X for each arm, and the hinges.
 */
enum {
  ANIM_ANGLE_HEAD = 3 * ANIM_HEAD_LINK,
  ANIM_ANGLE_ARMS = ANIM_ANGLE_HEAD + 3,
  ANIM_ANGLE_HINGES = ANIM_ANGLE_ARMS + 4,
  ANIM_HINGES = ANIM_DANCE_ROLES - ANIM_BALLS,
  ANIM_ANGLES = ANIM_ANGLE_HINGES + ANIM_HINGES
};

/* The routines of sixteen figures. Each field has a value for each, times its weight. */
typedef struct anim_crowd_batch {
  _Alignas(ANIM_ALIGNMENT) double offset[ANIM_CROWD_LANES];
  double bpm[ANIM_CROWD_LANES], lag[ANIM_CROWD_LANES]; /* lag: in beats */
  double bob_beats[ANIM_CROWD_LANES], arm_beats[ANIM_CROWD_LANES], steps[ANIM_CROWD_LANES];
  float exponent[ANIM_CROWD_LANES], swing[ANIM_CROWD_LANES], bob[ANIM_CROWD_LANES],
      spot[ANIM_CROWD_LANES];
  float amplitudes[ANIM_ANGLES][ANIM_CROWD_LANES];
  float arm_bases[2][ANIM_CROWD_LANES], hinge_bases[ANIM_HINGES][ANIM_CROWD_LANES];
  float weight[ANIM_CROWD_LANES];
  anim_score *scores[ANIM_CROWD_LANES];
  uint16_t stepped, shaped, winds, scored; /* a bit for each figure */
} anim_crowd_batch;

/* What a batch's dance gives: the hips' move in metres along each axis, and then the local rotation
   in each of the puppet's slots. */
enum { ANIM_ROW_ROTATIONS = 3 };
typedef float anim_crowd_row[ANIM_CROWD_LANES];

/* One joint on the way from rotations to matrices. A matrix is kept in a frame for as long as its
   children need it. Frame 0 is the identity. */
typedef struct anim_crowd_step {
  int32_t joint;
  int8_t slot; /* -1 for a joint that does not turn */
  uint8_t parent_frame, frame;
  bool scaled;
} anim_crowd_step;

/* Each further frame covers at most half the remaining joints, so the depth is logarithmic. */
enum { ANIM_CROWD_FRAMES = 17 };
_Static_assert(ANIM_MAX_JOINTS < 1 << (ANIM_CROWD_FRAMES - 1), "too few frames");

struct anim_crowd {
  anim_skeleton *skeleton;
  int count, batch_count;
  int scored;        /* the figures that have a score */
  int choreographed; /* those of them whose waves change from row to row */
  anim_pose *spare;  /* for those, on a skeleton with loose joints */
  anim_crowd_batch *batches;
  int row_count; /* for each batch */
  anim_crowd_row *rows;
  anim_crowd_step *steps; /* one for each joint */
  anim_adaptive_threads dance_threads, matrix_threads;
  /* By rule: see anim_dancer_map. */
  float maps[ANIM_MAX_RULES][4][4];
};

static inline anim_crowd_row *anim_crowd_rows(const anim_crowd *crowd, int batch) {
  return crowd->rows + (size_t)batch * (size_t)crowd->row_count;
}

/* The steps for a skeleton, to be freed with anim_free. NULL when memory runs out. */
anim_crowd_step *anim_crowd_plan(const anim_skeleton *skeleton);

/* These work on the batches from `first` up to `end`. `out` is the whole crowd's. */
ANIM_KERNEL(void, anim_crowd_kernel, (const anim_crowd *crowd, int first, int end, double seconds));
ANIM_KERNEL(void, anim_crowd_puppet_kernel,
            (const anim_crowd *crowd, int first, int end, double seconds));
ANIM_KERNEL(void, anim_crowd_matrices_kernel,
            (const anim_crowd *crowd, int first, int end, float *out));

#endif
