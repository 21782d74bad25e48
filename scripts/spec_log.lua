-- A busted output handler that writes the lines which report.awk reads. Busted's own TAP handler
-- fails on a spec that does not parse, and cannot tell which spec was running at a crash.
return function()
  local busted = require("busted")
  local handler = require("busted.outputHandlers.base")()

  ---@param event string[]
  ---@param log function
  local function on(event, log)
    busted.subscribe(event, function(...)
      log(...)
      return nil, true -- lets the other subscribers run
    end)
  end

  local function failed(element, _, message)
    print("@failed " .. handler.getFullName(element))
    message = type(message) == "table" and message.message or message
    print((("\n" .. tostring(message)):gsub("\n", "\n@because "):sub(2)))
  end

  on({ "test", "start" }, function(element)
    print("@running " .. handler.getFullName(element))
  end)
  on({ "test", "end" }, function(_, _, status)
    print("@ended " .. status)
  end)
  on({ "failure" }, failed)
  on({ "error" }, failed)
  on({ "suite", "end" }, function()
    print("@finished")
  end)
  return handler
end
