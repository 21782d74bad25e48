/* Tweened numbers in bulk. A row is up to four fields of one object, which share their timing. A
   batch is a list of rows with one easing and one width, laid out in blocks for the kernel. */
#ifndef ANIM_CORE_TWEEN_BATCH_H
#define ANIM_CORE_TWEEN_BATCH_H

#include "anim.h"

enum { ANIM_BLOCK_ROWS = 32, ANIM_ROW_FIELDS = 4 };

typedef struct anim_batch_row {
  double start, rate; /* rate: passes a second */
  double passes;      /* negative for a ping-pong */
  double from[ANIM_ROW_FIELDS], to[ANIM_ROW_FIELDS];
  const void *object; /* only ever prefetched */
} anim_batch_row;

typedef struct anim_block_field {
  double from[ANIM_BLOCK_ROWS], to[ANIM_BLOCK_ROWS];
} anim_block_field;

typedef struct anim_block {
  double passes[ANIM_BLOCK_ROWS];
  const void *objects[ANIM_BLOCK_ROWS];
  bool loops; /* whether any row has had more than one pass */
  _Alignas(32) double start[ANIM_BLOCK_ROWS];
  double rate[ANIM_BLOCK_ROWS];
  anim_block_field fields[];
} anim_block;

/* It is empty when all but `width` and `ease` is zero. */
typedef struct anim_batch {
  anim_block **blocks;
  int32_t count;                 /* of rows */
  int32_t block_count, capacity; /* of `blocks` */
  int32_t width;
  anim_ease ease;
} anim_batch;

static inline anim_block *anim_batch_block(const anim_batch *batch, int32_t place) {
  return batch->blocks[(uint32_t)place / ANIM_BLOCK_ROWS];
}

/* Adds a row at the end. False when memory runs out. */
bool anim_batch_add(anim_batch *batch, const anim_batch_row *row);

/* The last row takes the place of the one that goes. */
void anim_batch_remove(anim_batch *batch, int32_t place);

/* Empties it, and gives its memory back. */
void anim_batch_clear(anim_batch *batch);

#endif
