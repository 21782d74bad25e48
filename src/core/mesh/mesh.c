/* Vertices, laid out for the skinning kernel. */
#include "core/base/context.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "simd/skin.h"
#include <math.h>

enum { FLOAT_BYTES = sizeof(float), VECTOR_BYTES = 3 * sizeof(float) };

/* Vertices: in a thread's task, and in the smallest mesh that repays the waking of a thread. */
enum { TASK = 1024, SHARED = 8 * TASK };

void anim_mesh_defaults(anim_mesh_opts *out, size_t size) {
  const anim_mesh_opts defaults = {.size = sizeof defaults};
  anim_opts_copy(out, size, &defaults);
}

void anim_layout_defaults(anim_layout_opts *out, size_t size) {
  const anim_layout_opts defaults = {.size = sizeof defaults, .normal = -1};
  anim_opts_copy(out, size, &defaults);
}

static anim_status check_sizes(const anim_mesh_opts *opts, anim_error *err) {
  const size_t count = opts->positions.count / 3;
  if (count == 0 || opts->positions.count % 3 != 0)
    return anim_fail(err, ANIM_INVALID, "positions: expected 3 floats a vertex, got %zu in all",
                     opts->positions.count);
  if (count > ANIM_MAX_VERTICES)
    return anim_fail(err, ANIM_LIMIT, "%zu vertices is past the limit of %d", count,
                     ANIM_MAX_VERTICES);
  if (opts->target_count > ANIM_MAX_TARGETS)
    return anim_fail(err, ANIM_LIMIT, "%zu morph targets is past the limit of %d",
                     opts->target_count, ANIM_MAX_TARGETS);
  ANIM_TRY(anim_check_room(&opts->normals, count * 3, "normals", err));
  if (opts->joints.count % count != 0 || opts->weights.count != opts->joints.count)
    return anim_fail(err, ANIM_INVALID, "joints, weights: expected as many for every vertex");
  if (opts->joints.count / count > ANIM_MAX_INFLUENCES)
    return anim_fail(err, ANIM_LIMIT, "%zu joints a vertex is past the limit of %d",
                     opts->joints.count / count, ANIM_MAX_INFLUENCES);
  return ANIM_OK;
}

/* A joint with no weight may be any number: exporters leave what they like there. */
static anim_status weigh(anim_mesh *mesh, const anim_mesh_opts *opts, size_t vertex,
                         anim_error *err) {
  const size_t given = opts->joints.count / mesh->count;
  anim_influence *out = mesh->influences + vertex * mesh->stride;
  double sum = 0;
  uint8_t used = 0;
  for (size_t i = vertex * given; i < (vertex + 1) * given; i++) {
    const float joint = opts->joints.data[i], weight = opts->weights.data[i];
    if (weight == 0)
      continue;
    if (!(weight > 0 && isfinite(weight)))
      return anim_fail(err, ANIM_INVALID, "vertex %zu: expected a weight of 0 or more, got %s",
                       vertex + 1, anim_show(weight).text);
    if (!(joint >= 0 && joint < ANIM_MAX_JOINTS) || joint != floorf(joint))
      return anim_fail(err, ANIM_INVALID, "vertex %zu: the joint %s is out of range", vertex + 1,
                       anim_show(joint).text);
    if ((size_t)joint >= mesh->palette_size)
      mesh->palette_size = (size_t)joint + 1;
    out[used++] = (anim_influence){(int32_t)joint * 16, weight};
    sum += weight;
  }
  for (int k = 0; k < used; k++)
    out[k].weight = (float)(out[k].weight / sum);
  if (used == 0)
    out[used++].weight = 1;
  if (used > mesh->used[vertex / ANIM_MAX_LANES])
    mesh->used[vertex / ANIM_MAX_LANES] = used;
  return ANIM_OK;
}

static anim_status fill(anim_mesh *mesh, const anim_mesh_opts *opts, anim_error *err) {
  mesh->count = opts->positions.count / 3;
  mesh->slots = (mesh->count + ANIM_RUN - 1) / ANIM_RUN * ANIM_RUN;
  mesh->stride = opts->joints.count ? opts->joints.count / mesh->count : 1;
  mesh->palette_size = 1;
  mesh->positions = anim_alloc(mesh->slots, VECTOR_BYTES);
  mesh->normals = anim_alloc(mesh->slots, VECTOR_BYTES);
  mesh->influences = anim_alloc(mesh->slots * mesh->stride, sizeof *mesh->influences);
  mesh->used = anim_alloc(mesh->slots / ANIM_MAX_LANES, 1);
  mesh->targets = anim_alloc(opts->target_count, sizeof *mesh->targets);
  if (!mesh->positions || !mesh->normals || !mesh->influences || !mesh->used || !mesh->targets)
    return anim_no_memory(err);
  mesh->target_count = opts->target_count;
  for (size_t i = 0; i < mesh->count; i++) {
    for (size_t axis = 0; axis < 3; axis++) {
      mesh->positions[axis * mesh->slots + i] = opts->positions.data[i * 3 + axis];
      mesh->normals[axis * mesh->slots + i] = opts->normals.data[i * 3 + axis];
    }
    ANIM_TRY(weigh(mesh, opts, i, err));
  }
  return ANIM_OK;
}

anim_status anim_mesh_new(const anim_mesh_opts *opts, anim_mesh **out, anim_error *err) {
  anim_mesh_opts full;
  anim_mesh_defaults(&full, sizeof full);
  anim_opts_copy(&full, sizeof full, opts);
  ANIM_TRY(check_sizes(&full, err));
  anim_mesh *mesh = anim_alloc(1, sizeof *mesh);
  if (!mesh)
    return anim_no_memory(err);
  const anim_status status = fill(mesh, &full, err);
  if (status == ANIM_OK)
    *out = mesh;
  else
    anim_mesh_free(mesh);
  return status;
}

static bool moves_run(const anim_mesh *mesh, const float *changes, size_t run) {
  for (size_t i = run * 3 * ANIM_RUN; i < (run + 1) * 3 * ANIM_RUN && i < 3 * mesh->count; i++)
    if (changes[i] != 0)
      return true;
  return false;
}

static anim_status pack(const anim_mesh *mesh, const anim_buffer *changes, const char *name,
                        anim_deltas *out, anim_error *err) {
  if (!changes)
    return ANIM_OK;
  ANIM_TRY(anim_check_room(changes, mesh->count * 3, name, err));
  out->places = anim_alloc(mesh->slots / ANIM_RUN, sizeof *out->places);
  int32_t kept = 0;
  for (size_t run = 0; out->places && run < mesh->slots / ANIM_RUN; run++)
    out->places[run] = moves_run(mesh, changes->data, run) ? kept++ : -1;
  out->runs = anim_alloc((size_t)kept, sizeof *out->runs);
  if (!out->places || !out->runs)
    return anim_no_memory(err);
  for (size_t i = 0; i < mesh->count; i++) {
    const int32_t place = out->places[i / ANIM_RUN];
    for (size_t axis = 0; axis < 3 && place >= 0; axis++)
      out->runs[place][axis * ANIM_RUN + i % ANIM_RUN] = changes->data[i * 3 + axis];
  }
  return ANIM_OK;
}

static void free_target(const anim_target *target) {
  anim_free(target->positions.places);
  anim_free(target->positions.runs);
  anim_free(target->normals.places);
  anim_free(target->normals.runs);
}

anim_status anim_mesh_set_target(anim_mesh *mesh, size_t target, const anim_buffer *positions,
                                 const anim_buffer *normals, anim_error *err) {
  if (target >= mesh->target_count)
    return anim_fail(err, ANIM_INVALID, "there is no target %zu of %zu", target + 1,
                     mesh->target_count);
  anim_target made = {0};
  anim_status status = pack(mesh, positions, "positions", &made.positions, err);
  if (status == ANIM_OK)
    status = pack(mesh, normals, "normals", &made.normals, err);
  free_target(status == ANIM_OK ? &mesh->targets[target] : &made);
  if (status == ANIM_OK)
    mesh->targets[target] = made;
  return status;
}

void anim_mesh_free(anim_mesh *mesh) {
  if (!mesh)
    return;
  for (size_t i = 0; i < mesh->target_count; i++)
    free_target(&mesh->targets[i]);
  anim_free(mesh->targets);
  anim_free(mesh->positions);
  anim_free(mesh->normals);
  anim_free(mesh->influences);
  anim_free(mesh->used);
  anim_free(mesh);
}

size_t anim_mesh_palette_size(const anim_mesh *mesh) { return mesh->palette_size; }

static anim_status check_bytes(int32_t bytes, const char *name, anim_error *err) {
  if (bytes < 0 || bytes % FLOAT_BYTES != 0)
    return anim_fail(err, ANIM_INVALID, "%s: expected a count of bytes, a multiple of 4, got %d",
                     name, bytes);
  return ANIM_OK;
}

/* Gives the bytes from one vertex to the next, and those that the last one needs. */
static anim_status measure(const anim_layout_opts *layout, int64_t *stride, int64_t *end,
                           anim_error *err) {
  const int64_t low = layout->position < layout->normal ? layout->position : layout->normal;
  const int64_t high = layout->position < layout->normal ? layout->normal : layout->position;
  ANIM_TRY(check_bytes(layout->stride, "stride", err));
  if (layout->position != -1)
    ANIM_TRY(check_bytes(layout->position, "position", err));
  if (layout->normal != -1)
    ANIM_TRY(check_bytes(layout->normal, "normal", err));
  if (high < 0)
    return anim_fail(err, ANIM_INVALID, "the layout has neither a position nor a normal");
  if (low >= 0 && high - low < VECTOR_BYTES)
    return anim_fail(err, ANIM_INVALID, "position and normal overlap: each takes 12 bytes");
  *end = high + VECTOR_BYTES;
  *stride = layout->stride ? layout->stride : *end;
  if (*stride < *end)
    return anim_fail(err, ANIM_INVALID, "stride: %d bytes is too few for a vertex of %s",
                     layout->stride, anim_show((double)*end).text);
  return ANIM_OK;
}

static void skin_task(void *user, int task, int thread) {
  (void)thread;
  const anim_skin_job *job = user;
  const size_t first = (size_t)task * TASK, count = job->mesh->count;
  ANIM_DISPATCH(anim_skin_kernel)(job, first, count - first < TASK ? count : first + TASK);
}

anim_status anim_mesh_skin_morphed(anim_context *context, const anim_mesh *mesh,
                                   const anim_buffer *palette, const anim_buffer *weights,
                                   const anim_layout_opts *layout, const anim_buffer *out,
                                   anim_error *err) {
  anim_layout_opts full;
  anim_layout_defaults(&full, sizeof full);
  anim_opts_copy(&full, sizeof full, layout);
  int64_t stride, end;
  ANIM_TRY(measure(&full, &stride, &end, err));
  const uint64_t needed = ((mesh->count - 1) * (uint64_t)stride + (uint64_t)end) / FLOAT_BYTES;
  ANIM_TRY(anim_check_room(out, needed < SIZE_MAX ? (size_t)needed : SIZE_MAX, "out", err));
  ANIM_TRY(anim_check_room(palette, mesh->palette_size * 16, "palette", err));
  if (anim_overlap(palette, out))
    return anim_fail(err, ANIM_INVALID, "out: it overlaps the palette");
  if (weights)
    ANIM_TRY(anim_check_room(weights, mesh->target_count, "weights", err));
  if (weights && anim_overlap(weights, out))
    return anim_fail(err, ANIM_INVALID, "out: it overlaps the weights");
  uint16_t active[ANIM_MAX_TARGETS];
  size_t active_count = 0;
  for (size_t i = 0; weights && i < mesh->target_count; i++)
    if (weights->data[i] != 0)
      active[active_count++] = (uint16_t)i;
  float *positions = full.position < 0 ? NULL : out->data + full.position / FLOAT_BYTES;
  float *normals = full.normal < 0 ? NULL : out->data + full.normal / FLOAT_BYTES;
  anim_skin_job job = {mesh,      palette->data, (size_t)stride / FLOAT_BYTES,
                       positions, normals,       weights ? weights->data : NULL,
                       active,    active_count};
  if (context && mesh->count >= SHARED)
    anim_adaptive_run(&context->skinning, &context->workers, skin_task, &job,
                      (int)((mesh->count + TASK - 1) / TASK));
  else
    ANIM_DISPATCH(anim_skin_kernel)(&job, 0, mesh->count);
  return ANIM_OK;
}

anim_status anim_mesh_skin_shared(anim_context *context, const anim_mesh *mesh,
                                  const anim_buffer *palette, const anim_layout_opts *layout,
                                  const anim_buffer *out, anim_error *err) {
  return anim_mesh_skin_morphed(context, mesh, palette, NULL, layout, out, err);
}

anim_status anim_mesh_skin(const anim_mesh *mesh, const anim_buffer *palette,
                           const anim_layout_opts *layout, const anim_buffer *out,
                           anim_error *err) {
  return anim_mesh_skin_shared(NULL, mesh, palette, layout, out, err);
}
