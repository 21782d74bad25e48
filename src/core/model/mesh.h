/* Skinning on a context's threads. */
#ifndef ANIM_CORE_MODEL_MESH_H
#define ANIM_CORE_MODEL_MESH_H

#include "anim.h"

/* As anim_mesh_skin, with the same bits. A large mesh is shared out, unless `context` is NULL. */
anim_status anim_mesh_skin_shared(anim_context *context, const anim_mesh *mesh,
                                  const anim_buffer *palette, const anim_layout_opts *layout,
                                  const anim_buffer *out, anim_error *err);

#endif
