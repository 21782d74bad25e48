#include "simd/pose.h"

#include "simd/rotation.h"
#include "simd/wide_columns.h"

/* Exact at both ends. */
WIDE_INLINE void mix_record(float *to, const float *from, float t) {
  quad_store(to, quad_load(to) * (1 - t) + quad_load(from) * t);
}

void WIDE_NAME(anim_blend_kernel)(const anim_skeleton *skeleton, const anim_locals *pose,
                                  const anim_locals *other, float weight, const float *mask) {
  for (int i = 0; i < skeleton->count; i++) {
    const float t = mask ? weight * mask[i] : weight;
    mix_record(pose->position[i], other->position[i], t);
    mix_record(pose->scale[i], other->scale[i], t);
  }
  for (int i = 0; i < other->morph_count; i++)
    mix_record(pose->morph[i], other->morph[i],
               mask ? weight * mask[skeleton->morphs.joints[i]] : weight);
  for (int i = 0; i < skeleton->count; i += WIDE_LANES) {
    const wide t = mask ? weight * wide_load(mask + i) : wide_splat(weight);
    const wide4 a = wide_load4(pose->rotation[i], 4), b = wide_load4(other->rotation[i], 4);
    const wide4 q = rotation_slerp(a, b, t);
    /* One Newton step toward unit length, so that blending over and over does not drift. */
    const wide_int between = (t > 0.0F) & (t < 1.0F);
    const wide fix = wide_select(between, 1.5F - 0.5F * rotation_dot(q, q), wide_splat(1));
    wide_store4(pose->rotation[i], 4, (wide4){q.x * fix, q.y * fix, q.z * fix, q.w * fix});
  }
}

/* The first three columns of the local matrices of WIDE_LANES joints. */
WIDE_INLINE void local_axes(const anim_locals *pose, int first, float *out) {
  const wide4 q = wide_load4(pose->rotation[first], 4), s = wide_load4(pose->scale[first], 4);
  wide3 a[3];
  rotation_axes(q, a);
  wide_store4(out, 16, (wide4){.x = a[0].x * s.x, a[0].y * s.x, a[0].z * s.x});
  wide_store4(out + 4, 16, (wide4){.x = a[1].x * s.y, a[1].y * s.y, a[1].z * s.y});
  wide_store4(out + 8, 16, (wide4){.x = a[2].x * s.z, a[2].y * s.z, a[2].z * s.z});
}

/* `axes` may be in `out`. */
WIDE_INLINE void compose(const float *axes, const float *position, int joint, int parent,
                         float *out) {
  static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  matrix_mul_affine(parent < 0 ? identity : out + (size_t)parent * 16,
                    (matrix_view){axes, axes + 4, axes + 8, position}, out + (size_t)joint * 16);
}

/* A joint's local axes are stored in its output matrix until its parent's is ready. Going level by
   level lets the processor overlap the work on several limbs. */
void WIDE_NAME(anim_matrices_kernel)(const anim_skeleton *skeleton, const anim_locals *locals,
                                     float *out) {
  const anim_locals pose = *locals;
  const int32_t *levels = skeleton->levels, *parents = skeleton->parents;
  const int count = skeleton->count, whole = count / WIDE_LANES * WIDE_LANES;
  for (int first = 0; first < whole; first += WIDE_LANES)
    local_axes(&pose, first, out + (size_t)first * 16);
  if (whole < count) {
    float rest[WIDE_LANES][16];
    local_axes(&pose, whole, rest[0]);
    for (int i = whole; i < count; i++)
      memcpy(out + (size_t)i * 16, rest[i - whole], 12 * sizeof *out);
  }
  for (int k = 0; k < count; k++) {
    const int i = levels[k];
    compose(out + (size_t)i * 16, pose.position[i], i, parents[i], out);
  }
}
