/* Reading a routine's footwork and key poses. */
#include "bind/dance/dance.h"

#include <stdio.h>

typedef struct place {
  char text[64];
} place;

static place within(const char *outer, const char *key) {
  place it;
  (void)snprintf(it.text, sizeof it.text, "%.40s: %.20s", outer, key);
  return it;
}

static bool has(lua_State *L, int row, const char *key) {
  const bool found = bind_option(L, row, key) != 0;
  lua_pop(L, found);
  return found;
}

static double read_item(lua_State *L, int row, int item, const char *call, const char *name) {
  lua_rawgeti(L, row, item);
  const double value = bind_number(L, -1, call, name);
  lua_pop(L, 1);
  return value;
}

/* Which of the names an option is, or -1 without it. */
static int read_choice(lua_State *L, int row, const char *key, const char *const *names,
                       const char *call, const char *where) {
  if (!bind_option(L, row, key))
    return -1;
  const int choice = bind_choice(L, lua_gettop(L), names, call, within(where, key).text);
  lua_pop(L, 1);
  return choice;
}

static void check_items(lua_State *L, int row, size_t most, const char *call, const char *where) {
  if (lua_rawlen(L, row) > most)
    bind_error(L, call, "%s: it has more than %d values with no key", where, (int)most);
}

static void read_step(lua_State *L, int row, void *out, const char *call, const char *where) {
  static const char *const feet[] = {"left", "right", "both", NULL};
  static const char *const parts[] = {"flat", "toe", "heel", NULL};
#define NUMBER(key) BIND_FIELD(anim_footstep, key, BIND_DOUBLE)
  static const bind_field fields[] = {
      BIND_ITEMS,    NUMBER(x),    NUMBER(y),    NUMBER(z),      NUMBER(turn),
      NUMBER(pivot), NUMBER(lift), NUMBER(time), BIND_KEY("on"), {0}};
#undef NUMBER
  anim_footstep *step = out;
  anim_footstep_defaults(step);
  bind_options(L, row, fields, step, call, where);
  check_items(L, row, 2, call, where);
  step->beat = read_item(L, row, 1, call, within(where, "beat").text);
  lua_rawgeti(L, row, 2);
  step->foot = bind_choice(L, lua_gettop(L), feet, call, within(where, "foot").text);
  lua_pop(L, 1);
  const int on = read_choice(L, row, "on", parts, call, where);
  step->on = on < 0 ? step->on : on;
  step->stays = has(L, row, "pivot") && !has(L, row, "x") && !has(L, row, "y") &&
                !has(L, row, "z") && !has(L, row, "turn") && !has(L, row, "lift");
}

static void read_arm(lua_State *L, int pose, const char *key, anim_arm_pose *arm, const char *call,
                     const char *outer) {
  static const char *const shapes[] = {"open",  "relaxed", "fist",  "point",
                                       "peace", "horns",   "thumb", NULL};
#define NUMBER(key) BIND_FIELD(anim_arm_pose, key, BIND_DOUBLE)
  static const bind_field fields[] = {
      BIND_ITEMS, NUMBER(wrist), NUMBER(twist), NUMBER(shrug), BIND_KEY("elbow"), BIND_KEY("hand"),
      {0}};
#undef NUMBER
  const int row = bind_option(L, pose, key);
  if (!row)
    return;
  const place where = within(outer, key);
  bind_table(L, row, call, where.text);
  bind_options(L, row, fields, arm, call, where.text);
  check_items(L, row, 3, call, where.text);
  for (int i = 0; i < 3 && lua_rawlen(L, row) > 0; i++) {
    static const char *const names[] = {"out", "up", "forward"};
    arm->reach[i] = read_item(L, row, i + 1, call, within(where.text, names[i]).text);
    arm->placed = true;
  }
  bind_option_numbers(L, row, "elbow", arm->elbow, 3, call, where.text);
  const int shape = read_choice(L, row, "hand", shapes, call, where.text);
  arm->hand = shape < 0 ? arm->hand : ANIM_HAND_OPEN + shape;
  lua_pop(L, 1);
}

static void read_pose(lua_State *L, int row, void *out, const char *call, const char *where) {
  static const bind_field fields[] = {BIND_ITEMS,
                                      BIND_FIELD(anim_key_pose, time, BIND_DOUBLE),
                                      BIND_FIELD(anim_key_pose, clap, BIND_BOOL),
                                      BIND_KEY("shift"),
                                      BIND_KEY("hips"),
                                      BIND_KEY("chest"),
                                      BIND_KEY("head"),
                                      BIND_KEY("arms"),
                                      BIND_KEY("left"),
                                      BIND_KEY("right"),
                                      {0}};
  anim_key_pose *pose = out;
  anim_key_pose_defaults(pose);
  bind_options(L, row, fields, pose, call, where);
  check_items(L, row, 1, call, where);
  pose->beat = read_item(L, row, 1, call, within(where, "beat").text);
  bind_option_numbers(L, row, "shift", pose->shift, 3, call, where);
  bind_option_numbers(L, row, "hips", pose->hips, 3, call, where);
  bind_option_numbers(L, row, "chest", pose->chest, 3, call, where);
  bind_option_numbers(L, row, "head", pose->head, 3, call, where);
  read_arm(L, row, "arms", &pose->arms[0], call, where);
  pose->arms[1] = pose->arms[0];
  read_arm(L, row, "left", &pose->arms[0], call, where);
  read_arm(L, row, "right", &pose->arms[1], call, where);
}

typedef void reader(lua_State *L, int row, void *out, const char *call, const char *where);

/* The rows are in a userdata, which it leaves on the stack. */
static void *read_rows(lua_State *L, int routine, const char *key, reader *read, size_t size,
                       int32_t *count, const char *call) {
  const int list = bind_option(L, routine, key);
  if (!list)
    return NULL;
  bind_table(L, list, call, key);
  bind_list(L, list, call, key);
  if (lua_rawlen(L, list) > ANIM_MAX_MOVES)
    bind_error(L, call, "%s: it is past the limit of %d rows", key, ANIM_MAX_MOVES);
  *count = (int32_t)lua_rawlen(L, list);
  char *rows = lua_newuserdata(L, size * (size_t)*count);
  for (int i = 0; i < *count; i++) {
    place where;
    (void)snprintf(where.text, sizeof where.text, "%s %d", key, i + 1);
    lua_rawgeti(L, list, i + 1);
    bind_table(L, lua_gettop(L), call, where.text);
    read(L, lua_gettop(L), rows + size * (size_t)i, call, where.text);
    lua_pop(L, 1);
  }
  return rows;
}

void bind_score(lua_State *L, int index, anim_routine_opts *opts, const char *call) {
  bind_option_numbers(L, index, "travel", opts->travel, 2, call, NULL);
  opts->footwork =
      read_rows(L, index, "footwork", read_step, sizeof *opts->footwork, &opts->step_count, call);
  opts->poses =
      read_rows(L, index, "poses", read_pose, sizeof *opts->poses, &opts->pose_count, call);
}
