/* Events in order of time, and within one moment in order of creation. Each has an id, by which it
   can be moved or taken out.

   An event is in one of three places. Those that are added in order, as new tweens are, stand in a
   line. The rest wait unsorted behind a binary heap, and join it only once one of them may be due:
   many are stopped before that. */
#ifndef ANIM_CORE_TIME_QUEUE_H
#define ANIM_CORE_TIME_QUEUE_H

#include "anim.h"

typedef struct anim_event {
  double time;  /* may be infinity */
  double order; /* decides between events at the same moment */
  int32_t id;
} anim_event;

typedef struct anim_queue_slot {
  anim_event event;
  int32_t place;          /* its index in the heap, or below 0 if it is in the line or unused */
  int32_t next, previous; /* in the line; `next` also links the unused slots */
} anim_queue_slot;

/* All zeros is an empty queue. */
typedef struct anim_queue {
  anim_queue_slot *slots; /* by id; slot 0 closes the line into a ring */
  anim_event *heap;
  int32_t ids, unused, capacity;
  int32_t sorted, count; /* of `heap` */
  double soonest;        /* no unsorted event is before this */
} anim_queue;

/* Gives the new event's id, which counts from 1, or 0 when memory runs out. */
int32_t anim_queue_add(anim_queue *queue, double time, double order);

/* The event with an id, or NULL for any other number. */
const anim_event *anim_queue_find(const anim_queue *queue, int32_t id);

/* These two take the id of an event, and no memory. */
void anim_queue_move(anim_queue *queue, int32_t id, double time);
void anim_queue_remove(anim_queue *queue, int32_t id);

/* The id of the first event if it is due by `limit`, or else 0. The event stays in the queue. It
   moves `now` on to the event, unless they are the same moment. */
int32_t anim_queue_first(anim_queue *queue, double limit, double *now);

/* Empties it, and gives its memory back. */
void anim_queue_clear(anim_queue *queue);

#endif
