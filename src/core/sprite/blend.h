/* Aseprite's blend modes, on RGBA8 pixels whose colour is not premultiplied. */
#ifndef ANIM_CORE_SPRITE_BLEND_H
#define ANIM_CORE_SPRITE_BLEND_H

#include <stdint.h>

/* Numbered as in its files, apart from the last. */
typedef enum anim_layer_mode {
  ANIM_LAYER_NORMAL,
  ANIM_LAYER_MULTIPLY,
  ANIM_LAYER_SCREEN,
  ANIM_LAYER_OVERLAY,
  ANIM_LAYER_DARKEN,
  ANIM_LAYER_LIGHTEN,
  ANIM_LAYER_COLOR_DODGE,
  ANIM_LAYER_COLOR_BURN,
  ANIM_LAYER_HARD_LIGHT,
  ANIM_LAYER_SOFT_LIGHT,
  ANIM_LAYER_DIFFERENCE,
  ANIM_LAYER_EXCLUSION,
  ANIM_LAYER_HUE,
  ANIM_LAYER_SATURATION,
  ANIM_LAYER_COLOR,
  ANIM_LAYER_LUMINOSITY,
  ANIM_LAYER_ADDITION,
  ANIM_LAYER_SUBTRACT,
  ANIM_LAYER_DIVIDE,
  ANIM_LAYER_COPY
} anim_layer_mode;

/* a × b / 255, rounded as Aseprite does. `a` may be negative. */
static inline int anim_scale_level(int a, int b) {
  const int product = a * b + 128;
  return ((product >> 8) + product) >> 8;
}

/* Blends `source` onto `backdrop`. The opacity runs to 255. */
void anim_blend_pixel(uint8_t backdrop[4], const uint8_t source[4], anim_layer_mode mode,
                      int opacity);

#endif
