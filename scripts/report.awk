# Reads the log that spec_log.lua wrote for one run, given its `name` and exit `status`. Prints its
# failures and a summary, and writes "passed failed" to the file `counts`.
function rest() { return substr($0, length($1) + 2) }

$1 == "@running" { last = rest(); others = ""; next }
$1 == "@ended" { passed += $2 == "success"; pending += $2 == "pending"; next }
$1 == "@failed" { failed++; printf "\nFAILED (%s): %s\n", name, rest(); next }
$1 == "@because" { print "    " rest(); next }
$1 == "@finished" { finished = 1; next }
{ others = others "    " $0 "\n" }

END {
  # A crash, a leak and a time-out report no failure of their own. Busted fails a run of no specs,
  # which is no fault here: a file's specs may all be for other configurations.
  empty = finished && last == "" && !failed && status <= 1 && others !~ /Sanitizer/
  if (!empty && (!finished || status != 0 && !failed || status > 1)) {
    failed++
    printf "\nFAILED (%s): it ended with status %d. The last spec to start: %s\n", name, status, last
  }
  if (failed) print others
  printf "%-28s %5d ok, %d not ok, %d pending\n", name, passed, failed, pending
  print passed + 0, failed + 0 > counts
}
