-- Uses the zip in a LuaJIT with no LÖVE, and says where.
package.path, package.cpath = "./?.lua;./?/init.lua", ""
local anim, jit = require("use")("anim"), require "jit"
io.write("the zip works on ", jit.os, " ", jit.arch, " ", anim.info().simd, "\n")
