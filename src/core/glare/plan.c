#include "core/glare/plan.h"

#include <math.h>
#include <string.h>

/* Orbits are sorted into grades, eight to each halving of the weight, from 256 levels down to
   2^-24. All the taps below that add up to less than 0.06 of a level. */
enum { GRADES_PER_OCTAVE = 8, GRADES = 32 * GRADES_PER_OCTAVE + 1 };

/* A batch spans at most an octave, so its weights are 255 to 511 units, each within 1 part in 510.
   A sum that is not yet full is thus within half a level. 16 orbits × 8 taps × 511 fits 16 bits. */
enum { BATCH_ORBITS = 16, BATCH_TOP = 511 };

/* The definition: levels of light at (a, b) from a bright pixel, as far as they can show. */
static double define_weight(const anim_glare_opts *opts, int a, int b) {
  const int width = opts->spread - (a - b) - (a + b) / glare_max(1, opts->radius / 2);
  const double fade = 1 - sqrt(a * a + b * b) / (opts->falloff * opts->radius);
  if (width <= 0 || fade <= 0 || opts->strength == 0) /* -0 would have no grade */
    return 0;
  const double weight = opts->strength * ((double)width / opts->spread) * fade;
  return weight < 256 ? weight : 256;
}

/* Weights are kept for one eighth of the star, a >= b, at a × spread + (a - b). */
static void fill_weights(const anim_glare_opts *opts, double *weights) {
  for (int a = 0; a <= opts->radius; a++)
    for (int b = a; b > a - opts->spread; b--)
      *weights++ = b >= 0 ? define_weight(opts, a, b) : 0;
}

uint32_t anim_glare_weight(const glare_plan *plan, int dx, int dy) {
  const double *weights = plan->weight_memory.data;
  const int a = glare_max(dx, dy), gap = a - glare_min(dx, dy), spread = plan->opts.spread;
  if (a > plan->opts.radius || gap >= spread)
    return 0;
  return (uint32_t)lrint(weights[a * spread + gap] * (1 << GLARE_FRACTION_BITS));
}

static uint32_t *stamps_of(const glare_plan *plan, int dy) {
  return plan->stamps + (size_t)(dy + plan->opts.radius) * GLARE_KINDS * 2 * plan->span;
}

/* Writes the stamps of one ray where it crosses a row, and gives the sum of its taps. The left ray
   has the taps with dx < 0. */
static uint32_t stamp_ray(glare_plan *plan, int b, bool left, uint32_t *out) {
  const int first = (left ? -b : b) - plan->opts.spread + 1, kind = 2 * plan->span;
  uint32_t before = 0, sum = 0;
  for (int i = 0; i < plan->span; i++) {
    const int dx = first + i;
    const uint32_t tap = (dx < 0) == left ? anim_glare_weight(plan, left ? -dx : dx, b) : 0;
    out[GLARE_START * kind + i] = tap;
    out[GLARE_STOP * kind + i] = 0 - tap;
    out[GLARE_LONE * kind + i] = tap - before;
    before = tap;
    sum += tap;
  }
  return sum;
}

static void fill_stamps(glare_plan *plan) {
  const size_t span = (size_t)plan->span;
  plan->heaviest = anim_glare_weight(plan, 0, 0);
  plan->sum = 0;
  for (int b = 0; b <= plan->opts.radius; b++) {
    uint32_t *below = stamps_of(plan, b), *above = stamps_of(plan, -b);
    plan->row_sum[b] = stamp_ray(plan, b, false, below) + stamp_ray(plan, b, true, below + span);
    plan->sum += (uint64_t)plan->row_sum[b] * (b > 0 ? 2 : 1);
    for (size_t ray = 0; b > 0 && ray < (size_t)2 * GLARE_KINDS; ray++)
      memcpy(above + ray * span, below + (ray ^ 1) * span, span * sizeof *above);
  }
}

/* The weight of each of an orbit's eight taps. On an axis or a diagonal they coincide in pairs,
   and at the centre all do. */
static float tap_weight(const glare_plan *plan, int index) {
  const double *weights = plan->weight_memory.data;
  const int a = index / plan->opts.spread, gap = index % plan->opts.spread;
  const int shared = gap == 0 || gap == a ? 2 : 1;
  return (float)weights[index] / (float)(a == 0 ? 8 : shared);
}

/* A float's exponent and first three bits of mantissa, counted down from those of 256. */
static int grade_of(float weight) {
  uint32_t bits;
  memcpy(&bits, &weight, sizeof bits);
  return glare_min(GRADES, (127 + 8) * GRADES_PER_OCTAVE - (int)(bits >> 20));
}

/* A counting sort, since qsort may allocate. Each orbit gets its weight's index for a weight. */
static void sort_orbits(glare_plan *plan, int weight_count) {
  int next[GRADES + 2] = {0};
  for (int i = 0; i < weight_count; i++)
    next[grade_of(tap_weight(plan, i)) + 1]++;
  for (int grade = 1; grade <= GRADES; grade++)
    next[grade] += next[grade - 1];
  plan->orbit_count = next[GRADES];
  for (int i = 0; i < weight_count; i++)
    plan->orbits[next[grade_of(tap_weight(plan, i))]++].weight = (uint32_t)i;
}

/* Makes a batch of as many of these sorted orbits as can share a unit. */
static glare_batch fill_batch(const glare_plan *plan, glare_orbit *orbits, int available) {
  glare_batch batch = {0};
  float weights[BATCH_ORBITS], top = 0;
  for (; batch.count < glare_min(available, BATCH_ORBITS); batch.count++) {
    const float weight = weights[batch.count] = tap_weight(plan, (int)orbits[batch.count].weight);
    if (grade_of(weight) >= grade_of(weights[0]) + GRADES_PER_OCTAVE)
      break;
    top = weight > top ? weight : top;
  }
  batch.unit = top / BATCH_TOP;
  for (int i = 0; i < batch.count; i++) {
    const int index = (int)orbits[i].weight;
    const int a = index / plan->opts.spread, b = a - index % plan->opts.spread;
    const int row_a = a * GLARE_FOLD_STRIDE, row_b = b * GLARE_FOLD_STRIDE;
    orbits[i] = (glare_orbit){{row_b - a, row_b + a, row_a - b, row_a + b},
                              (uint32_t)lrintf(weights[i] / batch.unit) * 0x10001U};
    plan->texels[orbits + i - plan->orbits] = (glare_texel){(float)a, (float)b, weights[i], 0};
    batch.reach = glare_max(batch.reach, a);
  }
  return batch;
}

bool anim_glare_same_star(const anim_glare_opts *a, const anim_glare_opts *b) {
  return a->radius == b->radius && a->spread == b->spread && a->strength == b->strength &&
         a->falloff == b->falloff;
}

bool anim_glare_plan(glare_plan *plan, const anim_glare_opts *opts) {
  if (anim_glare_same_star(&plan->opts, opts))
    return true;
  plan->opts.radius = 0;
  plan->span = glare_round_up(2 * opts->spread, GLARE_SPAN_ALIGN);
  const int count = (opts->radius + 1) * opts->spread;
  const size_t stamps = (size_t)(2 * opts->radius + 1) * GLARE_KINDS * 2 * plan->span;
  double *weights = glare_reserve(&plan->weight_memory, count, sizeof *weights);
  plan->stamps = glare_reserve(&plan->stamp_memory, stamps, sizeof *plan->stamps);
  plan->orbits = glare_reserve(&plan->orbit_memory, count, sizeof *plan->orbits);
  plan->texels = glare_reserve(&plan->texel_memory, count, sizeof *plan->texels);
  plan->batches = glare_reserve(&plan->batch_memory, count, sizeof *plan->batches);
  if (!weights || !plan->stamps || !plan->orbits || !plan->texels || !plan->batches)
    return false;

  plan->opts = *opts;
  fill_weights(opts, weights);
  fill_stamps(plan);
  sort_orbits(plan, count);
  plan->batch_count = 0;
  for (int done = 0; done < plan->orbit_count; plan->batch_count++) {
    glare_batch *batch = &plan->batches[plan->batch_count];
    *batch = fill_batch(plan, plan->orbits + done, plan->orbit_count - done);
    done += batch->count;
  }
  return true;
}

void anim_glare_plan_release(glare_plan *plan) {
  anim_free(plan->stamp_memory.data);
  anim_free(plan->orbit_memory.data);
  anim_free(plan->texel_memory.data);
  anim_free(plan->batch_memory.data);
  anim_free(plan->weight_memory.data);
}
