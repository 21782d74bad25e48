#include "core/base/spelling.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edits(const char *a, size_t m, const char *b, size_t n) {
  size_t rows[3][LONGEST + 1] = {{0}};
  for (size_t i = 0; i <= m; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    for (size_t j = 0; j <= n; j++) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      const size_t change = above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
      row[j] = least(change, least(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = least(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[m % 3][n];
}

void anim_guess_offer(anim_guess *guess, const char *candidate) {
  const size_t m = strlen(guess->word), n = strlen(candidate);
  if (m > LONGEST || n > LONGEST)
    return;
  const size_t distance = edits(guess->word, m, candidate, n);
  if (distance > 1 + m / 4 || distance >= m || (guess->hint[0] && distance >= guess->distance))
    return;
  guess->distance = distance;
  (void)snprintf(guess->hint, sizeof guess->hint, " (did you mean \"%s\"?)", candidate);
}
