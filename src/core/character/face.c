#include "core/character/face.h"

#include "core/base/error.h"
#include "core/character/frame.h"

/* Seconds. There is a blink in each period, and the golden ratio scatters them with no pattern. */
static const double PERIOD = 4, EARLIEST = 1.25, SCATTER = 2.5, GOLDEN = 0.6180339887498949;
static const double CLOSING = 0.06, SHUT = 0.05, OPENING = 0.13;

double anim_blink(double seconds, double seed) {
  const double count = floor(seconds / PERIOD), turns = (count + seed) * GOLDEN;
  const double since = seconds - count * PERIOD - EARLIEST - SCATTER * (turns - floor(turns));
  return smoothstep(0, CLOSING, since) - smoothstep(0, OPENING, since - CLOSING - SHUT);
}

/* An axis of the figure, in the space that a joint has at rest. */
static vec rest_axis(const anim_skeleton *skeleton, const anim_frame *rest, vec axis) {
  return vec_unit(anim_frame_into(rest, anim_figure_direction(skeleton, axis)), axis);
}

anim_status anim_gaze_angles(const anim_pose *pose, int head, const double *offset,
                             const double *target, double *out, anim_error *err) {
  const anim_skeleton *skeleton = pose->skeleton;
  ANIM_TRY(anim_check_joint(skeleton, head, err));
  const anim_frame now = anim_frame_of(skeleton, &pose->locals, head, -1);
  const anim_frame rest = anim_frame_of(skeleton, &skeleton->rest, head, -1);
  const vec seen =
      anim_frame_into(&now, vec_sub(vec_of(target), anim_frame_point(&now, vec_of(offset))));
  const quat to_figure = quat_inverse(quat_load(skeleton->figure.axes));
  const vec way = vec_unit(quat_rotate(to_figure, anim_frame_vector(&rest, seen)), (vec){0, 0, 1});
  out[0] = atan2(way.x, way.z);
  out[1] = atan2(way.y, hypot(way.x, way.z));
  return ANIM_OK;
}

anim_status anim_turn_eye(anim_pose *pose, int eye, double yaw, double pitch, anim_error *err) {
  const anim_skeleton *skeleton = pose->skeleton;
  ANIM_TRY(anim_check_joint(skeleton, eye, err));
  const anim_frame rest = anim_frame_of(skeleton, &skeleton->rest, skeleton->parents[eye], -1);
  const vec up = rest_axis(skeleton, &rest, (vec){0, 1, 0});
  const vec ahead = rest_axis(skeleton, &rest, (vec){0, 0, 1});
  const vec left = rest_axis(skeleton, &rest, (vec){1, 0, 0});
  /* Axes from cross products turn the right way in a mirrored space too. */
  const quat across = quat_about(vec_unit(vec_cross(ahead, left), up), yaw);
  const quat upward = quat_about(vec_unit(vec_cross(ahead, up), left), pitch);
  anim_joint_turn(&pose->locals, eye, quat_mul(across, upward));
  return ANIM_OK;
}
