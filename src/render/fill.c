/* Multisampling, as a GPU does it: cover and depth are worked out at four samples in each pixel,
   and the colour once, at its centre. With no multisampling all four samples lie at the centre. */
#include "render/row.h"

#include <float.h>
#include <math.h>

enum { CENTRE = RENDER_SUBPIXELS / 2 };

/* In subpixels from the pixel's top left. The second is the standard pattern for four samples. */
static const double SAMPLE_X[2][4] = {{CENTRE, CENTRE, CENTRE, CENTRE}, {96, 224, 32, 160}};
static const double SAMPLE_Y[2][4] = {{CENTRE, CENTRE, CENTRE, CENTRE}, {32, 96, 160, 224}};

typedef struct triangle {
  const render_corner *top, *middle, *bottom;
  bool middle_is_left;
  double at_top[RENDER_LINEARS], across[RENDER_LINEARS], down[RENDER_LINEARS]; /* for a pixel */
} triangle;

render_filler render_filler_for(render_canvas *canvas, const render_paint *paint) {
  /* Less a hair, so that an alpha which equals the cutoff passes however it was rounded. */
  render_filler filler = {.canvas = canvas,
                          .paint = paint,
                          .cutoff = (float)(fmin(fmax(paint->cutoff, 0), 2) * 255 - 1e-3)};
  const render_texture *texture = paint->texture;
  if (texture)
    filler.sampler =
        (render_sampler){texture, paint->smooth,
                         sampler_axis_for(texture->width, paint->wrap_u, paint->has_source,
                                          paint->source[0], paint->source[2]),
                         sampler_axis_for(texture->height, paint->wrap_v, paint->has_source,
                                          paint->source[1], paint->source[3])};
  return filler;
}

static int least(int a, int b) { return a < b ? a : b; }
static int most(int a, int b) { return a > b ? a : b; }

static void linears_of(const render_corner *c, double scale, double out[RENDER_LINEARS]) {
  const double q = c->q * scale;
  for (int i = 0; i < RENDER_VALUES; i++)
    out[i] = c->values[i] * q;
  out[RENDER_Q] = q;
  out[RENDER_NEARNESS] = c->nearness;
}

/* Twice the area, which is positive if the corners run clockwise. */
static double turn(const render_corner *a, const render_corner *b, const render_corner *c) {
  return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

/* Only the ratios of q matter, and scaled by this they fit floats. */
static double scale_of(const triangle *t) { return 1 / (t->top->q + t->middle->q + t->bottom->q); }

static void set_slopes(triangle *t) {
  const render_corner *a = t->top, *b = t->middle, *c = t->bottom;
  const double scale = scale_of(t), per_area = RENDER_SUBPIXELS / turn(a, b, c);
  double at_b[RENDER_LINEARS], at_c[RENDER_LINEARS];
  linears_of(a, scale, t->at_top);
  linears_of(b, scale, at_b);
  linears_of(c, scale, at_c);
  const double bx = (b->x - a->x) * per_area, by = (b->y - a->y) * per_area;
  const double cx = (c->x - a->x) * per_area, cy = (c->y - a->y) * per_area;
  for (int i = 0; i < RENDER_LINEARS; i++) {
    const double to_b = at_b[i] - t->at_top[i], to_c = at_c[i] - t->at_top[i];
    t->across[i] = to_b * cy - to_c * by;
    t->down[i] = to_c * bx - to_b * cx;
  }
}

static void set_ramp(const triangle *t, bool multisampled, render_ramp *ramp) {
  const render_corner *a = t->top, *b = t->middle, *c = t->bottom;
  for (int i = 0; i < RENDER_LINEARS; i++)
    ramp->across[i] = four_splat((float)t->across[i]);
  for (int s = 0; s < 4; s++)
    ramp->sample_nearness[s] =
        (float)(((SAMPLE_X[multisampled][s] - CENTRE) * t->across[RENDER_NEARNESS] +
                 (SAMPLE_Y[multisampled][s] - CENTRE) * t->down[RENDER_NEARNESS]) /
                RENDER_SUBPIXELS);
  ramp->one_color = true;
  for (int i = 0; i < RENDER_VALUES; i++) {
    const four at_a = four_splat(a->values[i]), at_b = four_splat(b->values[i]),
               at_c = four_splat(c->values[i]);
    const four low = four_min(at_a, four_min(at_b, at_c));
    four high = four_max(at_a, four_max(at_b, at_c));
    if (i < RENDER_U)
      ramp->one_color &= low[0] == high[0];
    else /* just short of the highest, since a UV of 1 wraps to the texture's other side */
      high = four_max(high - (four_max(high, -high) + 1) * FLT_EPSILON, low);
    ramp->low[i] = low;
    ramp->high[i] = high;
  }
  const double low_q = a->q < b->q ? a->q : b->q;
  ramp->low_q = four_splat((float)((low_q < c->q ? low_q : c->q) * scale_of(t)) / 2 + FLT_MIN);
}

typedef double four_doubles __attribute__((vector_size(32)));

/* For each sample of row y, the first pixel where it is on the edge or right of it, within the
   canvas. A quotient of floats finds the nearest pixel, and exact products say on which side of
   that the edge lies. So an edge is the same for both of its triangles, and a sample on it goes to
   the one on the right. It has no meaning for a sample above or below the edge. */
FOUR_INLINE four past_edge(const render_canvas *canvas, const render_corner *from,
                           const render_corner *to, int y) {
  four_doubles xs, ys;
  memcpy(&xs, SAMPLE_X[canvas->multisampled], sizeof xs);
  memcpy(&ys, SAMPLE_Y[canvas->multisampled], sizeof ys);
  const double height = to->y - from->y, per_pixel = height * RENDER_SUBPIXELS;
  const four_doubles reach =
      (from->x - xs) * height + (ys + (y * RENDER_SUBPIXELS - from->y)) * (to->x - from->x);
  const four zero = {0}, width = four_splat((float)canvas->width);
  const four_ints nearest = four_truncate(
      four_clamp(__builtin_convertvector(reach, four) / (float)per_pixel + 0.5F, zero, width));
  const four_doubles rest = reach - __builtin_convertvector(nearest, four_doubles) * per_pixel;
  return four_min(four_from(nearest - (__builtin_convertvector(rest, four) > 0)), width);
}

/* Gives false if the triangle covers no sample of row y. */
static bool set_cover(const render_canvas *canvas, const triangle *t, int y, render_row *row) {
  const double *ys = SAMPLE_Y[canvas->multisampled];
  const four_ints down =
      (four_ints){(int)ys[0], (int)ys[1], (int)ys[2], (int)ys[3]} + y * RENDER_SUBPIXELS;
  const four straight = past_edge(canvas, t->top, t->bottom, y);
  const four bent = four_select(down < (int)t->middle->y, past_edge(canvas, t->top, t->middle, y),
                                past_edge(canvas, t->middle, t->bottom, y));
  const four_ints left = (four_ints){0} - (int)t->middle_is_left;
  four first = four_select(left, bent, straight), end = four_select(left, straight, bent);
  const four_ints covers = (down >= (int)t->top->y) & (down < (int)t->bottom->y) & (first < end);
  if (!four_any(covers))
    return false;
  row->first = four_truncate(four_select(covers, first, four_splat((float)canvas->width)));
  row->end = four_truncate(end) & covers;
  row->y = y;
  row->left = least(least(row->first[0], row->first[1]), least(row->first[2], row->first[3]));
  row->right = most(most(row->end[0], row->end[1]), most(row->end[2], row->end[3]));
  return true;
}

static void set_start(const triangle *t, render_row *row) {
  const double dx = row->left + 0.5 - t->top->x / RENDER_SUBPIXELS;
  const double dy = row->y + 0.5 - t->top->y / RENDER_SUBPIXELS;
  for (int i = 0; i < RENDER_LINEARS; i++)
    row->start[i] = (float)(t->at_top[i] + dx * t->across[i] + dy * t->down[i]);
}

static void order(const render_corner **upper, const render_corner **lower) {
  /* Indexed, since a branch here cannot be foreseen. */
  const render_corner *both[2] = {*upper, *lower};
  const bool swapped = both[0]->y > both[1]->y;
  *upper = both[swapped];
  *lower = both[!swapped];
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
  t.middle_is_left = turn(a, b, c) < 0;
  const render_area area = area_of(canvas, &t);
  if (area.left >= area.right || area.top >= area.bottom)
    return;
  render_ramp ramp;
  bool begun = false; /* many of a distant model's triangles cover no sample */
  for (int y = area.top; y < area.bottom; y++) {
    render_row row;
    if (!set_cover(canvas, &t, y, &row))
      continue;
    if (!begun) {
      begun = true;
      render_include(&render_top(canvas)->used, area);
      render_include(&canvas->deep, area);
      set_slopes(&t);
      set_ramp(&t, canvas->multisampled, &ramp);
    }
    set_start(&t, &row);
    render_paint_row(filler, &ramp, &row);
  }
}
