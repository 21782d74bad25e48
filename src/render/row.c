#include "render/row.h"

FOUR_INLINE four linear_at(const render_ramp *ramp, const render_row *row, int which, four steps) {
  return row->start[which] + ramp->across[which] * steps;
}

FOUR_INLINE four value_at(const render_ramp *ramp, const render_row *row, int which, four steps,
                          four w) {
  if (which < RENDER_U && ramp->one_color)
    return ramp->low[which];
  return four_clamp(linear_at(ramp, row, which, steps) * w, ramp->low[which], ramp->high[which]);
}

FOUR_INLINE four level_of(four_pixels pixels, int shift) {
  return four_from((four_ints)(pixels >> shift & 255));
}

FOUR_INLINE four_pixels channel_of(four level, int shift) {
  return (four_pixels)four_truncate(level + 0.5F) << shift;
}

/* The four pixels that lie `steps` from the row's left. One that is dropped is 0. */
FOUR_INLINE four_pixels shade(const render_filler *filler, const render_ramp *ramp,
                              const render_row *row, four steps) {
  const four zero = {0}, one = four_splat(1);
  const four w = 1 / four_max(linear_at(ramp, row, RENDER_Q, steps), ramp->low_q);
  four_pixels texels = pixels_splat(UINT32_MAX);
  if (filler->sampler.texture)
    texels = sampler_read(&filler->sampler, value_at(ramp, row, RENDER_U, steps, w),
                          value_at(ramp, row, RENDER_U + 1, steps, w));
  /* Premultiplied, a texel's full brightness is its alpha. */
  const four full = level_of(texels, 24), factor = value_at(ramp, row, 3, steps, w);
  four alpha = four_clamp(full * factor, zero, four_splat(255));
  four_ints kept = {-1, -1, -1, -1};
  if (filler->paint->has_cutoff) {
    kept = alpha >= filler->cutoff;
    alpha = four_splat(255);
  }
  const four scale = alpha / four_max(full, one);
  four_pixels pixels = channel_of(alpha, 24);
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    const four lit = level_of(texels, 16 - 8 * i) * value_at(ramp, row, i, steps, w);
    pixels |= channel_of(four_clamp(lit * scale, zero, alpha), 16 - 8 * i);
  }
  return pixels & (four_pixels)kept;
}

FOUR_INLINE four_pixels samples_at(const render_layer *layer, size_t at) {
  const uint32_t shown = layer->pixels[at];
  return layer->split[at] && pixels_mean(layer->samples[at]) == shown ? layer->samples[at]
                                                                      : pixels_splat(shown);
}

FOUR_INLINE void store_samples(const render_layer *layer, size_t at, four_pixels samples) {
  layer->samples[at] = samples;
  layer->split[at] = true;
  layer->pixels[at] = pixels_mean(samples);
}

/* Adds four pixels to the samples that lie at just their depth. Alpha stays as it is, and no
   premultiplied channel may pass it. */
FOUR_INLINE void add_light(const render_layer *layer, size_t at, const four_ints covered[4],
                           const four nearness[4], const four stored[4], four_pixels pixels) {
  for (size_t k = 0; k < 4; k++) {
    if (!four_any(covered[k]))
      continue;
    const four_pixels old = samples_at(layer, at + k);
    const four_pixels light =
        pixels_splat(pixels[k]) & (four_pixels)(covered[k] & (nearness[k] == stored[k]));
    four_pixels sum = old & 0xff000000U;
    for (int shift = 0; shift < 24; shift += 8)
      sum |= channel_of(four_min(level_of(old, shift) + level_of(light, shift), level_of(old, 24)),
                        shift);
    store_samples(layer, at + k, sum);
  }
}

FOUR_INLINE void lay_samples(const render_layer *layer, size_t at, four_ints covered,
                             uint32_t pixel) {
  const bool opaque = pixel >> 24 == 255;
  if (opaque && four_all(covered)) {
    layer->pixels[at] = pixel;
    layer->split[at] = false;
    return;
  }
  store_samples(layer, at,
                pixels_over(pixels_splat(pixel) & (four_pixels)covered, samples_at(layer, at)));
}

/* Lays down four pixels that are wholly covered, unless one is dropped or needs its samples. */
FOUR_INLINE bool lay_whole(const render_layer *layer, size_t at, four_pixels pixels) {
  static const bool whole[4] = {0};
  if (!four_all(pixels >> 24 == 255)) {
    if (four_any(pixels == 0) || memcmp(layer->split + at, whole, sizeof whole) != 0)
      return false;
    pixels = pixels_over(pixels, pixels_load(layer->pixels + at));
  }
  pixels_store(layer->pixels + at, pixels);
  memcpy(layer->split + at, whole, sizeof whole);
  return true;
}

void render_paint_row(const render_filler *filler, const render_ramp *ramp, const render_row *row) {
  const render_layer layer = *render_top(filler->canvas);
  const four_ints first = row->first, end = row->end;
  const bool write_depth = filler->paint->write_depth, emissive = filler->paint->emissive;
  size_t at = (size_t)row->y * (size_t)filler->canvas->width + (size_t)row->left;
  /* Lanes past the row's end shade its last pixel again, whose texels are in the cache. */
  const four last = four_splat((float)(row->right - row->left - 1));
  four steps = {0, 1, 2, 3};
  for (int x = row->left; x < row->right; x += 4, at += 4, steps += 4) {
    four *stored = filler->canvas->nearness + at, nearness[4];
    const four centres = linear_at(ramp, row, RENDER_NEARNESS, steps);
    four_ints covered[4];
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
      nearness[k] = ramp->sample_nearness + centres[k];
      covered[k] = (first <= x + k) & (end > x + k) & (nearness[k] >= stored[k]);
    }
    if (!four_any(covered[0] | covered[1] | covered[2] | covered[3]))
      continue;
    const four_pixels pixels = shade(filler, ramp, row, four_min(steps, last));
    if (emissive) {
      add_light(&layer, at, covered, nearness, stored, pixels);
      continue;
    }
    if (four_all(covered[0] & covered[1] & covered[2] & covered[3]) &&
        lay_whole(&layer, at, pixels)) {
      if (write_depth)
        memcpy(stored, nearness, sizeof nearness);
      continue;
    }
    for (int k = 0; k < 4; k++) {
      if (!pixels[k] || !four_any(covered[k]))
        continue;
      if (write_depth)
        stored[k] = four_select(covered[k], nearness[k], stored[k]);
      lay_samples(&layer, at + (size_t)k, covered[k], pixels[k]);
    }
  }
}
