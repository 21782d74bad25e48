#include "render/texture.h"

#include "core/base/memory.h"
#include <math.h>

render_texture *render_texture_new(const anim_image *image) {
  const size_t count = (size_t)image->width * (size_t)image->height;
  render_texture *texture = anim_alloc(1, sizeof *texture + count * sizeof(uint32_t));
  if (!texture)
    return NULL;
  texture->width = image->width;
  texture->height = image->height;
  for (size_t i = 0; i < count; i++)
    texture->pixels[i] = pixel_from_rgba(image->pixels + 4 * i);
  return texture;
}

static bool is_tinted(const render_image_opts *part) {
  return part->tint[0] < 1 || part->tint[1] < 1 || part->tint[2] < 1;
}

static void tint(uint32_t *pixels, size_t count, const double color[3]) {
  uint32_t factor = 255;
  for (int i = 0; i < 3; i++)
    factor = factor << 8 | (uint32_t)lround(color[i] * 255);
  for (size_t i = 0; i < count; i++)
    pixels[i] = pixels_times(pixels_splat(pixels[i]), pixels_splat(factor))[0];
}

/* Cairo sees only the wanted part, so smoothing never reads a sprite's neighbours in its sheet. */
static cairo_surface_t *part_of(const render_texture *texture, const anim_image *image,
                                const render_image_opts *part) {
  const size_t stride = (size_t)(texture ? texture->width : image->width);
  size_t row = (size_t)part->y * stride + (size_t)part->x;
  if (texture && !is_tinted(part))
    return cairo_image_surface_create_for_data((unsigned char *)(texture->pixels + row),
                                               CAIRO_FORMAT_ARGB32, part->width, part->height,
                                               texture->width * 4);
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, part->width, part->height);
  uint32_t *out = (uint32_t *)cairo_image_surface_get_data(surface);
  if (!out)
    return surface;
  size_t count = 0;
  for (int y = 0; y < part->height; y++, row += stride)
    for (size_t i = row; i < row + (size_t)part->width; i++)
      out[count++] = texture ? texture->pixels[i] : pixel_from_rgba(image->pixels + 4 * i);
  if (is_tinted(part))
    tint(out, count, part->tint);
  cairo_surface_mark_dirty(surface);
  return surface;
}

anim_status render_image(render_canvas *canvas, const render_texture *texture,
                         const anim_image *image, double x, double y, const render_image_opts *opts,
                         anim_error *err) {
  cairo_t *cr;
  ANIM_TRY(render_begin(canvas, (render_box){x, y, x + opts->width, y + opts->height}, &cr, err));
  if (!cr)
    return ANIM_OK;
  cairo_surface_t *surface = part_of(texture, image, opts);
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
