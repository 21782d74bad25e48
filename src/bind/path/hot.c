/* A path's entry points for the FFI. Each gives how many numbers it wrote. */
#include "bind/path/path.h"

#include "core/path/path.h"

__attribute__((noinline)) static int any_at(const anim_path *path, double t, double *out) {
  if (!path || !path->coefficients || !isfinite(t))
    return 0;
  path_point(path, path_locate(path, t), out);
  return (int)path->dimensions;
}

/* An even 2D path is done here: a second call, or saving registers for one, would cost as much. */
BIND_HOT(int, path_at, (const void *box, double t, double *out)) {
  const anim_path *path = bind_unbox(box);
  path_spot spot;
  if (!path || !path->pairs || !path_locate_evenly(path, t, &spot))
    return any_at(path, t, out);
  path_point(path, spot, out);
  return 2;
}

BIND_HOT(int, path_at_distance, (const void *box, double distance, double *out)) {
  anim_path *path = bind_unbox(box);
  const bool done = path && anim_path_at_distance(path, distance, out, NULL) == ANIM_OK;
  return done ? anim_path_dimensions(path) : 0;
}

BIND_HOT(int, path_tangent, (const void *box, double t, double *out)) {
  const anim_path *path = bind_unbox(box);
  return path && anim_path_tangent(path, t, out, NULL) == ANIM_OK ? anim_path_dimensions(path) : 0;
}

BIND_HOT(int, path_angle, (const void *box, double t, double *out)) {
  const anim_path *path = bind_unbox(box);
  return path && anim_path_angle(path, t, out, NULL) == ANIM_OK;
}

BIND_HOT(int, path_length, (const void *box, double *out)) {
  anim_path *path = bind_unbox(box);
  return path && anim_path_length(path, out, NULL) == ANIM_OK;
}

BIND_HOT(int, path_place,
         (const void *box, double t, double area_w, double area_h, double w, double h,
          double *out)) {
  anim_path *path = bind_unbox(box);
  const double area[] = {area_w, area_h}, sprite[] = {w, h};
  return path && anim_path_place(path, t, area, sprite, out, NULL) == ANIM_OK ? 2 : 0;
}

BIND_HOT(int, path_nearest, (const void *box, double x, double y, double z, double *out)) {
  const anim_path *path = bind_unbox(box);
  const double point[] = {x, y, z};
  const bool done = path && anim_path_nearest(path, point, out, out + 1, NULL) == ANIM_OK;
  return done ? 1 + anim_path_dimensions(path) : 0;
}

/* Writes nothing itself, and gives 1 if it worked. `angles` may be NULL. */
BIND_HOT(int, path_sample,
         (const void *box, const void *times, const void *out, const void *angles)) {
  anim_path *path = bind_unbox(box);
  return path && anim_path_sample(path, bind_unbox(times), bind_unbox(out),
                                  angles ? bind_unbox(angles) : NULL, NULL) == ANIM_OK;
}

void bind_path_entries(lua_State *L) {
  static const bind_entry entries[] = {
      BIND_ENTRY(path_at),      BIND_ENTRY(path_at_distance), BIND_ENTRY(path_tangent),
      BIND_ENTRY(path_angle),   BIND_ENTRY(path_length),      BIND_ENTRY(path_place),
      BIND_ENTRY(path_nearest), BIND_ENTRY(path_sample),      {0}};
  bind_entries(L, entries);
}
