-- The calls that the manual means for every frame. Each subject's `make` gives them by name, as
-- functions of a count. `uncompiled` names those round which a loop need not compile, and says why.
-- `large` marks calls with loops of their own, which may need more than one trace.
local subjects = {}
for _, part in ipairs({ "time", "space", "bodies", "pictures" }) do
  for _, subject in ipairs(require("spec.support.frame." .. part)) do
    subjects[#subjects + 1] = subject
  end
end
return subjects
