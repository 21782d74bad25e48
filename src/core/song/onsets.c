/* Spectral flux: the rise in log magnitude, summed over frequencies. */
#include "core/song/onsets.h"

#include <math.h>

enum {
  WINDOW = 512,
  BINS = WINDOW / 2,
  LAG = 2,    /* frames between the two spectra that are compared */
  LEAD = 192, /* samples of the window that follow a note's start when its flux peaks */
};

static const double TAU = 6.283185307179586;

/* Scales magnitudes so that the logarithm is linear for those far below the song's level. */
static const double COMPRESSION = 0.3;

typedef struct tables {
  float cos[BINS], sin[BINS], hann[WINDOW], weight[BINS];
  int reversed[WINDOW];
} tables;

static void fill(tables *t) {
  for (int i = 0; i < BINS; i++) {
    t->cos[i] = (float)cos(TAU * i / WINDOW);
    t->sin[i] = (float)-sin(TAU * i / WINDOW);
    /* Each octave counts about the same, or cymbals would outvote the bass. */
    t->weight[i] = 1.0f / (float)(i + 4);
  }
  t->reversed[0] = 0;
  for (int i = 0; i < WINDOW; i++) {
    t->hann[i] = (float)(0.5 - 0.5 * cos(TAU * i / WINDOW));
    t->reversed[i] = t->reversed[i / 2] / 2 + i % 2 * BINS;
  }
}

/* A radix-2 Fourier transform, of input in bit-reversed order. */
static void transform(const tables *t, float re[WINDOW], float im[WINDOW]) {
  for (size_t half = 1; half < WINDOW; half *= 2)
    for (size_t k = 0; k < half; k++) {
      const float c = t->cos[k * (BINS / half)], s = t->sin[k * (BINS / half)];
      for (size_t a = k, b = k + half; a < WINDOW; a += 2 * half, b += 2 * half) {
        const float x = re[b] * c - im[b] * s, y = re[b] * s + im[b] * c;
        re[b] = re[a] - x;
        im[b] = im[a] - y;
        re[a] += x;
        im[a] += y;
      }
    }
}

void anim_song_onsets(const unsigned char *pcm, size_t samples, double level, float *out) {
  tables t;
  fill(&t);
  float earlier[LAG][BINS] = {{0}};
  const float gain = (float)(COMPRESSION / level);
  for (size_t frame = 0; frame < samples / ANIM_ONSET_HOP; frame++) {
    float re[WINDOW] = {0}, im[WINDOW] = {0}, flux = 0;
    const size_t end = frame * ANIM_ONSET_HOP + LEAD;
    for (size_t i = end < WINDOW ? WINDOW - end : 0; i < WINDOW && end + i - WINDOW < samples; i++)
      re[t.reversed[i]] = t.hann[i] * (float)anim_song_sample(pcm, end + i - WINDOW);
    transform(&t, re, im);
    float *before = earlier[frame % LAG];
    for (int i = 1; i < BINS; i++) {
      const float now = logf(1 + gain * sqrtf(re[i] * re[i] + im[i] * im[i]));
      flux += now > before[i] ? t.weight[i] * (now - before[i]) : 0;
      before[i] = now;
    }
    /* A window that runs off the end hears a click that the song does not have. */
    out[frame] = end <= samples ? flux : 0;
  }
}
