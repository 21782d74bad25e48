/* A copy of Lua 5.1.5 that works on the state of love.js, which exports none of its own Lua. The
   two are the same program, so they agree on everything but what is changed here. See docs/web.md.
 */
#define LUA_CORE
#define LUA_LIB
#include <lua.h>
#include <stdio.h> /* before Lua makes `getline` a macro */

#include "web/page.h"

/* Both copies throw with Emscripten's longjmp, and catch in the page. Its jmp_buf is 39 words.
   A jump leaves Emscripten's flag `__THREW__` set, and love.js would take it up at its own next
   catch. */
typedef int emscripten_jmp_buf[39];
#undef luai_jmpbuf
#undef LUAI_THROW
#undef LUAI_TRY
#define luai_jmpbuf emscripten_jmp_buf
#define LUAI_THROW(L, jump) emscripten_longjmp((jump)->b, 1)
#define LUAI_TRY(L, jump, call) (invoke_vii(f, L, ud), *(volatile int *)1915164 = 0)

/* Lua knows a table with no hash part by the address of one node, so ours must be that of love.js.
   mk/web.mk takes the definition out of ltable.c. */
#define dummynode ((const Node *)971456)

/* Nothing calls luaL_loadfile, but it would bring in wasi-libc's own files. */
#define fopen(name, mode) NULL
#define freopen(name, mode, file) NULL

#include <lapi.c>
#include <lauxlib.c>
#include <ldebug.c>
#include <lfunc.c>
#include <lgc.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lvm.c>
#include <lzio.c>
#include <patched/ldo.c>
#include <patched/ltable.c>

/* Takes the place of package.loadlib. Whatever the file, it looks among this module's exports. */
static int l_loadlib(lua_State *L) {
  size_t length;
  const char *name = luaL_checklstring(L, 2, &length);
  const lua_CFunction open = anim_page_find(name, length);
  if (open) {
    lua_pushcfunction(L, open);
    return 1;
  }
  lua_pushnil(L);
  lua_pushfstring(L, "a page cannot load C libraries, and anim's module has no %s", name);
  lua_pushliteral(L, "absent");
  return 3;
}

/* Takes the place of `require`, so that boot.lua runs in each state just before LÖVE starts. */
EXPORT(require) int anim_web_require(lua_State *L) {
  if (strcmp(luaL_checkstring(L, 1), "love.boot") == 0) {
    lua_getglobal(L, "loadfile");
    lua_pushliteral(L, "/boot.lua");
    lua_call(L, 1, 1);
    lua_pushcfunction(L, l_loadlib);
    lua_call(L, 1, 0);
  }
  return love_require(L);
}

typedef struct cpp_exception cpp_exception;
struct cpp_exception {
  const struct {
    void (*destructors[2])(void);
    const char *(*what)(const cpp_exception *);
  } * methods;
};

/* love.js is built without `catch`, so LÖVE's exceptions fly as far as Lua's protected call, which
   would take them for a return. This raises one as the Lua error that it is on the desktop. The
   page calls it for any `invoke_vii`, and only Lua's has a state whose jump is still set. */
EXPORT(raise) void anim_web_raise(lua_State *L, const cpp_exception *exception) {
  const size_t memory = __builtin_wasm_memory_size(0) * 65536;
  if ((size_t)L > memory - sizeof *L || L->tt != LUA_TTHREAD ||
      (size_t)G(L) > memory - sizeof *G(L) || G(L)->tmname[TM_N - 1] == NULL || !L->errorJmp)
    return;
  luaL_checkstack(L, 2, "an exception");
  luaL_error(L, "%s", exception->methods->what(exception));
}
