# Reads one run's TAP log, given its `name` and exit `status`. Prints its failures and a summary,
# and writes "passed failed" to the file `counts`.
/^ok [0-9]+ - # SKIP/ { pending++; last = $0; others = ""; failing = 0; next }
/^ok [0-9]+ / { passed++; last = $0; others = ""; failing = 0; next }
/^not ok [0-9]+ / {
  failed++; last = $0; others = ""; failing = 1
  sub(/^not ok [0-9]+ - /, "")
  printf "\nFAILED (%s): %s\n", name, $0
  next
}
/^1\.\.[0-9]+$/ { finished = 1; failing = 0; next }
failing && /^#/ { print "   " substr($0, 2); next }
{ others = others "    " $0 "\n" }

END {
  # A crash, a leak, a time-out and a run of no specs leave no "not ok" of their own.
  if (!finished || status > 1 || (status != 0 && !failed) || passed + failed + pending == 0) {
    failed++
    printf "\nFAILED (%s): the run ended with status %d, after: %s\n", name, status, last ? last : "no spec"
  }
  if (failed) print others
  printf "%-28s %5d ok, %d not ok, %d pending\n", name, passed, failed, pending
  print passed + 0, failed + 0 > counts
}
