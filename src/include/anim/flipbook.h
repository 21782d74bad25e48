/* Flipbooks: which geometry frame and which texture frame show at a time. */

typedef struct anim_flipbook anim_flipbook;

enum { ANIM_MAX_FLIPBOOK_FRAMES = 1048576 };

/* A frame lasts from 1e-6 to 1e9 seconds. The lists are copied. */
typedef struct anim_flipbook_track {
  size_t size;
  int32_t count;           /* of frames */
  int32_t passes;          /* one way each, after which it holds; 0 for ever */
  double fps;              /* used when there are no durations */
  const double *durations; /* seconds for each frame, or NULL */
  const int32_t *order;    /* the number to give for each frame, or NULL for 0, 1, 2... */
  bool pingpong;           /* every other pass runs backwards, and no end frame shows twice */
} anim_flipbook_track;

/* One frame, looping at 10 a second. */
void anim_flipbook_track_defaults(anim_flipbook_track *out, size_t size);

/* A NULL track always gives frame 0. */
anim_status anim_flipbook_new(const anim_flipbook_track *geometry,
                              const anim_flipbook_track *texture, anim_flipbook **out,
                              anim_error *err);
void anim_flipbook_free(anim_flipbook *flipbook);

/* Writes the geometry frame, then the texture frame. A time on a frame's start gives that frame.
   Before 0, an endless track goes on looping and any other holds its first frame. */
anim_status anim_flipbook_at(const anim_flipbook *flipbook, double seconds, int32_t *out,
                             anim_error *err);

/* Seconds until both tracks have ended; infinity if one never does. */
double anim_flipbook_duration(const anim_flipbook *flipbook);
