/* Reading a texture at a UV. It is all inline, since it runs for each pixel. */
#ifndef ANIM_RENDER_SAMPLER_H
#define ANIM_RENDER_SAMPLER_H

#include "render/four.h"
#include "render/pixel.h"
#include "render/texture.h"

/* Each `four` has u and v in its first two places, and zeros after them. */
typedef struct render_sampler {
  const uint32_t *pixels;
  int width, height;
  bool smooth, has_part;
  four steps;           /* 256 a texel */
  four origin, extent;  /* of the part */
  four lowest, highest; /* the middles of the part's outer texels */
} render_sampler;

/* `source` is u0, v0, u1, v1, or NULL for the whole texture. */
static inline render_sampler sampler_for(const render_texture *texture, const double *source,
                                         bool smooth) {
  const four size = {(float)texture->width, (float)texture->height};
  render_sampler sampler = {.pixels = texture->pixels,
                            .width = texture->width,
                            .height = texture->height,
                            .smooth = smooth,
                            .has_part = source != NULL,
                            .steps = size * 256};
  if (source) {
    const four from = {(float)source[0], (float)source[1]},
               to = {(float)source[2], (float)source[3]};
    const four half = {0.5F / size[0], 0.5F / size[1]}, middle = (from + to) / 2;
    sampler.origin = from;
    sampler.extent = to - from;
    sampler.lowest = four_min(four_min(from, to) + half, middle);
    sampler.highest = four_max(four_max(from, to) - half, middle);
  }
  return sampler;
}

/* `share` is in 256ths, as on a GPU. */
static inline uint64_t sampler_mix(uint64_t a, uint64_t b, unsigned share) {
  return pixel_shrink(a * (256 - share) + b * share, 8);
}

static inline uint32_t sampler_read(const render_sampler *s, four uv) {
  uv -= four_floor(uv);
  if (s->has_part) {
    uv = four_clamp(s->origin + uv * s->extent, s->lowest, s->highest);
    uv -= four_floor(uv);
  }
  /* Rounding can make a fraction 1, so places run up to the size itself. */
  if (!s->smooth) {
    const four_ints at = four_truncate(uv * s->steps) >> 8;
    return s->pixels[(at[1] - (at[1] == s->height)) * s->width + at[0] - (at[0] == s->width)];
  }
  /* Half a texel on, this is the second of the two texels each way. */
  const four_ints at = four_truncate(uv * s->steps + 128.5F);
  const int x = at[0] >> 8, y = at[1] >> 8;
  const int left = (x ? x : s->width) - 1, right = x == s->width ? 0 : x;
  const uint32_t *above = s->pixels + (ptrdiff_t)((y ? y : s->height) - 1) * s->width;
  const uint32_t *below = s->pixels + (ptrdiff_t)(y == s->height ? 0 : y) * s->width;
  const unsigned across = at[0] & 255, down = at[1] & 255;
  return pixel_gather(sampler_mix(
      sampler_mix(pixel_spread(above[left]), pixel_spread(above[right]), across),
      sampler_mix(pixel_spread(below[left]), pixel_spread(below[right]), across), down));
}

#endif
