-- `anim web`, up to the files that it writes. `make test-web` runs this.
local command = require "spec.support.command"
local manual = require "spec.support.manual"
local process = require "spec.support.process"
local web = require "spec.support.web"

local SITE = "anim-simd128.wasm anim.js anim.wasm boot.lua game.love index.html licenses.txt"
  .. " love.js love.js-license.txt love.wasm mends.js page.js"

describe("anim web", function()
  local place
  before_each(function()
    place = command.place()
    place:ok("mkdir game && echo 'print(1)' >game/main.lua")
  end)
  after_each(function()
    place:remove()
  end)

  -- The game's own files in a site.
  local function packed(site)
    return (place:ok(("unzip -Z1 %s/game.love | grep -v 'anim/' | LC_ALL=C sort"):format(site)):gsub("\n", " "))
  end

  it("writes a folder, writes it again, and leaves nothing else", function()
    place:ok("TMPDIR=$PWD anim web game -o out/site && touch game/new.txt && TMPDIR=$PWD anim web game -o out/site")
    assert.same({ "game out", "site", SITE }, { place:list(), place:list("out"), place:list("out/site") })
    assert.same({ "main.lua new.txt", "main.lua new.txt " }, { place:list("game"), packed("out/site") })
  end)

  it("makes a zip with index.html at its top from a .love, and leaves an earlier site out of the game", function()
    place:ok("cd game && zip -q ../a.love main.lua && cd .. && anim web a.love -o game/itch.zip")
    place:ok("anim web game -o game/itch.zip && unzip -q game/itch.zip -d site")
    assert.same({ SITE, "main.lua " }, { place:list("site"), packed("site") })
  end)

  it("runs the manual's sample", function()
    place:ok("ln -s ../bin ../examples . && set -e\n" .. manual.find("docs/web.md", "anim web").code)
    assert.same({ SITE, SITE }, { place:list("site"), place:list("story") })
    assert.matches("<title>Festival night<", place:read("story/index.html"))
  end)

  it("keeps a title, and a file's name, as text", function()
    local name = [[-<b a="1">'%1 $(touch x) & é]]
    local html = [[<title>-&#60;b a=&#34;1&#34;&#62;&#39;%1 $(touch x) &#38; é</title>]]
    place:write("game/" .. name, "")
    place:ok("mv game ./" .. process.quote(name))
    assert.equal(0, (place:run("web", "-o", "named", "--", name)))
    assert.equal(0, (place:run("web", "--title=" .. name, "-o", "titled", "--", name)))
    assert.matches(html, place:read("named/index.html"), 1, true)
    assert.matches(html, place:read("titled/index.html"), 1, true)
    assert.equal(name .. " named titled", place:list())
    assert.matches([[-<b a="1">'%1 $(touch x) & ]], packed("named"), 1, true)
  end)

  it("never writes over the game, or among other files", function()
    place:ok("mkdir other && echo mine >other/index.html && ln -s game link && cd game && zip -q ../game.zip *")
    local before = place:ok("find . -type f | sort | xargs cksum")
    for _, name in ipairs({ "game", "link", ".", "game/../game/" }) do
      command.fails(1, { "replace its own source" }, place:run("web", "game", "-o", name))
    end
    command.fails(1, { "replace its own source" }, place:run("web", "game.zip", "-o", "game.zip"))
    command.fails(1, { "does not exist" }, place:run("web", "game", "-o", "new/../game"))
    command.fails(1, { "other files", "index.html" }, place:run("web", "game", "-o", "other"))
    command.fails(1, { "not a zip from" }, place:run("web", "game", "-o", "game.zip"))
    command.fails(1, { "it is a file" }, place:run("web", "game", "-o", "game/main.lua"))
    command.fails(2, { "--output" }, place:run("web", "game", "-o", "game.love"))
    assert.equal(before, place:ok("find . -type f | sort | xargs cksum"))
    place:ok("anim web game -o site && touch site/notes.txt")
    command.fails(1, { "other files", "notes.txt" }, place:run("web", "game", "-o", "site"))
  end)

  it("publishes no hidden file, and nothing from outside the game", function()
    place:ok("mkdir game/.git && touch game/.git/config game/.env game/x.so secret && ln -s ../secret game/out")
    place:ok("ln -s .env game/hidden && ln -s main.lua game/same.lua && ln -s . game/loop")
    local status, _, complaint = place:run("web", "game", "-o", "site")
    assert.same({ 0, "main.lua same.lua " }, { status, packed("site") })
    assert.matches("hidden is left out.*out is left out.*x.so is left out", complaint)
  end)

  it("says what is wrong with its input, and writes nothing", function()
    place:ok("mkdir empty && printf 'PK\\3\\4 broken' >bad.love && echo 'return { fps = -1 }' >bad.lua")
    command.fails(1, { "no main.lua" }, place:run("web", "empty", "-o", "site"))
    command.fails(1, { "bad.love", "damaged" }, place:run("web", "bad.love", "-o", "site"))
    command.fails(1, { "bad.lua", "fps" }, place:run("web", "bad.lua", "-o", "site"))
    command.fails(1, { "give the game's folder" }, place:run("web", "game/main.lua", "-o", "site"))
    command.fails(1, { "missing" }, place:run("web", "missing", "-o", "site"))
    assert.equal("bad.love bad.lua empty game", place:list())
  end)

  it("refuses any other love.js by name", function()
    for _, name in ipairs({ "love.js", "love.wasm" }) do
      place:ok(("rm -rf other && cp -R %s/love.js other && echo >>other/%s"):format(process.quote(web.built), name))
      local expected = { "other/" .. name .. ": this is not love.js 11.4.1" }
      command.fails(1, expected, place:run("web", "game", "-o", "site", "--love-js", "other"))
    end
    assert.equal("game other", place:list())
  end)

  it("works from an installed copy, which says what it lacks", function()
    local install = "unset MAKEFLAGS; make -s -C %s install BUILD=%s RUNTIMES=lua5.4 PREFIX=$PWD/prefix"
    assert.equal(0, (place:shell(install:format(process.quote(command.checkout), process.quote(process.build)))))
    place:ok("prefix/bin/anim web game -o site && mv prefix/share/lua/5.4/anim/bin parts")
    assert.equal(SITE, place:list("site"))
    command.fails(1, { "no web module", "drop-in" }, place:shell("prefix/bin/anim web game -o site"))

    -- As a rock has it: the module comes from the game's drop-in folder.
    place:ok("mkdir game/lib && cp -R prefix/share/lua/5.4/anim game/lib && mkdir game/lib/anim/bin")
    place:ok("mv parts/web game/lib/anim/bin")
    command.fails(1, { "npm install love.js@11.4.1" }, place:shell("prefix/bin/anim web game -o site"))
    place:ok("prefix/bin/anim web game -o site --love-js parts/love.js")
    assert.matches("\nlib/anim/library.7z\n", place:ok("unzip -Z1 site/game.love"), 1, true)

    -- A module that is out of date is not installed, and the one before it goes.
    local command_line = install:format(process.quote(command.checkout), process.quote(process.build))
    assert.equal(0, (place:shell(("%s && %s WEB_LUA=missing"):format(command_line, command_line))))
    assert.equal("", place:ok("find prefix -name '*.wasm'"))
  end)
end)
