/* The C interface of anim. Link with -lanim.

   The files below have no preprocessor lines, so that LuaJIT's ffi.cdef reads them too. `make`
   joins them, in this order, as build/include/anim_cdef.h. anim/base.h has the conventions. */
#ifndef ANIM_H
#define ANIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* clang-format off */
#include "anim/base.h"
#include "anim/ease.h"
#include "anim/fade.h"
#include "anim/path.h"
#include "anim/svg.h"
#include "anim/flipbook.h"
#include "anim/skeleton.h"
#include "anim/dance.h"
#include "anim/crowd.h"
#include "anim/clip.h"
#include "anim/mesh.h"
#include "anim/character.h"
#include "anim/glare.h"
#include "anim/clock.h"
#include "anim/light.h"
/* clang-format on */

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
