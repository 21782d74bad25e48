/* What lua/anim/formats/gltf calls. It is private, and most of it takes the start of its errors
 * first. */
#ifndef ANIM_BIND_MESH_MESH_H
#define ANIM_BIND_MESH_MESH_H

#include "bind/module.h"

extern const bind_type bind_skin_type, bind_vertices_type;

/* Adds the readers of bulk data to the module on top of the stack. */
void bind_open_model_data(lua_State *L);

#endif
