/* What Lua cannot ask of the disk: links and permissions. Windows gives only real paths. */
#include "bind/module.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <limits.h>
#include <stdlib.h>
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

#ifdef _WIN32
enum { PATH_ROOM = 4096 };

static bool resolve(const char *name, char *out) {
  /* Only that flag opens a folder. */
  const HANDLE file = CreateFileA(name, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (file == INVALID_HANDLE_VALUE)
    return false;
  const DWORD length = GetFinalPathNameByHandleA(file, out, PATH_ROOM, 0);
  CloseHandle(file);
  if (length == 0 || length >= PATH_ROOM)
    return false;
  for (char *at = out; *at; at++)
    *at = *at == '\\' ? '/' : *at;
  return true;
}
#else
enum { PATH_ROOM = PATH_MAX };

static bool resolve(const char *name, char *out) { return realpath(name, out) != NULL; }
#endif

/* (name) gives the absolute path with no links and with forward slashes, or nil if nothing is
 * there. */
static int l_real_path(lua_State *L) {
  char path[PATH_ROOM];
  lua_pushstring(L, resolve(luaL_checkstring(L, 1), path) ? path : NULL);
  return 1;
}

void bind_open_disk(lua_State *L) {
  static const luaL_Reg functions[] = {{"link_target", l_link_target},
                                       {"real_path", l_real_path},
                                       {"file_mode", l_file_mode},
                                       {"set_file_mode", l_set_file_mode},
                                       {0}};
  bind_functions(L, functions);
}
