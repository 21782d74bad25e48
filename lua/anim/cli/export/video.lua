-- Writes MP4 and WebM, by sending raw frames to ffmpeg. Private.
local root = (...):match("^(.*)%.cli%.export%.[^.]*$")
local new_child = require(root .. ".cli.export.child")
local output = require(root .. ".cli.export.output")
local sound = require(root .. ".cli.export.sound")
local uv = require(root .. ".cli.system").need_luv()

local FORMATS = {
  mp4 = {
    video = "-c:v libx264 -crf 18 -movflags +faststart",
    audio = "-c:a aac -b:a 192k",
    even = true, -- H.264 with halved colour has no odd sizes
  },
  webm = {
    video = "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
    audio = "-c:a libopus -b:a 160k",
  },
}

-- Players guess at the colours of a file with no tags, and each guesses in its own way.
-- ffmpeg 7 and later take the tags from the frames, and older ones from the options.
local COLOR_FILTERS = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
  .. "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
local COLOR_TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

-- Some versions of ffmpeg say these, and then exit with 0.
local WRITE_FAILURES = { "Error writing trailer", "Error closing file", "No space left", "File too large" }

---@param size [integer, integer]
---@param even? boolean
---@return string graph that makes [picture], with its last row or column twice if need be
local function picture_filters(size, even)
  local right, bottom = even and size[1] % 2 or 0, even and size[2] % 2 or 0
  local padding = ("format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,"):format(
    right,
    bottom,
    right,
    bottom
  )
  return "[0:v]" .. (right + bottom > 0 and padding or "") .. COLOR_FILTERS .. "[picture]"
end

---@param job anim.CliJob
---@param path string
---@return string[]
local function command_line(job, path)
  local scene, format, words = job.scene, FORMATS[job.format], { os.getenv("ANIM_FFMPEG") or "ffmpeg" }
  local function add(options, last)
    for word in options:gmatch("%S+") do
      words[#words + 1] = word
    end
    words[#words + 1] = last
  end
  local _, numerator, denominator = scene.clock:rate()
  local rate = ("%.0f/%.0f"):format(numerator, denominator)
  add("-nostdin -v error -y -f rawvideo -pixel_format rgba -framerate", rate)
  add(("-video_size %dx%d -i pipe:0"):format(scene.size[1], scene.size[2]))
  local graph = picture_filters(scene.size, format.even)
  if scene.audio[1] then
    local files, mix = sound.mix(scene.audio, scene.clock:seconds(job.first), scene.clock:seconds(job.last + 1))
    for _, name in ipairs(files) do
      -- With its protocol given, no colon or dash in a name means anything.
      add("-i", "file:" .. name)
    end
    graph = graph .. ";" .. mix
  end
  add("-filter_complex", graph)
  add(("-map [picture] %s %s -r"):format(format.video, COLOR_TAGS), rate)
  add(scene.audio[1] and "-map [sound] " .. format.audio or "")
  add("-map_metadata -1 -map_chapters -1 -f " .. job.format, "file:" .. path)
  return words
end

---Waits for ffmpeg, and raises unless all went well.
---@param ffmpeg anim.CliChild
---@param name string
---@param path string what it was told to write
---@param fed boolean whether it took every frame
local function finish(ffmpeg, name, path, fed)
  ffmpeg:finish()
  local status, signal, log = ffmpeg.status, ffmpeg.signal, ffmpeg.log
  local failed = status ~= 0 or signal ~= 0 or not fed
  for _, text in ipairs(WRITE_FAILURES) do
    failed = failed or log:find(text, 1, true) ~= nil
  end
  if signal == uv.constants.SIGXFSZ then
    output.fail(name, "File too large")
  elseif failed then
    local how = signal ~= 0 and ("was ended by signal %d"):format(signal)
      or status ~= 0 and ("failed with status %d"):format(status)
      or "did not finish"
    local said = log:gsub("file:" .. path:gsub("%p", "%%%0"), (name:gsub("%%", "%%%%"))):gsub("%s+$", "")
    -- ffmpeg says this with all of our filters, and with no file's name.
    said = said:find("matches no streams", 1, true) and "one of the scene's audio files has no sound in it" or said
    output.fail(name, "ffmpeg " .. how .. (said == "" and "" or ":\n\t" .. said:gsub("[\r\n]+", "\n\t")))
  end
end

---@param job anim.CliJob
---@param path string
---@return anim.CliChild
local function start(job, path)
  local words = command_line(job, path)
  local ffmpeg, cause, missing = new_child(words)
  if missing then
    local advice = "Install ffmpeg, or write a .gif or .png, which need none."
    output.fail(job.name, ("%s was not found. %s"):format(words[1], advice))
  end
  return ffmpeg or output.fail(job.name, ("cannot start %s: %s"):format(words[1], cause))
end

---@param job anim.CliJob
return function(job)
  output.check(job.name)
  output.replace(job.name, function(path)
    local ffmpeg = start(job, path)
    local ok, problem = pcall(function()
      for _, pixels in job.frames("opaque") do
        if not ffmpeg:feed(pixels) then
          finish(ffmpeg, job.name, path, false)
        end
      end
      finish(ffmpeg, job.name, path, true)
    end)
    ffmpeg:kill()
    return ok or error(problem, 0)
  end)
end
