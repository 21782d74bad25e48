#include "bind/module.h"

void bind_open_crowd(lua_State *L) { (void)L; }
