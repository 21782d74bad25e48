/* Skinning: a skin turns a pose into a palette of matrices, and a palette moves a mesh's vertices.
   Both copy their inputs and never change once they are set up, so threads may share them. */

enum { ANIM_MAX_VERTICES = 16777216, ANIM_MAX_INFLUENCES = 32, ANIM_MAX_TARGETS = 8192 };

typedef struct anim_skin anim_skin;

/* `inverse_binds` has a column-major matrix for each of the joints, or is NULL for identities. The
   skin keeps its skeleton alive. */
anim_status anim_skin_new(anim_skeleton *skeleton, const int32_t *joints, size_t count,
                          const anim_buffer *inverse_binds, anim_skin **out, anim_error *err);
void anim_skin_free(anim_skin *skin);

/* Writes 16 floats for each of the skin's joints: its model-space matrix times its inverse bind
   matrix. `scratch` has room for 16 floats for each joint of the whole skeleton. */
anim_status anim_skin_palette(const anim_skin *skin, const anim_pose *pose,
                              const anim_buffer *scratch, const anim_buffer *out, anim_error *err);

typedef struct anim_mesh anim_mesh;

typedef struct anim_mesh_opts {
  size_t size;
  anim_buffer positions, normals; /* 3 floats a vertex */
  /* The same number of each for every vertex: places in a palette, and their weights, which are
     scaled to a sum of 1. With none, every vertex follows the palette's first matrix. */
  anim_buffer joints, weights;
  size_t target_count; /* of morph targets, which move nothing until they are set */
} anim_mesh_opts;

void anim_mesh_defaults(anim_mesh_opts *out, size_t size);
anim_status anim_mesh_new(const anim_mesh_opts *opts, anim_mesh **out, anim_error *err);
void anim_mesh_free(anim_mesh *mesh);

/* Gives a morph target its changes to the positions and normals, 3 floats a vertex. Either may be
   NULL. Runs of vertices that it leaves alone take no memory and no time. */
anim_status anim_mesh_set_target(anim_mesh *mesh, size_t target, const anim_buffer *positions,
                                 const anim_buffer *normals, anim_error *err);

/* How many matrices a palette needs for this mesh. */
size_t anim_mesh_palette_size(const anim_mesh *mesh);

/* Where a vertex's three floats of each kind go, in bytes, each a multiple of 4. */
typedef struct anim_layout_opts {
  size_t size;
  int32_t stride;   /* from one vertex to the next; 0, the default, packs them */
  int32_t position; /* 0 by default; -1 for none */
  int32_t normal;   /* -1, the default, for none */
} anim_layout_opts;

void anim_layout_defaults(anim_layout_opts *out, size_t size);

/* Writes posed positions and unit normals, and leaves the other bytes of `out` alone. */
anim_status anim_mesh_skin(const anim_mesh *mesh, const anim_buffer *palette,
                           const anim_layout_opts *layout, const anim_buffer *out, anim_error *err);

/* The same, with the same results. A mesh that is large enough to gain by it is shared among the
   threads of the context, which may be NULL. */
anim_status anim_mesh_skin_shared(anim_context *context, const anim_mesh *mesh,
                                  const anim_buffer *palette, const anim_layout_opts *layout,
                                  const anim_buffer *out, anim_error *err);

/* The same, after adding each morph target times its weight. `weights` may be NULL, and a weight of
   0 costs nothing. */
anim_status anim_mesh_skin_morphed(anim_context *context, const anim_mesh *mesh,
                                   const anim_buffer *palette, const anim_buffer *weights,
                                   const anim_layout_opts *layout, const anim_buffer *out,
                                   anim_error *err);
