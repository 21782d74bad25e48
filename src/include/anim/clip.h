/* Clips: keys in time for the joints of a skeleton. */

enum { ANIM_KEYS_STEP, ANIM_KEYS_LINEAR, ANIM_KEYS_CUBIC };

/* The keys of all of a clip's channels together. A cubic key counts as three. */
enum { ANIM_MAX_CLIP_KEYS = 1 << 26 };

/* The keys of one part of one joint, laid out as in glTF. */
typedef struct anim_channel {
  int32_t joint;         /* or, for ANIM_MORPH, a morph */
  int32_t part;          /* ANIM_POSITION, ANIM_ROTATION, ANIM_SCALE or ANIM_MORPH */
  int32_t interpolation; /* linear rotations go the short way, at an even rate */
  size_t count;          /* of keys; at least 1 */
  const float *times;    /* never falling; two that are equal make a jump */
  /* 3 floats a key, 1 for a morph, or 4 for a rotation, of any length but 0. A cubic key has three
     such values: the tangent before it, itself, and the tangent after it. */
  const float *values;
} anim_channel;

typedef struct anim_clip_opts {
  size_t size;
  const anim_channel *channels; /* copied; of two for the same part of a joint, the first counts */
  size_t count;
  double duration; /* 0 stands for the time of the last key */
} anim_clip_opts;

/* A clip never changes, and sampling keeps no state, so threads may share it. */
typedef struct anim_clip anim_clip;

void anim_clip_defaults(anim_clip_opts *out, size_t size);
anim_status anim_clip_new(anim_skeleton *skeleton, const anim_clip_opts *opts, anim_clip **out,
                          anim_error *err);
void anim_clip_free(anim_clip *clip);

double anim_clip_duration(const anim_clip *clip);

/* Moves the parts that the clip has keys for toward its values, by weight, clamped to 0..1, times
   the mask, which may be NULL. A channel holds its first and last value outside its keys. */
anim_status anim_clip_apply(const anim_clip *clip, anim_pose *pose, double seconds, double weight,
                            const anim_mask *mask, anim_error *err);

/* Likewise, but adds the clip's change from its first keys to the pose as it stands. */
anim_status anim_clip_add(const anim_clip *clip, anim_pose *pose, double seconds, double weight,
                          const anim_mask *mask, anim_error *err);

/* The same motion for another humanoid. Each joint with a role turns from its stance as the clip's
   own does, and the hips and feet travel as far, measured in the length of the legs. Both skeletons
   need hips, and both thighs or both upper arms. */
anim_status anim_clip_retarget(const anim_clip *clip, anim_skeleton *skeleton, anim_clip **out,
                               anim_error *err);
