/* A path as tuples again. */
#include "bind/path/path.h"

#include "core/base/number.h"
#include <stdio.h>
#include <string.h>

/* Text has the fewest digits, from 15 up, that read back as the same number. */
static void push_value(lua_State *L, double value, int unit) {
  if (unit == ANIM_UNIT_PLAIN) {
    lua_pushnumber(L, value);
    return;
  }
  char text[40];
  for (int digits = 15; digits <= 17; digits++) {
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    char *comma = strchr(text, ',');
    if (comma)
      *comma = '.';
    double read;
    if (anim_number_read(text, text + strlen(text), &read) && read == value)
      break;
  }
  lua_pushfstring(L, "%s%s", text, unit == ANIM_UNIT_PERCENT ? "%" : "px");
}

static void push_values(lua_State *L, const double *values, const uint8_t *units, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    push_value(L, values[i], units ? units[i] : ANIM_UNIT_PLAIN);
    lua_rawseti(L, -2, i + 1);
  }
}

static void push_segment(lua_State *L, const anim_path_segment *segment,
                         const anim_path_point *points) {
  lua_createtable(L, segment->point_count + segment->has_time, segment->jump);
  for (int i = 0; i < segment->point_count; i++) {
    push_values(L, points[i].values, points[i].units, points[i].count);
    lua_rawseti(L, -2, i + 1);
  }
  if (segment->has_time) {
    lua_pushnumber(L, segment->time);
    lua_rawseti(L, -2, segment->point_count + 1);
  }
  if (segment->jump) {
    lua_pushboolean(L, true);
    lua_setfield(L, -2, "jump");
  }
}

/* Only those that differ from the defaults. */
static void set_options(lua_State *L, const anim_path *path) {
  anim_path_opts opts, usual;
  anim_path_options(path, &opts, sizeof opts);
  anim_path_defaults(&usual, sizeof usual);
  if (opts.anchor[0] != usual.anchor[0] || opts.anchor[1] != usual.anchor[1] ||
      memcmp(opts.anchor_units, usual.anchor_units, sizeof opts.anchor_units) != 0) {
    push_values(L, opts.anchor, opts.anchor_units, 2);
    lua_setfield(L, -2, "anchor");
  }
  if (opts.has_area) {
    push_values(L, opts.area, NULL, 2);
    lua_setfield(L, -2, "area");
  }
  if (opts.constant_pace) {
    lua_pushliteral(L, "constant");
    lua_setfield(L, -2, "pace");
  }
}

void bind_path_write(lua_State *L, const anim_path *path) {
  size_t count;
  const anim_path_segment *segments = anim_path_segments(path, &count);
  const anim_path_point *points = anim_path_points(path);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    push_segment(L, &segments[i], points);
    lua_rawseti(L, -2, (int)i + 1);
    points += segments[i].point_count;
  }
  set_options(L, path);
}
