#include "bind/module.h"

void bind_open_path(lua_State *L) { (void)L; }
