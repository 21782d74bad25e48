/* What the core asks of the operating system, threads apart. */
#ifndef ANIM_CORE_BASE_SYSTEM_H
#define ANIM_CORE_BASE_SYSTEM_H

/* Seconds since some fixed moment, on a clock that is never set back. */
double anim_system_seconds(void);

/* Sleeps for about so long, though it may wake early. */
void anim_system_sleep(double seconds);

/* Differs between a process and the child of its fork. */
long anim_system_process(void);

/* A function of a shared library, to be cast to its own type. */
typedef void anim_system_function(void);

/* Loads a shared library, which is never unloaded. NULL on failure, and under ANIM_NO_DLOPEN. */
void *anim_system_library(const char *name);

/* NULL if the library lacks the function. */
anim_system_function *anim_system_find(void *library, const char *name);

#endif
