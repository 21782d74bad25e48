/* Multisampling, as a GPU does it: cover and depth are worked out at four samples in each pixel,
   and the colour once, at its centre. With no multisampling all four samples lie at the centre. */
#include "render/fill.h"

#include <float.h>
#include <limits.h>
#include <math.h>

enum { CENTRE = RENDER_SUBPIXELS / 2 };

/* In subpixels from the pixel's top left. The second is the standard pattern for four samples. */
static const double SAMPLE_X[2][4] = {{CENTRE, CENTRE, CENTRE, CENTRE}, {96, 224, 32, 160}};
static const double SAMPLE_Y[2][4] = {{CENTRE, CENTRE, CENTRE, CENTRE}, {32, 96, 160, 224}};

/* What is linear on the canvas: b, g, r and a times q, in the order of a pixel's bytes; u and v
   times q; q; and the nearness. */
enum { LINEAR_Q = 6, LINEAR_NEARNESS = 7, LINEARS = 8 };

typedef struct triangle {
  const render_corner *top, *middle, *bottom;
  bool middle_is_left;
  double at_top[LINEARS], across[LINEARS], down[LINEARS]; /* slopes are for a pixel */
  four sample_nearness;                                   /* less that of the centre */
  /* A centre may lie outside the triangle, where its values would run wild. */
  four low_color, high_color, low_uv, high_uv;
  float low_q;
} triangle;

/* For each sample, the pixels of a row from `first` and before `end`. */
typedef struct span {
  four_ints first, end;
  int left, right; /* round all four */
} span;

render_filler render_filler_for(render_canvas *canvas, const render_paint *paint) {
  /* Less a hair, so that an alpha which equals the cutoff passes however it was rounded. */
  render_filler filler = {.canvas = canvas,
                          .paint = paint,
                          .cutoff = (float)(fmin(fmax(paint->cutoff, 0), 2) * 255 - 1e-3)};
  if (paint->texture)
    filler.sampler =
        sampler_for(paint->texture, paint->has_source ? paint->source : NULL, paint->smooth);
  return filler;
}

static int least(int a, int b) { return a < b ? a : b; }
static int most(int a, int b) { return a > b ? a : b; }

static int ceiling(double value) {
  const int whole = (int)value;
  return whole + (whole < value);
}

static four color_of(const render_corner *c) {
  return (four){c->values[2], c->values[1], c->values[0], c->values[3]};
}

static four uv_of(const render_corner *c) {
  return (four){c->values[RENDER_U], c->values[RENDER_U + 1]};
}

static void linears_of(const render_corner *c, double scale, double out[LINEARS]) {
  const double q = c->q * scale;
  const four color = color_of(c);
  for (int i = 0; i < 4; i++)
    out[i] = color[i] * q;
  for (int i = RENDER_U; i < RENDER_VALUES; i++)
    out[i] = c->values[i] * q;
  out[LINEAR_Q] = q;
  out[LINEAR_NEARNESS] = c->nearness;
}

/* Twice the area, which is positive if the corners run clockwise. */
static double turn(const render_corner *a, const render_corner *b, const render_corner *c) {
  return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

static void set_slopes(triangle *t, bool multisampled) {
  const render_corner *a = t->top, *b = t->middle, *c = t->bottom;
  /* Only the ratios of q matter, and these fit floats. */
  const double scale = 1 / (a->q + b->q + c->q), per_area = RENDER_SUBPIXELS / turn(a, b, c);
  double at_b[LINEARS], at_c[LINEARS];
  linears_of(a, scale, t->at_top);
  linears_of(b, scale, at_b);
  linears_of(c, scale, at_c);
  const double bx = (b->x - a->x) * per_area, by = (b->y - a->y) * per_area;
  const double cx = (c->x - a->x) * per_area, cy = (c->y - a->y) * per_area;
  for (int i = 0; i < LINEARS; i++) {
    const double to_b = at_b[i] - t->at_top[i], to_c = at_c[i] - t->at_top[i];
    t->across[i] = to_b * cy - to_c * by;
    t->down[i] = to_c * bx - to_b * cx;
  }
  for (int s = 0; s < 4; s++)
    t->sample_nearness[s] =
        (float)(((SAMPLE_X[multisampled][s] - CENTRE) * t->across[LINEAR_NEARNESS] +
                 (SAMPLE_Y[multisampled][s] - CENTRE) * t->down[LINEAR_NEARNESS]) /
                RENDER_SUBPIXELS);
  t->middle_is_left = per_area < 0;
  const double low_q = a->q < b->q ? a->q : b->q;
  t->low_q = (float)((low_q < c->q ? low_q : c->q) * scale) / 2 + FLT_MIN;
}

static void set_ranges(triangle *t) {
  const render_corner *a = t->top, *b = t->middle, *c = t->bottom;
  t->low_color = four_min(color_of(a), four_min(color_of(b), color_of(c)));
  t->high_color = four_max(color_of(a), four_max(color_of(b), color_of(c)));
  t->low_uv = four_min(uv_of(a), four_min(uv_of(b), uv_of(c)));
  /* Just short of the highest, since a UV of 1 wraps to the texture's other side. */
  const four high = four_max(uv_of(a), four_max(uv_of(b), uv_of(c)));
  t->high_uv = four_max(high - (four_max(high, -high) + 1) * FLT_EPSILON, t->low_uv);
}

/* The first pixel whose sample is on the edge or right of it. The products are exact, so an edge is
   the same for both of its triangles, and a sample on it goes to the one on the right. */
static int past_edge(const render_corner *from, const render_corner *to, double x, double y) {
  const double height = to->y - from->y;
  return ceiling(((from->x - x) * height + (y - from->y) * (to->x - from->x)) /
                 (height * RENDER_SUBPIXELS));
}

static span span_of(const render_canvas *canvas, const triangle *t, int row) {
  int first[4] = {0}, end[4] = {0}, left = INT_MAX, right = 0;
#pragma GCC unroll 4
  for (int s = 0; s < 4; s++) {
    const double x = SAMPLE_X[canvas->multisampled][s];
    const double y = SAMPLE_Y[canvas->multisampled][s] + row * RENDER_SUBPIXELS;
    if (y < t->top->y || y >= t->bottom->y)
      continue;
    const int straight = past_edge(t->top, t->bottom, x, y);
    const int bent = y < t->middle->y ? past_edge(t->top, t->middle, x, y)
                                      : past_edge(t->middle, t->bottom, x, y);
    first[s] = t->middle_is_left ? bent : straight;
    end[s] = t->middle_is_left ? straight : bent;
    left = least(left, first[s]);
    right = most(right, end[s]);
  }
  return (span){{first[0], first[1], first[2], first[3]},
                {end[0], end[1], end[2], end[3]},
                most(left, 0),
                least(right, canvas->width)};
}

/* Texel times colour, as a pixel. 0 means that it is dropped. */
static inline uint32_t shade(const render_filler *filler, uint32_t texel, four color) {
  const four levels = four_from((four_ints){(int)(texel & 255), (int)(texel >> 8 & 255),
                                            (int)(texel >> 16 & 255), (int)(texel >> 24)});
  four lit = four_clamp(levels * color, four_splat(0), four_splat(levels[3]));
  if (filler->paint->has_cutoff) {
    if (lit[3] < filler->cutoff)
      return 0;
    if (texel >> 24 != 255)
      lit *= texel ? 255 / levels[3] : 0;
    lit[3] = 255;
  } else if (color[3] < 1) {
    const float alpha = color[3] > 0 ? color[3] : 0;
    lit *= (four){alpha, alpha, alpha, 1};
  }
  const four_ints out = four_truncate(lit + 0.5F);
  return (uint32_t)out[0] | (uint32_t)out[1] << 8 | (uint32_t)out[2] << 16 | (uint32_t)out[3] << 24;
}

static inline uint32_t mean(const uint32_t samples[4]) {
  return pixel_gather(pixel_shrink(pixel_spread(samples[0]) + pixel_spread(samples[1]) +
                                       pixel_spread(samples[2]) + pixel_spread(samples[3]),
                                   2));
}

static inline void lay(const render_layer *layer, size_t at, four_ints covered, uint32_t pixel) {
  const bool opaque = pixel >> 24 == 255;
  uint32_t *shown = &layer->pixels[at], *samples = layer->samples[at];
  if (four_all(covered) && (opaque || !layer->split[at])) {
    *shown = opaque ? pixel : pixel_over(pixel, *shown);
    layer->split[at] = false;
    return;
  }
  const bool kept = layer->split[at] && mean(samples) == *shown;
#pragma GCC unroll 4
  for (int s = 0; s < 4; s++) {
    const uint32_t old = kept ? samples[s] : *shown, mask = (uint32_t)covered[s];
    samples[s] = ((opaque ? pixel : pixel_over(pixel, old)) & mask) | (old & ~mask);
  }
  *shown = mean(samples);
  layer->split[at] = true;
}

static four narrowed(const double *v) {
  return (four){(float)v[0], (float)v[1], (float)v[2], (float)v[3]};
}

static void fill_row(const render_filler *filler, const triangle *t, int row, const span *cover) {
  const render_layer layer = *render_top(filler->canvas);
  const double dx = cover->left + 0.5 - t->top->x / RENDER_SUBPIXELS;
  const double dy = row + 0.5 - t->top->y / RENDER_SUBPIXELS;
  double start[LINEARS];
  for (int i = 0; i < LINEARS; i++)
    start[i] = t->at_top[i] + dx * t->across[i] + dy * t->down[i];
  const four color = narrowed(start), color_step = narrowed(t->across);
  const four rest = narrowed(start + 4), rest_step = narrowed(t->across + 4);
  const size_t row_start = (size_t)row * (size_t)filler->canvas->width;
  for (int x = cover->left; x < cover->right; x++) {
    const size_t at = row_start + (size_t)x;
    const float steps = (float)(x - cover->left);
    const four here = rest + rest_step * steps; /* u and v times q, q, and the nearness */
    const four nearness = t->sample_nearness + here[3];
    four *stored = &filler->canvas->nearness[at];
    const four_ints covered = (cover->first <= x) & (cover->end > x) & (nearness >= *stored);
    if (!four_any(covered))
      continue;
    const float w = 1 / (here[2] > t->low_q ? here[2] : t->low_q);
    const uint32_t texel =
        filler->sampler.pixels
            ? sampler_read(&filler->sampler, four_clamp(here * w, t->low_uv, t->high_uv))
            : UINT32_MAX;
    const uint32_t pixel = shade(
        filler, texel, four_clamp((color + color_step * steps) * w, t->low_color, t->high_color));
    if (!pixel)
      continue;
    if (filler->paint->write_depth)
      *stored = four_select(covered, nearness, *stored);
    lay(&layer, at, covered, pixel);
  }
}

static void order(const render_corner **upper, const render_corner **lower) {
  const render_corner *a = *upper, *b = *lower;
  *upper = a->y <= b->y ? a : b;
  *lower = a->y <= b->y ? b : a;
}

/* The pixels that the triangle may touch. */
static render_area area_of(const render_canvas *canvas, const triangle *t) {
  const int a = (int)t->top->x, b = (int)t->middle->x, c = (int)t->bottom->x;
  return (render_area){
      most(least(a, least(b, c)) / RENDER_SUBPIXELS, 0), most((int)t->top->y / RENDER_SUBPIXELS, 0),
      least((most(a, most(b, c)) + RENDER_SUBPIXELS - 1) / RENDER_SUBPIXELS, canvas->width),
      least(((int)t->bottom->y + RENDER_SUBPIXELS - 1) / RENDER_SUBPIXELS, canvas->height)};
}

void render_fill(const render_filler *filler, const render_corner *a, const render_corner *b,
                 const render_corner *c) {
  render_canvas *canvas = filler->canvas;
  const double clockwise = turn(a, b, c);
  if (clockwise == 0 || (clockwise > 0 && filler->paint->cull))
    return;
  order(&a, &b);
  order(&b, &c);
  order(&a, &b);
  triangle t;
  t.top = a, t.middle = b, t.bottom = c;
  const render_area area = area_of(canvas, &t);
  if (area.left >= area.right || area.top >= area.bottom)
    return;
  render_include(&render_top(canvas)->used, area);
  render_include(&canvas->deep, area);
  set_slopes(&t, canvas->multisampled);
  set_ranges(&t);
  for (int row = area.top; row < area.bottom; row++) {
    const span cover = span_of(canvas, &t, row);
    if (cover.left < cover.right)
      fill_row(filler, &t, row, &cover);
  }
}
