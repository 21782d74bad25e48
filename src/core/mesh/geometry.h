/* What a model's file leaves to be worked out. */
#ifndef ANIM_CORE_MESH_GEOMETRY_H
#define ANIM_CORE_MESH_GEOMETRY_H

#include "core/base/error.h"

/* glTF's modes. */
enum { ANIM_TRIANGLES = 4, ANIM_TRIANGLE_STRIP, ANIM_TRIANGLE_FAN };

/* Splits a column-major matrix, less any shear. A mirror becomes one negative scale. */
void anim_matrix_split(const double matrix[16], double position[3], double rotation[4],
                       double scale[3]);

/* The column-major matrix that scales, turns and then moves. Each may be NULL, and the rotation of
 * any length. */
void anim_matrix_join(const float *position, const float *rotation, const float *scale,
                      float out[16]);

/* How many triangles so many corners make. */
size_t anim_triangle_count(size_t corners, int mode);

/* Lists three vertices for each triangle. With no `corners`, the vertices come in order. */
anim_status anim_triangles(const anim_buffer *corners, size_t vertices, int mode, uint32_t *out,
                           anim_error *err);

/* Fills `out`, which starts as zeros, with the mean normal of each vertex's triangles, by area. */
void anim_vertex_normals(const anim_buffer *positions, const uint32_t *triangles, size_t count,
                         float *out);

typedef struct anim_flat_vertex {
  float normal[3];
  uint32_t source; /* the vertex that it is a copy of, or itself */
  uint32_t latest; /* the last of its copies to be used, plus 1 */
} anim_flat_vertex;

/* Gives each triangle its own normal, and changes `triangles` to use a copy of a vertex that needs
   a second. `out` has room for the vertices and three more a triangle. Gives how many it used. */
size_t anim_flat_normals(const anim_buffer *positions, uint32_t *triangles, size_t count,
                         anim_flat_vertex *out);

/* Adds a morph target's change, which has as many floats as the base. */
void anim_add_change(const anim_buffer *base, const float *change, float weight, float *out);

/* Scales, turns and then moves each pair, as KHR_texture_transform does. */
void anim_uvs_transform(const anim_buffer *uvs, const double scale[2], double angle,
                        const double offset[2], float *out);

#endif
