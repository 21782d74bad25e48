/* The numbers that lua/anim/backend/love/skin_shader.lua reads, to skin and light a mesh. */
#ifndef ANIM_CORE_STAGE_GPU_SKIN_H
#define ANIM_CORE_STAGE_GPU_SKIN_H

#include "core/stage/light.h"
#include "core/stage/place.h"
#include "simd/skin.h"

enum { ANIM_GPU_INFLUENCES = 4 };

/* A matrix of the palette that moves some of a mesh's vertices, and the box round those. */
typedef struct anim_gpu_joint {
  float slot, box[6];
} anim_gpu_joint;

typedef struct anim_gpu_vertex {
  float position[3], normal[3], uv[2], color[4];
  float joints[ANIM_GPU_INFLUENCES]; /* places in the list of anim_gpu_joint */
  float weights[ANIM_GPU_INFLUENCES];
} anim_gpu_vertex;

/* One copy of a mesh, as texels of four floats. */
typedef struct anim_gpu_instance {
  float color[4];
  float plane[4];     /* a shadow's slope in x and z, its height, and 1; zeros for no shadow */
  float bounds[4];    /* the least and the greatest x and z that the shadow may have */
  float lean[4];      /* in x and z */
  float rows[][3][4]; /* of each joint's matrix */
} anim_gpu_instance;

/* What the instances of one draw call share. */
typedef struct anim_gpu_uniforms {
  float matrix[16];
  float ambient[3], side;
  struct {
    float position[3], shrink, gain[3], falloff;
  } lamps[ANIM_MAX_LIGHTS];
  anim_ramp ramp; /* whose slope is 0 for none */
  float lamp_count, half_size[2];
} anim_gpu_uniforms;

/* Lists the joints that a mesh uses, by rising slot, and gives their count: 0 if a vertex has too
   many. `out` has room for the mesh's whole palette. */
size_t anim_gpu_joints(const anim_mesh *mesh, anim_gpu_joint *out);

/* `uvs` and `colors` may be NULL. What is not finite in them counts as 0. */
void anim_gpu_vertices(const anim_mesh *mesh, const anim_gpu_joint *joints, size_t count,
                       const float *uvs, const float *colors, anim_gpu_vertex *out);

/* Writes all of an instance but its colour, and gives a box round its vertices in the world.
   `shadow` may be NULL. */
void anim_gpu_place(const anim_gpu_joint *joints, size_t count, const float *palette,
                    const anim_shadow *shadow, anim_gpu_instance *out, double box[6]);

/* `lights` and `ramp` may be NULL. It leaves `matrix` and `half_size` alone. */
void anim_gpu_light(const anim_lights *lights, const double ambient[3], bool back,
                    const anim_ramp *ramp, anim_gpu_uniforms *out);

/* The least and the greatest x and y of a box in clip space, after division. They are infinite if
   part of it is behind the eye. */
void anim_box_project(const double box[6], const float matrix[16], double out[4]);

#endif
