#include "bind/module.h"

void bind_open_clock(lua_State *L) { (void)L; }
