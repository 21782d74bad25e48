/* The bytes of a text file, as UTF-8. */
#include "core/base/text.h"

#include "bind/module.h"
#include <string.h>

const char *bind_text(lua_State *L, int index, size_t *size) {
  const char *text = luaL_checklstring(L, index, size);
  const int high = anim_utf16_order(text, *size);
  if (high >= 0) {
    char *utf8 = lua_newuserdatauv(L, anim_utf16_to_utf8(text, *size, high, NULL), 0);
    *size = anim_utf16_to_utf8(text, *size, high, utf8);
    text = utf8;
  }
  const size_t mark = *size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  *size -= mark;
  return text + mark;
}

/* (bytes) */
static int l_to_utf8(lua_State *L) {
  size_t size;
  const char *text = bind_text(L, 1, &size);
  if (text == lua_tostring(L, 1))
    lua_pushvalue(L, 1);
  else
    lua_pushlstring(L, text, size);
  return 1;
}

void bind_open_text(lua_State *L) {
  static const luaL_Reg functions[] = {{"to_utf8", l_to_utf8}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_MAX_NESTING);
  lua_setfield(L, -2, "max_nesting");
}
