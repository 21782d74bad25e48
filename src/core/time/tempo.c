#include "core/time/tempo.h"

#include <math.h>

/* Counts that are this close differ only by rounding. */
static const double SAME = 1e-9;

/* The last row whose field at `column` is at most `value`, or else the first. */
static const anim_tempo_row *find(const anim_tempo *tempo, size_t column, double value) {
  size_t low = 0, high = tempo->count;
  while (high - low > 1) {
    const size_t middle = low + (high - low) / 2;
    if (*(const double *)((const char *)&tempo->rows[middle] + column) <= value)
      low = middle;
    else
      high = middle;
  }
  return &tempo->rows[low];
}

static double seconds_from(const anim_tempo_row *row, double beat) {
  const double beats = beat - row->beat;
  return row->seconds + (beats > SAME ? row->stop : 0) + beats * 60 / row->bpm;
}

/* Callers take the floor of a count of bars, so a whole one must not fall just short. */
static double snap(double count) {
  return fabs(count - round(count)) < SAME ? round(count) : count;
}

static double bars_from(const anim_tempo_row *row, double beat) {
  return snap(row->bar + (beat - row->beat) / row->metre);
}

void anim_tempo_join(anim_tempo *tempo, double offset) {
  const anim_tempo_row *metre = tempo->rows;
  tempo->rows[0].seconds = offset;
  tempo->rows[0].bar = 0;
  for (size_t i = 1; i < tempo->count; i++) {
    anim_tempo_row *row = &tempo->rows[i];
    row->seconds = seconds_from(row - 1, row->beat);
    row->bar = bars_from(metre, row->beat);
    if (row->bpm == 0)
      row->bpm = row[-1].bpm;
    if (row->metre == 0) {
      row->metre = metre->metre;
    } else {
      row->bar = ceil(row->bar);
      metre = row;
    }
  }
}

const anim_tempo_row *anim_tempo_at(const anim_tempo *tempo, double beat) {
  return find(tempo, offsetof(anim_tempo_row, beat), beat);
}

double anim_tempo_seconds(const anim_tempo *tempo, double beat) {
  return seconds_from(anim_tempo_at(tempo, beat), beat);
}

double anim_tempo_beats(const anim_tempo *tempo, double seconds) {
  const anim_tempo_row *row = find(tempo, offsetof(anim_tempo_row, seconds), seconds);
  const double since = seconds - row->seconds;
  return row->beat + (since > 0 ? fmax(since - row->stop, 0) : since) * row->bpm / 60;
}

double anim_tempo_bars(const anim_tempo *tempo, double beat) {
  return bars_from(anim_tempo_at(tempo, beat), beat);
}

double anim_tempo_bar_start(const anim_tempo *tempo, double bar) {
  const anim_tempo_row *row = find(tempo, offsetof(anim_tempo_row, bar), bar);
  const double beat = snap(row->beat + (bar - row->bar) * row->metre);
  return row + 1 < tempo->rows + tempo->count ? fmin(beat, row[1].beat) : beat;
}
