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

/* Rows are mixed in spans. Most spans show only one picture, or have one share throughout. */
enum { SPAN = 128 };

/* The span that starts at x: in place, or in `room` if it reaches past an end, which is
 * transparent. */
static const uint32_t *span_of(row from, int x, uint32_t room[SPAN]) {
  x -= from.offset;
  if (x >= 0 && x + SPAN <= from.width)
    return from.pixels + x;
  const int first = x < 0 ? -x : 0, end = from.width - x < SPAN ? from.width - x : SPAN;
  memset(room, 0, SPAN * sizeof *room);
  if (first < end)
    memcpy(room + first, from.pixels + x + first, (size_t)(end - first) * sizeof *room);
  return room;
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

/* The formula's terms along one row, scaled to give shares in 0..256. */
typedef struct terms {
  float level, across, radial, gain;
} terms;

FOUR_INLINE four_pixels shares_at(terms of, four dx, four mask) {
  const four shares = of.level + (of.across + of.radial * dx) * dx + of.gain * mask;
  return (four_pixels)four_truncate(four_clamp(shares, four_splat(0), four_splat(256)));
}

/* The share of a whole span, or -1 if that varies. It is most and least at the ends or the vertex,
   and where the mask is darkest and brightest. */
static int common_share(terms of, float dx) {
  const float last = dx + SPAN - 1, vertex = of.radial != 0 ? -of.across / (2 * of.radial) : dx;
  const four places = four_clamp((four){dx, last, vertex, dx}, four_splat(dx), four_splat(last));
  const four_pixels dark = shares_at(of, places, four_splat(0)),
                    bright = shares_at(of, places, four_splat(1020));
  return four_any((dark != dark[0]) | (bright != dark[0])) ? -1 : (int)dark[0];
}

static void lay_span(const uint32_t *from, uint32_t *to, int count) {
  four_pixels all = pixels_load(from);
  for (int x = 4; x < SPAN; x += 4)
    all &= pixels_load(from + x);
  if (!four_any((four_ints)(~all >> 24)))
    memcpy(to, from, (size_t)count * sizeof *to);
  else
    render_lay_row(from, to, count, pixels_splat(UINT32_MAX));
}

static void mix_row(row before, row after, row mask, uint32_t *to, int width, double dy,
                    const render_transition_opts *opts) {
  const terms of = {(float)(256 * (opts->level + (opts->down + opts->radial * dy) * dy) + 0.5),
                    (float)(256 * opts->across), (float)(256 * opts->radial),
                    (float)(256 * opts->gain / 1020)};
  uint32_t rooms[3][SPAN], mixed[SPAN];
  for (int x = 0; x < width; x += SPAN) {
    const float first = (float)(x + 0.5 - opts->x);
    const int share = common_share(of, first), count = width - x < SPAN ? width - x : SPAN;
    if (share == 0 || share == 256) {
      lay_span(span_of(share == 0 ? before : after, x, rooms[0]), to + x, count);
      continue;
    }
    const uint32_t *a = span_of(before, x, rooms[0]), *b = span_of(after, x, rooms[1]);
    if (share > 0) {
      const four_pixels shares = pixels_splat((uint32_t)share);
      for (int i = 0; i < SPAN; i += 4)
        pixels_store(mixed + i, mix(pixels_load(a + i), pixels_load(b + i), shares));
    } else {
      const uint32_t *levels = span_of(mask, x, rooms[2]);
      four dx = (four){0, 1, 2, 3} + first;
      for (int i = 0; i < SPAN; i += 4, dx += 4)
        pixels_store(mixed + i, mix(pixels_load(a + i), pixels_load(b + i),
                                    shares_at(of, dx, brightness(pixels_load(levels + i)))));
    }
    lay_span(mixed, to + x, count);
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
            row_of(canvas, levels, y, 0, 0), below->pixels + (size_t)y * (size_t)canvas->width,
            canvas->width, y + 0.5 - opts->y, opts);
  below->used = (render_area){0, 0, canvas->width, canvas->height};
  for (int i = 0; i < groups; i++)
    render_drop_group(canvas);
  return ANIM_OK;
}
