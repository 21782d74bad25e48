/* Threads for a short job that comes each frame, for as long as they gain. When the cores are busy,
   a thread may lose its turn in the middle of a piece, and cost more than the whole job. */
#ifndef ANIM_CORE_BASE_ADAPTIVE_THREADS_H
#define ANIM_CORE_BASE_ADAPTIVE_THREADS_H

#include "core/base/workers.h"

/* How one such job has gone so far. It starts zeroed. */
typedef struct anim_sharing {
  double credit; /* seconds that threads have saved of late */
} anim_sharing;

/* As anim_workers_run, or else all on the caller's thread. Pieces are about equal, but for the
 * last. */
void anim_sharing_run(anim_sharing *sharing, anim_workers *workers, anim_job *job, void *user,
                      int pieces);

#endif
