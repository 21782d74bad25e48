/* Finding the bright pixels of a row, and the forms in which the other kernels read them. */
#include "core/glare/frame.h"
#include "simd/wide_bytes.h"

/* `copy` may be NULL. */
WIDE_INLINE uint64_t mask_word(const uint8_t *pixels, uint8_t *copy, int threshold, int min_alpha) {
  uint64_t word = 0;
#pragma GCC unroll 16
  for (size_t x = 0; x < GLARE_WORD; x += WIDE_LANES) {
    const wide_uint some = wide_uint_load(pixels + x * 4);
    if (copy)
      wide_uint_store(copy + x * 4, some);
    const wide_int bright =
        (wide_colour_sum(some) > threshold) & ((wide_int)(some >> 24) > min_alpha);
    word |= (uint64_t)wide_lane_bits(bright) << x;
  }
  return word;
}

/* The events in a word of the mask, each a bit. */
typedef struct edges {
  uint64_t all, stops, lone;
} edges;

WIDE_INLINE edges edges_of(const uint64_t *bits, int word, int words) {
  const uint64_t here = bits[word], before = word > 0 ? bits[word - 1] : 0;
  const uint64_t after = word + 1 < words ? bits[word + 1] : 0;
  const uint64_t left = here << 1 | before >> 63, far_left = here << 2 | before >> 62;
  const uint64_t right = here >> 1 | after << 63;
  const uint64_t firsts = here & ~left, stops = ~here & left & far_left;
  return (edges){firsts | stops, stops, firsts & ~right};
}

void WIDE_NAME(anim_glare_mask)(const glare_frame *frame, int y) {
  const size_t start = (size_t)y * frame->width * 4, step = (size_t)GLARE_WORD * 4;
  const uint8_t *from = frame->source + start;
  uint8_t *to = frame->pixels + start;
  const int words = frame->words, threshold = frame->threshold, min_alpha = frame->min_alpha;
  uint64_t *bits = frame->bits + (size_t)y * words, any = 0;
  for (int word = 0; word < words - 1; word++, from += step, to += step)
    any |= bits[word] = from == to ? mask_word(from, NULL, threshold, min_alpha)
                                   : mask_word(from, to, threshold, min_alpha);

  const size_t rest = (size_t)frame->width % GLARE_WORD;
  bits[words - 1] = 0;
  if (rest > 0) {
    uint8_t last[GLARE_WORD * 4] = {0};
    memcpy(last, from, rest * 4);
    if (from != to)
      memcpy(to, from, rest * 4);
    any |= bits[words - 1] = mask_word(last, NULL, threshold, min_alpha) & ((1ULL << rest) - 1);
  }

  uint32_t bright = 0, events = 0;
  for (int word = 0; any && word < words; word++) {
    bright += (uint32_t)__builtin_popcountll(bits[word]);
    events += (uint32_t)__builtin_popcountll(edges_of(bits, word, words).all);
  }
  frame->rows[y].bright = bright;
  frame->rows[y].events = events;
}

static void list_events(const uint64_t *bits, int words, int y, glare_event *out) {
  for (int word = 0; word < words; word++) {
    const edges found = edges_of(bits, word, words);
    for (uint64_t left = found.all; left; left &= left - 1) {
      const int bit = __builtin_ctzll(left);
      const uint64_t kind =
          (found.stops >> bit & 1) * GLARE_STOP + (found.lone >> bit & 1) * GLARE_LONE;
      *out++ = (glare_event){(uint16_t)(word * GLARE_WORD + bit),
                             (uint16_t)(y * GLARE_KINDS + (int)kind)};
    }
  }
}

/* Pixels 8 × index and on, a byte each. Those outside the row are dark. */
WIDE_INLINE uint64_t eight_pixels(const uint8_t *bits, size_t size, ptrdiff_t index) {
  const uint64_t ones = 0x0101010101010101, own_bit = 0x8040201008040201;
  const uint64_t eight = (size_t)index < size ? bits[index] : 0;
  /* Each byte keeps its own bit of the eight, and adding 127 carries that to its top. */
  return ((eight * ones & own_bit) + ones * 127) >> 7 & ones;
}

static void spread_bits(const glare_frame *frame, const uint8_t *bits, uint8_t *nibbles) {
  const ptrdiff_t margin = frame->margin / 8, half = frame->half / 8;
  const size_t size = (size_t)frame->words * GLARE_WORD / 8;
  for (ptrdiff_t i = -margin; i < half + margin; i++) {
    const uint64_t both = eight_pixels(bits, size, i) | eight_pixels(bits, size, i + half) << 4;
    memcpy(nibbles + i * 8, &both, sizeof both);
  }
}

void WIDE_NAME(anim_glare_unpack)(const glare_frame *frame, int y) {
  const glare_row *row = &frame->rows[y];
  const uint64_t *bits = frame->bits + (size_t)y * frame->words;
  if (row->events == 0)
    return;
  if (row->serves & GLARE_SCATTER)
    list_events(bits, frame->words, y, frame->events + row->first_event);
  if (row->serves & GLARE_GATHER)
    spread_bits(frame, (const uint8_t *)bits, glare_nibbles(frame, y));
}
