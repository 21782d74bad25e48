#include "core/dance/score_check.h"

#include "core/base/error.h"
#include "core/dance/curve.h"
#include <stdio.h>

/* Metres or radians. Floats hold a foot still to a tenth of a millimetre this far out. */
static const double FAR = 1000;

typedef struct range {
  const char *key;
  const double *values;
  int count;
  double low, high;
} range;

/* `list` is NULL for the routine's own keys. */
static anim_status check_ranges(const range *ranges, size_t count, const char *list, int index,
                                anim_error *err) {
  for (const range *r = ranges; r < ranges + count; r++)
    for (int i = 0; i < r->count; i++) {
      if (r->values[i] >= r->low && r->values[i] <= r->high)
        continue;
      char name[48];
      (void)snprintf(name, sizeof name, "%s %d: %s", list ? list : "", index + 1, r->key);
      return anim_check_range(r->values[i], r->low, r->high, list ? name : r->key, err);
    }
  return ANIM_OK;
}

static anim_status check_step(const anim_footstep *s, int index, double beats, anim_error *err) {
  const range ranges[] = {{"beat", &s->beat, 1, 0, beats},
                          {"time", &s->time, 1, ANIM_SHORTEST_MOVE, ANIM_MAX_AMPLITUDE},
                          {"x", &s->x, 1, -FAR, FAR},
                          {"y", &s->y, 1, 0, FAR},
                          {"z", &s->z, 1, -FAR, FAR},
                          {"turn", &s->turn, 1, -FAR, FAR},
                          {"pivot", &s->pivot, 1, -FAR, FAR},
                          {"lift", &s->lift, 1, 0, FAR},
                          {"foot", &(double){s->foot}, 1, 0, ANIM_BOTH_FEET},
                          {"on", &(double){s->on}, 1, 0, ANIM_ON_HEEL}};
  return check_ranges(ranges, ANIM_COUNT(ranges), "footwork", index, err);
}

static anim_status check_arm(const anim_arm_pose *a, int index, anim_error *err) {
  const range ranges[] = {{"an arm's reach", a->reach, 3, -FAR, FAR},
                          {"elbow", a->elbow, 3, -FAR, FAR},
                          {"wrist", &a->wrist, 1, -M_PI, M_PI},
                          {"twist", &a->twist, 1, -M_PI, M_PI},
                          {"shrug", &a->shrug, 1, -M_PI, M_PI},
                          {"hand", &(double){a->hand}, 1, 0, ANIM_HAND_THUMB}};
  return check_ranges(ranges, ANIM_COUNT(ranges), "poses", index, err);
}

static anim_status check_pose(const anim_key_pose *p, int index, double beats, anim_error *err) {
  const range ranges[] = {{"beat", &p->beat, 1, 0, beats},
                          {"time", &p->time, 1, ANIM_SHORTEST_MOVE, ANIM_MAX_AMPLITUDE},
                          {"shift", p->shift, 3, -FAR, FAR},
                          {"hips", p->hips, 3, -FAR, FAR},
                          {"chest", p->chest, 3, -M_PI, M_PI},
                          {"head", p->head, 3, -M_PI, M_PI}};
  ANIM_TRY(check_ranges(ranges, ANIM_COUNT(ranges), "poses", index, err));
  ANIM_TRY(check_arm(&p->arms[0], index, err));
  return check_arm(&p->arms[1], index, err);
}

static anim_status check_count(int count, const void *items, const char *list, anim_error *err) {
  if (count < 0 || (count > 0 && !items))
    return anim_fail(err, ANIM_INVALID, "%s: there is no list of %d rows", list, count);
  if (count > ANIM_MAX_MOVES)
    return anim_fail(err, ANIM_LIMIT, "%s: %d is past the limit of %d rows", list, count,
                     ANIM_MAX_MOVES);
  return ANIM_OK;
}

anim_status anim_score_check(const anim_routine_opts *opts, anim_error *err) {
  const range ranges[] = {{"beats", &opts->beats, 1, ANIM_SHORTEST_MOVE, ANIM_MAX_AMPLITUDE},
                          {"travel", opts->travel, 2, -FAR, FAR},
                          {"turn", &opts->turn, 1, -FAR, FAR}};
  ANIM_TRY(check_ranges(ranges, ANIM_COUNT(ranges), NULL, 0, err));
  ANIM_TRY(check_count(opts->step_count, opts->footwork, "footwork", err));
  ANIM_TRY(check_count(opts->pose_count, opts->poses, "poses", err));
  for (int i = 0; i < opts->step_count; i++)
    ANIM_TRY(check_step(&opts->footwork[i], i, opts->beats, err));
  for (int i = 0; i < opts->pose_count; i++)
    ANIM_TRY(check_pose(&opts->poses[i], i, opts->beats, err));
  return ANIM_OK;
}
