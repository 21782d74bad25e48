/* Sampling a table whose rows are equal parts of 0..1, where arithmetic finds a time's row. */
#ifndef ANIM_SIMD_PATH_EVEN_H
#define ANIM_SIMD_PATH_EVEN_H

#include "simd/path_rows.h"
#include "simd/wide_pairs.h"

#include <float.h>

/* A short table's row and share fit one integer, with this many bits for the share. */
enum { SHORT_ROWS = 8, SHARE_BITS = 28 };
static const float TICK = 1.0F / (float)(1 << SHARE_BITS);

typedef struct spot {
  wide_int row;
  wide share;
} spot;

/* The share is in ticks. */
WIDE_INLINE spot count_ticks(wide t, int32_t pieces) {
  const int32_t one = 1 << SHARE_BITS;
  const wide_int passed = wide_to_int(wide_clamp(t, 0, 1) * (float)one) * pieces;
  return (spot){passed >> SHARE_BITS, wide_from_int(passed & (one - 1))};
}

WIDE_INLINE spot divide_short(wide t, int32_t pieces) {
  const spot found = count_ticks(t, pieces);
  return (spot){found.row, found.share * TICK};
}

/* The time is multiplied in two parts, since one rounded product would lose more of the share the
   more rows there are. */
WIDE_INLINE spot divide_long(wide t, float pieces, int32_t mask) {
  const wide held = wide_clamp(t, 0, 1), coarse = (wide)((wide_int)held & mask);
  const wide_int guess = wide_to_int(held * pieces);
  const wide share = coarse * pieces - wide_from_int(guess) + (held - coarse) * pieces;
  const wide_int early = share < 0;
  return (spot){guess + early, share - wide_from_int(early)};
}

WIDE_INLINE void divide_evenly(kind k, const path_table *table, const float *times, size_t count,
                               uint32_t *offsets, float *shares) {
  const int32_t pieces = (int32_t)table->count - 1, mask = table->coarse;
  for (size_t i = 0; i < count; i += WIDE_LANES) {
    const wide t = wide_load(times + i);
    const spot found =
        pieces < SHORT_ROWS ? divide_short(t, pieces) : divide_long(t, (float)pieces, mask);
    const wide_int offset = found.row * (int32_t)stride_of(k);
    memcpy(offsets + i, &offset, sizeof offset);
    wide_store(shares + i, found.share);
  }
}

#if WIDE_HAS_DUOS
/* Two rows of a 2D table, each term as a duo: 0 and 2 in the bases, 1 and 3 in the slopes. With
   every two rows at hand, two neighbouring times are looked up at once, and need no shuffle. */
typedef struct couple {
  wide bases, slopes;
} couple;

/* Where the couples of a vector of times are, in bytes, and the times' shares as duos. */
typedef struct coupled {
  wide shares[2];
  uint32_t offsets[WIDE_LANES];
} coupled;

/* The terms are scaled to take a share in ticks. That changes no bit of a point unless a term is
   so small that it would underflow, and then this gives false. */
WIDE_INLINE bool couple_rows(const path_table *table, couple *out) {
  const float square = TICK * TICK, cube = square * TICK;
  const wide scales = {1, 1, TICK, TICK, square, square, cube, cube};
  couple own[SHORT_ROWS];
  for (size_t row = 0; row < table->count; row++) {
    const wide given = wide_load(table->rows + row * table->stride + PATH_ROW_CURVE);
    const wide terms = given * scales;
    if (wide_any((given != 0) & (wide_abs(terms) <= FLT_MIN)))
      return false;
    own[row] =
        (couple){WIDE_SHUFFLE(terms, terms, 0, 1, 0, 1), WIDE_SHUFFLE(terms, terms, 2, 3, 2, 3)};
  }
  for (size_t second = 0; second < table->count; second++)
    for (size_t first = 0; first < table->count; first++)
      out[first + SHORT_ROWS * second] =
          (couple){wide_mix_duos(own[first].bases, own[second].bases),
                   wide_mix_duos(own[first].slopes, own[second].slopes)};
  return true;
}

WIDE_INLINE void find_couples(const float *times, int32_t pieces, coupled *out) {
  const spot found = count_ticks(wide_load(times), pieces);
  out->shares[0] = wide_paired(found.share, 0);
  out->shares[1] = wide_paired(found.share, 1);
  wide_store_duo_offsets(out->offsets, found.row, SHORT_ROWS, sizeof(couple));
}

WIDE_INLINE void emit_couples(const couple *couples, const coupled *found, float *out) {
#pragma GCC unroll 2
  for (size_t half = 0; half < 2; half++) {
    wide lines[2];
#pragma GCC unroll 2
    for (size_t duo = 0; duo < 2; duo++) {
      const couple *terms =
          (const couple *)((const char *)couples + found->offsets[half + 4 * duo]);
      lines[duo] = line(terms->bases, terms->slopes, wide_load_duo(&found->shares[half], duo));
    }
    const wide u = found->shares[half];
    wide_store_paired(
        out, half,
        line(wide_low_duos(lines[0], lines[1]), wide_high_duos(lines[0], lines[1]), u * u));
  }
}

WIDE_INLINE void sample_couples(const couple *couples, int32_t pieces, const float *times,
                                float *out) {
  coupled found;
  find_couples(times, pieces, &found);
  emit_couples(couples, &found, out);
}

/* The first and last vectors overlap their neighbours, so that the others can be stored aligned.
   Row indices are computed a few vectors ahead, to hide their latency. False, with nothing written,
   if the rows cannot be coupled. */
static bool from_couples(const path_table *table, const float *times, size_t count, float *out) {
  enum { AHEAD = 4, RING = 2 * AHEAD };
  couple couples[SHORT_ROWS * SHORT_ROWS];
  coupled ring[RING];
  if (!couple_rows(table, couples))
    return false;
  const int32_t pieces = (int32_t)table->count - 1;
  const size_t step = WIDE_LANES, last = count - step;
  size_t i = (0 - (uintptr_t)out) % sizeof(wide) / (2 * sizeof *out);
  sample_couples(couples, pieces, times, out);
  for (size_t slot = 0; slot < AHEAD; slot++)
    find_couples(times + i + slot * step, pieces, &ring[slot]);
  while (i + (AHEAD + RING) * step <= count) {
#pragma GCC unroll 8
    for (size_t slot = 0; slot < RING; slot++, i += step) {
      find_couples(times + i + AHEAD * step, pieces, &ring[(slot + AHEAD) % RING]);
      emit_couples(couples, &ring[slot], out + 2 * i);
      /* Keeps the ring in memory: from registers, each look-up would take several shuffles. */
      __asm__("" : "+m"(ring));
    }
  }
  for (; i < last; i += step)
    sample_couples(couples, pieces, times + i, out + 2 * i);
  sample_couples(couples, pieces, times + last, out + 2 * last);
  return true;
}
#endif

WIDE_INLINE wide_int emit_evenly(kind k, const path_table *table, const uint32_t *narrow, wide u,
                                 size_t i, float *out, float *angles) {
  size_t offsets[WIDE_LANES];
#pragma GCC unroll 8
  for (size_t lane = 0; lane < WIDE_LANES; lane++)
    offsets[lane] = narrow[lane];
#if WIDE_HAS_PAIRS
  /* Points alone can stay in pairs from the table to the buffer, with half the shuffles. */
  if (k.dimensions == 2 && !k.angled) {
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      wide terms[CUBIC_TERMS];
      wide_load_paired(table->rows + PATH_ROW_CURVE, offsets, half, terms);
      wide_load_paired(table->rows + PATH_ROW_CURVE + 4, offsets, half, terms + 2);
      wide_store_paired(out + 2 * i, half, position(terms, wide_paired(u, half)));
    }
    return (wide_int){0};
  }
#endif
  wide row[MAX_STRIDE];
  load_rows(k, table, offsets, row);
  return emit(k, row, u, i, out, angles);
}

WIDE_INLINE bool from_even(kind k, const path_table *table, const float *times, size_t count,
                           float *out, float *angles) {
#if WIDE_HAS_DUOS
  /* Coupling the rows is worth its cost from about one block of times. */
  if (k.dimensions == 2 && !k.angled && table->count <= SHORT_ROWS && count >= BLOCK &&
      from_couples(table, times, count, out))
    return false;
#endif
  wide_int gaps = {0};
  _Alignas(wide) uint32_t offsets[BLOCK];
  _Alignas(wide) float shares[BLOCK];
  for (size_t from = 0; from < count; from += BLOCK) {
    const size_t size = count - from < BLOCK ? count - from : BLOCK;
    divide_evenly(k, table, times + from, size, offsets, shares);
    for (size_t i = 0; i < size; i += WIDE_LANES)
      gaps |= emit_evenly(k, table, offsets + i, wide_load(shares + i), from + i, out, angles);
  }
  return wide_any(gaps);
}

#endif
