/* Where an actor is in the world, through all of its parents. */
#ifndef ANIM_CORE_STAGE_TRANSFORM_H
#define ANIM_CORE_STAGE_TRANSFORM_H

#include <stdbool.h>

/* Rows, then columns. Single values are doubles, which cglm lacks. */
typedef struct anim_axes {
  double at[3][3];
} anim_axes;

typedef struct anim_transform {
  bool is_3d; /* Y runs up in the world; otherwise it runs down */
  double origin[3];
  anim_axes space; /* its children's */
  anim_axes body;  /* its meshes' and joints', which have Y up */
  anim_axes flat;  /* a flat look's, in the picture's x and y */
} anim_transform;

/* An actor's own fields. It is scaled, turned by `rotation`, by `pitch` about X, by `yaw` about Y
   and clockwise by `angle`, and then moved. */
typedef struct anim_placement {
  double position[3], angle, yaw, pitch, scale[3], rotation[4];
} anim_placement;

/* With no `parent` it is in the world itself. `flips_picture` mirrors it after its yaw and pitch,
   and not before, as in 2D. `out` may be `parent`. */
void anim_transform_place(const anim_transform *parent, const anim_placement *own, bool is_3d,
                          bool flips_picture, anim_transform *out);

/* A parent that lies at a joint of `actor`, which is given in the space of its body. */
void anim_transform_joint(const anim_transform *actor, const double position[3],
                          const double rotation[4], anim_transform *out);

/* Takes a point of its body, or of its flat look, to the world. */
void anim_transform_point(const anim_transform *transform, bool flat, const double point[3],
                          double out[3]);

/* The calls that give a canvas `flat`: rotate(out[0]), scale(out[1], out[2]) and rotate(out[3]).
   The last is 0 unless there is shear. */
void anim_transform_flat(const anim_transform *transform, double out[4]);

/* Its body as a rotation in a world with Y up, in out[0..3]; the length of its Z axis in out[4];
   and in out[5], -1 if that world has to be mirrored in x to make it a rotation, and else 1. */
void anim_transform_rigid(const anim_transform *transform, double out[6]);

#endif
