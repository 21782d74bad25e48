#include "core/clip/bvh_scan.h"

#include "core/base/number.h"
#include "core/base/text.h"
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHOWN_BYTES = 24 };

bool anim_bvh_more(bvh_scan *scan) {
  while (bvh_space(scan, scan->at))
    scan->at += bvh_space(scan, scan->at);
  return scan->at < scan->end;
}

bool anim_bvh_more_on_line(bvh_scan *scan) {
  while (bvh_space(scan, scan->at) && !bvh_is_line_end(*scan->at))
    scan->at += bvh_space(scan, scan->at);
  return scan->at < scan->end && !bvh_is_line_end(*scan->at);
}

static bool is_mark(char c) { return c == '{' || c == '}' || c == ':'; }

static bool ends_word(const bvh_scan *scan, const char *at) {
  return at == scan->end || bvh_space(scan, at) || is_mark(*at);
}

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool anim_bvh_take(bvh_scan *scan, const char *word) {
  anim_bvh_more(scan);
  const char *at = scan->at;
  for (const char *letter = word; *letter; letter++, at++)
    if (at == scan->end || lower(*at) != lower(*letter))
      return false;
  if (!is_mark(*word) && !ends_word(scan, at))
    return false;
  scan->at = at;
  return true;
}

anim_status anim_bvh_number(bvh_scan *scan, const char *what, double *out) {
  const char *after = anim_bvh_more(scan) ? anim_number_read(scan->at, scan->end, out) : NULL;
  if (!after || !ends_word(scan, after))
    return bvh_expected(scan, what);
  if (!(fabs(*out) <= FLT_MAX))
    return bvh_expected(scan, "a number that fits a float");
  scan->at = after;
  return ANIM_OK;
}

anim_status anim_bvh_count(bvh_scan *scan, const char *what, double *out) {
  const char *before = scan->at;
  ANIM_TRY(anim_bvh_number(scan, what, out));
  if (*out >= 0 && *out == floor(*out))
    return ANIM_OK;
  scan->at = before;
  return bvh_expected(scan, what);
}

/* An error at the end of the file is reported on the last line that is not blank. */
static double line_of(const bvh_scan *scan) {
  const char *stop = scan->at;
  while (scan->at == scan->end && stop > scan->start && bvh_is_space(stop[-1]))
    stop--;
  return (double)anim_text_line(scan->start, (size_t)(stop - scan->start));
}

void anim_bvh_report(const bvh_scan *scan, anim_status status, const char *format, ...) {
  char cause[200];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  anim_report(scan->err, status, "%.0f: %s", line_of(scan), cause);
}

void anim_bvh_report_expected(bvh_scan *scan, const char *what) {
  if (!anim_bvh_more(scan)) {
    anim_bvh_report(scan, ANIM_INVALID, "expected %s, found the end of the file", what);
    return;
  }
  char word[SHOWN_BYTES + 1] = {0};
  const char *at = scan->at;
  for (int i = 0; i < SHOWN_BYTES && at < scan->end && !bvh_is_space(*at); i++, at++)
    word[i] = (char)((unsigned char)*at < 127 ? *at : '?');
  anim_bvh_report(scan, ANIM_INVALID, "expected %s, found \"%s\"", what, word);
}
