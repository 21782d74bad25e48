/* What the bindings of the scheduler share. */
#ifndef ANIM_BIND_TIME_H
#define ANIM_BIND_TIME_H

#include "bind/module.h"
#include "core/time/queue.h"
#include "core/time/tween.h"

extern const bind_type bind_queue_type, bind_block_type;

#endif
