/* Reading an easing's name: ours, another library's spelling of it, or CSS's. */
#include "core/ease/ease.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/spelling.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST = 48, FORMS = 3, SPELLINGS = 4, MOST_STEPS = 1000000000 };

#define NAMES(name, alias) #name "_in", #name "_out", #name "_in_out",
const char *const anim_ease_names[ANIM_EASE_NAMED] = {"linear", ANIM_EASE_FAMILIES(NAMES)};

#define FAMILY(name, alias) {#name, #alias},
static const char *const families[][2] = {ANIM_EASE_FAMILIES(FAMILY)};
static const char *const forms[FORMS] = {"in", "out", "inout"};

static const struct {
  const char *name;
  anim_ease ease;
} keywords[] = {
    {"linear", {ANIM_EASE_LINEAR, {0}}},
    {"ease", {ANIM_EASE_BEZIER, {0.25, 0.1, 0.25, 1}}},
    {"ease-in", {ANIM_EASE_BEZIER, {0.42, 0, 1, 1}}},
    {"ease-out", {ANIM_EASE_BEZIER, {0, 0, 0.58, 1}}},
    {"ease-in-out", {ANIM_EASE_BEZIER, {0.42, 0, 0.58, 1}}},
    {"step-start", {ANIM_EASE_STEPS, {1, 1, 1}}},
    {"step-end", {ANIM_EASE_STEPS, {1, 0, 1}}},
};

static const struct {
  const char *name;
  int at_start, at_end;
} jump_terms[] = {{"jump-end", 0, 1},  {"jump-start", 1, 0}, {"jump-none", 0, 0},
                  {"jump-both", 1, 1}, {"end", 0, 1},        {"start", 1, 0}};

/* A name in lower case with its separators dropped, which is how spellings are compared. One that
   is too long to be a name comes out empty. */
typedef struct word {
  char text[LONGEST];
} word;

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static word squeeze(const char *at, const char *end) {
  word out = {""};
  for (size_t length = 0; at < end; at++) {
    if (is_space(*at) || *at == '_' || *at == '-' || *at == '.')
      continue;
    if (length == LONGEST - 1)
      return (word){""};
    out.text[length++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
  }
  return out;
}

static word squeeze_all(const char *name) { return squeeze(name, name + strlen(name)); }
static bool spells(const word *typed, const char *name) {
  return strcmp(typed->text, squeeze_all(name).text) == 0;
}

/* "easeOutQuad" and "Quad.easeOut" both have an "ease" that says nothing. */
static word without_ease(word name) {
  char *ease = strstr(name.text, "ease");
  if (ease)
    memmove(ease, ease + 4, strlen(ease + 4) + 1);
  return name;
}

/* A family's short or long name, before or after the form. */
static word spelling(int kind, int which) {
  const char *family = families[(kind - 1) / FORMS][which / 2], *form = forms[(kind - 1) % FORMS];
  word out;
  (void)snprintf(out.text, sizeof out.text, "%s%s", which % 2 ? form : family,
                 which % 2 ? family : form);
  return out;
}

static bool is_closer(anim_guess *guess, const char *candidate) {
  const size_t before = guess->distance;
  anim_guess_offer(guess, candidate);
  return guess->distance < before;
}

/* Our name for what a wrong one most likely meant, or NULL. */
static const char *nearest(const word *typed) {
  const word bare = without_ease(*typed);
  const char *best = NULL;
  anim_guess guess = {.word = bare.text, .distance = SIZE_MAX};
  for (int kind = 1; kind < ANIM_EASE_NAMED; kind++) {
    for (int which = 0; which < SPELLINGS; which++)
      if (is_closer(&guess, spelling(kind, which).text))
        best = anim_ease_names[kind];
    if ((kind - 1) % FORMS == 1 && is_closer(&guess, families[(kind - 1) / FORMS][0]))
      best = anim_ease_names[kind];
  }
  guess.word = typed->text;
  for (size_t i = 0; i < ANIM_COUNT(keywords); i++)
    if (is_closer(&guess, squeeze_all(keywords[i].name).text))
      best = keywords[i].name;
  if (is_closer(&guess, "cubicbezier"))
    best = "cubic-bezier(x1, y1, x2, y2)";
  return is_closer(&guess, "steps") ? "steps(count)" : best;
}

static anim_status unknown(const char *name, const word *typed, anim_error *err) {
  const char *meant = nearest(typed);
  if (meant)
    return anim_fail(err, ANIM_INVALID, "unknown easing \"%.60s\" (did you mean \"%s\"?)", name,
                     meant);
  return anim_fail(err, ANIM_INVALID, "unknown easing \"%.60s\"", name);
}

/* Some libraries give "linear" a form too, such as "Linear.None", though all are the same line. */
static bool spells_linear(const word *bare) {
  static const char *const names[] = {"linear",     "linear none",   "linear in",
                                      "linear out", "linear in out", "in linear",
                                      "out linear", "in out linear"};
  for (size_t i = 0; i < ANIM_COUNT(names); i++)
    if (spells(bare, names[i]))
      return true;
  return false;
}

static anim_status read_name(const char *name, anim_ease *out, anim_error *err) {
  const word typed = squeeze_all(name), bare = without_ease(typed);
  for (size_t i = 0; i < ANIM_COUNT(keywords); i++) {
    if (i == 0 ? spells_linear(&bare) : spells(&typed, keywords[i].name)) {
      *out = keywords[i].ease;
      return ANIM_OK;
    }
  }
  for (int kind = 1; kind < ANIM_EASE_NAMED; kind++) {
    for (int which = 0; which < SPELLINGS; which++) {
      if (strcmp(bare.text, spelling(kind, which).text) == 0) {
        *out = (anim_ease){kind, {0}};
        return ANIM_OK;
      }
    }
  }
  return unknown(name, &typed, err);
}

/* The text inside a CSS function's brackets. */
typedef struct arguments {
  const char *at, *end;
} arguments;

static void skip_spaces(arguments *args) {
  while (args->at < args->end && is_space(*args->at))
    args->at++;
}

static bool take_number(arguments *args, double *out) {
  skip_spaces(args);
  const char *after = anim_number_read(args->at, args->end, out);
  if (!after)
    return false;
  args->at = after;
  skip_spaces(args);
  return isfinite(*out);
}

static bool take_comma(arguments *args) { return args->at < args->end && *args->at++ == ','; }

/* Each of these two gives the cause of a failure, or NULL. */
static const char *read_bezier(arguments args, anim_ease *out) {
  static const char shape[] = "expected four finite numbers: cubic-bezier(x1, y1, x2, y2)";
  double *p = out->parameters;
  out->kind = ANIM_EASE_BEZIER;
  for (int i = 0; i < 4; i++)
    if ((i > 0 && !take_comma(&args)) || !take_number(&args, &p[i]))
      return shape;
  if (args.at != args.end)
    return shape;
  return p[0] >= 0 && p[0] <= 1 && p[2] >= 0 && p[2] <= 1 ? NULL : "x1 and x2 must be from 0 to 1";
}

static const char *read_steps(arguments args, anim_ease *out) {
  double count;
  if (!take_number(&args, &count) || count < 1 || count > MOST_STEPS || count != floor(count))
    return "expected a whole number of steps from 1 to 1000000000";
  word term = {"end"};
  if (args.at != args.end)
    term = take_comma(&args) ? squeeze(args.at, args.end) : (word){""};
  for (size_t i = 0; i < ANIM_COUNT(jump_terms); i++) {
    if (spells(&term, jump_terms[i].name)) {
      const double jumps = count - 1 + jump_terms[i].at_start + jump_terms[i].at_end;
      *out = (anim_ease){ANIM_EASE_STEPS, {count, jump_terms[i].at_start, jumps}};
      return jumps > 0 ? NULL : "jump-none needs at least 2 steps";
    }
  }
  return "after the count, expected a comma and jump-start, jump-end, jump-none, jump-both, start "
         "or end";
}

anim_status anim_ease_parse(const char *name, anim_ease *out, anim_error *err) {
  const char *open = strchr(name, '(');
  if (!open)
    return read_name(name, out, err);
  const word function = squeeze(name, open);
  const bool is_steps = spells(&function, "steps");
  if (!is_steps && !spells(&function, "cubic-bezier"))
    return unknown(name, &function, err);

  arguments args = {open + 1, name + strlen(name) - 1};
  while (is_space(*args.end))
    args.end--;
  anim_ease ease = {0};
  const char *cause = "expected \")\" at the end";
  if (*args.end == ')')
    cause = is_steps ? read_steps(args, &ease) : read_bezier(args, &ease);
  if (cause)
    return anim_fail(err, ANIM_INVALID, "in \"%.80s\": %s", name, cause);
  *out = ease;
  return ANIM_OK;
}
