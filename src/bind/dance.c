#include "bind/module.h"

void bind_open_dance(lua_State *L) { (void)L; }
