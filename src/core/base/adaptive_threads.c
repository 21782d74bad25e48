#include "core/base/adaptive_threads.h"

#include "core/base/system.h"
#include <math.h>

/* Each single-threaded run recovers 1/PATIENCE of its time from the deficit, so retrying threads
   costs about that share of the time. The limits on credit and deficit are in runs. */
enum { PATIENCE = 32, MOST_CREDIT = 8, MOST_DEFICIT = 32 };

typedef struct timed_job {
  anim_job *job;
  void *user;
  int tasks;
  int count; /* of the caller's tasks, which took these times */
  double total, quickest, slowest;
} timed_job;

static void time_task(void *user, int task, int thread) {
  timed_job *timed = user;
  const bool counts = thread == 0 && task < timed->tasks - 1;
  const double from = counts ? anim_system_seconds() : 0;
  timed->job(timed->user, task, thread);
  if (!counts)
    return;
  const double took = anim_system_seconds() - from;
  timed->count++;
  timed->total += took;
  timed->quickest = fmin(timed->quickest, took);
  timed->slowest = fmax(timed->slowest, took);
}

/* Estimates the job's time on one thread, ignoring preemption of the caller. If the caller ran
   fewer than two tasks, the workers were using its core, and threading gained nothing. */
static double time_alone(const timed_job *timed, double took) {
  if (timed->count < 2)
    return 0.9 * took;
  const double usual = (timed->total - timed->slowest) / (timed->count - 1);
  return fmin(usual, 2 * timed->quickest) * timed->tasks;
}

void anim_adaptive_run(anim_adaptive_threads *threads, anim_workers *workers, anim_job *job,
                       void *user, int tasks) {
  const double from = anim_system_seconds();
  if (threads->credit < 0) {
    for (int task = 0; task < tasks; task++)
      job(user, task, 0);
    threads->credit += (anim_system_seconds() - from) / PATIENCE;
    return;
  }
  timed_job timed = {job, user, tasks, .quickest = INFINITY};
  anim_workers_run(workers, time_task, &timed, tasks);
  const double took = anim_system_seconds() - from, alone = time_alone(&timed, took);
  const double credit = threads->credit + (alone - took);
  threads->credit = fmax(fmin(credit, MOST_CREDIT * alone), -MOST_DEFICIT * alone);
}
