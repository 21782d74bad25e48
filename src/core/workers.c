#include "core/workers.h"

#include <signal.h>
#include <unistd.h>

enum { MOST_SPINS = 65536 }; /* some tens of microseconds */

static void take_pieces(anim_workers *workers, int thread) {
  for (int piece; (piece = atomic_fetch_add(&workers->next, 1)) < workers->pieces;)
    workers->job(workers->user, piece, thread);
}

static void *work(void *pool) {
  anim_workers *workers = pool;
  pthread_mutex_lock(&workers->lock);
  const int thread = ++workers->named;
  for (unsigned seen = 0; !workers->quit;) {
    if (!workers->open || workers->round == seen) {
      pthread_cond_wait(&workers->wake, &workers->lock);
      continue;
    }
    seen = workers->round;
    workers->busy++;
    pthread_mutex_unlock(&workers->lock);
    take_pieces(workers, thread);
    pthread_mutex_lock(&workers->lock);
    if (--workers->busy == 0)
      pthread_cond_signal(&workers->idle);
  }
  pthread_mutex_unlock(&workers->lock);
  return NULL;
}

/* The child of a fork has the pool's memory and none of its threads. */
static bool running(const anim_workers *workers) {
  return workers->started > 0 && workers->process == (long)getpid();
}

static void start(anim_workers *workers) {
  *workers = (anim_workers){.count = workers->count,
                            .process = (long)getpid(),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .wake = PTHREAD_COND_INITIALIZER,
                            .idle = PTHREAD_COND_INITIALIZER};
#ifndef _WIN32
  /* Threads inherit this mask, which leaves the host's signals to the host's threads. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
#endif
  while (workers->started < workers->count - 1 &&
         pthread_create(&workers->threads[workers->started], NULL, work, workers) == 0)
    workers->started++;
#ifndef _WIN32
  pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
}

void anim_workers_run(anim_workers *workers, anim_job *job, void *user, int pieces) {
  if (pieces <= 1 || workers->count <= 1) {
    for (int piece = 0; piece < pieces; piece++)
      job(user, piece, 0);
    return;
  }
  if (!running(workers))
    start(workers);
  pthread_mutex_lock(&workers->lock);
  workers->job = job;
  workers->user = user;
  workers->pieces = pieces;
  atomic_store(&workers->next, 0);
  workers->round++;
  workers->open = true;
  pthread_mutex_unlock(&workers->lock);
  pthread_cond_broadcast(&workers->wake);

  take_pieces(workers, 0);

  /* The last pieces are often nearly done, and going to sleep takes longer than they do. */
  for (int spin = 0; spin < MOST_SPINS; spin++)
    if (atomic_load_explicit(&workers->busy, memory_order_relaxed) == 0)
      break;

  /* A thread that has not woken by now is not waited for. */
  pthread_mutex_lock(&workers->lock);
  workers->open = false;
  while (workers->busy > 0)
    pthread_cond_wait(&workers->idle, &workers->lock);
  pthread_mutex_unlock(&workers->lock);
}

void anim_workers_stop(anim_workers *workers) {
  if (running(workers)) {
    pthread_mutex_lock(&workers->lock);
    workers->quit = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->wake);
    for (int i = 0; i < workers->started; i++)
      pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->wake);
    pthread_cond_destroy(&workers->idle);
    pthread_mutex_destroy(&workers->lock);
  }
  workers->started = 0;
}
