/* Morph weights, and how expressions add to them. The rules are those of VRMC_vrm 1.0. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/skeleton.h"
#include <float.h>
#include <math.h>
#include <string.h>

static int group_of(const char *name) {
  static const char *const members[ANIM_EXPRESSION_GROUPS][6] = {
      [ANIM_GROUP_BLINK] = {"blink", "blinkLeft", "blinkRight"},
      [ANIM_GROUP_LOOK] = {"lookUp", "lookDown", "lookLeft", "lookRight"},
      [ANIM_GROUP_MOUTH] = {"aa", "ih", "ou", "ee", "oh"}};
  for (int group = 0; name && group < ANIM_EXPRESSION_GROUPS; group++)
    for (const char *const *member = members[group]; *member; member++)
      if (strcmp(*member, name) == 0)
        return group;
  return -1;
}

static anim_status check_one(const anim_skeleton *skeleton, const anim_morph *all, int index,
                             anim_error *err) {
  const anim_expression_opts *expression = all[index].expression;
  ANIM_TRY(anim_check_joint(skeleton, all[index].joint, err));
  ANIM_TRY(anim_check_finite(all[index].weight, "weight", err));
  for (size_t i = 0; expression && i < expression->count; i++) {
    const anim_morph_bind *bind = &expression->binds[i];
    ANIM_TRY(anim_check_morph(skeleton, bind->morph, err));
    ANIM_TRY(anim_check_range(bind->weight, -ANIM_MORPH_REACH, ANIM_MORPH_REACH, "targets", err));
    if (all[bind->morph].expression)
      return anim_fail(err, ANIM_INVALID, "targets: morph %d is an expression", bind->morph + 1);
  }
  return ANIM_OK;
}

static void copy_expressions(anim_morphs *own, const anim_morph *morphs) {
  anim_expression *next = own->expressions;
  anim_morph_bind *binds = own->binds;
  for (int i = 0; i < own->count; i++) {
    const anim_expression_opts *given = morphs[i].expression;
    if (!given)
      continue;
    *next = (anim_expression){i, group_of(morphs[i].name), *given};
    next++->opts.binds = binds;
    for (size_t k = 0; k < given->count; k++)
      *binds++ = given->binds[k];
  }
}

/* Going backwards keeps each list in order. */
static void link_namesakes(anim_morphs *own, const anim_morph *morphs) {
  memset(own->namesakes, -1, (size_t)own->count * sizeof *own->namesakes);
  own->layout = anim_hash(own->joints, (size_t)own->count * sizeof *own->joints);
  for (int i = own->count - 1; i >= 0; i--) {
    const char *name = morphs[i].name;
    const int first = name ? anim_names_find(&own->names, name, strlen(name)) : i;
    own->layout = own->layout * 31 + (name ? anim_hash(name, strlen(name)) : 0);
    if (first != i && !morphs[first].expression && !morphs[i].expression) {
      own->namesakes[i] = own->namesakes[first];
      own->namesakes[first] = i;
    }
  }
}

anim_status anim_morphs_new(anim_skeleton *skeleton, const anim_morph *morphs, anim_error *err) {
  anim_morphs *own = &skeleton->morphs;
  size_t binds = 0;
  if (own->count == 0)
    return ANIM_OK;
  for (int i = 0; i < own->count; i++) {
    anim_error cause;
    if (check_one(skeleton, morphs, i, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "morph %d, %.200s", i + 1, cause.message);
    own->expression_count += morphs[i].expression != NULL;
    binds += morphs[i].expression ? morphs[i].expression->count : 0;
  }
  own->joints = anim_alloc((size_t)own->count, sizeof *own->joints);
  own->namesakes = anim_alloc((size_t)own->count, sizeof *own->namesakes);
  own->expressions = anim_alloc((size_t)own->expression_count, sizeof *own->expressions);
  own->binds = anim_alloc(binds, sizeof *own->binds);
  if (!own->joints || !own->namesakes || !own->expressions || !own->binds ||
      !anim_names_new(&own->names, &morphs->name, sizeof *morphs, own->count))
    return anim_no_memory(err);
  for (int i = 0; i < own->count; i++) {
    own->joints[i] = morphs[i].joint;
    skeleton->rest.morph[i][0] = morphs[i].weight;
  }
  copy_expressions(own, morphs);
  link_namesakes(own, morphs);
  return ANIM_OK;
}

void anim_morphs_free(anim_morphs *morphs) {
  anim_names_free(&morphs->names);
  anim_free(morphs->joints);
  anim_free(morphs->namesakes);
  anim_free(morphs->expressions);
  anim_free(morphs->binds);
}

anim_status anim_check_morph(const anim_skeleton *skeleton, int morph, anim_error *err) {
  if (morph >= 0 && morph < skeleton->morphs.count)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "morph: there is no morph %lld of %d", morph + 1LL,
                   skeleton->morphs.count);
}

int anim_skeleton_morph_count(const anim_skeleton *skeleton) { return skeleton->morphs.count; }

const char *anim_skeleton_morph_name(const anim_skeleton *skeleton, int morph) {
  return morph >= 0 && morph < skeleton->morphs.count ? skeleton->morphs.names.of[morph] : NULL;
}

int anim_skeleton_find_morph(const anim_skeleton *skeleton, const char *name) {
  return anim_names_find(&skeleton->morphs.names, name, strlen(name));
}

anim_status anim_pose_blend_morph(anim_pose *pose, int morph, bool named, double weight,
                                  double share, anim_error *err) {
  ANIM_TRY(anim_check_morph(pose->skeleton, morph, err));
  ANIM_TRY(anim_check_float(weight, "weight", err));
  for (; morph >= 0; morph = named ? pose->skeleton->morphs.namesakes[morph] : -1) {
    float *own = pose->locals.morph[morph];
    *own = (float)(share < 1 ? *own + (weight - *own) * share : weight);
  }
  return ANIM_OK;
}

anim_status anim_pose_set_morph(anim_pose *pose, int morph, double weight, anim_error *err) {
  return anim_pose_blend_morph(pose, morph, false, weight, 1, err);
}

/* NaN gives 0. */
static float limit(float x, float most) {
  return x > most ? most : x < -most ? -most : x == x ? x : 0;
}

static float strength_of(const anim_pose *pose, const anim_expression *expression) {
  const float weight = pose->locals.morph[expression->morph][0];
  return expression->opts.binary ? (float)(weight > 0.5F) : weight > 0 ? limit(weight, 1) : 0;
}

/* How much of each group is left by the expressions that override it. */
static void find_room(const anim_pose *pose, float room[ANIM_EXPRESSION_GROUPS]) {
  const anim_morphs *morphs = &pose->skeleton->morphs;
  for (int i = 0; i < morphs->expression_count; i++) {
    const anim_expression *expression = &morphs->expressions[i];
    const float strength = strength_of(pose, expression);
    for (int group = 0; group < ANIM_EXPRESSION_GROUPS && strength > 0; group++) {
      /* VRM forbids an expression to override its own group. */
      const int how = group == expression->group ? 0 : expression->opts.overrides[group];
      room[group] -= how == ANIM_OVERRIDE_BLOCK ? 1 : how == ANIM_OVERRIDE_BLEND ? strength : 0;
    }
  }
}

static void add_expressions(const anim_pose *pose, int first, const anim_buffer *out) {
  const anim_morphs *morphs = &pose->skeleton->morphs;
  float room[ANIM_EXPRESSION_GROUPS] = {1, 1, 1};
  find_room(pose, room);
  for (int i = 0; i < morphs->expression_count; i++) {
    const anim_expression *expression = &morphs->expressions[i];
    const float share = expression->group < 0 ? 1 : room[expression->group];
    const float weight = expression->opts.binary && share < 1 ? 0 : strength_of(pose, expression);
    for (size_t k = 0; k < expression->opts.count && weight * share > 0; k++) {
      const anim_morph_bind *bind = &expression->opts.binds[k];
      if (bind->morph >= first && (size_t)(bind->morph - first) < out->count)
        out->data[bind->morph - first] += weight * share * bind->weight;
    }
  }
}

static anim_status check_run(const anim_skeleton *skeleton, int first, const anim_buffer *out,
                             anim_error *err) {
  ANIM_TRY(anim_check_morph(skeleton, first, err));
  if (out->count > (size_t)(skeleton->morphs.count - first))
    return anim_fail(err, ANIM_INVALID, "out: it has %zu floats, but only %d morphs follow",
                     out->count, skeleton->morphs.count - first);
  return ANIM_OK;
}

anim_status anim_pose_morphs(const anim_pose *pose, int first, const anim_buffer *out,
                             anim_error *err) {
  ANIM_TRY(check_run(pose->skeleton, first, out, err));
  for (size_t i = 0; i < out->count; i++)
    out->data[i] = limit(pose->locals.morph[(size_t)first + i][0], FLT_MAX);
  add_expressions(pose, first, out);
  return ANIM_OK;
}

anim_status anim_morph_changes(const anim_skeleton *skeleton, const anim_pose *pose, int first,
                               const anim_buffer *out, anim_error *err) {
  ANIM_TRY(check_run(skeleton, first, out, err));
  const bool match = anim_morphs_match(&skeleton->morphs, &pose->skeleton->morphs);
  if (match)
    ANIM_TRY(anim_pose_morphs(pose, first, out, err));
  for (size_t i = 0; i < out->count; i++) {
    const float rest = skeleton->rest.morph[(size_t)first + i][0];
    out->data[i] = match ? limit(out->data[i] - rest, ANIM_MORPH_REACH) : 0;
  }
  return ANIM_OK;
}
