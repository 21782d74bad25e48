/* The arithmetic of a tempo map, which lua/anim/time/tempo.lua checks and wraps. Private. */
#include "core/time/tempo.h"

#include "bind/module.h"

static const char CALL[] = "anim.tempo";

static const bind_type map_type = {"anim.TempoMap", NULL};

static double field(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  const double value = bind_opt_number(L, lua_gettop(L), 0, CALL, key);
  lua_pop(L, 1);
  return value;
}

/* (rows, offset) */
static int l_new(lua_State *L) {
  bind_table(L, 1, CALL, "rows");
  const double offset = bind_number(L, 2, CALL, "offset");
  const size_t count = lua_rawlen(L, 1);
  if (count == 0)
    bind_error(L, CALL, "expected at least one row");
  anim_tempo *tempo =
      bind_new_inline(L, &map_type, sizeof *tempo + count * sizeof *tempo->rows, CALL);
  tempo->count = count;
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, 1, (int)i + 1);
    bind_table(L, lua_gettop(L), CALL, "row");
    tempo->rows[i] = (anim_tempo_row){.beat = field(L, "beat"),
                                      .bpm = field(L, "bpm"),
                                      .metre = field(L, "metre"),
                                      .stop = field(L, "stop")};
    lua_pop(L, 1);
  }
  anim_tempo_join(tempo, offset);
  return 1;
}

static double bpm_at(const anim_tempo *tempo, double beat) {
  return anim_tempo_at(tempo, beat)->bpm;
}

static double metre_at(const anim_tempo *tempo, double beat) {
  return anim_tempo_at(tempo, beat)->metre;
}

/* Each method takes one number and gives one. */
#define METHOD(name, formula)                                                                      \
  static int l_##name(lua_State *L) {                                                              \
    lua_pushnumber(L, formula(bind_object(L, 1, &map_type, CALL, "self"), lua_tonumber(L, 2)));    \
    return 1;                                                                                      \
  }                                                                                                \
  HOT_FORMULA(tempo_##name, "TempoMap:" #name, (HOT_BOX(TempoMap) self, double value)) {           \
    return formula(bind_unbox(self), value);                                                       \
  }

METHOD(seconds, anim_tempo_seconds)
METHOD(beats, anim_tempo_beats)
METHOD(bars, anim_tempo_bars)
METHOD(bar_start, anim_tempo_bar_start)
METHOD(bpm, bpm_at)
METHOD(metre, metre_at)

void bind_open_tempo(lua_State *L) {
  static const luaL_Reg functions[] = {{"tempo_map", l_new}, {0}};
  static const luaL_Reg methods[] = {{"seconds", l_seconds},
                                     {"beats", l_beats},
                                     {"bars", l_bars},
                                     {"bar_start", l_bar_start},
                                     {"bpm", l_bpm},
                                     {"metre", l_metre},
                                     {0}};
  bind_functions(L, functions);
  bind_define(L, &map_type, methods, NULL);
}
