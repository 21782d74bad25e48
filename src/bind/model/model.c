#include "bind/module.h"

void bind_open_model(lua_State *L) { (void)L; }
