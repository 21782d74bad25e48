/* Memory that is kept from frame to frame, and only grows. */
#ifndef ANIM_CORE_GLARE_BLOCK_H
#define ANIM_CORE_GLARE_BLOCK_H

#include "core/base/memory.h"

typedef struct glare_block {
  void *data;
  size_t count;
} glare_block;

/* Room for `count` items: the old memory as it was, or new zeros. NULL on failure. */
static inline void *glare_reserve(glare_block *block, size_t count, size_t size) {
  if (count > block->count) {
    anim_free(block->data);
    block->data = anim_alloc(count, size);
    block->count = block->data ? count : 0;
  }
  return block->data;
}

static inline int glare_min(int a, int b) { return a < b ? a : b; }
static inline int glare_max(int a, int b) { return a > b ? a : b; }
static inline int glare_round_up(int value, int step) { return (value + step - 1) / step * step; }

#endif
