#include "render/canvas.h"

#include <math.h>

/* Shapes narrower than this many pixels cover nothing, and upset cairo's inverse transform. */
static const double THINNEST = 1e-4;

size_t render_canvas_bytes(int width, int height) {
  return sizeof(render_canvas) + (size_t)width * (size_t)height * sizeof(uint32_t);
}

void render_canvas_init(render_canvas *canvas, int width, int height) {
  canvas->width = width;
  canvas->height = height;
  canvas->state = (render_state){{.xx = 1, .yy = 1}, {1, 1, 1, 1}};
}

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
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data((unsigned char *)canvas->pixels, CAIRO_FORMAT_ARGB32,
                                          canvas->width, canvas->height, canvas->width * 4);
  *out = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_set_matrix(*out, m);
  cairo_set_source_rgba(*out, color[0], color[1], color[2], color[3]);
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

static uint32_t premultiplied(const uint8_t rgba[4]) {
  uint32_t pixel = rgba[3];
  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 | ((uint32_t)rgba[i] * rgba[3] + 127) / 255;
  return pixel;
}

void render_clear(render_canvas *canvas, const double color[4]) {
  uint8_t levels[4];
  for (int i = 0; i < 4; i++)
    levels[i] = (uint8_t)lround(color[i] * 255);
  const uint32_t pixel = premultiplied(levels);
  const size_t count = (size_t)canvas->width * (size_t)canvas->height;
  for (size_t i = 0; i < count; i++)
    canvas->pixels[i] = pixel;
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

/* Only the wanted part is copied, so smoothing never reads a sprite's neighbours in its sheet. */
static cairo_surface_t *copy_part(const anim_image *image, const render_image_opts *part) {
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, part->width, part->height);
  uint32_t *out = (uint32_t *)cairo_image_surface_get_data(surface);
  if (!out)
    return surface;
  for (int y = part->y; y < part->y + part->height; y++) {
    const uint8_t *in = image->pixels + ((size_t)y * (size_t)image->width + (size_t)part->x) * 4;
    for (int x = 0; x < part->width; x++, in += 4)
      *out++ = premultiplied(in);
  }
  cairo_surface_mark_dirty(surface);
  return surface;
}

anim_status render_image(render_canvas *canvas, const anim_image *image, double x, double y,
                         const render_image_opts *opts, anim_error *err) {
  cairo_t *cr;
  ANIM_TRY(render_begin(canvas, (render_box){x, y, x + opts->width, y + opts->height}, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_surface_t *surface = copy_part(image, opts);
  cairo_set_source_surface(cr, surface, x, y);
  cairo_surface_destroy(surface);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           opts->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
  cairo_rectangle(cr, x, y, opts->width, opts->height);
  cairo_clip(cr);
  cairo_paint_with_alpha(cr, opts->alpha);
  return render_end(cr, err);
}

anim_status render_picture(const render_canvas *canvas, const anim_image *into, anim_error *err) {
  if (into->width != canvas->width || into->height != canvas->height)
    return anim_fail(err, ANIM_INVALID, "into: expected an image of %d x %d pixels, got %d x %d",
                     canvas->width, canvas->height, into->width, into->height);
  const size_t count = (size_t)canvas->width * (size_t)canvas->height;
  uint8_t *out = into->pixels;
  for (size_t i = 0; i < count; i++) {
    const uint32_t pixel = canvas->pixels[i], alpha = pixel >> 24;
    for (int shift = 16; shift >= 0; shift -= 8) {
      const uint32_t level = pixel >> shift & 255;
      *out++ = (uint8_t)(alpha == 255 || alpha == 0 ? level : (level * 255 + alpha / 2) / alpha);
    }
    *out++ = (uint8_t)alpha;
  }
  return ANIM_OK;
}
