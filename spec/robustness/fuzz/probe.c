/* Tells the fuzzer whether an input reached anything new: an edge of the C, which is built with
   -fsanitize-coverage=trace-pc, or a step between two lines of Lua. It also ends a run that hangs.
 */
#include <lauxlib.h>
#include <stdint.h>
#include <string.h>
#include <sys/time.h>

#define EXPORT __attribute__((visibility("default")))

enum { EDGES = 1 << 16, HANG_SECONDS = 60 };

static uint8_t hits[EDGES], seen[EDGES];
static uintptr_t previous;

static void visit(uintptr_t place) {
  place = place * 2654435761U >> 8;
  uint8_t *count = &hits[(place ^ previous) % EDGES];
  *count += *count < UINT8_MAX;
  previous = place >> 1;
}

/* The compiler calls it by this name. */
EXPORT void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) { visit((uintptr_t)__builtin_return_address(0)); }

static void on_line(lua_State *L, lua_Debug *line) {
  (void)L;
  visit((uintptr_t)line->currentline);
}

static int l_start(lua_State *L) {
  memset(hits, 0, sizeof hits);
  previous = 0;
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = HANG_SECONDS}, NULL);
  lua_sethook(L, on_line, LUA_MASKLINE, 0);
  return 0;
}

/* Gives whether an edge was taken for the first time, or far more or less often than before, and
   how many edges have been taken in all. */
static int l_stop(lua_State *L) {
  lua_sethook(L, NULL, 0, 0);
  int news = 0, edges = 0;
  for (size_t i = 0; i < EDGES; i++) {
    const uint8_t size = (uint8_t)((hits[i] > 0) | (hits[i] > 3) << 1 | (hits[i] > 127) << 2);
    news |= size & ~seen[i];
    seen[i] |= size;
    edges += seen[i] != 0;
  }
  lua_pushboolean(L, news);
  lua_pushinteger(L, edges);
  return 2;
}

EXPORT int luaopen_probe(lua_State *L);
int luaopen_probe(lua_State *L) {
  lua_newtable(L);
  lua_pushcfunction(L, l_start);
  lua_setfield(L, -2, "start");
  lua_pushcfunction(L, l_stop);
  lua_setfield(L, -2, "stop");
  return 1;
}
