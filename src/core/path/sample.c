/* Many points at once: the table of floats that the kernel reads, and the call that runs it. */
#include "core/base/memory.h"
#include "core/path/path.h"
#include "simd/path_sample.h"

#include <float.h>

/* With this many cells to a row, few cells hold the starts of more than two. */
enum { CELLS_PER_ROW = 2, MAX_CELLS = 1 << 22 };

/* With more pieces, the product of their count and a time's fine bits would be rounded too much. */
enum { MAX_EVEN_PIECES = 1 << 14 };

/* A velocity below this share of its curve's extent has too few good bits to give an angle. */
static const double CALM = 2e-3;

/* The least float that is not below the time, so that comparing floats gives the exact answer. */
static float round_up(double time) {
  const float nearest = (float)time;
  return nearest < time ? nextafterf(nearest, INFINITY) : nearest;
}

static float *add_row(path_table *table, float start) {
  float *row = table->rows + table->count * table->stride;
  table->starts[table->count++] = row[PATH_ROW_START] = start;
  return row;
}

/* A row that stays at the parameter 0, where its slope is the heading. */
static void add_rest(path_table *table, const anim_path *path, size_t piece, float start) {
  float *cubic = add_row(table, start) + PATH_ROW_CURVE;
  double heading[3];
  path_heading(path, (path_spot){piece, 0}, heading);
  for (size_t axis = 0; axis < path->dimensions; axis++) {
    cubic[axis] = (float)path_piece(path, piece)[axis * CUBIC_TERMS];
    cubic[path->dimensions + axis] = (float)heading[axis];
  }
}

static void add_stretch(path_table *table, const anim_path *path, size_t piece,
                        const path_stretch *stretch) {
  const double from = path_time(path, piece, stretch->shares[0]);
  const double to = path_time(path, piece, stretch->shares[1]);
  const float start = round_up(from);
  if (!(start < to))
    return; /* no float falls in it */
  if (piece == 1 && stretch->u[0] == 0)
    table->count = 0; /* this row, clamped, serves for the times before it too */
  if (curve_extent(path_piece(path, piece), path->dimensions) == 0) {
    add_rest(table, path, piece, start);
    return;
  }
  double curve[3 * CUBIC_TERMS] = {0};
  for (size_t axis = 0; axis < path->dimensions; axis++)
    cubic_cut(path_piece(path, piece) + axis * CUBIC_TERMS, stretch->u[0], stretch->u[1],
              curve + axis * CUBIC_TERMS);
  float *row = add_row(table, start);
  row[PATH_ROW_RATE] = (float)fmin(1 / (to - from), FLT_MAX);
  row[PATH_ROW_LEAD] = (float)((start - from) / (to - from));
  row[PATH_ROW_CALM] = (float)(CALM * curve_extent(curve, path->dimensions));
  const size_t terms = path->dimensions * CUBIC_TERMS;
  for (size_t i = 0; i < terms; i++)
    row[PATH_ROW_CURVE + i] =
        (float)curve[i % path->dimensions * CUBIC_TERMS + i / path->dimensions];
  for (size_t i = 0; stretch->warp && i < PATH_WARP_TERMS; i++)
    row[PATH_ROW_CURVE + terms + i] = stretch->warp[i];
}

static void fill_rows(path_table *table, const anim_path *path) {
  static const path_stretch whole = {{0, 1}, {0, 1}, NULL};
  add_rest(table, path, 0, -FLT_MAX);
  for (size_t piece = 1; piece < path->count; piece++) {
    const size_t first = path->paced ? path->arcs->firsts[piece] : 0;
    const size_t end = path->paced ? path->arcs->firsts[piece + 1] : 0;
    if (first == end)
      add_stretch(table, path, piece, &whole);
    for (size_t span = first; span < end; span++) {
      const path_stretch stretch = path_arc_stretch(path->arcs, piece, span);
      add_stretch(table, path, piece, &stretch);
    }
  }
  add_rest(table, path, path->count, round_up(path->times[path->count - 1]));
  for (size_t i = 0; i < PATH_TABLE_PADDING; i++)
    table->starts[table->count + i] = NAN;
}

static void fill_grid(path_table *table, const anim_path *path, size_t cells) {
  table->origin = round_up(path->times[0]);
  const double width = (double)table->starts[table->count - 1] - table->origin;
  table->last_cell = (float)cells;
  table->scale = width > 0 ? (float)fmin((double)cells / width, FLT_MAX) : 0;
  size_t cell = 0;
  for (uint32_t row = 1; row < table->count; row++) {
    const float own = PATH_CELL(table, table->starts[row]);
    for (const size_t last = (size_t)path_clamp(own, 0, table->last_cell); cell <= last; cell++)
      table->grid[cell] = row - 1;
  }
  for (; cell <= cells + 1; cell++)
    table->grid[cell] = (uint32_t)table->count - 1;
}

static int32_t coarse_mask(const path_table *table, const anim_path *path) {
  const size_t pieces = path->count - 1;
  bool even = path->even.ticks > 0 && path->times[0] == 0 && path->times[pieces] == 1 &&
              table->count == path->count && pieces <= MAX_EVEN_PIECES;
  /* A stationary row must keep its rate of 0. */
  for (size_t row = 0; even && row < pieces; row++)
    even = table->rows[row * table->stride + PATH_ROW_RATE] > 0;
  int32_t power = 1;
  while (even && (size_t)power < pieces)
    power *= 2;
  return even ? -power : 0;
}

static anim_status make_table(anim_path *path, anim_error *err) {
  size_t rows = path->count + 1;
  for (size_t piece = 1; path->paced && piece < path->count; piece++) {
    const size_t spans = path->arcs->firsts[piece + 1] - path->arcs->firsts[piece];
    rows += spans > 0 ? spans - 1 : 0;
  }
  const size_t stride = PATH_ROW_STRIDE(path->dimensions, path->paced);
  const size_t cells = rows * CELLS_PER_ROW < MAX_CELLS ? rows * CELLS_PER_ROW : MAX_CELLS;
  const size_t floats = rows * stride + rows + PATH_TABLE_PADDING;
  path_table *table =
      anim_alloc(1, sizeof *table + floats * sizeof(float) + (cells + 2) * sizeof(uint32_t));
  if (!table)
    return anim_no_memory(err);
  table->stride = stride;
  table->is_3d = path->dimensions == 3;
  table->paced = path->paced;
  table->starts = table->rows + rows * stride;
  table->grid = (uint32_t *)(table->rows + floats);
  fill_rows(table, path);
  fill_grid(table, path, cells);
  table->coarse = coarse_mask(table, path);
  path->table = table;
  return ANIM_OK;
}

/* The range that the call writes must not overlap the ranges that it uses in other buffers. */
static anim_status check_buffers(const anim_path *path, const anim_buffer *times,
                                 const anim_buffer *out, const anim_buffer *angles,
                                 anim_error *err) {
  const anim_buffer points = {out->data, times->count * path->dimensions};
  ANIM_TRY(anim_check_room(out, points.count, "out", err));
  if (anim_overlap(&points, times))
    return anim_fail(err, ANIM_INVALID, "out: the buffer overlaps times");
  if (!angles)
    return ANIM_OK;
  anim_error cause;
  if (path_check_flat(path, &cause) != ANIM_OK)
    return anim_fail(err, ANIM_INVALID, "angles: %s", cause.message);
  ANIM_TRY(anim_check_room(angles, times->count, "angles", err));
  const anim_buffer headings = {angles->data, times->count};
  if (anim_overlap(&headings, times) || anim_overlap(&headings, &points))
    return anim_fail(err, ANIM_INVALID, "angles: the buffer overlaps %s",
                     anim_overlap(&headings, times) ? "times" : "out");
  return ANIM_OK;
}

anim_status anim_path_sample(anim_path *path, const anim_buffer *times, const anim_buffer *out,
                             const anim_buffer *angles, anim_error *err) {
  ANIM_TRY(path_check_area(path, err));
  ANIM_TRY(check_buffers(path, times, out, angles, err));
  if (!path->table)
    ANIM_TRY(make_table(path, err));
  float *headings = angles ? angles->data : NULL;
  const bool has_gaps = ANIM_DISPATCH(anim_path_sample_rows)(path->table, times->data, times->count,
                                                             out->data, headings);
  for (size_t i = 0; has_gaps && headings && i < times->count; i++)
    if (isnan(headings[i]))
      headings[i] = (float)path_angle(path, times->data[i]);
  return ANIM_OK;
}
