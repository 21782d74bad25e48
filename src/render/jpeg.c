#include "render/codec.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan is a pass over the whole image, and may take only a few bytes. Real files have ten. */
enum { MAX_SCANS = 256 };

typedef struct reader {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  anim_error *err;
} reader;

static _Noreturn void refuse(reader *r, const char *cause) {
  anim_report(r->err, ANIM_INVALID, "the JPEG is damaged or of an unusual kind: %s", cause);
  longjmp(r->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message(jpeg, message);
  refuse((reader *)jpeg, message);
}

/* libjpeg only warns of missing pixels, and makes them grey. */
static void on_message(j_common_ptr jpeg, int level) {
  const int code = jpeg->err->msg_code;
  if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE))
    refuse((reader *)jpeg, code == JWRN_HUFF_BAD_CODE ? "it has a bad code" : "it ends early");
}

static void on_progress(j_common_ptr jpeg) {
  if (((reader *)jpeg)->jpeg.input_scan_number > MAX_SCANS)
    refuse((reader *)jpeg, "it has too many scans");
}

/* In place, from the right. Files hold CMYK inverted, as Photoshop writes it. */
static void widen_row(uint8_t *row, size_t width, size_t channels) {
  for (size_t x = width; x-- > 0;) {
    const uint8_t *in = row + x * channels;
    const unsigned light = channels == 4 ? in[3] : 255;
    row[x * 4 + 3] = 255;
    for (size_t i = 3; i-- > 0;)
      row[x * 4 + i] = (uint8_t)((in[channels == 1 ? 0 : i] * light + 127) / 255);
  }
}

static void read_rows(reader *r, const uint8_t *bytes, size_t size, const anim_image *into) {
  struct jpeg_decompress_struct *jpeg = &r->jpeg;
  jpeg_create_decompress(jpeg);
  jpeg->progress = &r->progress;
  jpeg_mem_src(jpeg, bytes, (unsigned long)size);
  jpeg_read_header(jpeg, TRUE);
  if (jpeg->image_width != (JDIMENSION)into->width ||
      jpeg->image_height != (JDIMENSION)into->height)
    refuse(r, "its size is unclear");
  if (jpeg->out_color_space == JCS_UNKNOWN)
    refuse(r, "it is not grey, RGB or CMYK");
  jpeg_start_decompress(jpeg);
  for (size_t y = 0; y < (size_t)into->height; y++) {
    JSAMPROW row = into->pixels + y * (size_t)into->width * 4;
    jpeg_read_scanlines(jpeg, &row, 1);
    widen_row(row, (size_t)into->width, (size_t)jpeg->output_components);
  }
}

static bool try_rows(reader *r, const uint8_t *bytes, size_t size, const anim_image *into) {
  if (setjmp(r->escape))
    return false;
  read_rows(r, bytes, size, into);
  return true;
}

anim_status render_jpeg_read(const uint8_t *bytes, size_t size, const anim_image *into,
                             anim_error *err) {
  reader r = {.progress.progress_monitor = on_progress, .err = err};
  r.jpeg.err = jpeg_std_error(&r.errors);
  r.errors.error_exit = on_error;
  r.errors.emit_message = on_message;
  const bool read = try_rows(&r, bytes, size, into);
  jpeg_destroy_decompress(&r.jpeg);
  return read ? ANIM_OK : ANIM_INVALID;
}
