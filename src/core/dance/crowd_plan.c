/* The order in which a crowd makes its matrices. It is depth first, and each joint's largest branch
   comes last and takes over the joint's frame, so any skeleton needs only a few frames. */
#include "core/dance/crowd.h"

typedef struct branch {
  int32_t size;     /* its joints */
  int32_t largest;  /* the child with the most */
  int32_t step;     /* its own */
  int32_t children; /* the step of its next child, unless that is the largest */
} branch;

static void measure(const anim_skeleton *skeleton, branch *branches) {
  for (int k = skeleton->count - 1; k >= 0; k--) {
    const int joint = skeleton->order[k], parent = skeleton->parents[joint];
    const int size = ++branches[joint].size;
    if (parent < 0)
      continue;
    branch *above = &branches[parent];
    if (above->size == 0 || size > branches[above->largest].size)
      above->largest = joint;
    above->size += size;
  }
}

static void place(const anim_skeleton *skeleton, branch *branches, anim_crowd_step *steps) {
  branch roots = {.largest = -1};
  for (int k = 0; k < skeleton->count; k++) {
    const int joint = skeleton->order[k], parent = skeleton->parents[joint];
    branch *own = &branches[joint], *above = parent < 0 ? &roots : &branches[parent];
    const bool last = above->largest == joint;
    own->step = last ? above->step + above->size - own->size : above->children;
    own->children = own->step + 1;
    above->children += last ? 0 : own->size;
    const uint8_t frame = parent < 0 ? 0 : steps[above->step].frame;
    const float *scale = skeleton->stance.scale[joint];
    steps[own->step] = (anim_crowd_step){joint, -1, frame, last ? frame : frame + 1,
                                         scale[0] != 1 || scale[1] != 1 || scale[2] != 1};
  }
}

anim_crowd_step *anim_crowd_plan(const anim_skeleton *skeleton) {
  branch *branches = anim_alloc((size_t)skeleton->count, sizeof *branches);
  anim_crowd_step *steps = branches ? anim_alloc((size_t)skeleton->count, sizeof *steps) : NULL;
  if (steps) {
    measure(skeleton, branches);
    place(skeleton, branches, steps);
    const anim_puppet *puppet = &skeleton->puppet;
    for (const anim_node *node = puppet->nodes; node < puppet->nodes + puppet->count; node++)
      if (node->joint >= 0)
        steps[branches[node->joint].step].slot = (int8_t)node->slot;
  }
  anim_free(branches);
  return steps;
}
