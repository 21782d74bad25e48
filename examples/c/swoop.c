/* Moves a point along two Bézier curves, with libanim and no Lua. `make` in this folder builds it.
 */
#include <anim.h>
#include <stdio.h>

enum { SECONDS = 2, FRAMES_A_SECOND = 2 };

/* A start, and two curves that each have a destination and a control point. */
static const anim_path_segment segments[] = {
    {.point_count = 1}, {.point_count = 2}, {.point_count = 2}};
static const anim_path_point points[] = {
    {.values = {100, 300}, .count = 2}, {.values = {400, 300}, .count = 2},
    {.values = {550, 450}, .count = 2}, {.values = {700, 300}, .count = 2},
    {.values = {250, 150}, .count = 2},
};

static anim_status play(anim_path *path, anim_error *err) {
  anim_motion_opts opts;
  anim_motion_defaults(&opts, sizeof opts);
  opts.loop = true;

  anim_motion *motion;
  const anim_status status = anim_motion_new(path, SECONDS, &opts, &motion, err);
  if (status != ANIM_OK)
    return status;
  for (int frame = 0; frame <= SECONDS * FRAMES_A_SECOND; frame++) {
    const double seconds = (double)frame / FRAMES_A_SECOND;
    double point[2];
    anim_motion_at(motion, seconds, point);
    printf("%.1f s: %g, %g\n", seconds, point[0], point[1]);
  }
  anim_motion_free(motion);
  return ANIM_OK;
}

int main(void) {
  printf("anim %s\n", anim_version());
  anim_error err;
  anim_path *path = NULL;
  anim_status status =
      anim_path_new(segments, sizeof segments / sizeof *segments, points, NULL, &path, &err);
  if (status == ANIM_OK)
    status = play(path, &err);
  anim_path_free(path);
  if (status != ANIM_OK)
    (void)fprintf(stderr, "%s\n", err.message);
  return status == ANIM_OK ? 0 : 1;
}
