#include "bind/module.h"

void bind_open_svg(lua_State *L) { (void)L; }
