#include "bind/module.h"

void bind_open_ease(lua_State *L) { (void)L; }
