#include "core/time/queue.h"

#include "core/base/memory.h"
#include "core/time/moment.h"
#include <string.h>

enum { IN_LINE = -1, UNUSED = -2, FIRST_CAPACITY = 8, MOST_IDS = 1 << 30 };

static inline bool precedes(const anim_event *a, const anim_event *b) {
  const double gap = b->time - a->time; /* NaN for two infinities, which then tie */
  const double slack = anim_slack(a->time < b->time ? a->time : b->time);
  return fabs(gap) > slack ? gap > 0 : a->order < b->order;
}

static inline void put(anim_queue *queue, int32_t at, const anim_event *event) {
  queue->heap[at] = *event;
  queue->slots[event->id].place = at;
}

static void rise(anim_queue *queue, int32_t at, anim_event event) {
  for (; at > 0 && precedes(&event, &queue->heap[(at - 1) / 2]); at = (at - 1) / 2)
    put(queue, at, &queue->heap[(at - 1) / 2]);
  put(queue, at, &event);
}

static bool grow(anim_queue *queue) {
  if (queue->capacity >= MOST_IDS)
    return false;
  const int32_t capacity = queue->capacity ? 2 * queue->capacity : FIRST_CAPACITY;
  anim_event *heap = anim_alloc((size_t)capacity, sizeof *heap);
  anim_queue_slot *slots = anim_alloc((size_t)capacity, sizeof *slots);
  if (!heap || !slots) {
    anim_free(heap);
    anim_free(slots);
    return false;
  }
  if (queue->heap) {
    memcpy(heap, queue->heap, (size_t)queue->count * sizeof *heap);
    memcpy(slots, queue->slots, (size_t)queue->capacity * sizeof *slots);
  }
  anim_free(queue->heap);
  anim_free(queue->slots);
  queue->heap = heap;
  queue->slots = slots;
  queue->capacity = capacity;
  return true;
}

static void add_unsorted(anim_queue *queue, const anim_event *event) {
  if (queue->count == queue->sorted || event->time < queue->soonest)
    queue->soonest = event->time;
  put(queue, queue->count++, event);
}

int32_t anim_queue_add(anim_queue *queue, double time, double order) {
  if (!queue->unused && queue->ids + 1 >= queue->capacity && !grow(queue))
    return 0;
  anim_queue_slot *slots = queue->slots;
  const int32_t id = queue->unused ? queue->unused : ++queue->ids, last = slots[0].previous;
  queue->unused = queue->unused ? slots[id].next : 0;
  slots[id] = (anim_queue_slot){{time, order, id}, IN_LINE, 0, last};
  if (last && !precedes(&slots[last].event, &slots[id].event))
    add_unsorted(queue, &slots[id].event);
  else
    slots[last].next = slots[0].previous = id;
  return id;
}

const anim_event *anim_queue_find(const anim_queue *queue, int32_t id) {
  const bool used = id >= 1 && id <= queue->ids && queue->slots[id].place != UNUSED;
  return used ? &queue->slots[id].event : NULL;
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

static void take_out(anim_queue *queue, int32_t id) {
  const anim_queue_slot *slot = &queue->slots[id];
  int32_t at = slot->place;
  if (at == IN_LINE) {
    queue->slots[slot->previous].next = slot->next;
    queue->slots[slot->next].previous = slot->previous;
    return;
  }
  if (at < queue->sorted) {
    remove_sorted(queue, at);
    at = queue->sorted;
  }
  if (at != --queue->count)
    put(queue, at, &queue->heap[queue->count]);
}

void anim_queue_move(anim_queue *queue, int32_t id, double time) {
  take_out(queue, id);
  queue->slots[id].event.time = time;
  add_unsorted(queue, &queue->slots[id].event);
}

void anim_queue_remove(anim_queue *queue, int32_t id) {
  take_out(queue, id);
  queue->slots[id].place = UNUSED;
  queue->slots[id].next = queue->unused;
  queue->unused = id;
}

/* The least time at which an event counts as due. */
static double earliest(double time) { return isfinite(time) ? time - anim_slack(time) : INFINITY; }

int32_t anim_queue_first(anim_queue *queue, double limit, double *now) {
  if (!queue->slots)
    return 0;
  const int32_t head = queue->slots[0].next;
  const anim_event *first = head ? &queue->slots[head].event : NULL;
  /* An unsorted event matters if it may be due, or tie with one that is. */
  const double horizon = first && first->time < limit ? first->time : limit;
  if (queue->sorted < queue->count && earliest(earliest(earliest(queue->soonest))) <= horizon)
    for (; queue->sorted < queue->count; queue->sorted++)
      rise(queue, queue->sorted, queue->heap[queue->sorted]);
  if (queue->sorted > 0 && (!first || precedes(queue->heap, first)))
    first = queue->heap;
  if (!first || !isfinite(first->time) || earliest(first->time) > limit)
    return 0;
  if (earliest(first->time) > *now)
    *now = first->time;
  return first->id;
}

void anim_queue_clear(anim_queue *queue) {
  anim_free(queue->heap);
  anim_free(queue->slots);
  *queue = (anim_queue){0};
}
