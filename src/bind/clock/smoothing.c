/* anim.damp and anim.shake. A shake lies inside its userdata. */
#include "bind/clock/smoothing.h"

#include "core/clock/shake.h"

static const bind_type shake_type = {"anim.Shake", NULL};

static int l_damp(lua_State *L) {
  const char *call = "anim.damp";
  const double value = bind_number(L, 1, call, "value"), goal = bind_number(L, 2, call, "goal");
  const double half_life = bind_number(L, 3, call, "half_life"), dt = bind_number(L, 4, call, "dt");
  anim_error err;
  bind_ok(L, call, anim_check_not_negative(half_life, "half_life", &err), &err);
  bind_ok(L, call, anim_check_not_negative(dt, "dt", &err), &err);
  lua_pushnumber(L, anim_damp(value, goal, half_life, dt));
  return 1;
}

static int l_shake(lua_State *L) {
  static const bind_field fields[] = {BIND_FIELD(anim_shake_opts, amplitude, BIND_DOUBLE),
                                      BIND_FIELD(anim_shake_opts, angle, BIND_DOUBLE),
                                      BIND_FIELD(anim_shake_opts, frequency, BIND_DOUBLE),
                                      BIND_FIELD(anim_shake_opts, decay, BIND_DOUBLE),
                                      BIND_FIELD(anim_shake_opts, seed, BIND_DOUBLE),
                                      {0}};
  const char *call = "anim.shake";
  lua_settop(L, 1);
  anim_shake_opts opts;
  anim_shake_defaults(&opts, sizeof opts);
  bind_options(L, 1, fields, &opts, call, NULL);
  anim_shake *shake = bind_new_inline(L, &shake_type, sizeof *shake, call);
  anim_error err;
  bind_ok(L, call, anim_shake_init(shake, &opts, &err), &err);
  return 1;
}

static int l_add(lua_State *L) {
  const char *call = "shake:add";
  anim_shake *shake = bind_object(L, 1, &shake_type, call, "self");
  anim_error err;
  bind_ok(L, call, anim_shake_add(shake, bind_number(L, 2, call, "amount"), &err), &err);
  lua_settop(L, 1);
  return 1;
}

static int l_update(lua_State *L) {
  const char *call = "shake:update";
  anim_shake *shake = bind_object(L, 1, &shake_type, call, "self");
  double out[3];
  anim_error err;
  bind_ok(L, call, anim_shake_update(shake, bind_number(L, 2, call, "dt"), out, &err), &err);
  return bind_push_numbers(L, out, 3);
}

static int l_stop(lua_State *L) {
  anim_shake_stop(bind_object(L, 1, &shake_type, "shake:stop", "self"));
  lua_settop(L, 1);
  return 1;
}

static int l_done(lua_State *L) {
  lua_pushboolean(L, anim_shake_done(bind_object(L, 1, &shake_type, "shake:done", "self")));
  return 1;
}

HOT_FORMULA(damp, "damp", (double value, double goal, double half_life, double dt)) {
  return half_life >= 0 && dt >= 0 ? anim_damp(value, goal, half_life, dt) : NAN;
}

HOT_CALL(shake_update, "Shake:update", "3", (HOT_BOX(Shake) self, double dt, double *out)) {
  return anim_shake_update(bind_unbox(self), dt, out, NULL) == ANIM_OK;
}

HOT_CALL(shake_add, "Shake:add", "self", (HOT_BOX(Shake) self, double amount)) {
  return anim_shake_add(bind_unbox(self), amount, NULL) == ANIM_OK;
}

HOT_CALL(shake_done, "Shake:done", "false|true", (HOT_BOX(Shake) self)) {
  return 1 + anim_shake_done(bind_unbox(self));
}

void bind_open_smoothing(lua_State *L) {
  static const luaL_Reg functions[] = {{"damp", l_damp}, {"shake", l_shake}, {0}};
  static const luaL_Reg methods[] = {
      {"add", l_add}, {"update", l_update}, {"stop", l_stop}, {"done", l_done}, {0}};
  bind_functions(L, functions);
  bind_define(L, &shake_type, methods, NULL);
}
