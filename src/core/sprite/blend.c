/* The modes are those of the W3C's Compositing and Blending, with Aseprite's rounding. */
#include "core/sprite/blend.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static int least(int a, int b) { return a < b ? a : b; }
static int most(int a, int b) { return a > b ? a : b; }

/* a / b in levels, held to 255. 0 / 0 is 0. */
static int ratio(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }

static int screen(int back, int front) { return back + front - anim_scale_level(back, front); }

static int hard_light(int under, int light) {
  return light < 128 ? anim_scale_level(under, 2 * light) : screen(under, 2 * light - 255);
}

static int soft_light(int back, int front) {
  const double b = back / 255.0, strength = 2 * (front / 255.0) - 1;
  const double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
  return (int)lround(255 * (b + strength * (strength > 0 ? lit - b : b * (1 - b))));
}

static int mix_channel(int back, int front, anim_layer_mode mode) {
  switch (mode) {
  case ANIM_LAYER_MULTIPLY:
    return anim_scale_level(back, front);
  case ANIM_LAYER_SCREEN:
    return screen(back, front);
  case ANIM_LAYER_OVERLAY:
    return hard_light(front, back);
  case ANIM_LAYER_DARKEN:
    return least(back, front);
  case ANIM_LAYER_LIGHTEN:
    return most(back, front);
  case ANIM_LAYER_COLOR_DODGE:
    return ratio(back, 255 - front);
  case ANIM_LAYER_COLOR_BURN:
    return 255 - ratio(255 - back, front);
  case ANIM_LAYER_HARD_LIGHT:
    return hard_light(back, front);
  case ANIM_LAYER_SOFT_LIGHT:
    return soft_light(back, front);
  case ANIM_LAYER_DIFFERENCE:
    return abs(back - front);
  case ANIM_LAYER_EXCLUSION:
    return back + front - 2 * anim_scale_level(back, front);
  case ANIM_LAYER_ADDITION:
    return least(back + front, 255);
  case ANIM_LAYER_SUBTRACT:
    return most(back - front, 0);
  default:
    return ratio(back, front);
  }
}

static double lowest(const double c[3]) { return fmin(c[0], fmin(c[1], c[2])); }
static double highest(const double c[3]) { return fmax(c[0], fmax(c[1], c[2])); }
static double luminosity(const double c[3]) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }

/* Where red and green, or green and blue, tie for the lowest, Aseprite's reference pictures leave
   the first of the two unchanged. The W3C's formula would make it 0. */
static void set_saturation(double c[3], const double model[3]) {
  const double saturation = highest(model) - lowest(model);
  const double low = lowest(c), range = highest(c) - low;
  const int kept = c[1] > low ? -1 : c[0] <= low ? 0 : c[2] <= low ? 1 : -1;
  for (int i = 0; i < 3; i++)
    if (i != kept)
      c[i] = range > 0 ? (c[i] - low) * saturation / range : 0;
}

static void set_luminosity(double c[3], double wanted) {
  const double shift = wanted - luminosity(c);
  for (int i = 0; i < 3; i++)
    c[i] += shift;
  const double grey = luminosity(c), low = lowest(c), high = highest(c);
  for (int i = 0; i < 3; i++) {
    if (low < 0 && grey > low)
      c[i] = grey + (c[i] - grey) * grey / (grey - low);
    if (high > 1 && high > grey)
      c[i] = grey + (c[i] - grey) * (1 - grey) / (high - grey);
  }
}

/* The modes that take hue, saturation and luminosity each from one pixel or the other. */
static void mix_color(const uint8_t back[4], const uint8_t front[4], anim_layer_mode mode,
                      uint8_t out[4]) {
  double b[3], f[3];
  for (int i = 0; i < 3; i++) {
    b[i] = back[i] / 255.0;
    f[i] = front[i] / 255.0;
  }
  const bool front_hue = mode == ANIM_LAYER_HUE || mode == ANIM_LAYER_COLOR;
  double *color = front_hue ? f : b;
  const double wanted = luminosity(mode == ANIM_LAYER_LUMINOSITY ? f : b);
  if (mode == ANIM_LAYER_HUE || mode == ANIM_LAYER_SATURATION)
    set_saturation(color, front_hue ? b : f);
  set_luminosity(color, wanted);
  for (int i = 0; i < 3; i++)
    out[i] = (uint8_t)fmin(fmax(255 * color[i], 0), 255);
}

void anim_blend_pixel(uint8_t backdrop[4], const uint8_t source[4], anim_layer_mode mode,
                      int opacity) {
  const int cover = anim_scale_level(source[3], opacity), below = backdrop[3];
  if (mode == ANIM_LAYER_COPY || (mode == ANIM_LAYER_NORMAL && cover == 255) || below == 0) {
    memmove(backdrop, source, 3);
    backdrop[3] = (uint8_t)cover;
    return;
  }
  uint8_t mixed[4] = {source[0], source[1], source[2], 0};
  if (mode >= ANIM_LAYER_HUE && mode <= ANIM_LAYER_LUMINOSITY)
    mix_color(backdrop, source, mode, mixed);
  else if (mode != ANIM_LAYER_NORMAL)
    for (int i = 0; i < 3; i++)
      mixed[i] = (uint8_t)mix_channel(backdrop[i], source[i], mode);

  /* Over a translucent backdrop the mode fades to normal: by that alpha, then by their overlap. */
  const int overlap = anim_scale_level(below, cover), alpha = cover + below - overlap;
  for (int i = 0; i < 3; i++) {
    const int back = backdrop[i];
    const int full = back + (mixed[i] - back) * cover / alpha;
    int level = back + (source[i] - back) * cover / alpha;
    level += anim_scale_level(full - level, below);
    backdrop[i] = (uint8_t)(level + anim_scale_level(full - level, overlap));
  }
  backdrop[3] = (uint8_t)alpha;
}
