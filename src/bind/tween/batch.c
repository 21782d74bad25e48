/* Batches of tweened numbers, which lua/anim/tween/batch.lua wraps. Private. */
#include "bind/ease/ease.h"
#include "bind/module.h"
#include "simd/tween.h"

static const char CALL[] = "anim.update";

/* The most values that one call gives: as results, which Lua keeps in its 200 locals, and through
   the FFI, where they should fit the nearest cache. */
enum { MOST_RESULTS = 128, FFI_ROWS = 8 * ANIM_BLOCK_ROWS };

static void release(void *batch) { anim_batch_clear(batch); }

static const bind_type batch_type = {"anim.Batch", release};

static anim_batch *check_batch(lua_State *L) {
  return bind_object(L, 1, &batch_type, CALL, "batch");
}

static int rows_a_call(const anim_batch *batch) {
  return MOST_RESULTS / ANIM_BLOCK_ROWS / batch->width * ANIM_BLOCK_ROWS;
}

/* (easing, width) gives a batch, and how many rows `values` gives at a time. */
static int l_new(lua_State *L) {
  const int width = bind_integer(L, 2, 1, ANIM_ROW_FIELDS, CALL, "width");
  anim_batch *batch = bind_new_inline(L, &batch_type, sizeof *batch, CALL);
  batch->width = width;
  bind_ease(L, 1, &batch->ease, CALL, "easing");
  lua_pushinteger(L, rows_a_call(batch));
  return 2;
}

HOT_CALL(batch_add, "Batch:add", "",
         (HOT_BOX(Batch) box, HOT_UNUSED object, hot_number start, hot_number rate,
          hot_number passes, hot_number from1, hot_number to1, hot_number from2, hot_number to2,
          hot_number from3, hot_number to3, hot_number from4, hot_number to4)) {
  const anim_batch_row row = {
      start, rate, passes, {from1, from2, from3, from4}, {to1, to2, to3, to4}, NULL};
  return bind_unbox(box) && anim_batch_add(bind_unbox(box), &row);
}

/* A start value and a goal follow for each field. */
static int l_add(lua_State *L) {
  enum { OBJECT = 2, START, RATE, PASSES, VALUES };
  anim_batch *batch = check_batch(L);
  anim_batch_row row = {.start = lua_tonumber(L, START),
                        .rate = lua_tonumber(L, RATE),
                        .passes = lua_tonumber(L, PASSES),
                        .object = lua_topointer(L, OBJECT)};
  for (int i = 0; i < batch->width; i++) {
    row.from[i] = lua_tonumber(L, VALUES + 2 * i);
    row.to[i] = lua_tonumber(L, VALUES + 2 * i + 1);
  }
  if (!anim_batch_add(batch, &row))
    bind_error(L, CALL, "out of memory");
  return 0;
}

HOT_CALL(batch_remove, "Batch:remove", "", (HOT_BOX(Batch) box, int place)) {
  anim_batch *batch = bind_unbox(box);
  if (batch && place >= 1 && place <= batch->count)
    anim_batch_remove(batch, place - 1);
  return batch != NULL;
}

/* (place) */
static int l_remove(lua_State *L) {
  check_batch(L);
  hot_batch_remove(lua_touserdata(L, 1), (int)lua_tointeger(L, 2));
  return 0;
}

/* Finds the values of up to `most` rows from `first` on, and gives their count. */
static int find_values(const anim_batch *batch, int first, int most, double now, double *out) {
  if (!batch || first < 0 || first % ANIM_BLOCK_ROWS != 0 || first >= batch->count)
    return 0;
  const int count = batch->count - first < most ? batch->count - first : most;
  ANIM_DISPATCH(anim_batch_kernel)(batch, first, count, now, (size_t)most, out);
  return count;
}

BIND_HOT(int, batch_values, (const void *box, int first, double now, double *out)) {
  return find_values(bind_unbox(box), first, FFI_ROWS, now, out);
}

/* (first, now) gives the values of some rows: all those of the first field, and so on. */
static int l_values(lua_State *L) {
  double values[MOST_RESULTS];
  luaL_checkstack(L, MOST_RESULTS, CALL);
  const anim_batch *batch = check_batch(L);
  const int first = (int)lua_tointeger(L, 2), most = rows_a_call(batch), width = batch->width;
  const int count = find_values(batch, first, most, lua_tonumber(L, 3), values);
  /* The objects are scattered in memory, and an interpreter would wait for each in turn. */
  for (int done = 0; done < count; done += ANIM_BLOCK_ROWS) {
    const anim_block *block = anim_batch_block(batch, first + done);
#pragma GCC unroll 8
    for (int i = 0; i < ANIM_BLOCK_ROWS; i++)
      __builtin_prefetch(block->objects[i]);
  }
  for (const double *field = values; field < values + (ptrdiff_t)width * most; field += most) {
#pragma GCC unroll 8
    for (int row = 0; row < count; row++)
      lua_pushnumber(L, field[row]);
    if (count < most)
      lua_settop(L, lua_gettop(L) + most - count);
  }
  return most * width;
}

void bind_open_batch(lua_State *L) {
  static const luaL_Reg functions[] = {{"batch", l_new}, {0}};
  static const luaL_Reg methods[] = {
      {"add", l_add}, {"remove", l_remove}, {"values", l_values}, {0}};
  static const bind_entry entries[] = {BIND_ENTRY(batch_values), {0}};
  bind_define(L, &batch_type, methods, NULL);
  bind_functions(L, functions);
  bind_entries(L, entries);
  lua_pushinteger(L, FFI_ROWS);
  lua_setfield(L, -2, "batch_ffi_rows");
}
