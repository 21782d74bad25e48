-- Every block in the README and the manual runs, as the page has it, and every link leads somewhere.
local command = require "spec.support.command"
local files = require "spec.support.files"
local love = require "spec.support.love"
local manual = require "spec.support.manual"
local new_clone = require "spec.support.manual.clone"
local process = require "spec.support.process"
local recipes = require "spec.support.manual.recipes"
local write_props = require "spec.support.manual.props"

local quote, jit = process.quote, rawget(_G, "jit")

local function make_knows(line)
  local known = process.run("unset MAKEFLAGS; make -s --print-data-base help") .. "\n  CC "
  for word, equals in line:gmatch(" +([^ =]+)(=?)%S*") do
    local entry = equals == "" and "\n" .. word .. ":" or "\n  " .. word .. " "
    assert(known:find(entry, 1, true), "make has no such target, or `make help` no such variable: " .. word)
  end
end

local function make_test_installs(line)
  local known = files.read("scripts/need-packages") .. "unless make unless gcc "
  for name in line:match(" install(.*)"):gmatch("%S+") do
    assert(known:find("unless " .. name .. " ", 1, true), "scripts/need-packages does not know " .. name)
  end
end

local function names_an_example(line)
  assert(io.open((assert(line:match("examples/%S+"))))):close()
end

-- The only commands that are not run, each with the check that it gets instead. docs/testing.md lists them.
local NOT_RUN = {
  { "^make test$", make_knows, why = "it is what runs this spec" },
  { "^make dist$", make_knows, why = "it fetches a compiler and sources, and builds for five platforms" },
  { "^make core .*mingw", make_knows, why = "it needs a cross compiler, and the reader's own LuaJIT for Windows" },
  { "^bin/anim web ", names_an_example, why = "it fetches a compiler and love.js; `make test-web` runs it" },
  { "^sudo apt%-get install ", make_test_installs, why = "it changes the machine" },
}

-- A shell block's commands, less those above. `set -e` alone would miss a failure before `&&`.
local function script_of(code)
  local lines = {}
  for line in code:gsub("\\\n", ""):gmatch("[^\n]+") do
    local words, check = line:gsub("%s*#.*", ""), nil
    for _, exception in ipairs(NOT_RUN) do
      check = check or words:find(exception[1]) and exception[2]
    end
    if check then
      check(words)
    elseif words ~= "" then
      lines[#lines + 1] = ("{ %s\n} || exit"):format(line)
    end
  end
  return table.concat(lines, "\n")
end

-- A console block's commands, and a pattern for their output, in which a line of "..." is any lines.
local function session_of(code)
  local lines, pattern = {}, ""
  for line in code:gmatch("(.-)\n") do
    if line:find("^%$ ") then
      lines[#lines + 1] = line:sub(3) .. " || true"
    else
      pattern = pattern .. (line:find("^ *%.%.%.$") and ".-" or line:gsub("%p", "%%%0")) .. "\n"
    end
  end
  return table.concat(lines, "\n"), "^" .. pattern .. "$"
end

local function run_in_clone(clone, block, recipe)
  local script, prints = "", recipe.prints
  clone:clear()
  if block.language == "sh" then
    script = script_of(block.code)
  elseif block.language == "console" then
    script, prints = session_of(block.code)
  else
    files.write(clone.folder .. "/" .. recipe.file, (recipe.program or "%s"):format(block.code))
  end
  script = script .. "\n" .. (recipe.after or "")
  write_props(clone.folder, script)
  if recipe.before then
    clone:run(recipe.before)
  end
  assert.matches(prints or "", clone:run(script))
end

local function in_place(block, fn)
  local place = command.place()
  local ok, problem = pcall(function()
    write_props(place.folder, block.code)
    place:write("sample.lua", block.code)
    fn(place)
  end)
  place:remove()
  assert(ok, problem)
end

local function run_program(block)
  in_place(block, function(place)
    local build = (process.build:find("^/") and "" or command.checkout .. "/") .. process.build
    local status, _, complaint = place:shell(
      ("ln -s ../examples %s . && ln -s %s build && LUA_PATH=%s LUA_CPATH=%s %s sample.lua"):format(
        quote(command.checkout .. "/lua"),
        quote(build),
        quote("lua/?.lua;lua/?/init.lua;;"),
        quote("build/" .. process.lua:match("%S+") .. "/?.so;;"),
        process.lua
      )
    )
    assert(status == 0, complaint)
  end)
end

local function check_data(block)
  in_place(block, function(place)
    assert.matches("^sample%.lua: ok", place:ok("anim check sample.lua"))
  end)
end

local ONE_FRAME = [[
if love.load then love.load({}) end
if love.update then love.update(1 / 30) end
local picture = require("spec.support.love.in_love").shot(320, 180, function() love.draw() end)
print(picture:bytes() == ("\0\0\0\255"):rep(320 * 180) and "blank" or "drawn")
love.event.quit()
]]

local function run_game(block)
  local art = { ["hero.aseprite"] = files.read("examples/love/platformer/hero.aseprite") }
  local output, status = love.run(block.code, { after = ONE_FRAME, files = art })
  assert(status == 0 and output:find("drawn\n"), output)
end

-- spec/integration/manual/tutorial_spec.lua runs every Lua block of these, and looks at what each draws.
local TUTORIALS = { ["docs/tutorial.md"] = true, ["docs/love.md"] = true }

local function runner_of_lua(block)
  if TUTORIALS[block.page] then
    return nil
  elseif block.code:find("function love%.") then
    return jit and run_game
  elseif block.code:find('require "ffi"') then
    return jit and run_program
  end
  return ("\n" .. block.code):find("\nreturn {") and check_data or run_program
end

local function recipe_of(block)
  for _, recipe in ipairs(recipes) do
    if recipe[1] == block.page and block.code:find(recipe[2], 1, true) then
      return recipe
    end
  end
  return {}
end

describe("the manual #once", function()
  local for_clone = {}

  for _, page in ipairs(manual.pages) do
    local blocks, prose = manual.read(page)

    for _, block in ipairs(blocks) do
      local language, name = block.language, ("%s:%d: the %s block runs"):format(page, block.line, block.language)
      if language == "lua" then
        local run = runner_of_lua(block)
        if run then
          it(name, function()
            run(block)
          end)
        end
      elseif language == "sh" or language == "console" or recipe_of(block).file then
        for_clone[#for_clone + 1] = { name = name, block = block }
      elseif language ~= "text" or not block.code:find("──") then -- a diagram is no sample
        it(name, function()
          error("nothing runs this block: give it a recipe in spec/support/manual/recipes.lua")
        end)
      end
    end

    it(page .. " has no broken link", function()
      local broken = {}
      for link, anchor in prose:gmatch("%]%(([^)#]*)#?([^)]*)%)") do
        local target = link == "" and page or (page:match(".*/") or "") .. link
        local handle = io.open(target)
        if not (handle and handle:close()) or anchor ~= "" and not manual.anchors(target)[anchor] then
          broken[#broken + 1] = link .. "#" .. anchor
        end
      end
      assert.same({}, broken)
    end)
  end

  it("has a block for each recipe", function()
    for _, recipe in ipairs(recipes) do
      assert.equal(recipe, recipe_of(manual.find(recipe[1], recipe[2])))
    end
  end)

  -- These samples name their own Lua, so one runtime's pass is enough.
  if jit then
    return
  elseif not select(2, process.run("pkg-config --exists lua5.4 luajit")) then
    pending("the samples in the shell and in C need both runtimes")
    return
  end

  describe("in a clone", function()
    local clone

    lazy_setup(function()
      clone = new_clone()
      clone:build()
    end)

    lazy_teardown(function()
      clone:remove()
    end)

    for _, sample in ipairs(for_clone) do
      it(sample.name, function()
        run_in_clone(clone, sample.block, recipe_of(sample.block))
      end)
    end
  end)
end)
