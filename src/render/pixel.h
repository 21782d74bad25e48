/* Pixels as cairo keeps them: premultiplied ARGB in 32 bits. */
#ifndef ANIM_RENDER_PIXEL_H
#define ANIM_RENDER_PIXEL_H

#include <stdint.h>

static inline uint32_t pixel_from_rgba(const uint8_t rgba[4]) {
  uint32_t pixel = rgba[3];
  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 | ((uint32_t)rgba[i] * rgba[3] + 127) / 255;
  return pixel;
}

/* Spread out, each channel has 16 bits, so one product or sum serves all four. */
#define PIXEL_ONES UINT64_C(0x0001000100010001)

static inline uint64_t pixel_spread(uint32_t pixel) {
  return (pixel | (uint64_t)pixel << 24) & 255 * PIXEL_ONES;
}

/* Divides each channel by 2 to the power of `bits`, to the nearest. */
static inline uint64_t pixel_shrink(uint64_t spread, int bits) {
  return (spread + (PIXEL_ONES << (bits - 1))) >> bits & 255 * PIXEL_ONES;
}

static inline uint32_t pixel_gather(uint64_t spread) { return (uint32_t)(spread | spread >> 24); }

/* pixel × level / 255, to the nearest. */
static inline uint32_t pixel_fade(uint32_t pixel, uint32_t level) {
  const uint64_t product = pixel_spread(pixel) * level;
  return pixel_gather(pixel_shrink(product + pixel_shrink(product, 8), 8));
}

static inline uint32_t pixel_over(uint32_t top, uint32_t bottom) {
  return top + pixel_fade(bottom, 255 - (top >> 24));
}

#endif
