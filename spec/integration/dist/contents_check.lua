-- What the zip that ANIM_ZIP names holds, and what each binary asks of its system. `make check-dist` runs this.
local files = require "spec.support.files"
local process = require "spec.support.process"
local zip = require "spec.integration.dist.zip"

local function all(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    found[#found + 1] = match
  end
  table.sort(found)
  return found
end

local function set(words)
  local members = {}
  for word in words:gmatch("%S+") do
    members[word] = true
  end
  return members
end

-- What the LuaJIT of this machine's LÖVE exports.
local LUA_API =
  set(process.run([[llvm-nm -D --defined-only -j "$(ldd "$(command -v love)" | grep -o '/.*libluajit[^ ]*')"]]))

-- Each checks a binary's format and libraries, and gives the names that it exports and that the host must have.
local FORMATS = {}

function FORMATS.linux(tool, cpu)
  local headers = tool("llvm-readobj --file-headers --dynamic-table --program-headers")
  assert.matches("Type: SharedObject", headers)
  assert.matches("Format: elf64%-" .. (cpu == "x64" and "x86%-64" or "littleaarch64"), headers)
  assert.matches("NODELETE", headers)
  assert.is_nil(headers:match("RPATH") or headers:match("RUNPATH") or headers:match("TEXTREL"))
  local glibc = set("libc.so.6 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1")
  for library in headers:gmatch("Shared library: %[(.-)%]") do
    assert(glibc[library] or library:find("^ld%-linux"), library)
  end
  local from_host, versions = {}, 0
  for name, version in tool("llvm-nm -D -u"):gmatch("U ([^@\n]+)@?([^\n]*)") do
    from_host[#from_host + 1] = version == "" and name or nil
    if version ~= "" then
      assert(tonumber(version:match("^GLIBC_2%.(%d+)")) <= 17, name .. "@" .. version)
      versions = versions + 1
    end
  end
  assert.is_true(versions > 0)
  return all(tool("llvm-nm -D --defined-only -j"), "%S+"), from_host
end

function FORMATS.macos(tool, cpu)
  local headers = tool("llvm-objdump --macho --private-headers")
  assert.matches("MH_MAGIC_64 +" .. (cpu == "x64" and "X86_64" or "ARM64") .. " +ALL +%S+ +DYLIB", headers)
  assert.matches(cpu == "x64" and "version 10%.12" or "minos 11%.0", headers)
  assert(cpu == "x64" or headers:find("LC_CODE_SIGNATURE"), "Apple's own CPUs load only signed code")
  assert.same({ "/usr/lib/libSystem.B.dylib" }, all(headers, "LC_LOAD_DYLIB.-name (%S+)"))
  local from_host = {}
  for name, source in tool("llvm-nm -m -u"):gmatch("external _?(%S+)([^\n]*)") do
    from_host[#from_host + 1] = source ~= " (from libSystem)" and name or nil
  end
  local exports = tool("llvm-objdump --macho --exports-trie"):gsub("%S+ +__[^\n]*", "")
  return all(exports, "0x%x+ +_(%S+)"), from_host
end

function FORMATS.windows(tool)
  local headers = tool("llvm-readobj --file-headers --coff-imports")
  assert.matches("Machine: IMAGE_FILE_MACHINE_AMD64.*IMAGE_FILE_DLL", headers)
  assert.same({ "KERNEL32.dll", "lua51.dll", "msvcrt.dll" }, all(headers, "Name: (%S+)"))
  local from_host = all(headers:match("Name: lua51.dll(.-)}"), "Symbol: (%S+)")
  return all(tool("llvm-readobj --coff-exports"), "Name: (%S+)"), from_host
end

describe("the zip", function()
  local scratch
  lazy_setup(function()
    scratch = zip.game("game")
  end)
  lazy_teardown(function()
    scratch:remove()
  end)

  it("is one folder, with every Lua file as it is in the checkout", function()
    assert.equal("anim\n", scratch:must("unzip -Z1 anim.zip | cut -d/ -f1 | uniq"))
    local differences = process.run("LC_ALL=C diff -r lua/anim " .. process.quote(scratch.path .. "/game/anim"))
    assert.equal("bin\ndkjson.lua\nlicenses\n", (differences:gsub("Only in [^\n]*/game/anim: ", "")))
  end)

  it("has the web module", function()
    local names = "anim-simd128.wasm anim.js anim.wasm boot.lua index.html licenses.txt mends.js page.js "
    assert.equal(names, (scratch:must("LC_ALL=C ls game/anim/bin/web"):gsub("\n", " ")))
    assert.matches("^%zasm.*luaopen_anim_core", files.read(scratch.path .. "/game/anim/bin/web/anim.wasm"))
  end)

  it("has the licence of each thing in it", function()
    for name in ("anim cglm dkjson expat luaexpat luajit mingw-w64"):gmatch("%S+") do
      assert.matches("Copyright", files.read(("%s/game/anim/licenses/%s.txt"):format(scratch.path, name)))
    end
  end)

  for system, cpu in ("linux-x64 linux-arm64 macos-x64 macos-arm64 windows-x64"):gmatch("(%w+)%-(%w+)") do
    for _, module in ipairs({ "core", "lxp" }) do
      local file = ("bin/%s-%s/anim_%s.%s"):format(system, cpu, module, system == "windows" and "dll" or "so")
      it(("has %s, which needs only its system and LuaJIT"):format(file), function()
        local exports, from_host = FORMATS[system](function(command)
          return scratch:must(command .. " game/anim/" .. file)
        end, cpu)
        local others = {}
        for _, name in ipairs(exports) do
          others[#others + 1] = not (module == "core" and name:find("^anim_")) and name or nil
        end
        assert.same({ "luaopen_anim_" .. module }, others)
        assert.is_true(#from_host > 10)
        for _, name in ipairs(from_host) do
          assert(LUA_API[name], name .. " is in neither LuaJIT nor the system")
        end
      end)
    end
  end
end)
