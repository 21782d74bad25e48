/* Reading tuples into the core's segments and points. A path may have millions of points, so the
   text of a place is made only for an error. */
#include "bind/path/path.h"

#include "core/base/number.h"
#include "core/base/spelling.h"
#include "core/path/path.h"
#include <stdio.h>
#include <string.h>

/* Paths of up to this many segments are read with no scratch memory from Lua. */
enum { SHORT = 32, MAX_POINTS = 3 };

typedef struct reader {
  lua_State *L;
  const char *call;
  const char *name;   /* of the place, if it is no segment or point */
  int segment, point; /* from 1; 0 outside one */
  char text[48];
} reader;

static const char *place(reader *r) {
  if (r->segment && r->point)
    (void)snprintf(r->text, sizeof r->text, "segment %d, point %d", r->segment, r->point);
  else
    (void)snprintf(r->text, sizeof r->text, r->segment ? "segment %d" : "point %d",
                   r->segment + r->point);
  return r->name ? r->name : r->text;
}

/* Whether the table on top of the stack has other keys than 1 to its length, or a hole. */
static bool is_irregular(lua_State *L, size_t length) {
  size_t keys = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    keys++;
  return keys != length;
}

static void read_text(reader *r, double *value, uint8_t *unit) {
  static const struct {
    const char *name;
    double percent;
  } names[] = {{"left", 0}, {"top", 0}, {"center", 50}, {"right", 100}, {"bottom", 100}};
  size_t size;
  const char *text = lua_tolstring(r->L, -1, &size), *end = text + size;
  const char *suffix = anim_number_read(text, end, value);
  const bool is_pixels = suffix && end - suffix == 2 && strcmp(suffix, "px") == 0;
  *unit = is_pixels ? ANIM_UNIT_PIXELS : ANIM_UNIT_PERCENT;
  if (is_pixels || (suffix && end - suffix == 1 && *suffix == '%'))
    return;
  for (size_t i = 0; i < ANIM_COUNT(names); i++) {
    if (strlen(names[i].name) == size && strcmp(names[i].name, text) == 0) {
      *value = names[i].percent;
      return;
    }
  }
  anim_guess guess = {.word = text};
  for (size_t i = 0; i < ANIM_COUNT(names); i++)
    anim_guess_offer(&guess, names[i].name);
  bind_error(r->L, r->call,
             "%s: expected a number, or text such as \"25%%\", \"12px\" or \"left\", got %s%s",
             place(r), bind_describe(r->L, -1), guess.hint);
}

/* Pops a point. */
static void read_point(reader *r, anim_path_point *out) {
  lua_State *L = r->L;
  if (!lua_istable(L, -1))
    bind_expected(L, -1, r->call, place(r), "a point such as {x, y}");
  const size_t length = lua_rawlen(L, -1);
  if (length > ANIM_COUNT(out->values))
    bind_error(L, r->call, "%s: expected 2, 3 or 4 values, got %zu", place(r), length);
  if (is_irregular(L, length))
    bind_list(L, -1, r->call, place(r));
  *out = (anim_path_point){.count = length < 2 ? 2 : (int32_t)length};
  for (int i = 0; i < out->count; i++) {
    lua_rawgeti(L, -1, i + 1);
    const int type = lua_type(L, -1);
    if (type == LUA_TNUMBER)
      out->values[i] = lua_tonumber(L, -1);
    else if (type == LUA_TSTRING)
      read_text(r, &out->values[i], &out->units[i]);
    else
      bind_expected(L, -1, r->call, place(r), "a number");
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

/* Pops a tuple. */
static void read_segment(reader *r, anim_path_segment *out, anim_path_point *points) {
  static const bind_field fields[] = {
      BIND_ITEMS, BIND_FIELD(anim_path_segment, jump, BIND_BOOL), {0}};
  lua_State *L = r->L;
  r->point = 0;
  if (!lua_istable(L, -1))
    bind_expected(L, -1, r->call, place(r), "a tuple such as { {x, y} }");
  size_t length = lua_rawlen(L, -1);
  *out = (anim_path_segment){0};
  if (is_irregular(L, length))
    bind_options(L, -1, fields, out, r->call, place(r));
  if (length > 1 && length <= MAX_POINTS + 1) {
    lua_rawgeti(L, -1, (int)length);
    out->has_time = lua_type(L, -1) == LUA_TNUMBER;
    if (!out->has_time && !lua_istable(L, -1))
      bind_expected(L, -1, r->call, place(r), "a point or a time at its end");
    out->time = out->has_time ? lua_tonumber(L, -1) : 0;
    length -= out->has_time;
    lua_pop(L, 1);
  }
  if (length < 1 || length > MAX_POINTS)
    bind_error(L, r->call, "%s: expected 1 to 3 points and an optional time, got %zu values",
               place(r), length);
  out->point_count = (int32_t)length;
  for (r->point = 1; r->point <= out->point_count; r->point++) {
    lua_rawgeti(L, -1, r->point);
    read_point(r, points++);
  }
  lua_pop(L, 1);
}

static anim_path_opts read_opts(lua_State *L, int index, const char *call) {
  anim_path_opts opts;
  anim_path_defaults(&opts, sizeof opts);
  opts.has_area = bind_option_numbers(L, index, "area", opts.area, 2, call, NULL);

  opts.constant_pace = bind_option(L, index, "pace");
  if (opts.constant_pace) {
    bind_choice(L, -1, (const char *const[]){"constant", NULL}, call, "pace");
    lua_pop(L, 1);
  }
  if (!bind_option(L, index, "anchor"))
    return opts;
  anim_path_point anchor;
  read_point(&(reader){.L = L, .call = call, .name = "anchor"}, &anchor);
  if (anchor.count != 2)
    bind_error(L, call, "anchor: expected 2 values, got %d", anchor.count);
  memcpy(opts.anchor, anchor.values, sizeof opts.anchor);
  memcpy(opts.anchor_units, anchor.units, sizeof opts.anchor_units);
  return opts;
}

/* Checks the outer table's keys and gives its length. */
static size_t read_list(lua_State *L, int index, const bind_field *fields, void *out,
                        const char *noun, const char *call) {
  if (!lua_istable(L, index))
    bind_expected(L, index, call, "argument 1", lua_pushfstring(L, "a table of %s", noun));
  const size_t count = lua_rawlen(L, index);
  if (count <= ANIM_MAX_PATH_SEGMENTS)
    bind_options(L, index, fields, out, call, NULL);
  anim_error err;
  bind_ok(L, call, path_check_count(count, noun, &err), &err);
  return count;
}

#define PATH_KEYS BIND_ITEMS, BIND_KEY("anchor"), BIND_KEY("area"), BIND_KEY("pace")

void bind_path_read(lua_State *L, int index, const char *call) {
  static const bind_field fields[] = {PATH_KEYS, {0}};
  const size_t count = read_list(L, index, fields, NULL, "segments", call);
  const anim_path_opts opts = read_opts(L, index, call);
  anim_path_segment few_segments[SHORT], *segments = few_segments;
  anim_path_point few_points[SHORT * MAX_POINTS], *points = few_points;
  if (count > SHORT) {
    segments = lua_newuserdatauv(L, count * (sizeof *segments + MAX_POINTS * sizeof *points), 0);
    points = (anim_path_point *)(segments + count);
  }
  reader r = {.L = L, .call = call};
  for (size_t i = 0, used = 0; i < count; i++) {
    lua_rawgeti(L, index, ++r.segment);
    read_segment(&r, &segments[i], points + used);
    used += (size_t)segments[i].point_count;
  }
  bind_new(L, &bind_path_type);
  anim_path *path = NULL;
  anim_error err;
  const anim_status status = anim_path_new(segments, count, points, &opts, &path, &err);
  bind_path_adopt(L, path, status, &err, call);
}

void bind_path_read_spline(lua_State *L, int index, const char *call) {
  static const bind_field fields[] = {PATH_KEYS, {"closed", BIND_BOOL, 0}, {0}};
  bool closed = false;
  const size_t count = read_list(L, index, fields, &closed, "points", call);
  const anim_path_opts opts = read_opts(L, index, call);
  anim_path_point *points = lua_newuserdatauv(L, count * sizeof *points, 0);
  reader r = {.L = L, .call = call};
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, index, ++r.point);
    read_point(&r, &points[i]);
  }
  bind_new(L, &bind_path_type);
  anim_path *path = NULL;
  anim_error err;
  const anim_status status = anim_path_spline(points, count, closed, &opts, &path, &err);
  bind_path_adopt(L, path, status, &err, call);
}
