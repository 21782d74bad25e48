/* Waves and routines. */
#include "bind/dance/dance.h"

#include "core/dance/routine.h"
#include "core/dance/wave.h"

static void release(void *routine) { anim_routine_free(routine); }
static const bind_type routine_type = {"anim.Routine", release};

static int l_wave(lua_State *L) {
  const char *call = "anim.wave";
  const double beat = bind_number(L, 1, call, "beat"), beats = bind_number(L, 2, call, "beats");
  const double phase = bind_opt_number(L, 3, 0, call, "phase");
  const double shape = bind_opt_number(L, 4, 1, call, "shape");
  const double steps = bind_opt_number(L, 5, 0, call, "steps");
  double value;
  anim_error err;
  bind_ok(L, call, anim_wave(beat, beats, phase, shape, steps, &value, &err), &err);
  lua_pushnumber(L, value);
  return 1;
}

const anim_routine *bind_routine(lua_State *L, int index, const char *call) {
  if (bind_test(L, index, &routine_type))
    return bind_object(L, index, &routine_type, call, "routine");
  if (!lua_istable(L, index))
    bind_expected(L, index, call, "routine", "a table of amplitudes");
  bind_field fields[ANIM_ROUTINE_KEYS + 2] = {BIND_KEY("name")};
  for (int i = 0; i < ANIM_ROUTINE_KEYS; i++)
    fields[i + 1] =
        (bind_field){anim_routine_keys[i].name, BIND_DOUBLE, anim_routine_keys[i].offset};
  anim_routine_opts opts;
  anim_routine_defaults(&opts, sizeof opts);
  bind_options(L, index, fields, &opts, call, NULL);
  lua_getfield(L, index, "name");
  if (!lua_isnil(L, -1))
    bind_string(L, -1, call, "name");
  lua_pop(L, 1);

  bind_box *box = bind_new(L, &routine_type);
  anim_routine *routine;
  anim_error err;
  bind_ok(L, call, anim_routine_new(&opts, &routine, &err), &err);
  box->object = routine;
  lua_replace(L, index);
  bind_pressure(L, sizeof *routine);
  return routine;
}

static int l_routine(lua_State *L) {
  lua_settop(L, 1);
  bind_routine(L, 1, "anim.routine");
  return 1;
}

/* (data, call): for the library's own calls that take a routine. */
static int l_compile(lua_State *L) {
  bind_routine(L, 1, luaL_checkstring(L, 2));
  lua_settop(L, 1);
  return 1;
}

static int l_apply(lua_State *L) {
  const char *call = "routine:apply";
  const anim_routine *routine = bind_object(L, 1, &routine_type, call, "self");
  anim_pose *pose = bind_object(L, 2, &bind_pose_type, call, "pose");
  const double seconds = bind_number(L, 3, call, "seconds");
  /* The core checks the number, which saves a measurable call into Lua's API. */
  const double weight =
      lua_type(L, 4) == LUA_TNUMBER ? lua_tonumber(L, 4) : bind_opt_number(L, 4, 1, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_routine_apply(routine, pose, seconds, weight, &err), &err);
  lua_settop(L, 2);
  return 1;
}

/* Dances at a beat of music that has its own tempo. */
HOT_CALL(routine_dance, "routine_dance", "",
         (HOT_BOX(Routine) self, HOT_BOX(Pose) pose, double beat, double bpm, double weight)) {
  if (!bind_unbox(self) || !bind_unbox(pose) || fabs(weight) > ANIM_MAX_AMPLITUDE)
    return 0;
  if (weight > ANIM_OFF)
    anim_routine_dance(bind_unbox(self), bind_unbox(pose), beat, bpm, (float)weight);
  return 1;
}

static int l_dance(lua_State *L) {
  const char *call = "character:update";
  bind_object(L, 1, &routine_type, call, "routine");
  bind_object(L, 2, &bind_pose_type, call, "pose");
  const double beat = bind_number(L, 3, call, "beat"), bpm = bind_number(L, 4, call, "bpm");
  const double weight = bind_number(L, 5, call, "weight");
  anim_error err;
  bind_ok(L, call, anim_check_amplitude(weight, "weight", &err), &err);
  hot_routine_dance(lua_touserdata(L, 1), lua_touserdata(L, 2), beat, bpm, weight);
  return 0;
}

static int l_bpm(lua_State *L) {
  const anim_routine *routine = bind_object(L, 1, &routine_type, "character:dance", "routine");
  lua_pushnumber(L, routine->opts.bpm);
  return 1;
}

HOT_FORMULA(wave, "wave",
            (hot_number beat, hot_number beats, hot_opt phase, hot_opt shape, hot_opt steps)) {
  double value = NAN;
  anim_wave(beat, beats, hot_or(phase, 0), hot_or(shape, 1), hot_or(steps, 0), &value, NULL);
  return value;
}

HOT_CALL(routine_apply, "Routine:apply", "pose",
         (HOT_BOX(Routine) self, HOT_BOX(Pose) pose, hot_number seconds, hot_opt weight)) {
  return bind_unbox(self) && bind_unbox(pose) &&
         anim_routine_apply(bind_unbox(self), bind_unbox(pose), seconds, hot_or(weight, 1), NULL) ==
             ANIM_OK;
}

void bind_open_dance(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"wave", l_wave},           {"routine", l_routine}, {"compile_routine", l_compile},
      {"routine_dance", l_dance}, {"routine_bpm", l_bpm}, {0}};
  static const luaL_Reg methods[] = {{"apply", l_apply}, {0}};
  bind_functions(L, functions);
  bind_define(L, &routine_type, methods, NULL);
  lua_createtable(L, ANIM_ROUTINE_KEYS, 0);
  for (int i = 0; i < ANIM_ROUTINE_KEYS; i++) {
    lua_pushstring(L, anim_routine_keys[i].name);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "routine_keys");
}
