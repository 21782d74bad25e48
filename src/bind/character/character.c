#include "bind/module.h"

void bind_open_character(lua_State *L) { (void)L; }
