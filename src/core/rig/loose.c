#include "core/rig/loose.h"

#include "core/rig/figure.h"
#include <cglm/cglm.h>
#include <string.h>

static vec place_within(const anim_skeleton *skeleton, const anim_locals *locals,
                        const anim_loose *it) {
  const anim_frame carrier = anim_frame_of(skeleton, locals, it->carrier, -1);
  return anim_frame_into(
      &carrier, vec_sub(anim_joint_point(skeleton, locals, it->joint, VEC_ZERO), carrier.origin));
}

void anim_loose_find(anim_skeleton *skeleton) {
  const int32_t *roles = skeleton->roles;
  anim_body *body = &skeleton->body;
  body->loose_count = 0;
  for (int role = ANIM_ROLE_HAND_L; role <= ANIM_ROLE_FOOT_R; role++) {
    const int upper =
        (role < ANIM_ROLE_FOOT_L ? ANIM_ROLE_UPPER_ARM_L : ANIM_ROLE_THIGH_L) + role % 2;
    anim_loose it = {.joint = roles[role],
                     .carrier = roles[upper + 2] >= 0 ? roles[upper + 2] : roles[upper]};
    if (it.joint < 0 || it.carrier < 0 || anim_joint_below(skeleton, it.joint, it.carrier) ||
        anim_joint_below(skeleton, it.carrier, it.joint))
      continue;
    vec_store(place_within(skeleton, &skeleton->stance, &it), it.place);
    body->loose[body->loose_count++] = it;
  }
}

const anim_loose *anim_loose_of(const anim_skeleton *skeleton, int joint, int carrier) {
  for (int i = 0; i < skeleton->body.loose_count; i++)
    if (skeleton->body.loose[i].joint == joint && skeleton->body.loose[i].carrier == carrier)
      return &skeleton->body.loose[i];
  return NULL;
}

bool anim_joint_carried(const anim_skeleton *skeleton, int joint, int above) {
  return anim_joint_below(skeleton, joint, above) || anim_loose_of(skeleton, joint, above);
}

vec anim_limb_end(const anim_skeleton *skeleton, const anim_locals *locals, int joint, int middle) {
  const anim_loose *loose = anim_loose_of(skeleton, joint, middle);
  const anim_frame frame =
      anim_frame_of(skeleton, locals, loose ? middle : joint, skeleton->parents[middle]);
  return loose ? anim_frame_point(&frame, vec_load(loose->place)) : frame.origin;
}

anim_loose_hold anim_loose_note(const anim_skeleton *skeleton, const anim_locals *locals) {
  anim_loose_hold hold = {0};
  for (int i = 0; i < skeleton->body.loose_count; i++) {
    const anim_loose *it = &skeleton->body.loose[i];
    hold.places[i] = place_within(skeleton, locals, it);
    hold.rotations[i] = quat_mul(quat_inverse(anim_joint_rotation(skeleton, locals, it->carrier)),
                                 anim_joint_rotation(skeleton, locals, it->joint));
  }
  return hold;
}

static void put(const anim_skeleton *skeleton, const anim_locals *locals, const anim_loose *it,
                vec place) {
  anim_joint_move(skeleton, locals, it->joint,
                  vec_sub(anim_joint_point(skeleton, locals, it->carrier, place),
                          anim_joint_point(skeleton, locals, it->joint, VEC_ZERO)));
}

void anim_loose_follow(const anim_skeleton *skeleton, const anim_locals *locals,
                       const anim_loose_hold *hold) {
  for (int i = 0; i < skeleton->body.loose_count; i++) {
    const anim_loose *it = &skeleton->body.loose[i];
    put(skeleton, locals, it, hold->places[i]);
    anim_joint_orient(
        skeleton, locals, it->joint,
        quat_mul(anim_joint_rotation(skeleton, locals, it->carrier), hold->rotations[i]));
  }
}

void anim_loose_attach(const anim_skeleton *skeleton, const anim_locals *locals) {
  for (int i = 0; i < skeleton->body.loose_count; i++)
    put(skeleton, locals, &skeleton->body.loose[i], vec_load(skeleton->body.loose[i].place));
}

static void mend_joint(const anim_skeleton *skeleton, int joint, int carrier, float *matrices,
                       size_t count) {
  const anim_frame outer = anim_frame_of(skeleton, &skeleton->stance, carrier, -1);
  const anim_frame own = anim_frame_of(skeleton, &skeleton->stance, joint, -1);
  const vec columns[] = {own.x, own.y, own.z, vec_sub(own.origin, outer.origin)};
  mat4 within = GLM_MAT4_IDENTITY_INIT, above, made;
  for (int i = 0; i < 4; i++)
    vec_store(anim_frame_into(&outer, columns[i]), within[i]);
  for (size_t i = 0; i < count; i++, matrices += (size_t)skeleton->count * 16) {
    memcpy(above, matrices + (size_t)carrier * 16, sizeof above);
    glm_mat4_mul(above, within, made);
    memcpy(matrices + (size_t)joint * 16, made, sizeof made);
  }
}

void anim_loose_mend_matrices(const anim_skeleton *skeleton, float *matrices, size_t count) {
  const anim_loose *all = skeleton->body.loose;
  for (const anim_loose *it = all; it < all + skeleton->body.loose_count; it++)
    for (int joint = 0; joint < skeleton->count; joint++)
      if (joint == it->joint || anim_joint_below(skeleton, joint, it->joint))
        mend_joint(skeleton, joint, it->carrier, matrices, count);
}
