#include "bind/module.h"

void bind_open_fade(lua_State *L) { (void)L; }
