/* Surveys of files, in UTF-8 or UTF-16. Each gives the depth, the count, and the line and column
 * where it stopped. */
#include "core/base/survey.h"

#include "bind/module.h"
#include "core/base/text.h"

/* Only ASCII matters to a survey, so UTF-16 is narrowed, which is quicker than decoding it. */
static const char *read_text(lua_State *L, size_t *size) {
  const char *text = luaL_checklstring(L, 1, size);
  const int high = anim_utf16_order(text, *size);
  if (high < 0)
    return bind_text(L, 1, size);
  const size_t mark = text[high] != 0 ? 2 : 0;
  char *narrow = lua_newuserdatauv(L, *size / 2, 0);
  anim_utf16_narrow(text + mark, *size - mark, high, narrow);
  *size = (*size - mark) / 2;
  return narrow;
}

static int push(lua_State *L, const anim_survey *survey) {
  lua_pushinteger(L, (lua_Integer)survey->depth);
  lua_pushinteger(L, (lua_Integer)survey->count);
  lua_pushinteger(L, (lua_Integer)survey->line);
  lua_pushinteger(L, (lua_Integer)survey->column);
  return 4;
}

/* (text, most, key) */
static int l_json(lua_State *L) {
  anim_survey survey = {.most = (size_t)luaL_checkinteger(L, 2)};
  const char *key = luaL_checkstring(L, 3);
  size_t size;
  const char *text = read_text(L, &size);
  anim_survey_json(text, size, key, &survey);
  return push(L, &survey);
}

/* (text, most) */
static int run(lua_State *L, __typeof__(anim_survey_xml) *function) {
  anim_survey survey = {.most = (size_t)luaL_checkinteger(L, 2)};
  size_t size;
  const char *text = read_text(L, &size);
  function(text, size, &survey);
  return push(L, &survey);
}

static int l_xml(lua_State *L) { return run(L, anim_survey_xml); }
static int l_tuples(lua_State *L) { return run(L, anim_survey_tuples); }

void bind_open_survey(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"survey_json", l_json}, {"survey_xml", l_xml}, {"survey_tuples", l_tuples}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MAX_NESTING);
  lua_setfield(L, -2, "max_nesting");
}
