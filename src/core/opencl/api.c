#include "core/opencl/api.h"

#include "core/error.h"
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define SYSTEM_LIBRARY "OpenCL.dll"
static void *open_library(const char *name) { return LoadLibraryA(name); }
static void *find(void *library, const char *name) { return (void *)GetProcAddress(library, name); }
#else
#include <dlfcn.h>
#if defined(__APPLE__)
#define SYSTEM_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#elif defined(__ANDROID__)
#define SYSTEM_LIBRARY "libOpenCL.so"
#else
#define SYSTEM_LIBRARY "libOpenCL.so.1"
#endif
static void *open_library(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
static void *find(void *library, const char *name) { return dlsym(library, name); }
#endif

#define ENTRY(result, name, ...) {"cl" #name, offsetof(opencl_api, name)},

anim_status anim_opencl_load(opencl_api *api, anim_error *err) {
  static const struct {
    const char *name;
    size_t offset;
  } entries[] = {OPENCL_CALLS(ENTRY)};
  const char *name = getenv("ANIM_OPENCL");
  if (!name || !*name)
    name = SYSTEM_LIBRARY;
  void *library = open_library(name);
  if (!library)
    return anim_fail(
        err, ANIM_UNSUPPORTED,
        "backend: no OpenCL library: cannot load %.150s; install a driver, or use \"cpu\"", name);
  for (size_t i = 0; i < ANIM_COUNT(entries); i++) {
    void *address = find(library, entries[i].name);
    if (!address)
      return anim_fail(err, ANIM_UNSUPPORTED, "backend: no OpenCL library: %.150s lacks %s", name,
                       entries[i].name);
    memcpy((char *)api + entries[i].offset, &address, sizeof address);
  }
  return ANIM_OK;
}
