#include "core/opencl/api.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
#define SYSTEM_LIBRARY "OpenCL.dll"
#elif defined(__APPLE__)
#define SYSTEM_LIBRARY "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#elif defined(__ANDROID__)
#define SYSTEM_LIBRARY "libOpenCL.so"
#else
#define SYSTEM_LIBRARY "libOpenCL.so.1"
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
  void *library = anim_system_library(name);
  if (!library)
    return anim_fail(
        err, ANIM_UNSUPPORTED,
        "backend: no OpenCL library: cannot load %.150s; install a driver, or use \"cpu\"", name);
  for (size_t i = 0; i < ANIM_COUNT(entries); i++) {
    anim_system_function *address = anim_system_find(library, entries[i].name);
    if (!address)
      return anim_fail(err, ANIM_UNSUPPORTED, "backend: no OpenCL library: %.150s lacks %s", name,
                       entries[i].name);
    memcpy((char *)api + entries[i].offset, &address, sizeof address);
  }
  return ANIM_OK;
}
