/* Diffuse light from up to three points. With d the vector to a light, that light adds

       color * max(0, normal . d / |d|) / sqrt(attenuation * |d|^2 + attenuation)

   and the divisor is 1 when it has no attenuation. The sum is not clamped. A point that lies at a
   light gets nothing from it. */

enum { ANIM_MAX_LIGHTS = 3 };

typedef struct anim_lights anim_lights;

typedef struct anim_light_opts {
  size_t size;
  double position[3]; /* the origin by default */
  double color[3];    /* white by default; may pass 1 */
  double attenuation; /* 0, the default, for none */
} anim_light_opts;

void anim_light_defaults(anim_light_opts *out, size_t size);

/* Makes an empty set. */
anim_status anim_lights_new(anim_lights **out, anim_error *err);
void anim_lights_free(anim_lights *lights);

int anim_lights_count(const anim_lights *lights);

/* Replaces a light, or adds one when `index` is the count. It takes no memory. */
anim_status anim_lights_set(anim_lights *lights, int index, const anim_light_opts *light,
                            anim_error *err);

/* Writes r, g, b for a point with a unit normal. */
void anim_lights_diffuse(const anim_lights *lights, const double point[3], const double normal[3],
                         double out[3]);

/* The same in floats, for each position and normal: six floats in, and three out. */
anim_status anim_lights_shade(const anim_lights *lights, const anim_buffer *vertices,
                              const anim_buffer *out, anim_error *err);
