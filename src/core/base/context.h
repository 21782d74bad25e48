/* What a context holds. */
#ifndef ANIM_CORE_BASE_CONTEXT_H
#define ANIM_CORE_BASE_CONTEXT_H

#include "core/base/adaptive_threads.h"

/* State that one part of the core keeps between calls. It makes it when first needed. */
typedef struct anim_cache {
  void *data;
  void (*release)(void *data);
} anim_cache;

enum { ANIM_CACHE_GLARE, ANIM_CACHE_OPENCL, ANIM_CACHE_COUNT };

struct anim_context {
  anim_workers workers;
  anim_adaptive_threads skinning; /* kept here, since meshes are immutable */
  anim_cache caches[ANIM_CACHE_COUNT];
};

#endif
