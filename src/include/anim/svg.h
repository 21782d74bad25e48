/* Paths from SVG. */

/* Reads `size` bytes of path data, the `d` of a <path>, as a path of constant pace. A move between
   subpaths is a jump, and data with only moves gives a path of no length. `matrix` is NULL, or the
   six numbers of SVG's matrix(a b c d e f), which take x, y to a x + c y + e, b x + d y + f.
   An error in the data reads "character <n>: <cause>", counting from 1. */
anim_status anim_svg_path(const char *data, size_t size, const double *matrix, anim_path **out,
                          anim_error *err);
