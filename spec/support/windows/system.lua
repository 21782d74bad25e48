-- Stands in for LuaSystem under wine. Busted uses it only to time the specs.
return { gettime = os.clock, monotime = os.clock, sleep = function() end }
