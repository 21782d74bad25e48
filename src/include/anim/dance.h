/* Waves, and routines: dances written as amplitudes. docs/dance.md has the formulas. */

/* Writes a value in -1..1, for a wave that is `beats` long and starts `phase` cycles in. A `shape`
   above 1 is squarer. With `steps` above 0 it holds that many values a cycle. */
anim_status anim_wave(double beat, double beats, double phase, double shape, double steps,
                      double *out, anim_error *err);

/* No number in a routine, and no weight, is larger than this in either direction. */
enum { ANIM_MAX_AMPLITUDE = 1000000 };

/* The most steps, and the most key poses, in a routine. */
enum { ANIM_MAX_MOVES = 16384 };

enum { ANIM_LEFT_FOOT, ANIM_RIGHT_FOOT, ANIM_BOTH_FEET };
enum { ANIM_ON_FLAT, ANIM_ON_TOE, ANIM_ON_HEEL };

/* Where a foot is on a beat. */
typedef struct anim_footstep {
  double beat;
  double time;    /* beats that the move takes; 0.5 */
  double x, y, z; /* metres from where the foot stands at rest */
  double turn;    /* the way that the body faces, which takes that place round with it */
  double pivot;   /* a further turn, on the ball of the foot */
  double lift;    /* metres that it rises on the way; 0.07 */
  int32_t foot, on;
  bool stays; /* it keeps its last x, z and turn, and is not lifted */
} anim_footstep;

enum {
  ANIM_HAND_AS_IS,
  ANIM_HAND_OPEN,
  ANIM_HAND_RELAXED,
  ANIM_HAND_FIST,
  ANIM_HAND_POINT,
  ANIM_HAND_PEACE,
  ANIM_HAND_HORNS,
  ANIM_HAND_THUMB
};

/* Directions are out to the arm's own side, up and forward, as the chest has them. */
typedef struct anim_arm_pose {
  double reach[3]; /* from the shoulder to the wrist, in lengths of the arm */
  double elbow[3]; /* the way that it points; 0.6, -0.6, -0.5 */
  double wrist, twist, shrug;
  int32_t hand;
  bool placed; /* without it, the arm swings with the waves */
} anim_arm_pose;

typedef struct anim_key_pose {
  double beat;
  double time;                       /* beats that it takes to reach; all since the last pose */
  double shift[3];                   /* of the hips */
  double hips[3], chest[3], head[3]; /* pitch, yaw and roll */
  anim_arm_pose arms[2];             /* left and right */
  bool clap;
} anim_key_pose;

void anim_footstep_defaults(anim_footstep *out);
void anim_key_pose_defaults(anim_key_pose *out);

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
  double beats;           /* the length of one pass of the footwork and the poses; 4 */
  double travel[2], turn; /* how far each pass starts from the last: x and z, and about Y */
  const anim_footstep *footwork;
  const anim_key_pose *poses;
  int32_t step_count, pose_count;
} anim_routine_opts;

/* A routine never changes, so threads may share it. */
typedef struct anim_routine anim_routine;

void anim_routine_defaults(anim_routine_opts *out, size_t size);
anim_status anim_routine_new(const anim_routine_opts *opts, anim_routine **out, anim_error *err);
void anim_routine_free(anim_routine *routine);

/* A new routine, with left and right swapped. */
anim_status anim_routine_mirror(const anim_routine *routine, anim_routine **out, anim_error *err);

/* The most rows in a choreography, and the fewest beats in one of them. */
enum { ANIM_MAX_ROWS = 2048, ANIM_SHORTEST_ROW = 2 };

typedef struct anim_choreography_row {
  const anim_routine *routine; /* not itself a choreography */
  double end;                  /* the beat on which the next row starts */
} anim_choreography_row;

/* A new routine that dances the rows in turn, and steps from each into the next. It keeps what it
   needs of them. */
anim_status anim_choreography_new(const anim_choreography_row *rows, int count, double bpm,
                                  anim_routine **out, anim_error *err);

/* Writes where the footwork has the body on a beat: x and z in metres, and its turn. With a
   skeleton, which may be NULL, they are in its units, for the length of its legs. */
anim_status anim_routine_travel(const anim_routine *routine, double beat,
                                const anim_skeleton *skeleton, double *out, anim_error *err);

/* Adds the dance to the pose as it stands. A weight of 0.001 or less changes nothing. It fails for
   a rig that cannot be fitted. */
anim_status anim_routine_apply(const anim_routine *routine, anim_pose *pose, double seconds,
                               double weight, anim_error *err);
