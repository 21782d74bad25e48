/* The encoding and the lines of a text file. */
#ifndef ANIM_CORE_BASE_TEXT_H
#define ANIM_CORE_BASE_TEXT_H

#include <stddef.h>

/* Levels of brackets, elements or joints in any text format. */
enum { ANIM_MAX_NESTING = 256 };

/* Which byte of a unit is the high one, 0 or 1, if a UTF-16 byte order mark says so; else -1. */
int anim_utf16_order(const char *text, size_t size);

/* Gives the size of the UTF-8, and writes it unless `out` is NULL. A lone surrogate takes 3 bytes,
   and an odd last byte is dropped. */
size_t anim_utf16_to_utf8(const char *text, size_t size, int high, char *out);

/* The line, from 1, of what follows `size` bytes. A line ends with LF, CR or both. */
size_t anim_text_line(const char *text, size_t size);

#endif
