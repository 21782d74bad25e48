/* Guessing the word that a mistyped name meant. */
#ifndef ANIM_CORE_BASE_SPELLING_H
#define ANIM_CORE_BASE_SPELLING_H

#include <stddef.h>

/* Start from {.word = typed}, offer each right name, then read the hint. */
typedef struct anim_guess {
  const char *word;
  size_t distance;
  char hint[96]; /* ` (did you mean "x"?)`, or empty */
} anim_guess;

void anim_guess_offer(anim_guess *guess, const char *candidate);

#endif
