/* One moment of a climb, and the two steps that pose a body for it. */
#ifndef ANIM_CORE_CLIMB_SCENE_H
#define ANIM_CORE_CLIMB_SCENE_H

#include "core/climb/body.h"

enum { CLIMB_PATH, CLIMB_FROM, CLIMB_EDGE, CLIMB_TO, CLIMB_ANCHORS };

/* Where a foot should go. */
typedef struct climb_step {
  vec place;
  double weight; /* how far its knee follows its toes */
} climb_step;

/* The ledge at this moment, in the figure's axes and metres, from the model's origin. */
typedef struct climb_scene {
  vec anchors[CLIMB_ANCHORS];
  double wall, top; /* how far forward the ledge's face is, and its height */
  double half_span; /* from the middle of the edge to each hold */
  double palm;      /* from a hold up to its wrist */
  double grip;      /* 1 while the hands carry weight, easing to 0 on each side */
  double softness;  /* 1, but for the ends of the move, where the legs may be quite straight */
  climb_step feet[2];
} climb_scene;

typedef struct climb_place {
  int anchor; /* -1 for no place */
  vec offset;
} climb_place;

enum { CLIMB_PLACES = 3 };

typedef struct climb_key {
  double time;
  vec angles[ANIM_MAIN_ROLES];
  climb_place places[CLIMB_PLACES]; /* the left foot, the right foot and the hips */
} climb_key;

/* At least one, in order of time. */
typedef struct climb_keys {
  int count;
  climb_key keys[];
} climb_keys;

/* From the stance: turns the joints, places the hips, and tells the scene where the feet go. */
void climb_keys_apply(const climb_keys *keys, double time, const climb_body *body, anim_pose *pose,
                      climb_scene *scene);

/* Puts the hands on their holds and the feet on their places, with nothing inside the ledge. Where
   the body cannot both reach and clear it, it reaches. */
void climb_fit(const climb_body *body, anim_pose *pose, climb_scene *scene);

#endif
