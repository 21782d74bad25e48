#include "core/dance/moves.h"

#include "core/rig/figure.h"

/* A knee faces mostly as its foot does, and a little as the hips do. */
static const double KNEE_WITH_FOOT = 0.7;

/* A knee snaps as it straightens, so the slack grows with the waves, up to this share of a leg. */
static const double MOST_SLACK = 0.015;

static void read_state(const anim_pose *pose, bool whole, anim_puppet_state *out) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_dancer *dancer = &skeleton->dancer;
  const anim_puppet *puppet = &skeleton->puppet;
  for (int i = 1; i < anim_puppet_count(puppet, whole); i++)
    if (whole || puppet->nodes[i].in_legs)
      anim_puppet_turn(pose, &puppet->nodes[i], out->turns[i]);
  const anim_frame metres = {vec_load(dancer->moves[0]), vec_load(dancer->moves[1]),
                             vec_load(dancer->moves[2]), VEC_ZERO};
  vec_store(anim_frame_into(&metres, vec_sub(vec_load(pose->locals.position[dancer->hips]),
                                             vec_load(skeleton->stance.position[dancer->hips]))),
            out->shift);
}

void anim_moves_read_legs(const anim_pose *pose, anim_puppet_state *out) {
  read_state(pose, false, out);
}

/* The cosine of half the angle that the waves turn a node by. */
static double kept_of(const anim_puppet_state *before, const anim_puppet_state *now, int node) {
  return fabs(quat_dot(quat_load(before->turns[node]), quat_load(now->turns[node])));
}

static vec hip_of(const anim_puppet *puppet, const anim_puppet_state *state, int right) {
  return vec_add(vec_load(state->shift),
                 quat_rotate(quat_load(state->turns[puppet->roles[ANIM_ROLE_HIPS]]),
                             vec_load(puppet->nodes[puppet->legs[right].upper].offset)));
}

/* As far as a leg can reach by its knee's hinge. A clip may have bent it sideways too. */
static double reach_of(const anim_puppet *puppet, const anim_puppet_state *state, int right) {
  const anim_puppet_limb *leg = &puppet->legs[right];
  const vec u = vec_load(puppet->nodes[leg->middle].offset);
  const vec v =
      quat_rotate(quat_load(state->turns[leg->middle]), vec_load(puppet->nodes[leg->tip].offset));
  return vec_length((vec){u.x + v.x, sqrt(u.y * u.y + u.z * u.z) + sqrt(v.y * v.y + v.z * v.z), 0});
}

static anim_foot_hold hold_feet(const anim_puppet *puppet, const anim_puppet_state *before,
                                const anim_puppet_state *now, double planted, double unscored) {
  /* No leg can twist half a turn, so the feet let go as the hips spin from 1.6 rad to 2.8. */
  const double hips = kept_of(before, now, puppet->roles[ANIM_ROLE_HIPS]);
  const double share = planted * (1 - unscored * (1 - smoothstep(cos(1.4), cos(0.8), hips)));
  anim_foot_hold hold = {.share = (float)share,
                         .knees = (float)(KNEE_WITH_FOOT * share * unscored)};
  /* As shares of a leg: how much the bend of the waves would shorten it, and the slack. */
  double tucks[2] = {0}, slack = 0;
  for (int right = 0; right < 2; right++) {
    if (!puppet->legs[right].upper)
      continue;
    const double length = reach_of(puppet, now, right);
    const vec moved = vec_sub(hip_of(puppet, now, right), hip_of(puppet, before, right));
    hold.lengths[right] = (float)length;
    tucks[right] = fmax(0, 1 - kept_of(before, now, puppet->legs[right].middle));
    slack += tucks[right] / 2 + vec_dot(moved, moved) / (length * length);
  }
  hold.slack = (float)(share * unscored * slack / (1 + slack / MOST_SLACK));
  /* One foot always bears the weight, and a slight bend of the other knee is no step. */
  for (int right = 0; right < 2; right++) {
    const double step = tucks[right] - tucks[1 - right];
    hold.lifts[right] = (float)(unscored * hold.lengths[right] * step * smoothstep(0.1, 0.3, step));
  }
  return hold;
}

void anim_moves_apply(anim_pose *pose, const float *channels, const anim_puppet_state *before,
                      double planted, double unscored) {
  const anim_skeleton *skeleton = pose->skeleton;
  if (!skeleton->puppet.roles[ANIM_ROLE_HIPS])
    return;
  const bool whole = channels[ANIM_BODY_WEIGHT] > 0;
  anim_puppet spare;
  const anim_puppet *puppet = anim_puppet_of(pose, &spare);
  anim_puppet_state state;
  read_state(pose, whole, &state);
  const anim_foot_hold hold = hold_feet(puppet, before, &state, planted, unscored);
  ANIM_DISPATCH(anim_puppet_kernel)(puppet, channels, before, &hold, &state);
  for (int i = 1; i < anim_puppet_count(puppet, whole); i++)
    if (whole || puppet->nodes[i].in_legs)
      anim_puppet_rotate(pose, &puppet->nodes[i], state.turns[i]);
  if (vec_finite(vec_load(state.shift)))
    anim_dancer_shift(skeleton, state.shift, pose->locals.position[skeleton->dancer.hips]);
  anim_puppet_attach(pose, whole);
}
