/* One run of the glare pass, and its kernels, each of which does one row. */
#ifndef ANIM_CORE_GLARE_FRAME_H
#define ANIM_CORE_GLARE_FRAME_H

#include "core/base/dispatch.h"
#include "core/glare/plan.h"

/* Pixels in a word of the mask, and the most that a kernel handles in one step. */
enum { GLARE_WORD = 64, GLARE_CHUNK = 32 };

/* A place where brightness changes along a row. */
typedef struct glare_event {
  uint16_t x;
  uint16_t stamp; /* y × GLARE_KINDS + its kind */
} glare_event;

/* The method that lights a row. These are flags, since one source row can feed both methods. */
enum { GLARE_SCATTER = 1, GLARE_GATHER = 2 };

typedef struct glare_row {
  uint32_t bright, events; /* counts in this row */
  uint32_t first_event;    /* the count in all rows above */
  uint8_t method;          /* 0 when no light reaches it */
  uint8_t serves;          /* the methods of the rows that it lights */
} glare_row;

typedef struct glare_frame {
  const glare_plan *plan;
  const uint8_t *source;
  uint8_t *pixels; /* the result */
  int width, height;
  int threshold, min_alpha;

  glare_row *rows; /* with one more at the end */
  uint64_t *bits;  /* the mask; each row ends with at least one dark pixel */
  int words;       /* in a row of it */
  glare_event *events;

  int margin; /* dark pixels on each side of a row of differences or of nibbles; whole words */
  int stride; /* the length of a row of differences */

  /* The mask again: byte x has pixel x in its low four bits, and pixel x + half in the others.
     Row `height` is dark, and stands for all rows with nothing bright. */
  uint8_t *nibbles;
  int half; /* whole chunks */
} glare_frame;

static inline size_t glare_nibble_stride(const glare_frame *frame) {
  return (size_t)frame->half + 2 * (size_t)frame->margin;
}

/* Byte 0 of a row, which has a margin before it. */
static inline uint8_t *glare_nibbles(const glare_frame *frame, int y) {
  return frame->nibbles + y * glare_nibble_stride(frame) + frame->margin;
}

/* The rows that light row y, which are also those that it lights: from top, and before end. */
static inline int glare_top(const glare_frame *frame, int y) {
  return glare_max(0, y - frame->plan->opts.radius);
}

static inline int glare_end(const glare_frame *frame, int y) {
  return glare_min(frame->height, y + frame->plan->opts.radius + 1);
}

/* Fills the row's bits and counts, and copies its pixels to the result. */
ANIM_KERNEL(void, anim_glare_mask, (const glare_frame *frame, int y));

/* Turns the row's bits into events, nibbles or both, as the rows that it serves need. */
ANIM_KERNEL(void, anim_glare_unpack, (const glare_frame *frame, int y));

/* Lights a row from events. `differences` is `stride` zeros, before and after. */
ANIM_KERNEL(void, anim_glare_scatter, (const glare_frame *frame, int y, uint32_t *differences));

/* Lights a row from nibbles. `folds` has room for radius + 1 folded rows. */
ANIM_KERNEL(void, anim_glare_gather, (const glare_frame *frame, int y, uint8_t *folds));

#endif
