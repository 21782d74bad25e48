#include "core/stage/place.h"

#include <cglm/cglm.h>
#include <string.h>

static void move_to(const double position[3], mat4 out) {
  glm_translate_make(out, (vec3){anim_to_float(position[0]), anim_to_float(position[1]),
                                 anim_to_float(position[2])});
}

static void matrix_of(anim_mesh_place where, mat4 out) {
  move_to(where.transform->origin, out);
  for (int k = 0; k < 3; k++)
    for (int i = 0; i < 3; i++)
      out[k][i] = anim_to_float(where.transform->body.at[i][k] * where.unit);
}

enum { ALL_SIDES = 63 };

/* A bit for each of the six sides of the view beyond which a moved box lies wholly. Its planes are
   sums of the matrix's rows (Gribb and Hartmann). A canvas works in floats, so the box must clear a
   side by far more than the sizes of the terms could lose to rounding. */
static unsigned sides_passed(const float box[6], mat4 matrix, const anim_view *view) {
  const double slack = 1e-5;
  double middle[4] = {0, 0, 0, 1}, half[3], world[4] = {0}, reach[4] = {0};
  for (int i = 0; i < 3; i++) {
    middle[i] = ((double)box[i + 3] + box[i]) / 2;
    half[i] = ((double)box[i + 3] - box[i]) / 2;
  }
  for (int k = 0; k < 4; k++) {
    for (int i = 0; i < 4; i++) {
      world[k] += matrix[i][k] * middle[i];
      reach[k] += fabsf(matrix[i][k]) * (fabs(middle[i]) + (i < 3 ? half[i] : 0));
    }
  }
  unsigned sides = 0;
  for (int side = 0; side < 6; side++) {
    double inside = 0, axes[3] = {0};
    for (size_t k = 0; k < 4; k++) {
      const double w = view->matrix[4 * k + 3], row = view->matrix[4 * k + (size_t)side / 2];
      const double plane = side % 2 ? w - row : w + row;
      inside += plane * world[k] + slack * (fabs(w) + fabs(row)) * reach[k];
      for (int i = 0; i < 3; i++)
        axes[i] += plane * matrix[i][k];
    }
    for (int i = 0; i < 3; i++)
      inside += fabs(axes[i]) * half[i];
    sides |= (unsigned)(inside < 0) << side;
  }
  return sides;
}

/* A blend of points that are all beyond one plane is beyond it too. */
bool anim_box_hidden(const float box[6], const float *matrices, size_t count, anim_mesh_place where,
                     const anim_view *view) {
  mat4 place, matrix;
  matrix_of(where, place);
  unsigned sides = ALL_SIDES;
  for (size_t i = 0; i < count && sides; i++) {
    memcpy(matrix, matrices + 16 * i, sizeof matrix);
    glm_mat4_mul(place, matrix, matrix);
    sides &= sides_passed(box, matrix, view);
  }
  return sides != 0;
}

bool anim_place_matrices(anim_mesh_place where, const float *matrices, size_t count, float *out) {
  mat4 place, matrix;
  matrix_of(where, place);
  size_t mirrors = 0;
  for (size_t i = 0; i < count; i++) {
    mat3 axes;
    memcpy(matrix, matrices + 16 * i, sizeof matrix);
    glm_mat4_mul(place, matrix, matrix);
    glm_mat4_pick3(matrix, axes);
    mirrors += glm_mat3_det(axes) < 0;
    memcpy(out + 16 * i, matrix, sizeof matrix);
  }
  return 2 * mirrors > count;
}

bool anim_place_card(const anim_transform *transform, const anim_view *view,
                     const double rectangle[4], float out[16]) {
  mat4 card, whole;
  const double(*flat)[3] = transform->flat.at;
  move_to(transform->origin, card);
  for (int k = 0; k < 2; k++)
    for (int i = 0; i < 3; i++)
      card[k][i] = anim_to_float(view->right[i] * flat[0][k] - view->up[i] * flat[1][k]);
  glm_translate(card, (vec3){anim_to_float(rectangle[0]), anim_to_float(rectangle[1]), 0});
  glm_scale(card, (vec3){anim_to_float(rectangle[2]), anim_to_float(rectangle[3]), 1});
  memcpy(whole, view->matrix, sizeof whole);
  glm_mat4_mul(whole, card, whole);
  memcpy(out, whole, sizeof whole);
  return !sides_passed((const float[]){0, 0, 0, 1, 1, 0}, card, view);
}

void anim_box_widen(const anim_buffer *vertices, size_t stride, double box[6]) {
  for (size_t i = 0; i + stride <= vertices->count; i += stride) {
    for (size_t k = 0; k < 3; k++) {
      const double value = vertices->data[i + k];
      box[k] = value < box[k] ? value : box[k];
      box[k + 3] = value > box[k + 3] ? value : box[k + 3];
    }
  }
}

static double height_under(const anim_shadow *shadow, const float point[3]) {
  return shadow->height + shadow->slope[0] * point[0] + shadow->slope[1] * point[2];
}

void anim_shadow_lean(const anim_shadow *shadow, double out[2]) {
  const double longest = 0.7; /* times the height of what casts it */
  const double *light = shadow->to_light;
  const double rise = fmax(fmax(light[1], hypot(light[0], light[2]) / longest), DBL_MIN);
  out[0] = light[0] / rise;
  out[1] = light[2] / rise;
}

void anim_shadow_flatten(const anim_shadow *shadow, const anim_buffer *vertices, size_t stride) {
  double lean[2];
  anim_shadow_lean(shadow, lean);
  for (size_t i = 0; i + stride <= vertices->count; i += stride) {
    float *point = vertices->data + i;
    const double above = fmax(point[1] - height_under(shadow, point), 0);
    for (size_t k = 0; k < 2; k++) {
      const double cast = point[2 * k] - above * lean[k];
      point[2 * k] = anim_to_float(fmin(fmax(cast, shadow->low[k]), shadow->high[k]));
    }
    point[1] = anim_to_float(height_under(shadow, point));
  }
}

double anim_srgb(double linear) {
  if (linear >= 1)
    return 1;
  return linear > 0.0031308 ? 1.055 * pow(linear, 1 / 2.4) - 0.055 : fmax(12.92 * linear, 0);
}
