/* The core's only source of memory. */
#ifndef ANIM_CORE_BASE_MEMORY_H
#define ANIM_CORE_BASE_MEMORY_H

#include <stddef.h>

enum { ANIM_ALIGNMENT = 64 };

/* count × size zeroed bytes, aligned for any instruction set. NULL on failure or overflow. */
void *anim_alloc(size_t count, size_t size);
void anim_free(void *block);

/* Copies an options struct, which starts with its size, as far as both sides have fields. */
void anim_opts_copy(void *to, size_t to_size, const void *from);

#endif
