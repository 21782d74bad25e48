/* Inverse kinematics. Points are in model space, and only rotations change. */

typedef struct anim_two_bone_opts {
  size_t size;
  double weight;  /* clamped to 0..1 */
  double pole[3]; /* a point that the middle joint turns toward, if has_pole */
  bool has_pole;
} anim_two_bone_opts;

void anim_two_bone_defaults(anim_two_bone_opts *out, size_t size);

/* Turns `upper` and `middle` so that `tip` is as near to the target's x, y, z as it can be. Each
   joint lies below the one before, at any depth. opts may be NULL. */
anim_status anim_ik_two_bone(anim_pose *pose, int upper, int middle, int tip, const double *target,
                             const anim_two_bone_opts *opts, anim_error *err);

typedef struct anim_look_at_opts {
  size_t size;
  double weight;  /* clamped to 0..1 */
  double limit;   /* the largest turn, in radians */
  double axis[3]; /* what aims, in the joint's own space, if has_axis */
  bool has_axis;  /* otherwise, what faces the figure's front in the stance */
} anim_look_at_opts;

void anim_look_at_defaults(anim_look_at_opts *out, size_t size);

/* Turns a joint the shortest way to aim at the target's x, y, z. opts may be NULL. */
anim_status anim_ik_look_at(anim_pose *pose, int joint, const double *target,
                            const anim_look_at_opts *opts, anim_error *err);
