/* Choosing among the builds of a kernel at run time. */
#ifndef ANIM_CORE_BASE_DISPATCH_H
#define ANIM_CORE_BASE_DISPATCH_H

#include <stddef.h>

/* An index into each kernel's table, and the least count of items that goes to AVX-512. */
#ifdef _WIN32
extern int anim_isa;
extern size_t anim_least_bulk;
#else
extern __attribute__((visibility("hidden"))) int anim_isa;
extern __attribute__((visibility("hidden"))) size_t anim_least_bulk;
#endif

/* Declares a kernel that src/simd defines as WIDE_NAME(name). Every build of it reads the same
   data layout and gives the same bits. */
#if defined(__x86_64__)
#define ANIM_ISA_NAMES "scalar", "sse2", "avx2", "avx512"
#define ANIM_KERNEL(result, name, parameters)                                                      \
  result name##_scalar parameters, name##_sse2 parameters, name##_avx2 parameters,                 \
      name##_avx512 parameters;                                                                    \
  static __typeof__(name##_scalar) *const name##_table[]                                           \
      __attribute__((unused)) = {name##_scalar, name##_sse2, name##_avx2, name##_avx2}
#elif defined(__aarch64__)
#define ANIM_ISA_NAMES "scalar", "neon"
#define ANIM_KERNEL(result, name, parameters)                                                      \
  result name##_scalar parameters, name##_neon parameters;                                         \
  static __typeof__(name##_scalar) *const name##_table[]                                           \
      __attribute__((unused)) = {name##_scalar, name##_neon}
#elif defined(__wasm__)
/* A browser without SIMD128 refuses any module that uses it, so those kernels are a module of their
   own. The page says whether it has loaded that. */
int anim_page_has_simd128(void);
#define ANIM_ISA_NAMES "scalar", "simd128"
#define ANIM_KERNEL(result, name, parameters)                                                      \
  result name##_scalar parameters, name##_simd128 parameters;                                      \
  static __typeof__(name##_scalar) *const name##_table[]                                           \
      __attribute__((unused)) = {name##_scalar, name##_simd128}
#else
#define ANIM_ISA_NAMES "scalar"
#define ANIM_KERNEL(result, name, parameters)                                                      \
  result name##_scalar parameters;                                                                 \
  static __typeof__(name##_scalar) *const name##_table[] __attribute__((unused)) = {name##_scalar}
#endif

/* The chosen build of a kernel: ANIM_DISPATCH(anim_mix)(a, b, out). */
#define ANIM_DISPATCH(name) name##_table[anim_isa]

/* The same for the few kernels that gain from AVX-512, whose files mk/core.mk lists. */
#if defined(__x86_64__)
#define ANIM_DISPATCH_BULK(name, count)                                                            \
  ((size_t)(count) >= anim_least_bulk ? name##_avx512 : ANIM_DISPATCH(name))
#else
#define ANIM_DISPATCH_BULK(name, count) ANIM_DISPATCH(name)
#endif

/* The most floats that any build handles at once, and that of a bulk kernel. */
enum { ANIM_MAX_LANES = 8, ANIM_BULK_LANES = 16 };

#endif
