/* What lua/anim/text asks of the renderer. Lengths are shares of the text's size. */
#include "render/text.h"

#include "render/bind/raster.h"
#include <string.h>

static const char CALL[] = ""; /* the Lua caller adds its own name */
enum { MAX_GLYPHS = 64 * RENDER_MAX_TEXT, MAX_GLYPH_ID = 65535, GLYPHS_AT_ONCE = 512 };

static void release_typeface(void *typeface) { render_typeface_release(typeface); }
static const bind_type typeface_type = {"anim.Typeface", release_typeface};

static render_typeface *check_typeface(lua_State *L, int index) {
  return bind_object(L, index, &typeface_type, CALL, "typeface");
}

/* Gives how many there are. */
static int check_codes(lua_State *L, int index, uint32_t codes[RENDER_MAX_TEXT]) {
  bind_table(L, index, CALL, "codes");
  const size_t count = lua_rawlen(L, index);
  if (count == 0 || count > RENDER_MAX_TEXT)
    bind_error(L, CALL, "codes: expected 1 to %d, got %zu", RENDER_MAX_TEXT, count);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, index, i + 1);
    codes[i] = (uint32_t)bind_integer(L, -1, 0, 0x10FFFF, CALL, "codes");
    lua_pop(L, 1);
  }
  return (int)count;
}

/* (bytes) */
static int l_typeface(lua_State *L) {
  size_t size;
  const char *bytes = bind_bytes(L, 1, &size, CALL, "bytes");
  render_typeface *typeface = bind_new_inline(L, &typeface_type, sizeof *typeface, CALL);
  anim_error err;
  bind_ok(L, CALL, render_typeface_init(typeface, bytes, size, &err), &err);
  bind_pressure(L, size);
  return 1;
}

static int l_system_font(lua_State *L) {
  char path[4096];
  const int code = lua_isnoneornil(L, 1) ? ' ' : bind_integer(L, 1, 0, 0x10ffff, "font", "letter");
  lua_pushstring(L, render_system_font((uint32_t)code, path, sizeof path) ? path : NULL);
  return 1;
}

/* (codes) gives their levels, their scripts, and whether the paragraph runs from right to left. */
static int l_itemize(lua_State *L) {
  uint32_t codes[RENDER_MAX_TEXT], scripts[RENDER_MAX_TEXT];
  int8_t levels[RENDER_MAX_TEXT];
  const int count = check_codes(L, 1, codes);
  bool is_rtl = false;
  anim_error err;
  bind_ok(L, CALL, render_itemize(codes, count, levels, scripts, &is_rtl, &err), &err);
  lua_createtable(L, count, 0);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, levels[i]);
    lua_rawseti(L, -3, i + 1);
    lua_pushinteger(L, (lua_Integer)scripts[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pushboolean(L, is_rtl);
  return 3;
}

/* (typeface, codes, first, last, script, is_rtl) gives five numbers for each glyph, from left to
   right: its id, the index of its code, its advance, and its offset right and up. */
static int l_shape(lua_State *L) {
  render_typeface *typeface = check_typeface(L, 1);
  uint32_t codes[RENDER_MAX_TEXT];
  const int count = check_codes(L, 2, codes), first = bind_integer(L, 3, 1, count, CALL, "first");
  const int length = bind_integer(L, 4, first, count, CALL, "last") - first + 1;
  const uint32_t script = (uint32_t)bind_integer(L, 5, 0, INT32_MAX, CALL, "script");
  const bool is_rtl = lua_toboolean(L, 6);
  lua_newtable(L); /* first, since it may run a finaliser that shapes too */
  anim_error err;
  bind_ok(L, CALL, render_shape(typeface, codes, count, first - 1, length, script, is_rtl, &err),
          &err);
  unsigned glyphs;
  const hb_glyph_info_t *info = hb_buffer_get_glyph_infos(typeface->buffer, &glyphs);
  const hb_glyph_position_t *place = hb_buffer_get_glyph_positions(typeface->buffer, NULL);
  for (int i = 0; i < (int)glyphs; i++) {
    lua_pushinteger(L, (lua_Integer)info[i].codepoint);
    lua_pushinteger(L, (lua_Integer)info[i].cluster + 1);
    lua_pushnumber(L, typeface->unit * place[i].x_advance);
    lua_pushnumber(L, typeface->unit * place[i].x_offset);
    lua_pushnumber(L, typeface->unit * place[i].y_offset);
    for (int field = 5; field > 0; field--)
      lua_rawseti(L, -1 - field, 5 * i + field);
  }
  return 1;
}

/* (typeface, id) gives its left, top, right and bottom. */
static int l_glyph_box(lua_State *L) {
  const render_box box = render_glyph_box(
      check_typeface(L, 1), (uint32_t)bind_integer(L, 2, 0, MAX_GLYPH_ID, CALL, "glyph"));
  return bind_push_numbers(L, (const double[]){box.left, box.top, box.right, box.bottom}, 4);
}

static render_glyph check_glyph(lua_State *L, int list, int index) {
  for (int field = 1; field <= 4; field++)
    lua_rawgeti(L, list, 4 * index + field);
  const render_glyph glyph = {check_typeface(L, -4),
                              (uint32_t)bind_integer(L, -3, 0, MAX_GLYPH_ID, CALL, "glyph"),
                              bind_number(L, -2, CALL, "x"), bind_number(L, -1, CALL, "y")};
  lua_pop(L, 4);
  return glyph;
}

/* (canvas, list, count, size, spread, r, g, b, a), with a typeface, an id, x and y for each glyph.
 */
static int l_fill_glyphs(lua_State *L) {
  render_canvas *canvas = raster_self(L, CALL);
  bind_table(L, 2, CALL, "glyphs");
  const int count = bind_integer(L, 3, 0, MAX_GLYPHS, CALL, "count");
  const double size = bind_number(L, 4, CALL, "size"), spread = bind_number(L, 5, CALL, "spread");
  const render_state before = canvas->state;
  double color[4];
  for (int i = 0; i < 4; i++)
    color[i] = raster_unit(bind_number(L, 6 + i, CALL, "color"));
  for (int done = 0; done < count;) {
    render_glyph glyphs[GLYPHS_AT_ONCE];
    size_t taken = 0;
    while (taken < GLYPHS_AT_ONCE && done < count)
      glyphs[taken++] = check_glyph(L, 2, done++);
    anim_error err;
    memcpy(canvas->state.color, color, sizeof color);
    const anim_status status = render_glyphs(canvas, glyphs, taken, size, spread, &err);
    canvas->state = before;
    bind_ok(L, CALL, status, &err);
  }
  return 0;
}

/* (canvas) gives its colour. */
static int l_text_color(lua_State *L) {
  return bind_push_numbers(L, raster_self(L, "canvas:text")->state.color, 4);
}

void raster_open_text(lua_State *L) {
  static const luaL_Reg functions[] = {{"typeface", l_typeface},     {"system_font", l_system_font},
                                       {"itemize", l_itemize},       {"shape", l_shape},
                                       {"glyph_box", l_glyph_box},   {"fill_glyphs", l_fill_glyphs},
                                       {"text_color", l_text_color}, {0}};
  static const luaL_Reg no_methods[] = {{0}};
  bind_functions(L, functions);
  bind_define(L, &typeface_type, no_methods, NULL);
}
