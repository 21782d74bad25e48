/* Reading an easing's name: ours, another library's spelling of it, or CSS's, with any arguments.
 */
#include "core/ease/ease.h"

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/spelling.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST = 48, SPELLINGS = 4, MOST_STEPS = 1000000000 };

#define DEFAULT_BOUNCE 0.5

#define NAMES(name, alias) #name "_in", #name "_out", #name "_in_out", #name "_out_in",
const char *const anim_ease_names[] = {"linear", ANIM_EASE_FAMILIES(NAMES) "spring", NULL};

#define FAMILY(name, alias) {#name, #alias, ANIM_EASE_##name##_in},
static const struct {
  const char *name, *alias;
  int kind; /* of its _in */
} families[] = {ANIM_EASE_FAMILIES(FAMILY)};

static const char *const forms[ANIM_FORMS] = {"in", "out", "inout", "outin"};

/* A curve is one form of one family, numbered family * ANIM_FORMS + form. */
enum { CURVES = ANIM_COUNT(families) * ANIM_FORMS };

static const char *curve_name(int curve) { return anim_ease_names[1 + curve]; }

static const struct {
  const char *name;
  anim_ease ease;
} keywords[] = {
    {"linear", {ANIM_EASE_LINEAR, {0}}},
    {"spring", {ANIM_EASE_SPRING, {DEFAULT_BOUNCE}}},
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
static word spelling(int curve, int which) {
  const int at = curve / ANIM_FORMS;
  const char *family = which / 2 ? families[at].alias : families[at].name;
  const char *form = forms[curve % ANIM_FORMS];
  word out;
  (void)snprintf(out.text, sizeof out.text, "%s%s", which % 2 ? form : family,
                 which % 2 ? family : form);
  return out;
}

/* The curve that a name spells, or -1. */
static int find_curve(const word *typed) {
  const word bare = without_ease(*typed);
  for (int curve = 0; curve < CURVES; curve++)
    for (int which = 0; which < SPELLINGS; which++)
      if (strcmp(bare.text, spelling(curve, which).text) == 0)
        return curve;
  return -1;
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
  for (int curve = 0; curve < CURVES; curve++) {
    for (int which = 0; which < SPELLINGS; which++)
      if (is_closer(&guess, spelling(curve, which).text))
        best = curve_name(curve);
    /* A family alone suggests its _out, but Ren'Py's "ease_quad" is an _in_out. */
    const int usual = strncmp(typed->text, "ease", 4) == 0 ? ANIM_FORM_IN_OUT : ANIM_FORM_OUT;
    if (curve % ANIM_FORMS == usual && is_closer(&guess, families[curve / ANIM_FORMS].name))
      best = curve_name(curve);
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
  static const char *const names[] = {"linear",        "linear none",   "linear in", "linear out",
                                      "linear in out", "linear out in", "in linear", "out linear",
                                      "in out linear", "out in linear"};
  for (size_t i = 0; i < ANIM_COUNT(names); i++)
    if (spells(bare, names[i]))
      return true;
  return false;
}

/* Ren'Py's "easein_quad" starts fast, where everyone else's "easeInQuad" starts slowly. Its sine
   curves have no family in their names. */
static anim_status refuse_renpy(const char *name, anim_error *err) {
  for (size_t i = 0; i < ANIM_COUNT(families); i++) {
    const bool plain = families[i].kind == ANIM_EASE_sine_in;
    for (int form = ANIM_FORM_IN; form <= ANIM_FORM_OUT; form++) {
      word theirs;
      (void)snprintf(theirs.text, sizeof theirs.text, "ease%s%s%s", forms[form], plain ? "" : "_",
                     plain ? "" : families[i].name);
      if (strcmp(name, theirs.text) == 0)
        return anim_fail(err, ANIM_INVALID,
                         "\"%s\" is ambiguous: write \"%s_%s\" for Ren'Py's curve of that name, or "
                         "\"%s_%s\" for what other libraries mean%s",
                         name, families[i].name, forms[!form], families[i].name, forms[form],
                         plain ? " (CSS's own has a hyphen)" : "");
    }
  }
  return ANIM_OK;
}

static anim_status read_name(const char *name, anim_ease *out, anim_error *err) {
  ANIM_TRY(refuse_renpy(name, err));
  const word typed = squeeze_all(name), bare = without_ease(typed);
  for (size_t i = 0; i < ANIM_COUNT(keywords); i++) {
    if (i == 0 ? spells_linear(&bare) : spells(&typed, keywords[i].name)) {
      *out = keywords[i].ease;
      return ANIM_OK;
    }
  }
  const int curve = find_curve(&typed);
  if (curve < 0)
    return unknown(name, &typed, err);
  const int kind = families[curve / ANIM_FORMS].kind, form = curve % ANIM_FORMS;
  *out = form == ANIM_FORM_OUT_IN ? (anim_ease){ANIM_EASE_OUT_IN, {kind}}
                                  : (anim_ease){kind + form, {0}};
  return ANIM_OK;
}

/* The text inside the brackets. */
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

/* Reads from 1 to `most` numbers with commas between. Gives their count, or 0 for other text. */
static int take_numbers(arguments args, int most, double *out) {
  for (int count = 1; count <= most && take_number(&args, out++); count++) {
    if (args.at == args.end)
      return count;
    if (!take_comma(&args))
      break;
  }
  return 0;
}

/* Each read_ function below gives the cause of a failure, or NULL. */
static const char *read_bezier(arguments args, anim_ease *out) {
  double *p = out->parameters;
  out->kind = ANIM_EASE_BEZIER;
  if (take_numbers(args, 4, p) != 4)
    return "expected four finite numbers: cubic-bezier(x1, y1, x2, y2)";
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

static const char *read_spring(arguments args, anim_ease *out) {
  double *bounce = out->parameters;
  out->kind = ANIM_EASE_SPRING;
  if (!take_numbers(args, 1, bounce) || *bounce < 0 || *bounce > 0.95)
    return "expected one number, the bounce, from 0 to 0.95";
  return NULL;
}

static const char *read_back(arguments args, int form, anim_ease *out) {
  double overshoot;
  if (!take_numbers(args, 1, &overshoot) || overshoot < 0 || overshoot > 100)
    return "expected one number, the overshoot, from 0 to 100";
  const double scale = form == ANIM_FORM_IN_OUT ? ANIM_OVERSHOOT_HALF_SCALE : 1;
  *out = (anim_ease){ANIM_EASE_BACK, {form, overshoot * scale}};
  return NULL;
}

static const char *read_elastic(arguments args, int form, anim_ease *out) {
  double p[] = {1, form == ANIM_FORM_IN_OUT ? ANIM_PERIOD_HALF : ANIM_PERIOD};
  if (!take_numbers(args, 2, p) || p[0] < 1 || p[0] > 100 || p[1] < 0.01 || p[1] > 100)
    return "expected an amplitude from 1 to 100, and optionally a period from 0.01 to 100";
  *out = (anim_ease){ANIM_EASE_ELASTIC, {form, p[0], p[1], acos(1 / p[0]) / (2 * M_PI)}};
  return NULL;
}

static const char *read_curve(arguments args, int curve, anim_ease *out) {
  switch (families[curve / ANIM_FORMS].kind) {
  case ANIM_EASE_back_in:
    return read_back(args, curve % ANIM_FORMS, out);
  case ANIM_EASE_elastic_in:
    return read_elastic(args, curve % ANIM_FORMS, out);
  default:
    return "of the families, only back and elastic take arguments";
  }
}

anim_status anim_ease_parse(const char *name, anim_ease *out, anim_error *err) {
  const char *open = strchr(name, '(');
  if (!open)
    return read_name(name, out, err);
  const word function = squeeze(name, open);
  const char *(*read)(arguments, anim_ease *) = spells(&function, "steps")          ? read_steps
                                                : spells(&function, "cubic-bezier") ? read_bezier
                                                : spells(&function, "spring")       ? read_spring
                                                                                    : NULL;
  const int curve = find_curve(&function);
  if (!read && curve < 0)
    return unknown(name, &function, err);

  arguments args = {open + 1, name + strlen(name) - 1};
  while (is_space(*args.end))
    args.end--;
  anim_ease ease = {0};
  const char *cause = "expected \")\" at the end";
  if (*args.end == ')')
    cause = read ? read(args, &ease) : read_curve(args, curve, &ease);
  if (cause)
    return anim_fail(err, ANIM_INVALID, "in \"%.80s\": %s", name, cause);
  *out = ease;
  return ANIM_OK;
}
