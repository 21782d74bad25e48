/* The frame clock, damping and screen shake. */

/* Counts frames at a rate that is an exact fraction. next_ms, advance and wait each keep a count
   of their own. Frame numbers lie within 10^14 of 0. */
typedef struct anim_clock anim_clock;

typedef struct anim_clock_opts {
  size_t size;
  double rate; /* frames a second, 0.001 to 1,000,000; 60. It is read as the simplest fraction
                  that gives this double. 23.976, 29.97, 47.952, 59.94 and 119.88 are NTSC's. */
  int32_t max_frames; /* the most frames to catch up after a stall; 0, for no cap */
} anim_clock_opts;

void anim_clock_defaults(anim_clock_opts *out, size_t size);

/* Reads a rate such as "30", "29.97" or "30000/1001". */
anim_status anim_clock_parse_rate(const char *text, double *rate, anim_error *err);

anim_status anim_clock_new(const anim_clock_opts *opts, anim_clock **out, anim_error *err);
void anim_clock_free(anim_clock *clock);

/* The rate, in lowest terms. */
void anim_clock_rate(const anim_clock *clock, int64_t *numerator, int64_t *denominator);

/* Makes the clock as it was when new. */
void anim_clock_reset(anim_clock *clock);

/* Whole milliseconds to the next frame. The first n add up to floor(n * 1000 / rate). */
int32_t anim_clock_next_ms(anim_clock *clock);

/* Gives the frames that fall due in dt more seconds, and the part of the next, in [0, 1). */
anim_status anim_clock_advance(anim_clock *clock, double dt, int64_t *frames, double *fraction,
                               anim_error *err);

/* The frame that shows at a time, and the time at which a frame starts. */
anim_status anim_clock_frame(const anim_clock *clock, double seconds, int64_t *frame,
                             anim_error *err);
double anim_clock_seconds(const anim_clock *clock, int64_t frame);

enum { ANIM_TIMECODE_SIZE = 40 };

/* Writes "00:01:00:00", or drop-frame "00:01:00;02" at 29.97 and 59.94, to ANIM_TIMECODE_SIZE
   bytes. The frame is not negative. */
anim_status anim_clock_timecode(const anim_clock *clock, int64_t frame, char *out, anim_error *err);

/* Sleeps until the next frame's deadline. Deadlines count from the first call. */
void anim_clock_wait(anim_clock *clock);

/* Halves the way from value to goal in each half_life. The times are not negative, and a
   half_life of 0 gives the goal. */
double anim_damp(double value, double goal, double half_life, double dt);

/* Smooth noise, scaled by the square of a level in 0..1 that hits raise and time lowers. */
typedef struct anim_shake anim_shake;

typedef struct anim_shake_opts {
  size_t size;
  double amplitude; /* the largest offset on each axis; 10 */
  double angle;     /* the largest turn; NaN, which stands for amplitude / 200 */
  double frequency; /* swings to and fro in a second, above 0 and at most 1,000,000; 12 */
  double decay;     /* level lost in a second; 1 */
  double seed;      /* any finite number; 0 */
} anim_shake_opts;

void anim_shake_defaults(anim_shake_opts *out, size_t size);
anim_status anim_shake_new(const anim_shake_opts *opts, anim_shake **out, anim_error *err);
void anim_shake_free(anim_shake *shake);

/* Raises the level, to 1 at most. */
anim_status anim_shake_add(anim_shake *shake, double amount, anim_error *err);

/* Moves on by dt, and writes three values: dx, dy and the angle. */
anim_status anim_shake_update(anim_shake *shake, double dt, double *out, anim_error *err);

/* Brings the shake to rest at once. */
void anim_shake_stop(anim_shake *shake);
bool anim_shake_done(const anim_shake *shake);
