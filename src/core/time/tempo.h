/* A tempo map: the lines that tie beats to seconds, and beats to bars. */
#ifndef ANIM_CORE_TIME_TEMPO_H
#define ANIM_CORE_TIME_TEMPO_H

#include <stddef.h>

typedef struct anim_tempo_row {
  double beat;
  double bpm;          /* from here on; 0 keeps the last row's */
  double metre;        /* beats in a bar, which starts here; 0 carries the last row's bars on */
  double stop;         /* seconds for which the count stands still on this beat */
  double seconds, bar; /* at `beat`; anim_tempo_join fills them */
} anim_tempo_row;

/* The rows' beats rise from 0. The first has a bpm and a metre, which also hold before it. */
typedef struct anim_tempo {
  size_t count;
  anim_tempo_row rows[];
} anim_tempo;

/* Completes each row from the one before. `offset` is the time of beat 0, in seconds. */
void anim_tempo_join(anim_tempo *tempo, double offset);

/* The row in force at a beat. */
const anim_tempo_row *anim_tempo_at(const anim_tempo *tempo, double beat);

/* For a beat with a stop, the time at which the stop begins. */
double anim_tempo_seconds(const anim_tempo *tempo, double beat);
double anim_tempo_beats(const anim_tempo *tempo, double seconds);

/* Bars count from 0, with a fraction. One that a new metre cuts short still counts as one. */
double anim_tempo_bars(const anim_tempo *tempo, double beat);
double anim_tempo_bar_start(const anim_tempo *tempo, double bar);

#endif
