#include "core/opencl/device.h"

#include "core/base/error.h"
#include "core/base/memory.h"

enum { MOST_LISTED = 16 };

anim_status anim_opencl_check(const opencl_device *device, opencl_code code, const char *doing,
                              anim_error *err) {
  if (code == 0)
    return ANIM_OK;
  const bool full = code == OPENCL_NO_DEVICE_MEMORY || code == OPENCL_NO_HOST_MEMORY ||
                    code == OPENCL_BAD_BUFFER_SIZE;
  return anim_fail(err, full ? ANIM_NO_MEMORY : ANIM_UNSUPPORTED,
                   "backend: OpenCL could not %s on %.100s: %serror %d", doing, device->name,
                   full ? "out of memory, " : "", code);
}

static bool has(const opencl_api *api, opencl_handle id, uint32_t property) {
  uint32_t answer = 0;
  return api->GetDeviceInfo(id, property, sizeof answer, &answer, NULL) == 0 && answer;
}

/* Higher is better, and 0 means unusable. */
static int rank_of(const opencl_api *api, opencl_handle id) {
  uint64_t type = 0;
  if (!has(api, id, OPENCL_DEVICE_AVAILABLE) || !has(api, id, OPENCL_DEVICE_HAS_COMPILER) ||
      !has(api, id, OPENCL_DEVICE_LITTLE_ENDIAN) ||
      api->GetDeviceInfo(id, OPENCL_DEVICE_TYPE, sizeof type, &type, NULL) != 0)
    return 0;
  if (type & OPENCL_GPU)
    return has(api, id, OPENCL_DEVICE_SHARES_MEMORY) ? 3 : 4;
  return type & OPENCL_ACCELERATOR ? 2 : 1;
}

/* Sets the device's id, and gives its platform; or NULL if there is none. */
static opencl_handle choose(opencl_device *device) {
  const opencl_api *api = &device->api;
  opencl_handle platforms[MOST_LISTED], ids[MOST_LISTED], chosen = NULL;
  uint32_t platform_count = 0;
  if (api->GetPlatformIDs(MOST_LISTED, platforms, &platform_count) != 0)
    return NULL;
  int best = 0;
  for (uint32_t p = 0; p < platform_count && p < MOST_LISTED; p++) {
    uint32_t count = 0;
    if (api->GetDeviceIDs(platforms[p], OPENCL_ANY_DEVICE, MOST_LISTED, ids, &count) != 0)
      continue;
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) {
      const int rank = rank_of(api, ids[i]);
      if (rank > best) {
        best = rank;
        chosen = platforms[p];
        device->id = ids[i];
      }
    }
  }
  return chosen;
}

static anim_status build(opencl_device *device, const char *source, anim_error *err) {
  const opencl_api *api = &device->api;
  opencl_code code = 0;
  device->program = api->CreateProgramWithSource(device->context, 1, &source, NULL, &code);
  ANIM_TRY(anim_opencl_check(device, code, "take the program", err));
  /* Some compilers print their warnings. */
  code = api->BuildProgram(device->program, 1, &device->id, "-w", NULL, NULL);
  if (code == 0)
    return ANIM_OK;
  size_t size = 0;
  api->GetProgramBuildInfo(device->program, device->id, OPENCL_BUILD_LOG, 0, NULL, &size);
  char *log = anim_alloc(size + 1, 1);
  if (!log)
    return anim_no_memory(err);
  api->GetProgramBuildInfo(device->program, device->id, OPENCL_BUILD_LOG, size, log, NULL);
  anim_report(err, ANIM_UNSUPPORTED,
              "backend: OpenCL could not build the program on %.60s: error %d: %.120s",
              device->name, code, log);
  anim_free(log);
  return ANIM_UNSUPPORTED;
}

anim_status anim_opencl_open(opencl_device *device, const char *source, anim_error *err) {
  const opencl_api *api = &device->api;
  ANIM_TRY(anim_opencl_load(&device->api, err));
  opencl_handle platform = choose(device);
  if (!platform)
    return anim_fail(err, ANIM_UNSUPPORTED,
                     "backend: no OpenCL device: install a GPU's driver or PoCL, or use \"cpu\"");
  api->GetDeviceInfo(device->id, OPENCL_DEVICE_NAME, sizeof device->name - 1, device->name, NULL);
  const intptr_t properties[] = {OPENCL_CONTEXT_PLATFORM, (intptr_t)platform, 0};
  opencl_code code = 0;
  device->context = api->CreateContext(properties, 1, &device->id, NULL, NULL, &code);
  ANIM_TRY(anim_opencl_check(device, code, "make a context", err));
  device->queue = api->CreateCommandQueue(device->context, device->id, 0, &code);
  ANIM_TRY(anim_opencl_check(device, code, "make a queue", err));
  return build(device, source, err);
}

void anim_opencl_close(opencl_device *device) {
  if (device->program)
    device->api.ReleaseProgram(device->program);
  if (device->queue)
    device->api.ReleaseCommandQueue(device->queue);
  if (device->context)
    device->api.ReleaseContext(device->context);
}

anim_status anim_opencl_reserve(const opencl_device *device, opencl_buffer *buffer, size_t size,
                                anim_error *err) {
  if (size <= buffer->size)
    return ANIM_OK;
  if (buffer->handle)
    device->api.ReleaseMemObject(buffer->handle);
  opencl_code code = 0;
  buffer->handle = device->api.CreateBuffer(device->context, OPENCL_READ_WRITE, size, NULL, &code);
  buffer->size = buffer->handle ? size : 0;
  return anim_opencl_check(device, code, "make a buffer", err);
}
