/* Compiling segments into a path. */
#include "core/base/memory.h"
#include "core/path/path.h"

#include <string.h>

static const anim_path_opts DEFAULTS = {.size = sizeof DEFAULTS, .anchor = {0.5, 1}};

void anim_path_defaults(anim_path_opts *out, size_t size) { anim_opts_copy(out, size, &DEFAULTS); }

anim_path_opts path_read_opts(const anim_path_opts *opts) {
  anim_path_opts read = DEFAULTS;
  if (opts)
    anim_opts_copy(&read, sizeof read, opts);
  return read;
}

/* One block holds all that a path has from the start. */
static anim_path *allocate(size_t count, size_t point_count, size_t dimensions, bool has_pieces) {
  const size_t terms = has_pieces ? (count + 1) * dimensions * CUBIC_TERMS : 0;
  const size_t paired = dimensions == 2 ? terms : 0;
  /* The pairs are aligned, so that each piece lies in one cache line. */
  const size_t line = CUBIC_TERMS * sizeof(path_pair);
  anim_path *path = anim_alloc(1, sizeof *path + line + (paired + count + terms) * sizeof(double) +
                                      count * (sizeof(anim_path_segment) + sizeof(path_knot)) +
                                      point_count * sizeof(anim_path_point) +
                                      PATH_INDEX_CELLS(count) * sizeof(uint32_t));
  if (!path)
    return NULL;
  *path = (anim_path){
      .count = count, .dimensions = dimensions, .point_count = point_count, .owners = 1};
  double *numbers = (double *)(path + 1);
  numbers += (line - (uintptr_t)numbers % line) / sizeof *numbers;
  path->pairs = paired ? (path_pair *)numbers : NULL;
  path->times = numbers + paired;
  path->coefficients = has_pieces ? path->times + count : NULL;
  path->segments = (anim_path_segment *)(path->times + count + terms);
  path->points = (anim_path_point *)(path->segments + count);
  path->knots = (path_knot *)(path->points + point_count);
  path->by_time.starts = (uint32_t *)(path->knots + count);
  return path;
}

static double in_area(const anim_path_point *point, size_t axis, const void *area) {
  return path_position(point, axis, area);
}

static void shape_pieces(anim_path *path) {
  double *cubic = path->coefficients;
  for (size_t piece = 0; piece <= path->count; piece++)
    for (size_t axis = 0; axis < path->dimensions; axis++, cubic += CUBIC_TERMS)
      path_resolve(path, piece, axis, in_area, path->opts.area, cubic);
  for (size_t piece = 0; path->pairs && piece <= path->count; piece++) {
    const double *x = path_piece(path, piece), *y = x + CUBIC_TERMS;
    for (size_t term = 0; term < CUBIC_TERMS; term++)
      path->pairs[piece * CUBIC_TERMS + term] = (path_pair){x[term], y[term]};
  }
}

/* A stationary piece takes the heading of the last moving piece before it, or else the next one. */
static void choose_guides(anim_path *path) {
  uint32_t guide = 0;
  for (uint32_t piece = 1; piece < path->count; piece++) {
    if (curve_extent(path_piece(path, piece), path->dimensions) > 0) {
      for (uint32_t before = 0; guide == 0 && before < piece; before++)
        path->knots[before].guide = piece;
      guide = piece;
    }
    path->knots[piece].guide = guide;
  }
}

static anim_status compile(anim_path *path, anim_error *err) {
  for (size_t i = 0; i < path->point_count; i++)
    path->has_anchors |= path->points[i].count == 4;
  ANIM_TRY(path_order_knots(path, err));
  if (!path->coefficients)
    return ANIM_OK;
  shape_pieces(path);
  choose_guides(path);
  if (path->opts.constant_pace) {
    ANIM_TRY(path_measure(path, err));
    path_spread_by_length(path);
    path->paced = path->arcs->firsts[path->count] > 0;
  }
  return ANIM_OK;
}

anim_status anim_path_new(const anim_path_segment *segments, size_t count,
                          const anim_path_point *points, const anim_path_opts *opts,
                          anim_path **out, anim_error *err) {
  const anim_path_opts read = path_read_opts(opts);
  ANIM_TRY(path_check_opts(&read, err));
  ANIM_TRY(path_check_segments(segments, count, points, err));
  size_t point_count = 0;
  for (size_t i = 0; i < count; i++)
    point_count += (size_t)segments[i].point_count;
  const bool has_shares = path_has_shares(points, point_count);

  anim_path *path =
      allocate(count, point_count, points->count == 3 ? 3 : 2, read.has_area || !has_shares);
  if (!path)
    return anim_no_memory(err);
  path->opts = read;
  path->has_shares = has_shares;
  if (!read.has_area)
    path->opts.area[0] = path->opts.area[1] = 0;
  memcpy(path->segments, segments, count * sizeof *segments);
  memcpy(path->points, points, point_count * sizeof *points);
  const anim_status status = compile(path, err);
  if (status != ANIM_OK) {
    anim_path_free(path);
    return status;
  }
  path_index_fill(&path->by_time, path->times, path->count);
  path->even = path_find_evenness(path);
  *out = path;
  return ANIM_OK;
}

void anim_path_free(anim_path *path) {
  while (path && --path->owners == 0) {
    anim_path *resized = path->resized;
    anim_free(path->arcs);
    anim_free(path->table);
    anim_free(path);
    path = resized;
  }
}

bool path_has_area(const anim_path *path, const double *area) {
  return path->opts.has_area && path->opts.area[0] == area[0] && path->opts.area[1] == area[1];
}

anim_status path_resize(const anim_path *path, const double *area, anim_path **out,
                        anim_error *err) {
  anim_path_opts opts = path->opts;
  opts.has_area = true;
  memcpy(opts.area, area, sizeof opts.area);
  return anim_path_new(path->segments, path->count, path->points, &opts, out, err);
}

const anim_path_segment *anim_path_segments(const anim_path *path, size_t *count) {
  *count = path->count;
  return path->segments;
}

const anim_path_point *anim_path_points(const anim_path *path) { return path->points; }

void anim_path_options(const anim_path *path, anim_path_opts *out, size_t size) {
  anim_opts_copy(out, size, &path->opts);
}

int anim_path_dimensions(const anim_path *path) { return (int)path->dimensions; }
