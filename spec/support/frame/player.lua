-- The calls that every player has. One with an end is sought back now and then, to keep it moving.
-- stylua: ignore
return function(kind, player, calls)
  calls[kind .. ":update"] = function(i) (i % 64 == 0 and player:seek(0) or player):update(1 / 60) end
  calls[kind .. ":seek"] = function(i) player:seek(i % 50 / 40) end
  calls[kind .. ":speed"] = function() player:speed(1) end
  calls[kind .. ":time"] = function() player:time() end
  calls[kind .. ":duration"] = function() player:duration() end
  calls[kind .. ":done"] = function() player:done() end
  return calls
end
