/* Runs Lua states in threads of their own. Stands in for pthread_create and pthread_join, to count
   the threads and to refuse some. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "host.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static _Thread_local lua_Integer allowed = -1;
static atomic_int unjoined;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *user) {
  typedef int starter(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
  if (allowed == 0)
    return EAGAIN;
  allowed--;
  const int status = ((starter *)dlsym(RTLD_NEXT, "pthread_create"))(thread, how, run, user);
  atomic_fetch_add_explicit(&unjoined, status == 0, memory_order_relaxed);
  return status;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int pthread_join(pthread_t thread, void **result) {
  typedef int joiner(pthread_t, void **);
  const int status = ((joiner *)dlsym(RTLD_NEXT, "pthread_join"))(thread, result);
  atomic_fetch_sub_explicit(&unjoined, status == 0, memory_order_relaxed);
  return status;
}

/* (count) lets this thread start only so many more; with none, any number. */
static int l_allow_threads(lua_State *L) {
  allowed = luaL_optinteger(L, 1, -1);
  return 0;
}

/* Gives how many threads have been started and not joined. */
static int l_threads(lua_State *L) {
  lua_pushinteger(L, unjoined);
  return 1;
}

typedef struct task {
  pthread_t thread;
  lua_State *state;
  bool ok;
  char result[1024];
} task;

static void *run_task(void *user) {
  task *t = user;
  t->ok = lua_isfunction(t->state, 1) && lua_pcall(t->state, 0, 1, 0) == 0;
  const char *result = lua_tostring(t->state, -1);
  (void)snprintf(t->result, sizeof t->result, "%s", result ? result : "");
  lua_close(t->state);
  return NULL;
}

/* (code) runs it in a new state and thread, and then closes that state. Gives a task, which must be
   kept until it is joined. */
static int l_spawn(lua_State *L) {
  const char *code = luaL_checkstring(L, 1);
  task *t = lua_newuserdata(L, sizeof *t);
  t->state = host_new_state();
  (void)luaL_loadstring(t->state, code); /* an error stays on the stack, as the result */
  return pthread_create(&t->thread, NULL, run_task, t) == 0 ? 1 : luaL_error(L, "no thread");
}

/* (task) gives the string that its code returned, or raises its error. */
static int l_join(lua_State *L) {
  task *t = lua_touserdata(L, 1);
  pthread_join(t->thread, NULL);
  lua_pushstring(L, t->result);
  return t->ok ? 1 : lua_error(L);
}

const luaL_Reg host_thread_functions[] = {{"allow_threads", l_allow_threads},
                                          {"threads", l_threads},
                                          {"spawn", l_spawn},
                                          {"join", l_join},
                                          {0}};
