-- `make install`, and the examples that use only what it installs. `make check-install` tries the rocks.
local anim = require "anim"
local files = require "spec.support.files"
local process = require "spec.support.process"

local quote, runtime, version = process.quote, process.lua:match("%S+"), anim.info().version
local LUA = _VERSION:match("[%d.]+")

local function shell(command, ...)
  local words = { ... }
  for i, word in ipairs(words) do
    words[i] = quote(word)
  end
  local bare = "unset MAKEFLAGS MAKELEVEL DESTDIR LUA_PATH LUA_CPATH ANIM_BUILD ANIM_LUA; "
  return process.run(bare .. command:format((rawget(table, "unpack") or rawget(_G, "unpack"))(words)))
end

local function ok(command, ...)
  local output, succeeded = shell(command, ...)
  assert(succeeded, output)
  return output
end

local MAKE = ("make -s BUILD=%s RUNTIMES=%s "):format(quote(process.build), runtime)

describe("make install #once", function()
  local folder, prefix, found

  lazy_setup(function()
    folder = ok("mktemp -d"):match("[^\n]+")
    prefix = folder .. "/my prefix"
    found = ("export PKG_CONFIG_PATH=%s; "):format(quote(prefix .. "/lib/pkgconfig"))
    ok("umask 077; " .. MAKE .. "install PREFIX=%s", prefix)
    ok("cp -R examples/c examples/ffi examples/assets examples/sprite.lua spec/support/installed/* %s", folder)
  end)

  lazy_teardown(function()
    ok("rm -r %s", folder)
  end)

  it("gives a C program all that it needs, through pkg-config", function()
    assert.equal(version .. "\n", ok(found .. "pkg-config --modversion anim"))
    local points = "0.0 s: 100, 300\n0.5 s: 400, 375\n1.0 s: 400, 300\n1.5 s: 400, 225\n2.0 s: 100, 300\n"
    assert.equal("anim " .. version .. "\n" .. points, ok(found .. "cd %s/c && make -B >log 2>&1 && ./swoop", folder))
  end)

  if rawget(_G, "jit") then
    it("gives the FFI its library and declarations", function()
      local points = "at 0.00: 100, 300\nat 0.25: 400, 375\nat 0.50: 400, 300\nat 0.75: 400, 225\nat 1.00: 700, 300\n"
      assert.equal("anim " .. version .. "\n" .. points, ok(found .. "cd %s && luajit ffi/swoop.lua", folder))
    end)
  end

  it("installs the Lua modules", function()
    local path = ("%s/share/lua/%s/?.lua;%s/share/lua/%s/?/init.lua;;"):format(prefix, LUA, prefix, LUA)
    local cpath = ("%s/lib/lua/%s/?.so;;"):format(prefix, LUA)
    local output = ok("cd %s && LUA_PATH=%s LUA_CPATH=%s %s readers.lua", folder, path, cpath, runtime)
    assert.equal("the readers work\n", output)
  end)

  it("installs a command that finds its Lua and its modules", function()
    assert.equal("drawn by " .. runtime .. "\n", ok("cd %s && %s/bin/anim check witness.lua", folder, prefix))
    ok("cd %s && ln -s %s/bin/anim link && ./link render sprite.lua -o slime.gif --frames 0-1", folder, prefix)
    assert.equal("GIF89a", files.read(folder .. "/slime.gif"):sub(1, 6))
  end)

  it("leaves files that anyone can read, whatever the umask", function()
    assert.equal("", ok("find %s ! -type l ! -perm -444", prefix))
  end)

  it("stages under DESTDIR, and uninstall removes only what it put there", function()
    local stage = folder .. "/it's a stage"
    local top, place = stage .. "/opt/an im", "DESTDIR=%s PREFIX='/opt/an im' LIBDIR='/opt/an im/lib64'"
    ok(MAKE .. "install " .. place, stage)
    assert.matches("^prefix=/opt/an\\ im\nlibdir=${prefix}/lib64\n", files.read(top .. "/lib64/pkgconfig/anim.pc"))
    assert.equal("anim " .. version .. "\n", ok("%s/bin/anim --version", top))

    files.write(top .. "/include/anim/mine.h", "")
    ok(MAKE .. "uninstall " .. place, stage)
    assert.equal("./include/anim\n./include/anim/mine.h\n", ok("cd %s && find . ! -type d -o -name '*anim*'", top))
    assert.matches("nothing is installed", ok(MAKE .. "uninstall " .. place, stage))
  end)

  it("refuses a LIBDIR outside PREFIX", function()
    local output, succeeded = shell(MAKE .. "install PREFIX=%s/a LIBDIR=%s/b", folder, folder)
    assert.is_false(succeeded)
    assert.matches("LIBDIR must be inside PREFIX", output)
  end)
end)

describe("anim without its renderer #once", function()
  it("names the rock that has it, each time", function()
    local output = process.run_lua([[
      local anim = require "anim"
      package.cpath = ""
      print(select(2, pcall(function() anim.load_image("examples/assets/slime.png") end)))
      print(select(2, pcall(function() anim.image(1, 1):save("never.png") end)))
      print(select(2, pcall(require, "anim.render")))
    ]])
    local advice = "this needs the renderer: install the rock anim%-tools"
    assert.matches("^[^\n]*:3: anim%.load_image: [^\n]*outside LÖVE, " .. advice, output)
    assert.matches(":4: image:save: outside LÖVE, " .. advice, output)
    assert.matches("\nanim: " .. advice, output)
  end)
end)
