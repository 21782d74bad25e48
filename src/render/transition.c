#include "render/transition.h"
#include "core/base/memory.h"

anim_status render_pop_texture(render_canvas *canvas, render_texture **out, anim_error *err) {
  if (canvas->groups == 0)
    return anim_fail(err, ANIM_INVALID, "no group is open");
  const size_t bytes = (size_t)canvas->width * (size_t)canvas->height * sizeof(uint32_t);
  render_texture *texture = anim_alloc(1, sizeof *texture + bytes);
  if (!texture)
    return anim_no_memory(err);
  texture->width = canvas->width;
  texture->height = canvas->height;
  memcpy(texture->pixels, render_top(canvas)->pixels, bytes);
  render_drop_group(canvas);
  *out = texture;
  return ANIM_OK;
}

/* One row of a picture. */
typedef struct row {
  const uint32_t *pixels;
  int width, offset; /* a row that lies outside the picture has no width */
} row;

static row row_of(const render_canvas *canvas, const uint32_t *pixels, int y, int dx, int dy) {
  if (!pixels || y < dy || y - dy >= canvas->height)
    return (row){0};
  return (row){pixels + (size_t)(y - dy) * (size_t)canvas->width, canvas->width, dx};
}

/* Past either end a row is transparent. */
FOUR_INLINE four_pixels row_load(row from, int x) {
  x -= from.offset;
  if (x >= 0 && x + 4 <= from.width)
    return pixels_load(from.pixels + x);
  uint32_t pixels[4] = {0};
  for (int i = 0; i < 4; i++)
    if (x + i >= 0 && x + i < from.width)
      pixels[i] = from.pixels[x + i];
  return pixels_load(pixels);
}

/* In 0..1020: red, blue and twice the green, which is near enough to luma. */
FOUR_INLINE four brightness(four_pixels p) {
  return four_from((four_ints)((p & 255) + (p >> 7 & 510) + (p >> 16 & 255)));
}

/* `share` is in 0..256, so no sum passes 16 bits. */
FOUR_INLINE four_pixels mix(four_pixels a, four_pixels b, four_pixels share) {
  const four_pairs of_b = pixels_twice(share), of_a = 256 - of_b;
  return pixels_join((pixels_blue_red(a) * of_a + pixels_blue_red(b) * of_b + 128) >> 8,
                     (pixels_green_alpha(a) * of_a + pixels_green_alpha(b) * of_b + 128) >> 8);
}

static void mix_row(row before, row after, row mask, row below, uint32_t *to, double dy,
                    const render_transition_opts *opts) {
  const float level = (float)(256 * (opts->level + (opts->down + opts->radial * dy) * dy) + 0.5);
  const float across = (float)(256 * opts->across), radial = (float)(256 * opts->radial);
  const float gain = (float)(256 * opts->gain / 1020), first = (float)(0.5 - opts->x);
  four column = {0, 1, 2, 3};
  for (int x = 0; x < below.width; x += 4, column += 4) {
    const four dx = column + first;
    four shares = level + (across + radial * dx) * dx;
    if (mask.width)
      shares += gain * brightness(row_load(mask, x));
    shares = four_clamp(shares, four_splat(0), four_splat(256));
    four_pixels mixed =
        mix(row_load(before, x), row_load(after, x), (four_pixels)four_truncate(shares));
    if (four_any((four_ints)(~mixed >> 24)))
      mixed = pixels_over(mixed, row_load(below, x));
    if (x + 4 <= below.width)
      pixels_store(to + x, mixed);
    else
      memcpy(to + x, &(four_pixels[]){mixed}, (size_t)(below.width - x) * sizeof *to);
  }
}

static bool fits(const render_canvas *canvas, const render_texture *texture) {
  return !texture || (texture->width == canvas->width && texture->height == canvas->height);
}

anim_status render_pop_transition(render_canvas *canvas, const render_texture *before,
                                  const render_texture *mask, const render_transition_opts *opts,
                                  anim_error *err) {
  const int groups = 1 + !before + (opts->gain != 0 && !mask);
  if (canvas->groups < groups)
    return anim_fail(err, ANIM_INVALID, "expected %d open groups, got %d", groups, canvas->groups);
  if (!fits(canvas, before) || !fits(canvas, mask))
    return anim_fail(err, ANIM_INVALID, "expected textures of the canvas's size");
  render_layer *below = render_top(canvas) - groups;
  const uint32_t *earlier = before ? before->pixels : below[2].pixels;
  const uint32_t *levels = opts->gain == 0 ? NULL : mask ? mask->pixels : below[groups].pixels;
  for (int y = 0; y < canvas->height; y++)
    mix_row(row_of(canvas, earlier, y, opts->before_x, opts->before_y),
            row_of(canvas, below[1].pixels, y, opts->after_x, opts->after_y),
            row_of(canvas, levels, y, 0, 0), row_of(canvas, below->pixels, y, 0, 0),
            below->pixels + (size_t)y * (size_t)canvas->width, y + 0.5 - opts->y, opts);
  below->used = (render_area){0, 0, canvas->width, canvas->height};
  for (int i = 0; i < groups; i++)
    render_drop_group(canvas);
  return ANIM_OK;
}
