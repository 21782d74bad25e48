/* A path as rows of floats, each a cubic curve over a stretch of time, and the kernel that reads
   them. */
#ifndef ANIM_SIMD_PATH_SAMPLE_H
#define ANIM_SIMD_PATH_SAMPLE_H

#include "core/base/dispatch.h"
#include "core/path/arc.h"

/* At the time t, the share (t − start) × rate + lead of a row has passed. */
enum {
  PATH_ROW_START,
  PATH_ROW_RATE,
  PATH_ROW_LEAD,  /* makes up for the rounding of the start */
  PATH_ROW_CALM,  /* a velocity too small to give an angle */
  PATH_ROW_CURVE, /* four terms, each with all its axes; then, in a paced path, the warp's */
};

#define PATH_ROW_STRIDE(dimensions, paced)                                                         \
  (PATH_ROW_CURVE + 4 * (dimensions) + ((paced) ? PATH_WARP_TERMS : 0))

/* NaNs after the last start, which no time reaches, so that a search may look past the end. */
enum { PATH_TABLE_PADDING = 8 };

/* A time's cell of the grid, before it is clamped to 0..last_cell. For floats, wide or not. */
#define PATH_CELL(table, t) (((t) - (table)->origin) * (table)->scale)

typedef struct path_table {
  size_t count, stride;
  float *starts;  /* of each row, rising; the first row also takes all earlier times */
  uint32_t *grid; /* for each cell and one more, the last row to start in an earlier cell, or 0 */
  float origin, scale, last_cell;
  int32_t coarse; /* if row k is the k-th of equal parts of 0..1: a mask for the bits of a time
                     whose product with their count is exact; else 0 */
  bool is_3d, paced;
  _Alignas(32) float rows[];
} path_table;

/* `angles` may be NULL. Gives whether it left any of them NaN, for the caller to work out. */
ANIM_KERNEL(bool, anim_path_sample_rows,
            (const path_table *table, const float *times, size_t count, float *out, float *angles));

#endif
