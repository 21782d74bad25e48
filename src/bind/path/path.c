/* anim.path, anim.spline, and a path's methods. */
#include "bind/path/path.h"

#include "core/path/path.h"

/* About what a segment takes, with the tables that its path may build later. */
enum { SEGMENT_BYTES = 400 };

/* A quarter of a pixel cannot be told from the curve. */
static const double DEFAULT_TOLERANCE = 0.25;

static void release(void *path) { anim_path_free(path); }
const bind_type bind_path_type = {"anim.Path", release};

void bind_path_pressure(lua_State *L, const anim_path *path) {
  bind_pressure(L, sizeof *path + path->count * SEGMENT_BYTES);
}

void bind_path_adopt(lua_State *L, anim_path *path, anim_status status, const anim_error *err,
                     const char *call) {
  bind_ok(L, call, status, err);
  ((bind_box *)lua_touserdata(L, -1))->object = path;
  bind_path_pressure(L, path);
}

static int l_new(lua_State *L) {
  bind_path_read(L, 1, "anim.path");
  return 1;
}

/* read_path(call, data) is anim.path for a reader, whose name its errors have. */
static int l_read(lua_State *L) {
  bind_path_read(L, 2, luaL_checkstring(L, 1));
  return 1;
}

static int l_spline(lua_State *L) {
  bind_path_read_spline(L, 1, "anim.spline");
  return 1;
}

static int l_at(lua_State *L) {
  const char *call = "path:at";
  const anim_path *path = bind_path(L, 1, call, "self");
  const double t = bind_number(L, 2, call, "t");
  anim_error err;
  bind_ok(L, call, path_check_area(path, &err), &err);
  double point[3];
  path_point(path, path_locate(path, t), point);
  return path->dimensions == 2 ? bind_push_numbers(L, point, 2) : bind_push_numbers(L, point, 3);
}

/* Reads two arguments, unless both are left out. */
static bool read_pair(lua_State *L, int index, const char *w, const char *h, double *out) {
  if (lua_isnoneornil(L, index) && lua_isnoneornil(L, index + 1))
    return false;
  out[0] = bind_number(L, index, "path:place", w);
  out[1] = bind_number(L, index + 1, "path:place", h);
  return true;
}

static int l_place(lua_State *L) {
  const char *call = "path:place";
  anim_path *path = bind_path(L, 1, call, "self");
  const double t = bind_number(L, 2, call, "t");
  double area[2], sprite[2] = {0}, corner[2];
  const bool has_area = read_pair(L, 3, "area_w", "area_h", area);
  read_pair(L, 5, "w", "h", sprite);
  anim_error err;
  bind_ok(L, call, anim_path_place(path, t, has_area ? area : NULL, sprite, corner, &err), &err);
  return bind_push_numbers(L, corner, 2);
}

static int l_length(lua_State *L) {
  const char *call = "path:length";
  double length;
  anim_error err;
  bind_ok(L, call, anim_path_length(bind_path(L, 1, call, "self"), &length, &err), &err);
  return bind_push_numbers(L, &length, 1);
}

static int l_at_distance(lua_State *L) {
  const char *call = "path:at_distance";
  anim_path *path = bind_path(L, 1, call, "self");
  const double distance = bind_number(L, 2, call, "distance");
  double point[3];
  anim_error err;
  bind_ok(L, call, anim_path_at_distance(path, distance, point, &err), &err);
  return bind_push_numbers(L, point, anim_path_dimensions(path));
}

static int l_angle(lua_State *L) {
  const char *call = "path:angle";
  const anim_path *path = bind_path(L, 1, call, "self");
  double angle;
  anim_error err;
  bind_ok(L, call, anim_path_angle(path, bind_number(L, 2, call, "t"), &angle, &err), &err);
  return bind_push_numbers(L, &angle, 1);
}

static int l_tangent(lua_State *L) {
  const char *call = "path:tangent";
  const anim_path *path = bind_path(L, 1, call, "self");
  double heading[3];
  anim_error err;
  bind_ok(L, call, anim_path_tangent(path, bind_number(L, 2, call, "t"), heading, &err), &err);
  return bind_push_numbers(L, heading, anim_path_dimensions(path));
}

static int l_nearest(lua_State *L) {
  const char *call = "path:nearest";
  const anim_path *path = bind_path(L, 1, call, "self");
  const int dimensions = anim_path_dimensions(path);
  double point[3] = {0}, found[4];
  point[0] = bind_number(L, 2, call, "x");
  point[1] = bind_number(L, 3, call, "y");
  if (dimensions == 3)
    point[2] = bind_number(L, 4, call, "z");
  anim_error err;
  bind_ok(L, call, anim_path_nearest(path, point, found, found + 1, &err), &err);
  return bind_push_numbers(L, found, 1 + dimensions);
}

static int l_bounds(lua_State *L) {
  const char *call = "path:bounds";
  const anim_path *path = bind_path(L, 1, call, "self");
  const int dimensions = anim_path_dimensions(path);
  double box[6];
  anim_error err;
  bind_ok(L, call, anim_path_bounds(path, box, box + dimensions, &err), &err);
  return bind_push_numbers(L, box, 2 * dimensions);
}

/* Replaces the path at index 1 with a second reference to it. A Lua allocation can run finalisers,
   and a path that was resurrected by another finaliser may still have its own pending. */
static const anim_path *hold_self(lua_State *L, const char *call) {
  bind_path(L, 1, call, "self");
  bind_box *box = bind_new(L, &bind_path_type);
  anim_path *path = bind_path(L, 1, call, "self");
  path->owners++;
  box->object = path;
  lua_replace(L, 1);
  return path;
}

static int l_polyline(lua_State *L) {
  const char *call = "path:polyline";
  const anim_path *path = hold_self(L, call);
  const double tolerance = bind_opt_number(L, 2, DEFAULT_TOLERANCE, call, "tolerance");
  size_t count;
  anim_error err;
  bind_ok(L, call, anim_path_polyline(path, tolerance, NULL, 0, &count, &err), &err);
  const size_t numbers = count * path->dimensions;
  double *points = lua_newuserdatauv(L, numbers * sizeof *points, 0);
  bind_ok(L, call, anim_path_polyline(path, tolerance, points, count, &count, &err), &err);
  lua_createtable(L, (int)numbers, 0);
  for (size_t i = 0; i < numbers; i++) {
    lua_pushnumber(L, points[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int l_sample(lua_State *L) {
  const char *call = "path:sample";
  bind_path(L, 1, call, "self");
  const anim_buffer times = bind_buffer(L, 2, call, "times"), out = bind_buffer(L, 3, call, "out");
  const bool has_angles = !lua_isnoneornil(L, 4);
  const anim_buffer angles = has_angles ? bind_buffer(L, 4, call, "angles") : (anim_buffer){0};
  anim_path *path = bind_path(L, 1, call, "self"); /* again: a Data's methods have run Lua code */
  anim_error err;
  bind_ok(L, call, anim_path_sample(path, &times, &out, has_angles ? &angles : NULL, &err), &err);
  return 0;
}

static int l_transform(lua_State *L) {
#define FIELD(name) BIND_FIELD(anim_path_transform_opts, name, BIND_DOUBLE)
  static const bind_field fields[] = {FIELD(x),  FIELD(y),  FIELD(z),     FIELD(sx),
                                      FIELD(sy), FIELD(sz), FIELD(angle), {0}};
  const char *call = "path:transform";
  bind_path(L, 1, call, "self");
  anim_path_transform_opts opts;
  anim_path_transform_defaults(&opts, sizeof opts);
  bind_options(L, 2, fields, &opts, call, NULL);
  bind_new(L, &bind_path_type);
  anim_path *made = NULL;
  anim_error err;
  const anim_status status = anim_path_transform(bind_path(L, 1, call, "self"), &opts, &made, &err);
  bind_path_adopt(L, made, status, &err, call);
  return 1;
}

static int l_reverse(lua_State *L) {
  const char *call = "path:reverse";
  lua_settop(L, 1);
  bind_new(L, &bind_path_type);
  anim_path *made = NULL;
  anim_error err;
  const anim_status status = anim_path_reverse(bind_path(L, 1, call, "self"), &made, &err);
  bind_path_adopt(L, made, status, &err, call);
  return 1;
}

static int l_totable(lua_State *L) {
  bind_path_write(L, hold_self(L, "path:totable"));
  return 1;
}

/* Which of the results "2|3" a point of this path is. */
static int point_result(const anim_path *path) { return (int)path->dimensions - 1; }

__attribute__((noinline)) static int any_at(const anim_path *path, double t, double *out) {
  if (!path || !path->coefficients || !isfinite(t))
    return 0;
  path_point(path, path_locate(path, t), out);
  return point_result(path);
}

/* Evenly timed 2D paths are inlined here: one more call would double their cost. */
HOT_CALL(path_at, "Path:at", "2|3", (HOT_BOX(Path) self, hot_number t, double *out)) {
  const anim_path *path = bind_unbox(self);
  path_spot spot;
  if (!path || !path->pairs || !path_locate_evenly(&path->even, t, &spot))
    return any_at(path, t, out);
  path_point(path, spot, out);
  return 1;
}

HOT_CALL(path_at_distance, "Path:at_distance", "2|3",
         (HOT_BOX(Path) self, hot_number distance, double *out)) {
  anim_path *path = bind_unbox(self);
  return path && anim_path_at_distance(path, distance, out, NULL) == ANIM_OK ? point_result(path)
                                                                             : 0;
}

HOT_CALL(path_tangent, "Path:tangent", "2|3", (HOT_BOX(Path) self, hot_number t, double *out)) {
  const anim_path *path = bind_unbox(self);
  return path && anim_path_tangent(path, t, out, NULL) == ANIM_OK ? point_result(path) : 0;
}

HOT_CALL(path_angle, "Path:angle", "1", (HOT_BOX(Path) self, hot_number t, double *out)) {
  return bind_unbox(self) && anim_path_angle(bind_unbox(self), t, out, NULL) == ANIM_OK;
}

HOT_CALL(path_length, "Path:length", "1", (HOT_BOX(Path) self, double *out)) {
  return bind_unbox(self) && anim_path_length(bind_unbox(self), out, NULL) == ANIM_OK;
}

HOT_CALL(path_place, "Path:place", "2",
         (HOT_BOX(Path) self, hot_number t, hot_number area_w, hot_number area_h, hot_number w,
          hot_number h, double *out)) {
  const double area[] = {area_w, area_h}, sprite[] = {w, h};
  return bind_unbox(self) &&
         anim_path_place(bind_unbox(self), t, area, sprite, out, NULL) == ANIM_OK;
}

/* A 2D path ignores z, and a 3D one refuses NaN. */
HOT_CALL(path_nearest, "Path:nearest", "3|4",
         (HOT_BOX(Path) self, double x, double y, hot_opt z, double *out)) {
  const anim_path *path = bind_unbox(self);
  const double point[] = {x, y, z};
  return path && anim_path_nearest(path, point, out, out + 1, NULL) == ANIM_OK ? point_result(path)
                                                                               : 0;
}

HOT_CALL(path_sample, "Path:sample", "",
         (HOT_BOX(Path) self, HOT_BOX(Buffer) times, HOT_BOX(Buffer) points,
          HOT_OPT_BOX(Buffer) angles)) {
  return bind_unbox(self) &&
         anim_path_sample(bind_unbox(self), bind_unbox(times), bind_unbox(points),
                          hot_opt_object(angles), NULL) == ANIM_OK;
}

void bind_open_path(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"path", l_new}, {"read_path", l_read}, {"spline", l_spline}, {0}};
  static const luaL_Reg methods[] = {{"at", l_at},
                                     {"place", l_place},
                                     {"length", l_length},
                                     {"at_distance", l_at_distance},
                                     {"angle", l_angle},
                                     {"tangent", l_tangent},
                                     {"nearest", l_nearest},
                                     {"bounds", l_bounds},
                                     {"polyline", l_polyline},
                                     {"sample", l_sample},
                                     {"transform", l_transform},
                                     {"reverse", l_reverse},
                                     {"totable", l_totable},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_path_type, methods, NULL);
  bind_open_motion(L);
}
