#include "anim.h"

const char *anim_version(void) { return "0.1.0"; }
