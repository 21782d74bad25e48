/* Skeletons, poses and masks. Model space has +Y up, and a figure faces +Z. */

enum { ANIM_MAX_JOINTS = 65535 };
enum { ANIM_MAX_MORPHS = 262144 };

/* The parts of a humanoid that dances and IK know. */
enum {
  ANIM_ROLE_HIPS,
  ANIM_ROLE_SPINE1,
  ANIM_ROLE_SPINE2,
  ANIM_ROLE_SPINE3,
  ANIM_ROLE_NECK,
  ANIM_ROLE_HEAD,
  ANIM_ROLE_UPPER_ARM_L,
  ANIM_ROLE_UPPER_ARM_R,
  ANIM_ROLE_FOREARM_L,
  ANIM_ROLE_FOREARM_R,
  ANIM_ROLE_THIGH_L,
  ANIM_ROLE_THIGH_R,
  ANIM_ROLE_SHIN_L,
  ANIM_ROLE_SHIN_R,
  ANIM_ROLE_HAND_L,
  ANIM_ROLE_HAND_R,
  ANIM_ROLE_FOOT_L,
  ANIM_ROLE_FOOT_R,
  ANIM_ROLE_COLLAR_L,
  ANIM_ROLE_COLLAR_R,
  ANIM_ROLE_TOES_L,
  ANIM_ROLE_TOES_R,
  /* Each finger's joints count from the palm. */
  ANIM_ROLE_THUMB1_L,
  ANIM_ROLE_THUMB1_R,
  ANIM_ROLE_THUMB2_L,
  ANIM_ROLE_THUMB2_R,
  ANIM_ROLE_THUMB3_L,
  ANIM_ROLE_THUMB3_R,
  ANIM_ROLE_INDEX1_L,
  ANIM_ROLE_INDEX1_R,
  ANIM_ROLE_INDEX2_L,
  ANIM_ROLE_INDEX2_R,
  ANIM_ROLE_INDEX3_L,
  ANIM_ROLE_INDEX3_R,
  ANIM_ROLE_MIDDLE1_L,
  ANIM_ROLE_MIDDLE1_R,
  ANIM_ROLE_MIDDLE2_L,
  ANIM_ROLE_MIDDLE2_R,
  ANIM_ROLE_MIDDLE3_L,
  ANIM_ROLE_MIDDLE3_R,
  ANIM_ROLE_RING1_L,
  ANIM_ROLE_RING1_R,
  ANIM_ROLE_RING2_L,
  ANIM_ROLE_RING2_R,
  ANIM_ROLE_RING3_L,
  ANIM_ROLE_RING3_R,
  ANIM_ROLE_LITTLE1_L,
  ANIM_ROLE_LITTLE1_R,
  ANIM_ROLE_LITTLE2_L,
  ANIM_ROLE_LITTLE2_R,
  ANIM_ROLE_LITTLE3_L,
  ANIM_ROLE_LITTLE3_R
};

/* Such as "upper_arm_l". NULL past the last role. */
const char *anim_role_name(int role);

/* A joint at rest, in its parent's space. */
typedef struct anim_joint {
  const char *name; /* or NULL */
  int32_t parent;   /* an index, before or after its own; -1 for none */
  int32_t role;     /* -1 for none */
  float position[3];
  float rotation[4]; /* of any length but 0 */
  float scale[3];
} anim_joint;

/* The expressions that another can override, known by the names that VRM 1.0 gives them. */
enum { ANIM_GROUP_BLINK, ANIM_GROUP_LOOK, ANIM_GROUP_MOUTH, ANIM_EXPRESSION_GROUPS };
enum { ANIM_OVERRIDE_NONE, ANIM_OVERRIDE_BLOCK, ANIM_OVERRIDE_BLEND };

typedef struct anim_morph_bind {
  int32_t morph; /* one that is no expression */
  float weight;
} anim_morph_bind;

/* An expression adds its own weight, clamped to 0..1, times each bind's to that bind's morph. */
typedef struct anim_expression_opts {
  const anim_morph_bind *binds;
  size_t count;
  bool binary;          /* its weight counts as 1 above a half, and otherwise as 0 */
  int32_t overrides[3]; /* by group */
} anim_expression_opts;

/* A weight that poses hold: that of a mesh's morph target, or of an expression. */
typedef struct anim_morph {
  const char *name;                       /* or NULL */
  int32_t joint;                          /* whose weight in a mask it has */
  float weight;                           /* at rest */
  const anim_expression_opts *expression; /* NULL for a target */
} anim_morph;

typedef struct anim_skeleton_opts {
  size_t size;
  const anim_joint *joints; /* copied, names and all */
  size_t count;
  /* Finds the figure's axes, its scale and a stance, so that dances look alike on every rig. */
  bool fit;
  /* A capture's first frame, or NULL; only the transforms are read. It is fitted if the rest pose
     is in no human shape. */
  const anim_joint *first_frame;
  const anim_morph *morphs; /* copied */
  size_t morph_count;
} anim_skeleton_opts;

/* A skeleton never changes, so threads may share it. What is made from it keeps it alive. */
typedef struct anim_skeleton anim_skeleton;

void anim_skeleton_defaults(anim_skeleton_opts *out, size_t size);
anim_status anim_skeleton_new(const anim_skeleton_opts *opts, anim_skeleton **out, anim_error *err);
void anim_skeleton_free(anim_skeleton *skeleton);

int anim_skeleton_count(const anim_skeleton *skeleton);

/* The first joint with this name, else the joint that plays the role with this name, else -1. */
int anim_skeleton_find(const anim_skeleton *skeleton, const char *name);

/* These give NULL or -1 when there is none, or when the argument is out of range. */
const char *anim_skeleton_name(const anim_skeleton *skeleton, int joint);
int anim_skeleton_parent(const anim_skeleton *skeleton, int joint);
int anim_skeleton_role(const anim_skeleton *skeleton, int role);

int anim_skeleton_morph_count(const anim_skeleton *skeleton);
const char *anim_skeleton_morph_name(const anim_skeleton *skeleton, int morph); /* or NULL */

/* The first morph with this name, or -1. Several meshes may each have a target of one name. */
int anim_skeleton_find_morph(const anim_skeleton *skeleton, const char *name);

/* Writes the rotation x, y, z, w from the figure's axes into model space, and then the model's
   units in one of the figure's metres. Without fitting these are 0, 0, 0, 1 and 1. */
void anim_skeleton_figure(const anim_skeleton *skeleton, double *out);

/* A weight in 0..1 for each joint. */
typedef struct anim_mask anim_mask;

/* A joint that is not listed has its parent's weight, or 0 if it is a root. */
anim_status anim_mask_new(anim_skeleton *skeleton, const int32_t *joints, const float *weights,
                          size_t count, anim_mask **out, anim_error *err);
void anim_mask_free(anim_mask *mask);

/* A local transform for each joint, and a weight for each morph. */
typedef struct anim_pose anim_pose;

enum { ANIM_POSITION, ANIM_ROTATION, ANIM_SCALE, ANIM_MORPH }; /* of 3, 4, 3 and 1 numbers */

/* At rest. */
anim_status anim_pose_new(anim_skeleton *skeleton, anim_pose **out, anim_error *err);

/* In the skeleton's stance, which is the rest pose unless the skeleton was fitted. */
anim_status anim_pose_new_stance(anim_skeleton *skeleton, anim_pose **out, anim_error *err);
void anim_pose_free(anim_pose *pose);

/* Borrowed: do not free it. */
anim_skeleton *anim_pose_skeleton(const anim_pose *pose);

/* One part of a joint's local transform. Setting a rotation normalises it. */
anim_status anim_pose_get(const anim_pose *pose, int joint, int part, double *out, anim_error *err);
anim_status anim_pose_set(anim_pose *pose, int joint, int part, const double *values,
                          anim_error *err);

anim_status anim_pose_set_morph(anim_pose *pose, int morph, double weight, anim_error *err);

/* Fills `out` with the weights of the morphs from `first` on, with what expressions add to them. */
anim_status anim_pose_morphs(const anim_pose *pose, int first, const anim_buffer *out,
                             anim_error *err);

/* Writes a joint's model-space x, y, z, qx, qy, qz, qw. */
anim_status anim_pose_world(const anim_pose *pose, int joint, double *out, anim_error *err);

/* Goes back to how the pose was made. */
void anim_pose_reset(anim_pose *pose);

/* Two poses, and a mask, go together when their skeletons have the same hierarchy. Morph weights
   carry over only if they have the same morphs too. */
anim_status anim_pose_copy(anim_pose *pose, const anim_pose *other, anim_error *err);

/* Moves toward `other` by weight, clamped to 0..1, times the mask, which may be NULL. Rotations go
   the short way, at an even rate. */
anim_status anim_pose_blend(anim_pose *pose, const anim_pose *other, double weight,
                            const anim_mask *mask, anim_error *err);

/* Writes model-space matrices, 16 floats a joint, column-major. */
anim_status anim_pose_matrices(const anim_pose *pose, const anim_buffer *out, anim_error *err);
