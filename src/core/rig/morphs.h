/* A skeleton's morphs. Their weights are in each pose's locals. */
#ifndef ANIM_CORE_RIG_MORPHS_H
#define ANIM_CORE_RIG_MORPHS_H

#include "core/rig/names.h"

typedef struct anim_expression {
  int32_t morph;
  int32_t group; /* that it belongs to, or -1 */
  anim_expression_opts opts;
} anim_expression;

typedef struct anim_morphs {
  int count, expression_count;
  uint64_t layout; /* a hash of the names and the joints */
  anim_names names;
  int32_t *joints;
  int32_t *namesakes; /* the next target with the same name, or -1 */
  anim_expression *expressions;
  anim_morph_bind *binds; /* which the expressions point into */
} anim_morphs;

/* Checks and copies the morphs, and writes their rest weights. The skeleton is freed on failure. */
anim_status anim_morphs_new(anim_skeleton *skeleton, const anim_morph *morphs, anim_error *err);
void anim_morphs_free(anim_morphs *morphs);

/* Whether the weights of one skeleton's morphs mean the same for the other. */
static inline bool anim_morphs_match(const anim_morphs *a, const anim_morphs *b) {
  return a->count == b->count && a->layout == b->layout;
}

anim_status anim_check_morph(const anim_skeleton *skeleton, int morph, anim_error *err);

/* Moves a morph's own weight toward `weight` by `share`, and with `named` its namesakes' too. */
anim_status anim_pose_blend_morph(anim_pose *pose, int morph, bool named, double weight,
                                  double share, anim_error *err);

/* As anim_pose_morphs, less the rest weights, for a mesh of `skeleton`. A pose with other morphs
   gives zeros. Each is clamped to ANIM_MORPH_REACH, so that vertices cannot overflow. */
enum { ANIM_MORPH_REACH = 1000000 };
anim_status anim_morph_changes(const anim_skeleton *skeleton, const anim_pose *pose, int first,
                               const anim_buffer *out, anim_error *err);

#endif
