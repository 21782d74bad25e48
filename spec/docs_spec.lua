-- Every whole program in the manual runs, and every link leads somewhere.
local files = require "spec.support.files"
local process = require "spec.support.process"

local pages = { "README.md" }
for page in process.run("ls docs/*.md"):gmatch("%S+") do
  pages[#pages + 1] = page
end

describe("the manual #once", function()
  local checkout = process.run("pwd"):match("[^\n]+")
  local modules = process.modules:sub(1, 1) == "/" and process.modules or checkout .. "/" .. process.modules
  local variables = ("LUA_PATH=%s LUA_CPATH=%s"):format(
    process.quote(("%s/lua/?.lua;%s/lua/?/init.lua;;"):format(checkout, checkout)),
    process.quote(modules .. "/?.so;;")
  )

  for _, page in ipairs(pages) do
    local text, number = files.read(page), 0

    for code in text:gmatch("```lua\n(.-)```") do
      number = number + 1
      if code:find('^local anim = require "anim"') then
        it(("%s: program %d runs"):format(page, number), function()
          files.in_folder(function(folder)
            local command = "cd %s && ln -s %s examples && %s %s -e %s"
            local examples = process.quote(checkout .. "/examples")
            local output, ran =
              process.run(command:format(process.quote(folder), examples, variables, process.lua, process.quote(code)))
            assert(ran, output)
          end)
        end)
      end
    end

    it(page .. " has no broken link", function()
      for link in text:gmatch("%]%(([^)#]+)[^)]*%)") do
        assert(io.open((page:match(".*/") or "") .. link)):close()
      end
    end)
  end
end)
