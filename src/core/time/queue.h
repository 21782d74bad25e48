/* Events in order of time: a binary heap from which any event can be taken out. */
#ifndef ANIM_CORE_TIME_QUEUE_H
#define ANIM_CORE_TIME_QUEUE_H

#include "anim.h"
#include "core/time/moment.h"

typedef struct anim_event {
  double time;  /* may be infinity */
  double order; /* decides between events at the same moment */
  int32_t id;
} anim_event;

/* All zeros is an empty queue. The caller chooses the ids. */
typedef struct anim_queue {
  anim_event *heap;
  int32_t *places; /* by id: its index in the heap */
  int32_t count, capacity;
} anim_queue;

/* Makes room for an event for each id below `ids`. False when memory runs out. */
bool anim_queue_reserve(anim_queue *queue, int32_t ids);

/* The id has room, and is not in the queue. */
void anim_queue_push(anim_queue *queue, int32_t id, double time, double order);

/* The id is in the queue. */
void anim_queue_remove(anim_queue *queue, int32_t id);

/* The least time at which an event counts as due. */
static inline double anim_event_earliest(const anim_event *event) {
  return isfinite(event->time) ? event->time - anim_slack(event->time) : INFINITY;
}

/* That of the first event; infinity when there is none. */
static inline double anim_queue_earliest(const anim_queue *queue) {
  return queue->count > 0 ? anim_event_earliest(queue->heap) : INFINITY;
}

/* The id of the first event if it is due by `limit`, or else 0. It moves `now` on to the event,
   unless they are the same moment. */
int32_t anim_queue_reach(const anim_queue *queue, double limit, double *now);

/* How many events are due by `limit`, counting no further than `most`. */
int anim_queue_due(const anim_queue *queue, double limit, int most);

/* Empties it, and gives its memory back. */
void anim_queue_clear(anim_queue *queue);

#endif
