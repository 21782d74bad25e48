/* The canvas's memory: its own pixels, those of its groups, and what only triangles need. All but
   the first are made at their first use and kept, and only the parts that were used are wiped. */
#include "core/base/memory.h"
#include "render/canvas.h"

#include <math.h>
#include <string.h>

static size_t pixel_count(const render_canvas *canvas) {
  return (size_t)canvas->width * (size_t)canvas->height;
}

static size_t start_of(const render_canvas *canvas, render_area area, int y) {
  return (size_t)y * (size_t)canvas->width + (size_t)area.left;
}

/* Zeroes an area of a plane that has `size` bytes a pixel. */
static void wipe(const render_canvas *canvas, void *plane, size_t size, render_area area) {
  for (int y = area.top; plane && y < area.bottom; y++)
    memset((char *)plane + start_of(canvas, area, y) * size, 0,
           (size_t)(area.right - area.left) * size);
}

size_t render_canvas_bytes(int width, int height) {
  return sizeof(render_canvas) + (size_t)width * (size_t)height * sizeof(uint32_t);
}

void render_canvas_init(render_canvas *canvas, int width, int height, bool multisampled) {
  canvas->width = width;
  canvas->height = height;
  canvas->multisampled = multisampled;
  canvas->state = (render_state){{.xx = 1, .yy = 1}, {1, 1, 1, 1}};
  canvas->layers[0].pixels = canvas->pixels;
}

void render_canvas_release(render_canvas *canvas) {
  for (int i = 0; i <= RENDER_MAX_GROUPS; i++) {
    if (i > 0)
      anim_free(canvas->layers[i].pixels);
    anim_free(canvas->layers[i].samples);
    anim_free(canvas->layers[i].split);
  }
  anim_free(canvas->nearness);
  memset(canvas, 0, sizeof *canvas);
  canvas->layers[0].pixels = canvas->pixels;
}

/* Gives the plane, or a new one if it is NULL. Reading four pixels from its last is safe. */
static void *ensure(render_canvas *canvas, void *plane, size_t size) {
  if (!plane && (plane = anim_alloc(pixel_count(canvas) + 3, size)))
    canvas->grown += pixel_count(canvas) * size;
  return plane;
}

anim_status render_need_samples(render_canvas *canvas, anim_error *err) {
  render_layer *layer = render_top(canvas);
  canvas->nearness = ensure(canvas, canvas->nearness, sizeof *canvas->nearness);
  layer->samples = ensure(canvas, layer->samples, sizeof *layer->samples);
  layer->split = ensure(canvas, layer->split, sizeof *layer->split);
  return canvas->nearness && layer->samples && layer->split ? ANIM_OK : anim_no_memory(err);
}

void render_clear_depth(render_canvas *canvas) {
  wipe(canvas, canvas->nearness, sizeof *canvas->nearness, canvas->deep);
  canvas->deep = (render_area){0};
}

void render_clear(render_canvas *canvas, const double color[4]) {
  render_layer *layer = render_top(canvas);
  uint8_t levels[4];
  for (int i = 0; i < 4; i++)
    levels[i] = (uint8_t)lround(color[i] * 255 * (i < 3 ? render_brightness(canvas, false) : 1));
  const uint32_t pixel = pixel_from_rgba(levels);
  const size_t width = (size_t)canvas->width;
  for (size_t x = 0; x < width; x++)
    layer->pixels[x] = pixel;
  for (size_t y = 1; y < (size_t)canvas->height; y++)
    memcpy(layer->pixels + y * width, layer->pixels, width * sizeof pixel);
  wipe(canvas, layer->split, sizeof *layer->split, layer->used);
  layer->used = (render_area){0, 0, canvas->width, canvas->height};
  render_clear_depth(canvas);
}

anim_status render_push_group(render_canvas *canvas, anim_error *err) {
  if (canvas->groups == RENDER_MAX_GROUPS)
    return anim_fail(err, ANIM_LIMIT, "past the limit of %d open groups", RENDER_MAX_GROUPS);
  render_layer *layer = render_top(canvas) + 1;
  layer->pixels = ensure(canvas, layer->pixels, sizeof *layer->pixels);
  if (!layer->pixels)
    return anim_no_memory(err);
  canvas->groups++;
  return ANIM_OK;
}

void render_drop_group(render_canvas *canvas) {
  render_layer *group = render_top(canvas);
  wipe(canvas, group->pixels, sizeof *group->pixels, group->used);
  wipe(canvas, group->split, sizeof *group->split, group->used);
  group->used = (render_area){0};
  canvas->groups--;
}

void render_lay_row(const uint32_t *from, uint32_t *to, int count, four_pixels fade) {
  int x = 0;
  for (; x + 4 <= count; x += 4)
    pixels_store(to + x,
                 pixels_over(pixels_times(pixels_load(from + x), fade), pixels_load(to + x)));
  for (; x < count; x++)
    to[x] = pixels_over(pixels_times(pixels_splat(from[x]), fade), pixels_splat(to[x]))[0];
}

/* The share of whatever is behind the canvas that a blended pixel hides. Light covers as much as it
   is bright, and a multiplier as much as it is dark. */
static float cover_of(int blend, four top) {
  if (blend == RENDER_BLEND_ALPHA)
    return top[3];
  return blend == RENDER_BLEND_MULTIPLY ? top[3] - (top[0] + top[1] + top[2]) / 3
                                        : fmaxf(top[0], fmaxf(top[1], top[2]));
}

/* Premultiplied b, g, r, a, from 0 to 1. */
static four channels_of(uint32_t pixel) {
  return four_from((four_ints)(pixels_splat(pixel) >> (four_pixels){0, 8, 16, 24} & 255)) / 255;
}

static uint32_t blended(uint32_t from, uint32_t to, const render_group_opts *opts) {
  const double *flash = opts->flash;
  const four below = channels_of(to), goal = {(float)flash[2], (float)flash[1], (float)flash[0], 1};
  four top = channels_of(from) * (float)opts->alpha;
  top += (goal * top[3] - top) * (float)flash[3];
  const four sums[] = {[RENDER_BLEND_ALPHA] = top + below * (1 - top[3]),
                       [RENDER_BLEND_ADD] = top + below,
                       [RENDER_BLEND_MULTIPLY] = below * (top + 1 - top[3]),
                       [RENDER_BLEND_SCREEN] = top + below * (1 - top)};
  const float cover = cover_of(opts->blend, top), alpha = cover + below[3] * (1 - cover);
  const four_pixels levels =
      (four_pixels)four_truncate(four_min(sums[opts->blend], four_splat(alpha)) * 255 + 0.5F);
  return levels[0] | levels[1] << 8 | levels[2] << 16 | (uint32_t)(alpha * 255 + 0.5F) << 24;
}

static void blend_row(const uint32_t *from, uint32_t *to, int count,
                      const render_group_opts *opts) {
  for (int x = 0; x < count; x++)
    if (from[x])
      to[x] = blended(from[x], to[x], opts);
}

anim_status render_pop_group(render_canvas *canvas, render_group_opts opts, anim_error *err) {
  if (canvas->groups == 0)
    return anim_fail(err, ANIM_INVALID, "no group is open");
  render_layer *group = render_top(canvas), *below = group - 1;
  const render_area used = group->used;
  const four_pixels fade = pixels_splat((uint32_t)lround(opts.alpha * 255) * 0x01010101);
  for (int i = 0; i < 3; i++)
    opts.flash[i] *= render_brightness(canvas, false);
  for (int y = used.top; y < used.bottom; y++) {
    const size_t at = start_of(canvas, used, y);
    if (opts.blend == RENDER_BLEND_ALPHA && opts.flash[3] == 0)
      render_lay_row(group->pixels + at, below->pixels + at, used.right - used.left, fade);
    else
      blend_row(group->pixels + at, below->pixels + at, used.right - used.left, &opts);
  }
  render_include(&below->used, used);
  render_drop_group(canvas);
  return ANIM_OK;
}
