/* Temporary segments and points, from which a path is built. */
#ifndef ANIM_CORE_PATH_BUILDER_H
#define ANIM_CORE_PATH_BUILDER_H

#include "core/base/memory.h"
#include "core/path/path.h"

typedef struct path_builder {
  anim_path_segment *segments;
  anim_path_point *points;
  size_t count;
} path_builder;

static inline anim_status path_builder_new(size_t count, size_t point_count, path_builder *out,
                                           anim_error *err) {
  anim_path_segment *segments =
      anim_alloc(1, count * sizeof *segments + point_count * sizeof(anim_path_point));
  if (!segments)
    return anim_no_memory(err);
  *out = (path_builder){segments, (anim_path_point *)(segments + count), count};
  return ANIM_OK;
}

/* Frees the builder, even on failure. */
static inline anim_status path_builder_finish(const path_builder *builder,
                                              const anim_path_opts *opts, anim_path **out,
                                              anim_error *err) {
  const anim_status status =
      anim_path_new(builder->segments, builder->count, builder->points, opts, out, err);
  anim_free(builder->segments);
  return status;
}

/* The same point, with its position as plain pixels. */
static inline anim_path_point path_in_pixels(anim_path_point point, const double *area) {
  for (size_t axis = 0; axis < (point.count == 3 ? 3U : 2U); axis++) {
    point.values[axis] = path_position(&point, axis, area);
    point.units[axis] = ANIM_UNIT_PLAIN;
  }
  return point;
}

#endif
