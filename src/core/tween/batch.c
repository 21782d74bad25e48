#include "core/tween/batch.h"

#include "core/base/memory.h"
#include "core/time/list.h"
#include <math.h>

bool anim_sheet_reserve(anim_sheet *sheet) {
  if (anim_sheet_has_room(sheet))
    return true;
  anim_block **blocks = anim_list_reserve((void *)sheet->blocks, sheet->block_count,
                                          &sheet->capacity, sizeof(void *));
  if (!blocks)
    return false;
  sheet->blocks = blocks;
  blocks[sheet->block_count] =
      anim_alloc(1, sizeof(anim_block) + (size_t)sheet->width * sizeof(anim_block_field));
  if (!blocks[sheet->block_count])
    return false;
  sheet->block_count++;
  return true;
}

static inline void set(anim_sheet *sheet, int32_t place, const anim_lane *lane) {
  anim_block *block = anim_sheet_block(sheet, place);
  const uint32_t at = (uint32_t)place % ANIM_BLOCK_LANES;
  block->start[at] = lane->start;
  block->rate[at] = lane->rate;
  block->passes[at] = lane->passes;
  block->owners[at] = lane->owner;
  block->objects[at] = lane->object;
  if (fabs(lane->passes) != 1)
    block->loops = true;
  for (int i = 0; i < sheet->width; i++) {
    block->fields[i].from[at] = lane->from[i];
    block->fields[i].to[at] = lane->to[i];
  }
}

int32_t anim_sheet_add(anim_sheet *sheet, const anim_lane *lane) {
  set(sheet, sheet->count, lane);
  return sheet->count++;
}

void anim_sheet_get(const anim_sheet *sheet, int32_t place, anim_lane *out) {
  const anim_block *block = anim_sheet_block(sheet, place);
  const uint32_t at = (uint32_t)place % ANIM_BLOCK_LANES;
  out->start = block->start[at];
  out->rate = block->rate[at];
  out->passes = block->passes[at];
  out->owner = block->owners[at];
  out->object = block->objects[at];
  for (int i = 0; i < sheet->width; i++) {
    out->from[i] = block->fields[i].from[at];
    out->to[i] = block->fields[i].to[at];
  }
}

int32_t anim_sheet_remove(anim_sheet *sheet, int32_t place) {
  anim_lane last;
  anim_sheet_get(sheet, --sheet->count, &last);
  set(sheet, place, &last);
  if (sheet->count % ANIM_BLOCK_LANES == 0)
    anim_sheet_block(sheet, sheet->count)->loops = false;
  return last.owner;
}

void anim_sheet_clear(anim_sheet *sheet) {
  for (int32_t i = 0; i < sheet->block_count; i++)
    anim_free(sheet->blocks[i]);
  anim_free((void *)sheet->blocks);
  *sheet = (anim_sheet){0};
}
