/* The MOTION section of a BVH file: a row of numbers for each frame. */
#include "core/base/memory.h"
#include "core/clip/bvh_scan.h"
#include "core/clip/clip.h"
#include <float.h>
#include <math.h>

static const double HALF_DEGREE = 3.14159265358979323846 / 360;

/* q = q · a turn about one axis, in doubles. */
static void turn(double *q, int axis, double degrees) {
  if (degrees == 0)
    return;
  const double s = sin(degrees * HALF_DEGREE), c = cos(degrees * HALF_DEGREE);
  const int next = (axis + 1) % 3, last = (axis + 2) % 3;
  const double a = q[axis], b = q[next], d = q[last], w = q[3];
  q[axis] = a * c + w * s;
  q[next] = b * c + d * s;
  q[last] = d * c - b * s;
  q[3] = w * c - a * s;
}

/* Rotations multiply from left to right, and a position replaces that axis of the OFFSET. */
static void store_joint(const anim_bvh *bvh, const anim_bvh_joint *joint, const double *row,
                        size_t frame) {
  double parts[3][4] = {
      {joint->offset[0], joint->offset[1], joint->offset[2]}, {0, 0, 0, 1}, {1, 1, 1}};
  for (size_t i = joint->first; i < joint->first + joint->count; i++) {
    const anim_bvh_column column = bvh->columns[i];
    if (column.part == ANIM_ROTATION)
      turn(parts[ANIM_ROTATION], column.axis, row[i]);
    else
      parts[column.part][column.axis] = row[i];
  }
  for (int part = ANIM_POSITION; part <= ANIM_SCALE; part++)
    for (size_t i = 0, size = anim_part_size(part); i < size && joint->values[part]; i++)
      joint->values[part][frame * size + i] = (float)parts[part][i];
}

static anim_status read_row(bvh_scan *scan, size_t count, double *row) {
  size_t found = 0;
  for (double extra; anim_bvh_more_on_line(scan); found++)
    ANIM_TRY(anim_bvh_number(scan, "a number", found < count ? &row[found] : &extra));
  if (found == count)
    return ANIM_OK;
  return bvh_fail(scan, ANIM_INVALID, "expected %.0f values, found %.0f", (double)count,
                  (double)found);
}

/* Rows after the last that `frames` counts are not read. With no channels, it only checks. */
static anim_status read_rows(bvh_scan *scan, const anim_bvh *bvh, double frames, double *row) {
  for (size_t frame = 0; (double)frame < frames; frame++) {
    if (!anim_bvh_more(scan))
      return bvh_fail(scan, ANIM_INVALID, "Frames: says %s, but the file ends after %.0f",
                      anim_show(frames).text, (double)frame);
    ANIM_TRY(read_row(scan, bvh->column_count, row));
    for (size_t i = 0; i < bvh->channel_count; i++)
      if (i == 0 || bvh->channels[i].joint != bvh->channels[i - 1].joint)
        store_joint(bvh, &bvh->joints[bvh->channels[i].joint], row, frame);
  }
  return ANIM_OK;
}

static void list_channels(anim_bvh *bvh) {
  for (size_t j = 0; j < bvh->joint_count; j++) {
    bool listed[3] = {false};
    for (size_t i = 0; i < bvh->joints[j].count; i++) {
      const int part = bvh->columns[bvh->joints[j].first + i].part;
      if (!listed[part])
        bvh->channels[bvh->channel_count++] =
            (anim_channel){.joint = (int32_t)j, .part = part, .interpolation = ANIM_KEYS_LINEAR};
      listed[part] = true;
    }
  }
}

static anim_status make_room(const bvh_scan *scan, anim_bvh *bvh, double frames) {
  if (frames * fmax((double)bvh->channel_count, 1) > ANIM_MAX_CLIP_KEYS)
    return bvh_fail(scan, ANIM_LIMIT, "%s frames go past the limit of %d keys in a clip",
                    anim_show(frames).text, ANIM_MAX_CLIP_KEYS);
  bvh->frames = (size_t)frames;
  if (bvh->channel_count == 0)
    return ANIM_OK;
  bvh->floats = anim_alloc(bvh->frames * (1 + bvh->channel_count * 4), sizeof(float));
  if (!bvh->floats)
    return bvh_fail(scan, ANIM_NO_MEMORY, "out of memory");
  for (size_t frame = 0; frame < bvh->frames; frame++)
    bvh->floats[frame] = (float)((double)frame * bvh->frame_time);
  for (size_t i = 0; i < bvh->channel_count; i++) {
    anim_channel *channel = &bvh->channels[i];
    float *values = bvh->floats + bvh->frames * (1 + i * 4);
    channel->count = bvh->frames;
    channel->times = bvh->floats;
    channel->values = bvh->joints[channel->joint].values[channel->part] = values;
  }
  return ANIM_OK;
}

static anim_status read_counts(bvh_scan *scan, double *frames, double *frame_time) {
  if (!anim_bvh_take(scan, "Frames"))
    return bvh_expected(scan, "Frames:");
  anim_bvh_take(scan, ":");
  ANIM_TRY(anim_bvh_count(scan, "a count of frames", frames));
  if (!anim_bvh_take(scan, "FrameTime") &&
      !(anim_bvh_take(scan, "Frame") && anim_bvh_take(scan, "Time")))
    return bvh_expected(scan, "Frame Time:");
  anim_bvh_take(scan, ":");
  ANIM_TRY(anim_bvh_number(scan, "the seconds of a frame", frame_time));
  if (*frames > 1 && !(*frame_time > 0 && *frame_time * *frames <= FLT_MAX))
    return bvh_fail(scan, ANIM_INVALID, "Frame Time: %s is no length for each of %s frames",
                    anim_show(*frame_time).text, anim_show(*frames).text);
  return ANIM_OK;
}

static anim_status read_frames(bvh_scan *scan, anim_bvh *bvh, double frames, double *row) {
  /* A value takes at least two bytes. If the file is too short for its frame count, scan it for the
   * error without allocating. */
  if (frames * (double)bvh->column_count * 2 > (double)(scan->end - scan->at) + 1)
    return read_rows(scan, bvh, frames, row);
  list_channels(bvh);
  ANIM_TRY(make_room(scan, bvh, frames));
  return bvh->column_count > 0 ? read_rows(scan, bvh, frames, row) : ANIM_OK;
}

anim_status anim_bvh_motion(bvh_scan *scan, anim_bvh *bvh) {
  double frames;
  ANIM_TRY(read_counts(scan, &frames, &bvh->frame_time));
  double *row = anim_alloc(bvh->column_count, sizeof *row);
  if (!row)
    return bvh_fail(scan, ANIM_NO_MEMORY, "out of memory");
  const anim_status status = frames > 0 ? read_frames(scan, bvh, frames, row) : ANIM_OK;
  anim_free(row);
  /* Some writers end the file with a NUL or a Ctrl-Z. */
  bvh->has_extra_rows = anim_bvh_more(scan) && *scan->at > ' ';
  return status;
}
