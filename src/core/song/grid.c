/* The onsets' autocorrelation picks the beat's rough period. Folding the whole song at periods near
   that one then finds the exact period, and the phase. Times are in frames of onsets. */
#include "core/song/grid.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/song/onsets.h"
#include <math.h>

static const double FRAMES_A_MINUTE = 60.0 * ANIM_SONG_RATE / ANIM_ONSET_HOP;
static const double SLOWEST = 55, FASTEST = 215, LIKELIEST = 120; /* beats a minute */
static const double SILENCE = 0.001;                              /* of full scale: -60 dB */
static const double FLAT = 0.01; /* onsets that vary less than this are those of a held tone */
static const double MATCH = 0.4; /* the least correlation of a stretch that keeps to the grid */

enum {
  MIN_SECONDS = 4,
  MULTIPLES = 8, /* of a period, at which the onsets should repeat */
  LAGS = 1600,   /* more than MULTIPLES of the slowest period */
  PHASES = 192,  /* no fewer than the frames in the slowest period */
  STRETCH = 700, /* frames: about 4 seconds */
  NEARBY = 16,   /* frames on each side, for the local mean */
};

typedef struct song {
  float *onsets; /* with a mean of 0 */
  size_t frames;
  double variance;
  double correlation[LAGS];
} song;

/* Keeps what stands above the local mean, so that a change of loudness is no onset. */
static void sharpen(song *s, const float *flux) {
  double mean = 0;
  for (size_t i = 0; i < s->frames; i++) {
    const size_t from = i > NEARBY ? i - NEARBY : 0;
    const size_t to = i + NEARBY < s->frames ? i + NEARBY + 1 : s->frames;
    double sum = 0;
    for (size_t j = from; j < to; j++)
      sum += flux[j];
    s->onsets[i] = (float)fmax(0, flux[i] - sum / (double)(to - from));
    mean += s->onsets[i] / (double)s->frames;
  }
  for (size_t i = 0; i < s->frames; i++) {
    s->onsets[i] -= (float)mean;
    s->variance += (double)s->onsets[i] * s->onsets[i] / (double)s->frames;
  }
}

static void correlate(song *s) {
  for (size_t lag = 0; lag < LAGS; lag++) {
    double sum = 0;
    for (size_t i = lag; i < s->frames; i++)
      sum += (double)s->onsets[i] * s->onsets[i - lag];
    s->correlation[lag] = sum / (s->variance * (double)s->frames);
  }
}

static double correlation_at(const song *s, double lag) {
  const size_t whole = (size_t)lag;
  const double *c = s->correlation + whole;
  return c[0] + (c[1] - c[0]) * (lag - (double)whole);
}

/* How well the onsets repeat at a period: up to 1. */
static double pulse(const song *s, double period) {
  double sum = 0;
  for (int i = 1; i <= MULTIPLES; i++)
    sum += correlation_at(s, i * period);
  return sum / MULTIPLES;
}

static double rough_period(const song *s) {
  double best = FRAMES_A_MINUTE / LIKELIEST, best_score = 0;
  for (int tenths = (int)(10 * FRAMES_A_MINUTE / FASTEST); tenths < 10 * FRAMES_A_MINUTE / SLOWEST;
       tenths++) {
    const double period = tenths / 10.0, octaves = log2(FRAMES_A_MINUTE / period / LIKELIEST);
    /* A true beat also divides in two, which three half beats do not. */
    const double score =
        (pulse(s, period) + pulse(s, period / 2) / 2) * exp(-octaves * octaves / 2);
    if (score > best_score) {
      best = period;
      best_score = score;
    }
  }
  return best;
}

/* Sums the onsets by their phase in a period. Gives their energy, which is greatest at the true
   period. */
static double fold(const song *s, double period, double sums[PHASES]) {
  double raw[PHASES] = {0}, phase = 0, energy = 0;
  const double step = PHASES / period;
  for (size_t i = 0; i < s->frames; i++) {
    raw[(int)phase] += s->onsets[i];
    phase += step;
    phase -= phase >= PHASES ? PHASES : 0;
  }
  /* A triangle two frames wide on each side evens out how the frames fall among the phases. */
  const int reach = (int)(2 * step);
  for (int i = 0; i < PHASES; i++) {
    double sum = 0, weights = 0;
    for (int j = -reach; j <= reach; j++) {
      const double weight = 1 - fabs(j / (2 * step));
      sum += weight * raw[(i + j + PHASES) % PHASES];
      weights += weight;
    }
    sums[i] = sum / weights * PHASES / (double)s->frames;
    energy += sums[i] * sums[i] / PHASES;
  }
  return energy;
}

/* Tries periods on each side of one. Each step moves the song's last beat by `drift` frames. */
static double refine(const song *s, double period, double drift, int steps) {
  double best = period, best_fit = 0, sums[PHASES];
  for (int i = -steps; i <= steps; i++) {
    const double tried = period * (1 + i * drift / (double)s->frames), fit = fold(s, tried, sums);
    if (fit > best_fit) {
      best = tried;
      best_fit = fit;
    }
  }
  return best;
}

static double exact_period(const song *s, double rough) {
  const double period = refine(s, refine(s, rough, 2, 2 + (int)(s->frames / 400)), 0.2, 10);
  /* Most songs are made at a whole tempo: take it if the two grids end within a frame. */
  const double whole = FRAMES_A_MINUTE / round(FRAMES_A_MINUTE / period);
  return fabs(whole / period - 1) * (double)s->frames < 1 ? whole : period;
}

/* Whether over a fifth of the onsets are in stretches that do not match the folded song. */
static bool drifts(const song *s, double period, const double sums[PHASES]) {
  double stray = 0;
  for (size_t from = 0; from < s->frames; from += STRETCH) {
    double match = 0, heard = 0, expected = 0;
    for (size_t i = from; i < from + STRETCH && i < s->frames; i++) {
      const double sum = sums[(size_t)((double)i / period * PHASES) % PHASES];
      match += sum * s->onsets[i];
      heard += (double)s->onsets[i] * s->onsets[i];
      expected += sum * sum;
    }
    stray += match < MATCH * sqrt(heard * expected) ? heard : 0;
  }
  return stray > s->variance * (double)s->frames / 5;
}

/* `start` is the frame of the song at which `s` begins. */
static anim_status fit(song *s, double start, anim_grid *out, anim_error *err) {
  const double seconds = (double)s->frames * 60 / FRAMES_A_MINUTE;
  if (s->variance < FLAT * FLAT)
    return anim_fail(err, ANIM_INVALID, "it has no beat: the sound hardly changes");
  correlate(s);
  const double rough = rough_period(s), strength = pulse(s, rough);
  /* Speech and noise repeat only by chance, which falls with the root of their length. */
  if (strength < fmax(0.04, 0.35 / sqrt(seconds)))
    return anim_fail(err, ANIM_INVALID,
                     "it has no steady beat: it may be speech, noise, or music in free time");
  double sums[PHASES];
  const double period = exact_period(s, rough);
  fold(s, period, sums);
  int peak = 0;
  for (int i = 1; i < PHASES; i++)
    peak = sums[i] > sums[peak] ? i : peak;
  /* A beat that falls just before the first sound is that sound's own. */
  const double phase = (peak + 0.5) / PHASES, first = start + (phase - (phase > 0.85)) * period;
  *out = (anim_grid){.bpm = FRAMES_A_MINUTE / period,
                     .offset = fmax(0, first) * 60 / FRAMES_A_MINUTE,
                     .drifts = drifts(s, period, sums)};
  return ANIM_OK;
}

anim_status anim_song_grid(const unsigned char *pcm, size_t samples, anim_grid *out,
                           anim_error *err) {
  double peak = 0, energy = 0;
  for (size_t i = 0; i < samples; i++) {
    const double sample = anim_song_sample(pcm, i);
    peak = fmax(peak, fabs(sample));
    energy += sample * sample;
  }
  if (peak < SILENCE)
    return anim_fail(err, ANIM_INVALID, "it is silent");
  size_t first = 0, end = samples;
  while (fabs(anim_song_sample(pcm, first)) < peak / 100)
    first++;
  while (fabs(anim_song_sample(pcm, end - 1)) < peak / 100)
    end--;
  samples = end - first;
  if (samples < (size_t)MIN_SECONDS * ANIM_SONG_RATE)
    return anim_fail(err, ANIM_INVALID, "it is too short: finding a beat takes %d seconds of sound",
                     MIN_SECONDS);

  song s = {.frames = samples / ANIM_ONSET_HOP};
  float *flux = anim_alloc(2 * s.frames, sizeof *flux);
  if (!flux)
    return anim_no_memory(err);
  s.onsets = flux + s.frames;
  anim_song_onsets(pcm + 2 * first, samples, sqrt(energy / (double)samples), flux);
  sharpen(&s, flux);
  const anim_status status = fit(&s, (double)first / ANIM_ONSET_HOP, out, err);
  anim_free(flux);
  return status;
}
