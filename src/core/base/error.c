#include "core/base/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void anim_report(anim_error *err, anim_status status, const char *format, ...) {
  if (!err)
    return;
  va_list args;
  va_start(args, format);
  (void)vsnprintf(err->message, sizeof err->message, format, args);
  va_end(args);
  err->status = status;
}

anim_shown anim_show(double value) {
  anim_shown shown;
  if (!isfinite(value)) {
    const char *infinity = value > 0 ? "infinity" : "-infinity";
    (void)snprintf(shown.text, sizeof shown.text, "%s", isnan(value) ? "NaN" : infinity);
    return shown;
  }
  (void)snprintf(shown.text, sizeof shown.text, "%.14g", value);
  char *comma = strchr(shown.text, ',');
  if (comma)
    *comma = '.';
  return shown;
}

static anim_status expect(bool holds, const char *expected, double value, const char *name,
                          anim_error *err) {
  return holds ? ANIM_OK
               : anim_fail(err, ANIM_INVALID, "%s: expected %s, got %s", name, expected,
                           anim_show(value).text);
}

anim_status anim_check_finite(double value, const char *name, anim_error *err) {
  return expect(isfinite(value), "a finite number", value, name, err);
}

anim_status anim_check_float(double value, const char *name, anim_error *err) {
  ANIM_TRY(anim_check_finite(value, name, err));
  return expect(fabs(value) <= FLT_MAX, "a number that fits a 32-bit float", value, name, err);
}

anim_status anim_check_positive(double value, const char *name, anim_error *err) {
  return expect(isfinite(value) && value > 0, "a finite number above 0", value, name, err);
}

anim_status anim_check_range(double value, double low, double high, const char *name,
                             anim_error *err) {
  if (value >= low && value <= high)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "%s: expected a number from %s to %s, got %s", name,
                   anim_show(low).text, anim_show(high).text, anim_show(value).text);
}

anim_status anim_check_not_negative(double value, const char *name, anim_error *err) {
  return expect(isfinite(value) && value >= 0, "a finite number that is not negative", value, name,
                err);
}

anim_status anim_check_room(const anim_buffer *buffer, size_t needed, const char *name,
                            anim_error *err) {
  if (buffer->count >= needed)
    return ANIM_OK;
  return anim_fail(err, ANIM_INVALID, "%s: the buffer is too small: it needs %zu floats, has %zu",
                   name, needed, buffer->count);
}

bool anim_overlap(const anim_buffer *a, const anim_buffer *b) {
  const uintptr_t from_a = (uintptr_t)a->data, from_b = (uintptr_t)b->data;
  return a->count > 0 && b->count > 0 && from_a < from_b + b->count * sizeof(float) &&
         from_b < from_a + a->count * sizeof(float);
}

static anim_status check_side(double side, const char *name, anim_error *err) {
  ANIM_TRY(expect(isfinite(side) && side >= 1 && side == floor(side), "a whole number above 0",
                  side, name, err));
  if (side > ANIM_MAX_IMAGE_SIDE)
    return anim_fail(err, ANIM_LIMIT, "%s: %s is past the limit of %d pixels for an image's side",
                     name, anim_show(side).text, ANIM_MAX_IMAGE_SIDE);
  return ANIM_OK;
}

anim_status anim_check_image_size(double width, double height, anim_error *err) {
  ANIM_TRY(check_side(width, "width", err));
  return check_side(height, "height", err);
}
