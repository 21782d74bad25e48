/* Painting a triangle's share of one row of pixels. */
#ifndef ANIM_RENDER_ROW_H
#define ANIM_RENDER_ROW_H

#include "render/fill.h"

/* What is linear on the canvas: each of a corner's values times q, and then these. */
enum { RENDER_Q = RENDER_VALUES, RENDER_NEARNESS, RENDER_LINEARS };

/* What all the rows of a triangle share. */
typedef struct render_ramp {
  four across[RENDER_LINEARS]; /* the change from one pixel to the next */
  four sample_nearness;        /* of each sample, less that of the pixel's centre */
  /* A centre may lie outside the triangle, where its values would run wild. */
  four low[RENDER_VALUES], high[RENDER_VALUES], low_q;
  bool one_color;
} render_ramp;

typedef struct render_row {
  four_ints first, end;        /* each sample is covered from pixel `first`, and before `end` */
  int y, left, right;          /* round all of those, which lie within the canvas */
  float start[RENDER_LINEARS]; /* at the centre of pixel `left` */
} render_row;

void render_paint_row(const render_filler *filler, const render_ramp *ramp, const render_row *row);

#endif
