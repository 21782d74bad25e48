/* Transformed and reversed copies of a path. */
#include "core/path/builder.h"

#include <math.h>
#include <string.h>

static const anim_path_transform_opts IDENTITY = {
    .size = sizeof IDENTITY, .sx = 1, .sy = 1, .sz = 1};

void anim_path_transform_defaults(anim_path_transform_opts *out, size_t size) {
  anim_opts_copy(out, size, &IDENTITY);
}

static anim_status check_transform(const anim_path *path, const anim_path_transform_opts *by,
                                   anim_error *err) {
  static const char *const names[] = {"x", "y", "z", "sx", "sy", "sz", "angle"};
  const double values[] = {by->x, by->y, by->z, by->sx, by->sy, by->sz, by->angle};
  for (size_t i = 0; i < ANIM_COUNT(values); i++)
    ANIM_TRY(path_check_value(values[i], names[i], err));
  if (path->dimensions == 2 && (by->z != 0 || by->sz != 1))
    return anim_fail(err, ANIM_INVALID, "%s: this path is 2D", by->z != 0 ? "z" : "sz");
  return path_check_area(path, err);
}

anim_status anim_path_transform(const anim_path *path, const anim_path_transform_opts *opts,
                                anim_path **out, anim_error *err) {
  anim_path_transform_opts by = IDENTITY;
  if (opts)
    anim_opts_copy(&by, sizeof by, opts);
  ANIM_TRY(check_transform(path, &by, err));
  path_builder builder;
  ANIM_TRY(path_builder_new(path->count, path->point_count, &builder, err));
  memcpy(builder.segments, path->segments, path->count * sizeof *builder.segments);
  const double cosine = cos(by.angle), sine = sin(by.angle);
  for (size_t i = 0; i < path->point_count; i++) {
    builder.points[i] = path_in_pixels(path->points[i], path->opts.area);
    double *values = builder.points[i].values;
    const double x = values[0] * by.sx, y = values[1] * by.sy;
    values[0] = x * cosine - y * sine + by.x;
    values[1] = x * sine + y * cosine + by.y;
    if (path->dimensions == 3)
      values[2] = values[2] * by.sz + by.z;
  }
  return path_builder_finish(&builder, &path->opts, out, err);
}

/* Writes the time of a reversed segment that arrives at the knots from `first` to `last`, which
   jumps join, unless spreading would give it. */
static void mirror_time(const anim_path *path, size_t first, size_t last,
                        anim_path_segment *segment) {
  bool pinned = path->reordered && !path->opts.constant_pace;
  for (size_t knot = first; knot <= last; knot++)
    pinned |= path->knots[knot].pinned;
  const double time = fmin(1 - path->times[last], PATH_MAX_VALUE);
  const bool is_default = last + 1 == path->count ? time == 0 : first == 0 && time == 1;
  segment->has_time = pinned && !is_default;
  segment->time = segment->has_time ? time : 0;
}

anim_status anim_path_reverse(const anim_path *path, anim_path **out, anim_error *err) {
  path_builder builder;
  ANIM_TRY(path_builder_new(path->count, path->point_count, &builder, err));
  anim_path_point *point = builder.points;
  for (size_t i = 0; i < path->count; i++) {
    const size_t knot = path->count - 1 - i;
    const path_knot *after = i > 0 ? &path->knots[knot + 1] : NULL;
    anim_path_segment *segment = &builder.segments[i];
    segment->jump = after && after->jump;
    segment->point_count = after && !after->jump ? after->point_count : 1;
    *point++ = path->points[path->knots[knot].point];
    for (int control = segment->point_count - 1; after && control > 0; control--)
      *point++ = path->points[after->point + (uint32_t)control];
    if (!segment->jump) {
      size_t first = knot;
      while (path->knots[first].jump)
        first--;
      mirror_time(path, first, knot, segment);
    }
  }
  return path_builder_finish(&builder, &path->opts, out, err);
}
