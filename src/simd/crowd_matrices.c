/* The model-space matrices of many figures: each lane is one of them. */
#include "core/dance/crowd.h"

#include "simd/wide_space.h"

/* The first three rows of a matrix, by columns. */
typedef struct frame {
  wide3 columns[4];
} frame;

WIDE_INLINE wide3 carry(const wide3 *by, wide3 v) {
  return (wide3){by[0].x * v.x + by[1].x * v.y + by[2].x * v.z,
                 by[0].y * v.x + by[1].y * v.y + by[2].y * v.z,
                 by[0].z * v.x + by[1].z * v.y + by[2].z * v.z};
}

WIDE_INLINE wide4 rotation_of(const anim_skeleton *skeleton, anim_crowd_step step,
                              anim_crowd_row *rows, int at) {
  if (step.slot < 0) {
    const float *q = skeleton->stance.rotation[step.joint];
    return (wide4){wide_splat(q[0]), wide_splat(q[1]), wide_splat(q[2]), wide_splat(q[3])};
  }
  rows += ANIM_ROW_ROTATIONS + 4 * step.slot;
  return (wide4){wide_load(rows[0] + at), wide_load(rows[1] + at), wide_load(rows[2] + at),
                 wide_load(rows[3] + at)};
}

WIDE_INLINE wide3 position_of(const anim_skeleton *skeleton, int joint, anim_crowd_row *rows,
                              int at) {
  const wide3 p = point_splat(skeleton->stance.position[joint]);
  if (joint != skeleton->dancer.hips)
    return p;
  const float(*m)[4] = skeleton->dancer.moves;
  const wide x = wide_load(rows[0] + at), y = wide_load(rows[1] + at), z = wide_load(rows[2] + at);
  return (wide3){p.x + (m[0][0] * x + m[1][0] * y + m[2][0] * z),
                 p.y + (m[0][1] * x + m[1][1] * y + m[2][1] * z),
                 p.z + (m[0][2] * x + m[1][2] * y + m[2][2] * z)};
}

/* `to` may be the parent. */
WIDE_INLINE void compose(const anim_skeleton *skeleton, anim_crowd_step step, anim_crowd_row *rows,
                         int at, const frame *parent, frame *to) {
  wide3 axes[3];
  rotation_axes(rotation_of(skeleton, step, rows, at), axes);
  if (step.scaled) {
    WIDE_UNROLL
    for (int i = 0; i < 3; i++) {
      const float s = skeleton->stance.scale[step.joint][i];
      axes[i] = (wide3){axes[i].x * s, axes[i].y * s, axes[i].z * s};
    }
  }
  const wide3 *by = parent->columns;
  const wide3 p = carry(by, position_of(skeleton, step.joint, rows, at));
  to->columns[3] = (wide3){p.x + by[3].x, p.y + by[3].y, p.z + by[3].z};
  const wide3 x = carry(by, axes[0]), y = carry(by, axes[1]), z = carry(by, axes[2]);
  to->columns[0] = x;
  to->columns[1] = y;
  to->columns[2] = z;
}

WIDE_INLINE void store_all(const frame *from, float *out, int32_t stride) {
  WIDE_UNROLL
  for (int i = 0; i < 4; i++, out += 4) {
    const wide3 v = from->columns[i];
    wide_store4(out, stride, (wide4){v.x, v.y, v.z, wide_splat(i == 3 ? 1 : 0)});
  }
}

static void store_some(const frame *from, float *out, int32_t stride, int count) {
  float matrices[WIDE_LANES][16];
  store_all(from, matrices[0], 16);
  for (int i = 0; i < count; i++, out += stride)
    memcpy(out, matrices[i], sizeof matrices[i]);
}

void WIDE_NAME(anim_crowd_matrices_kernel)(const anim_crowd *crowd, int first, int end,
                                           float *out) {
  const anim_skeleton *skeleton = crowd->skeleton;
  const int joints = skeleton->count, stride = 16 * joints;
  const int last = end * ANIM_CROWD_LANES < crowd->count ? end * ANIM_CROWD_LANES : crowd->count;
  frame frames[ANIM_CROWD_FRAMES];
  const wide one = wide_splat(1);
  frames[0] = (frame){{{.x = one}, {.y = one}, {.z = one}}};
  for (int figure = first * ANIM_CROWD_LANES; figure < last; figure += WIDE_LANES) {
    anim_crowd_row *rows = anim_crowd_rows(crowd, figure / ANIM_CROWD_LANES);
    float *matrices = out + (size_t)figure * (size_t)stride;
    const int left = last - figure;
    /* The stores are too scattered for the processor to foresee. */
    const float *ahead = matrices + (left >= 2 * WIDE_LANES ? WIDE_LANES * stride : 0);
    for (int row = figure / WIDE_LANES % 2; left > ANIM_CROWD_LANES && row < crowd->row_count;
         row += 2)
      __builtin_prefetch(rows + crowd->row_count + row);
    for (int i = 0; i < joints; i++) {
      const anim_crowd_step step = crowd->steps[i];
      frame *own = &frames[step.frame];
      compose(skeleton, step, rows, figure % ANIM_CROWD_LANES, &frames[step.parent_frame], own);
      if (left < WIDE_LANES) {
        store_some(own, matrices + (ptrdiff_t)step.joint * 16, stride, left);
        continue;
      }
      WIDE_UNROLL
      for (int line = 0; line < WIDE_LANES; line++, ahead += 16)
        __builtin_prefetch(ahead, 1);
      store_all(own, matrices + (ptrdiff_t)step.joint * 16, stride);
    }
  }
}
