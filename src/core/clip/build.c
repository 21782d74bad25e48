/* Checking channels, and packing them into tracks. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/clip/clip.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A checked channel, before it is packed into a track. */
typedef struct entry {
  anim_channel channel;
  int32_t target;
} entry;

static const float *value_of(const anim_channel *channel, size_t key) {
  const size_t row = channel->interpolation == ANIM_KEYS_CUBIC ? key * 3 + 1 : key;
  return channel->values + row * anim_part_size(channel->part);
}

static anim_status check_head(const anim_skeleton *skeleton, const anim_channel *channel,
                              anim_error *err) {
  if (channel->part < ANIM_POSITION || channel->part > ANIM_MORPH)
    return anim_fail(err, ANIM_INVALID, "%d is not a position, rotation, scale or morph",
                     channel->part);
  if (channel->interpolation < ANIM_KEYS_STEP || channel->interpolation > ANIM_KEYS_CUBIC)
    return anim_fail(err, ANIM_INVALID, "%d is not an interpolation", channel->interpolation);
  if (channel->count == 0 || !channel->times || !channel->values)
    return anim_fail(err, ANIM_INVALID, "it has no keys");
  return (channel->part == ANIM_MORPH ? anim_check_morph : anim_check_joint)(skeleton,
                                                                             channel->joint, err);
}

static anim_status check_key(const anim_channel *channel, size_t key, anim_error *err) {
  const float *times = channel->times;
  if (!isfinite(times[key]))
    return anim_check_finite(times[key], "time", err);
  if (key > 0 && times[key] < times[key - 1])
    return anim_fail(err, ANIM_INVALID, "its time, %s, is before the last key's, %s",
                     anim_show(times[key]).text, anim_show(times[key - 1]).text);
  const size_t size = anim_part_size(channel->part) * anim_key_rows(channel->interpolation);
  for (size_t i = key * size; i < (key + 1) * size; i++)
    if (!isfinite(channel->values[i]))
      return anim_check_finite(channel->values[i], "value", err);
  const float *q = value_of(channel, key);
  if (channel->part == ANIM_ROTATION && q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
    return anim_fail(err, ANIM_INVALID, "a quaternion of length 0 is no rotation");
  return ANIM_OK;
}

static anim_status check_channels(const anim_skeleton *skeleton, const anim_clip_opts *opts,
                                  anim_error *err) {
  anim_error cause;
  double total = 0;
  for (size_t i = 0; i < opts->count; i++) {
    const anim_channel *channel = &opts->channels[i];
    if (check_head(skeleton, channel, &cause) != ANIM_OK)
      return anim_fail(err, cause.status, "channel %d: %s", (int)i + 1, cause.message);
    total += (double)channel->count * (double)anim_key_rows(channel->interpolation);
  }
  if (total > ANIM_MAX_CLIP_KEYS)
    return anim_fail(err, ANIM_LIMIT, "%s keys in a clip is past the limit of %d",
                     anim_show(total).text, ANIM_MAX_CLIP_KEYS);
  for (size_t i = 0; i < opts->count; i++)
    for (size_t key = 0; key < opts->channels[i].count; key++)
      if (check_key(&opts->channels[i], key, &cause) != ANIM_OK)
        return anim_fail(err, cause.status, "channel %d, key %d: %s", (int)i + 1, (int)key + 1,
                         cause.message);
  return ANIM_OK;
}

static bool is_constant(const anim_channel *channel) {
  const size_t size = anim_part_size(channel->part), rows = anim_key_rows(channel->interpolation);
  const float *first = value_of(channel, 0);
  for (size_t row = 0; row < channel->count * rows && channel->count > 1; row++) {
    const bool tangent = rows == 3 && row % 3 != 1;
    for (size_t i = 0; i < size; i++)
      if (channel->values[row * size + i] != (tangent ? 0 : first[i]))
        return false;
  }
  return true;
}

static int compare_times(const anim_channel *a, const anim_channel *b) {
  if (a->count != b->count)
    return a->count < b->count ? -1 : 1;
  for (size_t i = 0; i < a->count && a->times != b->times; i++)
    if (a->times[i] != b->times[i])
      return a->times[i] < b->times[i] ? -1 : 1;
  return 0;
}

static int kind_of(const anim_channel *channel) {
  return channel->interpolation * 2 + (channel->part == ANIM_ROTATION) +
         8 * (channel->part == ANIM_MORPH);
}

static int compare_entries(const void *left, const void *right) {
  const entry *a = left, *b = right;
  int order = (a->channel.part == ANIM_MORPH) - (b->channel.part == ANIM_MORPH);
  if (order == 0)
    order = compare_times(&a->channel, &b->channel);
  if (order == 0)
    order = kind_of(&a->channel) - kind_of(&b->channel);
  return order != 0 ? order : a->target - b->target;
}

/* Lists the first channel of each target, in the order of their tracks. `seen` has a flag for each
 * target.
 */
static void list_entries(anim_clip *clip, const anim_clip_opts *opts, bool *seen, entry *entries) {
  static const float start = 0;
  for (size_t i = 0; i < opts->count; i++) {
    anim_channel channel = opts->channels[i];
    const int32_t target = anim_clip_target(clip->skeleton, channel.joint, channel.part);
    clip->duration = fmax(clip->duration, channel.times[channel.count - 1]);
    if (seen[target / 4])
      continue;
    seen[target / 4] = true;
    if (is_constant(&channel))
      channel = (anim_channel){channel.joint, channel.part,         ANIM_KEYS_STEP, 1,
                               &start,        value_of(&channel, 0)};
    entries[clip->channel_count++] = (entry){channel, target};
  }
  qsort(entries, (size_t)clip->channel_count, sizeof *entries, compare_entries);
}

static bool starts_times(const entry *entries, int i) {
  return i == 0 || compare_times(&entries[i - 1].channel, &entries[i].channel) != 0;
}

static bool starts_track(const entry *entries, int i) {
  return starts_times(entries, i) ||
         kind_of(&entries[i - 1].channel) != kind_of(&entries[i].channel);
}

static bool allocate(anim_clip *clip, const entry *entries) {
  const size_t count = (size_t)clip->channel_count;
  size_t tracks = 0, times = 0, records = 0;
  for (int i = 0; i < clip->channel_count; i++) {
    const anim_channel *channel = &entries[i].channel;
    tracks += starts_track(entries, i);
    times += starts_times(entries, i) ? channel->count : 0;
    records += channel->count * anim_key_rows(channel->interpolation);
  }
  clip->tracks = anim_alloc(tracks, sizeof *clip->tracks);
  clip->times = anim_alloc(times, sizeof(float));
  clip->values = anim_alloc(records, 4 * sizeof(float));
  clip->joints = anim_alloc(count, sizeof *clip->joints);
  clip->targets = anim_alloc(count, sizeof *clip->targets);
  clip->firsts = anim_alloc(count, sizeof *clip->firsts);
  clip->bytes = sizeof *clip + (times + (records + 2 * count) * 4) * sizeof(float);
  return clip->tracks && clip->times && clip->values && clip->joints && clip->targets &&
         clip->firsts;
}

/* Copies a value. With `unit`, it is a rotation, which is brought to unit length. */
static void store(const float *from, size_t size, bool unit, float *to) {
  double square = 0;
  for (size_t i = 0; i < size; i++)
    square += (double)from[i] * from[i];
  const double scale = !unit || fabs(square - 1) < 2 * FLT_EPSILON ? 1 : 1 / sqrt(square);
  for (size_t i = 0; i < size; i++)
    to[i] = (float)(from[i] * scale);
}

/* Cubic keys are not normalised, since their tangents have the same scale; their samples are. */
static void fill_track(anim_clip *clip, const anim_track *track, const entry *entries) {
  const size_t rows = (size_t)track->keys * anim_key_rows(track->interpolation);
  const bool unit = track->rotation && track->interpolation != ANIM_KEYS_CUBIC;
  const size_t size = anim_part_size(entries[track->first].channel.part);
  float *to = clip->values + track->start;
  for (size_t row = 0; row < rows; row++)
    for (int i = track->first; i < track->first + track->width; i++, to += 4)
      store(entries[i].channel.values + row * size, size, unit, to);
  for (int i = track->first; i < track->first + track->width; i++) {
    const int32_t index = entries[i].channel.joint;
    clip->joints[i] =
        entries[i].channel.part == ANIM_MORPH ? clip->skeleton->morphs.joints[index] : index;
    clip->targets[i] = entries[i].target;
    store(value_of(&entries[i].channel, 0), size, track->rotation, clip->firsts[i]);
  }
}

static void pack(anim_clip *clip, const entry *entries) {
  float *times = clip->times, *next_times = times;
  size_t start = 0;
  for (int first = 0, end = 0; first < clip->channel_count; first = end) {
    const anim_channel *channel = &entries[first].channel;
    for (end = first + 1; end < clip->channel_count && !starts_track(entries, end);)
      end++;
    if (starts_times(entries, first)) {
      times = memcpy(next_times, channel->times, channel->count * sizeof *times);
      next_times += channel->count;
    }
    const double span = (double)times[channel->count - 1] - times[0];
    const double rate = span > 0 ? (double)(channel->count - 1) / span : 0;
    anim_track *track = &clip->tracks[clip->track_count++];
    clip->joint_track_count += channel->part != ANIM_MORPH;
    *track = (anim_track){.times = times,
                          .rate = (float)fmin(rate, FLT_MAX),
                          .keys = (int32_t)channel->count,
                          .first = first,
                          .width = end - first,
                          .start = (int32_t)start,
                          .interpolation = channel->interpolation,
                          .rotation = channel->part == ANIM_ROTATION};
    fill_track(clip, track, entries);
    start += channel->count * anim_key_rows(channel->interpolation) * (size_t)track->width * 4;
  }
}

void anim_clip_defaults(anim_clip_opts *out, size_t size) {
  const anim_clip_opts defaults = {.size = sizeof defaults};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_clip_new(anim_skeleton *skeleton, const anim_clip_opts *opts, anim_clip **out,
                          anim_error *err) {
  anim_clip_opts own = {.size = sizeof own};
  anim_opts_copy(&own, sizeof own, opts);
  ANIM_TRY(anim_check_not_negative(own.duration, "duration", err));
  ANIM_TRY(check_channels(skeleton, &own, err));
  anim_clip *clip = anim_alloc(1, sizeof *clip);
  entry *entries = anim_alloc(own.count, sizeof *entries);
  bool *seen =
      anim_alloc((size_t)skeleton->slots * 3 + (size_t)skeleton->morphs.count, sizeof *seen);
  bool made = clip && entries && seen;
  if (made) {
    clip->skeleton = anim_skeleton_retain(skeleton);
    list_entries(clip, &own, seen, entries);
    made = allocate(clip, entries);
  }
  if (made) {
    pack(clip, entries);
    clip->duration = own.duration > 0 ? own.duration : clip->duration;
    *out = clip;
  } else {
    anim_clip_free(clip);
  }
  anim_free(entries);
  anim_free(seen);
  return made ? ANIM_OK : anim_no_memory(err);
}

void anim_clip_free(anim_clip *clip) {
  if (!clip)
    return;
  anim_skeleton_free(clip->skeleton);
  anim_free(clip->tracks);
  anim_free(clip->times);
  anim_free(clip->values);
  anim_free(clip->joints);
  anim_free(clip->targets);
  anim_free(clip->firsts);
  anim_free(clip);
}
