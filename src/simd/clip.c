/* Positions, scales and morphs are interpolated one at a time. Rotations from all tracks are queued
   and interpolated one to a lane, so the lanes are full even if every channel has its own times. */
#include "simd/clip.h"

#include "simd/rotation.h"

enum { QUEUE = 64 };

typedef enum mode { REPLACE, BLEND, ADD } mode;

/* Where a time falls in a track: t of the way from one key's values to the next's. */
typedef struct span {
  int32_t from, to; /* offsets into the clip's values */
  float t, seconds;
} span;

/* Queued rotations. All but t and share are offsets. */
typedef struct queue {
  int32_t from[QUEUE + WIDE_LANES], to[QUEUE + WIDE_LANES];
  int32_t target[QUEUE + WIDE_LANES], first[QUEUE + WIDE_LANES];
  float t[QUEUE + WIDE_LANES], share[QUEUE + WIDE_LANES];
} queue;

/* The last key at or before a time that lies inside the track. Most tracks are evenly spaced, and
   the guess is right; the search that follows a miss has no branch to mispredict. */
WIDE_INLINE int32_t find_key(const anim_track *track, float time) {
  const float *times = track->times;
  const float guess = (time - times[0]) * track->rate;
  int32_t key = guess < (float)(track->keys - 2) ? (int32_t)guess : track->keys - 2;
  if ((times[key] <= time) & (time < times[key + 1]))
    return key;
  key = 0;
  for (int32_t left = track->keys - 1; left > 1; left -= left / 2)
    key = times[key + left / 2] <= time ? key + left / 2 : key;
  return key;
}

WIDE_INLINE span locate(const anim_track *track, float time) {
  const float *times = track->times;
  const int32_t rows = (int32_t)anim_key_rows(track->interpolation), row = track->width * 4;
  const int32_t start = track->start + rows / 2 * row, last = track->keys - 1;
  if (time < times[0] || time >= times[last]) {
    const int32_t held = time < times[0] ? start : start + last * rows * row;
    return (span){held, held, 0, 0};
  }
  const int32_t key = find_key(track, time), from = start + key * rows * row;
  if (track->interpolation == ANIM_KEYS_STEP)
    return (span){from, from, 0, 0};
  const double seconds = (double)times[key + 1] - times[key];
  return (span){from, from + rows * row, (float)(((double)time - times[key]) / seconds),
                times[key + 1] - times[key]};
}

/* Exact at both ends. */
WIDE_INLINE quad mix(quad a, quad b, float t) { return a * (1 - t) + b * t; }

/* Hermite's cubic, as in appendix C of the glTF specification. A key's tangents lie a row to
   either side of its value. */
WIDE_INLINE quad cubic(const float *values, span at, int32_t row) {
  const float t = at.t, rest = 1 - t, *from = values + at.from, *to = values + at.to;
  const quad slopes = quad_load(from + row) * rest - quad_load(to - row) * t;
  const quad value = mix(quad_load(from), quad_load(to), t * t * (3 - 2 * t));
  return t > 0 ? value + slopes * (t * rest * at.seconds) : value;
}

/* False when q has no direction. */
WIDE_INLINE bool store_unit(quad q, float *out) {
  const double x = q[0], y = q[1], z = q[2], w = q[3];
  const double square = (x * x + y * y) + (z * z + w * w);
  if (!(square > 0 && square < INFINITY))
    return false;
  const double scale = 1 / sqrt(square);
  quad_store(
      out, (quad){(float)(x * scale), (float)(y * scale), (float)(z * scale), (float)(w * scale)});
  return true;
}

/* A cubic from q to -q passes through 0, where the key is used instead. */
WIDE_INLINE void cubic_rotation(const float *values, span at, int32_t row, float *out) {
  if (!store_unit(cubic(values, at, row), out))
    store_unit(quad_load(values + at.from), out);
}

WIDE_INLINE float share_of(const anim_clip_job *job, int channel) {
  return job->mask ? job->weight * job->mask[job->clip->joints[channel]] : job->weight;
}

/* A position or a morph changes by a difference, and a scale by a ratio, unless it starts near 0.
 */
WIDE_INLINE quad add_vector(quad now, quad value, quad first, float share, bool scale) {
  quad change = (value - first) * share;
  for (int i = 0; i < 3 && scale; i++)
    change[i] = fabsf(first[i]) > 1e-9F ? change[i] / first[i] * now[i] : change[i];
  return now + change;
}

WIDE_INLINE void put_vector(const anim_clip_job *job, mode how, int channel, quad value) {
  const anim_clip *clip = job->clip;
  const int32_t target = clip->targets[channel];
  float *to = job->locals + target;
  if (how == BLEND)
    value = mix(quad_load(to), value, share_of(job, channel));
  else if (how == ADD)
    value =
        add_vector(quad_load(to), value, quad_load(clip->firsts[channel]), share_of(job, channel),
                   target == anim_clip_target(clip->skeleton, clip->joints[channel], ANIM_SCALE));
  quad_store(to, value);
}

/* Positions, scales and morphs, and rotations that need only be copied. */
WIDE_INLINE void play_records(const anim_clip_job *job, mode how, const anim_track *track,
                              span at) {
  const float *values = job->clip->values, *from = values + at.from, *to = values + at.to;
  const int first = track->first, end = first + track->width;
  if (at.from == at.to)
    for (int i = first; i < end; i++, from += 4)
      put_vector(job, how, i, quad_load(from));
  else if (track->interpolation == ANIM_KEYS_LINEAR)
    for (int i = first; i < end; i++, from += 4, to += 4)
      put_vector(job, how, i, mix(quad_load(from), quad_load(to), at.t));
  else
    for (int i = first; i < end; i++, values += 4)
      put_vector(job, how, i, cubic(values, at, track->width * 4));
}

/* Puts a rotation into the pose in each lane. */
WIDE_INLINE void put_rotations(const anim_clip_job *job, mode how, const queue *waiting, int i,
                               wide4 q) {
  if (how != REPLACE) {
    const wide share = wide_load(waiting->share + i), zero = {0}, one = wide_splat(1);
    const wide4 now = wide_gather4(job->locals, waiting->target + i);
    if (how == ADD) {
      const wide4 first = wide_gather4(job->clip->firsts[0], waiting->first + i);
      const wide4 change = rotation_mul((wide4){-first.x, -first.y, -first.z, first.w}, q);
      q = rotation_mul(now, rotation_slerp((wide4){zero, zero, zero, one}, change, share));
    } else {
      q = rotation_slerp(now, q, share);
    }
    /* One Newton step toward unit length, so that a pose which is never reset does not drift. */
    const wide fix = wide_select(share > 0.0F, 1.5F - 0.5F * rotation_dot(q, q), one);
    q = (wide4){q.x * fix, q.y * fix, q.z * fix, q.w * fix};
  }
  wide_scatter4(job->locals, waiting->target + i, q);
}

/* Unused lanes write to the pose's spare slot. */
WIDE_INLINE void flush(const anim_clip_job *job, mode how, queue *waiting, int count,
                       const float *values, bool between) {
  const int32_t spare = job->clip->skeleton->count * 4;
  for (int i = count; i % WIDE_LANES != 0; i++) {
    waiting->from[i] = waiting->to[i] = waiting->from[0];
    waiting->target[i] = spare;
    waiting->first[i] = 0;
    waiting->t[i] = waiting->share[i] = 0;
  }
  for (int i = 0; i < count; i += WIDE_LANES) {
    wide4 q = wide_gather4(values, waiting->from + i);
    if (between)
      q = rotation_slerp(q, wide_gather4(values, waiting->to + i), wide_load(waiting->t + i));
    put_rotations(job, how, waiting, i, q);
  }
}

WIDE_INLINE void enqueue(const anim_clip_job *job, mode how, queue *waiting, int place, int channel,
                         span at) {
  waiting->from[place] = at.from;
  waiting->to[place] = at.to;
  waiting->t[place] = at.t;
  waiting->target[place] = job->clip->targets[channel];
  if (how != REPLACE)
    waiting->share[place] = share_of(job, channel);
  if (how == ADD)
    waiting->first[place] = channel * 4;
}

WIDE_INLINE void play_cubic_rotations(const anim_clip_job *job, mode how, const anim_track *track,
                                      span at) {
  queue waiting;
  float samples[QUEUE][4];
  int count = 0;
  for (int i = 0; i < track->width; i++) {
    const int channel = track->first + i;
    float *out = how == REPLACE ? job->locals + job->clip->targets[channel] : samples[count];
    cubic_rotation(job->clip->values + (size_t)i * 4, at, track->width * 4, out);
    if (how == REPLACE)
      continue;
    enqueue(job, how, &waiting, count, channel, (span){.from = count * 4});
    if (++count == QUEUE || i == track->width - 1) {
      flush(job, how, &waiting, count, samples[0], false);
      count = 0;
    }
  }
}

/* The rotations of a track that fill whole sets of lanes need no queue. Gives how many it did. */
WIDE_INLINE int replace_rotations(const anim_clip_job *job, const anim_track *track, span *at) {
  const float *values = job->clip->values;
  const int whole = track->width / WIDE_LANES * WIDE_LANES;
  for (int i = 0; i < whole; i += WIDE_LANES) {
    const wide4 from = wide_load4(values + at->from, 4), to = wide_load4(values + at->to, 4);
    wide_scatter4(job->locals, job->clip->targets + track->first + i,
                  rotation_slerp(from, to, wide_splat(at->t)));
    at->from += WIDE_LANES * 4;
    at->to += WIDE_LANES * 4;
  }
  return whole;
}

/* Gives the queue's new length; `count` is its old one. */
WIDE_INLINE int play_rotations(const anim_clip_job *job, mode how, const anim_track *track, span at,
                               queue *waiting, int count) {
  const int done = how == REPLACE ? replace_rotations(job, track, &at) : 0;
  for (int i = done, end = track->width; i < end; i++, at.from += 4, at.to += 4) {
    if (how != REPLACE && share_of(job, track->first + i) == 0)
      continue;
    enqueue(job, how, waiting, count, track->first + i, at);
    if (++count == QUEUE) {
      flush(job, how, waiting, count, job->clip->values, true);
      count = 0;
    }
  }
  return count;
}

WIDE_INLINE void play(const anim_clip_job *job, mode how) {
  const anim_clip *clip = job->clip;
  queue waiting;
  int count = 0;
  for (const anim_track *track = clip->tracks; track < clip->tracks + job->track_count; track++) {
    if (how == ADD && track->keys == 1)
      continue;
    span at = locate(track, job->time);
    if (track->rotation && track->interpolation == ANIM_KEYS_CUBIC) {
      play_cubic_rotations(job, how, track, at);
    } else if (!track->rotation || (how == REPLACE && at.from == at.to)) {
      play_records(job, how, track, at);
    } else {
      count = play_rotations(job, how, track, at, &waiting, count);
    }
  }
  flush(job, how, &waiting, count, clip->values, true);
}

void WIDE_NAME(anim_clip_kernel)(const anim_clip_job *job) {
  /* Copies that no store to the pose can alias, so that their fields stay in registers. */
  const anim_clip clip = *job->clip;
  anim_clip_job own = *job;
  own.clip = &clip;
  if (own.additive)
    play(&own, ADD);
  else if (own.mask || own.weight < 1)
    play(&own, BLEND);
  else
    play(&own, REPLACE);
}
