/* Colours are split into clusters along their widest channel, and refined by Lloyd's method. */
#include "render/palette.h"

#include "core/base/memory.h"
#include <math.h>
#include <string.h>

enum { TABLE_BITS = 17, TABLE_SIZE = 1 << TABLE_BITS, MAX_BINS = TABLE_SIZE / 2, REFINEMENTS = 4 };
enum { USED = 1 << 24, DITHER_STEPS = 16 };

/* How much the eye minds an error in red, green and blue. */
static const float IMPORTANCE[3] = {3, 4, 2};

typedef struct bin {
  uint32_t key, count, color; /* `color` is the commonest in the bin, by a running vote */
  uint32_t votes;
} bin;

typedef struct sample {
  float rgb[3], weight;
} sample;

typedef struct cluster {
  size_t from, to;
  double mean[3], error;
  int axis;
} cluster;

/* `share` of DITHER_STEPS places take the second entry. */
typedef struct mixture {
  uint32_t key;
  uint8_t first, second, share;
} mixture;

struct render_palette {
  int count;
  uint32_t colors[RENDER_PALETTE_SIZE];
  float rgb[RENDER_PALETTE_SIZE][3];
  size_t sample_count;
  sample samples[MAX_BINS];
  bin bins[TABLE_SIZE];
  mixture mixtures[TABLE_SIZE];
};

render_palette *render_palette_new(void) { return anim_alloc(1, sizeof(render_palette)); }

const uint32_t *render_palette_colors(const render_palette *palette) { return palette->colors; }

static size_t slot_of(uint32_t key) { return key * 2654435761U >> (32 - TABLE_BITS); }

static void unpack(uint32_t color, float rgb[3]) {
  for (int i = 0; i < 3; i++)
    rgb[i] = (float)(color >> (16 - 8 * i) & 255);
}

static float product(const float a[3], const float b[3]) {
  return IMPORTANCE[0] * a[0] * b[0] + IMPORTANCE[1] * a[1] * b[1] + IMPORTANCE[2] * a[2] * b[2];
}

/* Fails when the colours, cut to `mask`, are too many. */
static bool count_colors(bin *bins, const uint32_t *colors, size_t count, uint32_t mask) {
  memset(bins, 0, TABLE_SIZE * sizeof *bins);
  size_t used = 0;
  for (size_t i = 0; i < count; i++) {
    if (colors[i] >= USED)
      continue;
    const uint32_t key = (colors[i] & mask) | USED;
    size_t slot = slot_of(key);
    while (bins[slot].key && bins[slot].key != key)
      slot = (slot + 1) % TABLE_SIZE;
    bin *b = &bins[slot];
    if (!b->key && ++used > MAX_BINS)
      return false;
    b->key = key;
    b->count++;
    if (b->votes == 0)
      b->color = colors[i];
    b->votes = b->color == colors[i] ? b->votes + 1 : b->votes - 1;
  }
  return true;
}

static void gather(render_palette *p, const uint32_t *colors, size_t count) {
  for (int lost = 0; !count_colors(p->bins, colors, count, (255U << lost & 255) * 0x010101);)
    lost++;
  p->sample_count = 0;
  for (const bin *b = p->bins; b < p->bins + TABLE_SIZE; b++) {
    if (!b->key)
      continue;
    sample *s = &p->samples[p->sample_count++];
    unpack(b->color, s->rgb);
    s->weight = (float)b->count;
  }
}

static cluster measure(const sample *samples, size_t from, size_t to) {
  cluster c = {.from = from, .to = to};
  for (int axis = 0; axis < 3; axis++) {
    double weight = 0, sum = 0, error = 0;
    for (size_t i = from; i < to; i++) {
      weight += samples[i].weight;
      sum += (double)samples[i].weight * samples[i].rgb[axis];
    }
    c.mean[axis] = weight > 0 ? sum / weight : 0;
    for (size_t i = from; i < to; i++) {
      const double off = samples[i].rgb[axis] - c.mean[axis];
      error += samples[i].weight * off * off * IMPORTANCE[axis];
    }
    if (error > c.error) {
      c.error = error;
      c.axis = axis;
    }
  }
  return c;
}

static size_t partition(sample *samples, const cluster *c) {
  size_t middle = c->from;
  for (size_t i = c->from; i < c->to; i++) {
    if (samples[i].rgb[c->axis] < c->mean[c->axis]) {
      const sample moved = samples[i];
      samples[i] = samples[middle];
      samples[middle++] = moved;
    }
  }
  return middle;
}

static void split(render_palette *p) {
  cluster clusters[RENDER_PALETTE_SIZE] = {measure(p->samples, 0, p->sample_count)};
  for (p->count = 1; p->count < RENDER_PALETTE_SIZE; p->count++) {
    cluster *worst = clusters;
    for (int i = 1; i < p->count; i++)
      worst = clusters[i].error > worst->error ? &clusters[i] : worst;
    if (worst->error == 0)
      break;
    const size_t middle = partition(p->samples, worst);
    clusters[p->count] = measure(p->samples, middle, worst->to);
    *worst = measure(p->samples, worst->from, middle);
  }
  for (int i = 0; i < p->count; i++)
    for (int axis = 0; axis < 3; axis++)
      p->rgb[i][axis] = (float)clusters[i].mean[axis];
}

static int nearest(const render_palette *p, const float rgb[3]) {
  int best = 0;
  float least = INFINITY;
  for (int i = 0; i < p->count; i++) {
    const float off[3] = {rgb[0] - p->rgb[i][0], rgb[1] - p->rgb[i][1], rgb[2] - p->rgb[i][2]};
    const float distance = product(off, off);
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

/* A colour that makes up much of its cluster is kept exactly, so flat areas need no dither. */
static void refine(render_palette *p) {
  struct {
    double sum[3], weight;
    sample commonest;
  } totals[RENDER_PALETTE_SIZE] = {0};
  for (const sample *s = p->samples; s < p->samples + p->sample_count; s++) {
    const int i = nearest(p, s->rgb);
    totals[i].weight += s->weight;
    for (int axis = 0; axis < 3; axis++)
      totals[i].sum[axis] += (double)s->weight * s->rgb[axis];
    if (s->weight > totals[i].commonest.weight)
      totals[i].commonest = *s;
  }
  for (int i = 0; i < p->count; i++) {
    const bool flat = totals[i].commonest.weight > 0.3 * totals[i].weight;
    for (int axis = 0; axis < 3 && totals[i].weight > 0; axis++)
      p->rgb[i][axis] =
          flat ? totals[i].commonest.rgb[axis] : (float)(totals[i].sum[axis] / totals[i].weight);
  }
}

void render_palette_fit(render_palette *palette, const uint32_t *colors, size_t count) {
  gather(palette, colors, count);
  split(palette);
  for (int i = 0; i < REFINEMENTS; i++)
    refine(palette);
  memset(palette->mixtures, 0, sizeof palette->mixtures);
  memset(palette->colors, 0, sizeof palette->colors);
  for (int i = 0; i < palette->count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      palette->rgb[i][axis] = roundf(palette->rgb[i][axis]);
      palette->colors[i] = palette->colors[i] << 8 | (uint32_t)palette->rgb[i][axis];
    }
  }
}

/* The nearest entry, and the partner that best cancels its error for the grain that it adds. */
static mixture mix(const render_palette *p, uint32_t color) {
  const float grain_cost = 0.25F, unseen = 12; /* about one level in each channel */
  float rgb[3];
  unpack(color, rgb);
  mixture m = {.key = color | USED, .first = (uint8_t)nearest(p, rgb)};
  const float *base = p->rgb[m.first];
  const float off[3] = {rgb[0] - base[0], rgb[1] - base[1], rgb[2] - base[2]};
  float best = unseen;
  for (int i = 0; i < p->count; i++) {
    const float step[3] = {p->rgb[i][0] - base[0], p->rgb[i][1] - base[1], p->rgb[i][2] - base[2]};
    const float along = product(off, step), length = product(step, step);
    if (along <= 0)
      continue;
    const float share = along / length, gain = along * (share - grain_cost * (1 - share));
    if (gain > best) {
      best = gain;
      m.second = (uint8_t)i;
      m.share = (uint8_t)lroundf(share * DITHER_STEPS);
    }
  }
  return m;
}

uint8_t render_palette_pick(render_palette *palette, uint32_t color, size_t x, size_t y) {
  static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  mixture *m = &palette->mixtures[slot_of(color)];
  if (m->key != (color | USED))
    *m = mix(palette, color);
  return bayer[y % 4][x % 4] < m->share ? m->second : m->first;
}
