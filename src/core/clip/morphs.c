/* Carrying a clip's morph channels over to another skeleton, by name. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/clip/clip.h"

/* A channel for each of the clip's own morphs, which has no keys if the clip leaves it alone. */
static void unpack(const anim_clip *clip, anim_channel *channels, float *values) {
  const int32_t start = anim_clip_target(clip->skeleton, 0, ANIM_MORPH);
  for (int t = clip->joint_track_count; t < clip->track_count; t++) {
    const anim_track *track = &clip->tracks[t];
    const size_t rows = (size_t)track->keys * anim_key_rows(track->interpolation);
    for (int i = 0; i < track->width; i++, values += rows) {
      const int morph = (clip->targets[track->first + i] - start) / 4;
      const float *from = clip->values + track->start + (size_t)i * 4;
      for (size_t row = 0; row < rows; row++)
        values[row] = from[row * (size_t)track->width * 4];
      channels[morph] = (anim_channel){
          morph, ANIM_MORPH, track->interpolation, (size_t)track->keys, track->times, values};
    }
  }
}

/* Namesakes pair off in order, which keeps apart the meshes of two models that are built alike.
   One with no keyed partner follows the first that has keys. Gives how many channels it wrote. */
static size_t pair_off(const anim_morphs *from, int source, const anim_morphs *to, int target,
                       const anim_channel *own, anim_channel *out) {
  int keyed = source;
  while (keyed >= 0 && own[keyed].count == 0)
    keyed = from->namesakes[keyed];
  size_t count = 0;
  for (; keyed >= 0 && target >= 0; target = to->namesakes[target]) {
    out[count] = own[source >= 0 && own[source].count > 0 ? source : keyed];
    out[count++].joint = target;
    source = source < 0 ? -1 : from->namesakes[source];
  }
  return count;
}

static size_t list_shared(const anim_skeleton *source, const anim_skeleton *target,
                          const anim_channel *own, anim_channel *out) {
  const bool alike = anim_morphs_match(&source->morphs, &target->morphs);
  size_t count = 0;
  for (int i = 0; i < target->morphs.count; i++) {
    const char *name = anim_skeleton_morph_name(target, i);
    if (alike && own[i].count > 0)
      out[count++] = own[i];
    else if (!alike && name && anim_skeleton_find_morph(target, name) == i)
      count += pair_off(&source->morphs, anim_skeleton_find_morph(source, name), &target->morphs, i,
                        own, out + count);
  }
  return count;
}

bool anim_clip_shares_morphs(const anim_clip *clip, const anim_skeleton *skeleton) {
  const int32_t start = anim_clip_target(clip->skeleton, 0, ANIM_MORPH);
  for (int i = 0; i < clip->channel_count; i++) {
    const char *name = anim_skeleton_morph_name(clip->skeleton, (clip->targets[i] - start) / 4);
    if (name && anim_skeleton_find_morph(skeleton, name) >= 0)
      return true;
  }
  return false;
}

anim_status anim_clip_new_with_morphs(anim_skeleton *skeleton, const anim_clip_opts *opts,
                                      const anim_clip *source, anim_clip **out, anim_error *err) {
  if (source->joint_track_count == source->track_count)
    return anim_clip_new(skeleton, opts, out, err);
  size_t rows = 0;
  for (int t = source->joint_track_count; t < source->track_count; t++) {
    const anim_track *track = &source->tracks[t];
    rows += (size_t)track->keys * (size_t)track->width * anim_key_rows(track->interpolation);
  }
  float *values = anim_alloc(rows, sizeof *values);
  anim_channel *own = anim_alloc((size_t)source->skeleton->morphs.count, sizeof *own);
  anim_channel *all = anim_alloc(opts->count + (size_t)skeleton->morphs.count, sizeof *all);
  anim_status status = values && own && all ? ANIM_OK : anim_no_memory(err);
  if (status == ANIM_OK) {
    for (size_t i = 0; i < opts->count; i++)
      all[i] = opts->channels[i];
    unpack(source, own, values);
    anim_clip_opts joined = *opts;
    joined.channels = all;
    joined.count += list_shared(source->skeleton, skeleton, own, all + opts->count);
    status = anim_clip_new(skeleton, &joined, out, err);
  }
  anim_free(values);
  anim_free(own);
  anim_free(all);
  return status;
}
