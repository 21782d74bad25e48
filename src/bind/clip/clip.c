/* The C side of clips, which lua/anim/rig/clip.lua wraps in tables. */
#include "bind/clip/clip.h"

#include "bind/kit/view.h"
#include <stdio.h>

static void release(void *clip) { anim_clip_free(clip); }
const bind_type bind_clip_type = {"anim.Clip", release};

void bind_fill_clip(lua_State *L, anim_clip *clip) {
  ((bind_box *)lua_touserdata(L, -1))->object = clip;
  bind_pressure(L, clip->bytes);
  lua_pushnumber(L, clip->duration);
}

/* Pushes a field of the channel at `index`, with no metamethod, and writes its place. */
static const char *push_field(lua_State *L, int index, int number, const char *key,
                              char place[48]) {
  (void)snprintf(place, 48, "channel %d, %s", number, key);
  lua_pushstring(L, key);
  lua_rawget(L, index);
  return place;
}

static anim_channel read_channel(lua_State *L, int number, const anim_skeleton *skeleton,
                                 const char *call) {
  static const char *const parts[] = {"position", "rotation", "scale", "morph", NULL};
  static const char *const interpolations[] = {"step", "linear", "cubic", NULL};
  const int at = lua_gettop(L);
  char place[48];
  (void)snprintf(place, sizeof place, "channel %d", number);
  bind_table(L, at, call, place);
  anim_channel channel;
  channel.part = bind_choice(L, at + 1, parts, call, push_field(L, at, number, "part", place));
  channel.joint =
      channel.part == ANIM_MORPH
          ? bind_morph(L, at + 2, skeleton, call, push_field(L, at, number, "morph", place))
          : bind_joint(L, at + 2, skeleton, call, push_field(L, at, number, "joint", place));
  channel.interpolation = bind_choice(L, at + 3, interpolations, call,
                                      push_field(L, at, number, "interpolation", place));
  const anim_buffer times = bind_buffer(L, at + 4, call, push_field(L, at, number, "times", place));
  const anim_buffer values =
      bind_buffer(L, at + 5, call, push_field(L, at, number, "values", place));
  const size_t each = anim_part_size(channel.part) * anim_key_rows(channel.interpolation);
  if (values.count != times.count * each)
    bind_error(L, call, "%s: expected %s numbers for %s keys, got %s", place,
               anim_show((double)(times.count * each)).text, anim_show((double)times.count).text,
               anim_show((double)values.count).text);
  channel.count = times.count;
  channel.times = times.data;
  channel.values = values.data;
  lua_settop(L, at - 1);
  return channel;
}

/* (call, skeleton, channels, least duration): gives the clip and its duration. */
static int l_new(lua_State *L) {
  const char *call = luaL_checkstring(L, 1);
  anim_skeleton *skeleton = bind_object(L, 2, &bind_skeleton_type, call, "skeleton");
  bind_table(L, 3, call, "channels");
  anim_clip_opts opts;
  anim_clip_defaults(&opts, sizeof opts);
  opts.duration = bind_opt_number(L, 4, 0, call, "duration");
  opts.count = lua_rawlen(L, 3);
  anim_channel *channels = lua_newuserdata(L, opts.count * sizeof *channels);
  bind_new(L, &bind_clip_type);
  for (int i = 0; i < (int)opts.count; i++) {
    lua_rawgeti(L, 3, i + 1);
    channels[i] = read_channel(L, i + 1, skeleton, call);
  }
  opts.channels = channels;
  anim_clip *clip;
  anim_error err;
  bind_ok(L, call, anim_clip_new(skeleton, &opts, &clip, &err), &err);
  bind_fill_clip(L, clip);
  return 2;
}

/* (clip, skeleton, call): gives the clip and its duration. */
static int l_retarget(lua_State *L) {
  const char *call = luaL_checkstring(L, 3);
  const anim_clip *source = bind_object(L, 1, &bind_clip_type, call, "self");
  anim_skeleton *skeleton = bind_object(L, 2, &bind_skeleton_type, call, "skeleton");
  bind_new(L, &bind_clip_type);
  anim_clip *clip;
  anim_error err;
  bind_ok(L, call, anim_clip_retarget(source, skeleton, &clip, &err), &err);
  bind_fill_clip(L, clip);
  return 2;
}

static int play(lua_State *L, const char *call, __typeof__(anim_clip_apply) *function) {
  const anim_clip *clip = bind_object(L, 1, &bind_clip_type, call, "self");
  anim_pose *pose = bind_object(L, 2, &bind_pose_type, call, "pose");
  const double seconds = bind_number(L, 3, call, "seconds");
  const bool plain = lua_gettop(L) == 3;
  const double weight = plain ? 1 : bind_opt_number(L, 4, 1, call, "weight");
  const anim_mask *mask = plain ? NULL : bind_opt_mask(L, 5, call);
  anim_error err;
  bind_ok(L, call, function(clip, pose, seconds, weight, mask, &err), &err);
  lua_settop(L, 2);
  return 1;
}

static int l_apply(lua_State *L) { return play(L, "clip:apply", anim_clip_apply); }
static int l_add(lua_State *L) { return play(L, "clip:add", anim_clip_add); }

HOT_CALL(clip_apply, "clip_apply", "pose",
         (HOT_BOX(Clip) clip, HOT_BOX(Pose) pose, hot_number seconds, hot_opt weight,
          HOT_OPT_BOX(Mask) mask)) {
  return bind_unbox(clip) && bind_unbox(pose) && !hot_released(mask) &&
         anim_clip_apply(bind_unbox(clip), bind_unbox(pose), seconds, hot_or(weight, 1),
                         hot_opt_object(mask), NULL) == ANIM_OK;
}

HOT_CALL(clip_add, "clip_add", "pose",
         (HOT_BOX(Clip) clip, HOT_BOX(Pose) pose, hot_number seconds, hot_opt weight,
          HOT_OPT_BOX(Mask) mask)) {
  return bind_unbox(clip) && bind_unbox(pose) && !hot_released(mask) &&
         anim_clip_add(bind_unbox(clip), bind_unbox(pose), seconds, hot_or(weight, 1),
                       hot_opt_object(mask), NULL) == ANIM_OK;
}

void bind_open_clip(lua_State *L) {
  static const luaL_Reg functions[] = {{"new_clip", l_new},
                                       {"retarget_clip", l_retarget},
                                       {"clip_apply", l_apply},
                                       {"clip_add", l_add},
                                       {0}};
  bind_functions(L, functions);
  bind_define(L, &bind_clip_type, NULL, NULL);
  lua_pushinteger(L, ANIM_MAX_CLIP_KEYS);
  lua_setfield(L, -2, "max_keys");
}
