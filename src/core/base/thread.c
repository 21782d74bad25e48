/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "core/base/thread.h"

#if defined(ANIM_NO_THREADS)

long anim_thread_cores(void) { return 1; }

bool anim_thread_start(anim_thread *thread) {
  (void)thread;
  return false;
}

void anim_thread_join(anim_thread *thread) { (void)thread; }
void anim_lock_take(anim_lock *lock) { (void)lock; }
void anim_lock_give(anim_lock *lock) { (void)lock; }
void anim_lock_destroy(anim_lock *lock) { (void)lock; }
void anim_condition_wait(anim_condition *condition, anim_lock *lock) {
  (void)condition, (void)lock;
}
void anim_condition_wake_all(anim_condition *condition) { (void)condition; }
void anim_condition_destroy(anim_condition *condition) { (void)condition; }

#elif defined(_WIN32)
#include <process.h>
#include <windows.h>

long anim_thread_cores(void) {
  DWORD_PTR allowed = 0, all;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return __builtin_popcountll(allowed);
}

static unsigned __stdcall enter(void *started) {
  const anim_thread *thread = started;
  thread->run(thread->user);
  return 0;
}

/* Lua unloads its modules when it closes, which must not happen under a running thread. */
static void stay_loaded(void) {
  static const char inside = 0;
  HMODULE module;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     &inside, &module);
}

bool anim_thread_start(anim_thread *thread) {
  stay_loaded();
  thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
  return thread->handle != NULL;
}

void anim_thread_join(anim_thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
}

void anim_lock_take(anim_lock *lock) { AcquireSRWLockExclusive((SRWLOCK *)lock); }
void anim_lock_give(anim_lock *lock) { ReleaseSRWLockExclusive((SRWLOCK *)lock); }
void anim_lock_destroy(anim_lock *lock) { (void)lock; }
void anim_condition_wait(anim_condition *condition, anim_lock *lock) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}
void anim_condition_wake_all(anim_condition *condition) {
  WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
void anim_condition_destroy(anim_condition *condition) { (void)condition; }

#else
#include <sched.h>
#include <signal.h>
#include <unistd.h>

/* A container or taskset may allow fewer cores than the machine has. */
long anim_thread_cores(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return sysconf(_SC_NPROCESSORS_ONLN);
}

static void *enter(void *started) {
  const anim_thread *thread = started;
  thread->run(thread->user);
  return NULL;
}

bool anim_thread_start(anim_thread *thread) {
  /* The thread inherits this mask, which leaves the host's signals to the host's threads. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const bool started = pthread_create(&thread->handle, NULL, enter, thread) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

void anim_thread_join(anim_thread *thread) { pthread_join(thread->handle, NULL); }
void anim_lock_take(anim_lock *lock) { pthread_mutex_lock(lock); }
void anim_lock_give(anim_lock *lock) { pthread_mutex_unlock(lock); }
void anim_lock_destroy(anim_lock *lock) { pthread_mutex_destroy(lock); }
void anim_condition_wait(anim_condition *condition, anim_lock *lock) {
  pthread_cond_wait(condition, lock);
}
void anim_condition_wake_all(anim_condition *condition) { pthread_cond_broadcast(condition); }
void anim_condition_destroy(anim_condition *condition) { pthread_cond_destroy(condition); }
#endif
