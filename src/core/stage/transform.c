#include "core/stage/transform.h"

#include <cglm/cglm.h>

static anim_axes times(anim_axes a, anim_axes b) {
  anim_axes out;
  for (int i = 0; i < 3; i++)
    for (int k = 0; k < 3; k++)
      out.at[i][k] = a.at[i][0] * b.at[0][k] + a.at[i][1] * b.at[1][k] + a.at[i][2] * b.at[2][k];
  return out;
}

static anim_axes scaling(double x, double y, double z) {
  return (anim_axes){{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
}

/* Right-handed, about axis 0, 1 or 2. */
static anim_axes turning(int axis, double angle) {
  const int from = (axis + 1) % 3, to = (axis + 2) % 3;
  anim_axes out = scaling(1, 1, 1);
  out.at[from][from] = out.at[to][to] = cos(angle);
  out.at[to][from] = sin(angle);
  out.at[from][to] = -out.at[to][from];
  return out;
}

/* A quaternion of any length. One of zeros does not turn. */
static anim_axes rotating(const double q[4]) {
  const double x = q[0], y = q[1], z = q[2], w = q[3], square = x * x + y * y + z * z + w * w;
  if (!isnormal(square))
    return scaling(1, 1, 1);
  const double s = 2 / square;
  return (anim_axes){{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                      {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                      {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
}

static void move(const anim_axes *axes, const double origin[3], const double point[3],
                 double out[3]) {
  for (int i = 0; i < 3; i++)
    out[i] = origin[i] +
             (axes->at[i][0] * point[0] + axes->at[i][1] * point[1] + axes->at[i][2] * point[2]);
}

void anim_transform_place(const anim_transform *parent, const anim_placement *own, bool is_3d,
                          bool flips_picture, anim_transform *out) {
  const anim_transform from =
      parent ? *parent : (anim_transform){.space = scaling(1, 1, 1), .flat = scaling(1, 1, 1)};
  const double *s = own->scale;
  const anim_axes flat = times(turning(2, own->angle), scaling(s[0], s[1], fabs(s[2])));
  anim_axes body =
      times(turning(1, own->yaw), times(turning(0, own->pitch), rotating(own->rotation)));
  if (is_3d && !flips_picture) {
    body = times(body, scaling(s[0], s[1], s[2]));
  } else {
    body = times(scaling(copysign(1, s[0]), copysign(1, is_3d ? s[1] : -s[1]), 1),
                 times(body, scaling(fabs(s[0]), fabs(s[1]), fabs(s[2]))));
  }
  out->is_3d = is_3d;
  move(&from.space, from.origin, own->position, out->origin);
  out->body = times(from.space, times(turning(2, is_3d ? -own->angle : own->angle), body));
  out->space = is_3d ? out->body : times(from.space, flat);
  out->flat = times(from.flat, flat);
}

void anim_transform_joint(const anim_transform *actor, const double position[3],
                          const double rotation[4], anim_transform *out) {
  const anim_transform from = *actor;
  *out = from;
  move(&from.body, from.origin, position, out->origin);
  out->space = out->body = times(from.body, rotating(rotation));
  if (from.is_3d)
    return;
  out->space = times(out->body, scaling(1, -1, 1));
  /* A flat look keeps facing the viewer, and its top points along the joint's Y as that is seen. */
  const double(*f)[3] = from.flat.at, x = out->body.at[0][1], y = out->body.at[1][1];
  const double side = copysign(1, f[0][0] * f[1][1] - f[0][1] * f[1][0]);
  const double across = side * (f[1][1] * x - f[0][1] * y), up = side * (f[1][0] * x - f[0][0] * y);
  out->flat = times(from.flat, turning(2, atan2(across, up)));
}

void anim_transform_point(const anim_transform *transform, bool flat, const double point[3],
                          double out[3]) {
  move(flat ? &transform->flat : &transform->body, transform->origin, point, out);
}

void anim_transform_flat(const anim_transform *transform, double out[4]) {
  const double(*m)[3] = transform->flat.at;
  const double a = m[0][0], b = m[0][1], c = m[1][0], d = m[1][1];
  const double across = copysign(hypot(a, c), a);
  if (fabs(a * b + c * d) <= 1e-12 * fabs(across) * hypot(b, d)) {
    out[0] = across == 0 ? 0 : atan2(c / across, a / across);
    out[1] = across;
    out[2] = across == 0 ? 0 : a / across * d - c / across * b;
    out[3] = 0;
    return;
  }
  /* The singular value decomposition: the matrix is a rotation plus a reflection. */
  const double kept = hypot(a + d, c - b) / 2, mirrored = hypot(a - d, c + b) / 2;
  const double turn = atan2(c - b, a + d), mirror = atan2(c + b, a - d);
  out[0] = (turn + mirror) / 2;
  out[1] = kept + mirrored;
  out[2] = kept - mirrored;
  out[3] = (turn - mirror) / 2;
}

void anim_transform_rigid(const anim_transform *transform, double out[6]) {
  const anim_axes body = times(scaling(1, transform->is_3d ? 1 : -1, 1), transform->body);
  mat3 axes;
  for (int k = 0; k < 3; k++) {
    out[4] = hypot(hypot(body.at[0][k], body.at[1][k]), body.at[2][k]);
    for (int i = 0; i < 3; i++)
      axes[k][i] = isnormal(out[4]) ? (float)(body.at[i][k] / out[4]) : (float)(i == k);
  }
  out[5] = glm_mat3_det(axes) < 0 ? -1 : 1;
  for (int k = 0; k < 3; k++)
    axes[k][0] *= (float)out[5];
  versor q;
  glm_mat3_quat(axes, q);
  glm_quat_normalize(q);
  for (int i = 0; i < 4; i++)
    out[i] = q[i];
}
