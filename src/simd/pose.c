#include "simd/pose.h"

#include "simd/rotation.h"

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
  const wide x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z, zero = {0};
  const wide xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2;
  const wide yz = q.y * z2, wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  wide_store4(out, 12, (wide4){(1 - (yy + zz)) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, zero});
  wide_store4(out + 4, 12, (wide4){(xy - wz) * s.y, (1 - (xx + zz)) * s.y, (yz + wx) * s.y, zero});
  wide_store4(out + 8, 12, (wide4){(xz + wy) * s.z, (yz - wx) * s.z, (1 - (xx + yy)) * s.z, zero});
}

WIDE_INLINE quad carry(const quad *axes, const float *v) {
  return axes[0] * v[0] + axes[1] * v[1] + axes[2] * v[2];
}

/* out may be `axes`. */
WIDE_INLINE void compose(const float *parent, const float *axes, const float *position,
                         float *out) {
  const quad frame[3] = {quad_load(parent), quad_load(parent + 4), quad_load(parent + 8)};
  const quad x = carry(frame, axes), y = carry(frame, axes + 4), z = carry(frame, axes + 8);
  const quad origin = carry(frame, position) + quad_load(parent + 12);
  quad_store(out, x);
  quad_store(out + 4, y);
  quad_store(out + 8, z);
  quad_store(out + 12, origin);
}

void WIDE_NAME(anim_matrices_kernel)(const anim_skeleton *skeleton, const anim_locals *pose,
                                     float *out) {
  static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const int count = skeleton->count;
  const bool sorted = skeleton->sorted;
  for (int first = 0; first < count; first += WIDE_LANES) {
    float axes[WIDE_LANES][12];
    local_axes(pose, first, axes[0]);
    for (int i = first; i < first + WIDE_LANES && i < count; i++) {
      const int parent = skeleton->parents[i];
      if (sorted)
        compose(parent < 0 ? identity : out + (size_t)parent * 16, axes[i - first],
                pose->position[i], out + (size_t)i * 16);
      else
        memcpy(out + (size_t)i * 16, axes[i - first], sizeof axes[0]);
    }
  }
  for (int k = 0; k < count && !sorted; k++) {
    const int i = skeleton->order[k], parent = skeleton->parents[i];
    float *matrix = out + (size_t)i * 16;
    compose(parent < 0 ? identity : out + (size_t)parent * 16, matrix, pose->position[i], matrix);
  }
}
