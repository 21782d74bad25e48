#include "core/mesh/decode.h"

#include <math.h>
#include <string.h>

static size_t component_size(int component) {
  return component <= ANIM_UINT8 ? 1 : component <= ANIM_UINT16 ? 2 : 4;
}

static size_t column_size(const anim_elements *elements) {
  const size_t size = component_size(elements->component) * (size_t)elements->rows;
  return elements->columns > 1 ? (size + 3) / 4 * 4 : size;
}

static size_t stride_of(const anim_elements *elements) {
  return elements->stride ? elements->stride : column_size(elements) * (size_t)elements->columns;
}

anim_status anim_elements_check(const anim_elements *elements, anim_error *err) {
  const size_t column = column_size(elements), stride = stride_of(elements);
  /* The last column needs no padding after it. */
  const size_t size = column * (size_t)(elements->columns - 1) +
                      component_size(elements->component) * (size_t)elements->rows;
  if (stride < size)
    return anim_fail(err, ANIM_INVALID, "a byteStride of %zu is less than an element's %zu bytes",
                     stride, size);
  if (elements->size < size || (elements->size - size) / stride < elements->count - 1)
    return anim_fail(err, ANIM_INVALID, "a count of %zu needs %s bytes, but its view has only %zu",
                     elements->count,
                     anim_show((double)(elements->count - 1) * (double)stride + (double)size).text,
                     elements->size);
  return ANIM_OK;
}

static uint32_t bits_at(const uint8_t *at, size_t size) {
  const uint32_t low = size == 1 ? at[0] : at[0] | (uint32_t)at[1] << 8;
  return size == 4 ? low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24 : low;
}

static float value_of(uint32_t bits, int component, bool normalized) {
  float value;
  switch (component) {
  case ANIM_INT8:
    return normalized ? fmaxf((float)(int8_t)bits / INT8_MAX, -1) : (float)(int8_t)bits;
  case ANIM_UINT8:
    return normalized ? (float)bits / UINT8_MAX : (float)bits;
  case ANIM_INT16:
    return normalized ? fmaxf((float)(int16_t)bits / INT16_MAX, -1) : (float)(int16_t)bits;
  case ANIM_UINT16:
    return normalized ? (float)bits / UINT16_MAX : (float)bits;
  case ANIM_UINT32:
    return (float)bits;
  default:
    memcpy(&value, &bits, sizeof value);
    return value;
  }
}

anim_status anim_elements_read(const anim_elements *elements, const anim_elements *places,
                               const anim_buffer *out, anim_error *err) {
  const size_t rows = (size_t)elements->rows, columns = (size_t)elements->columns;
  const size_t size = component_size(elements->component), room = out->count / (rows * columns);
  const size_t column = column_size(elements), stride = stride_of(elements);
  for (size_t i = 0; i < elements->count; i++) {
    const size_t place =
        places ? bits_at(places->bytes + i * stride_of(places), component_size(places->component))
               : i;
    if (place >= room)
      return anim_fail(err, ANIM_INVALID, "the index %zu is out of range: there are %zu elements",
                       place, room);
    float *to = out->data + place * rows * columns;
    for (size_t c = 0; c < columns; c++) {
      const uint8_t *from = elements->bytes + i * stride + c * column;
      for (size_t r = 0; r < rows; r++, to++) {
        *to = value_of(bits_at(from + r * size, size), elements->component, elements->normalized);
        if (!isfinite(*to))
          return anim_fail(err, ANIM_INVALID, "element %zu: expected a finite number, got %s",
                           place, anim_show(*to).text);
      }
    }
  }
  return ANIM_OK;
}

anim_status anim_base64_read(const char *text, size_t size, uint8_t *out, size_t *written,
                             anim_error *err) {
  enum { WRONG = 64, BLANK, PADDING };
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint8_t values[256];
  memset(values, WRONG, sizeof values);
  for (uint8_t i = 0; i < 64; i++)
    values[(uint8_t)digits[i]] = i;
  values[' '] = values['\t'] = values['\r'] = values['\n'] = BLANK;
  values['='] = PADDING;
  uint32_t bits = 0, held = 0;
  size_t count = 0;
  bool ended = false;
  for (size_t i = 0; i < size; i++) {
    const uint8_t value = values[(uint8_t)text[i]];
    if (value > WRONG) {
      ended |= value == PADDING;
      continue;
    }
    if (value == WRONG || ended)
      return anim_fail(err, ANIM_INVALID, "character %zu of the data is not base64", i + 1);
    bits = bits << 6 | value;
    held += 6;
    if (held >= 8) {
      held -= 8;
      out[count++] = (uint8_t)(bits >> held);
    }
  }
  *written = count;
  return ANIM_OK;
}
