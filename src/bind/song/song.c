/* Finding a song's beat, for lua/anim/cli/song.lua. Private. */
#include "bind/module.h"
#include "core/song/grid.h"
#include "core/song/onsets.h"

/* (pcm) gives bpm, offset and whether the song drifts. */
static int l_grid(lua_State *L) {
  const char *call = "anim beat";
  size_t size;
  const char *pcm = bind_bytes(L, 1, &size, call, "sound");
  anim_grid grid;
  anim_error err;
  bind_ok(L, call, anim_song_grid((const unsigned char *)pcm, size / 2, &grid, &err), &err);
  lua_pushnumber(L, grid.bpm);
  lua_pushnumber(L, grid.offset);
  lua_pushboolean(L, grid.drifts);
  return 3;
}

void bind_open_song(lua_State *L) {
  static const luaL_Reg functions[] = {{"song_grid", l_grid}, {0}};
  bind_functions(L, functions);
  lua_pushinteger(L, ANIM_SONG_RATE);
  lua_setfield(L, -2, "song_rate");
}
