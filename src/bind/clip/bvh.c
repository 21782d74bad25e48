#include "bind/module.h"

void bind_open_bvh(lua_State *L) { (void)L; }
