/* An OpenCL library that computes nothing, for what one real driver cannot show: the choice among
   devices, failures, and what is left unreleased. The call that FAIL_AT counts to fails. */
#include "core/opencl/api.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC visibility push(default)
#define DECLARE(result, name, ...) result cl##name(__VA_ARGS__);
OPENCL_CALLS(DECLARE)

typedef opencl_handle handle;

static struct device {
  const char *name;
  uint64_t type;
  uint32_t available, shares_memory;
} devices[] = {{"a CPU", 2, 1, 1},
               {"a busy GPU", OPENCL_GPU, 0, 0},
               {"a built-in GPU", OPENCL_GPU, 1, 1},
               {"a graphics card", OPENCL_GPU, 1, 0}};

static int calls, made, alive;

static opencl_code attempt(void) {
  const char *at = getenv("FAIL_AT");
  return at && ++calls == strtol(at, NULL, 10) ? OPENCL_NO_DEVICE_MEMORY : 0;
}

static handle make(opencl_code *code) {
  *code = attempt();
  made += *code == 0;
  alive += *code == 0;
  return *code ? NULL : &alive;
}

__attribute__((destructor)) static void report(void) { printf("made %d, left %d\n", made, alive); }

/* Each platform has two of the devices. */
opencl_code clGetPlatformIDs(uint32_t room, handle *out, uint32_t *count) {
  out[0] = &devices[0];
  out[1] = &devices[2];
  *count = 2;
  return 0;
}

opencl_code clGetDeviceIDs(handle platform, uint64_t type, uint32_t room, handle *out,
                           uint32_t *count) {
  out[0] = platform;
  out[1] = (struct device *)platform + 1;
  *count = 2;
  return 0;
}

opencl_code clGetDeviceInfo(handle id, uint32_t key, size_t room, void *out, size_t *size) {
  const struct device *device = id;
  if (key == OPENCL_DEVICE_NAME)
    (void)snprintf(out, room, "%s", device->name);
  else if (key == OPENCL_DEVICE_TYPE)
    memcpy(out, &device->type, room);
  else
    memcpy(out, key == OPENCL_DEVICE_SHARES_MEMORY ? &device->shares_memory : &device->available,
           room);
  return 0;
}

handle clCreateContext(const intptr_t *properties, uint32_t count, const handle *ids, void *notify,
                       void *user, opencl_code *code) {
  return make(code);
}
handle clCreateCommandQueue(handle context, handle id, uint64_t flags, opencl_code *code) {
  return make(code);
}
handle clCreateProgramWithSource(handle context, uint32_t count, const char **texts,
                                 const size_t *sizes, opencl_code *code) {
  return make(code);
}
handle clCreateKernel(handle program, const char *name, opencl_code *code) { return make(code); }
handle clCreateBuffer(handle context, uint64_t flags, size_t size, void *data, opencl_code *code) {
  return make(code);
}

opencl_code clBuildProgram(handle program, uint32_t count, const handle *ids, const char *options,
                           void *notify, void *user) {
  return attempt();
}
opencl_code clGetProgramBuildInfo(handle program, handle id, uint32_t key, size_t room, void *out,
                                  size_t *size) {
  return 0;
}
opencl_code clGetKernelWorkGroupInfo(handle kernel, handle id, uint32_t key, size_t room, void *out,
                                     size_t *size) {
  return 0;
}
opencl_code clSetKernelArg(handle kernel, uint32_t index, size_t size, const void *value) {
  return 0;
}
opencl_code clEnqueueWriteBuffer(handle queue, handle buffer, uint32_t wait, size_t offset,
                                 size_t size, const void *data, uint32_t count, void *events,
                                 void *event) {
  return attempt();
}
opencl_code clEnqueueReadBuffer(handle queue, handle buffer, uint32_t wait, size_t offset,
                                size_t size, void *data, uint32_t count, void *events,
                                void *event) {
  return attempt();
}
opencl_code clEnqueueNDRangeKernel(handle queue, handle kernel, uint32_t axes, const size_t *offset,
                                   const size_t *items, const size_t *group, uint32_t count,
                                   void *events, void *event) {
  return attempt();
}
opencl_code clFinish(handle queue) { return 0; }

#define RELEASE(name)                                                                              \
  opencl_code clRelease##name(handle object) {                                                     \
    alive--;                                                                                       \
    return 0;                                                                                      \
  }
RELEASE(MemObject)
RELEASE(Kernel)
RELEASE(Program)
RELEASE(CommandQueue)
RELEASE(Context)
/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
