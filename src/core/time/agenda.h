/* What C keeps for a group: the steps that are fresh, the events to come, the lanes, and the seeds.
   Each of these is an entry, with an id that counts from 1 and is used again.

   A seed is the commonest tween, held wholly here: up to four numbers in one object, with at most
   an easing, a delay and a callback at its end. Or it is a timer that has not been set up. */
#ifndef ANIM_CORE_TIME_AGENDA_H
#define ANIM_CORE_TIME_AGENDA_H

#include "core/time/queue.h"
#include "core/tween/batch.h"

enum { ANIM_PAGE_ENTRIES = 32, ANIM_SHEET_BUCKETS = 61, ANIM_MOST_EASINGS = 256 };

typedef enum anim_entry_kind {
  ANIM_ENTRY_FREE,
  ANIM_ENTRY_LANE,    /* of a step that the caller keeps */
  ANIM_ENTRY_EVENT,   /* likewise */
  ANIM_ENTRY_FRESH,   /* likewise */
  ANIM_ENTRY_STOPPED, /* a seed that is still in the line of fresh entries */
  ANIM_SEED_FRESH,
  ANIM_SEED_DELAYED,
  ANIM_SEED_RUNNING
} anim_entry_kind;

typedef struct anim_entry {
  const void *target;     /* NULL until the seed is in the index of targets */
  int32_t next, previous; /* in its bucket of that index */
  int32_t sheet;          /* counts from 1; 0 without a lane */
  int32_t place;          /* of its lane */
  int32_t later;          /* the next entry that is fresh, or free */
  anim_shape shape;       /* 0 once a seed has lost its fields */
  uint8_t kind, easing;
  uint8_t whole; /* a bit for each goal that was given as an integer */
  bool is_timer;
  double order, duration;
  double delay, start;
  double shown; /* when its fields were last written on their own */
  union {
    double to[ANIM_LANE_FIELDS];
    struct {
      double fired, passes; /* of a timer */
    };
  };
} anim_entry;

/* What all groups share. */
typedef struct anim_commons {
  double made; /* a count, which gives everything its order of creation */
  int32_t easing_count;
  anim_ease easings[ANIM_MOST_EASINGS];
} anim_commons;

/* It is empty when all but `commons` is zero. */
typedef struct anim_agenda {
  anim_commons *commons;
  anim_queue queue;
  anim_entry **pages;
  int32_t page_count, page_capacity;
  int32_t ids, used, free_id, seeds;
  int32_t first_fresh, last_fresh;
  int32_t unlisted; /* the first fresh entry that may be missing from the index */
  int32_t *buckets; /* the index of seeds by target */
  int32_t bucket_bits;
  anim_sheet *sheets;
  int32_t sheet_count, sheet_capacity;
  int32_t sheet_buckets[ANIM_SHEET_BUCKETS];
} anim_agenda;

/* Gives an easing a number, which for a plain name is its kind. -1 when there are too many. */
int anim_commons_easing(anim_commons *commons, const anim_ease *ease);

static inline anim_entry *anim_agenda_entry(const anim_agenda *agenda, int32_t id) {
  return &agenda->pages[(uint32_t)id / ANIM_PAGE_ENTRIES][(uint32_t)id % ANIM_PAGE_ENTRIES];
}

/* Safe for any number. */
static inline anim_entry_kind anim_agenda_kind(const anim_agenda *agenda, int64_t id) {
  return id >= 1 && id <= agenda->ids ? anim_agenda_entry(agenda, (int32_t)id)->kind
                                      : ANIM_ENTRY_FREE;
}

/* These two give an id, or 0 when memory runs out. The second joins the line of fresh entries. */
int32_t anim_agenda_add(anim_agenda *agenda, anim_entry_kind kind);
int32_t anim_agenda_add_fresh(anim_agenda *agenda, anim_entry_kind kind);

/* Likewise, a fresh seed that has no fields yet. */
int32_t anim_agenda_add_seed(anim_agenda *agenda, double seconds);

/* Takes the first fresh entry out of that line. `unlisted` has passed it. */
void anim_agenda_admit(anim_agenda *agenda);

/* Frees an entry that has no lane, with its event. A fresh seed keeps its id until it is admitted.
 */
void anim_agenda_remove(anim_agenda *agenda, int32_t id);

/* Makes room for every entry in the queue, and every seed in the index. */
bool anim_agenda_reserve(anim_agenda *agenda);

/* Enters a seed in the index, which has room. */
void anim_agenda_list(anim_agenda *agenda, int32_t id, const void *target);

/* The next seed on a target after the one given, or the first after 0. 0 when there is none. */
int32_t anim_agenda_seed_on(const anim_agenda *agenda, const void *target, int32_t after);

/* Turns a seed that has no lane into the entry of a step that the caller keeps. */
void anim_agenda_hand_over(anim_agenda *agenda, int32_t id);

/* The number of a sheet, which has room for one more lane. 0 when memory runs out. */
int32_t anim_agenda_sheet(anim_agenda *agenda, anim_shape shape, int easing);

/* Empties it, and gives its memory back. */
void anim_agenda_clear(anim_agenda *agenda);

#endif
