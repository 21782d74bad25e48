#include "core/base/dispatch.h"

#include "core/base/error.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int anim_isa;
static const char *const names[] = {ANIM_ISA_NAMES};

#if defined(__x86_64__)
#include <cpuid.h>

/* __builtin_cpu_supports needs a table that some toolchains' runtime libraries lack. */
static bool has_avx2(void) {
  const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT;
  const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
  const unsigned xmm_and_ymm = 6; /* the registers that the system must save for each thread */
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic)
    return false;
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  if ((a & xmm_and_ymm) != xmm_and_ymm)
    return false;
  return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & extended) == extended;
}
#endif

/* The names are in rising order of capability, so those that this CPU supports are a prefix. */
static int available(void) {
#if defined(__x86_64__)
  if (!has_avx2())
    return ANIM_COUNT(names) - 1;
#endif
  return ANIM_COUNT(names);
}

const char *anim_simd(void) { return names[anim_isa]; }

anim_status anim_set_simd(const char *name, anim_error *err) {
  char list[64] = "";
  for (int i = 0, count = available(); i < count; i++) {
    if (strcmp(name, names[i]) == 0) {
      if (anim_isa != i)
        anim_isa = i;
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
    anim_isa = available() - 1;
}
