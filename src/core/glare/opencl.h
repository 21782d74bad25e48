/* The glare pass on an OpenCL device. */
#ifndef ANIM_CORE_GLARE_OPENCL_H
#define ANIM_CORE_GLARE_OPENCL_H

#include "anim.h"

/* The options and the images have been checked. */
anim_status anim_glare_opencl(anim_context *context, const anim_image *image,
                              const anim_glare_opts *opts, const anim_image *into, anim_error *err);

#endif
