/* The words and numbers of a BVH file, and its two sections. */
#ifndef ANIM_CORE_CLIP_BVH_SCAN_H
#define ANIM_CORE_CLIP_BVH_SCAN_H

#include "core/base/error.h"
#include "core/clip/bvh.h"

typedef struct bvh_scan {
  const char *start, *at, *end;
  anim_error *err;
} bvh_scan;

static inline bool bvh_is_line_end(char c) { return c == '\n' || c == '\r'; }
static inline bool bvh_is_space(char c) { return (unsigned char)c <= ' '; }

/* The bytes of the space at `at`, or 0. Text that was copied from a web page has no-break spaces,
   in UTF-8 or in Latin-1. `at` is not inside a letter. */
static inline int bvh_space(const bvh_scan *scan, const char *at) {
  if (at == scan->end)
    return 0;
  if (at[0] == '\xc2' && at + 1 < scan->end && at[1] == '\xa0')
    return 2;
  return bvh_is_space(*at) || *at == '\xa0';
}

/* Each moves past spaces, and tells whether there is more: in the file, or on this line. */
bool anim_bvh_more(bvh_scan *scan);
bool anim_bvh_more_on_line(bvh_scan *scan);

/* Takes the next word if it is this one, in any case. A brace or a colon is a word. */
bool anim_bvh_take(bvh_scan *scan, const char *word);

/* Takes a number that fits a float. `what` is for the message. */
anim_status anim_bvh_number(bvh_scan *scan, const char *what, double *out);

/* Takes a whole number that is not negative. */
anim_status anim_bvh_count(bvh_scan *scan, const char *what, double *out);

/* Both report the line that the scan has reached. */
void anim_bvh_report(const bvh_scan *scan, anim_status status, const char *format, ...)
    ANIM_PRINTF(3, 4);
void anim_bvh_report_expected(bvh_scan *scan, const char *what);
#define bvh_fail(scan, status, ...)                                                                \
  (anim_bvh_report(scan, status, __VA_ARGS__), (anim_status)(status))
#define bvh_expected(scan, what) (anim_bvh_report_expected(scan, what), (anim_status)ANIM_INVALID)

/* Reads from the word after MOTION, and makes the channels. */
anim_status anim_bvh_motion(bvh_scan *scan, anim_bvh *bvh);

#endif
