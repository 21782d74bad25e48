/* Glare: every bright pixel throws a four-rayed star. docs/glare.md has the definition. */

enum { ANIM_MAX_GLARE_RADIUS = 256, ANIM_MAX_GLARE_SPREAD = 64 };

/* OpenCL is loaded when it is first asked for. Without it, or with no device, the status is
   ANIM_UNSUPPORTED. */
enum { ANIM_GLARE_CPU = 0, ANIM_GLARE_OPENCL = 1 };

/* Levels are those of a channel, 0 to 255. Every number must be finite. */
typedef struct anim_glare_opts {
  size_t size;
  double strength;  /* levels of light from one bright pixel, not negative */
  double threshold; /* a pixel is bright when R + G + B is above this... */
  double min_alpha; /* ...and A is above this */
  double falloff;   /* light would reach zero at this many radii, above 0 */
  int32_t radius;   /* pixels, from 1 */
  int32_t spread;   /* the width of a ray in pixels, from 1 */
  int32_t backend;  /* ANIM_GLARE_CPU or ANIM_GLARE_OPENCL */
} anim_glare_opts;

void anim_glare_defaults(anim_glare_opts *out, size_t size);

/* Writes `image` with its glare to `into`, which has the same size, and either the same pixels or
   none in common. A NULL `into` means in place, and NULL `opts` the defaults. The context keeps
   the working memory, so a call allocates only when it needs more than any before it. */
anim_status anim_glare(anim_context *context, const anim_image *image, const anim_glare_opts *opts,
                       const anim_image *into, anim_error *err);
