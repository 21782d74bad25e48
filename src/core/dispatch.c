#include "core/dispatch.h"

#include "core/error.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int anim_isa;
static const char *const names[] = {ANIM_ISA_NAMES};

/* The names are ordered, so this CPU has the first so many. */
static int available(void) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")))
    return ANIM_COUNT(names) - 1;
#endif
  return ANIM_COUNT(names);
}

const char *anim_simd(void) { return names[anim_isa]; }

anim_status anim_set_simd(const char *name, anim_error *err) {
  char list[64] = "";
  for (int i = 0; i < available(); i++) {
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
