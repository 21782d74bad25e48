#include "core/base/inflate.h"

#include "core/base/memory.h"
#include "core/base/system.h"

#if defined(_WIN32)
#define SYSTEM_LIBRARY "zlib1.dll"
#elif defined(__APPLE__)
#define SYSTEM_LIBRARY "/usr/lib/libz.1.dylib"
#elif defined(__ANDROID__)
#define SYSTEM_LIBRARY "libz.so"
#else
#define SYSTEM_LIBRARY "libz.so.1"
#endif

/* zlib's z_stream, so that building needs no header. zlib checks its size and the major version. */
typedef struct zlib_stream {
  const void *next_in;
  unsigned avail_in;
  unsigned long total_in;
  void *next_out;
  unsigned avail_out;
  unsigned long total_out;
  const char *message;
  void *state;
  void *(*allocate)(void *opaque, unsigned count, unsigned size);
  void (*release)(void *opaque, void *block);
  void *opaque;
  int data_type;
  unsigned long adler, reserved;
} zlib_stream;

enum { Z_STREAM_END = 1, Z_FINISH = 4, Z_MEM_ERROR = -4, ZLIB_OR_GZIP = 15 + 32 };

typedef struct zlib_api {
  int (*start)(zlib_stream *stream, int window_bits, const char *version, int stream_size);
  int (*inflate)(zlib_stream *stream, int flush);
  int (*end)(zlib_stream *stream);
} zlib_api;

static bool load(zlib_api *api) {
  void *library = anim_system_library(SYSTEM_LIBRARY);
  if (!library)
    return false;
  api->start =
      (int (*)(zlib_stream *, int, const char *, int))anim_system_find(library, "inflateInit2_");
  api->inflate = (int (*)(zlib_stream *, int))anim_system_find(library, "inflate");
  api->end = (int (*)(zlib_stream *))anim_system_find(library, "inflateEnd");
  return api->start && api->inflate && api->end;
}

bool anim_can_inflate(void) {
  zlib_api api;
  return load(&api);
}

static void *allocate(void *opaque, unsigned count, unsigned size) {
  (void)opaque;
  return anim_alloc(count, size);
}

static void release(void *opaque, void *block) {
  (void)opaque;
  anim_free(block);
}

anim_status anim_inflate(const void *stream, size_t stream_size, void *out, size_t size,
                         anim_error *err) {
  zlib_api api;
  if (!load(&api))
    return anim_fail(err, ANIM_UNSUPPORTED,
                     "it is compressed, and zlib is not installed: cannot load " SYSTEM_LIBRARY);
  zlib_stream z = {.next_in = stream,
                   .avail_in = (unsigned)stream_size,
                   .next_out = out,
                   .avail_out = (unsigned)size,
                   .allocate = allocate,
                   .release = release};
  int result = api.start(&z, ZLIB_OR_GZIP, "1", (int)sizeof z);
  if (result == 0) {
    result = api.inflate(&z, Z_FINISH);
    api.end(&z);
  }
  if (result == Z_MEM_ERROR)
    return anim_no_memory(err);
  if (result != Z_STREAM_END || z.avail_out != 0)
    return anim_fail(err, ANIM_INVALID, "it is damaged: it does not inflate to its %zu bytes",
                     size);
  return ANIM_OK;
}
