/* Searching sorted numbers. An index divides their range into equal cells, so that a search need
   only cover as many numbers as the fullest cell holds. */
#ifndef ANIM_CORE_PATH_INDEX_H
#define ANIM_CORE_PATH_INDEX_H

#include "core/path/cubic.h"

#include <stdint.h>

#define PATH_INDEX_CELLS(count) (2 * (count))

typedef struct path_index {
  double origin, scale, last_cell;
  size_t reach;     /* every search covers this many numbers, so that its branches are predicted */
  uint32_t *starts; /* for each cell, where its search starts */
} path_index;

/* `starts` must already have room for PATH_INDEX_CELLS(count). There is at least one value. */
void path_index_fill(path_index *index, const double *values, size_t count);

/* How many of the sorted values, of which there is at least one, are not above the key. */
static inline size_t path_rank(const double *values, size_t count, double key) {
  size_t base = 0;
  while (count > 1) {
    const size_t half = count / 2;
    base = values[base + half] <= key ? base + half : base;
    count -= half;
  }
  return base + (values[base] <= key);
}

static inline size_t path_index_cell(const path_index *index, double key) {
  return (size_t)(int32_t)path_clamp((key - index->origin) * index->scale, 0, index->last_cell);
}

/* As path_rank, of the values that the index was filled from. */
static inline size_t path_index_rank(const path_index *index, const double *values, double key) {
  const size_t start = index->starts[path_index_cell(index, key)];
  return start + path_rank(values + start, index->reach, key);
}

#endif
