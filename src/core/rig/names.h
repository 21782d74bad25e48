/* The names of a skeleton's joints, and a hash table back to the joints. */
#ifndef ANIM_CORE_RIG_NAMES_H
#define ANIM_CORE_RIG_NAMES_H

#include "anim.h"

typedef struct anim_names {
  const char **of; /* by joint; NULL for one with no name */
  int32_t *table;  /* joint + 1, or 0 */
  size_t mask;
  char *text;
} anim_names;

/* False when memory runs out. Free it either way. */
bool anim_names_new(anim_names *names, const anim_joint *joints, int count);
void anim_names_free(anim_names *names);

/* The first joint with this name, or -1. */
int anim_names_find(const anim_names *names, const char *name, size_t length);

/* FNV-1a. */
uint64_t anim_hash(const void *bytes, size_t size);

#endif
