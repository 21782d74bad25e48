#include "bind/module.h"

void bind_open_glare(lua_State *L) { (void)L; }
