/* What libc.c has and wasi-libc's headers lack. Each source of the module is compiled with this. */
#ifndef ANIM_WEB_LIBC_H
#define ANIM_WEB_LIBC_H

#include <sys/types.h>

int chmod(const char *name, mode_t mode);
char *realpath(const char *restrict name, char *restrict out);

#endif
