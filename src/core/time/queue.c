#include "core/time/queue.h"

#include "core/base/memory.h"
#include "core/time/moment.h"
#include <string.h>

static inline bool precedes(const anim_event *a, const anim_event *b) {
  const double gap = b->time - a->time; /* NaN for two infinities, which then tie */
  const double slack = anim_slack(a->time < b->time ? a->time : b->time);
  return fabs(gap) > slack ? gap > 0 : a->order < b->order;
}

static inline void put(anim_queue *queue, int32_t at, const anim_event *event) {
  queue->heap[at] = *event;
  queue->places[event->id] = at;
}

static void rise(anim_queue *queue, int32_t at, anim_event event) {
  for (; at > 0 && precedes(&event, &queue->heap[(at - 1) / 2]); at = (at - 1) / 2)
    put(queue, at, &queue->heap[(at - 1) / 2]);
  put(queue, at, &event);
}

bool anim_queue_reserve(anim_queue *queue, int32_t ids) {
  if (ids <= queue->capacity)
    return true;
  const int32_t capacity = ids > queue->capacity * 2 ? ids : queue->capacity * 2;
  anim_event *heap = anim_alloc((size_t)capacity, sizeof *heap);
  int32_t *places = anim_alloc((size_t)capacity, sizeof *places);
  if (!heap || !places) {
    anim_free(heap);
    anim_free(places);
    return false;
  }
  if (queue->heap) {
    memcpy(heap, queue->heap, (size_t)queue->count * sizeof *heap);
    memcpy(places, queue->places, (size_t)queue->capacity * sizeof *places);
  }
  anim_free(queue->heap);
  anim_free(queue->places);
  *queue = (anim_queue){heap, places, queue->sorted, queue->count, capacity, queue->soonest};
  return true;
}

void anim_queue_push(anim_queue *queue, int32_t id, double time, double order) {
  queue->soonest = queue->count > queue->sorted && queue->soonest < time ? queue->soonest : time;
  put(queue, queue->count++, &(anim_event){time, order, id});
}

/* The hole sinks to a leaf, and the last event, which mostly belongs down there, rises from it. */
static void remove_sorted(anim_queue *queue, int32_t at) {
  const anim_event last = queue->heap[--queue->sorted];
  if (at == queue->sorted)
    return;
  for (int32_t child; (child = 2 * at + 1) < queue->sorted; at = child) {
    child += child + 1 < queue->sorted && precedes(&queue->heap[child + 1], &queue->heap[child]);
    put(queue, at, &queue->heap[child]);
  }
  rise(queue, at, last);
}

void anim_queue_remove(anim_queue *queue, int32_t id) {
  int32_t at = queue->places[id];
  if (at < queue->sorted) {
    remove_sorted(queue, at);
    at = queue->sorted;
  }
  if (at != --queue->count)
    put(queue, at, &queue->heap[queue->count]);
}

/* The least time at which an event counts as due. */
static double earliest(double time) { return isfinite(time) ? time - anim_slack(time) : INFINITY; }

/* Sorts the new events if any may be due by `limit`, or be at the same moment as one that is. */
bool anim_queue_any_due(anim_queue *queue, double limit) {
  if (queue->sorted < queue->count && earliest(earliest(earliest(queue->soonest))) <= limit)
    for (; queue->sorted < queue->count; queue->sorted++)
      rise(queue, queue->sorted, queue->heap[queue->sorted]);
  return queue->sorted > 0 && earliest(queue->heap->time) <= limit;
}

int32_t anim_queue_reach(anim_queue *queue, double limit, double *now) {
  if (!anim_queue_any_due(queue, limit))
    return 0;
  if (earliest(queue->heap->time) > *now)
    *now = queue->heap->time;
  return queue->heap->id;
}

/* A walk of the heap that turns back at each event that is not due. */
int anim_queue_due(anim_queue *queue, double limit, int most) {
  if (!anim_queue_any_due(queue, limit))
    return 0;
  int due = 0;
  for (int64_t node = 1; due < most;) {
    if (node <= queue->sorted && earliest(queue->heap[node - 1].time) <= limit) {
      due++;
      node *= 2;
      continue;
    }
    while (node % 2 == 1)
      node /= 2;
    if (node++ == 0)
      break;
  }
  return due;
}

void anim_queue_clear(anim_queue *queue) {
  anim_free(queue->heap);
  anim_free(queue->places);
  *queue = (anim_queue){0};
}
