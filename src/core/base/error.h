/* Reporting failures. */
#ifndef ANIM_CORE_BASE_ERROR_H
#define ANIM_CORE_BASE_ERROR_H

#include "anim.h"

/* To MinGW's GCC, `printf` means Microsoft's old one, which lacks %zu. We link MinGW's own. */
#if defined(__MINGW32__) && !defined(__clang__)
#define ANIM_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define ANIM_PRINTF(string, first) __attribute__((format(printf, string, first)))
#endif
#define ANIM_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function when a call fails. */
#define ANIM_TRY(call)                                                                             \
  do {                                                                                             \
    const anim_status tried = (call);                                                              \
    if (tried != ANIM_OK)                                                                          \
      return tried;                                                                                \
  } while (0)

__attribute__((cold)) void anim_report(anim_error *err, anim_status status, const char *format, ...)
    ANIM_PRINTF(3, 4);

/* Fills err, which may be NULL, and gives the status. A macro, so that analysers see the value. */
#define anim_fail(err, status, ...) (anim_report(err, status, __VA_ARGS__), (anim_status)(status))
#define anim_no_memory(err) anim_fail(err, ANIM_NO_MEMORY, "out of memory")

/* A number as messages show it, the same on every platform and in every locale. Use it within one
   expression: anim_fail(err, ANIM_INVALID, "got %s", anim_show(x).text). */
typedef struct anim_shown {
  char text[32];
} anim_shown;
anim_shown anim_show(double value);

/* Each fails for NaN and infinity too, with "<name>: expected ..., got <value>". */
anim_status anim_check_finite(double value, const char *name, anim_error *err);
anim_status anim_check_float(double value, const char *name, anim_error *err); /* fits 32 bits */
anim_status anim_check_positive(double value, const char *name, anim_error *err);
anim_status anim_check_not_negative(double value, const char *name, anim_error *err);
anim_status anim_check_range(double value, double low, double high, const char *name,
                             anim_error *err);

/* Fails when the buffer has fewer than `needed` floats. */
anim_status anim_check_room(const anim_buffer *buffer, size_t needed, const char *name,
                            anim_error *err);

/* Whether two buffers share memory. */
bool anim_overlap(const anim_buffer *a, const anim_buffer *b);

/* Fails unless both sides are whole numbers from 1 to the limit. */
anim_status anim_check_image_size(double width, double height, anim_error *err);

#endif
