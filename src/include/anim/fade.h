/* Fades: how things come into view and leave it. `clamp` is to 0..1. Distances are in the game's
   own units. */

/* The appear curve: from + (to - from) * clamp(t)^3. */
double anim_fade_ramp(double from, double to, double t);

/* The leave curve: (3 - 2x) * x^2, where x = clamp((1 - t) * start). */
double anim_fade_teardown(double start, double t);

/* How to draw an object: not at all at an alpha of 0, blended between, and cut out at 1. */
enum { ANIM_FADE_CULL = 0, ANIM_FADE_BLEND = 1, ANIM_FADE_CUTOUT = 2 };
int32_t anim_fade_mode(double alpha);

/* Whether texel_alpha * alpha reaches the cutoff, which is ANIM_FADE_CUTOFF / 255.0 by custom. */
enum { ANIM_FADE_CUTOFF = 224 };
bool anim_fade_passes(double texel_alpha, double alpha, double cutoff);

/* Distance bands. An object takes the first band whose radius it does not exceed, and never fades
   if there is none. Wherever bands are taken, NULL stands for the default ones. */
typedef struct anim_fade_bands anim_fade_bands;

/* `rows` has a radius, a start and a range for each band. */
anim_status anim_fade_bands_new(const double *rows, size_t count, anim_fade_bands **out,
                                anim_error *err);
void anim_fade_bands_free(anim_fade_bands *bands);

/* clamp(1 - (distance - radius - start) / range). The distance is to the object's centre. */
double anim_fade_distance(double radius, double distance, const anim_fade_bands *bands);

/* Writes the distances at which the fade leaves 1 and reaches 0. False if it never fades. */
bool anim_fade_band(double radius, const anim_fade_bands *bands, double out[2]);

/* An alpha for each x, z, radius triple, seen from (x, z). The buffers must not overlap. */
anim_status anim_fade_distances(const anim_buffer *spheres, double x, double z,
                                const anim_buffer *out, const anim_fade_bands *bands,
                                anim_error *err);

/* One object's composed opacity: clamp(appear * teardown * feather * declared * distance), times
   its parents'. Times come from any one clock, and every number must be finite. */
typedef struct anim_fader anim_fader;

enum { ANIM_MAX_FADER_CHAIN = 8 };

typedef struct anim_fader_opts {
  size_t size;
  double appear, teardown; /* seconds, not negative */
  double min_alpha;        /* an object that has appeared less than this goes at once */
  bool pending;            /* unseen until anim_fader_appear */
  bool handoff;            /* the leave curve starts from the appear ramp's value */
} anim_fader_opts;

void anim_fader_defaults(anim_fader_opts *out, size_t size);

/* opts may be NULL. */
anim_status anim_fader_new(const anim_fader_opts *opts, anim_fader **out, anim_error *err);
void anim_fader_free(anim_fader *fader);

/* parent may be NULL. It is borrowed: detach its children before freeing it. */
void anim_fader_attach(anim_fader *fader, const anim_fader *parent);

/* Start the appear ramp and the leave curve. After a despawn, both change nothing. */
void anim_fader_appear(anim_fader *fader, double now);
void anim_fader_despawn(anim_fader *fader, double now);

/* Each sets one factor, which starts as 1. */
void anim_fader_declare(anim_fader *fader, double alpha);
void anim_fader_feather(anim_fader *fader, double alpha);
void anim_fader_distance(anim_fader *fader, double radius, double distance,
                         const anim_fade_bands *bands);

/* A published alpha wins over all the fader's own factors, until it is retracted. */
void anim_fader_publish(anim_fader *fader, double alpha);
void anim_fader_retract(anim_fader *fader);

/* From now on it reads 1, is gone, and ends any walk that reaches it. It must still be freed. */
void anim_fader_destroy(anim_fader *fader);

/* Multiplies up the chain of parents, over at most ANIM_MAX_FADER_CHAIN faders in all. */
double anim_fader_alpha(const anim_fader *fader, double now);

/* Whether its own leave curve has ended. */
bool anim_fader_gone(const anim_fader *fader, double now);
