/* Errors, memory, contexts, buffers and images.

   Throughout: times are seconds, angles radians, indices count from 0, and quaternions are
   x, y, z, w. A call that can fail returns a status, fills its anim_error if that is not NULL, and
   leaves its outputs alone. Messages count from 1, as Lua does. A `free` accepts NULL.

   An options struct starts with its own size. Fill it with its `defaults` function, giving
   sizeof, and then change the fields that you want: it may gain fields at its end. */

typedef int32_t anim_status;
enum {
  ANIM_OK = 0,
  ANIM_INVALID = 1,    /* an argument is wrong */
  ANIM_LIMIT = 2,      /* a size is past one of the limits */
  ANIM_NO_MEMORY = 3,  /* the allocator refused */
  ANIM_UNSUPPORTED = 4 /* this machine cannot do it */
};

typedef struct anim_error {
  anim_status status;
  char message[252]; /* the place in the data, then the cause */
} anim_error;

enum { ANIM_MAX_IMAGE_SIDE = 16384, ANIM_MAX_THREADS = 64 };

/* Such as "0.1.0". */
const char *anim_version(void);

/* Replaces malloc and free. Call it before anything else; NULLs bring the defaults back. */
void anim_set_allocator(void *(*allocate)(size_t size, void *user),
                        void (*release)(void *block, void *user), void *user);

/* The instruction set in use: "scalar", "sse2", "avx2", "avx512", "neon" or "simd128". It starts as
   the one that the variable ANIM_SIMD names, if this CPU has it, and else as the best one. */
const char *anim_simd(void);

/* Chooses the instruction set for the whole process, while no other call runs. */
anim_status anim_set_simd(const char *name, anim_error *err);

/* Worker threads, scratch memory and caches. One thread uses a context at a time. */
typedef struct anim_context anim_context;

anim_status anim_context_new(anim_context **out, anim_error *err);
void anim_context_free(anim_context *context);

/* Threads that share a job, the caller's included: at first one for each core, and at most 8.
   They start when a job first needs them. */
int anim_context_threads(const anim_context *context);
anim_status anim_context_set_threads(anim_context *context, int count, anim_error *err);

/* A view of the caller's floats. */
typedef struct anim_buffer {
  float *data;
  size_t count;
} anim_buffer;

/* A view of the caller's pixels: RGBA, a byte each, top row first, with no gaps. */
typedef struct anim_image {
  uint8_t *pixels;
  int32_t width, height;
} anim_image;
