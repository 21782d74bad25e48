#include "core/character/geometry.h"
#include "core/dance/choreography.h"

static const anim_wave_row *row_at(const anim_score *score, double beat) {
  int low = 0, high = score->row_count - 1;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (beat < score->rows[middle].end)
      high = middle;
    else
      low = middle + 1;
  }
  return &score->rows[low];
}

static void damp(anim_routine *waves, float share) {
  waves->swing *= share;
  waves->bob *= share;
  for (int lane = 0; lane < ANIM_BALLS; lane++) {
    waves->roll[lane] *= share;
    waves->yaw[lane] *= share;
    waves->spot[lane] *= share;
    waves->pitch[lane] *= share;
    waves->bend[lane] *= share;
  }
}

/* One row's swing dies away and the next one's grows, while what they swing about moves straight
   from one to the other. So one set of waves plays at a time, as a crowd's lanes need. */
const anim_routine *anim_choreography_waves(const anim_score *score, double *beat,
                                            anim_routine *spare) {
  const double passes = anim_score_find(score, *beat).passes;
  const double within = clamp(*beat - passes * score->beats, 0, score->beats);
  const anim_wave_row *row = row_at(score, within);
  const double change = row->runs_on ? 0 : 1 - (row->end - within) / ANIM_CHANGE;
  *beat = within - (change > 0.5 ? row->end : row->start);
  if (change <= 0)
    return &row->waves;
  const anim_routine *from = &row->waves;
  const anim_routine *to = &score->rows[(row - score->rows + 1) % score->row_count].waves;
  const float share = (float)smoothstep(0, 1, change);
  *spare = change > 0.5 ? *to : *from;
  damp(spare, (float)smoothstep(0, 0.5, fabs(change - 0.5)));
  for (int lane = 0; lane < ANIM_BALLS; lane++) {
    spare->roll_base[lane] = (1 - share) * from->roll_base[lane] + share * to->roll_base[lane];
    spare->bend_base[lane] = (1 - share) * from->bend_base[lane] + share * to->bend_base[lane];
  }
  spare->reach = from->reach + to->reach;
  return spare;
}
