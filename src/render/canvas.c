#include "render/canvas.h"

#include <math.h>

/* Shapes narrower than this many pixels cover nothing, and upset cairo's inverse transform. */
static const double THINNEST = 1e-4;

anim_status render_push(render_canvas *canvas, anim_error *err) {
  if (canvas->depth == RENDER_MAX_DEPTH)
    return anim_fail(err, ANIM_LIMIT, "past the limit of %d pushes with no pop", RENDER_MAX_DEPTH);
  canvas->saved[canvas->depth++] = canvas->state;
  return ANIM_OK;
}

anim_status render_pop(render_canvas *canvas, anim_error *err) {
  if (canvas->depth == 0)
    return anim_fail(err, ANIM_INVALID, "there are more pops than pushes");
  canvas->state = canvas->saved[--canvas->depth];
  return ANIM_OK;
}

anim_status render_transform(render_canvas *canvas, const cairo_matrix_t *change, anim_error *err) {
  cairo_matrix_t m;
  cairo_matrix_multiply(&m, change, &canvas->state.transform);
  if (!isfinite(m.xx * m.xx + m.xy * m.xy + m.yx * m.yx + m.yy * m.yy + m.x0 * m.x0 + m.y0 * m.y0))
    return anim_fail(err, ANIM_INVALID, "the transform would be too large");
  canvas->state.transform = m;
  return ANIM_OK;
}

static void widen(render_box *box, double x, double y) {
  *box = (render_box){fmin(box->left, x), fmin(box->top, y), fmax(box->right, x),
                      fmax(box->bottom, y)};
}

static const render_box NO_BOX = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static render_box transformed(render_box box, const cairo_matrix_t *m) {
  render_box result = NO_BOX;
  for (int corner = 0; corner < 4; corner++) {
    double x = corner & 1 ? box.right : box.left, y = corner & 2 ? box.bottom : box.top;
    cairo_matrix_transform_point(m, &x, &y);
    if (isnan(x) || isnan(y))
      return (render_box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    widen(&result, x, y);
  }
  return result;
}

anim_status render_begin(render_canvas *canvas, render_box box, cairo_t **out, anim_error *err) {
  const cairo_matrix_t *m = &canvas->state.transform;
  const double *color = canvas->state.color;
  const render_box shown = transformed(box, m);
  const double area = fabs(m->xx * m->yy - m->xy * m->yx);
  const double stretch = fmax(hypot(m->xx, m->yx), hypot(m->xy, m->yy));
  const double side = fmax(box.right - box.left, box.bottom - box.top);
  *out = NULL;
  if (shown.right <= 0 || shown.bottom <= 0 || shown.left >= canvas->width ||
      shown.top >= canvas->height || !isnormal(area) || side * area / stretch < THINNEST)
    return ANIM_OK;
  if (fmax(fmax(-shown.left, -shown.top), fmax(shown.right, shown.bottom)) > RENDER_MAX_REACH)
    return anim_fail(err, ANIM_LIMIT, "the shape reaches past the limit of %d pixels",
                     RENDER_MAX_REACH);
  /* A pixel wider, for rounding. */
  render_include(&render_top(canvas)->used,
                 (render_area){(int)fmax(shown.left - 1, 0), (int)fmax(shown.top - 1, 0),
                               (int)fmin(shown.right + 2, canvas->width),
                               (int)fmin(shown.bottom + 2, canvas->height)});
  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      (unsigned char *)render_top(canvas)->pixels, CAIRO_FORMAT_ARGB32, canvas->width,
      canvas->height, canvas->width * 4);
  *out = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_set_matrix(*out, m);
  const double lit = render_brightness(canvas, false);
  cairo_set_source_rgba(*out, lit * color[0], lit * color[1], lit * color[2], color[3]);
  return ANIM_OK;
}

anim_status render_end(cairo_t *cr, anim_error *err) {
  const cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (status == CAIRO_STATUS_SUCCESS)
    return ANIM_OK;
  return anim_fail(err, status == CAIRO_STATUS_NO_MEMORY ? ANIM_NO_MEMORY : ANIM_INVALID, "%s",
                   cairo_status_to_string(status));
}

static anim_status begin_points(render_canvas *canvas, const double *points, size_t count,
                                double margin, cairo_t **out, anim_error *err) {
  render_box box = NO_BOX;
  for (size_t i = 0; i < count; i++)
    widen(&box, points[2 * i], points[2 * i + 1]);
  box = (render_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
  ANIM_TRY(render_begin(canvas, box, out, err));
  for (size_t i = 0; *out && i < count; i++)
    cairo_line_to(*out, points[2 * i], points[2 * i + 1]);
  return ANIM_OK;
}

anim_status render_line(render_canvas *canvas, const double *points, size_t count, double width,
                        anim_error *err) {
  cairo_t *cr;
  ANIM_TRY(begin_points(canvas, points, count, width / 2, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_set_line_width(cr, width);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cr);
  return render_end(cr, err);
}

anim_status render_polygon(render_canvas *canvas, const double *points, size_t count,
                           anim_error *err) {
  cairo_t *cr;
  ANIM_TRY(begin_points(canvas, points, count, 0, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_fill(cr);
  return render_end(cr, err);
}

anim_status render_circle(render_canvas *canvas, double x, double y, double radius,
                          anim_error *err) {
  cairo_t *cr;
  ANIM_TRY(
      render_begin(canvas, (render_box){x - radius, y - radius, x + radius, y + radius}, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_set_tolerance(cr, 0.02);
  cairo_arc(cr, x, y, radius, 0, 2 * M_PI);
  cairo_fill(cr);
  return render_end(cr, err);
}

static uint32_t straightened(uint32_t pixel) {
  const uint32_t alpha = pixel >> 24;
  uint32_t straight = alpha;
  for (int shift = 16; shift >= 0; shift -= 8)
    straight =
        straight << 8 | (alpha ? ((pixel >> shift & 255) * 255 + alpha / 2) / alpha & 255 : 0);
  return straight;
}

/* Red goes to the low byte, which is the first in memory. */
FOUR_INLINE four_pixels to_rgba(four_pixels pixels) {
  if (!four_all((pixels >> 24 == 255) | (pixels == 0)))
    pixels = (four_pixels){straightened(pixels[0]), straightened(pixels[1]),
                           straightened(pixels[2]), straightened(pixels[3])};
  const four_pixels blue_red = (four_pixels)pixels_blue_red(pixels);
  return (pixels & 0xff00ff00) | blue_red << 16 | blue_red >> 16;
}

anim_status render_picture(const render_canvas *canvas, const anim_image *into, anim_error *err) {
  if (canvas->groups > 0)
    return anim_fail(err, ANIM_INVALID, "a group is still open");
  if (into->width != canvas->width || into->height != canvas->height)
    return anim_fail(err, ANIM_INVALID, "into: expected an image of %d x %d pixels, got %d x %d",
                     canvas->width, canvas->height, into->width, into->height);
  const size_t count = (size_t)canvas->width * (size_t)canvas->height;
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const four_pixels rgba = to_rgba(pixels_load(canvas->pixels + i));
    memcpy(into->pixels + 4 * i, &rgba, sizeof rgba);
  }
  for (; i < count; i++) {
    const uint32_t rgba = to_rgba(pixels_splat(canvas->pixels[i]))[0];
    memcpy(into->pixels + 4 * i, &rgba, sizeof rgba);
  }
  return ANIM_OK;
}
