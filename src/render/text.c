/* Glyphs are unhinted outlines, filled like any shape, so text scales and turns smoothly. */
#include "render/text.h"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <math.h>
#include <stdio.h>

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

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

/* Where a glyph's outline goes. A font's y points up. */
typedef struct placement {
  cairo_t *cr;
  double x, y, scale;
} placement;

static void move_to(hb_draw_funcs_t *pen, void *data, hb_draw_state_t *state, float x, float y,
                    void *unused) {
  (void)pen, (void)state, (void)unused;
  const placement *at = data;
  cairo_move_to(at->cr, at->x + at->scale * x, at->y - at->scale * y);
}

static void line_to(hb_draw_funcs_t *pen, void *data, hb_draw_state_t *state, float x, float y,
                    void *unused) {
  (void)pen, (void)state, (void)unused;
  const placement *at = data;
  cairo_line_to(at->cr, at->x + at->scale * x, at->y - at->scale * y);
}

static void cubic_to(hb_draw_funcs_t *pen, void *data, hb_draw_state_t *state, float x1, float y1,
                     float x2, float y2, float x, float y, void *unused) {
  (void)pen, (void)state, (void)unused;
  const placement *at = data;
  cairo_curve_to(at->cr, at->x + at->scale * x1, at->y - at->scale * y1, at->x + at->scale * x2,
                 at->y - at->scale * y2, at->x + at->scale * x, at->y - at->scale * y);
}

static anim_status out_of_memory(anim_error *err) {
  return anim_fail(err, ANIM_NO_MEMORY, "out of memory");
}

anim_status render_typeface_init(render_typeface *typeface, const char *bytes, size_t size,
                                 anim_error *err) {
  hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, 0);
  *typeface = (render_typeface){hb_font_create(face), hb_buffer_create(), hb_draw_funcs_create(),
                                1.0 / hb_face_get_upem(face)};
  const bool copied = hb_blob_get_length(blob) == size;
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  hb_draw_funcs_set_move_to_func(typeface->pen, move_to, NULL, NULL);
  hb_draw_funcs_set_line_to_func(typeface->pen, line_to, NULL, NULL);
  hb_draw_funcs_set_cubic_to_func(typeface->pen, cubic_to, NULL, NULL);
  return copied && typeface->font != hb_font_get_empty() ? ANIM_OK : out_of_memory(err);
}

void render_typeface_release(render_typeface *typeface) {
  hb_font_destroy(typeface->font);
  hb_buffer_destroy(typeface->buffer);
  hb_draw_funcs_destroy(typeface->pen);
}

static bool match_font(uint32_t code, char *path, size_t room) {
  char name[64];
  (void)snprintf(name, sizeof name, "DejaVu Sans:outline=true:charset=%x", (unsigned)code);
  FcPattern *wanted = FcNameParse((const FcChar8 *)name), *match = NULL;
  if (!wanted)
    return false;
  FcResult result;
  if (FcConfigSubstitute(NULL, wanted, FcMatchPattern)) {
    FcDefaultSubstitute(wanted);
    match = FcFontMatch(NULL, wanted, &result);
  }
  FcPatternDestroy(wanted);
  if (!match)
    return false;
  FcChar8 *file;
  const bool found = FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                     (size_t)snprintf(path, room, "%s", (const char *)file) < room;
  FcPatternDestroy(match);
  return found;
}

bool render_system_font(uint32_t code, char *path, size_t room) {
  bool found;
  KEPT_FOR_GOOD(found = match_font(code, path, room));
  return found;
}

anim_status render_itemize(const uint32_t *codes, int count, int8_t *levels, uint32_t *scripts,
                           bool *is_rtl, anim_error *err) {
  FriBidiCharType types[RENDER_MAX_TEXT];
  FriBidiBracketType brackets[RENDER_MAX_TEXT];
  FriBidiParType direction = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(codes, count, types);
  fribidi_get_bracket_types(codes, count, types, brackets);
  if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels))
    return out_of_memory(err);
  *is_rtl = FRIBIDI_IS_RTL(direction);
  /* Spaces, punctuation and marks take the script of what they follow. */
  hb_script_t script = HB_SCRIPT_COMMON;
  for (int i = 0; i < count; i++) {
    const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), codes[i]);
    script = own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED ? script : own;
    scripts[i] = script;
  }
  return ANIM_OK;
}

anim_status render_shape(render_typeface *typeface, const uint32_t *codes, int count, int first,
                         int length, uint32_t script, bool is_rtl, anim_error *err) {
  hb_buffer_t *buffer = typeface->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf32(buffer, codes, count, (unsigned)first, length);
  hb_buffer_set_script(buffer, (hb_script_t)script);
  hb_buffer_set_direction(buffer, is_rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_shape(typeface->font, buffer, NULL, 0);
  return hb_buffer_allocation_successful(buffer) ? ANIM_OK : out_of_memory(err);
}

render_box render_glyph_box(const render_typeface *typeface, uint32_t id) {
  hb_glyph_extents_t ink;
  if (!hb_font_get_glyph_extents(typeface->font, id, &ink))
    return (render_box){0};
  const double unit = typeface->unit, left = unit * ink.x_bearing, top = -unit * ink.y_bearing;
  return (render_box){left, top, left + unit * ink.width, top - unit * ink.height};
}

anim_status render_glyphs(render_canvas *canvas, const render_glyph *glyphs, size_t count,
                          double size, double spread, anim_error *err) {
  render_box all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (const render_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
    const render_box box = render_glyph_box(glyph->typeface, glyph->id);
    all = (render_box){fmin(all.left, glyph->x + size * box.left - spread),
                       fmin(all.top, glyph->y + size * box.top - spread),
                       fmax(all.right, glyph->x + size * box.right + spread),
                       fmax(all.bottom, glyph->y + size * box.bottom + spread)};
  }
  cairo_t *cr;
  ANIM_TRY(render_begin(canvas, all, &cr, err));
  if (!cr)
    return ANIM_OK;
  for (const render_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
    placement at = {cr, glyph->x, glyph->y, size * glyph->typeface->unit};
    hb_font_draw_glyph(glyph->typeface->font, glyph->id, glyph->typeface->pen, &at);
  }
  if (spread > 0) {
    cairo_set_line_width(cr, 2 * spread);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
  }
  cairo_fill(cr);
  return render_end(cr, err);
}
