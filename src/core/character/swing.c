/* Moving springs. Each bone ends in a mass, on a damped spring toward its animated place and held
   at the bone's length. No spring pulls toward a place that its own chain has moved, so a swing
   does not grow from link to link, and a long chain is as calm as a short one. */
#include "core/base/error.h"
#include "core/character/links.h"

static const double STEP = 1.0 / 240;
static const double LONGEST_FRAME = 1; /* after more seconds than this, chains just hang still */
static const double GROWTH = 0.2;      /* seconds over which a new collision takes hold */
static const double AIR = 0.5;         /* the share of damping that is against the still air */
/* The share of a bone's tension that the mass above it feels, a step later. With none, each mass is
   endlessly heavier than the next, and a chain cracks like a whip. */
static const double RECOIL = 0.9;
enum { SETTLING_STEPS = 720, COLLISION_PASSES = 4 };

/* A frame that took `dt`, after one that took `last_dt`, ends with the point here. Curvature counts
   only as far as two frames agree on it, so a sudden start or stop does not overshoot. */
static void trail_extend(anim_trail *trail, vec at, bool started, double dt, double last_dt) {
  if (!started || !vec_finite(trail->velocity) || !vec_finite(trail->curve)) {
    *trail = (anim_trail){.at = at};
    return;
  }
  if (dt > 0) {
    const vec velocity = vec_scale(vec_sub(at, trail->at), 1 / dt);
    const vec curve = vec_scale(vec_sub(velocity, trail->velocity), 1 / (dt + last_dt));
    const double agreement = 2 * vec_dot(curve, trail->curve) / vec_dot(curve, curve);
    trail->trusted = vec_scale(curve, clamp(agreement, 0, 1));
    trail->velocity = velocity;
    trail->curve = curve;
  }
  trail->at = at;
}

/* A time within a frame. */
typedef struct moment {
  double since, until; /* seconds from the frame's start, and to its end */
} moment;

static vec trail_at(const anim_trail *trail, moment when) {
  return vec_step(trail->at, vec_step(trail->velocity, trail->trusted, when.since), -when.until);
}

static vec in_world(const anim_springs *springs, vec point) {
  return vec_add(springs->place.position, quat_rotate(springs->place.rotation, point));
}

/* The space of link i's parent. `last` is the space of the link before it. */
static anim_frame parent_frame(const anim_springs *springs, const anim_pose *pose, int i,
                               const anim_frame *last) {
  const int parent = springs->skeleton->parents[springs->links[i].joint];
  if (i > 0 && springs->links[i - 1].joint == parent)
    return *last;
  return anim_frame_of(springs->skeleton, &pose->locals, parent, -1);
}

static void read_pose(anim_springs *springs, const anim_pose *pose, double dt, bool afresh) {
  anim_frame frame = {0};
  for (int i = 0; i < springs->link_count; i++) {
    anim_link *link = &springs->links[i];
    link->parent = parent_frame(springs, pose, i, &frame);
    frame = anim_frame_child(&link->parent, &pose->locals, link->joint);
    const vec base = in_world(springs, frame.origin);
    const vec tip = in_world(springs, anim_frame_point(&frame, link->tip));
    const bool started = link->started && !afresh && vec_finite(link->bob.velocity);
    trail_extend(&link->posed_base, base, started, dt, springs->last_dt);
    trail_extend(&link->posed_tip, tip, started, dt, springs->last_dt);
    if (link->center >= 0) {
      const vec center = anim_joint_point(springs->skeleton, &pose->locals, link->center, VEC_ZERO);
      trail_extend(&link->posed_center, in_world(springs, center), started, dt, springs->last_dt);
    }
    const double length = vec_length(vec_sub(tip, base));
    link->last_length = started ? link->length : length;
    link->length = length;
    link->age = afresh ? GROWTH + dt : link->age + dt;
    link->started = started;
  }
  for (int i = 0; i < springs->collider_count; i++) {
    anim_collider *collider = &springs->colliders[i];
    for (int end = 0; end < (collider->sphere ? 1 : 2); end++) {
      const vec at =
          in_world(springs, anim_joint_point(springs->skeleton, &pose->locals,
                                             collider->joints[end], collider->offsets[end]));
      trail_extend(&collider->ends[end], at, collider->started && !afresh, dt, springs->last_dt);
    }
    collider->age = afresh ? GROWTH + dt : collider->age + dt;
    collider->started = true;
  }
  if (dt > 0)
    springs->last_dt = dt;
}

/* Turns a bone just enough to take its end out of a collider. False if it was clear. */
static bool push_out(anim_bob *bob, double length, const anim_collider *collider, double radius) {
  const vec end = vec_step(bob->base, bob->bone, length);
  vec centre = collider->start;
  if (!collider->sphere) {
    const double along =
        vec_dot(vec_sub(end, centre), collider->span) / vec_dot(collider->span, collider->span);
    centre = vec_step(centre, collider->span, clamp(along, 0, 1));
  }
  const vec gap = vec_sub(end, centre), toward = vec_sub(centre, bob->base);
  if (!(vec_dot(gap, gap) < radius * radius * (1 - 1e-9)))
    return false;
  const double distance = vec_length(toward);
  if (!(distance * length > 0))
    return false;
  const vec axis = vec_scale(toward, 1 / distance);
  const double cosine = clamp(
      (length * length + distance * distance - radius * radius) / (2 * length * distance), -1, 1);
  bob->bone =
      vec_step(vec_scale(axis, cosine), vec_across(axis, bob->bone), sqrt(1 - cosine * cosine));
  return true;
}

static void collide(const anim_springs *springs, const anim_link *link, anim_bob *bob,
                    double length, moment when) {
  bool pushed = true;
  for (int pass = 0; pass < COLLISION_PASSES && pushed; pass++) {
    pushed = false;
    for (int i = 0; i < springs->collider_count; i++) {
      if (link->ignored[i / 64] >> i % 64 & 1)
        continue;
      const anim_collider *collider = &springs->colliders[i];
      const double age = (link->age < collider->age ? link->age : collider->age) - when.until;
      const double grown = age < GROWTH ? smoothstep(0, GROWTH, age) : 1;
      pushed |= push_out(bob, length, collider, (collider->radius + link->radius) * grown);
    }
  }
}

/* Finds where a link's joint is, and where its spring pulls, now that those above have moved. */
static void hang(const anim_springs *springs, const anim_link *link, anim_bob *bob, moment when) {
  const vec tip = trail_at(&link->posed_tip, when);
  bob->base = bob->posed_base = trail_at(&link->posed_base, when);
  bob->posed_bone = vec_sub(tip, bob->posed_base);
  bob->carried = VEC_ZERO;
  bob->center = link->center < 0 ? VEC_ZERO : trail_at(&link->posed_center, when);
  if (link->above >= 0) {
    const anim_link *upper = &springs->links[link->above];
    const anim_bob *above = &upper->shown;
    /* Most joints are at the end of the bone above, and need no turn. */
    const vec aside = vec_sub(vec_sub(bob->posed_base, above->posed_base), above->posed_bone);
    bob->base = above->at;
    if (vec_dot(aside, aside) > 1e-12 * upper->length * upper->length)
      bob->base = vec_add(
          above->at, quat_rotate(quat_between(above->posed_bone, above->bone, VEC_ZERO), aside));
    bob->carried =
        upper->chain == link->chain ? above->carried : vec_sub(bob->base, bob->posed_base);
  }
  bob->goal = vec_add(tip, bob->carried);
}

/* A new link starts still, and as the pose has it under the links above. */
static void start(const anim_springs *springs, anim_link *link) {
  vec bone = link->shown.posed_bone;
  if (link->above >= 0) {
    const anim_bob *above = &springs->links[link->above].shown;
    bone = quat_rotate(quat_between(above->posed_bone, above->bone, VEC_ZERO), bone);
  }
  link->bob = link->shown;
  link->bob.at = vec_add(link->shown.base, bone);
  link->bob.velocity = link->bob.load = VEC_ZERO;
  link->started = true;
}

/* How far a link's center has gone since the last whole step. The mass goes with it, unforced. */
static vec drift_of(const anim_link *link) { return vec_sub(link->shown.center, link->bob.center); }

/* Where a mass would be after h seconds if its bone could stretch. `calm` is more damping, per
   second. The step is implicit, so no stiffness makes it unstable. */
static vec fly(const anim_link *link, vec down, double h, double calm) {
  const anim_bob *was = &link->bob, *now = &link->shown;
  const vec drift = drift_of(link), goal = vec_sub(now->goal, drift);
  /* Where the bone would end if it were not turned. */
  const vec was_unturned = vec_add(was->base, was->posed_bone);
  const vec unturned = vec_sub(vec_add(now->base, now->posed_bone), drift);
  const vec stray = vec_sub(was_unturned, was->at);
  const double brace =
      link->brace * clamp(vec_dot(stray, stray) / (link->length * link->length), 0, 4);

  vec force = vec_step(was->load, down, link->gravity);
  force = vec_step(force, vec_sub(goal, was->at), link->pull);
  force = vec_step(force, vec_sub(unturned, was->at), brace);
  vec velocity = vec_step(was->velocity, force, h);
  velocity = vec_step(velocity, vec_sub(goal, was->goal), link->drag * (1 - AIR));
  velocity = vec_step(velocity, vec_sub(unturned, was_unturned), link->friction);
  const double resistance = link->drag + link->friction + calm + h * (link->pull + brace);
  return vec_step(vec_add(was->at, drift), velocity, h / (1 + h * resistance));
}

/* Sets each link's `shown` to its `bob` after h more seconds, which end at `when`. */
static void advance(anim_springs *springs, double h, moment when, double calm) {
  for (int i = 0; i < springs->collider_count; i++) {
    anim_collider *collider = &springs->colliders[i];
    collider->start = trail_at(&collider->ends[0], when);
    if (!collider->sphere)
      collider->span = vec_sub(trail_at(&collider->ends[1], when), collider->start);
  }
  const double early = when.until > 0 ? when.until / (when.since + when.until) : 0;
  for (int i = 0; i < springs->link_count; i++) {
    anim_link *link = &springs->links[i];
    anim_bob *bob = &link->shown;
    hang(springs, link, bob, when);
    if (!link->started)
      start(springs, link);
    const vec loose =
        fly(link, quat_rotate(quat_inverse(springs->first.rotation), link->down), h, calm);
    const double length = link->length + (link->last_length - link->length) * early;
    bob->bone = vec_unit(vec_sub(loose, bob->base), VEC_ZERO);
    bob->strain = vec_sub(loose, vec_step(bob->base, bob->bone, length));
    collide(springs, link, bob, length, when);
    bob->at = vec_step(bob->base, bob->bone, length);
  }
}

static void step(anim_springs *springs, moment when, double calm) {
  advance(springs, STEP, when, calm);
  for (int i = 0; i < springs->link_count; i++) {
    anim_link *link = &springs->links[i];
    const vec velocity =
        vec_scale(vec_sub(vec_sub(link->shown.at, link->bob.at), drift_of(link)), 1 / STEP);
    link->bob = link->shown;
    link->bob.velocity = velocity;
    link->bob.load = VEC_ZERO;
    anim_link *upper = link->above < 0 ? NULL : &springs->links[link->above];
    if (upper && upper->chain == link->chain)
      upper->bob.load =
          vec_step(upper->bob.load, link->shown.strain, RECOIL / (STEP * STEP * upper->branches));
  }
}

/* Lets gravity and colliders do their work on a still pose. */
static void settle(anim_springs *springs) {
  bool moving = true;
  for (int i = 0; i < SETTLING_STEPS && moving; i++) {
    step(springs, (moment){0, 0}, 8);
    moving = false;
    for (int k = 0; k < springs->link_count; k++)
      moving |= vec_length(springs->links[k].bob.velocity) > 1e-4 * springs->links[k].length;
  }
  springs->spare = 0;
}

static void write_pose(const anim_springs *springs, anim_pose *pose) {
  const quat back = quat_inverse(springs->place.rotation);
  anim_frame frame = {0};
  for (int i = 0; i < springs->link_count; i++) {
    const anim_link *link = &springs->links[i];
    const anim_frame parent =
        link->above < 0 ? link->parent : parent_frame(springs, pose, i, &frame);
    const anim_frame own = anim_frame_of(springs->skeleton, &pose->locals, link->joint,
                                         springs->skeleton->parents[link->joint]);
    const vec to = anim_frame_into(&parent, quat_rotate(back, link->shown.bone));
    anim_joint_turn(&pose->locals, link->joint,
                    quat_between(anim_frame_vector(&own, link->tip), to, VEC_ZERO));
    if (i + 1 < springs->link_count)
      frame = anim_frame_child(&parent, &pose->locals, link->joint);
  }
}

anim_status anim_springs_update(anim_springs *springs, anim_pose *pose, double dt,
                                anim_error *err) {
  ANIM_TRY(anim_check_hierarchy(springs->skeleton, pose->skeleton, "pose", err));
  ANIM_TRY(anim_check_not_negative(dt, "dt", err));
  const bool afresh = springs->resetting || dt > LONGEST_FRAME;
  springs->resetting = false;
  if (springs->link_count == 0)
    return ANIM_OK;
  if (afresh || dt < 1e-9)
    dt = 0;
  read_pose(springs, pose, dt, afresh);
  if (afresh)
    settle(springs);
  const int steps = (int)((springs->spare + dt) / STEP);
  for (int i = 1; i <= steps; i++) {
    const double since = clamp(i * STEP - springs->spare, 0, dt);
    step(springs, (moment){since, dt - since}, 0);
  }
  springs->spare = fmax(0, springs->spare + dt - steps * STEP);
  /* What is shown is part of the next step, which is not kept: it lies between two steps, with no
     lag, and clear of the colliders as they are now. */
  advance(springs, springs->spare, (moment){dt, 0}, 0);
  write_pose(springs, pose);
  return ANIM_OK;
}
