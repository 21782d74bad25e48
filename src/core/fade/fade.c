/* The fade curves and their distance bands. */
#include "core/fade/fade.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include <float.h>
#include <math.h>

/* 1 / range, nudged up where its rounding would keep a fade from reaching 0 at its far end. */
#define INVERSE(range) ((range) > FLT_MIN ? 1 / (float)(range) : 1 / FLT_MIN)
#define SLOPE(range) (INVERSE(range) * (INVERSE(range) * (float)(range) < 1 ? 1 + FLT_EPSILON : 1))
#define BAND(radius, start, range)                                                                 \
  {                                                                                                \
    radius, start, range, { (float)(radius), (float)(start), SLOPE(range) }                        \
  }

static const anim_band default_rows[] = {BAND(0.5, 40, 10), BAND(2.5, 100, 25), BAND(7, 150, 50)};
static const anim_fade_bands default_bands = {ANIM_COUNT(default_rows), default_rows};

double anim_fade_ramp(double from, double to, double t) {
  if (t >= 1)
    return to;
  const double weight = t > 0 ? t * t * t : 0, span = to - from;
  return isfinite(span) ? from + span * weight : from * (1 - weight) + to * weight;
}

double anim_fade_teardown(double start, double t) {
  const double x = anim_fade_clamp((1 - t) * start);
  return (3 - 2 * x) * x * x;
}

int32_t anim_fade_mode(double alpha) {
  if (alpha >= 1)
    return ANIM_FADE_CUTOUT;
  return alpha > 0 ? ANIM_FADE_BLEND : ANIM_FADE_CULL;
}

bool anim_fade_passes(double texel_alpha, double alpha, double cutoff) {
  return texel_alpha * alpha >= cutoff;
}

static anim_status check_row(const double *row, anim_error *err) {
  static const char *const names[] = {"radius", "start", "range"};
  for (int i = 0; i < 3; i++)
    ANIM_TRY(anim_check_float(row[i], names[i], err));
  ANIM_TRY(anim_check_not_negative(row[0], names[0], err));
  return anim_check_positive(row[2], names[2], err);
}

anim_status anim_fade_bands_new(const double *rows, size_t count, anim_fade_bands **out,
                                anim_error *err) {
  if (count == 0)
    return anim_fail(err, ANIM_INVALID, "rows: expected at least one band, got none");
  for (size_t i = 0; i < count; i++) {
    anim_error cause;
    if (check_row(rows + 3 * i, &cause) != ANIM_OK)
      return anim_fail(err, ANIM_INVALID, "band %zu, %s", i + 1, cause.message);
  }
  /* One block: the header takes the room of a band. */
  _Static_assert(sizeof(anim_fade_bands) <= sizeof(anim_band), "the header must fit");
  void *block = anim_alloc(count + 1, sizeof(anim_band));
  if (!block)
    return anim_no_memory(err);
  anim_band *bands = (anim_band *)block + 1;
  size_t kept = 0;
  /* A band whose radius is no larger than an earlier one's can never be the first match. */
  for (const double *row = rows; row < rows + 3 * count; row += 3)
    if (kept == 0 || row[0] > bands[kept - 1].radius)
      bands[kept++] = (anim_band)BAND(row[0], row[1], row[2]);
  *out = block;
  **out = (anim_fade_bands){kept, bands};
  return ANIM_OK;
}

void anim_fade_bands_free(anim_fade_bands *bands) { anim_free(bands); }

static const anim_fade_bands *or_default(const anim_fade_bands *bands) {
  return bands ? bands : &default_bands;
}

static const anim_band *find_band(double radius, const anim_fade_bands *bands) {
  for (size_t i = 0; i < bands->count; i++)
    if (radius <= bands->bands[i].radius)
      return &bands->bands[i];
  return NULL;
}

/* The ends are tested as anim_fade_band gives them, so that they are exactly 1 and 0 there. */
double anim_fade_distance(double radius, double distance, const anim_fade_bands *bands) {
  const anim_band *band = find_band(radius, or_default(bands));
  if (!band || distance <= radius + band->start)
    return 1;
  if (distance >= radius + band->start + band->range)
    return 0;
  return anim_fade_clamp(1 - (distance - radius - band->start) / band->range);
}

bool anim_fade_band(double radius, const anim_fade_bands *bands, double out[2]) {
  const anim_band *band = find_band(radius, or_default(bands));
  if (band) {
    out[0] = radius + band->start;
    out[1] = out[0] + band->range;
  }
  return band != NULL;
}

static anim_split split(double value) {
  const float high = (float)value;
  return (anim_split){high, (float)(value - high)};
}

anim_status anim_fade_distances(const anim_buffer *spheres, double x, double z,
                                const anim_buffer *out, const anim_fade_bands *bands,
                                anim_error *err) {
  if (spheres->count % 3 != 0)
    return anim_fail(err, ANIM_INVALID, "spheres: expected x, z, radius triples, got %zu floats",
                     spheres->count);
  const anim_buffer written = {out->data, spheres->count / 3};
  ANIM_TRY(anim_check_float(x, "x", err));
  ANIM_TRY(anim_check_float(z, "z", err));
  ANIM_TRY(anim_check_room(out, written.count, "out", err));
  if (anim_overlap(spheres, &written))
    return anim_fail(err, ANIM_INVALID, "out: the buffer overlaps spheres");
  ANIM_DISPATCH_BULK(anim_fade_spheres, written.count)
  (spheres->data, written.count, split(x), split(z), or_default(bands), written.data);
  return ANIM_OK;
}
