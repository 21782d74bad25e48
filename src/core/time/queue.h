/* Events in order of time: a binary heap from which any event can be taken out. */
#ifndef ANIM_CORE_TIME_QUEUE_H
#define ANIM_CORE_TIME_QUEUE_H

#include "anim.h"

typedef struct anim_event {
  double time;  /* may be infinity */
  double order; /* decides between events at the same moment */
  int32_t id;
} anim_event;

/* All zeros is an empty queue. Ids count from 1, and are used again. */
typedef struct anim_queue {
  anim_event *heap;
  int32_t *places; /* by id: its index in the heap, or for a free id, -1 - the next free one */
  int32_t count, capacity, ids, free_id;
} anim_queue;

/* Gives the event's id, or 0 when memory runs out. */
int32_t anim_queue_push(anim_queue *queue, double time, double order);

/* An id that is not in the queue is ignored. */
void anim_queue_remove(anim_queue *queue, int32_t id);

/* The least time at which the first event counts as due; infinity when there is none. */
double anim_queue_earliest(const anim_queue *queue);

/* Takes the first event out if it is due by `limit`, and gives its id, or else 0. It moves `now` on
   to the event, unless they are the same moment. */
int32_t anim_queue_pop(anim_queue *queue, double limit, double *now);

/* How many events are due by `limit`, counting no further than `most`. */
int anim_queue_due(const anim_queue *queue, double limit, int most);

/* Empties it, and gives its memory back. */
void anim_queue_clear(anim_queue *queue);

#endif
