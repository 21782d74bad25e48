/* Kernels for skinning. */
#ifndef ANIM_SIMD_SKIN_H
#define ANIM_SIMD_SKIN_H

#include "anim.h"
#include "core/base/dispatch.h"

typedef struct anim_influence {
  int32_t offset; /* of a matrix in the palette, in floats */
  float weight;
} anim_influence;

/* Vertices are skinned this many at a time. */
enum { ANIM_RUN = 64 };

/* What a morph target adds to the positions, or to the normals. */
typedef struct anim_deltas {
  int32_t
      *places; /* by run: its place in `runs`, or -1 if it is all zeros. NULL if every run is. */
  float (*runs)[3 * ANIM_RUN]; /* every x, then every y, then every z */
} anim_deltas;

typedef struct anim_target {
  anim_deltas positions, normals;
} anim_target;

/* The arrays are padded with zeros to `slots` vertices, a multiple of ANIM_RUN. */
struct anim_mesh {
  size_t count, slots, palette_size;
  float *positions, *normals; /* every x, then every y, then every z */
  size_t stride;              /* influences stored for each vertex */
  anim_influence *influences; /* a vertex's zero weights come last */
  uint8_t *used;              /* the most influences in each run of ANIM_MAX_LANES vertices */
  size_t target_count;
  anim_target *targets;
};

struct anim_skin {
  anim_skeleton *skeleton;
  size_t count;
  int32_t *joints;
  float inverse_binds[];
};

ANIM_KERNEL(void, anim_palette_kernel,
            (const float *matrices, const int32_t *joints, const float *inverse_binds, size_t count,
             float *out));

typedef struct anim_skin_job {
  const anim_mesh *mesh;
  const float *palette;
  size_t stride;              /* of the outputs, in floats */
  float *positions, *normals; /* either may be NULL */
  const float *weights;       /* by target */
  const uint16_t *active;     /* the targets whose weights are not 0 */
  size_t active_count;
} anim_skin_job;

/* The vertices from `first`, a multiple of ANIM_RUN, up to `end`. */
ANIM_KERNEL(void, anim_skin_kernel, (const anim_skin_job *job, size_t first, size_t end));

#endif
