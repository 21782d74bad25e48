/* Meshes, and their way to the canvas: transforming, clipping and projecting. */
#ifndef ANIM_RENDER_MESH_H
#define ANIM_RENDER_MESH_H

#include "render/fill.h"

enum { RENDER_MAX_VERTICES = 10000000, RENDER_MAX_INDICES = 6 * RENDER_MAX_VERTICES };

typedef struct render_mesh render_mesh;

typedef struct render_triangles_opts {
  const float *matrix; /* column-major, to clip space; NULL for none */
  const float *light;  /* r, g, b a vertex; NULL for white */
  double color[4];
  render_paint paint;
} render_triangles_opts;

/* Copies `uvs` and `colors`, which have 2 and 4 floats a vertex and may be NULL. `corners` is three
   for each triangle. NULL if there is no memory; else it goes to anim_free. */
render_mesh *render_mesh_new(size_t count, size_t corners, const float *uvs, const float *colors);

/* The vertex at each corner, from 0, for the maker to change. At first they are 0, 1, 2, ... */
uint32_t *render_mesh_indices(render_mesh *mesh);

size_t render_mesh_count(const render_mesh *mesh);
size_t render_mesh_bytes(size_t count, size_t corners);

/* `vertices` has 6 floats a vertex, and the first three are its position. Floats may be anything.
 */
anim_status render_triangles(render_canvas *canvas, render_mesh *mesh, const float *vertices,
                             const render_triangles_opts *opts, anim_error *err);

#endif
