#include "core/fade/fader.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/fade/fade.h"
#include <math.h>

/* Times this close, in seconds, are the same moment: twenty steps of 0.1 end a fade of 2. */
static const double MOMENT = 1e-9;

void anim_fader_defaults(anim_fader_opts *out, size_t size) {
  const anim_fader_opts defaults = {
      .size = sizeof defaults, .appear = 2, .teardown = 2, .min_alpha = 0.01};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_fader_init(anim_fader *fader, const anim_fader_opts *opts, anim_error *err) {
  anim_fader_opts own;
  anim_fader_defaults(&own, sizeof own);
  if (opts)
    anim_opts_copy(&own, sizeof own, opts);
  ANIM_TRY(anim_check_not_negative(own.appear, "appear", err));
  ANIM_TRY(anim_check_not_negative(own.teardown, "teardown", err));
  ANIM_TRY(anim_check_range(own.min_alpha, 0, 1, "min_alpha", err));
  *fader = (anim_fader){.opts = own,
                        .appeared = own.pending ? INFINITY : -INFINITY,
                        .despawned = INFINITY,
                        .declared = 1,
                        .feather = 1,
                        .distance = 1,
                        .published = NAN};
  return ANIM_OK;
}

anim_status anim_fader_new(const anim_fader_opts *opts, anim_fader **out, anim_error *err) {
  anim_fader made;
  ANIM_TRY(anim_fader_init(&made, opts, err));
  anim_fader *fader = anim_alloc(1, sizeof *fader);
  if (!fader)
    return anim_no_memory(err);
  *fader = made;
  *out = fader;
  return ANIM_OK;
}

void anim_fader_free(anim_fader *fader) { anim_free(fader); }

/* The fraction of a duration, which may be 0, that has elapsed. */
static double progress(double age, double seconds) {
  if (age < 0)
    return 0;
  return age >= seconds - MOMENT ? 1 : age / seconds;
}

static double appear_at(const anim_fader *fader, double now) {
  return anim_fade_ramp(0, 1, progress(now - fader->appeared, fader->opts.appear));
}

static double teardown_progress(const anim_fader *fader, double now) {
  const double seconds = fader->live < fader->opts.min_alpha ? 0 : fader->opts.teardown;
  return progress(now - fader->despawned, seconds);
}

/* The appear and teardown factors together. */
static double presence(const anim_fader *fader, double now) {
  if (now < fader->despawned)
    return appear_at(fader, now);
  const double t = teardown_progress(fader, now);
  return fader->opts.handoff ? anim_fade_teardown(fader->live, t)
                             : appear_at(fader, now) * anim_fade_teardown(1, t);
}

static double own_alpha(const anim_fader *fader, double now) {
  if (!isnan(fader->published))
    return fader->published;
  return anim_fade_clamp(presence(fader, now) * fader->feather * fader->declared * fader->distance);
}

void anim_fader_attach(anim_fader *fader, const anim_fader *parent) { fader->parent = parent; }

void anim_fader_appear(anim_fader *fader, double now) {
  if (fader->despawned == INFINITY)
    fader->appeared = now;
}

void anim_fader_despawn(anim_fader *fader, double now) {
  if (fader->despawned == INFINITY) {
    fader->live = appear_at(fader, now);
    fader->despawned = now;
  }
}

void anim_fader_declare(anim_fader *fader, double alpha) { fader->declared = alpha; }
void anim_fader_feather(anim_fader *fader, double alpha) { fader->feather = alpha; }

void anim_fader_distance(anim_fader *fader, double radius, double distance,
                         const anim_fade_bands *bands) {
  fader->distance = anim_fade_distance(radius, distance, bands);
}

void anim_fader_publish(anim_fader *fader, double alpha) {
  fader->published = anim_fade_clamp(alpha);
}

void anim_fader_retract(anim_fader *fader) { fader->published = NAN; }

void anim_fader_destroy(anim_fader *fader) {
  fader->destroyed = true;
  fader->parent = NULL;
}

double anim_fader_alpha(const anim_fader *fader, double now) {
  double alpha = 1;
  for (int i = 0; i < ANIM_MAX_FADER_CHAIN && fader && !fader->destroyed; i++) {
    alpha *= own_alpha(fader, now);
    fader = fader->parent;
  }
  return alpha;
}

bool anim_fader_gone(const anim_fader *fader, double now) {
  return fader->destroyed || teardown_progress(fader, now) >= 1;
}
