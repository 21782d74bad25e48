#include "core/time/queue.h"

#include "core/memory.h"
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
  *queue = (anim_queue){heap, places, queue->count, capacity};
  return true;
}

void anim_queue_push(anim_queue *queue, int32_t id, double time, double order) {
  rise(queue, queue->count++, (anim_event){time, order, id});
}

void anim_queue_remove(anim_queue *queue, int32_t id) {
  int32_t at = queue->places[id];
  const anim_event last = queue->heap[--queue->count];
  if (at == queue->count)
    return;
  /* The hole sinks to a leaf, and the last event, which mostly belongs down there, rises from it.
   */
  for (int32_t child; (child = 2 * at + 1) < queue->count; at = child) {
    child += child + 1 < queue->count && precedes(&queue->heap[child + 1], &queue->heap[child]);
    put(queue, at, &queue->heap[child]);
  }
  rise(queue, at, last);
}

int32_t anim_queue_reach(const anim_queue *queue, double limit, double *now) {
  const double earliest = anim_queue_earliest(queue);
  if (queue->count == 0 || !(earliest <= limit))
    return 0;
  if (earliest > *now)
    *now = queue->heap->time;
  return queue->heap->id;
}

/* A walk of the heap that turns back at each event that is not due. */
int anim_queue_due(const anim_queue *queue, double limit, int most) {
  int due = 0;
  for (int64_t node = 1; due < most;) {
    if (node <= queue->count && anim_event_earliest(&queue->heap[node - 1]) <= limit) {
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
