#include "core/dance/curve.h"

anim_knot *anim_curve_add(anim_curve *curve, double beat, double value) {
  if (curve->count == 0 || beat > curve->knots[curve->count - 1].beat + ANIM_SAME_BEAT)
    curve->knots[curve->count++] = (anim_knot){beat, value, 0, 0};
  return &curve->knots[curve->count - 1];
}

static double chord(const anim_knot *from) {
  return (from[1].value - from->value) / (from[1].beat - from->beat);
}

/* The harmonic mean of the two chords keeps a cubic monotone (Fritsch and Butland). */
void anim_curve_smooth(anim_curve *curve) {
  for (int i = 1; i + 1 < curve->count; i++) {
    anim_knot *knot = &curve->knots[i];
    const double before = chord(knot - 1), after = chord(knot);
    knot->in = knot->out = before * after > 0 ? 2 * before * after / (before + after) : 0;
  }
}

void anim_curve_round(anim_curve *curve) {
  for (int i = 1; i + 1 < curve->count; i++) {
    anim_knot *knot = &curve->knots[i];
    knot->in = knot->out = (knot[1].value - knot[-1].value) / (knot[1].beat - knot[-1].beat);
  }
}

void anim_curve_write(anim_curve *curve, anim_score *score, int channel) {
  const anim_knot *from = curve->knots;
  for (int i = 0; i < score->count && curve->count > 1; i++) {
    const double start = score->starts[i], end = score->starts[i + 1];
    while (from + 2 < curve->knots + curve->count && from[1].beat < (start + end) / 2)
      from++;
    const double length = from[1].beat - from->beat, rise = from[1].value - from->value;
    const double b = from->out * length, last = from[1].in * length;
    const double c = 3 * rise - 2 * b - last, d = b + last - 2 * rise;
    const double u = (start - from->beat) / length, k = (end - start) / length;
    float(*terms)[ANIM_CHANNELS] = score->spans[i].terms;
    terms[0][channel] = (float)(from->value + u * (b + u * (c + u * d)));
    terms[1][channel] = (float)(k * (b + u * (2 * c + 3 * u * d)));
    terms[2][channel] = (float)(k * k * (c + 3 * u * d));
    terms[3][channel] = (float)(k * k * k * d);
  }
  curve->count = 0;
}

int anim_by_beat(const void *a, const void *b) {
  const double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}
