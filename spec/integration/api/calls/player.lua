-- Adds the calls that every player has.
return function(calls, ...)
  for _, kind in ipairs({ ... }) do
    -- stylua: ignore
    for _, call in ipairs({
      { "update", 0.1 }, { "update", 0.7 }, { "seek", 0.25 }, { "speed", 1.5 }, { "speed", -1 }, { "time" },
      { "duration" }, { "done" }, { "pause" }, { "resume" }, { "oncomplete", type },
    }) do
      calls[#calls + 1] = { kind .. ":" .. call[1], call[2] }
    end
    calls[#calls + 1] = { "Group:add", require("spec.integration.api.mark").a[kind] }
  end
  return calls
end
