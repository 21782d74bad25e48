/* What replacing a file needs and Lua lacks: links and permissions. Windows reports neither. */
#include "bind/module.h"

#ifndef _WIN32
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

/* (name) gives where a symbolic link points, or nothing. */
static int l_link_target(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
#ifndef _WIN32
  char target[PATH_MAX];
  const ssize_t size = readlink(name, target, sizeof target);
  if (size > 0) {
    lua_pushlstring(L, target, (size_t)size);
    return 1;
  }
#endif
  (void)name;
  return 0;
}

/* (name) gives its permissions and whether it is a regular file, or nothing if it is not there. */
static int l_file_mode(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
#ifndef _WIN32
  struct stat info;
  if (stat(name, &info) == 0) {
    lua_pushinteger(L, info.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    lua_pushboolean(L, S_ISREG(info.st_mode));
    return 2;
  }
#endif
  (void)name;
  return 0;
}

/* (name, mode). A file system with no permissions, such as FAT, refuses, and loses nothing. */
static int l_set_file_mode(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  const lua_Integer mode = luaL_checkinteger(L, 2);
#ifndef _WIN32
  (void)chmod(name, (mode_t)mode);
#endif
  (void)name, (void)mode;
  return 0;
}

void bind_open_disk(lua_State *L) {
  static const luaL_Reg functions[] = {{"link_target", l_link_target},
                                       {"file_mode", l_file_mode},
                                       {"set_file_mode", l_set_file_mode},
                                       {0}};
  bind_functions(L, functions);
}
