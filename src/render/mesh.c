#include "render/mesh.h"

#include "core/base/memory.h"
#include <math.h>

/* Plane 2 × axis keeps the low side of that axis of clip space, and the next one the high side.
   Each cut adds one corner to a convex polygon, but rounding may bend it, so there is room to
   spare. */
enum { PLANES = 6, NOT_FINITE = 1 << PLANES, MOST_CORNERS = 16 };

/* The side planes lie well outside the picture, so that few triangles need cutting, and near enough
   that products of subpixels are exact in doubles. */
static const double REACH[3] = {4, 4, 1};

/* Bounds colours and UVs, so that they convert to integers. */
static const double LARGEST_VALUE = 1 << 20;

typedef struct vertex {
  double clip[4];
  render_corner corner; /* its place is set only when `outside` is 0 */
  unsigned outside;     /* a bit for each plane, and NOT_FINITE */
} vertex;

typedef struct mesh_vertex {
  float values[RENDER_VALUES];
  vertex drawn; /* scratch, so that drawing takes no memory */
} mesh_vertex;

struct render_mesh {
  size_t count, corners;
  mesh_vertex vertices[]; /* and then the indices */
};

size_t render_mesh_bytes(size_t count, size_t corners) {
  return sizeof(render_mesh) + count * sizeof(mesh_vertex) + corners * sizeof(uint32_t);
}

size_t render_mesh_count(const render_mesh *mesh) { return mesh->count; }

uint32_t *render_mesh_indices(render_mesh *mesh) {
  return (uint32_t *)(mesh->vertices + mesh->count);
}

render_mesh *render_mesh_new(size_t count, size_t corners, const float *uvs, const float *colors) {
  render_mesh *mesh = anim_alloc(1, render_mesh_bytes(count, corners));
  if (!mesh)
    return NULL;
  mesh->count = count;
  mesh->corners = corners;
  for (size_t i = 0; i < count; i++) {
    float *values = mesh->vertices[i].values;
    for (size_t k = 0; k < 4; k++)
      values[k] = colors ? colors[4 * i + k] : 1;
    for (size_t k = 0; uvs && k < 2; k++)
      values[RENDER_U + k] = uvs[2 * i + k];
  }
  for (size_t i = 0; i < corners; i++)
    render_mesh_indices(mesh)[i] = (uint32_t)i;
  return mesh;
}

/* NaN gives 0. */
static double bounded(double value, double limit) {
  if (fabs(value) <= limit)
    return value;
  return isnan(value) ? 0 : copysign(limit, value);
}

/* How far inside the plane the vertex is. */
static double margin(const vertex *v, int plane) {
  const double along = v->clip[plane / 2];
  return REACH[plane / 2] * v->clip[3] + (plane % 2 ? -along : along);
}

static double to_subpixels(double share, int side) {
  return rint((0.5 + 0.5 * share) * side * RENDER_SUBPIXELS);
}

/* Fails at the eye itself, where all the planes meet. */
static bool project(const render_canvas *canvas, vertex *v) {
  const double w = v->clip[3];
  if (!(w > 1e-200))
    return false;
  render_corner *corner = &v->corner;
  corner->q = 1 / w;
  corner->x = to_subpixels(bounded(v->clip[0] * corner->q, REACH[0]), canvas->width);
  corner->y = to_subpixels(bounded(-v->clip[1] * corner->q, REACH[1]), canvas->height);
  corner->nearness = 1 - bounded(v->clip[2] / w, REACH[2]);
  return true;
}

static void place(const render_canvas *canvas, const float *m, const float *position, vertex *v) {
  const double x = position[0], y = position[1], z = position[2];
  for (int i = 0; i < 4; i++)
    v->clip[i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i];
  v->outside = isfinite(v->clip[0] + v->clip[1] + v->clip[2] + v->clip[3]) ? 0 : NOT_FINITE;
#pragma GCC unroll 6
  for (int plane = 0; plane < PLANES; plane++)
    v->outside |= (unsigned)(margin(v, plane) < 0) << plane;
  if (!v->outside && !project(canvas, v))
    v->outside = NOT_FINITE;
}

static void tint(mesh_vertex *v, const float *light, const double color[4]) {
  for (int k = 0; k < RENDER_VALUES; k++) {
    const double factor = (k < 4 ? color[k] : 1) * (light && k < 3 ? light[k] : 1);
    v->drawn.corner.values[k] = (float)bounded(v->values[k] * factor, LARGEST_VALUE);
  }
}

/* Always from the inner end, so that two triangles cut the edge that they share alike. */
static vertex crossing(const vertex *in, const vertex *out, int plane) {
  const double t = margin(in, plane) / (margin(in, plane) - margin(out, plane));
  vertex v = {0};
  for (int i = 0; i < 4; i++)
    v.clip[i] = in->clip[i] + t * (out->clip[i] - in->clip[i]);
  /* Between two very distant ends, rounding would miss the plane by more than the picture. */
  v.clip[plane / 2] = (plane % 2 ? 1 : -1) * REACH[plane / 2] * v.clip[3];
  const float *from = in->corner.values, *to = out->corner.values;
  for (int k = 0; k < RENDER_VALUES; k++)
    v.corner.values[k] = (float)(from[k] + t * ((double)to[k] - from[k]));
  return v;
}

/* One step of Sutherland and Hodgman's clipping. Gives the new count. */
static int cut(const vertex *from, int count, int plane, vertex *to) {
  int kept = 0;
  for (int i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
    const vertex *a = &from[i], *b = &from[(i + 1) % count];
    const bool a_inside = margin(a, plane) >= 0, b_inside = margin(b, plane) >= 0;
    if (a_inside)
      to[kept++] = *a;
    if (a_inside != b_inside)
      to[kept++] = a_inside ? crossing(a, b, plane) : crossing(b, a, plane);
  }
  return kept;
}

static void fill_clipped(const render_filler *filler, const vertex *a, const vertex *b,
                         const vertex *c) {
  vertex polygon[MOST_CORNERS], spare[MOST_CORNERS];
  polygon[0] = *a, polygon[1] = *b, polygon[2] = *c;
  int count = 3;
  for (int plane = PLANES - 2; plane >= 0; plane -= 2)
    count = cut(spare, cut(polygon, count, plane, spare), plane + 1, polygon);
  for (int i = 0; i < count; i++)
    if (!project(filler->canvas, &polygon[i]))
      return;
  for (int i = 2; i < count; i++)
    render_fill(filler, &polygon[0].corner, &polygon[i - 1].corner, &polygon[i].corner);
}

anim_status render_triangles(render_canvas *canvas, render_mesh *mesh, const float *vertices,
                             const render_triangles_opts *opts, anim_error *err) {
  static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
  ANIM_TRY(render_need_samples(canvas, err));
  const double lit = render_brightness(canvas, opts->paint.emissive), *given = opts->color;
  const double color[4] = {lit * given[0], lit * given[1], lit * given[2], given[3]};
  for (size_t i = 0; i < mesh->count; i++) {
    mesh_vertex *v = &mesh->vertices[i];
    place(canvas, opts->matrix ? opts->matrix : identity, vertices + 6 * i, &v->drawn);
    tint(v, opts->light ? opts->light + 3 * i : NULL, color);
  }
  const render_filler filler = render_filler_for(canvas, &opts->paint);
  const uint32_t *indices = render_mesh_indices(mesh);
  for (size_t i = 0; i < mesh->corners; i += 3) {
    const vertex *a = &mesh->vertices[indices[i]].drawn, *b = &mesh->vertices[indices[i + 1]].drawn,
                 *c = &mesh->vertices[indices[i + 2]].drawn;
    const unsigned any = a->outside | b->outside | c->outside;
    if (!any)
      render_fill(&filler, &a->corner, &b->corner, &c->corner);
    else if (!(any & NOT_FINITE) && !(a->outside & b->outside & c->outside))
      fill_clipped(&filler, a, b, c);
  }
  return ANIM_OK;
}
