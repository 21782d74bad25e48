/* Elliptical arcs as cubics, with the corrections of SVG 2, appendix B.2.

   The ellipse is a stretched unit circle, on which the heading turns evenly and meets the chord's
   half way. Points are measured from the arc's start and not from its centre, which a huge radius
   would put too far away to be exact. */
#include "core/svg/pen.h"

/* A cubic over 30° strays by 4e-7 of the radius. That is under 1e-5 of its own length even round
   the tip of a thin ellipse. */
static const double WIDEST = M_PI / 6;

/* So that rounding gives a half or a quarter of a turn no extra piece. */
static const double SLACK = 1e-6;

typedef struct ellipse {
  svg_point axis;  /* the direction of rx */
  svg_point radii; /* as shares of the greater */
  svg_point chord; /* its direction on the unit circle */
} ellipse;

static svg_point turn(svg_point p, double cosine, double sine) {
  return (svg_point){p.x * cosine - p.y * sine, p.x * sine + p.y * cosine};
}

/* Goes from a point by a length and an angle to the chord, both as on the circle. */
static svg_point step(const ellipse *shape, svg_point from, double length, double angle) {
  const svg_point way = turn(shape->chord, cos(angle), sin(angle));
  const svg_point by = turn((svg_point){way.x * shape->radii.x, way.y * shape->radii.y},
                            shape->axis.x, shape->axis.y);
  return (svg_point){from.x + by.x * length, from.y + by.y * length};
}

anim_status svg_pen_arc(svg_pen *pen, const svg_arc *arc, anim_error *err) {
  const svg_point from = pen->at, to = arc->to;
  if (from.x == to.x && from.y == to.y)
    return ANIM_OK;
  if (arc->rx == 0 || arc->ry == 0)
    return svg_pen_draw(pen, &to, 1, err);
  ANIM_TRY(svg_pen_check(pen, to, err));

  const double tilt = fmod(arc->degrees, 360) * (M_PI / 180);
  const double greater = fmax(fabs(arc->rx), fabs(arc->ry));
  ellipse shape = {.axis = {cos(tilt), sin(tilt)},
                   .radii = {fabs(arc->rx) / greater, fabs(arc->ry) / greater}};
  const svg_point level =
      turn((svg_point){to.x - from.x, to.y - from.y}, shape.axis.x, -shape.axis.y);
  const svg_point chord = {level.x / shape.radii.x, level.y / shape.radii.y};
  const double span = hypot(chord.x, chord.y);
  if (!isfinite(span))
    return anim_fail(err, ANIM_INVALID, "an arc's radii of %s and %s are too unlike",
                     anim_show(arc->rx).text, anim_show(arc->ry).text);
  shape.chord = (svg_point){chord.x / span, chord.y / span};

  const double radius = fmax(greater, span / 2), least = asin(span / 2 / radius);
  const double half = arc->large ? M_PI - least : least, side = arc->sweep ? 1 : -1;
  const int count = (int)(2 * half / WIDEST - SLACK) + 1;
  const double each = 2 * half / count, handle = radius * (tan(each / 4) * 4 / 3);
  for (int i = 1; i <= count; i++) {
    const double turned = each * i;
    const svg_point end =
        i == count ? to
                   : step(&shape, from, radius * (2 * sin(turned / 2)), side * (turned / 2 - half));
    const svg_point points[] = {end, step(&shape, pen->at, handle, side * (turned - each - half)),
                                step(&shape, end, -handle, side * (turned - half))};
    ANIM_TRY(svg_pen_draw(pen, points, 3, err));
  }
  return ANIM_OK;
}
