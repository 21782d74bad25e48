/* Paths: timed Bézier curves in two or three dimensions; and motions, which put one on a clock.

   An `out` for a point or a direction takes as many doubles as the path has dimensions. Calls that
   take no area fail on a path that has shares in its positions and no area of its own. Calls that
   take a path that is not const may build a table the first time, so one thread at a time makes
   them on a path. */

enum { ANIM_MAX_PATH_SEGMENTS = 1000000, ANIM_MAX_POLYLINE_POINTS = 16777216 };

enum {
  ANIM_UNIT_PLAIN = 0,   /* pixels in a position, a fraction of the sprite in an anchor */
  ANIM_UNIT_PERCENT = 1, /* of the area in a position, of the sprite in an anchor */
  ANIM_UNIT_PIXELS = 2
};

/* x, y; or x, y, z; or x, y, anchor x, anchor y. No value or time may be beyond ±1e15. */
typedef struct anim_path_point {
  double values[4];
  uint8_t units[4];
  int32_t count; /* 2, 3 or 4 */
} anim_path_point;

typedef struct anim_path_segment {
  double time;         /* of arrival, if has_time */
  int32_t point_count; /* 1 to 3: the destination, then the control points */
  bool has_time;
  bool jump; /* arrives at once, from the segment before; has one point and no time */
} anim_path_segment;

typedef struct anim_path_opts {
  size_t size;
  double anchor[2]; /* of points that have none of their own: 0.5, 1 */
  double area[2];
  uint8_t anchor_units[2];
  bool has_area;
  bool constant_pace;
} anim_path_opts;

void anim_path_defaults(anim_path_opts *out, size_t size);

typedef struct anim_path anim_path;

/* `points` has the points of each segment in turn. All is copied. opts may be NULL. */
anim_status anim_path_new(const anim_path_segment *segments, size_t count,
                          const anim_path_point *points, const anim_path_opts *opts,
                          anim_path **out, anim_error *err);

/* The centripetal Catmull-Rom curve through the points. Shares are resolved in the area. */
anim_status anim_path_spline(const anim_path_point *points, size_t count, bool closed,
                             const anim_path_opts *opts, anim_path **out, anim_error *err);

void anim_path_free(anim_path *path);

/* What anim_path_new needs to make the same path. The arrays live as long as the path does. */
const anim_path_segment *anim_path_segments(const anim_path *path, size_t *count);
const anim_path_point *anim_path_points(const anim_path *path);
void anim_path_options(const anim_path *path, anim_path_opts *out, size_t size);

/* 2 or 3. */
int anim_path_dimensions(const anim_path *path);

anim_status anim_path_at(const anim_path *path, double t, double *out, anim_error *err);

/* The top-left corner of a sprite on a 2D path. A NULL area is the path's own. A path with shares
   and constant pace is measured again whenever the area changes. */
anim_status anim_path_place(anim_path *path, double t, const double *area, const double *sprite,
                            double *out, anim_error *err);

/* The heading as a unit vector, or on a 2D path as an angle. Where the path rests, it is the
   heading with which it came, or else that with which it leaves, or else along x. */
anim_status anim_path_tangent(const anim_path *path, double t, double *out, anim_error *err);
anim_status anim_path_angle(const anim_path *path, double t, double *out, anim_error *err);

/* Jumps have no length. The distance is clamped. */
anim_status anim_path_length(anim_path *path, double *out, anim_error *err);
anim_status anim_path_at_distance(anim_path *path, double distance, double *out, anim_error *err);

/* The point of the path that is nearest to `point`, and its time. */
anim_status anim_path_nearest(const anim_path *path, const double *point, double *t, double *out,
                              anim_error *err);

anim_status anim_path_bounds(const anim_path *path, double *low, double *high, anim_error *err);

/* Counts the points, at least two, of lines that stay within `tolerance` of the path, and writes
   the first `capacity` of them. */
anim_status anim_path_polyline(const anim_path *path, double tolerance, double *out,
                               size_t capacity, size_t *count, anim_error *err);

/* A point for each of the times, in any order, and an angle unless `angles` is NULL. */
anim_status anim_path_sample(anim_path *path, const anim_buffer *times, const anim_buffer *out,
                             const anim_buffer *angles, anim_error *err);

/* Scales, then turns about z, then moves. */
typedef struct anim_path_transform_opts {
  size_t size;
  double x, y, z;
  double sx, sy, sz;
  double angle;
} anim_path_transform_opts;

void anim_path_transform_defaults(anim_path_transform_opts *out, size_t size);

/* Shares become pixels of the path's area. Anchors stay as they are. */
anim_status anim_path_transform(const anim_path *path, const anim_path_transform_opts *opts,
                                anim_path **out, anim_error *err);

/* The path that is at time t where this one is at 1 − t. */
anim_status anim_path_reverse(const anim_path *path, anim_path **out, anim_error *err);

typedef struct anim_motion_opts {
  size_t size;
  anim_ease ease;
  double area[2];   /* the path's own without has_area */
  double sprite[2]; /* without has_sprite, the motion gives points of the curve */
  bool has_area, has_sprite;
  bool loop, bounce;
  bool snap; /* truncates toward zero */
} anim_motion_opts;

void anim_motion_defaults(anim_motion_opts *out, size_t size);

typedef struct anim_motion anim_motion;

/* The motion shares the path, and either may be freed first. opts may be NULL. */
anim_status anim_motion_new(anim_path *path, double seconds, const anim_motion_opts *opts,
                            anim_motion **out, anim_error *err);
void anim_motion_free(anim_motion *motion);

/* The path in the motion's area, for reading headings. It lives as long as the motion does. */
const anim_path *anim_motion_path(const anim_motion *motion);

/* anim_motion_at is these three steps, which let a caller bring an easing or a clock of its own:
   seconds to progress, wrapped or clamped and then eased; that to the path's time, which `bounce`
   folds; and that to a point. */
double anim_motion_progress(const anim_motion *motion, double seconds);
double anim_motion_path_time(const anim_motion *motion, double progress);
void anim_motion_place(const anim_motion *motion, double t, double *out);
void anim_motion_at(const anim_motion *motion, double seconds, double *out);
