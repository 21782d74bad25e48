#include "simd/skin.h"

#include "simd/wide_quad.h"
#include <float.h>

void WIDE_NAME(anim_palette_kernel)(const float *matrices, const int32_t *joints,
                                    const float *inverse_binds, size_t count, float *out) {
  for (size_t i = 0; i < count; i++) {
    const float *m = matrices + (size_t)joints[i] * 16;
    const quad x = quad_load(m), y = quad_load(m + 4), z = quad_load(m + 8), w = quad_load(m + 12);
    for (size_t at = i * 16; at < i * 16 + 16; at += 4) {
      const float *v = inverse_binds + at;
      quad_store(out + at, x * v[0] + y * v[1] + z * v[2] + w * v[3]);
    }
  }
}

enum { PARTS = 16 / WIDE_LANES };

/* One vertex's weighted sum of matrices. */
WIDE_INLINE void blend(const float *palette, const anim_influence *influences, int count,
                       float *out) {
  wide sum[PARTS];
  WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) {
    sum[p] = wide_load(palette + influences->offset + p * WIDE_LANES) * influences->weight;
  }
  for (int k = 1; k < count; k++) {
    const float *matrix = palette + influences[k].offset;
    WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) {
      sum[p] += wide_load(matrix + p * WIDE_LANES) * influences[k].weight;
    }
  }
  WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) wide_store(out + p * WIDE_LANES, sum[p]);
}

WIDE_INLINE wide4 across(wide4 a, wide4 b) {
  return (wide4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, {0}};
}

WIDE_INLINE wide along(wide4 a, wide4 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* The columns a, b and c times the vectors at `from`. */
WIDE_INLINE wide4 transform(wide4 a, wide4 b, wide4 c, const float *from, size_t slots) {
  const wide x = wide_load(from), y = wide_load(from + slots), z = wide_load(from + 2 * slots);
  return (wide4){
      a.x * x + b.x * y + c.x * z, a.y * x + b.y * y + c.y * z, a.z * x + b.z * y + c.z * z, {0}};
}

WIDE_INLINE void put(float *out, size_t stride, size_t count, wide4 value) {
  float records[WIDE_LANES][4];
  wide_store4(records[0], 4, value);
  WIDE_UNROLL for (size_t lane = 0; lane < WIDE_LANES; lane++) {
    if (lane < count)
      memcpy(out + lane * stride, records[lane], 3 * sizeof(float));
  }
}

void WIDE_NAME(anim_skin_kernel)(const anim_mesh *mesh, const float *palette, size_t stride,
                                 float *positions, float *normals) {
  const anim_mesh m = *mesh;
  for (size_t i = 0; i < m.count; i += WIDE_LANES) {
    float blended[WIDE_LANES][16];
    const int used = m.used[i / ANIM_MAX_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
      blend(palette, m.influences + (i + lane) * m.stride, used, blended[lane]);
    const float *columns = (const float *)blended;
    const wide4 a = wide_load4(columns, 16), b = wide_load4(columns + 4, 16);
    const wide4 c = wide_load4(columns + 8, 16);
    if (positions) {
      const wide4 p = transform(a, b, c, m.positions + i, m.slots);
      const wide4 t = wide_load4(columns + 12, 16);
      put(positions + i * stride, stride, m.count - i,
          (wide4){p.x + t.x, p.y + t.y, p.z + t.z, {0}});
    }
    if (normals) {
      /* The cofactors are the inverse transpose times the determinant, whose sign is undone. */
      const wide4 bc = across(b, c);
      const wide4 n = transform(bc, across(c, a), across(a, b), m.normals + i, m.slots);
      const wide length = wide_sqrt(wide_max(along(n, n), wide_splat(FLT_MIN)));
      const wide scale = wide_flip(1 / length, along(a, bc));
      put(normals + i * stride, stride, m.count - i,
          (wide4){n.x * scale, n.y * scale, n.z * scale, {0}});
    }
  }
}
