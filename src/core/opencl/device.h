/* The best OpenCL device of this machine, with one program built for it. */
#ifndef ANIM_CORE_OPENCL_DEVICE_H
#define ANIM_CORE_OPENCL_DEVICE_H

#include "core/opencl/api.h"

typedef struct opencl_device {
  opencl_api api;
  opencl_handle id, context, queue, program;
  char name[256];
} opencl_device;

/* Memory on the device that is kept from frame to frame, and only grows. */
typedef struct opencl_buffer {
  opencl_handle handle;
  size_t size;
} opencl_buffer;

/* `device` starts as zeros, and must be closed even if this fails. */
anim_status anim_opencl_open(opencl_device *device, const char *source, anim_error *err);
void anim_opencl_close(opencl_device *device);

/* Ensures room for `size` bytes. The contents are kept unless it grows, and are then undefined. */
anim_status anim_opencl_reserve(const opencl_device *device, opencl_buffer *buffer, size_t size,
                                anim_error *err);

/* Fails unless the code is 0. `doing` ends the words "could not". */
anim_status anim_opencl_check(const opencl_device *device, opencl_code code, const char *doing,
                              anim_error *err);

#endif
