#include "core/base/dispatch.h"

#include "core/base/error.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With fewer items, the padding of the last vector costs more than the wider ones save. */
enum { LEAST_BULK = 4 * ANIM_BULK_LANES };

int anim_isa;
size_t anim_least_bulk = SIZE_MAX;
static const char *const names[] = {ANIM_ISA_NAMES};

#if defined(__x86_64__)
#include <cpuid.h>

/* How many of the last names this CPU lacks. __builtin_cpu_supports needs a table that some
   toolchains' runtime libraries lack. */
static int lacking(void) {
  const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  const unsigned avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
  const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512VL;
  const unsigned ymm = 0x06,
                 zmm = 0xe6; /* the registers that the system must save for each thread */
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic)
    return 2;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if ((saved & ymm) != ymm || !__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & avx2) != avx2)
    return 2;
  /* The CPUs from before VBMI2 lower their clock for AVX-512, which slows the whole program. */
  return (saved & zmm) == zmm && (b & avx512) == avx512 && c & bit_AVX512VBMI2 ? 0 : 1;
}
#elif defined(__wasm__)
static int lacking(void) { return !anim_page_has_simd128(); }
#else
static int lacking(void) { return 0; }
#endif

/* The names are in rising order of capability, so those that this CPU supports are a prefix. */
static int available(void) { return ANIM_COUNT(names) - lacking(); }

static void use(int isa) {
  anim_isa = isa;
  anim_least_bulk = strcmp(names[isa], "avx512") == 0 ? LEAST_BULK : SIZE_MAX;
}

const char *anim_simd(void) { return names[anim_isa]; }

anim_status anim_set_simd(const char *name, anim_error *err) {
  char list[64] = "";
  for (int i = 0, count = available(); i < count; i++) {
    if (strcmp(name, names[i]) == 0) {
      if (anim_isa != i)
        use(i);
      return ANIM_OK;
    }
    const size_t used = strlen(list);
    (void)snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", names[i]);
  }
  return anim_fail(err, ANIM_UNSUPPORTED, "\"%.40s\" is not an instruction set of this CPU (%s)",
                   name, list);
}

__attribute__((constructor)) static void choose(void) {
  const char *wanted = getenv("ANIM_SIMD");
  if (!wanted || anim_set_simd(wanted, NULL) != ANIM_OK)
    use(available() - 1);
}
