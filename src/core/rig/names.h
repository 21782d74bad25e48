/* The names of a skeleton's joints or morphs, and a hash table back to them. */
#ifndef ANIM_CORE_RIG_NAMES_H
#define ANIM_CORE_RIG_NAMES_H

#include "anim.h"

typedef struct anim_names {
  const char **of; /* by joint; NULL for one with no name */
  int32_t *table;  /* joint + 1, or 0 */
  size_t mask;
  char *text;
} anim_names;

/* False when memory runs out. Free it either way. The names are `stride` bytes apart. */
bool anim_names_new(anim_names *names, const char *const *first, size_t stride, int count);
void anim_names_free(anim_names *names);

/* The first joint with this name, or -1. All zeros is a table of no names. */
int anim_names_find(const anim_names *names, const char *name, size_t length);

/* FNV-1a. */
uint64_t anim_hash(const void *bytes, size_t size);

#endif
