/* Constants shared by the exact wave and the kernels' approximations. */
#ifndef ANIM_CORE_DANCE_WAVE_H
#define ANIM_CORE_DANCE_WAVE_H

/* A wave's length, a weight, `knee` or `spot` of this or less is off. */
#define ANIM_OFF 0.001

#endif
