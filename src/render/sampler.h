/* Reading a texture at four UVs. It is all inline, since it runs for each pixel. */
#ifndef ANIM_RENDER_SAMPLER_H
#define ANIM_RENDER_SAMPLER_H

#include "render/pixel.h"
#include "render/texture.h"

enum { RENDER_REPEAT, RENDER_CLAMP, RENDER_MIRROR };

typedef struct sampler_axis {
  int wrap;
  bool bounded; /* whether the filter stops at the outer texels, or reaches round to the other side
                 */
  four_ints size;
  four steps;           /* 256 a texel, as on a GPU */
  four origin, extent;  /* of the part */
  four lowest, highest; /* the middles of the part's outer texels */
} sampler_axis;

typedef struct render_sampler {
  const render_texture *texture;
  bool smooth;
  sampler_axis u, v;
} render_sampler;

static inline sampler_axis sampler_axis_for(int size, int wrap, bool has_part, double from,
                                            double to) {
  const four a = four_splat((float)from), b = four_splat((float)to), middle = (a + b) / 2;
  const float half_texel = 0.5F / (float)size;
  return (sampler_axis){.wrap = wrap,
                        .bounded = has_part || wrap != RENDER_REPEAT,
                        .size = {size, size, size, size},
                        .steps = four_splat((float)size * 256),
                        .origin = a,
                        .extent = b - a,
                        .lowest = four_min(four_min(a, b) + half_texel, middle),
                        .highest = four_max(four_max(a, b) - half_texel, middle)};
}

/* From 0 up to the axis's last step and one more. */
FOUR_INLINE four sampler_steps(const sampler_axis *axis, four at) {
  if (axis->wrap == RENDER_REPEAT) {
    at = four_fraction(at);
  } else if (axis->wrap == RENDER_MIRROR) {
    at = 2 * four_fraction(at / 2);
    at = four_min(at, 2 - at);
  } else {
    at = four_clamp(at, four_splat(0), four_splat(1));
  }
  if (axis->bounded)
    at = four_fraction(four_clamp(axis->origin + at * axis->extent, axis->lowest, axis->highest));
  return at * axis->steps;
}

FOUR_INLINE four_pixels sampler_gather(const render_texture *texture, four_ints x, four_ints y) {
  const four_ints at = y * texture->width + x;
  const uint32_t *from = texture->pixels;
  return (four_pixels){from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
}

FOUR_INLINE four_pairs sampler_mix(four_pairs a, four_pairs b, four_pairs share) {
  return ((a << 8) + (b - a) * share + 128) >> 8;
}

FOUR_INLINE four_pixels sampler_blend(four_pixels a, four_pixels b, four_ints steps) {
  const four_pairs share = pixels_twice((four_pixels)steps & 255);
  return pixels_join(sampler_mix(pixels_blue_red(a), pixels_blue_red(b), share),
                     sampler_mix(pixels_green_alpha(a), pixels_green_alpha(b), share));
}

FOUR_INLINE four_pixels sampler_read(const render_sampler *s, four u, four v) {
  const render_texture *texture = s->texture;
  u = sampler_steps(&s->u, u);
  v = sampler_steps(&s->v, v);
  if (!s->smooth) {
    const four_ints x = four_truncate(u) >> 8, y = four_truncate(v) >> 8;
    return sampler_gather(texture, x + (x == s->u.size), y + (y == s->v.size));
  }
  /* Half a texel on lies in the second of the two texels each way. */
  const four_ints across = four_truncate(u + 128.5F), down = four_truncate(v + 128.5F);
  const four_ints x = across >> 8, y = down >> 8;
  const four_ints left = x - 1 + (s->u.size & (x == 0)), right = x & (x != s->u.size);
  const four_ints top = y - 1 + (s->v.size & (y == 0)), bottom = y & (y != s->v.size);
  const four_pixels above = sampler_blend(sampler_gather(texture, left, top),
                                          sampler_gather(texture, right, top), across);
  const four_pixels below = sampler_blend(sampler_gather(texture, left, bottom),
                                          sampler_gather(texture, right, bottom), across);
  return sampler_blend(above, below, down);
}

#endif
