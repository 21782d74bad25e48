/* Waves and routines. */
#include "bind/dance/dance.h"

#include "core/dance/routine.h"
#include "core/dance/wave.h"
#include <string.h>

static void release(void *routine) { anim_routine_free(routine); }
const bind_type bind_routine_type = {"anim.Routine", release};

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

/* The keys that are not the waves'. */
static const bind_field other_keys[] = {BIND_FIELD(anim_routine_opts, beats, BIND_DOUBLE),
                                        BIND_FIELD(anim_routine_opts, turn, BIND_DOUBLE),
                                        BIND_KEY("travel"),
                                        BIND_KEY("footwork"),
                                        BIND_KEY("poses"),
                                        BIND_KEY("name")};
enum { ALL_KEYS = ANIM_ROUTINE_KEYS + ANIM_COUNT(other_keys) };

static void list_keys(bind_field fields[ALL_KEYS + 1]) {
  for (int i = 0; i < ANIM_ROUTINE_KEYS; i++)
    fields[i] = (bind_field){anim_routine_keys[i].name, BIND_DOUBLE, anim_routine_keys[i].offset};
  memcpy(fields + ANIM_ROUTINE_KEYS, other_keys, sizeof other_keys);
  fields[ALL_KEYS] = (bind_field){0};
}

static size_t size_of(const anim_routine *routine) {
  return sizeof *routine + (routine->score ? (size_t)routine->score->count * sizeof(anim_span) : 0);
}

const anim_routine *bind_routine(lua_State *L, int index, const char *call) {
  if (bind_test(L, index, &bind_routine_type))
    return bind_object(L, index, &bind_routine_type, call, "routine");
  if (!lua_istable(L, index))
    bind_expected(L, index, call, "routine", "a table of amplitudes");
  bind_field fields[ALL_KEYS + 1];
  list_keys(fields);
  anim_routine_opts opts;
  anim_routine_defaults(&opts, sizeof opts);
  bind_options(L, index, fields, &opts, call, NULL);
  lua_getfield(L, index, "name");
  if (!lua_isnil(L, -1))
    bind_string(L, -1, call, "name");
  const int top = lua_gettop(L) - 1;
  bind_score(L, index, &opts, call);

  bind_box *box = bind_new(L, &bind_routine_type);
  anim_routine *routine;
  anim_error err;
  bind_ok(L, call, anim_routine_new(&opts, &routine, &err), &err);
  box->object = routine;
  lua_replace(L, index);
  lua_settop(L, top);
  bind_pressure(L, size_of(routine));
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
  const anim_routine *routine = bind_object(L, 1, &bind_routine_type, call, "self");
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

static int l_beats(lua_State *L) {
  const anim_routine *routine = bind_object(L, 1, &bind_routine_type, "routine:beats", "self");
  lua_pushnumber(L, routine->opts.beats);
  return 1;
}

static int l_travel(lua_State *L) {
  const char *call = "routine:travel";
  const anim_routine *routine = bind_object(L, 1, &bind_routine_type, call, "self");
  const double beat = bind_number(L, 2, call, "beat");
  const anim_skeleton *skeleton =
      lua_isnoneornil(L, 3) ? NULL : bind_object(L, 3, &bind_skeleton_type, call, "skeleton");
  double place[3];
  anim_routine_travel(routine, beat, skeleton, place, NULL);
  return bind_push_numbers(L, place, 3);
}

HOT_CALL(routine_travel, "Routine:travel", "3",
         (HOT_BOX(Routine) self, double beat, HOT_OPT_BOX(Skeleton) skeleton, double *out)) {
  return bind_unbox(self) && !hot_released(skeleton) &&
         anim_routine_travel(bind_unbox(self), beat, hot_opt_object(skeleton), out, NULL) ==
             ANIM_OK;
}

static int l_mirror(lua_State *L) {
  const char *call = "routine:mirror";
  lua_settop(L, 1);
  bind_box *box = bind_new(L, &bind_routine_type);
  anim_routine *mirrored;
  anim_error err;
  bind_ok(L, call,
          anim_routine_mirror(bind_object(L, 1, &bind_routine_type, call, "self"), &mirrored, &err),
          &err);
  box->object = mirrored;
  bind_pressure(L, size_of(mirrored));
  return 1;
}

/* (routines, ends, bpm): two lists, which anim.choreography has made. */
static int l_choreography(lua_State *L) {
  const char *call = "anim.choreography";
  const double bpm = bind_number(L, 3, call, "bpm");
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_checktype(L, 2, LUA_TTABLE);
  const int count = (int)fmin((double)lua_rawlen(L, 1), ANIM_MAX_ROWS + 1);
  anim_choreography_row *rows = lua_newuserdata(L, (size_t)count * sizeof *rows);
  bind_box *box = bind_new(L, &bind_routine_type);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    lua_rawgeti(L, 2, i + 1);
    rows[i].routine = bind_object(L, lua_gettop(L) - 1, &bind_routine_type, call, "routine");
    rows[i].end = lua_tonumber(L, -1);
    lua_pop(L, 2);
  }
  anim_routine *routine;
  anim_error err;
  bind_ok(L, call, anim_choreography_new(rows, count, bpm, &routine, &err), &err);
  box->object = routine;
  bind_pressure(L, size_of(routine));
  return 1;
}

static int l_choreography_limits(lua_State *L) {
  lua_pushinteger(L, ANIM_SHORTEST_ROW);
  lua_pushinteger(L, ANIM_MAX_ROWS);
  return 2;
}

/* Gives the routine's tempo, whether it has footwork or poses, and whether it is a choreography. */
static int l_bpm(lua_State *L) {
  const anim_routine *routine = bind_object(L, 1, &bind_routine_type, "character:dance", "routine");
  lua_pushnumber(L, routine->opts.bpm);
  lua_pushboolean(L, routine->score != NULL);
  lua_pushboolean(L, anim_routine_has_rows(routine));
  return 3;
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
  static const luaL_Reg functions[] = {{"wave", l_wave},
                                       {"routine", l_routine},
                                       {"compile_routine", l_compile},
                                       {"routine_bpm", l_bpm},
                                       {"choreography", l_choreography},
                                       {"choreography_limits", l_choreography_limits},
                                       {0}};
  static const luaL_Reg methods[] = {
      {"apply", l_apply}, {"beats", l_beats}, {"travel", l_travel}, {"mirror", l_mirror}, {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_routine_type, methods, NULL);
  bind_open_dance_mix(L);
  bind_field fields[ALL_KEYS + 1];
  list_keys(fields);
  lua_createtable(L, ALL_KEYS, 0);
  for (int i = 0; i < ALL_KEYS; i++) {
    lua_pushstring(L, fields[i].name);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "routine_keys");
}
