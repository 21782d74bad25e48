/* The OpenCL kernels of the glare pass. They add whole numbers, so every device gives the same
   bytes. Both take the same arguments, and a work item has a strip of eight pixels. */
#ifndef ANIM_CORE_GLARE_OPENCL_PROGRAM_H
#define ANIM_CORE_GLARE_OPENCL_PROGRAM_H

#include "core/glare/plan.h"

/* A tile is a word of the mask wide, and as high. */
enum { GLARE_STRIP = 8, GLARE_DEVICE_TILE = 32 };
_Static_assert(GLARE_FRACTION_BITS == 16, "the kernels shift by this");

typedef struct glare_arguments {
  int32_t width, height, words;
  int32_t threshold, min_alpha;
  int32_t radius, spread;
  int32_t frame; /* a tile with a bright pixel is marked with this, so none needs clearing */
} glare_arguments;

/* The buffers, in the order of the kernels' parameters. Row |dy| of the weights has the taps from
   dx = -radius - 7 to radius + 7, so that a bright pixel lights a strip with one load. */
enum { GLARE_SOURCE, GLARE_RESULT, GLARE_BITS, GLARE_TILES, GLARE_WEIGHTS, GLARE_BUFFERS };

static const char glare_program[] =
    "#define PARAMETERS global const uint *restrict source, global uint *restrict result, \\\n"
    "  global uint *restrict bits, global int *restrict tiles, \\\n"
    "  global const uint *restrict weights, int8 given\n"
    "#define WIDTH given.s0\n"
    "#define HEIGHT given.s1\n"
    "#define WORDS given.s2\n"
    "#define THRESHOLD given.s3\n"
    "#define MIN_ALPHA given.s4\n"
    "#define RADIUS given.s5\n"
    "#define SPREAD given.s6\n"
    "#define FRAME given.s7\n"
    "#define FULL (255u << 16)\n"

    /* The buffers have a strip to spare, so the last one of a row may read past its end. */
    "kernel void mask(PARAMETERS) {\n"
    "  const int x = get_global_id(0) * 8, y = get_global_id(1);\n"
    "  if (x >= WIDTH || y >= HEIGHT) return;\n"
    "  const uint8 p = vload8(0, source + y * WIDTH + x);\n"
    "  const int8 sum = as_int8((p & 255u) + (p >> 8 & 255u) + (p >> 16 & 255u));\n"
    "  const int8 lit = (sum > THRESHOLD) & (as_int8(p >> 24) > MIN_ALPHA) &\n"
    "    ((int8)(0, 1, 2, 3, 4, 5, 6, 7) < WIDTH - x) & (int8)(1, 2, 4, 8, 16, 32, 64, 128);\n"
    "  const int4 four = lit.lo | lit.hi;\n"
    "  const int set = four.x | four.y | four.z | four.w;\n"
    "  ((global uchar *)(bits + y * WORDS))[x >> 3] = (uchar)set;\n"
    "  if (set) tiles[(y >> 5) * WORDS + (x >> 5)] = FRAME;\n"
    "}\n"

    "bool in_reach(global const int *tiles, int x, int y, int8 given) {\n"
    "  const int left = max(x - RADIUS, 0) >> 5, right = min(x + 7 + RADIUS, WIDTH - 1) >> 5;\n"
    "  const int bottom = min(y + RADIUS, HEIGHT - 1) >> 5;\n"
    "  for (int v = max(y - RADIUS, 0) >> 5; v <= bottom; v++)\n"
    "    for (int u = left; u <= right; u++)\n"
    "      if (tiles[v * WORDS + u] == FRAME) return true;\n"
    "  return false;\n"
    "}\n"

    /* Adds the light of a row's bright pixels from `first` to `last`. Pixel s has its taps at
       `origin - s`. 32 taps on top of a full sum still fit. */
    "uint8 add_span(uint8 sum, global const uint *row, int first, int last,\n"
    "               global const uint *weights, int origin) {\n"
    "  for (; first <= last; first = (first | 31) + 1) {\n"
    "    uint set = row[first >> 5] >> (first & 31) & 0xFFFFFFFFu >> max(31 - (last - first), 0);\n"
    "    if (!set) continue;\n"
    "    do {\n"
    "      const int bit = 31 - (int)clz(set);\n"
    "      sum += vload8(0, weights + (origin - first - bit));\n"
    "      set ^= 1u << bit;\n"
    "    } while (set);\n"
    "    sum = min(sum, (uint8)FULL);\n"
    "  }\n"
    "  return sum;\n"
    "}\n"

    /* The nearest rows have the largest weights, so a strip in a bright area saturates early. */
    "uint8 gather(global const uint *bits, global const uint *weights, int x, int y, int8 given) "
    "{\n"
    "  const int low = max(x - RADIUS, 0), high = min(x + 7 + RADIUS, WIDTH - 1);\n"
    "  uint8 sum = (uint8)0;\n"
    "  for (int b = 0; b <= RADIUS && any(sum < (uint8)FULL); b++) {\n"
    "    const int origin = b * (2 * RADIUS + 15) + RADIUS + 7 + x;\n"
    "    const int left = max(x - b - SPREAD + 1, low), left_end = min(x - b + SPREAD + 6, high);\n"
    "    const int right = max(max(x + b - SPREAD + 1, left_end + 1), low);\n"
    "    const int right_end = min(x + b + SPREAD + 6, high);\n"
    "    for (int v = y - b; v <= y + b; v += max(2 * b, 1))\n"
    "      if (v >= 0 && v < HEIGHT) {\n"
    "        sum = add_span(sum, bits + v * WORDS, left, left_end, weights, origin);\n"
    "        sum = add_span(sum, bits + v * WORDS, right, right_end, weights, origin);\n"
    "      }\n"
    "  }\n"
    "  return sum >> 16;\n"
    "}\n"

    "kernel void light(PARAMETERS) {\n"
    "  const int x = get_global_id(0) * 8, y = get_global_id(1), at = y * WIDTH + x;\n"
    "  if (x >= WIDTH || y >= HEIGHT) return;\n"
    "  uint8 p = vload8(0, source + at);\n"
    "  if (in_reach(tiles, x, y, given)) {\n"
    "    const uint8 gain = gather(bits, weights, x, y, given) * 0x01010101u;\n"
    "    p.lo = as_uint4(add_sat(as_uchar16(p.lo), as_uchar16(gain.lo)));\n"
    "    p.hi = as_uint4(add_sat(as_uchar16(p.hi), as_uchar16(gain.hi)));\n"
    "  }\n"
    "  if (x + 8 <= WIDTH)\n"
    "    vstore8(p, 0, result + at);\n"
    "  else\n"
    "    for (int i = 0; i < WIDTH - x; i++, p = p.s12345670) result[at + i] = p.s0;\n"
    "}\n";

#endif
