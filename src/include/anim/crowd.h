/* Many figures of one skeleton, danced across SIMD lanes. */

enum { ANIM_MAX_CROWD = 1000000 };

typedef struct anim_crowd anim_crowd;

/* Every figure starts in the stance, with no routine. */
anim_status anim_crowd_new(anim_skeleton *skeleton, int count, anim_crowd **out, anim_error *err);
void anim_crowd_free(anim_crowd *crowd);

int anim_crowd_count(const anim_crowd *crowd);

/* Keeps what it needs of the routine, which may be NULL for none. The figure's time is the crowd's
 * plus `offset`.
 */
anim_status anim_crowd_set(anim_crowd *crowd, int figure, const anim_routine *routine,
                           double offset, double weight, anim_error *err);

/* Poses every figure, from the stance. */
anim_status anim_crowd_apply(anim_crowd *crowd, double seconds, anim_error *err);

/* Writes a joint's local x, y, z, w. */
anim_status anim_crowd_rotation(const anim_crowd *crowd, int figure, int joint, double *out,
                                anim_error *err);

/* Copies one figure into a pose. */
anim_status anim_crowd_pose(const anim_crowd *crowd, int figure, anim_pose *out, anim_error *err);

/* Writes model-space matrices as anim_pose_matrices does, one figure after another. */
anim_status anim_crowd_matrices(anim_crowd *crowd, const anim_buffer *out, anim_error *err);

/* The same two calls, with the same results. A crowd that is large enough to gain by it is shared
   among the threads of the context, which may be NULL. */
anim_status anim_crowd_apply_shared(anim_context *context, anim_crowd *crowd, double seconds,
                                    anim_error *err);
anim_status anim_crowd_matrices_shared(anim_context *context, anim_crowd *crowd,
                                       const anim_buffer *out, anim_error *err);
