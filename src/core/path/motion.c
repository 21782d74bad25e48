/* A path on a clock. */
#include "core/path/motion.h"

#include "core/base/memory.h"
#include "core/ease/ease.h"
#include "core/path/path.h"

static const anim_motion_opts DEFAULTS = {.size = sizeof DEFAULTS};

void anim_motion_defaults(anim_motion_opts *out, size_t size) {
  anim_opts_copy(out, size, &DEFAULTS);
}

static anim_status check(const anim_path *path, double seconds, const anim_motion_opts *opts,
                         anim_error *err) {
  ANIM_TRY(anim_check_not_negative(seconds, "seconds", err));
  ANIM_TRY(opts->has_area ? path_check_size(opts->area, "area", err) : path_check_area(path, err));
  if (!opts->has_sprite)
    return ANIM_OK;
  anim_error cause;
  if (path_check_flat(path, &cause) != ANIM_OK)
    return anim_fail(err, ANIM_INVALID, "size: %s", cause.message);
  return path_check_size(opts->sprite, "size", err);
}

anim_status anim_motion_init(anim_path *path, double seconds, const anim_motion_opts *opts,
                             anim_motion *out, anim_error *err) {
  anim_motion_opts read = DEFAULTS;
  if (opts)
    anim_opts_copy(&read, sizeof read, opts);
  ANIM_TRY(check(path, seconds, &read, err));
  if (path->has_shares && read.has_area && !path_has_area(path, read.area))
    ANIM_TRY(path_resize(path, read.area, &path, err));
  else
    path->owners++;
  *out = (anim_motion){.path = path, .seconds = seconds, .opts = read};
  if (path->pairs && !read.has_sprite && !read.snap)
    out->even = path->even;
  return ANIM_OK;
}

anim_status anim_motion_new(anim_path *path, double seconds, const anim_motion_opts *opts,
                            anim_motion **out, anim_error *err) {
  anim_motion made;
  ANIM_TRY(anim_motion_init(path, seconds, opts, &made, err));
  anim_motion *motion = anim_alloc(1, sizeof *motion);
  if (!motion) {
    anim_path_free(made.path);
    return anim_no_memory(err);
  }
  *motion = made;
  *out = motion;
  return ANIM_OK;
}

void anim_motion_free(anim_motion *motion) {
  if (motion)
    anim_path_free(motion->path);
  anim_free(motion);
}

const anim_path *anim_motion_path(const anim_motion *motion) { return motion->path; }

double anim_motion_progress(const anim_motion *motion, double seconds) {
  double share = 1;
  if (motion->seconds > 0) {
    share = seconds / motion->seconds;
    share -= motion->opts.loop ? floor(share) : 0;
  }
  /* The clamp also takes the NaN of a quotient that overflowed to the start. */
  share = path_clamp(share, 0, 1);
  return motion->opts.ease.kind == ANIM_EASE_LINEAR ? share
                                                    : anim_ease_at(&motion->opts.ease, share);
}

double anim_motion_path_time(const anim_motion *motion, double progress) {
  if (!motion->opts.bounce)
    return progress;
  const double t = 2 * progress;
  return t > 1 ? 2 - t : t;
}

void anim_motion_place(const anim_motion *motion, double t, double *out) {
  const anim_path *path = motion->path;
  if (motion->opts.has_sprite)
    path_corner(path, t, path->opts.area, motion->opts.sprite, out);
  else
    path_point(path, path_locate(path, t), out);
  for (size_t axis = 0; motion->opts.snap && axis < path->dimensions; axis++)
    out[axis] = trunc(out[axis]) + 0.0; /* never a negative zero */
}

static double path_time_at(const anim_motion *motion, double seconds) {
  return anim_motion_path_time(motion, anim_motion_progress(motion, seconds));
}

void anim_motion_at(const anim_motion *motion, double seconds, double *out) {
  anim_motion_place(motion, path_time_at(motion, seconds), out);
}

/* Flattened, since the calls between its steps would cost more than the steps. */
__attribute__((flatten)) int anim_motion_read(anim_motion *motion, double seconds, double *out) {
  const double t = path_time_at(motion, seconds);
  path_spot spot;
  if (!path_locate_evenly(&motion->even, t, &spot)) {
    anim_motion_place(motion, t, out);
    return (int)motion->path->dimensions;
  }
  if (spot.piece != motion->piece) {
    motion->piece = spot.piece;
    memcpy(motion->terms, motion->path->pairs + spot.piece * CUBIC_TERMS, sizeof motion->terms);
  }
  path_pair terms[CUBIC_TERMS]; /* aligned, as a motion need not be */
  memcpy(terms, motion->terms, sizeof terms);
  const path_pair point = CUBIC_AT(terms, spot.u);
  memcpy(out, &point, sizeof point);
  return 2;
}
