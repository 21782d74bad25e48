#include "core/mesh/geometry.h"

#include <cglm/cglm.h>
#include <string.h>

/* Takes the unit vector `axis` out of v, and scales the rest to length 1 if there is any. */
static bool square_to(vec3 axis, vec3 v) {
  glm_vec3_muladds(axis, -glm_vec3_dot(axis, v), v);
  const bool left = glm_vec3_norm(v) > 1e-4F;
  glm_vec3_normalize(v);
  return left;
}

void anim_matrix_split(const double matrix[16], double position[3], double rotation[4],
                       double scale[3]) {
  mat3 axes = GLM_MAT3_IDENTITY_INIT;
  int first = 0, least = 0;
  for (int i = 0; i < 3; i++) {
    const double *column = matrix + (ptrdiff_t)i * 4;
    position[i] = matrix[12 + i];
    scale[i] = hypot(hypot(column[0], column[1]), column[2]);
    for (int k = 0; k < 3 && scale[i] > 0; k++)
      axes[i][k] = (float)(column[k] / scale[i]);
    first = scale[i] > scale[first] ? i : first;
    least = axes[i][i] < axes[least][least] ? i : least;
  }
  if (scale[0] > 0 && scale[1] > 0 && scale[2] > 0 && glm_mat3_det(axes) < 0) {
    scale[least] = -scale[least];
    glm_vec3_negate(axes[least]);
  }
  /* The two longest axes settle the rotation, so that a scale of 0 has no say in it. */
  const int next = (first + 1) % 3, last = (first + 2) % 3;
  const int second = fabs(scale[next]) >= fabs(scale[last]) ? next : last;
  for (int k = 0; k < 3 && !square_to(axes[first], axes[second]); k++)
    glm_vec3_copy(GLM_MAT3_IDENTITY[k], axes[second]);
  const int third = 3 - first - second;
  glm_vec3_cross(axes[(third + 1) % 3], axes[(third + 2) % 3], axes[third]);
  versor turn;
  glm_mat3_quat(axes, turn);
  for (int i = 0; i < 4; i++)
    rotation[i] = turn[i];
}

void anim_matrix_join(const float *position, const float *rotation, const float *scale,
                      float out[16]) {
  mat4 matrix = GLM_MAT4_IDENTITY_INIT;
  if (rotation) {
    versor turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    glm_quat_normalize(turn);
    glm_quat_mat4(turn, matrix);
  }
  for (int i = 0; i < 3; i++) {
    glm_vec3_scale(matrix[i], scale ? scale[i] : 1, matrix[i]);
    matrix[3][i] = position ? position[i] : 0;
  }
  memcpy(out, matrix, sizeof matrix);
}

size_t anim_triangle_count(size_t corners, int mode) {
  return corners < 3 ? 0 : mode == ANIM_TRIANGLES ? corners / 3 : corners - 2;
}

/* Which corner is the kth of triangle i. Every other triangle of a strip is turned over. */
static size_t corner_of(size_t i, size_t k, int mode) {
  if (mode == ANIM_TRIANGLE_STRIP)
    return i + (k > 0 && i % 2 ? 3 - k : k);
  if (mode == ANIM_TRIANGLE_FAN)
    return k == 2 ? 0 : i + k + 1;
  return i * 3 + k;
}

anim_status anim_triangles(const anim_buffer *corners, size_t vertices, int mode, uint32_t *out,
                           anim_error *err) {
  for (size_t i = 0; corners && i < corners->count; i++)
    if (!(corners->data[i] >= 0 && corners->data[i] < (double)vertices))
      return anim_fail(err, ANIM_INVALID,
                       "element %zu: the index %s is out of range: there are %zu vertices", i,
                       anim_show(corners->data[i]).text, vertices);
  const size_t count = anim_triangle_count(corners ? corners->count : vertices, mode);
  for (size_t i = 0; i < count * 3; i++) {
    const size_t corner = corner_of(i / 3, i % 3, mode);
    out[i] = corners ? (uint32_t)corners->data[corner] : (uint32_t)corner;
  }
  return ANIM_OK;
}

/* Its length is twice the triangle's area. */
static void face_normal(const anim_buffer *positions, const uint32_t corners[3], vec3 out) {
  vec3 *points = (vec3 *)positions->data, a, b;
  glm_vec3_sub(points[corners[1]], points[corners[0]], a);
  glm_vec3_sub(points[corners[2]], points[corners[0]], b);
  glm_vec3_cross(a, b, out);
}

/* One with no direction points up. */
static void normalize(vec3 n) {
  const double length = sqrt((double)n[0] * n[0] + (double)n[1] * n[1] + (double)n[2] * n[2]);
  for (int k = 0; k < 3; k++)
    n[k] = length > 0 && isfinite(length) ? (float)(n[k] / length) : (float)(k == 1);
}

void anim_vertex_normals(const anim_buffer *positions, const uint32_t *triangles, size_t count,
                         float *out) {
  vec3 *normals = (vec3 *)out;
  for (const uint32_t *at = triangles; at < triangles + count * 3; at += 3) {
    vec3 normal;
    face_normal(positions, at, normal);
    for (int k = 0; k < 3; k++)
      glm_vec3_add(normals[at[k]], normal, normals[at[k]]);
  }
  for (size_t i = 0; i < positions->count / 3; i++)
    normalize(normals[i]);
}

size_t anim_flat_normals(const anim_buffer *positions, uint32_t *triangles, size_t count,
                         anim_flat_vertex *out) {
  static const float SAME_PLANE = 1e-10F; /* the squared distance between two normals */
  uint32_t used = (uint32_t)(positions->count / 3);
  for (uint32_t i = 0; i < used; i++)
    out[i] = (anim_flat_vertex){.normal = {0, 1, 0}, .source = i};
  for (uint32_t *at = triangles; at < triangles + count * 3; at += 3) {
    vec3 normal;
    face_normal(positions, at, normal);
    normalize(normal);
    for (int k = 0; k < 3; k++) {
      const uint32_t source = at[k], latest = out[source].latest;
      if (!latest || glm_vec3_distance2(out[latest - 1].normal, normal) > SAME_PLANE) {
        const uint32_t copy = latest ? used++ : source;
        out[copy] = (anim_flat_vertex){{normal[0], normal[1], normal[2]}, source, 0};
        out[source].latest = copy + 1;
      }
      at[k] = out[source].latest - 1;
    }
  }
  return used;
}

void anim_add_change(const anim_buffer *base, const float *change, float weight, float *out) {
  for (size_t i = 0; i < base->count; i++)
    out[i] = base->data[i] + change[i] * weight;
}

void anim_uvs_transform(const anim_buffer *uvs, const double scale[2], double angle,
                        const double offset[2], float *out) {
  const double c = cos(angle), s = sin(angle);
  for (size_t i = 0; i + 1 < uvs->count; i += 2) {
    const double u = uvs->data[i] * scale[0], v = uvs->data[i + 1] * scale[1];
    out[i] = (float)(c * u + s * v + offset[0]);
    out[i + 1] = (float)(c * v - s * u + offset[1]);
  }
}
