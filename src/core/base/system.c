#include "core/base/system.h"

#include <stddef.h>

#ifdef _WIN32
#include <windows.h>

double anim_system_seconds(void) {
  LARGE_INTEGER ticks, rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return (double)ticks.QuadPart / (double)rate.QuadPart;
}

/* Sleep wakes only some 64 times a second. Windows 10 has finer timers. */
void anim_system_sleep(double seconds) {
  enum { HIGH_RESOLUTION = 2 };
  const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7) - 1};
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
  if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
    WaitForSingleObject(timer, INFINITE);
  else
    Sleep((DWORD)(seconds * 1e3) + 1);
  if (timer)
    CloseHandle(timer);
}

long anim_system_process(void) { return (long)GetCurrentProcessId(); }

#else
#include <time.h>
#include <unistd.h>

double anim_system_seconds(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void anim_system_sleep(double seconds) {
  const time_t whole = (time_t)seconds;
  const struct timespec nap = {.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)};
  nanosleep(&nap, NULL);
}

long anim_system_process(void) { return (long)getpid(); }
#endif

#if defined(ANIM_NO_DLOPEN)
void *anim_system_library(const char *name) {
  (void)name;
  return NULL;
}

anim_system_function *anim_system_find(void *library, const char *name) {
  (void)library, (void)name;
  return NULL;
}

#elif defined(_WIN32)
void *anim_system_library(const char *name) { return LoadLibraryA(name); }

anim_system_function *anim_system_find(void *library, const char *name) {
  return (anim_system_function *)GetProcAddress(library, name);
}

#else
#include <dlfcn.h>

void *anim_system_library(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }

anim_system_function *anim_system_find(void *library, const char *name) {
  return (anim_system_function *)dlsym(library, name);
}
#endif
