/* Points and angles of a path at many times. Finding a time's row has three ways: even times need
   only arithmetic, a short table lies in registers, and a long one is reached through its grid. */
#include "simd/path_even.h"

#if WIDE_HAS_PICK
WIDE_INLINE bool from_registers(kind k, const path_table *table, const float *times, size_t count,
                                float *out, float *angles) {
  size_t offsets[WIDE_LANES];
  for (size_t lane = 0; lane < WIDE_LANES; lane++)
    offsets[lane] = lane < table->count ? lane * stride_of(k) : 0;
  wide columns[MAX_STRIDE];
  load_rows(k, table, offsets, columns);
  wide starts[WIDE_LANES];
  for (size_t lane = 0; lane < WIDE_LANES; lane++)
    starts[lane] = wide_splat(table->starts[lane]);

  wide_int gaps = {0};
  for (size_t i = 0; i < count; i += WIDE_LANES) {
    const wide t = wide_load(times + i);
    /* Counting the starts that have passed is faster than bisection, whose loads are dependent. */
    wide_int index = {0};
#pragma GCC unroll 8
    for (size_t lane = 1; lane < WIDE_LANES; lane++)
      index -= t >= starts[lane];
    wide row[MAX_STRIDE];
#pragma GCC unroll 20
    for (size_t field = 0; field < stride_of(k); field++)
      row[field] = wide_pick(columns[field], index);
    gaps |= emit(k, row, share_of(row, t), i, out, angles);
  }
  return wide_any(gaps);
}
#endif

/* The last row from `low` to `high` that t has reached. */
static size_t bisect(const float *starts, size_t low, size_t high, float t) {
  for (size_t count = high - low + 1; count > 1; count -= count / 2)
    low = t >= starts[low + count / 2] ? low + count / 2 : low;
  return low;
}

/* Where each time's row begins, in floats. Only a crowded cell takes a branch. */
static void find_rows(const path_table *table, const float *times, size_t count, size_t *offsets) {
  const float *starts = table->starts;
  const uint32_t *grid = table->grid;
  const size_t stride = table->stride;
  int32_t cells[BLOCK];
  for (size_t i = 0; i < count; i += WIDE_LANES) {
    const wide_int cell =
        wide_to_int(wide_clamp(PATH_CELL(table, wide_load(times + i)), 0, table->last_cell));
    memcpy(cells + i, &cell, sizeof cell);
  }
  for (size_t i = 0; i < count; i++) {
    const float t = times[i];
    const size_t first = grid[cells[i]];
    size_t row = first + (t >= starts[first + 1]) + (t >= starts[first + 2]);
    if (__builtin_expect(t >= starts[first + 3], 0))
      row = bisect(starts, first + 3, grid[cells[i] + 1], t);
    offsets[i] = row * stride;
  }
}

WIDE_INLINE bool from_grid(kind k, const path_table *table, const float *times, size_t count,
                           float *out, float *angles) {
  wide_int gaps = {0};
  size_t offsets[BLOCK] = {0};
  for (size_t from = 0; from < count; from += BLOCK) {
    const size_t size = count - from < BLOCK ? count - from : BLOCK;
    find_rows(table, times + from, size, offsets);
    for (size_t i = 0; i < size; i += WIDE_LANES) {
      wide row[MAX_STRIDE];
      load_rows(k, table, offsets + i, row);
      gaps |= emit(k, row, share_of(row, wide_load(times + from + i)), from + i, out, angles);
    }
  }
  return wide_any(gaps);
}

WIDE_INLINE bool run_kind(kind k, const path_table *table, const float *times, size_t count,
                          float *out, float *angles) {
  if (!k.paced && table->coarse)
    return from_even(k, table, times, count, out, angles);
#if WIDE_HAS_PICK
  if (table->count <= WIDE_LANES)
    return from_registers(k, table, times, count, out, angles);
#endif
  return from_grid(k, table, times, count, out, angles);
}

/* count is a multiple of the lanes. */
static bool run(const path_table *table, const float *times, size_t count, float *out,
                float *angles) {
#define RUN(dimensions, angled)                                                                    \
  (table->paced ? run_kind((kind){dimensions, true, angled}, table, times, count, out, angles)     \
                : run_kind((kind){dimensions, false, angled}, table, times, count, out, angles))
  if (table->is_3d)
    return RUN(3, false);
  return angles ? RUN(2, true) : RUN(2, false);
}

bool WIDE_NAME(anim_path_sample_rows)(const path_table *table, const float *times, size_t count,
                                      float *out, float *angles) {
  const size_t rest = count % WIDE_LANES, whole = count - rest, dimensions = table->is_3d ? 3 : 2;
  bool has_gaps = run(table, times, whole, out, angles);
  if (rest > 0) {
    float padded[WIDE_LANES], points[3 * WIDE_LANES], headings[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
      padded[lane] = times[whole + (lane < rest ? lane : 0)];
    has_gaps |= run(table, padded, WIDE_LANES, points, angles ? headings : NULL);
    memcpy(out + whole * dimensions, points, rest * dimensions * sizeof *out);
    if (angles)
      memcpy(angles + whole, headings, rest * sizeof *angles);
  }
  return has_gaps;
}
