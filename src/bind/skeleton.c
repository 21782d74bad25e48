#include "bind/module.h"

void bind_open_skeleton(lua_State *L) { (void)L; }
