/* Fits one steady grid of beats to a whole song. */
#ifndef ANIM_CORE_SONG_GRID_H
#define ANIM_CORE_SONG_GRID_H

#include "anim.h"

typedef struct anim_grid {
  double bpm;
  double offset; /* seconds to the first beat that is not in the opening silence */
  bool drifts;   /* whether the song strays from the grid */
} anim_grid;

/* The sound is as core/song/onsets.h describes. Fails for one that is silent, is too short, or has
   no beat. */
anim_status anim_song_grid(const unsigned char *pcm, size_t samples, anim_grid *out,
                           anim_error *err);

#endif
