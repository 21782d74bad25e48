#include "core/base/context.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/thread.h"

/* The jobs are limited by memory bandwidth, so more threads than this seldom help. */
enum { MOST_BY_DEFAULT = 8 };

static int default_threads(void) {
  const long cores = anim_thread_cores();
  if (cores < 1)
    return 1;
  return cores < MOST_BY_DEFAULT ? (int)cores : MOST_BY_DEFAULT;
}

anim_status anim_context_new(anim_context **out, anim_error *err) {
  anim_context *context = anim_alloc(1, sizeof *context);
  if (!context)
    return anim_no_memory(err);
  context->workers.count = default_threads();
  *out = context;
  return ANIM_OK;
}

void anim_context_free(anim_context *context) {
  if (!context)
    return;
  anim_workers_stop(&context->workers);
  for (int i = 0; i < ANIM_CACHE_COUNT; i++)
    if (context->caches[i].data)
      context->caches[i].release(context->caches[i].data);
  anim_free(context);
}

int anim_context_threads(const anim_context *context) { return context->workers.count; }

anim_status anim_context_set_threads(anim_context *context, int count, anim_error *err) {
  if (count < 1 || count > ANIM_MAX_THREADS)
    return anim_fail(err, ANIM_INVALID, "count: expected 1 to %d threads, got %d", ANIM_MAX_THREADS,
                     count);
  if (count != context->workers.count)
    anim_workers_stop(&context->workers);
  context->workers.count = count;
  return ANIM_OK;
}
