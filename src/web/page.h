/* What the module imports: from love.js, and from anim.js. */
#ifndef ANIM_WEB_PAGE_H
#define ANIM_WEB_PAGE_H

#include <stddef.h>
#include <stdint.h>

#define IMPORT(name) __attribute__((import_module("env"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

struct lua_State;

IMPORT(malloc) void *love_malloc(size_t size);
IMPORT(realloc) void *love_realloc(void *block, size_t size);
IMPORT(free) void love_free(void *block);

IMPORT(love_require) int love_require(struct lua_State *L);
IMPORT(emscripten_get_now) double love_milliseconds(void);
/* Gives 0, or minus an errno. Emscripten's struct stat is 22 words, with the mode in the fourth. */
IMPORT(__sys_stat64) int love_stat(const char *name, uint32_t info[22]);

IMPORT(emscripten_longjmp) _Noreturn void emscripten_longjmp(int *buffer, int value);
/* Calls the function, and returns also if that throws. */
IMPORT(invoke_vii)
void invoke_vii(void (*function)(struct lua_State *, void *), struct lua_State *L, void *data);

/* One of the module's exports, or NULL. */
IMPORT(anim_page_find) int (*anim_page_find(const char *name, size_t length))(struct lua_State *);

#endif
