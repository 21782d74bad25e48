#include "bind/module.h"

void bind_open_flipbook(lua_State *L) { (void)L; }
