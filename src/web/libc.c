/* The parts of the C library that must be those of love.js: its heap, its clock and its files.
   The rest is wasi-libc. */
#include "web/libc.h"

#include "web/page.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void *malloc(size_t size) { return love_malloc(size); }
void *realloc(void *block, size_t size) { return love_realloc(block, size); }
void free(void *block) { love_free(block); }

void *calloc(size_t count, size_t size) {
  size_t bytes;
  void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : love_malloc(bytes);
  return block ? memset(block, 0, bytes) : NULL;
}

char *getenv(const char *name) {
  (void)name;
  return NULL;
}

_Noreturn void exit(int status) {
  (void)status;
  __builtin_trap();
}

pid_t getpid(void) { return 1; }

int clock_gettime(clockid_t clock, struct timespec *now) {
  (void)clock;
  const int64_t nanoseconds = (int64_t)(love_milliseconds() * 1e6);
  *now = (struct timespec){.tv_sec = nanoseconds / 1000000000,
                           .tv_nsec = (long)(nanoseconds % 1000000000)};
  return 0;
}

/* A page cannot sleep. */
int nanosleep(const struct timespec *nap, struct timespec *left) {
  (void)left;
  const double end = love_milliseconds() + (double)nap->tv_sec * 1e3 + (double)nap->tv_nsec / 1e6;
  while (love_milliseconds() < end) {
  }
  return 0;
}

/* For expat's hash tables. */
uint32_t arc4random(void) { return (uint32_t)(uint64_t)(love_milliseconds() * 1e3) * 2654435761U; }

/* The files of a page have no links, and one user. */

int stat(const char *restrict name, struct stat *restrict info) {
  uint32_t words[22];
  if (love_stat(name, words) != 0)
    return -1;
  *info = (struct stat){.st_mode = words[3]};
  return 0;
}

ssize_t readlink(const char *restrict name, char *restrict target, size_t size) {
  (void)name, (void)target, (void)size;
  return -1;
}

int chmod(const char *name, mode_t mode) {
  (void)name, (void)mode;
  return 0;
}

/* The current folder is the root. */
char *realpath(const char *restrict name, char *restrict out) {
  struct stat info;
  if (strlen(name) + 2 > PATH_MAX || stat(name, &info) != 0)
    return NULL;
  char *end = out;
  for (size_t length; *name; name += length + (name[length] == '/')) {
    length = strcspn(name, "/");
    if (length == 2 && name[0] == '.' && name[1] == '.') {
      while (end > out && *--end != '/') {
      }
    } else if (length > 1 || (length == 1 && name[0] != '.')) {
      *end++ = '/';
      end = (char *)memcpy(end, name, length) + length;
    }
  }
  if (end == out)
    *end++ = '/';
  *end = '\0';
  return out;
}
