---Gives LuaJIT room for the modpack's compiled code.
---
---A busy fortress needs several thousand traces. Stock LuaJIT allows 1,000, and whenever it runs out it throws away
---those of every mod and compiles them again. The memory is taken only as it is needed.

-- Luanti can also be built with plain Lua, which has no compiler.
if core.global_exists("jit") then
	jit.opt.start("maxtrace=24000", "maxmcode=65536")
end
