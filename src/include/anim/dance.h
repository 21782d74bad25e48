/* Waves, and routines: dances written as amplitudes. docs/dance.md has the formulas. */

/* Writes a value in -1..1, for a wave that is `beats` long and starts `phase` cycles in. A `shape`
   above 1 is squarer. With `steps` above 0 it holds that many values a cycle. */
anim_status anim_wave(double beat, double beats, double phase, double shape, double steps,
                      double *out, anim_error *err);

/* No number in a routine, and no weight, is larger than this in either direction. */
enum { ANIM_MAX_AMPLITUDE = 1000000 };

/* Angles in radians and distances in metres. The default is 0 where none is shown. */
typedef struct anim_routine_opts {
  size_t size;
  double bpm;   /* above 0; 100 */
  double lag;   /* seconds from one link of the body to the next; 0.05 */
  double shape; /* above 0; 1 */
  double steps; /* 0, or 3 and more */
  double hip_swing, hip_bob;
  double hip_bob_beats; /* 1 */
  double hip_roll, hip_yaw, hip_pitch;
  double spine_roll, spine_yaw, spine_pitch;
  double spine_counter; /* the share of hip_yaw that the spine undoes */
  double head_yaw, head_roll, head_bob, head_pitch;
  double spot;      /* the share of the body's turn that the gaze resists */
  double arm_beats; /* 2 */
  double arm_out, arm_swing, elbow, knee;
} anim_routine_opts;

/* A routine never changes, so threads may share it. */
typedef struct anim_routine anim_routine;

void anim_routine_defaults(anim_routine_opts *out, size_t size);
anim_status anim_routine_new(const anim_routine_opts *opts, anim_routine **out, anim_error *err);
void anim_routine_free(anim_routine *routine);

/* Adds the dance to the pose as it stands. A weight of 0.001 or less changes nothing. */
anim_status anim_routine_apply(const anim_routine *routine, anim_pose *pose, double seconds,
                               double weight, anim_error *err);
