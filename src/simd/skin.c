#include "simd/skin.h"

#include "simd/wide_quad.h"
#include <float.h>

void WIDE_NAME(anim_palette_kernel)(const float *matrices, const int32_t *joints,
                                    const float *inverse_binds, size_t count, float *out) {
  for (size_t i = 0; i < count; i++) {
    const float *m = matrices + (size_t)joints[i] * 16;
    const quad x = quad_load(m), y = quad_load(m + 4), z = quad_load(m + 8), w = quad_load(m + 12);
    for (size_t at = i * 16; at < i * 16 + 16; at += 4) {
      const float *v = inverse_binds + at;
      quad_store(out + at, x * v[0] + y * v[1] + z * v[2] + w * v[3]);
    }
  }
}

/* Matrices are summed for a run of vertices and then applied, which keeps each loop short enough
   for the processor to overlap its turns. */
enum { PARTS = 16 / WIDE_LANES, RUN = ANIM_RUN };

/* One vertex's weighted sum of matrices. */
WIDE_INLINE void blend(const float *palette, const anim_influence *influences, int count,
                       float *out) {
  wide sum[PARTS];
  WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) {
    sum[p] = wide_load(palette + influences->offset + p * WIDE_LANES) * influences->weight;
  }
  WIDE_UNROLL for (int k = 1; k < count; k++) {
    const float *matrix = palette + influences[k].offset;
    WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) {
      sum[p] += wide_load(matrix + p * WIDE_LANES) * influences[k].weight;
    }
  }
  WIDE_UNROLL for (size_t p = 0; p < PARTS; p++) wide_store(out + p * WIDE_LANES, sum[p]);
}

WIDE_INLINE wide4 across(wide4 a, wide4 b) {
  return (wide4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, {0}};
}

WIDE_INLINE wide along(wide4 a, wide4 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* The positions or normals of a run: every x, and `pitch` floats on every y, and then every z. */
typedef struct vectors {
  const float *x;
  size_t pitch;
} vectors;

/* The columns a, b and c times the vectors from the i-th. */
WIDE_INLINE wide4 transform(wide4 a, wide4 b, wide4 c, vectors run, size_t i) {
  const float *from = run.x + i;
  const wide x = wide_load(from), y = wide_load(from + run.pitch),
             z = wide_load(from + 2 * run.pitch);
  return (wide4){
      a.x * x + b.x * y + c.x * z, a.y * x + b.y * y + c.y * z, a.z * x + b.z * y + c.z * z, {0}};
}

/* The weighted sums of the vertices in one set of lanes. */
WIDE_INLINE void blend_lanes(const float *palette, const anim_influence *influences, size_t stride,
                             int count, float *out) {
  for (size_t lane = 0; lane < WIDE_LANES; lane++)
    blend(palette, influences + lane * stride, count, out + lane * 16);
}

/* The sums of a run of vertices. The usual counts of influences get code with no inner loop. */
WIDE_INLINE void blend_run(const anim_mesh *mesh, const float *palette, size_t first, size_t end,
                           float *out) {
  const size_t stride = mesh->stride;
  for (size_t i = first; i < end; i += WIDE_LANES, out += (size_t)WIDE_LANES * 16) {
    const anim_influence *influences = mesh->influences + i * stride;
    const int used = mesh->used[i / ANIM_MAX_LANES];
    if (used == 4)
      blend_lanes(palette, influences, stride, 4, out);
    else if (used == 3)
      blend_lanes(palette, influences, stride, 3, out);
    else if (used == 2)
      blend_lanes(palette, influences, stride, 2, out);
    else
      blend_lanes(palette, influences, stride, used, out);
  }
}

WIDE_INLINE void put(float *out, size_t stride, size_t count, wide4 value) {
  float records[WIDE_LANES][4];
  wide_store4(records[0], 4, value);
  WIDE_UNROLL for (size_t lane = 0; lane < WIDE_LANES; lane++) {
    if (lane < count)
      memcpy(out + lane * stride, records[lane], 3 * sizeof(float));
  }
}

/* The run's positions or normals with the active targets added, in `out` if any of them moves it.
 */
WIDE_INLINE vectors morph(const anim_skin_job *job, bool normals, size_t first, float *out) {
  const anim_mesh *mesh = job->mesh;
  vectors run = {(normals ? mesh->normals : mesh->positions) + first, mesh->slots};
  for (size_t k = 0; k < job->active_count && (normals ? job->normals : job->positions); k++) {
    const anim_target *target = &mesh->targets[job->active[k]];
    const anim_deltas *deltas = normals ? &target->normals : &target->positions;
    if (!deltas->places || deltas->places[first / RUN] < 0)
      continue;
    const float *change = deltas->runs[deltas->places[first / RUN]];
    const wide weight = wide_splat(job->weights[job->active[k]]);
    for (size_t axis = 0; axis < 3; axis++) {
      WIDE_UNROLL for (size_t i = 0; i < RUN; i += WIDE_LANES) {
        const wide was = wide_load(run.x + axis * run.pitch + i);
        wide_store(out + axis * RUN + i, was + wide_load(change + axis * RUN + i) * weight);
      }
    }
    run = (vectors){out, RUN};
  }
  return run;
}

/* Moves `count` vertices from the i-th, at most one in each lane, by their sums. */
WIDE_INLINE void move(const anim_skin_job *job, vectors positions, vectors normals,
                      const float *sums, size_t i, size_t count) {
  const wide4 a = wide_load4(sums, 16), b = wide_load4(sums + 4, 16), c = wide_load4(sums + 8, 16);
  if (job->positions) {
    const wide4 p = transform(a, b, c, positions, i % RUN);
    const wide4 t = wide_load4(sums + 12, 16);
    put(job->positions + i * job->stride, job->stride, count,
        (wide4){p.x + t.x, p.y + t.y, p.z + t.z, {0}});
  }
  if (job->normals) {
    /* The cofactors are the inverse transpose times the determinant, whose sign is undone. */
    const wide4 bc = across(b, c);
    const wide4 n = transform(bc, across(c, a), across(a, b), normals, i % RUN);
    const wide length = wide_sqrt(wide_max(along(n, n), wide_splat(FLT_MIN)));
    const wide scale = wide_flip(1 / length, along(a, bc));
    put(job->normals + i * job->stride, job->stride, count,
        (wide4){n.x * scale, n.y * scale, n.z * scale, {0}});
  }
}

void WIDE_NAME(anim_skin_kernel)(const anim_skin_job *job, size_t first, size_t end) {
  /* Copies that no store to a vertex can alias. */
  const anim_mesh mesh = *job->mesh;
  anim_skin_job own = *job;
  own.mesh = &mesh;
  for (; first < end; first += RUN) {
    _Alignas(64) float sums[RUN * 16], morphed[2][RUN * 3];
    const size_t count = end - first < RUN ? end - first : RUN;
    const vectors positions = morph(&own, false, first, morphed[0]);
    const vectors normals = morph(&own, true, first, morphed[1]);
    blend_run(&mesh, own.palette, first, first + count, sums);
    for (size_t i = 0; i < count; i += WIDE_LANES)
      if (count - i >= WIDE_LANES)
        move(&own, positions, normals, sums + i * 16, first + i, WIDE_LANES);
      else
        move(&own, positions, normals, sums + i * 16, first + i, count - i);
  }
}
