/* Reading the bulk of a model's file. */
#ifndef ANIM_CORE_MESH_DECODE_H
#define ANIM_CORE_MESH_DECODE_H

#include "core/base/error.h"

/* glTF's component types. */
enum { ANIM_INT8 = 5120, ANIM_UINT8, ANIM_INT16, ANIM_UINT16, ANIM_UINT32 = 5125, ANIM_FLOAT32 };

/* Little-endian elements, each a matrix whose columns start at multiples of 4 bytes, or a vector,
   which has one column. */
typedef struct anim_elements {
  const uint8_t *bytes;
  size_t size, count;
  size_t stride; /* 0 for packed */
  int component, rows, columns;
  bool normalized;
} anim_elements;

/* Fails unless the elements lie within their bytes. */
anim_status anim_elements_check(const anim_elements *elements, anim_error *err);

/* Writes checked elements to the start of `out`, or where the checked `places` say, if that is
   not NULL. NaN and infinity are refused. */
anim_status anim_elements_read(const anim_elements *elements, const anim_elements *places,
                               const anim_buffer *out, anim_error *err);

/* `out` has room for `size` bytes. Padding is optional, and white space is skipped. */
anim_status anim_base64_read(const char *text, size_t size, uint8_t *out, size_t *written,
                             anim_error *err);

#endif
