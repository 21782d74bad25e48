/* Arrays that grow by one item at a time. */
#ifndef ANIM_CORE_TIME_LIST_H
#define ANIM_CORE_TIME_LIST_H

#include "core/base/memory.h"
#include <stdint.h>
#include <string.h>

/* Gives the array, moved if need be, with room for one more item. When memory runs out it gives
   NULL, and changes nothing. */
static inline void *anim_list_reserve(void *items, int32_t count, int32_t *capacity, size_t size) {
  if (count < *capacity)
    return items;
  const int32_t room = count ? 2 * count : 4;
  void *moved = anim_alloc((size_t)room, size);
  if (!moved)
    return NULL;
  if (items)
    memcpy(moved, items, (size_t)count * size);
  anim_free(items);
  *capacity = room;
  return moved;
}

#endif
