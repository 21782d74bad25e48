/* A polynomial is monotonic between the roots of its derivative, so each such stretch holds at most
   one of its own. Working up from the last derivative therefore misses none. */
#include "core/path/cubic.h"

#include <string.h>

enum { MAX_STEPS = 64 };
static const double CLOSE = 1e-15;

static double evaluate(const double *c, int degree, double u) {
  double value = c[degree];
  for (int i = degree - 1; i >= 0; i--)
    value = value * u + c[i];
  return value;
}

/* Newton's steps, and bisection where one would leave the bracket. */
static double refine(const double *c, const double *slope, int degree, double low, double high) {
  const int rising = evaluate(c, degree, low) < 0;
  double u = (low + high) / 2;
  for (int step = 0; step < MAX_STEPS && high - low > CLOSE; step++) {
    const double value = evaluate(c, degree, u);
    if (value == 0)
      break;
    if ((value < 0) == rising)
      low = u;
    else
      high = u;
    const double next = u - value / evaluate(slope, degree - 1, u);
    if (fabs(next - u) <= CLOSE)
      break;
    u = next > low && next < high ? next : (low + high) / 2;
  }
  return u;
}

int path_roots(const double *coefficients, int degree, double *out) {
  double derivatives[POLYNOMIAL_MAX_DEGREE + 1][POLYNOMIAL_MAX_DEGREE + 1] = {0}; /* by degree */
  memcpy(derivatives[degree], coefficients, (size_t)(degree + 1) * sizeof(double));
  for (int level = degree; level > 0; level--)
    for (int i = 0; i < level; i++)
      derivatives[level - 1][i] = (i + 1) * derivatives[level][i + 1];

  int count = 0;
  for (int level = 1; level <= degree; level++) {
    const double *c = derivatives[level];
    const int turns = count;
    double low = 0;
    count = 0;
    for (int i = 0; i <= turns; i++) {
      const double high = i < turns ? out[i] : 1;
      if ((evaluate(c, level, low) < 0) != (evaluate(c, level, high) < 0))
        out[count++] = refine(c, derivatives[level - 1], level, low, high);
      low = high;
    }
  }
  return count;
}
