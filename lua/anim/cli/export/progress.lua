-- A line that shows how far a render is, on a terminal only. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local uv = require(root .. ".cli.system").need_luv()

local INTERVAL, BAR = 0.1, 20 -- seconds between two showings; characters
local STDERR = 2

---@param total integer frames
---@return fun(done: integer?) show with nil, it wipes the line
return function(total)
  local wanted, start, shown, width = uv.guess_handle(STDERR) == "tty", uv.hrtime() / 1e9, -math.huge, 0
  return function(done)
    local now = uv.hrtime() / 1e9
    if not wanted or done and done < total and now - shown < INTERVAL then
      return
    end
    local line = ""
    if done then
      local filled, left = math.floor(BAR * done / total), math.ceil((now - start) * (total - done) / done)
      local ending = done < total and ("%d:%02d left"):format(math.floor(left / 60), left % 60) or "finishing"
      line = ("[%s%s] %d/%d frames, %s"):format(("#"):rep(filled), ("-"):rep(BAR - filled), done, total, ending)
    end
    io.stderr:write("\r" .. line .. (" "):rep(width - #line) .. (done and "" or "\r"))
    shown, width = now, #line
  end
end
