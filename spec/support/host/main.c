/* Usage: host MODULES SCRIPT [ARGUMENT...]
   Runs a Lua script from the checkout's root, on the C modules in the folder MODULES. */
#include "host.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_SECONDS = 60 };

static const char *modules;

/* Gives 0 in the child, which is killed if it hangs, and the child's id in the parent. */
static int l_fork(lua_State *L) {
  (void)fflush(NULL);
  const pid_t child = fork();
  if (child < 0)
    return luaL_error(L, "cannot fork");
  if (child == 0)
    alarm(CHILD_SECONDS);
  lua_pushinteger(L, child);
  return 1;
}

/* (id) gives the child's exit status, or minus the signal that ended it. */
static int l_wait(lua_State *L) {
  int status = 0;
  if (waitpid((pid_t)luaL_checkinteger(L, 1), &status, 0) < 0)
    return luaL_error(L, "no such child");
  lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  return 1;
}

static void add_functions(lua_State *L, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    lua_pushcfunction(L, functions->func);
    lua_setfield(L, -2, functions->name);
  }
}

lua_State *host_new_state(void) {
  static const luaL_Reg process_functions[] = {{"fork", l_fork}, {"wait", l_wait}, {0}};
  lua_State *L = luaL_newstate();
  if (!L)
    abort();
  luaL_openlibs(L);
  lua_getglobal(L, "package");
  lua_getfield(L, 1, "path");
  lua_pushfstring(L, "lua/?.lua;lua/?/init.lua;./?.lua;./?/init.lua;%s", lua_tostring(L, 2));
  lua_setfield(L, 1, "path");
  lua_getfield(L, 1, "cpath");
  lua_pushfstring(L, "%s/?.so;%s", modules, lua_tostring(L, 3));
  lua_setfield(L, 1, "cpath");
  lua_getfield(L, 1, "loaded");
  lua_newtable(L);
  add_functions(L, process_functions);
  add_functions(L, host_memory_functions);
  add_functions(L, host_thread_functions);
  lua_setfield(L, -2, "host");
  lua_settop(L, 0);
  return L;
}

int main(int count, char **words) {
  if (count < 3)
    return EXIT_FAILURE;
  (void)setvbuf(stdout, NULL, _IOLBF, 0);
  modules = words[1];
  lua_State *L = host_new_state();
  /* A build may have no renderer. */
  (void)host_watch_module(lua_pushfstring(L, "%s/anim/raster.so", modules));
  const bool watched = host_watch_module(lua_pushfstring(L, "%s/anim/core.so", modules));
  lua_getglobal(L, "debug");
  lua_getfield(L, -1, "traceback");
  const int traceback = lua_gettop(L);
  bool ok = luaL_loadfile(L, words[2]) == 0 && watched;
  for (int i = 3; ok && i < count; i++)
    lua_pushstring(L, words[i]);
  ok = ok && lua_pcall(L, count - 3, 0, traceback) == 0;
  if (!ok)
    (void)fprintf(stderr, "%s\n", watched ? lua_tostring(L, -1) : "cannot load the core");
  lua_close(L);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
