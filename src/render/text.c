/* Text is laid out at one size, unhinted, and then filled like any shape. So it scales and turns
   smoothly, and FreeType never meets a size that it would refuse. */
#include "render/canvas.h"

#include <string.h>

/* fontconfig keeps its settings for the life of the process, behind offsets instead of pointers,
   which LeakSanitizer cannot follow. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CHECKS_LEAKS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(CHECKS_LEAKS)
#include <sanitizer/lsan_interface.h>
#define KEPT_FOR_GOOD(call) (__lsan_disable(), (call), __lsan_enable())
#else
#define KEPT_FOR_GOOD(call) (call)
#endif

/* The face's letters are those of LÖVE's default font, and so are these shares of its size. */
static const char FACE[] = "DejaVu Sans";
static const double LAYOUT_SIZE = 64, ASCENT = 0.928, LINE_HEIGHT = 1.164;

static cairo_t *new_layout(void) {
  /* Unbounded, since cairo drops the letters that lie off a surface. */
  cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cr, options);
  cairo_font_options_destroy(options);
  KEPT_FOR_GOOD(
      cairo_select_font_face(cr, FACE, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL));
  cairo_set_font_size(cr, LAYOUT_SIZE);
  KEPT_FOR_GOOD((void)cairo_get_scaled_font(cr));
  return cr;
}

static void lay_out(cairo_t *cr, const char *text, double align) {
  char line[RENDER_MAX_TEXT + 1];
  for (int row = 0; *text; row++) {
    const size_t length = strcspn(text, "\r\n");
    memcpy(line, text, length);
    line[length] = '\0';
    text += length;
    text += *text == '\r';
    text += *text == '\n';
    cairo_text_extents_t extents;
    cairo_text_extents(cr, line, &extents);
    cairo_move_to(cr, -align * extents.x_advance, (ASCENT + row * LINE_HEIGHT) * LAYOUT_SIZE);
    cairo_text_path(cr, line);
  }
}

static anim_status fill_layout(render_canvas *canvas, cairo_t *layout, double x, double y,
                               double scale, anim_error *err) {
  render_box box;
  cairo_path_extents(layout, &box.left, &box.top, &box.right, &box.bottom);
  box = (render_box){x + box.left * scale, y + box.top * scale, x + box.right * scale,
                     y + box.bottom * scale};
  cairo_t *cr;
  ANIM_TRY(render_begin(canvas, box, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_path_t *outline = cairo_copy_path(layout);
  cairo_translate(cr, x, y);
  cairo_scale(cr, scale, scale);
  cairo_append_path(cr, outline);
  cairo_path_destroy(outline);
  cairo_fill(cr);
  return render_end(cr, err);
}

anim_status render_text(render_canvas *canvas, const char *text, double x, double y, double size,
                        double align, anim_error *err) {
  if (strlen(text) > RENDER_MAX_TEXT)
    return anim_fail(err, ANIM_LIMIT, "text: past the limit of %d bytes", RENDER_MAX_TEXT);
  cairo_t *layout = new_layout();
  lay_out(layout, text, align);
  if (cairo_status(layout) != CAIRO_STATUS_SUCCESS)
    return render_end(layout, err);
  const anim_status status = fill_layout(canvas, layout, x, y, size / LAYOUT_SIZE, err);
  cairo_destroy(layout);
  return status;
}
