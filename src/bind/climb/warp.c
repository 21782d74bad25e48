/* The part of a climb that C holds. Private: lua/anim/climb/move.lua wraps it in a player. */
#include "bind/path/path.h"

#include "core/climb/ledge.h"
#include "core/path/path.h"

typedef struct warp {
  ledge_warp ledge;
  int dimensions;
} warp;

static const bind_type warp_type = {"anim.Warp", NULL};
static const char AT[] = "move:at";

/* check_clear(path, call) */
static int l_check_clear(lua_State *L) {
  const char *call = bind_string(L, 2, "check_clear", "call");
  anim_error err;
  bind_ok(L, call, ledge_check_clear(bind_path(L, 1, call, "path"), &err), &err);
  return 0;
}

/* ledge_path(path or tuples, call) gives a 2D path, or nothing for a value of another type. */
static int l_ledge_path(lua_State *L) {
  const char *call = bind_string(L, 2, "ledge_path", "call");
  if (bind_test(L, 1, &bind_path_type))
    lua_pushvalue(L, 1);
  else if (lua_istable(L, 1))
    bind_path_read(L, 1, call);
  else
    return 0;
  const anim_path *path = bind_path(L, lua_gettop(L), call, "path");
  if (path->dimensions != 2 || path->has_shares)
    bind_error(L, call, "expected points {x, y} in ledge space, got %s",
               path->has_shares ? "shares of an area" : "3D points");
  return 1;
}

/* warp(from, edge, to, dimensions) */
static int l_warp(lua_State *L) {
  const char *call = "climb:start";
  warp read;
  bind_numbers(L, 1, read.ledge.from, 3, call, "from");
  bind_numbers(L, 2, read.ledge.edge, 3, call, "edge");
  bind_numbers(L, 3, read.ledge.to, 3, call, "to");
  read.dimensions = bind_integer(L, 4, 2, 3, call, "dimensions");
  *(warp *)bind_new_inline(L, &warp_type, sizeof read, call) = read;
  return 1;
}

/* Gives how many of the three numbers count. */
static int place(const warp *self, const anim_path *path, double t, double *out) {
  double point[3];
  path_point(path, path_locate(path, t), point);
  ledge_place(&self->ledge, point[0], point[1], out);
  return self->dimensions;
}

/* warp:at(path, t) */
static int l_at(lua_State *L) {
  const warp *self = bind_object(L, 1, &warp_type, AT, "move");
  const anim_path *path = bind_path(L, 2, AT, "path");
  const double t = bind_number(L, 3, AT, "seconds");
  anim_error err;
  bind_ok(L, AT, path_check_area(path, &err), &err);
  double point[3];
  return bind_push_numbers(L, point, place(self, path, t, point));
}

HOT_CALL(warp_at, "Warp:at", "2|3",
         (HOT_BOX(Warp) self, HOT_BOX(Path) path_box, double t, double *out)) {
  const anim_path *path = bind_unbox(path_box);
  return path && path->coefficients ? place(bind_unbox(self), path, t, out) - 1 : 0;
}

void bind_open_warp(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"check_clear", l_check_clear}, {"ledge_path", l_ledge_path}, {"warp", l_warp}, {0}};
  static const luaL_Reg methods[] = {{"at", l_at}, {0}};
  bind_functions(L, functions);
  bind_define(L, &warp_type, methods, NULL);
}
