/* Lighting a row from the events near it. Each adds its stamps to the differences between
   neighbouring pixels' light, so a run of any length costs two events. The sums wrap round, and
   come right in the running sum. */
#include "core/glare/frame.h"
#include "simd/wide_bytes.h"

WIDE_INLINE void add_span(uint32_t *to, const uint32_t *stamp, ptrdiff_t span) {
  for (; span > 0; span -= GLARE_SPAN_ALIGN, to += GLARE_SPAN_ALIGN, stamp += GLARE_SPAN_ALIGN) {
#pragma GCC unroll 8
    for (size_t i = 0; i < GLARE_SPAN_ALIGN; i += WIDE_LANES)
      wide_uint_store(to + i, wide_uint_load(to + i) + wide_uint_load(stamp + i));
  }
}

WIDE_INLINE void add_events(const glare_frame *frame, int y, int top, int end,
                            uint32_t *differences, ptrdiff_t span) {
  const glare_plan *plan = frame->plan;
  const uint32_t *stamps = plan->stamps;
  const ptrdiff_t first_stamp = (ptrdiff_t)(y - plan->opts.radius) * GLARE_KINDS;
  uint32_t *origin = differences + frame->margin - plan->opts.spread + 1;
  const glare_event *last = frame->events + frame->rows[end].first_event;
  for (const glare_event *event = frame->events + frame->rows[top].first_event; event < last;
       event++) {
    const uint32_t *stamp = stamps + (event->stamp - first_stamp) * 2 * span;
    const ptrdiff_t dy = (ptrdiff_t)(event->stamp / (unsigned)GLARE_KINDS) - y;
    uint32_t *centre = origin + event->x;
    add_span(centre + dy, stamp, span);
    add_span(centre - dy, stamp + span, span);
  }
}

/* Adds the events of the rows from top, and before end. */
static void add_rows(const glare_frame *frame, int y, int top, int end, uint32_t *differences) {
  if (frame->plan->span == GLARE_SPAN_ALIGN)
    add_events(frame, y, top, end, differences, GLARE_SPAN_ALIGN);
  else
    add_events(frame, y, top, end, differences, frame->plan->span);
}

/* Clamps the accumulated light to saturation, so that further sums cannot overflow. */
static void limit(uint32_t *differences, int count) {
  uint32_t sum = 0, before = 0;
  for (int x = 0; x < count; x++) {
    sum += differences[x];
    const uint32_t limited = sum < GLARE_FULL ? sum : GLARE_FULL;
    differences[x] = limited - before;
    before = limited;
  }
}

/* For a star whose light can pass 32 bits. One row of it cannot, even on top of a full pixel. */
static void add_rows_in_bands(const glare_frame *frame, int y, int top, int end,
                              uint32_t *differences) {
  const glare_plan *plan = frame->plan;
  uint64_t most = 0;
  for (int row = top; row < end; row++) {
    const uint64_t by_count = (uint64_t)frame->rows[row].bright * plan->heaviest;
    const uint64_t by_star = plan->row_sum[row < y ? y - row : row - y];
    const uint64_t more = by_count < by_star ? by_count : by_star;
    if (most + more > UINT32_MAX) {
      add_rows(frame, y, top, row, differences);
      limit(differences, frame->stride);
      top = row;
      most = GLARE_FULL;
    }
    most += more;
  }
  add_rows(frame, y, top, end, differences);
}

/* Lights a chunk of pixels and clears their differences. `light` is that of the pixel before them,
   in every lane; the result is that of their last. */
WIDE_INLINE wide_uint light_chunk(uint8_t *pixels, uint32_t *differences, wide_uint light) {
  wide_uint changes = {0};
#pragma GCC unroll 8
  for (size_t x = 0; x < GLARE_CHUNK; x += WIDE_LANES)
    changes |= wide_uint_load(differences + x);
  if (wide_any(changes != 0)) {
#pragma GCC unroll 8
    for (size_t x = 0; x < GLARE_CHUNK; x += WIDE_LANES) {
      const wide_uint sums = wide_running_sum(wide_uint_load(differences + x));
      const wide_uint gain = (light + sums) >> GLARE_FRACTION_BITS;
      light += wide_last_lane(sums);
      wide_uint_store(differences + x, (wide_uint){0});
      wide_uint_store(pixels + x * 4, wide_brighten(wide_uint_load(pixels + x * 4), gain));
    }
  } else if (light[0] >> GLARE_FRACTION_BITS) {
    const wide_uint gain = light >> GLARE_FRACTION_BITS;
#pragma GCC unroll 8
    for (size_t x = 0; x < GLARE_CHUNK; x += WIDE_LANES)
      wide_uint_store(pixels + x * 4, wide_brighten(wide_uint_load(pixels + x * 4), gain));
  }
  return light;
}

static void light_row(const glare_frame *frame, int y, uint32_t *differences) {
  const size_t width = (size_t)frame->width, margin = (size_t)frame->margin;
  wide_uint outside = {0};
  for (size_t x = 0; x < margin; x += WIDE_LANES)
    outside += wide_uint_load(differences + x);
  memset(differences, 0, margin * sizeof *differences);
  differences += margin;

  wide_uint light = wide_last_lane(wide_running_sum(outside));
  uint8_t *pixels = frame->pixels + y * width * 4;
  size_t x = 0;
  for (; x + GLARE_CHUNK <= width; x += GLARE_CHUNK)
    light = light_chunk(pixels + x * 4, differences + x, light);
  if (x < width) {
    uint8_t last[GLARE_CHUNK * 4] = {0};
    memcpy(last, pixels + x * 4, (width - x) * 4);
    light_chunk(last, differences + x, light);
    memcpy(pixels + x * 4, last, (width - x) * 4);
  }
  memset(differences + x, 0, (frame->stride - margin - x) * sizeof *differences);
}

void WIDE_NAME(anim_glare_scatter)(const glare_frame *frame, int y, uint32_t *differences) {
  if (frame->plan->sum <= UINT32_MAX)
    add_rows(frame, y, glare_top(frame, y), glare_end(frame, y), differences);
  else
    add_rows_in_bands(frame, y, glare_top(frame, y), glare_end(frame, y), differences);
  light_row(frame, y, differences);
}
