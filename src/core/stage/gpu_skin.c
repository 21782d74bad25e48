#include "core/stage/gpu_skin.h"

#include <stdlib.h>
#include <string.h>

size_t anim_gpu_joints(const anim_mesh *mesh, anim_gpu_joint *out) {
  for (size_t slot = 0; slot < mesh->palette_size; slot++)
    out[slot] = (anim_gpu_joint){-1, {FLT_MAX, FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};
  for (size_t i = 0; i < mesh->count; i++) {
    for (size_t k = 0; k < mesh->stride; k++) {
      const anim_influence influence = mesh->influences[i * mesh->stride + k];
      if (influence.weight == 0)
        continue;
      if (k >= ANIM_GPU_INFLUENCES)
        return 0;
      const int32_t slot = influence.offset / 16;
      float *box = out[slot].box;
      out[slot].slot = (float)slot;
      for (size_t axis = 0; axis < 3; axis++) {
        box[axis] = fminf(box[axis], mesh->positions[axis * mesh->slots + i]);
        box[axis + 3] = fmaxf(box[axis + 3], mesh->positions[axis * mesh->slots + i]);
      }
    }
  }
  size_t count = 0;
  for (size_t slot = 0; slot < mesh->palette_size; slot++)
    if (out[slot].slot >= 0)
      out[count++] = out[slot];
  return count;
}

static int by_slot(const void *slot, const void *joint) {
  const float wanted = *(const float *)slot, found = ((const anim_gpu_joint *)joint)->slot;
  return (wanted > found) - (wanted < found);
}

static float finite_or_0(float value) { return isfinite(value) ? value : 0; }

void anim_gpu_vertices(const anim_mesh *mesh, const anim_gpu_joint *joints, size_t count,
                       const float *uvs, const float *colors, anim_gpu_vertex *out) {
  for (size_t i = 0; i < mesh->count; i++) {
    anim_gpu_vertex vertex = {.color = {1, 1, 1, 1}};
    for (size_t axis = 0; axis < 3; axis++) {
      vertex.position[axis] = mesh->positions[axis * mesh->slots + i];
      vertex.normal[axis] = mesh->normals[axis * mesh->slots + i];
    }
    for (size_t k = 0; uvs && k < 2; k++)
      vertex.uv[k] = finite_or_0(uvs[2 * i + k]);
    for (size_t k = 0; colors && k < 4; k++)
      vertex.color[k] = finite_or_0(colors[4 * i + k]);
    for (size_t k = 0; k < ANIM_GPU_INFLUENCES && k < mesh->stride; k++) {
      const anim_influence influence = mesh->influences[i * mesh->stride + k];
      const int32_t slot = influence.offset / 16;
      const anim_gpu_joint *joint =
          bsearch(&(float){(float)slot}, joints, count, sizeof *joints, by_slot);
      vertex.joints[k] = joint ? (float)(joint - joints) : 0;
      vertex.weights[k] = influence.weight;
    }
    out[i] = vertex;
  }
}

static const double empty[6] = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};

static double corner(const double box[6], int index, int axis) {
  return box[axis + 3 * (index >> axis & 1)];
}

/* Writes a box's corners as they lie in a shadow, and gives them. */
static anim_buffer cast_corners(const anim_shadow *shadow, const double box[6], float out[24]) {
  const anim_buffer points = {out, 24};
  for (int i = 0; i < 24; i++)
    out[i] = anim_to_float(corner(box, i / 3, i % 3));
  anim_shadow_flatten(shadow, &points, 3);
  return points;
}

/* Replaces a box by one round its shadow. A point above the plane moves by a linear map, and any
   other stays, so the corners and their shadows span all that the bounds then cut down. */
static void cast_box(const anim_shadow *shadow, double box[6]) {
  float corners[24];
  anim_shadow unbounded = *shadow;
  unbounded.low[0] = unbounded.low[1] = -INFINITY;
  unbounded.high[0] = unbounded.high[1] = INFINITY;
  anim_buffer points = cast_corners(&unbounded, box, corners);
  anim_box_widen(&points, 3, box);
  box[1] = box[4] = -INFINITY; /* below the plane, so that they move no further */
  points = cast_corners(shadow, box, corners);
  memcpy(box, empty, sizeof empty);
  anim_box_widen(&points, 3, box);
}

/* Widens `box` to hold another that a matrix has moved (Arvo, Graphics Gems). */
static void add_moved_box(const float own[6], const float matrix[16], double box[6]) {
  for (int axis = 0; axis < 3; axis++) {
    double low = matrix[12 + axis], high = low;
    for (int k = 0; k < 3; k++) {
      const double factor = matrix[4 * k + axis], a = factor * own[k], b = factor * own[k + 3];
      low += a < b ? a : b;
      high += a > b ? a : b;
    }
    box[axis] = low < box[axis] ? low : box[axis];
    box[axis + 3] = high > box[axis + 3] ? high : box[axis + 3];
  }
}

/* A vertex is a blend of points that each lie in one joint's moved box. */
void anim_gpu_place(const anim_gpu_joint *joints, size_t count, const float *palette,
                    const anim_shadow *shadow, anim_gpu_instance *out, double box[6]) {
  memcpy(box, empty, sizeof empty);
  for (size_t i = 0; i < count; i++) {
    const float *matrix = palette + 16 * (size_t)joints[i].slot;
    add_moved_box(joints[i].box, matrix, box);
    for (int axis = 0; axis < 3; axis++)
      for (int k = 0; k < 4; k++)
        out->rows[i][axis][k] = matrix[4 * k + axis];
  }
  memset(out, 0, sizeof *out);
  if (!shadow)
    return;
  double lean[2];
  anim_shadow_lean(shadow, lean);
  for (int k = 0; k < 2; k++) {
    out->plane[k] = anim_to_float(shadow->slope[k]);
    out->bounds[k] = anim_to_float(shadow->low[k]);
    out->bounds[k + 2] = anim_to_float(shadow->high[k]);
    out->lean[k] = anim_to_float(lean[k]);
  }
  out->plane[2] = anim_to_float(shadow->height);
  out->plane[3] = 1;
  cast_box(shadow, box);
}

void anim_gpu_light(const anim_lights *lights, const double ambient[3], bool back,
                    const anim_ramp *ramp, anim_gpu_uniforms *out) {
  for (int k = 0; k < 3; k++)
    out->ambient[k] = lights ? anim_to_float(ambient[k]) : 1;
  out->side = back ? -1 : 1;
  out->ramp = ramp ? *ramp : (anim_ramp){{0}, 0, 0};
  out->lamp_count = lights ? (float)lights->count : 0;
  for (int i = 0; lights && i < lights->count; i++) {
    const anim_lamp *lamp = &lights->lamps[i];
    memcpy(out->lamps[i].position, lamp->position, sizeof lamp->position);
    memcpy(out->lamps[i].gain, lamp->gain, sizeof lamp->gain);
    out->lamps[i].shrink = lamp->shrink;
    out->lamps[i].falloff = lamp->falloff;
  }
}

void anim_box_project(const double box[6], const float matrix[16], double out[4]) {
  out[0] = out[1] = INFINITY;
  out[2] = out[3] = -INFINITY;
  for (int i = 0; i < 8; i++) {
    double clip[4];
    for (int k = 0; k < 4; k++)
      clip[k] = matrix[k] * corner(box, i, 0) + matrix[4 + k] * corner(box, i, 1) +
                matrix[8 + k] * corner(box, i, 2) + matrix[12 + k];
    for (int k = 0; k < 2; k++) {
      const double seen = clip[k] / clip[3];
      const bool known = clip[3] > 0 && isfinite(seen);
      out[k] = known ? fmin(out[k], seen) : -INFINITY;
      out[k + 2] = known ? fmax(out[k + 2], seen) : INFINITY;
    }
  }
}
