/* A piece can enter or leave the ledge only where it crosses the line of the face or of the top. So
   between two such roots it is wholly inside or outside, and one point tells which. */
#include "core/climb/ledge.h"
#include "core/path/path.h"

#include <string.h>

enum { MAX_CROSSINGS = 6 };

static int crossings(const double *cubic, double level, double *out) {
  const double shifted[] = {cubic[0] - level, cubic[1], cubic[2], cubic[3]};
  return path_roots(shifted, 3, out);
}

static void sort(double *values, int count) {
  for (int i = 1; i < count; i++) {
    const double value = values[i];
    int at = i;
    for (; at > 0 && values[at - 1] > value; at--)
      values[at] = values[at - 1];
    values[at] = value;
  }
}

/* Gives whether the curve enters the ledge, and if so the point where it first does. */
static bool enters(const double *curve, double *where) {
  const double *x = curve, *y = curve + CUBIC_TERMS;
  const double face = LEDGE_FACE + LEDGE_GRAZE, top = 1 - LEDGE_GRAZE;
  double cuts[MAX_CROSSINGS + 2] = {0};
  int count = 1;
  count += crossings(x, face, cuts + count);
  count += crossings(y, top, cuts + count);
  sort(cuts, count);
  cuts[count] = 1;
  for (int i = 0; i < count; i++) {
    const double middle = (cuts[i] + cuts[i + 1]) / 2;
    if (cubic_at(x, middle) > face && cubic_at(y, middle) < top) {
      where[0] = cubic_at(x, cuts[i]);
      where[1] = cubic_at(y, cuts[i]);
      return true;
    }
  }
  return false;
}

/* A piece that takes no time counts as the line between its ends. */
static void swept_curve(const anim_path *path, size_t piece, double *out) {
  const double *curve = path_piece(path, piece), *next = path_piece(path, piece + 1);
  memcpy(out, curve, 2 * CUBIC_TERMS * sizeof *out);
  if (path->times[piece] > path->times[piece - 1])
    return;
  for (size_t at = 0; at < 2 * CUBIC_TERMS; at += CUBIC_TERMS)
    cubic_from_bezier((const double[]){curve[at], next[at]}, 1, out + at);
}

static anim_shown rounded(double value) { return anim_show(round(value * 1e6) / 1e6); }

anim_status ledge_check_clear(const anim_path *path, anim_error *err) {
  ANIM_TRY(path_check_area(path, err));
  ANIM_TRY(path_check_flat(path, err));
  for (size_t piece = 1; piece < path->count; piece++) {
    double curve[2 * CUBIC_TERMS], where[2];
    swept_curve(path, piece, curve);
    if (enters(curve, where))
      return anim_fail(err, ANIM_INVALID,
                       "the feet enter the ledge at {%s, %s}, between the times %s and %s; "
                       "past x = 0.5 they must stay at y >= 1",
                       rounded(where[0]).text, rounded(where[1]).text,
                       rounded(path->times[piece - 1]).text, rounded(path->times[piece]).text);
  }
  return ANIM_OK;
}
