#include "core/stage/view.h"

#include <cglm/cglm.h>
#include <string.h>

/* No number of a camera is larger, so that its matrix fits floats. */
static const double REACH = 1e12;

/* How far a mesh may reach toward or away from a 2D camera, in pixels. */
static const double FLAT_DEPTH = 16384;

anim_camera anim_camera_defaults(bool is_3d, double width, double height) {
  return (anim_camera){.is_3d = is_3d,
                       .x = width / 2,
                       .y = height / 2,
                       .zoom = 1,
                       .position = {0, 0, 5},
                       .up = {0, 1, 0},
                       .fov = GLM_PI / 4,
                       .near_plane = 0.1,
                       .far_plane = 1000};
}

static anim_status check(const anim_camera *camera, anim_error *err) {
  ANIM_TRY(anim_check_range(camera->x, -REACH, REACH, "x", err));
  ANIM_TRY(anim_check_range(camera->y, -REACH, REACH, "y", err));
  ANIM_TRY(anim_check_positive(camera->zoom, "zoom", err));
  ANIM_TRY(anim_check_range(camera->zoom, 0, REACH, "zoom", err));
  for (int k = 0; k < 3; k++) {
    ANIM_TRY(anim_check_range(camera->position[k], -REACH, REACH, "position", err));
    ANIM_TRY(anim_check_range(camera->target[k], -REACH, REACH, "target", err));
    ANIM_TRY(anim_check_range(camera->up[k], -REACH, REACH, "up", err));
  }
  if (!(camera->fov >= 1e-6 && camera->fov < GLM_PI))
    return anim_fail(err, ANIM_INVALID, "fov: expected radians between 0 and pi, got %s",
                     anim_show(camera->fov).text);
  ANIM_TRY(anim_check_range(camera->near_plane, 1 / REACH, REACH, "near", err));
  ANIM_TRY(anim_check_range(camera->far_plane, 0, REACH, "far", err));
  if (!((float)camera->far_plane > (float)camera->near_plane))
    return anim_fail(err, ANIM_INVALID, "far: expected a number above near, which is %s, got %s",
                     anim_show(camera->near_plane).text, anim_show(camera->far_plane).text);
  return ANIM_OK;
}

/* The axes are worked out in doubles, which cglm lacks, since single values are doubles. */
static bool normalize(double v[3], double least) {
  const double length = hypot(hypot(v[0], v[1]), v[2]);
  for (int k = 0; k < 3 && length > least; k++)
    v[k] /= length;
  return length > least;
}

static void cross(const double a[3], const double b[3], double out[3]) {
  for (int k = 0; k < 3; k++)
    out[k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
}

static double along(const anim_view *view, const double axis[3], const double point[3]) {
  return axis[0] * (point[0] - view->eye[0]) + axis[1] * (point[1] - view->eye[1]) +
         axis[2] * (point[2] - view->eye[2]);
}

static void aim(anim_view *view, const anim_camera *camera) {
  double up[3];
  for (int k = 0; k < 3; k++) {
    view->eye[k] = camera->position[k];
    view->back[k] = camera->position[k] - camera->target[k];
    up[k] = camera->up[k];
  }
  if (!normalize(view->back, 0))
    view->back[2] = 1;
  normalize(up, 0);
  /* Where `up` lies along the line of sight, Y is up; and looking straight down, -Z is. */
  const double ups[3][3] = {{up[0], up[1], up[2]}, {0, 1, 0}, {0, 0, -view->back[1]}};
  for (int i = 0; i < 3; i++) {
    cross(ups[i], view->back, view->right);
    if (normalize(view->right, 1e-9))
      break;
  }
  cross(view->back, view->right, view->up);
  view->yaw = atan2(view->back[0], view->back[2]);
  view->pitch = atan2(view->back[1], hypot(view->back[0], view->back[2]));
}

static void fill_matrix(anim_view *view, mat4 lens) {
  const double *axes[3] = {view->right, view->up, view->back}, origin[3] = {0, 0, 0};
  mat4 look = GLM_MAT4_IDENTITY_INIT, whole;
  for (int row = 0; row < 3; row++) {
    for (int k = 0; k < 3; k++)
      look[k][row] = (float)axes[row][k];
    look[3][row] = (float)along(view, axes[row], origin);
  }
  glm_mat4_mul(lens, look, whole);
  memcpy(view->matrix, whole, sizeof view->matrix);
}

anim_status anim_view_set(anim_view *view, const anim_camera *camera, double width, double height,
                          anim_error *err) {
  ANIM_TRY(anim_check_range(width, 1, REACH, "width", err));
  ANIM_TRY(anim_check_range(height, 1, REACH, "height", err));
  ANIM_TRY(check(camera, err));
  mat4 lens = GLM_MAT4_IDENTITY_INIT;
  if (camera->is_3d) {
    *view = (anim_view){.is_3d = true, .near_plane = camera->near_plane};
    view->focus = height / 2 / tan(camera->fov / 2);
    aim(view, camera);
    glm_perspective((float)camera->fov, (float)(width / height), (float)camera->near_plane,
                    (float)camera->far_plane, lens);
  } else {
    const double c = cos(camera->angle), s = sin(camera->angle), zoom = camera->zoom;
    *view = (anim_view){.eye = {camera->x, camera->y, 0},
                        .right = {c, s, 0},
                        .up = {s, -c, 0},
                        .back = {0, 0, 1},
                        .focus = zoom};
    glm_scale_make(lens, (vec3){(float)(2 * zoom / width), (float)(2 * zoom / height),
                                (float)(-zoom / FLAT_DEPTH)});
  }
  view->middle[0] = width / 2;
  view->middle[1] = height / 2;
  fill_matrix(view, lens);
  return ANIM_OK;
}

double anim_view_depth(const anim_view *view, const double point[3]) {
  return 0 - along(view, view->back, point);
}

bool anim_view_project(const anim_view *view, const double point[3], double out[3]) {
  const double depth = view->is_3d ? anim_view_depth(view, point) : 1;
  if (!(depth >= view->near_plane))
    return false;
  out[2] = view->focus / depth;
  out[0] = view->middle[0] + along(view, view->right, point) * out[2];
  out[1] = view->middle[1] - along(view, view->up, point) * out[2];
  return isfinite(out[0]) && isfinite(out[1]);
}

double anim_view_distance(const anim_view *view, const double point[3]) {
  const int other = view->is_3d ? 2 : 1;
  const double a = point[0] - view->eye[0], b = point[other] - view->eye[other];
  const double square = a * a + b * b;
  return isfinite(square) ? sqrt(square) : fmin(hypot(a, b), DBL_MAX);
}

void anim_view_key_light(const anim_view *view, double out[3]) {
  for (int k = 0; k < 3; k++)
    out[k] = (-0.4 * view->right[k] + 0.55 * view->up[k] + 0.75 * view->back[k]) * REACH * 1000;
}
