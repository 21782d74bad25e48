/* Footwork and key poses, for one figure and for a crowd. */
#include "core/dance/crowd.h"
#include "core/dance/moves.h"
#include "simd/puppet_arms.h"
#include "simd/puppet_legs.h"

/* Without `whole`, only the legs are posed. */
static void pose_puppet(posing *p, bool whole) {
  const wide *all = p->channels;
  const dance_angle facing = half_of(all[ANIM_BODY_FACING]);
  if (whole) {
    bend_trunk(p, ANIM_BODY_HIPS, ANIM_ROLE_HIPS, ANIM_ROLE_HIPS);
    bend_trunk(p, ANIM_BODY_CHEST, ANIM_ROLE_SPINE1, ANIM_ROLE_SPINE3);
    bend_trunk(p, ANIM_BODY_HEAD, ANIM_ROLE_NECK, ANIM_ROLE_HEAD);
    shrug(p);
  }
  carry_weight(p);
  place_nodes(p, !whole);
  place_legs(p, facing);
  if (whole) {
    place_arms(p);
    shape_hands(p);
  }
  const int hips = p->puppet->roles[ANIM_ROLE_HIPS];
  p->turns[hips] = after_y(facing, p->turns[hips]);
  p->shift = point_step(about_y(facing, p->shift), (wide3){all[ANIM_BODY_X], {0}, all[ANIM_BODY_Z]},
                        wide_splat(p->puppet->stride));
}

WIDE_INLINE void sample(const anim_score *score, anim_score_time at, float weight, float *out) {
  const float(*k)[ANIM_CHANNELS] = at.span->terms;
  WIDE_UNROLL
  for (int i = 0; i < ANIM_CHANNELS; i += WIDE_LANES) {
    const wide high = wide_load(k[2] + i) + at.u * wide_load(k[3] + i);
    wide_store(out + i,
               (wide_load(k[0] + i) + at.u * (wide_load(k[1] + i) + at.u * high)) * weight);
  }
  if (score->travels)
    anim_score_carry(score, at, weight, out);
}

void WIDE_NAME(anim_score_kernel)(const anim_score *score, double beat, float weight, float *sum) {
  float own[ANIM_CHANNELS];
  sample(score, anim_score_find(score, beat), weight, own);
  for (int i = 0; i < ANIM_CHANNELS; i += WIDE_LANES)
    wide_store(sum + i, wide_load(sum + i) + wide_load(own + i));
}

WIDE_INLINE wide local_of(const anim_node *node, wide4 q, int c) {
  const float(*map)[4] = node->map;
  return (q.x * map[0][c] + q.w * map[3][c]) + (q.y * map[1][c] + q.z * map[2][c]);
}

static void take_state(posing *p, const anim_puppet_state *state, bool whole) {
  p->turns[0] = turn_none();
  for (int i = 1; i < anim_puppet_count(p->puppet, whole); i++) {
    const float *q = state->turns[i];
    if (whole || p->puppet->nodes[i].in_legs)
      p->turns[i] = (wide4){wide_splat(q[0]), wide_splat(q[1]), wide_splat(q[2]), wide_splat(q[3])};
  }
  p->shift = point_splat(state->shift);
}

static void find_feet(posing *p) {
  place_nodes(p, true);
  for (int right = 0; right < 2; right++) {
    p->feet[right] = p->nodes[p->puppet->legs[right].tip];
    p->lengths[right] = wide_splat(p->puppet->legs[right].length);
  }
  p->slack = wide_splat(0);
}

/* `thighs` are their turns from the stance before the waves. */
static void take_hold(posing *p, const anim_foot_hold *hold, const wide4 *thighs) {
  const anim_puppet_limb *legs = p->puppet->legs;
  p->slack = wide_splat(hold->slack);
  BOTH_SIDES p->lengths[right] = wide_splat(hold->lengths[right]);
  BOTH_SIDES p->feet[right].at.y += hold->lifts[right];
  if (hold->share < 1 || hold->knees > 0)
    place_nodes(p, true);
  const wide loose = wide_splat(1 - hold->share);
  BOTH_SIDES if (hold->share < 1) {
    placed *foot = &p->feet[right];
    const placed *swung = &p->nodes[legs[right].tip];
    foot->at = point_step(foot->at, point_sub(swung->at, foot->at), loose);
    foot->turn = rotation_slerp(foot->turn, swung->turn, loose);
  }
  BOTH_SIDES if (hold->knees > 0 && legs[right].upper) {
    const int thigh = legs[right].upper;
    orient(p, thigh, rotation_slerp(p->nodes[thigh].turn, thighs[right], wide_splat(hold->knees)));
  }
}

void WIDE_NAME(anim_puppet_kernel)(const anim_puppet *puppet, const float *channels,
                                   const anim_puppet_state *before, const anim_foot_hold *hold,
                                   anim_puppet_state *state) {
  const bool whole = channels[ANIM_BODY_WEIGHT] > 0;
  posing p;
  p.puppet = puppet;
  for (int i = 0; i < ANIM_CHANNELS; i++)
    p.channels[i] = wide_splat(channels[i]);
  take_state(&p, before, false);
  find_feet(&p);
  const wide4 thighs[] = {p.nodes[puppet->legs[0].upper].turn, p.nodes[puppet->legs[1].upper].turn};
  take_state(&p, state, whole);
  take_hold(&p, hold, thighs);
  pose_puppet(&p, whole);
  for (int i = 1; i < anim_puppet_count(puppet, whole); i++)
    for (int c = 0; c < 4 && (whole || puppet->nodes[i].in_legs); c++)
      state->turns[i][c] = local_of(&puppet->nodes[i], p.turns[i], c)[0];
  state->shift[0] = p.shift.x[0];
  state->shift[1] = p.shift.y[0];
  state->shift[2] = p.shift.z[0];
}

/* The channels of WIDE_LANES figures. */
WIDE_INLINE void take_channels(posing *p, const anim_crowd_batch *batch, int at, double seconds) {
  float all[WIDE_LANES][ANIM_CHANNELS];
  /* Finding a span is one long chain of steps. In short loops, the processor overlaps several. */
  double beats[WIDE_LANES];
  anim_score_time times[WIDE_LANES];
  for (int lane = 0, i = at; lane < WIDE_LANES; lane++, i++)
    beats[lane] = (seconds + batch->offset[i]) * batch->bpm[i] / 60;
  for (int lane = 0, i = at; lane < WIDE_LANES; lane++, i++)
    if (batch->scores[i])
      times[lane] = anim_score_find(batch->scores[i], beats[lane]);
  for (int lane = 0, i = at; lane < WIDE_LANES; lane++, i++) {
    if (batch->scores[i])
      sample(batch->scores[i], times[lane], batch->weight[i], all[lane]);
    else
      memset(all[lane], 0, sizeof all[lane]);
  }
  for (int i = 0; i < ANIM_CHANNELS; i += 4) {
    const wide4 four = wide_load4(all[0] + i, ANIM_CHANNELS);
    p->channels[i] = four.x;
    p->channels[i + 1] = four.y;
    p->channels[i + 2] = four.z;
    p->channels[i + 3] = four.w;
  }
}

WIDE_INLINE void take_rows(posing *p, anim_crowd_row *rows, int at, int rule_count) {
  for (int i = 1; i < p->puppet->count; i++) {
    const anim_node *node = &p->puppet->nodes[i];
    if (node->joint < 0 || node->slot >= rule_count) {
      p->turns[i] = turn_none();
      continue;
    }
    anim_crowd_row *own = &rows[ANIM_ROW_ROTATIONS + 4 * node->slot];
    const wide x = wide_load(own[0] + at), y = wide_load(own[1] + at);
    const wide z = wide_load(own[2] + at), w = wide_load(own[3] + at);
#define PART(k) ((x * (k)[0] + y * (k)[1]) + (z * (k)[2] + w * (k)[3]))
    p->turns[i] =
        (wide4){PART(node->map[0]), PART(node->map[1]), PART(node->map[2]), PART(node->map[3])};
#undef PART
  }
  p->shift = (wide3){wide_load(rows[0] + at), wide_load(rows[1] + at), {0}};
}

/* Figures with no score keep what the waves gave them. `all` says that there are none. */
WIDE_INLINE void give_rows(const posing *p, anim_crowd_row *rows, int at, bool all) {
  const wide_int scored = p->channels[ANIM_BODY_WEIGHT] > 0.0F;
#define GIVE(row, value)                                                                           \
  wide_store((row) + at, all ? (value) : wide_select(scored, value, wide_load((row) + at)))
  GIVE(rows[0], p->shift.x);
  GIVE(rows[1], p->shift.y);
  GIVE(rows[2], p->shift.z);
  for (int i = 1; i < p->puppet->count; i++) {
    const anim_node *node = &p->puppet->nodes[i];
    if (node->joint < 0)
      continue;
    const wide4 turn = p->turns[i];
    anim_crowd_row *own = &rows[ANIM_ROW_ROTATIONS + 4 * node->slot];
    const wide local[] = {local_of(node, turn, 0), local_of(node, turn, 1), local_of(node, turn, 2),
                          local_of(node, turn, 3)};
    WIDE_UNROLL
    for (int c = 0; c < 4; c++)
      GIVE(own[c], local[c]);
  }
#undef GIVE
}

void WIDE_NAME(anim_crowd_puppet_kernel)(const anim_crowd *crowd, int first, int end,
                                         double seconds) {
  const anim_skeleton *skeleton = crowd->skeleton;
  posing p;
  p.puppet = &skeleton->puppet;
  p.shift = (wide3){{0}, {0}, {0}};
  for (int i = 0; i < p.puppet->count; i++)
    p.turns[i] = turn_none();
  find_feet(&p);
  for (int i = first; i < end; i++)
    for (int at = 0; at < ANIM_CROWD_LANES; at += WIDE_LANES) {
      const int lanes = (1 << WIDE_LANES) - 1, scored = crowd->batches[i].scored >> at & lanes;
      if (!scored)
        continue;
      take_channels(&p, &crowd->batches[i], at, seconds);
      take_rows(&p, anim_crowd_rows(crowd, i), at, skeleton->dancer.rule_count);
      pose_puppet(&p, true);
      give_rows(&p, anim_crowd_rows(crowd, i), at, scored == lanes);
    }
}
