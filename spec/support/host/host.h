/* A program that embeds Lua as a game would, and lends it the means to go wrong. */
#ifndef SPEC_HOST_H
#define SPEC_HOST_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

/* A state with the standard libraries, and the module `host`. */
lua_State *host_new_state(void);

/* Counts, and can refuse, what a module's copy of the core allocates. */
bool host_watch_module(const char *file);

extern const luaL_Reg host_memory_functions[], host_thread_functions[];

#endif
