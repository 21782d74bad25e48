/* The few calls of OpenCL 1.1 that we use, found at run time, so that it is no dependency. */
#ifndef ANIM_CORE_OPENCL_API_H
#define ANIM_CORE_OPENCL_API_H

#include "anim.h"

#ifdef _WIN32
#define OPENCL_CALL __stdcall
#else
#define OPENCL_CALL
#endif

/* A platform, device, context, queue, program, kernel or buffer. */
typedef void *opencl_handle;

/* 0, or a negative code. */
typedef int32_t opencl_code;

enum {
  OPENCL_NO_DEVICE_MEMORY = -4,
  OPENCL_NO_HOST_MEMORY = -6,
  OPENCL_BAD_BUFFER_SIZE = -61,

  OPENCL_READ_WRITE = 1,
  OPENCL_GPU = 4,
  OPENCL_ACCELERATOR = 8,

  OPENCL_DEVICE_TYPE = 0x1000,
  OPENCL_DEVICE_LITTLE_ENDIAN = 0x1026,
  OPENCL_DEVICE_AVAILABLE = 0x1027,
  OPENCL_DEVICE_HAS_COMPILER = 0x1028,
  OPENCL_DEVICE_NAME = 0x102B,
  OPENCL_DEVICE_SHARES_MEMORY = 0x1035,
  OPENCL_CONTEXT_PLATFORM = 0x1084,
  OPENCL_BUILD_LOG = 0x1183,
  OPENCL_KERNEL_GROUP_SIZE = 0x11B0
};

#define OPENCL_ANY_DEVICE 0xFFFFFFFFU

/* Each is the result, the name after "cl", and the parameters. Callbacks and events, which we never
   give, are plain pointers. */
/* clang-format off */
#define OPENCL_CALLS(X) \
  X(opencl_code, GetPlatformIDs, uint32_t, opencl_handle *, uint32_t *) \
  X(opencl_code, GetDeviceIDs, opencl_handle, uint64_t, uint32_t, opencl_handle *, uint32_t *) \
  X(opencl_code, GetDeviceInfo, opencl_handle, uint32_t, size_t, void *, size_t *) \
  X(opencl_handle, CreateContext, const intptr_t *, uint32_t, const opencl_handle *, void *, \
    void *, opencl_code *) \
  X(opencl_handle, CreateCommandQueue, opencl_handle, opencl_handle, uint64_t, opencl_code *) \
  X(opencl_handle, CreateProgramWithSource, opencl_handle, uint32_t, const char **, \
    const size_t *, opencl_code *) \
  X(opencl_code, BuildProgram, opencl_handle, uint32_t, const opencl_handle *, const char *, \
    void *, void *) \
  X(opencl_code, GetProgramBuildInfo, opencl_handle, opencl_handle, uint32_t, size_t, void *, \
    size_t *) \
  X(opencl_handle, CreateKernel, opencl_handle, const char *, opencl_code *) \
  X(opencl_code, GetKernelWorkGroupInfo, opencl_handle, opencl_handle, uint32_t, size_t, void *, \
    size_t *) \
  X(opencl_code, SetKernelArg, opencl_handle, uint32_t, size_t, const void *) \
  X(opencl_handle, CreateBuffer, opencl_handle, uint64_t, size_t, void *, opencl_code *) \
  X(opencl_code, EnqueueWriteBuffer, opencl_handle, opencl_handle, uint32_t, size_t, size_t, \
    const void *, uint32_t, void *, void *) \
  X(opencl_code, EnqueueReadBuffer, opencl_handle, opencl_handle, uint32_t, size_t, size_t, \
    void *, uint32_t, void *, void *) \
  X(opencl_code, EnqueueNDRangeKernel, opencl_handle, opencl_handle, uint32_t, const size_t *, \
    const size_t *, const size_t *, uint32_t, void *, void *) \
  X(opencl_code, Finish, opencl_handle) \
  X(opencl_code, ReleaseMemObject, opencl_handle) \
  X(opencl_code, ReleaseKernel, opencl_handle) \
  X(opencl_code, ReleaseProgram, opencl_handle) \
  X(opencl_code, ReleaseCommandQueue, opencl_handle) \
  X(opencl_code, ReleaseContext, opencl_handle)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define OPENCL_MEMBER(result, name, ...) result(OPENCL_CALL *name)(__VA_ARGS__);
typedef struct opencl_api {
  OPENCL_CALLS(OPENCL_MEMBER)
} opencl_api;

/* Opens the library that the variable ANIM_OPENCL names, or else the system's. It is never closed,
   since drivers leave threads running. */
anim_status anim_opencl_load(opencl_api *api, anim_error *err);

#endif
