/* Runs a short per-frame job on threads only while that measures faster. On busy cores, a worker
   that is preempted in a task can delay the job by more than its whole length. */
#ifndef ANIM_CORE_BASE_ADAPTIVE_THREADS_H
#define ANIM_CORE_BASE_ADAPTIVE_THREADS_H

#include "core/base/workers.h"

/* The timing history of one job. It starts zeroed. */
typedef struct anim_adaptive_threads {
  double credit; /* seconds that threading has saved recently */
} anim_adaptive_threads;

/* As anim_workers_run, but on one thread when threading measures slower. All tasks but the last
   should take about the same time. */
void anim_adaptive_run(anim_adaptive_threads *threads, anim_workers *workers, anim_job *job,
                       void *user, int tasks);

#endif
