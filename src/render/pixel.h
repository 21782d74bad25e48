/* Pixels as cairo keeps them, premultiplied ARGB in 32 bits, and sums on four at a time. */
#ifndef ANIM_RENDER_PIXEL_H
#define ANIM_RENDER_PIXEL_H

#include "render/four.h"
#include <string.h>

typedef uint32_t four_pixels __attribute__((vector_size(16)));

/* Two channels of each pixel, with 16 bits each: room for a product. */
typedef uint16_t four_pairs __attribute__((vector_size(16)));

static inline uint32_t pixel_from_rgba(const uint8_t rgba[4]) {
  uint32_t pixel = rgba[3];
  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 | ((uint32_t)rgba[i] * rgba[3] + 127) / 255;
  return pixel;
}

FOUR_INLINE four_pixels pixels_splat(uint32_t pixel) {
  return (four_pixels){pixel, pixel, pixel, pixel};
}

FOUR_INLINE four_pixels pixels_load(const uint32_t *from) {
  four_pixels pixels;
  memcpy(&pixels, from, sizeof pixels);
  return pixels;
}

FOUR_INLINE void pixels_store(uint32_t *to, four_pixels pixels) {
  memcpy(to, &pixels, sizeof pixels);
}

FOUR_INLINE four_pairs pixels_blue_red(four_pixels p) { return (four_pairs)p & 255; }
FOUR_INLINE four_pairs pixels_green_alpha(four_pixels p) { return (four_pairs)p >> 8; }
FOUR_INLINE four_pairs pixels_twice(four_pixels level) { return (four_pairs)(level | level << 16); }

FOUR_INLINE four_pixels pixels_join(four_pairs blue_red, four_pairs green_alpha) {
  return (four_pixels)(blue_red | green_alpha << 8);
}

/* a × b / 255, to the nearest. */
FOUR_INLINE four_pairs pairs_times(four_pairs a, four_pairs b) {
  const four_pairs product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

/* Channel by channel. */
FOUR_INLINE four_pixels pixels_times(four_pixels a, four_pixels b) {
  return pixels_join(pairs_times(pixels_blue_red(a), pixels_blue_red(b)),
                     pairs_times(pixels_green_alpha(a), pixels_green_alpha(b)));
}

FOUR_INLINE four_pixels pixels_over(four_pixels top, four_pixels bottom) {
  const four_pairs through = pixels_twice(~top >> 24);
  return top + pixels_join(pairs_times(pixels_blue_red(bottom), through),
                           pairs_times(pixels_green_alpha(bottom), through));
}

/* A quarter of the sum of the four pairs, to the nearest. */
FOUR_INLINE uint32_t pairs_mean(four_pairs pairs) {
  const uint64_t two = ((four_halves)pairs)[0] + ((four_halves)pairs)[1];
  return ((uint32_t)two + (uint32_t)(two >> 32) + 0x20002) >> 2 & 0xff00ff;
}

FOUR_INLINE uint32_t pixels_mean(four_pixels p) {
  return pairs_mean(pixels_blue_red(p)) | pairs_mean(pixels_green_alpha(p)) << 8;
}

#endif
