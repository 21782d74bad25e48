#include "core/base/workers.h"

#include "core/base/system.h"

enum { MOST_SPINS = 65536 }; /* some tens of microseconds */

static void take_tasks(anim_workers *workers, int thread) {
  for (int task; (task = atomic_fetch_add(&workers->next, 1)) < workers->tasks;)
    workers->job(workers->user, task, thread);
}

static void work(void *pool) {
  anim_workers *workers = pool;
  anim_lock_take(&workers->lock);
  const int thread = ++workers->named;
  for (unsigned seen = 0; !workers->quit;) {
    if (!workers->open || workers->round == seen) {
      anim_condition_wait(&workers->wake, &workers->lock);
      continue;
    }
    seen = workers->round;
    workers->busy++;
    anim_lock_give(&workers->lock);
    take_tasks(workers, thread);
    anim_lock_take(&workers->lock);
    if (--workers->busy == 0)
      anim_condition_wake_all(&workers->idle);
  }
  anim_lock_give(&workers->lock);
}

/* The child of a fork has the pool's memory and none of its threads. */
static bool running(const anim_workers *workers) {
  return workers->started > 0 && workers->process == anim_system_process();
}

static void start(anim_workers *workers) {
  *workers = (anim_workers){.count = workers->count,
                            .process = anim_system_process(),
                            .lock = ANIM_LOCK_INIT,
                            .wake = ANIM_CONDITION_INIT,
                            .idle = ANIM_CONDITION_INIT};
  for (; workers->started < workers->count - 1; workers->started++) {
    anim_thread *thread = &workers->threads[workers->started];
    *thread = (anim_thread){.run = work, .user = workers};
    if (!anim_thread_start(thread))
      break;
  }
}

void anim_workers_run(anim_workers *workers, anim_job *job, void *user, int tasks) {
  if (tasks <= 1 || workers->count <= 1) {
    for (int task = 0; task < tasks; task++)
      job(user, task, 0);
    return;
  }
  if (!running(workers))
    start(workers);
  anim_lock_take(&workers->lock);
  workers->job = job;
  workers->user = user;
  workers->tasks = tasks;
  atomic_store(&workers->next, 0);
  workers->round++;
  workers->open = true;
  anim_lock_give(&workers->lock);
  anim_condition_wake_all(&workers->wake);

  take_tasks(workers, 0);

  /* Spin first: the last tasks usually finish sooner than a sleep and a wake-up would. */
  for (int spin = 0; spin < MOST_SPINS; spin++)
    if (atomic_load_explicit(&workers->busy, memory_order_relaxed) == 0)
      break;

  /* A thread that has not woken by now is not waited for. */
  anim_lock_take(&workers->lock);
  workers->open = false;
  while (workers->busy > 0)
    anim_condition_wait(&workers->idle, &workers->lock);
  anim_lock_give(&workers->lock);
}

void anim_workers_stop(anim_workers *workers) {
  if (running(workers)) {
    anim_lock_take(&workers->lock);
    workers->quit = true;
    anim_lock_give(&workers->lock);
    anim_condition_wake_all(&workers->wake);
    for (int i = 0; i < workers->started; i++)
      anim_thread_join(&workers->threads[i]);
    anim_condition_destroy(&workers->wake);
    anim_condition_destroy(&workers->idle);
    anim_lock_destroy(&workers->lock);
  }
  workers->started = 0;
}
