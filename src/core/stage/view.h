/* A camera over a picture, in 2D or 3D. */
#ifndef ANIM_CORE_STAGE_VIEW_H
#define ANIM_CORE_STAGE_VIEW_H

#include "core/base/error.h"

typedef struct anim_camera {
  bool is_3d;
  double x, y, zoom, angle; /* 2D */
  double position[3], target[3], up[3], fov, near_plane, far_plane;
} anim_camera;

typedef struct anim_view {
  bool is_3d;
  double eye[3];
  double right[3], up[3], back[3]; /* the picture's axes in the world; `back` faces the viewer */
  double middle[2];                /* of the picture, in pixels */
  double focus;                    /* pixels per unit: in 3D, at a depth of 1 */
  double near_plane;
  double yaw, pitch; /* how far round Y the eye is from +Z, and how far it looks down */
  float matrix[16];  /* from the world to OpenGL's clip space */
} anim_view;

/* A 2D camera then shows the picture's own pixels. */
anim_camera anim_camera_defaults(bool is_3d, double width, double height);

anim_status anim_view_set(anim_view *view, const anim_camera *camera, double width, double height,
                          anim_error *err);

/* Writes a point's x and y in the picture, and pixels per unit there. False if it is not past the
   near plane. */
bool anim_view_project(const anim_view *view, const double point[3], double out[3]);

/* Over the ground, as distance fades want it: in x and z, or in 2D in x and y. */
double anim_view_distance(const anim_view *view, const double point[3]);

/* Along the line of sight. */
double anim_view_depth(const anim_view *view, const double point[3]);

/* A far-off point over the viewer's left shoulder. */
void anim_view_key_light(const anim_view *view, double out[3]);

#endif
