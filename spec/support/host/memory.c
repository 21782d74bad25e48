/* Counts the core's memory, and refuses allocations: the core's, or Lua's own. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "host.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of the allocations to come, `skip` are granted and then `refuse` are not. */
typedef struct plan {
  lua_Integer skip, refuse;
  lua_State *state;
  char where[256]; /* the innermost lines of Lua at the first refusal; empty before it */
} plan;

/* Lua gives no traceback for this error. */
static void note_place(plan *p) {
  enum { LEVELS = 3 };
  lua_Debug frame;
  for (int level = 0; level < LEVELS && lua_getstack(p->state, level, &frame); level++) {
    const size_t used = strlen(p->where);
    lua_getinfo(p->state, "Sl", &frame);
    (void)snprintf(p->where + used, sizeof p->where - used, "%s%s:%d", level ? " < " : "",
                   frame.short_src, frame.currentline);
  }
}

static bool refuses(plan *p) {
  if (p->refuse == 0 || p->skip-- > 0)
    return false;
  p->refuse--;
  if (!*p->where)
    note_place(p);
  return true;
}

static _Thread_local plan core_plan, lua_plan;
static atomic_long live_blocks, live_bytes;

/* Relaxed, so that counting orders no threads, which would hide a race from ThreadSanitizer. */
static void count(long blocks, long bytes) {
  atomic_fetch_add_explicit(&live_blocks, blocks, memory_order_relaxed);
  atomic_fetch_add_explicit(&live_bytes, bytes, memory_order_relaxed);
}

static void *allocate(size_t size, void *user) {
  (void)user;
  size_t *block = refuses(&core_plan) ? NULL : malloc(sizeof size + size);
  if (!block)
    return NULL;
  *block = size;
  count(1, (long)size);
  return block + 1;
}

static void release(void *data, void *user) {
  (void)user;
  size_t *block = (size_t *)data - 1;
  count(-1, -(long)*block);
  free(block);
}

bool host_watch_module(const char *file) {
  typedef void setter(void *(*)(size_t, void *), void (*)(void *, void *), void *);
  void *module = dlopen(file, RTLD_NOW);
  setter *set_allocator = module ? (setter *)dlsym(module, "anim_set_allocator") : NULL;
  if (set_allocator)
    set_allocator(allocate, release, NULL);
  return set_allocator != NULL;
}

/* Gives the blocks and the bytes that the core and the renderer hold, for all states together. */
static int l_memory(lua_State *L) {
  lua_pushinteger(L, live_blocks);
  lua_pushinteger(L, live_bytes);
  return 2;
}

typedef struct allocator {
  lua_Alloc call;
  void *user;
} allocator;

/* Debian 12's LuaJIT may write the error over a frame of its stack, and crash, when memory runs out
   in its interpreter. So it is refused only what the library's C functions ask of it. */
static bool can_refuse(void) {
#if LUA_VERSION_NUM == 501
  enum { NEAR = 8 };
  void *callers[NEAR];
  const int depth = backtrace(callers, NEAR);
  Dl_info place;
  for (int i = 0; i < depth; i++)
    if (dladdr(callers[i], &place) &&
        (strstr(place.dli_fname, "anim/core.so") || strstr(place.dli_fname, "anim/raster.so")))
      return true;
  return false;
#else
  return true;
#endif
}

static void *reallocate(void *user, void *block, size_t old_size, size_t size) {
  const allocator *own = user;
  if (size > (block ? old_size : 0) && lua_plan.refuse && can_refuse() && refuses(&lua_plan))
    return NULL;
  return own->call(own->user, block, old_size, size);
}

/* ("core" or "lua", skip, refuse, fn) calls fn under that plan. Gives where an allocation was
   refused, or nil; whether fn returned; and its result or error. */
static int l_refusing(lua_State *L) {
  plan *p = strcmp(luaL_checkstring(L, 1), "core") == 0 ? &core_plan : &lua_plan;
  lua_settop(L, 4);
  allocator own;
  own.call = lua_getallocf(L, &own.user);
  *p = (plan){luaL_checkinteger(L, 2), luaL_checkinteger(L, 3), L, ""};
  lua_setallocf(L, reallocate, &own);
  const int status = lua_pcall(L, 0, 1, 0);
  lua_setallocf(L, own.call, own.user);
  p->refuse = 0;
  lua_pushstring(L, *p->where ? p->where : NULL);
  lua_pushboolean(L, status == 0);
  lua_pushvalue(L, 4);
  return 3;
}

const luaL_Reg host_memory_functions[] = {{"memory", l_memory}, {"refusing", l_refusing}, {0}};
