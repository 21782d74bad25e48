/* Frames wait in a log of the pixels that changed, and are then encoded with one palette, so that
   no colour flickers. A long film fills the log more than once, and gets a palette each time. */
#include "render/gif.h"

#include "core/base/memory.h"
#include "render/palette.h"
#include <gif_lib.h>
#include <math.h>
#include <string.h>

/* A word of the log is the colour of the next pixel, or one of these marks plus a number. */
static const uint32_t SKIP = 1U << 30;  /* so many pixels stay as they are */
static const uint32_t FRAME = 1U << 31; /* ends a frame, which shows for so many ticks */
static const uint32_t NO_COLOR = UINT32_MAX;

enum { LOG_BYTES = 96 << 20, CLEAR_INDEX = RENDER_PALETTE_SIZE, TRAILER = ';' };
/* A tick is 1/100 s. Browsers stretch a shorter delay than 2 to 10. */
enum { TICKS_PER_SECOND = 100, MIN_DELAY = 2 };

typedef struct block {
  void *data;
  size_t size, room;
} block;

struct render_gif {
  double fps, frames, start; /* `start` is the tick of the newest frame in the log */
  bool loop, finished;
  int width, height;
  block log, file;
  size_t newest;          /* where that frame starts in the log, in words */
  uint32_t *given, *seen; /* the last frame: as it came, and as a viewer has it */
  uint8_t *indices;
  render_palette *palette;
  GifFileType *encoder; /* while the log is encoded */
  bool refused;         /* whether a write of its has failed, which giflib does not always report */
};

typedef struct area {
  int left, top, right, bottom; /* inclusive */
} area;

static bool reserve(block *b, size_t more) {
  if (b->data && b->room - b->size >= more)
    return true;
  const size_t room = b->size + more + b->size / 2;
  void *data = anim_alloc(room, 1);
  if (!data)
    return false;
  if (b->data)
    memcpy(data, b->data, b->size);
  anim_free(b->data);
  *b = (block){data, b->size, room};
  return true;
}

static int on_write(GifFileType *encoder, const GifByteType *bytes, int size) {
  render_gif *gif = encoder->UserData;
  block *file = &gif->file;
  gif->refused = gif->refused || !reserve(file, (size_t)size);
  if (gif->refused)
    return 0;
  memcpy((uint8_t *)file->data + file->size, bytes, (size_t)size);
  file->size += (size_t)size;
  return size;
}

anim_status render_gif_new(double fps, bool loop, render_gif **out, anim_error *err) {
  ANIM_TRY(anim_check_range(fps, 0.01, 1000, "fps", err));
  render_gif *gif = anim_alloc(1, sizeof *gif);
  if (!gif)
    return anim_no_memory(err);
  gif->fps = fps;
  gif->loop = loop;
  *out = gif;
  return ANIM_OK;
}

static void drop_workspace(render_gif *gif) {
  anim_free(gif->log.data);
  anim_free(gif->given);
  anim_free(gif->palette);
  gif->log = (block){0};
  gif->given = NULL;
  gif->palette = NULL;
}

void render_gif_free(render_gif *gif) {
  if (!gif)
    return;
  drop_workspace(gif);
  anim_free(gif->file.data);
  anim_free(gif);
}

static size_t pixel_count(const render_gif *gif) {
  return (size_t)gif->width * (size_t)gif->height;
}

static void forget(uint32_t *colors, size_t count) {
  for (size_t i = 0; i < count; i++)
    colors[i] = NO_COLOR;
}

static anim_status make_workspace(render_gif *gif, const anim_image *frame, anim_error *err) {
  drop_workspace(gif);
  gif->width = frame->width;
  gif->height = frame->height;
  const size_t count = pixel_count(gif);
  gif->given = anim_alloc(count, 2 * sizeof(uint32_t) + 1);
  gif->palette = render_palette_new();
  if (!gif->given || !gif->palette)
    return anim_no_memory(err);
  gif->seen = gif->given + count;
  gif->indices = (uint8_t *)(gif->seen + count);
  forget(gif->given, 2 * count);
  return ANIM_OK;
}

static bool put_header(render_gif *gif, const ColorMapObject *map) {
  static const uint8_t for_ever[] = {1, 0, 0};
  int code;
  gif->encoder = EGifOpen(gif, on_write, &code);
  if (!gif->encoder)
    return false;
  EGifSetGifVersion(gif->encoder, true);
  if (!EGifPutScreenDesc(gif->encoder, gif->width, gif->height, 8, 0, map))
    return false;
  return !gif->loop || (EGifPutExtensionLeader(gif->encoder, APPLICATION_EXT_FUNC_CODE) &&
                        EGifPutExtensionBlock(gif->encoder, 11, "NETSCAPE2.0") &&
                        EGifPutExtensionBlock(gif->encoder, sizeof for_ever, for_ever) &&
                        EGifPutExtensionTrailer(gif->encoder));
}

/* Reads a frame of the log up to its mark. Pixels that a viewer already has become clear. */
static const uint32_t *replay(render_gif *gif, const uint32_t *word, area *changed) {
  const uint32_t *colors = render_palette_colors(gif->palette);
  const size_t width = (size_t)gif->width;
  area a = {gif->width, gif->height, -1, -1};
  memset(gif->indices, CLEAR_INDEX, pixel_count(gif));
  for (size_t at = 0; *word < FRAME; word++) {
    if (*word >= SKIP) {
      at += *word - SKIP;
      continue;
    }
    const int x = (int)(at % width), y = (int)(at / width);
    const uint8_t index = render_palette_pick(gif->palette, *word, (size_t)x, (size_t)y);
    if (gif->seen[at] != colors[index]) {
      gif->seen[at] = colors[index];
      gif->indices[at] = index;
      a = (area){x < a.left ? x : a.left, y < a.top ? y : a.top, x > a.right ? x : a.right, y};
    }
    at++;
  }
  *changed = a.right < 0 ? (area){0} : a;
  return word;
}

static bool put_frame(render_gif *gif, area a, int delay, const ColorMapObject *map) {
  const GraphicsControlBlock control = {
      .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = CLEAR_INDEX};
  GifByteType packed[4];
  const int size = (int)EGifGCBToExtension(&control, packed), width = a.right - a.left + 1;
  /* Some versions of giflib lose the last frame's palette if they are left to replace it. */
  GifFreeMapObject(gif->encoder->Image.ColorMap);
  gif->encoder->Image.ColorMap = NULL;
  bool ok = EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, size, packed) &&
            EGifPutImageDesc(gif->encoder, a.left, a.top, width, a.bottom - a.top + 1, false, map);
  for (int y = a.top; ok && y <= a.bottom; y++)
    ok = EGifPutLine(gif->encoder, gif->indices + (size_t)y * (size_t)gif->width + a.left, width);
  return ok;
}

/* Adds the log's frames to the file, which gets room for its trailer. A failure loses nothing. */
static bool encode_log(render_gif *gif) {
  const uint32_t *word = gif->log.data, *end = word + gif->log.size / sizeof *word;
  render_palette_fit(gif->palette, word, (size_t)(end - word));
  GifColorType colors[RENDER_PALETTE_SIZE + 1] = {0};
  for (int i = 0; i < RENDER_PALETTE_SIZE; i++) {
    const uint32_t color = render_palette_colors(gif->palette)[i];
    colors[i] = (GifColorType){color >> 16 & 255, color >> 8 & 255, color & 255};
  }
  const ColorMapObject map = {
      .ColorCount = ANIM_COUNT(colors), .BitsPerPixel = 8, .Colors = colors};
  const size_t before = gif->file.size;
  const bool first = before == 0;
  gif->refused = false;
  bool ok = put_header(gif, &map);
  if (!first)
    gif->file.size = before; /* giflib insists on a header */
  for (; ok && word < end; word++) {
    area changed;
    word = replay(gif, word, &changed);
    ok = put_frame(gif, changed, (int)(*word - FRAME), first ? NULL : &map);
  }
  ok = ok && !gif->refused && reserve(&gif->file, 1);
  const size_t after = gif->file.size;
  if (gif->encoder)
    (void)EGifCloseFile(gif->encoder, NULL);
  gif->encoder = NULL;
  gif->file.size = ok ? after : before;
  if (ok)
    gif->log.size = 0;
  else
    forget(gif->seen, pixel_count(gif));
  return ok;
}

static void log_frame(render_gif *gif, const uint8_t *pixel) {
  gif->newest = gif->log.size / sizeof(uint32_t);
  uint32_t *const first = (uint32_t *)gif->log.data + gif->newest, *word = first, same = 0;
  const size_t count = pixel_count(gif);
  for (size_t i = 0; i < count; i++, pixel += 4) {
    uint32_t color = 0;
    for (int c = 0; c < 3; c++)
      color = color << 8 | (pixel[3] == 255 ? pixel[c] : (pixel[c] * pixel[3] + 127U) / 255);
    if (color == gif->given[i]) {
      same++;
      continue;
    }
    if (same > 0)
      *word++ = SKIP + same;
    same = 0;
    *word++ = gif->given[i] = color;
  }
  *word++ = FRAME;
  gif->log.size += (size_t)(word - first) * sizeof *word;
}

/* Times are rounded, not delays, so no error adds up. */
static double now(const render_gif *gif) {
  return round(gif->frames * TICKS_PER_SECOND / gif->fps);
}

/* Lengthens the log's last frame, and then encodes the log if asked. A failure changes nothing. */
static bool end_frame(render_gif *gif, double ticks, bool encode) {
  uint32_t *mark = (uint32_t *)gif->log.data + gif->log.size / sizeof *mark - 1;
  *mark += (uint32_t)ticks;
  if (!encode || encode_log(gif))
    return true;
  *mark -= (uint32_t)ticks;
  return false;
}

static anim_status check_frame(const render_gif *gif, const anim_image *frame, anim_error *err) {
  if (gif->finished)
    return anim_fail(err, ANIM_INVALID, "the GIF is closed");
  if (gif->frames > 0 && (frame->width != gif->width || frame->height != gif->height))
    return anim_fail(err, ANIM_INVALID,
                     "frame: expected %d x %d pixels like the first, got %d x %d", gif->width,
                     gif->height, frame->width, frame->height);
  return ANIM_OK;
}

anim_status render_gif_add(render_gif *gif, const anim_image *frame, anim_error *err) {
  ANIM_TRY(check_frame(gif, frame, err));
  if (gif->frames == 0) {
    ANIM_TRY(make_workspace(gif, frame, err));
  } else if (now(gif) - gif->start < MIN_DELAY) {
    gif->frames++;
    return ANIM_OK;
  }
  if (!reserve(&gif->log, (pixel_count(gif) + 1) * sizeof(uint32_t)))
    return anim_no_memory(err);
  if (gif->frames > 0 && !end_frame(gif, now(gif) - gif->start, gif->log.size > LOG_BYTES))
    return anim_no_memory(err);
  log_frame(gif, frame->pixels);
  gif->start = now(gif);
  gif->frames++;
  return ANIM_OK;
}

anim_status render_gif_finish(render_gif *gif, const uint8_t **bytes, size_t *size,
                              anim_error *err) {
  if (gif->frames == 0)
    return anim_fail(err, ANIM_INVALID, "the GIF has no frames");
  if (!gif->finished) {
    const double left = now(gif) - gif->start;
    const size_t logged = gif->log.size;
    /* A last frame that is too brief gives its time to the one before. */
    const bool brief = left < MIN_DELAY && gif->newest > 0;
    if (brief)
      gif->log.size = gif->newest * sizeof(uint32_t);
    if (!end_frame(gif, brief ? left : fmax(left, MIN_DELAY), true)) {
      gif->log.size = logged;
      return anim_no_memory(err);
    }
    ((uint8_t *)gif->file.data)[gif->file.size++] = TRAILER;
    gif->finished = true;
    drop_workspace(gif);
  }
  *bytes = gif->file.data;
  *size = gif->file.size;
  return ANIM_OK;
}
