#include "render/codec.h"

#include <png.h>
#include <string.h>

typedef struct source {
  const uint8_t *bytes;
  size_t left;
} source;

static void on_read(png_structp png, png_bytep out, size_t size) {
  source *in = png_get_io_ptr(png);
  if (size > in->left)
    png_error(png, "it ends early");
  memcpy(out, in->bytes, size);
  in->bytes += size;
  in->left -= size;
}

static void on_error(png_structp png, png_const_charp message) {
  anim_report(png_get_error_ptr(png), ANIM_INVALID, "the PNG is damaged: %s", message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

static void read_rows(png_structp png, png_infop info, const anim_image *into) {
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const size_t stride = (size_t)into->width * 4;
  if (png_get_rowbytes(png, info) != stride ||
      png_get_image_height(png, info) != (png_uint_32)into->height)
    png_error(png, "its size is unclear");
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < (size_t)into->height; y++)
      png_read_row(png, into->pixels + y * stride, NULL);
}

static bool try_rows(png_structp png, png_infop info, const anim_image *into) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  read_rows(png, info, into);
  return true;
}

/* libpng's simplified reader would apply a file's gamma, which spoils masks and normal maps. */
anim_status render_png_read(const uint8_t *bytes, size_t size, const anim_image *into,
                            anim_error *err) {
  source in = {bytes, size};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &in, on_read);
  anim_status status = ANIM_OK;
  if (!info)
    status = anim_no_memory(err);
  else if (!try_rows(png, info, into))
    status = ANIM_INVALID;
  png_destroy_read_struct(&png, &info, NULL);
  return status;
}

static png_image header(const anim_image *image) {
  return (png_image){.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
}

size_t render_png_room(const anim_image *image) {
  const png_image png = header(image);
  return PNG_IMAGE_PNG_SIZE_MAX(png); /* NOLINT(bugprone-*): 16384² × 4 fits the macro's 32 bits */
}

anim_status render_png_write(const anim_image *image, void *out, size_t *size, anim_error *err) {
  png_image png = header(image);
  png_alloc_size_t used = render_png_room(image);
  if (!png_image_write_to_memory(&png, out, &used, 0, image->pixels, 0, NULL))
    return anim_fail(err, ANIM_INVALID, "cannot encode the PNG: %s", png.message);
  *size = used;
  return ANIM_OK;
}
