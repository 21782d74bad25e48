/* Tweened numbers in bulk. A lane is up to four fields of one object, which share their timing. A
   sheet is the lanes that have the same easing and the same names of fields, with no gaps. */
#ifndef ANIM_CORE_TWEEN_BATCH_H
#define ANIM_CORE_TWEEN_BATCH_H

#include "anim.h"

enum { ANIM_BLOCK_LANES = 32, ANIM_LANE_FIELDS = 4 };

/* The names of a lane's fields: a byte for each, from the lowest, and then zeros. The caller gives
   the bytes their meaning. 0 is one field of any name. */
typedef uint32_t anim_shape;

static inline int anim_shape_key(anim_shape shape, int field) {
  return (int)(shape >> 8 * field & 255);
}
static inline int anim_shape_width(anim_shape shape) {
  return 1 + (shape > 0xff) + (shape > 0xffff) + (shape > 0xffffff);
}

typedef struct anim_lane {
  double start, rate; /* rate: passes a second */
  double passes;      /* negative for a ping-pong */
  double from[ANIM_LANE_FIELDS], to[ANIM_LANE_FIELDS];
  const void *object; /* only ever prefetched */
  int32_t owner;
} anim_lane;

typedef struct anim_block_field {
  double from[ANIM_BLOCK_LANES], to[ANIM_BLOCK_LANES];
} anim_block_field;

typedef struct anim_block {
  double passes[ANIM_BLOCK_LANES];
  const void *objects[ANIM_BLOCK_LANES];
  int32_t owners[ANIM_BLOCK_LANES];
  bool loops; /* whether any lane has had more than one pass */
  _Alignas(32) double start[ANIM_BLOCK_LANES];
  double rate[ANIM_BLOCK_LANES];
  anim_block_field fields[];
} anim_block;

typedef struct anim_sheet {
  anim_block **blocks;
  int32_t count;                 /* of lanes */
  int32_t block_count, capacity; /* of `blocks` */
  int32_t width;
  anim_shape shape;
  int32_t easing; /* the number of `ease` */
  int32_t next;   /* in its owner's hash table */
  anim_ease ease;
} anim_sheet;

static inline anim_block *anim_sheet_block(const anim_sheet *sheet, int32_t place) {
  return sheet->blocks[(uint32_t)place / ANIM_BLOCK_LANES];
}

static inline bool anim_sheet_has_room(const anim_sheet *sheet) {
  return sheet->count < sheet->block_count * ANIM_BLOCK_LANES;
}

/* Makes room for one more lane. False when memory runs out. */
bool anim_sheet_reserve(anim_sheet *sheet);

/* Gives the lane's place. There is room for it. */
int32_t anim_sheet_add(anim_sheet *sheet, const anim_lane *lane);

void anim_sheet_get(const anim_sheet *sheet, int32_t place, anim_lane *out);

/* The last lane takes the place of the one that goes. Gives that last lane's owner. */
int32_t anim_sheet_remove(anim_sheet *sheet, int32_t place);

void anim_sheet_clear(anim_sheet *sheet);

#endif
