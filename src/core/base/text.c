#include "core/base/text.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_HALF = 0xd800, SECOND_HALF = 0xdc00, HALF_BITS = 10, PAIRED = 0x10000 };

/* Loops over runs of this fixed length are turned into SIMD by compilers. */
enum { RUN = 32 };

int anim_utf16_order(const char *text, size_t size) {
  if (size < 2)
    return -1;
  return memcmp(text, "\xff\xfe", 2) == 0 ? 1 : memcmp(text, "\xfe\xff", 2) == 0 ? 0 : -1;
}

static inline uint32_t unit_at(const uint8_t *text, size_t index, int high) {
  return (uint32_t)text[2 * index + (size_t)high] << 8 | text[2 * index + 1 - (size_t)high];
}

static inline uint8_t tail(uint32_t code, int shift) { return 0x80 | (code >> shift & 0x3f); }

static inline size_t put(uint32_t code, uint8_t *out) {
  const size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < PAIRED ? 3 : 4;
  if (out && size == 1) {
    out[0] = (uint8_t)code;
  } else if (out) {
    out[0] = (uint8_t)(0xff00U >> size | code >> 6 * (size - 1));
    if (size > 3)
      out[size - 3] = tail(code, 12);
    if (size > 2)
      out[size - 2] = tail(code, 6);
    out[size - 1] = tail(code, 0);
  }
  return size;
}

size_t anim_utf16_to_utf8(const char *text, size_t size, int high, char *out) {
  const uint8_t *bytes = (const uint8_t *)text;
  const size_t count = size / 2;
  size_t made = 0, i = 0;
  while (i < count) {
    uint32_t code = unit_at(bytes, i++, high);
    if (code >> HALF_BITS == FIRST_HALF >> HALF_BITS && i < count &&
        unit_at(bytes, i, high) >> HALF_BITS == SECOND_HALF >> HALF_BITS)
      code = PAIRED + ((code - FIRST_HALF) << HALF_BITS) + unit_at(bytes, i++, high) - SECOND_HALF;
    made += put(code, out ? (uint8_t *)out + made : NULL);
  }
  return made;
}

static inline uint8_t ends_line(const char *at) {
  return (at[0] == '\r') | ((at[0] == '\n') & (at[-1] != '\r'));
}

size_t anim_text_line(const char *text, size_t size) {
  size_t line = 1 + (size > 0 && (*text == '\r' || *text == '\n')), i = 1;
  for (; i + RUN <= size; i += RUN) {
    uint8_t ends = 0;
    for (size_t j = 0; j < RUN; j++)
      ends += ends_line(text + i + j);
    line += ends;
  }
  for (; i < size; i++)
    line += ends_line(text + i);
  return line;
}
