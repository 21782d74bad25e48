/* How strongly notes begin at each moment of a song. */
#ifndef ANIM_CORE_SONG_ONSETS_H
#define ANIM_CORE_SONG_ONSETS_H

#include <stddef.h>

enum {
  ANIM_SONG_RATE = 11025, /* samples a second */
  ANIM_ONSET_HOP = 64,    /* samples from one frame to the next */
};

/* One sample of mono, 16-bit, little-endian sound, from -1 to 1. */
static inline double anim_song_sample(const unsigned char *pcm, size_t index) {
  return ((pcm[2 * index] | (pcm[2 * index + 1] ^ 0x80) << 8) - 32768) / 32768.0;
}

/* Writes samples / ANIM_ONSET_HOP frames. A note that starts at a frame's first sample peaks in
   that frame. `level` is the song's root mean square, so that its volume makes no difference. */
void anim_song_onsets(const unsigned char *pcm, size_t samples, double level, float *out);

#endif
