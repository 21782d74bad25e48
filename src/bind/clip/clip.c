#include "bind/module.h"

void bind_open_clip(lua_State *L) { (void)L; }
