#include "core/climb/climber.h"

#include "core/base/memory.h"

/* Seconds that the hands take to come to their holds, and to leave them. */
static const double REACHING = 0.2, LEAVING = 0.25;
/* The share of a move at each end in which its legs may come quite straight. */
static const double ENDS = 0.05;
/* In the figure's metres. Further than this, a pose's floats could not place a hand. */
static const double FARTHEST = 1000;

static vec level_direction(const double *from, const double *to, vec otherwise) {
  return vec_unit((vec){to[0] - from[0], 0, to[2] - from[2]}, otherwise);
}

/* Square to the wall: from the edge to the spot on top, or else from the feet to the edge. */
static vec heading(const climb_plan *plan) {
  const ledge_warp *ledge = &plan->ledge;
  const vec usual = plan->dimensions == 2 ? (vec){1, 0, 0} : (vec){0, 0, 1};
  return level_direction(ledge->edge, ledge->to, level_direction(ledge->from, ledge->edge, usual));
}

/* A world point in the figure's axes and metres. */
static vec see(const climber *self, const double *point, vec origin) {
  const vec v = vec_scale(vec_sub(vec_of(point), origin), 1 / self->plan.metre);
  return (vec){vec_dot(v, self->left), vec_dot(v, self->up), vec_dot(v, self->ahead)};
}

anim_status climber_new(anim_skeleton *skeleton, const climb_plan *plan, climber **out,
                        anim_error *err) {
  ANIM_TRY(anim_check_fitted(skeleton, "the skeleton", err));
  const ledge_warp *ledge = &plan->ledge;
  climber made = {.plan = *plan, .ahead = heading(plan)};
  made.up.y = ledge->edge[1] < ledge->from[1] ? -1 : 1;
  made.left = (vec){made.ahead.z, 0, -made.ahead.x};
  if (!(vec_length(see(&made, ledge->from, vec_of(ledge->edge))) <= FARTHEST &&
        vec_length(see(&made, ledge->to, vec_of(ledge->edge))) <= FARTHEST))
    return anim_fail(err, ANIM_INVALID,
                     "height: it is too small for this move; give it in the units of from and to");
  *out = anim_alloc(1, sizeof made);
  if (!*out)
    return anim_no_memory(err);
  climb_body_measure(&made.body, anim_skeleton_retain(skeleton));
  **out = made;
  return ANIM_OK;
}

void climber_free(climber *self) {
  if (self)
    anim_skeleton_free(self->body.skeleton);
  anim_free(self);
}

vec climber_hold(const climber *self, int which) {
  const vec over =
      vec_step(vec_of(self->plan.ledge.edge), self->up, self->body.palm * self->plan.metre);
  return vec_step(over, self->left, climb_side(which) * self->body.half_span * self->plan.metre);
}

/* Where the body stands: under the hips, at the height of its lower foot. */
static vec footing(const climb_pair *legs, const anim_pose *pose) {
  vec point = climb_between(pose, legs);
  if (legs->count > 0)
    point.y = fmin(climb_point(pose, legs->limbs[0].tip).y,
                   climb_point(pose, legs->limbs[legs->count - 1].tip).y);
  return point;
}

void climber_measure(climber *self, const anim_pose *first, const anim_pose *last) {
  self->travel = vec_sub(footing(&self->body.legs, last), footing(&self->body.legs, first));
}

static double grip_at(const climb_plan *plan, double time) {
  if (plan->grab < 0)
    return 0;
  if (time < plan->grab)
    return smoothstep(-fmin(plan->grab, REACHING / plan->seconds), 0, time - plan->grab);
  if (time > plan->release)
    return smoothstep(-fmin(1 - plan->release, LEAVING / plan->seconds), 0, plan->release - time);
  return 1;
}

/* How much of the way along an axis the path has come. */
static double covered(double from, double to, double time) {
  return fabs(to - from) > 0.01 ? from / (from - to) : time;
}

/* Takes out a clip's own travel, since the path does that. The feet stay where it has them. */
static void stay_in_place(const climber *self, anim_pose *pose, climb_scene *scene, double time) {
  const vec from = scene->anchors[CLIMB_FROM], to = scene->anchors[CLIMB_TO], gone = self->travel;
  climb_shift(pose, (vec){-gone.x * time, -gone.y * covered(from.y, to.y, time),
                          -gone.z * covered(from.z, to.z, time)});
  const climb_pair *legs = &self->body.legs;
  for (int i = 0; i < legs->count; i++)
    scene->feet[legs->limbs[i].which].place = climb_point(pose, legs->limbs[i].tip);
}

void climber_apply(const climber *self, anim_pose *pose, const climb_keys *keys, double time,
                   vec feet) {
  const ledge_warp *ledge = &self->plan.ledge;
  const vec edge = see(self, ledge->edge, feet), to = see(self, ledge->to, feet);
  climb_scene scene = {.anchors = {VEC_ZERO, see(self, ledge->from, feet), edge, to},
                       .wall = self->plan.solid ? edge.z : 2 * FARTHEST,
                       .top = fmin(edge.y, to.y),
                       .half_span = self->body.half_span,
                       .palm = self->body.palm,
                       .grip = grip_at(&self->plan, time),
                       .softness = fmin(1, fmin(time, 1 - time) / ENDS)};
  if (keys)
    climb_keys_apply(keys, time, &self->body, pose, &scene);
  else
    stay_in_place(self, pose, &scene, time);
  climb_fit(&self->body, pose, &scene);
}
