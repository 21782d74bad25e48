/* From rows of a path's table to points and angles: what the ways of finding a row share. */
#ifndef ANIM_SIMD_PATH_ROWS_H
#define ANIM_SIMD_PATH_ROWS_H

#include "core/path/cubic.h"
#include "simd/path_sample.h"
#include "simd/wide_angle.h"
#include "simd/wide_lookup.h"

enum { MAX_STRIDE = PATH_ROW_STRIDE(3, true), BLOCK = 256 };

/* Known at compile time, so that each kind of path gets a loop of its own. */
typedef struct kind {
  size_t dimensions;
  bool paced, angled;
} kind;

WIDE_INLINE size_t stride_of(kind k) { return PATH_ROW_STRIDE(k.dimensions, k.paced); }

/* Estrin's scheme: a cubic is a line in u² whose two terms are lines in u. */
WIDE_INLINE wide line(wide base, wide slope, wide u) { return base + u * slope; }

WIDE_INLINE wide position(const wide *c, wide u) {
  return line(line(c[0], c[1], u), line(c[2], c[3], u), u * u);
}

WIDE_INLINE wide velocity(const wide *c, wide u) {
  return c[1] + u * (c[2] + c[2] + u * (c[3] * 3));
}

WIDE_INLINE wide share_of(const wide *row, wide t) {
  return wide_clamp((t - row[PATH_ROW_START]) * row[PATH_ROW_RATE] + row[PATH_ROW_LEAD], 0, 1);
}

WIDE_INLINE void load_rows(kind k, const path_table *table, const size_t *offsets, wide *row) {
#pragma GCC unroll 5
  for (size_t field = 0; field < stride_of(k); field += 4)
    wide_load_records(table->rows + field, offsets, row + field);
}

/* Writes the results from index i on, and gives the lanes whose angle is left NaN. */
WIDE_INLINE wide_int emit(kind k, const wide *row, wide u, size_t i, float *out, float *angles) {
  wide x[CUBIC_TERMS], y[CUBIC_TERMS], z[CUBIC_TERMS];
#pragma GCC unroll 4
  for (size_t term = 0; term < CUBIC_TERMS; term++) {
    const wide *axes = row + PATH_ROW_CURVE + term * k.dimensions;
    x[term] = axes[0];
    y[term] = axes[1];
    z[term] = axes[k.dimensions - 1];
  }
  if (k.paced)
    u = wide_clamp(PATH_WARP(row + PATH_ROW_CURVE + 4 * k.dimensions, u), 0, 1);
  if (k.dimensions == 3)
    wide_store_triples(out + 3 * i, position(x, u), position(y, u), position(z, u));
  else
    wide_store_pairs(out + 2 * i, position(x, u), position(y, u));
  if (!k.angled)
    return (wide_int){0};
  const wide dx = velocity(x, u), dy = velocity(y, u);
  const wide_int calm = wide_abs(dx) + wide_abs(dy) <= row[PATH_ROW_CALM];
  wide_store(angles + i, (wide)((wide_int)wide_angle(dx, dy) | calm));
  return calm;
}

#endif
