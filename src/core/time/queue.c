#include "core/time/queue.h"

#include "core/memory.h"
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

static bool grow(anim_queue *queue) {
  if (queue->capacity > INT32_MAX / 4)
    return false;
  const int32_t capacity = queue->capacity ? queue->capacity * 2 : 16;
  anim_event *heap = anim_alloc((size_t)capacity, sizeof *heap);
  int32_t *places = anim_alloc((size_t)capacity + 1, sizeof *places);
  if (!heap || !places) {
    anim_free(heap);
    anim_free(places);
    return false;
  }
  if (queue->heap) {
    memcpy(heap, queue->heap, (size_t)queue->count * sizeof *heap);
    memcpy(places, queue->places, ((size_t)queue->ids + 1) * sizeof *places);
  }
  anim_free(queue->heap);
  anim_free(queue->places);
  queue->heap = heap;
  queue->places = places;
  queue->capacity = capacity;
  return true;
}

int32_t anim_queue_push(anim_queue *queue, double time, double order) {
  if (queue->count == queue->capacity && !grow(queue))
    return 0;
  int32_t id = queue->free_id;
  if (id)
    queue->free_id = -1 - queue->places[id];
  else
    id = ++queue->ids;
  rise(queue, queue->count++, (anim_event){time, order, id});
  return id;
}

void anim_queue_remove(anim_queue *queue, int32_t id) {
  if (id < 1 || id > queue->ids || queue->places[id] < 0)
    return;
  int32_t at = queue->places[id];
  queue->places[id] = -1 - queue->free_id;
  queue->free_id = id;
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

static double earliest(const anim_event *event) {
  return isfinite(event->time) ? event->time - anim_slack(event->time) : INFINITY;
}

double anim_queue_earliest(const anim_queue *queue) {
  return queue->count > 0 ? earliest(queue->heap) : INFINITY;
}

int32_t anim_queue_pop(anim_queue *queue, double limit, double *now) {
  if (queue->count == 0 || !(earliest(queue->heap) <= limit))
    return 0;
  const anim_event first = queue->heap[0];
  if (earliest(&first) > *now)
    *now = first.time;
  anim_queue_remove(queue, first.id);
  return first.id;
}

/* A walk of the heap that turns back at each event that is not due. */
int anim_queue_due(const anim_queue *queue, double limit, int most) {
  int due = 0;
  for (int64_t node = 1; due < most;) {
    if (node <= queue->count && earliest(&queue->heap[node - 1]) <= limit) {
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
