#include "core/tween/batch.h"

#include "core/base/memory.h"
#include <math.h>
#include <string.h>

static bool add_block(anim_batch *batch) {
  if (batch->block_count == batch->capacity) {
    const int32_t capacity = batch->capacity ? 2 * batch->capacity : 4;
    anim_block **blocks = (anim_block **)anim_alloc((size_t)capacity, sizeof(void *));
    if (!blocks)
      return false;
    if (batch->blocks)
      memcpy((void *)blocks, (void *)batch->blocks, (size_t)batch->block_count * sizeof(void *));
    anim_free((void *)batch->blocks);
    batch->blocks = blocks;
    batch->capacity = capacity;
  }
  anim_block *block = anim_alloc(1, sizeof *block + (size_t)batch->width * sizeof *block->fields);
  if (block)
    batch->blocks[batch->block_count++] = block;
  return block != NULL;
}

static inline void set(anim_batch *batch, int32_t place, const anim_batch_row *row) {
  anim_block *block = anim_batch_block(batch, place);
  const uint32_t at = (uint32_t)place % ANIM_BLOCK_ROWS;
  block->start[at] = row->start;
  block->rate[at] = row->rate;
  block->passes[at] = row->passes;
  block->objects[at] = row->object;
  if (fabs(row->passes) != 1)
    block->loops = true;
  for (int i = 0; i < batch->width; i++) {
    block->fields[i].from[at] = row->from[i];
    block->fields[i].to[at] = row->to[i];
  }
}

bool anim_batch_add(anim_batch *batch, const anim_batch_row *row) {
  if (batch->count == batch->block_count * ANIM_BLOCK_ROWS && !add_block(batch))
    return false;
  set(batch, batch->count++, row);
  return true;
}

void anim_batch_remove(anim_batch *batch, int32_t place) {
  anim_block *block = anim_batch_block(batch, --batch->count);
  const uint32_t at = (uint32_t)batch->count % ANIM_BLOCK_ROWS;
  anim_batch_row last = {block->start[at],  block->rate[at], block->passes[at], {0}, {0},
                         block->objects[at]};
  for (int i = 0; i < batch->width; i++) {
    last.from[i] = block->fields[i].from[at];
    last.to[i] = block->fields[i].to[at];
  }
  set(batch, place, &last);
  block->loops = block->loops && at != 0;
  /* Empty blocks are kept up to the number in use, so a count that wavers allocates nothing. */
  while (batch->block_count > 2 * (batch->count / ANIM_BLOCK_ROWS + 1))
    anim_free(batch->blocks[--batch->block_count]);
}

void anim_batch_clear(anim_batch *batch) {
  for (int32_t i = 0; i < batch->block_count; i++)
    anim_free(batch->blocks[i]);
  anim_free((void *)batch->blocks);
  *batch = (anim_batch){.width = batch->width, .ease = batch->ease};
}
