#include "core/clip/moments.h"

#include "core/base/memory.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A gap is cut into pieces of about this many seconds, or into MOST_PIECES. */
static const double PIECE = 1.0 / 60;
enum { MOST_PIECES = 32 };

int anim_compare_floats(const void *left, const void *right) {
  const float a = *(const float *)left, b = *(const float *)right;
  return (a > b) - (a < b);
}

/* With `out` NULL, this and the next function only count. */
static size_t list_keys(const anim_clip *clip, float *out) {
  size_t count = 0;
  for (const anim_track *track = clip->tracks; track < clip->tracks + clip->joint_track_count;
       track++) {
    for (int key = 0; key < track->keys; key++) {
      const float time = track->times[key];
      const bool jump =
          key > 0 && (track->interpolation == ANIM_KEYS_STEP || time == track->times[key - 1]);
      if (out) {
        out[count] = jump ? nextafterf(time, -FLT_MAX) : time;
        out[count + jump] = time;
      }
      count += 1 + (size_t)jump;
    }
  }
  return count;
}

static size_t fill_gaps(const float *keys, size_t count, float *out) {
  size_t filled = 0;
  for (size_t key = 0; key < count; key++) {
    const double gap = key + 1 < count ? (double)keys[key + 1] - keys[key] : PIECE;
    const int pieces = gap > 0 ? (int)fmin(fmax(round(gap / PIECE), 1), MOST_PIECES) : 0;
    for (int i = 0; i < pieces && out; i++)
      out[filled + (size_t)i] = (float)(keys[key] + gap * i / pieces);
    filled += (size_t)pieces;
  }
  return filled;
}

float *anim_clip_moments(const anim_clip *clip, size_t *count) {
  const size_t key_count = clip->joint_track_count > 0 ? list_keys(clip, NULL) : 1;
  float *keys = anim_alloc(key_count, sizeof *keys);
  if (!keys)
    return NULL;
  list_keys(clip, keys);
  qsort(keys, key_count, sizeof *keys, anim_compare_floats);
  *count = fill_gaps(keys, key_count, NULL);
  float *moments = anim_alloc(*count, sizeof *moments);
  if (moments)
    fill_gaps(keys, key_count, moments);
  anim_free(keys);
  return moments;
}
