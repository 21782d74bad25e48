/* Storage for local transforms. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/rig/skeleton.h"
#include <float.h>
#include <math.h>
#include <string.h>

bool anim_locals_new(anim_locals *locals, int slots, int morphs) {
  float(*block)[4] = anim_alloc((size_t)slots * 3 + (size_t)morphs, sizeof *block);
  if (!block)
    return false;
  *locals = (anim_locals){block, block + slots, block + (size_t)slots * 2,
                          block + (size_t)slots * 3, morphs};
  for (int i = 0; i < slots; i++)
    locals->rotation[i][3] = locals->scale[i][0] = locals->scale[i][1] = locals->scale[i][2] = 1;
  return true;
}

void anim_locals_free(anim_locals *locals) { anim_free(locals->rotation); }

void anim_locals_copy(const anim_locals *to, const anim_locals *from, int slots) {
  const size_t morphs = to->morph_count == from->morph_count ? (size_t)to->morph_count : 0;
  if (to->rotation != from->rotation)
    memcpy(to->rotation, from->rotation, ((size_t)slots * 3 + morphs) * sizeof to->rotation[0]);
}

anim_status anim_locals_set(const anim_locals *locals, int joint, int part, const double *values,
                            anim_error *err) {
  static const char *const names[] = {"position", "rotation", "scale"};
  const int count = part == ANIM_ROTATION ? 4 : 3;
  double square = 0;
  for (int i = 0; i < count; i++) {
    if (!(fabs(values[i]) <= FLT_MAX))
      return anim_check_float(values[i], names[part], err);
    square += values[i] * values[i];
  }
  if (part != ANIM_ROTATION) {
    float *to = part == ANIM_POSITION ? locals->position[joint] : locals->scale[joint];
    for (int i = 0; i < 3; i++)
      to[i] = (float)values[i];
    return ANIM_OK;
  }
  if (square < DBL_MIN)
    return anim_fail(err, ANIM_INVALID, "rotation: a quaternion of length 0 is no rotation");
  /* One that is already as near to unit length as floats allow is stored as it came. */
  const double scale = fabs(square - 1) < 2 * FLT_EPSILON ? 1 : 1 / sqrt(square);
  for (int i = 0; i < 4; i++)
    locals->rotation[joint][i] = (float)(values[i] * scale);
  return ANIM_OK;
}
