/* The values of tweens. Private: the files in lua/anim/tween check the numbers that come here. */
#include "simd/tween.h"

#include "bind/ease/ease.h"
#include "bind/module.h"
#include <string.h>

static const char CALL[] = "anim.update";

/* Whether C can run an easing function. */
static int l_is_native(lua_State *L) {
  anim_ease ease;
  lua_pushboolean(L, bind_ease(L, 1, &ease, CALL, "easing"));
  return 1;
}

HOT_FORMULA(tween_share, "tween_share",
            (hot_number elapsed, hot_number duration, hot_number passes, hot_number now)) {
  return anim_tween_share_at(elapsed, duration, passes, now);
}

static int l_share(lua_State *L) {
  lua_pushnumber(L, hot_tween_share(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3),
                                    lua_tonumber(L, 4)));
  return 1;
}

HOT_FORMULA(tween_mix, "tween_mix", (hot_number from, hot_number to, hot_number eased)) {
  return anim_tween_mix(from, to, eased);
}

static int l_mix(lua_State *L) {
  lua_pushnumber(L, anim_tween_mix(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3)));
  return 1;
}

HOT_FORMULA(tween_smooth, "tween_smooth",
            (hot_number from, hot_number to, hot_number leaving, hot_number arriving,
             hot_number t)) {
  return anim_tween_smooth(from, to, leaving, arriving, t);
}

static int l_smooth(lua_State *L) {
  lua_pushnumber(L, anim_tween_smooth(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3),
                                      lua_tonumber(L, 4), lua_tonumber(L, 5)));
  return 1;
}

static int l_slope(lua_State *L) {
  lua_pushnumber(L, anim_tween_slope(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3),
                                     lua_tonumber(L, 4)));
  return 1;
}

static int l_unwind(lua_State *L) {
  lua_pushnumber(L, anim_tween_unwind(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3)));
  return 1;
}

/* (floats, call, place, like) gives a new buffer with the same values, which must be finite. It
   must be as long as `like`, if that is given. */
static int l_copy_floats(lua_State *L) {
  lua_settop(L, 4);
  const char *call = luaL_checkstring(L, 2), *place = luaL_checkstring(L, 3);
  const size_t wanted = bind_buffer(L, lua_isnil(L, 4) ? 1 : 4, call, "target").count;
  const anim_buffer *copy = bind_new_buffer(L, wanted, call);
  const anim_buffer floats = bind_buffer(L, 1, call, place);
  if (floats.count != wanted)
    bind_error(L, call, "%s: expected a buffer of %zu floats, as the target is, got %zu", place,
               wanted, floats.count);
  for (size_t i = 0; i < wanted; i++) {
    if (!isfinite(floats.data[i]))
      bind_error(L, call, "%s, value %zu: expected a finite number, got %s", place, i + 1,
                 anim_show(floats.data[i]).text);
    copy->data[i] = floats.data[i];
  }
  return 1;
}

static bool mix_floats(const anim_buffer *out, const anim_buffer *from, const anim_buffer *to,
                       double eased) {
  if (from->count != out->count || to->count != out->count)
    return false;
  if (eased == 0 || eased == 1)
    memmove(out->data, (eased == 0 ? from : to)->data, out->count * sizeof(float));
  else
    ANIM_DISPATCH(anim_mix_kernel)(from->data, to->data, (float)eased, out->count, out->data);
  return true;
}

HOT_CALL(mix_floats, "mix_floats", "",
         (HOT_BOX(Buffer) target, HOT_BOX(Buffer) from, HOT_BOX(Buffer) to, double eased)) {
  return mix_floats(bind_unbox(target), bind_unbox(from), bind_unbox(to), eased);
}

static int l_mix_floats(lua_State *L) {
  const anim_buffer out = bind_buffer(L, 1, CALL, "target");
  const anim_buffer from = bind_buffer(L, 2, CALL, "start"), to = bind_buffer(L, 3, CALL, "goal");
  if (!mix_floats(&out, &from, &to, lua_tonumber(L, 4)))
    bind_error(L, CALL, "target: the buffer's length has changed");
  return 0;
}

void bind_open_tween(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"is_native_easing", l_is_native}, {"tween_share", l_share},     {"tween_mix", l_mix},
      {"tween_smooth", l_smooth},        {"tween_slope", l_slope},     {"tween_unwind", l_unwind},
      {"copy_floats", l_copy_floats},    {"mix_floats", l_mix_floats}, {0}};
  bind_functions(L, functions);
}
