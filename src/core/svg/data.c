/* The grammar of SVG path data. */
#include "core/svg/data.h"

#include "core/base/number.h"
#include "core/svg/pen.h"

#include <stdio.h>

enum { MOST_ARGUMENTS = 7, LOWER_CASE = 'a' - 'A' };

/* By capital letter: x and y are coordinates, n is another number, and f is a flag. */
static const char *const ARGUMENTS['Z' + 1] = {
    ['M'] = "xy",   ['L'] = "xy",   ['H'] = "x",  ['V'] = "y",       ['C'] = "xyxyxy",
    ['S'] = "xyxy", ['Q'] = "xyxy", ['T'] = "xy", ['A'] = "nnnffxy", ['Z'] = ""};

typedef struct reader {
  const char *at, *end;
  const char *error_at; /* where an error lies */
  svg_pen *pen;
  char letter;       /* the command in force, as written */
  int degree;        /* of the last segment if it was a Bézier curve, else 0 */
  svg_point control; /* that curve's last control point */
} reader;

static char next(const reader *in) { return (char)(in->at < in->end ? *in->at : 0); }

static char capital(char c) { return (char)(c >= 'a' && c <= 'z' ? c - LOWER_CASE : c); }

static const char *arguments_of(char letter) {
  const unsigned char index = (unsigned char)capital(letter);
  return index < ANIM_COUNT(ARGUMENTS) ? ARGUMENTS[index] : NULL;
}

static bool starts_number(char c) {
  return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+';
}

static void skip_spaces(reader *in) {
  for (char c = next(in); c == ' ' || (c >= '\t' && c <= '\r'); c = next(in))
    in->at++;
}

static void skip_separator(reader *in) {
  skip_spaces(in);
  if (next(in) == ',') {
    in->at++;
    skip_spaces(in);
  }
}

static anim_shown show_next(const reader *in) {
  anim_shown shown = {"the end"};
  const unsigned char c = (unsigned char)next(in);
  if (c >= ' ' && c <= '~')
    (void)snprintf(shown.text, sizeof shown.text, "\"%c\"", c);
  else if (in->at < in->end)
    (void)snprintf(shown.text, sizeof shown.text, "the byte 0x%02X", c);
  return shown;
}

static anim_status expected(reader *in, const char *what, anim_error *err) {
  in->error_at = in->at;
  return anim_fail(err, ANIM_INVALID, "expected %s, got %s", what, show_next(in).text);
}

static anim_status lacks_argument(reader *in, const char *what, anim_error *err) {
  char phrase[48];
  (void)snprintf(phrase, sizeof phrase, "%s for \"%c\"", what, in->letter);
  return expected(in, phrase, err);
}

/* A flag is one character, and needs nothing between it and what follows. */
static anim_status read_flag(reader *in, double *out, anim_error *err) {
  if (next(in) != '0' && next(in) != '1')
    return lacks_argument(in, "a flag (0 or 1)", err);
  *out = *in->at++ == '1';
  return ANIM_OK;
}

static anim_status read_number(reader *in, double *out, anim_error *err) {
  const char *after = anim_number_read(in->at, in->end, out);
  if (!after)
    return lacks_argument(in, "a number", err);
  if (!isfinite(*out)) {
    in->error_at = in->at;
    return anim_fail(err, ANIM_INVALID, "the number is too large");
  }
  in->at = after;
  return ANIM_OK;
}

/* Coordinates come out absolute. */
static anim_status read_arguments(reader *in, double *out, anim_error *err) {
  const svg_point origin = in->letter == capital(in->letter) ? (svg_point){0, 0} : in->pen->at;
  for (const char *kind = arguments_of(in->letter); *kind; kind++, out++) {
    ANIM_TRY(*kind == 'f' ? read_flag(in, out, err) : read_number(in, out, err));
    if (*kind == 'x' || *kind == 'y')
      *out += *kind == 'x' ? origin.x : origin.y;
    skip_separator(in);
  }
  return ANIM_OK;
}

/* The first control point of S or T, which mirrors that of a curve of its own kind. */
static svg_point reflection(const reader *in, int degree) {
  const svg_point at = in->pen->at;
  return in->degree == degree ? (svg_point){2 * at.x - in->control.x, 2 * at.y - in->control.y}
                              : at;
}

static anim_status curve(reader *in, const svg_point *points, int degree, anim_error *err) {
  in->degree = degree;
  in->control = points[degree - 1];
  return svg_pen_draw(in->pen, points, degree, err);
}

static anim_status obey(reader *in, const double *v, anim_error *err) {
  svg_pen *pen = in->pen;
  const svg_point first = {v[0], v[1]}, second = {v[2], v[3]}, third = {v[4], v[5]};
  const svg_point for_s = reflection(in, 3), for_t = reflection(in, 2);
  in->degree = 0;
  switch (capital(in->letter)) {
  case 'M':
    svg_pen_move(pen, first);
    in->letter = in->letter == 'M' ? 'L' : 'l';
    return svg_pen_check(pen, first, err);
  case 'L':
    return svg_pen_draw(pen, &first, 1, err);
  case 'H':
    return svg_pen_draw(pen, &(svg_point){v[0], pen->at.y}, 1, err);
  case 'V':
    return svg_pen_draw(pen, &(svg_point){pen->at.x, v[0]}, 1, err);
  case 'C':
    return curve(in, (svg_point[]){third, first, second}, 3, err);
  case 'S':
    return curve(in, (svg_point[]){second, for_s, first}, 3, err);
  case 'Q':
    return curve(in, (svg_point[]){second, first}, 2, err);
  case 'T':
    return curve(in, (svg_point[]){first, for_t}, 2, err);
  case 'A':
    return svg_pen_arc(pen, &(svg_arc){v[0], v[1], v[2], v[3] != 0, v[4] != 0, {v[5], v[6]}}, err);
  default:
    return svg_pen_close(pen, err);
  }
}

static anim_status read_commands(reader *in, anim_error *err) {
  skip_spaces(in);
  if (capital(next(in)) != 'M')
    return expected(in, "\"M\" or \"m\" to start the path", err);
  while (in->at < in->end) {
    in->error_at = in->at;
    if (arguments_of(next(in))) {
      in->letter = *in->at++;
      skip_spaces(in);
    } else if (!starts_number(next(in)) || capital(in->letter) == 'Z') {
      return expected(in, "a command (one of MLHVCSQTAZ)", err);
    }
    double values[MOST_ARGUMENTS] = {0};
    ANIM_TRY(read_arguments(in, values, err));
    ANIM_TRY(obey(in, values, err));
  }
  return svg_pen_finish(in->pen, err);
}

static anim_status trace(const char *data, size_t size, svg_pen *pen, anim_error *err) {
  reader in = {.at = data, .end = data + size, .error_at = data, .pen = pen};
  anim_error cause;
  const anim_status status = read_commands(&in, &cause);
  return status == ANIM_OK ? ANIM_OK
                           : anim_fail(err, status, "character %zu: %s",
                                       (size_t)(in.error_at - data) + 1, cause.message);
}

anim_status svg_count_points(const char *data, size_t size, size_t *out, anim_error *err) {
  /* Whether a point is too far out depends on the matrix, and with this one none is. */
  static const double zero[6] = {0};
  svg_pen counter = {.matrix = zero};
  ANIM_TRY(trace(data, size, &counter, err));
  *out = counter.point_count;
  return ANIM_OK;
}

/* Reads twice: to check and count, so that bad data takes no memory, and then to fill. */
anim_status anim_svg_path(const char *data, size_t size, const double *matrix, anim_path **out,
                          anim_error *err) {
  static const double identity[] = {1, 0, 0, 1, 0, 0};
  svg_pen counter = {.matrix = matrix ? matrix : identity}, pen = counter;
  for (size_t i = 0; i < ANIM_COUNT(identity); i++)
    ANIM_TRY(anim_check_finite(pen.matrix[i], "matrix", err));
  ANIM_TRY(trace(data, size, &counter, err));
  ANIM_TRY(path_builder_new(counter.count, counter.point_count, &pen.builder, err));
  (void)trace(data, size, &pen, NULL);
  anim_path_opts opts = path_read_opts(NULL);
  opts.constant_pace = true;
  return path_builder_finish(&pen.builder, &opts, out, err);
}
