/* A pool of threads that share one job at a time. */
#ifndef ANIM_CORE_BASE_WORKERS_H
#define ANIM_CORE_BASE_WORKERS_H

#include "anim.h"
#include "core/base/thread.h"
#include <stdatomic.h>

/* Does one task of a job. `thread` is below the pool's count, and no two tasks have the same
   one at once, so it can index scratch memory. */
typedef void anim_job(void *user, int task, int thread);

typedef struct anim_workers {
  int count;   /* threads wanted, the caller's included */
  int started; /* threads running beside the caller's */
  long process;
  anim_thread threads[ANIM_MAX_THREADS];
  anim_lock lock;
  anim_condition wake, idle;
  int named;       /* threads that have been given their index */
  atomic_int busy; /* threads inside the job */
  unsigned round;  /* counts jobs */
  bool open, quit; /* open: threads may still join the job */
  anim_job *job;
  void *user;
  int tasks;
  atomic_int next;
} anim_workers;

/* Runs every task and returns when all are done. If no thread can be started, the caller's does
   all the work. */
void anim_workers_run(anim_workers *workers, anim_job *job, void *user, int tasks);

/* Joins the threads. The next job starts them again. */
void anim_workers_stop(anim_workers *workers);

#endif
