#include "core/path/index.h"

void path_index_fill(path_index *index, const double *values, size_t count) {
  const size_t cells = PATH_INDEX_CELLS(count);
  const double scale = (double)cells / (values[count - 1] - values[0]);
  *index =
      (path_index){values[0], isfinite(scale) ? scale : 0, (double)(cells - 1), 1, index->starts};
  for (size_t cell = 0, next = 0; cell < cells; cell++) {
    const size_t start = next;
    while (next < count && path_index_cell(index, values[next]) == cell)
      next++;
    index->starts[cell] = (uint32_t)start;
    index->reach = next - start > index->reach ? next - start : index->reach;
  }
  /* No search may run past the end. */
  for (size_t cell = cells; cell > 0 && index->starts[cell - 1] > count - index->reach; cell--)
    index->starts[cell - 1] = (uint32_t)(count - index->reach);
}
