/* Threads, locks and conditions: POSIX's, those of Windows, or under ANIM_NO_THREADS none. */
#ifndef ANIM_CORE_BASE_THREAD_H
#define ANIM_CORE_BASE_THREAD_H

#include <stdbool.h>

#if defined(ANIM_NO_THREADS) || defined(_WIN32)
/* Windows keeps each in one pointer. Its header would bring in macros such as `near` and `far`. */
typedef void *anim_thread_handle, *anim_lock, *anim_condition;
#define ANIM_LOCK_INIT 0
#define ANIM_CONDITION_INIT 0
#else
#include <pthread.h>
typedef pthread_t anim_thread_handle;
typedef pthread_mutex_t anim_lock;
typedef pthread_cond_t anim_condition;
#define ANIM_LOCK_INIT PTHREAD_MUTEX_INITIALIZER
#define ANIM_CONDITION_INIT PTHREAD_COND_INITIALIZER
#endif

typedef struct anim_thread {
  void (*run)(void *user);
  void *user;
  anim_thread_handle handle;
} anim_thread;

/* How many threads this process can run at once; below 1 if that is not known. */
long anim_thread_cores(void);

/* Calls run(user) on a new thread, if one can start. The struct must stay in place until joined. */
bool anim_thread_start(anim_thread *thread);
void anim_thread_join(anim_thread *thread);

void anim_lock_take(anim_lock *lock);
void anim_lock_give(anim_lock *lock);
void anim_lock_destroy(anim_lock *lock);

/* Releases the lock while it waits. It may wake spuriously. */
void anim_condition_wait(anim_condition *condition, anim_lock *lock);
void anim_condition_wake_all(anim_condition *condition);
void anim_condition_destroy(anim_condition *condition);

#endif
