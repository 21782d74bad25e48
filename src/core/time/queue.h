/* Events in order of time: a binary heap from which any event can be taken out. New events wait
   behind the heap, unsorted, until one of them may be due; many are taken out before that. */
#ifndef ANIM_CORE_TIME_QUEUE_H
#define ANIM_CORE_TIME_QUEUE_H

#include "anim.h"

typedef struct anim_event {
  double time;  /* may be infinity */
  double order; /* decides between events at the same moment */
  int32_t id;
} anim_event;

/* All zeros is an empty queue. The caller chooses the ids. */
typedef struct anim_queue {
  anim_event *heap;
  int32_t *places; /* by id: its index in the heap */
  int32_t sorted, count, capacity;
  double soonest; /* no unsorted event is before this, if there are any */
} anim_queue;

/* Makes room for an event for each id below `ids`. False when memory runs out. */
bool anim_queue_reserve(anim_queue *queue, int32_t ids);

/* The id has room, and is not in the queue. */
void anim_queue_push(anim_queue *queue, int32_t id, double time, double order);

/* The id is in the queue. */
void anim_queue_remove(anim_queue *queue, int32_t id);

/* Whether any event is due by `limit`. */
bool anim_queue_any_due(anim_queue *queue, double limit);

/* The id of the first event if it is due by `limit`, or else 0. It moves `now` on to the event,
   unless they are the same moment. */
int32_t anim_queue_reach(anim_queue *queue, double limit, double *now);

/* How many events are due by `limit`, counting no further than `most`. */
int anim_queue_due(anim_queue *queue, double limit, int most);

/* Empties it, and gives its memory back. */
void anim_queue_clear(anim_queue *queue);

#endif
