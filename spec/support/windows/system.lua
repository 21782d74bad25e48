-- Stands in for LuaSystem where it is not built. Busted uses it only to time the specs.
return { gettime = os.clock, monotime = os.clock, sleep = function() end }
