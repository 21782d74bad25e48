#include "core/dance/moves.h"

#include "core/rig/figure.h"

void anim_moves_read(const anim_pose *pose, anim_puppet_state *out) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_dancer *dancer = &skeleton->dancer;
  for (int i = 0; i < skeleton->puppet.count; i++)
    anim_puppet_turn(pose, &skeleton->puppet.nodes[i], out->turns[i]);
  const anim_frame metres = {vec_load(dancer->moves[0]), vec_load(dancer->moves[1]),
                             vec_load(dancer->moves[2]), VEC_ZERO};
  vec_store(anim_frame_into(&metres, vec_sub(vec_load(pose->locals.position[dancer->hips]),
                                             vec_load(skeleton->stance.position[dancer->hips]))),
            out->shift);
}

void anim_moves_apply(anim_pose *pose, const float *channels, const anim_puppet_state *before,
                      float share) {
  const anim_skeleton *skeleton = pose->skeleton;
  const anim_puppet *puppet = &skeleton->puppet;
  if (!puppet->roles[ANIM_ROLE_HIPS])
    return;
  anim_puppet_state state;
  anim_moves_read(pose, &state);
  ANIM_DISPATCH(anim_puppet_kernel)(puppet, channels, before, share, &state);
  for (int i = 1; i < puppet->count; i++)
    if (puppet->nodes[i].joint >= 0)
      anim_joint_set_rotation(&pose->locals, puppet->nodes[i].joint, quat_load(state.turns[i]));
  if (vec_finite(vec_load(state.shift)))
    anim_dancer_shift(skeleton, state.shift, pose->locals.position[skeleton->dancer.hips]);
  anim_puppet_attach(pose);
}
