/* Easings: curves from 0 at 0 to 1 at 1. */

/* A value to copy freely. Only anim_ease_parse fills it; all zeros is `linear`. */
typedef struct anim_ease {
  int32_t kind;
  double parameters[4];
} anim_ease;

/* Reads a name such as "quad_out", "easeOutQuad", "back_out(2.5)" or "cubic-bezier(0.2, 0, 0, 1)".
 */
anim_status anim_ease_parse(const char *name, anim_ease *out, anim_error *err);

/* t is clamped to 0..1. */
double anim_ease_at(const anim_ease *ease, double t);
