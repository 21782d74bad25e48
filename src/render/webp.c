#include "render/codec.h"

#include <webp/decode.h>

anim_status render_webp_read(const uint8_t *bytes, size_t size, const anim_image *into,
                             anim_error *err) {
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK || features.width != into->width ||
      features.height != into->height)
    return anim_fail(err, ANIM_INVALID, "the WebP is damaged: its size is unclear");
  if (features.has_animation)
    return anim_fail(err, ANIM_INVALID, "the WebP is animated, and only still ones are read");
  const int stride = 4 * into->width;
  if (!WebPDecodeRGBAInto(bytes, size, into->pixels, (size_t)stride * (size_t)into->height, stride))
    return anim_fail(err, ANIM_INVALID, "the WebP is damaged or cut short");
  return ANIM_OK;
}
