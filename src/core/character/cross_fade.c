#include "core/character/cross_fade.h"

#include "core/base/error.h"
#include "core/character/frame.h"
#include <string.h>

/* One joint in the last frame. */
typedef struct fade_history {
  float turn[4]; /* from one pose to the other, with w >= 0 */
  float extra;   /* radians about the turn's axis, added to the short way's share */
  float weight;
} fade_history;

typedef struct turn_history {
  float turn[3]; /* axis times angle */
  float known, lagging;
} turn_history;

_Static_assert(sizeof(fade_history) == ANIM_FADE_HISTORY * sizeof(float), "see the header");
_Static_assert(sizeof(turn_history) == ANIM_TURN_HISTORY * sizeof(float), "see the header");

/* The short way from one rotation to another, in the first one's axes. */
static quat turn_between(const float *from, const float *to) {
  const quat turn = quat_mul(quat_inverse(quat_load(from)), quat_load(to));
  return turn.w < 0 ? (quat){vec_scale(turn.v, -1), -turn.w} : turn;
}

static double angle_of(quat turn) { return 2 * atan2(vec_length(turn.v), turn.w); }

/* The room for an extra angle. It is gone before the turn gets so small that its axis wanders. */
static double room_at(double angle) { return smoothstep(0.2, 2.7, angle); }

/* Carries the extra angle into this frame. It shrinks in proportion as the turn closes and as the
   weight nears an end, so the result depends on how far those move, and not on the frame rate. */
static double carry_extra(const fade_history *last, quat turn, bool crossed, double weight) {
  const double angle = angle_of(turn), was = last->weight;
  const double room = room_at(angle), had = room_at(angle_of(quat_load(last->turn)));
  double extra = crossed ? -last->extra - 2 * M_PI * was : last->extra;
  /* Each end of the weight has the same rotation a whole turn further on: head for the nearest. */
  const double end = weight > was ? 1 : 0;
  const double laps = 2 * M_PI * round(((was - end) * angle + extra) / (2 * M_PI));
  if (weight != was)
    extra = laps + (extra - laps) * (end - weight) / (end - was);
  /* The bias settles a weight of exactly a half, which then swings back as lighter ones do. */
  extra -= 2 * M_PI * round(extra / (2 * M_PI) + 1e-3);
  return crossed ? extra * room : room < had ? extra * room / had : extra;
}

/* Where the short way would be wrong, both rotations become the result. */
static void follow(float *from, float *to, double weight, fade_history *last) {
  const quat turn = turn_between(from, to);
  const double likeness = quat_dot(turn, quat_load(last->turn));
  /* Over a quarter turn in one frame is a cut, and no way round can be told from it. */
  const bool continuous = fabs(likeness) > M_SQRT1_2, crossed = likeness < 0;
  const double extra =
      continuous && (crossed || last->extra != 0) ? carry_extra(last, turn, crossed, weight) : 0;
  *last = (fade_history){{(float)turn.v.x, (float)turn.v.y, (float)turn.v.z, (float)turn.w},
                         fabs(extra) > 1e-6 ? (float)extra : 0,
                         (float)weight};
  /* At half a turn, rounding could make the blend pick the other side. */
  if (last->extra == 0 && turn.w > 1e-3)
    return;
  const quat part = quat_about(vec_unit(turn.v, VEC_ZERO), weight * angle_of(turn) + extra);
  const quat q = quat_unit(quat_mul(quat_load(from), part));
  const float result[] = {(float)q.v.x, (float)q.v.y, (float)q.v.z, (float)q.w};
  memcpy(from, result, sizeof result);
  memcpy(to, result, sizeof result);
}

anim_status anim_cross_fade(anim_pose *pose, anim_pose *other, double weight,
                            const anim_buffer *history, const anim_mask *mask, anim_error *err) {
  const size_t count = (size_t)pose->skeleton->count;
  ANIM_TRY(anim_check_hierarchy(pose->skeleton, other->skeleton, "other", err));
  if (mask)
    ANIM_TRY(anim_check_hierarchy(pose->skeleton, mask->skeleton, "mask", err));
  ANIM_TRY(anim_check_finite(weight, "weight", err));
  ANIM_TRY(anim_check_room(history, count * ANIM_FADE_HISTORY, "history", err));
  fade_history *joints = (fade_history *)history->data;
  for (size_t i = 0; i < count; i++) {
    const float share = (float)clamp(weight, 0, 1) * (mask ? mask->weights[i] : 1);
    if (share > 0 && share < 1)
      follow(pose->locals.rotation[i], other->locals.rotation[i], share, &joints[i]);
    else
      joints[i] = (fade_history){0};
  }
  return anim_pose_blend(pose, other, weight, mask, err);
}

anim_status anim_limit_turn(anim_pose *pose, const anim_pose *before, int joint, double wide,
                            double step, const anim_buffer *history, anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(pose->skeleton, before->skeleton, "before", err));
  ANIM_TRY(anim_check_joint(pose->skeleton, joint, err));
  ANIM_TRY(anim_check_room(history, ANIM_TURN_HISTORY, "history", err));
  turn_history *last = (turn_history *)history->data;
  const quat solved = turn_between(before->locals.rotation[joint], pose->locals.rotation[joint]);
  const vec had = vec_load(last->turn);
  vec turn = vec_scale(vec_unit(solved.v, VEC_ZERO), angle_of(solved));
  /* A straight line between the two leads back through the unturned joint, as a neck would go. */
  const vec change = vec_sub(turn, had);
  const bool limited = last->lagging != 0 || fmin(vec_length(had), vec_length(turn)) >= wide;
  const bool lagging = last->known != 0 && limited && vec_length(change) > step;
  if (lagging) {
    turn = vec_step(had, change, step / vec_length(change));
    const quat part = quat_about(vec_unit(turn, VEC_ZERO), vec_length(turn));
    anim_joint_set_rotation(&pose->locals, joint,
                            quat_mul(quat_load(before->locals.rotation[joint]), part));
  }
  *last = (turn_history){{(float)turn.x, (float)turn.y, (float)turn.z}, 1, lagging};
  return ANIM_OK;
}
