/* The entry point of the LuaExpat that `make dist` builds, under the name that the loader asks for.
 */
#include "bind/kit/compat.h"

int luaopen_lxp(lua_State *L);
BIND_EXPORT int luaopen_anim_lxp(lua_State *L);

int luaopen_anim_lxp(lua_State *L) { return luaopen_lxp(L); }
