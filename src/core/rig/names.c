#include "core/rig/names.h"

#include "core/base/memory.h"
#include <string.h>

uint64_t anim_hash(const void *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
  return hash;
}

/* The entry that holds this name, or the empty one where it would go. */
static int32_t *probe(const anim_names *names, const char *name, size_t length) {
  const uint64_t hash = anim_hash(name, length);
  for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
    int32_t *entry = &names->table[at & names->mask];
    if (*entry == 0)
      return entry;
    const char *held = names->of[*entry - 1];
    if (strlen(held) == length && memcmp(held, name, length) == 0)
      return entry;
  }
}

static const char *name_at(const char *const *first, size_t stride, int index) {
  return *(const char *const *)((const char *)first + stride * (size_t)index);
}

bool anim_names_new(anim_names *names, const char *const *first, size_t stride, int count) {
  size_t bytes = 0, entries = 4;
  for (int i = 0; i < count; i++)
    bytes += name_at(first, stride, i) ? strlen(name_at(first, stride, i)) + 1 : 0;
  while (entries < (size_t)count * 2)
    entries *= 2;
  *names =
      (anim_names){anim_alloc((size_t)count, sizeof *names->of),
                   anim_alloc(entries, sizeof *names->table), entries - 1, anim_alloc(bytes, 1)};
  if (!names->of || !names->table || !names->text)
    return false;
  char *next = names->text;
  for (int i = 0; i < count; i++) {
    const char *name = name_at(first, stride, i);
    if (!name)
      continue;
    const size_t length = strlen(name);
    names->of[i] = memcpy(next, name, length + 1);
    int32_t *entry = probe(names, next, length);
    if (*entry == 0)
      *entry = i + 1;
    next += length + 1;
  }
  return true;
}

void anim_names_free(anim_names *names) {
  anim_free((void *)names->of);
  anim_free(names->table);
  anim_free(names->text);
}

int anim_names_find(const anim_names *names, const char *name, size_t length) {
  return names->table ? *probe(names, name, length) - 1 : -1;
}
