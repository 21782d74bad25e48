/* Inflating through the system's zlib, which is loaded on demand so that the core need not link it.
 */
#ifndef ANIM_CORE_BASE_INFLATE_H
#define ANIM_CORE_BASE_INFLATE_H

#include "core/base/error.h"

bool anim_can_inflate(void);

/* Fills `out` from a zlib or gzip stream. It fails unless the stream holds exactly `size` bytes,
   and never inflates more. Both sizes are below 4 GiB. */
anim_status anim_inflate(const void *stream, size_t stream_size, void *out, size_t size,
                         anim_error *err);

#endif
