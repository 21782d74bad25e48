#include "core/base/memory.h"

#include "anim.h"
#include <stdlib.h>
#include <string.h>

static struct {
  void *(*allocate)(size_t, void *);
  void (*release)(void *, void *);
  void *user;
} hook;

void anim_set_allocator(void *(*allocate)(size_t size, void *user),
                        void (*release)(void *block, void *user), void *user) {
  hook.allocate = release ? allocate : NULL;
  hook.release = allocate ? release : NULL;
  hook.user = user;
}

/* The byte before a block says how far it lies from the start of its allocation. */
void *anim_alloc(size_t count, size_t size) {
  if (size != 0 && count > (SIZE_MAX / 2) / size)
    return NULL;
  const size_t total = count * size + ANIM_ALIGNMENT;
  uint8_t *start = hook.allocate ? hook.allocate(total, hook.user) : calloc(1, total);
  if (!start)
    return NULL;
  if (hook.allocate)
    memset(start, 0, total);
  const size_t shift = ANIM_ALIGNMENT - (uintptr_t)start % ANIM_ALIGNMENT;
  start[shift - 1] = (uint8_t)shift;
  return start + shift;
}

void anim_free(void *block) {
  if (!block)
    return;
  uint8_t *start = (uint8_t *)block - ((uint8_t *)block)[-1];
  if (hook.release)
    hook.release(start, hook.user);
  else
    free(start);
}

void anim_opts_copy(void *to, size_t to_size, const void *from) {
  size_t size;
  memcpy(&size, from, sizeof size);
  if (size > to_size)
    size = to_size;
  if (size > sizeof size)
    memcpy((char *)to + sizeof size, (const char *)from + sizeof size, size - sizeof size);
  memcpy(to, &to_size, sizeof to_size);
}
