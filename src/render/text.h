/* Direction, shaping and the filling of glyphs. Lines are broken in lua/anim/text. */
#ifndef ANIM_RENDER_TEXT_H
#define ANIM_RENDER_TEXT_H

#include "render/canvas.h"
#include <hb.h>

enum { RENDER_MAX_TEXT = 4096 }; /* characters in a paragraph */

typedef struct render_typeface {
  hb_font_t *font;
  hb_buffer_t *buffer; /* what was last shaped */
  hb_draw_funcs_t *pen;
  double unit; /* of the font, as a share of its size */
} render_typeface;

typedef struct render_glyph {
  const render_typeface *typeface;
  uint32_t id;
  double x, y; /* of its origin, on the baseline */
} render_glyph;

/* Copies the bytes. Release it after a failure too. */
anim_status render_typeface_init(render_typeface *typeface, const char *bytes, size_t size,
                                 anim_error *err);
void render_typeface_release(render_typeface *typeface);

/* The file of DejaVu Sans, or of the system's stand-in for it. One that has the letter `code` comes
 * first. False if there is none. */
bool render_system_font(uint32_t code, char *path, size_t room);

/* Gives each character its embedding level (UAX 9) and its script. */
anim_status render_itemize(const uint32_t *codes, int count, int8_t *levels, uint32_t *scripts,
                           bool *is_rtl, anim_error *err);

/* Shapes `length` characters from `first` into the typeface's buffer. The rest are context. */
anim_status render_shape(render_typeface *typeface, const uint32_t *codes, int count, int first,
                         int length, uint32_t script, bool is_rtl, anim_error *err);

/* Round a glyph's origin, at a size of 1. */
render_box render_glyph_box(const render_typeface *typeface, uint32_t id);

/* Fills glyphs in the canvas's colour, thicker by `spread` on every side. */
anim_status render_glyphs(render_canvas *canvas, const render_glyph *glyphs, size_t count,
                          double size, double spread, anim_error *err);

#endif
