#include "core/time/agenda.h"

#include "core/ease/ease.h"
#include "core/time/list.h"

enum { MOST_IDS = 1 << 28, LEAST_BUCKET_BITS = 4 };

static bool same_easing(const anim_ease *a, const anim_ease *b) {
  bool same = a->kind == b->kind;
  for (size_t i = 0; i < sizeof a->parameters / sizeof *a->parameters; i++)
    same = same && a->parameters[i] == b->parameters[i];
  return same;
}

int anim_commons_easing(anim_commons *commons, const anim_ease *ease) {
  for (; commons->easing_count < ANIM_EASE_NAMED; commons->easing_count++)
    commons->easings[commons->easing_count].kind = commons->easing_count;
  for (int i = 0; i < commons->easing_count; i++)
    if (same_easing(&commons->easings[i], ease))
      return i;
  if (commons->easing_count == ANIM_MOST_EASINGS)
    return -1;
  commons->easings[commons->easing_count] = *ease;
  return commons->easing_count++;
}

static bool add_page(anim_agenda *agenda) {
  anim_entry **pages = anim_list_reserve((void *)agenda->pages, agenda->page_count,
                                         &agenda->page_capacity, sizeof(void *));
  if (!pages)
    return false;
  agenda->pages = pages;
  pages[agenda->page_count] = anim_alloc(ANIM_PAGE_ENTRIES, sizeof(anim_entry));
  if (!pages[agenda->page_count])
    return false;
  agenda->page_count++;
  return true;
}

int32_t anim_agenda_add(anim_agenda *agenda, anim_entry_kind kind) {
  int32_t id = agenda->free_id;
  if (id) {
    agenda->free_id = anim_agenda_entry(agenda, id)->later;
  } else {
    id = agenda->ids + 1;
    if (id >= agenda->page_count * ANIM_PAGE_ENTRIES && (id >= MOST_IDS || !add_page(agenda)))
      return 0;
    agenda->ids = id;
  }
  anim_agenda_entry(agenda, id)->kind = (uint8_t)kind;
  agenda->used++;
  agenda->seeds += kind >= ANIM_SEED_FRESH;
  return id;
}

int32_t anim_agenda_add_fresh(anim_agenda *agenda, anim_entry_kind kind) {
  const int32_t id = anim_agenda_add(agenda, kind);
  if (!id)
    return 0;
  anim_agenda_entry(agenda, id)->later = 0;
  if (agenda->first_fresh)
    anim_agenda_entry(agenda, agenda->last_fresh)->later = id;
  else
    agenda->first_fresh = id;
  agenda->last_fresh = id;
  if (!agenda->unlisted)
    agenda->unlisted = id;
  return id;
}

int32_t anim_agenda_add_seed(anim_agenda *agenda, double seconds) {
  const int32_t id = anim_agenda_add_fresh(agenda, ANIM_SEED_FRESH);
  if (!id)
    return 0;
  anim_entry *seed = anim_agenda_entry(agenda, id);
  seed->shape = 0;
  seed->is_timer = false;
  seed->easing = ANIM_EASE_quad_out;
  seed->order = ++agenda->commons->made;
  seed->duration = seconds;
  seed->delay = seed->start = 0;
  seed->shown = -1;
  return id;
}

void anim_agenda_admit(anim_agenda *agenda) {
  agenda->first_fresh = anim_agenda_entry(agenda, agenda->first_fresh)->later;
}

/* The remainder by an odd number keeps objects that lie in a row apart, and their buckets near. */
static int32_t *bucket_of(const anim_agenda *agenda, const void *target) {
  return &agenda->buckets[(uint32_t)((uintptr_t)target >> 3) % ((1U << agenda->bucket_bits) - 1)];
}

void anim_agenda_list(anim_agenda *agenda, int32_t id, const void *target) {
  anim_entry *seed = anim_agenda_entry(agenda, id);
  int32_t *bucket = bucket_of(agenda, target);
  seed->target = target;
  seed->previous = 0;
  seed->next = *bucket;
  if (*bucket)
    anim_agenda_entry(agenda, *bucket)->previous = id;
  *bucket = id;
}

static void forget_seed(anim_agenda *agenda, anim_entry *seed) {
  agenda->seeds--;
  if (!seed->target)
    return;
  if (seed->previous)
    anim_agenda_entry(agenda, seed->previous)->next = seed->next;
  else
    *bucket_of(agenda, seed->target) = seed->next;
  if (seed->next)
    anim_agenda_entry(agenda, seed->next)->previous = seed->previous;
  seed->target = NULL;
}

int32_t anim_agenda_seed_on(const anim_agenda *agenda, const void *target, int32_t after) {
  if (!agenda->buckets)
    return 0;
  int32_t id = after ? anim_agenda_entry(agenda, after)->next : *bucket_of(agenda, target);
  while (id && anim_agenda_entry(agenda, id)->target != target)
    id = anim_agenda_entry(agenda, id)->next;
  return id;
}

void anim_agenda_hand_over(anim_agenda *agenda, int32_t id) {
  anim_entry *seed = anim_agenda_entry(agenda, id);
  forget_seed(agenda, seed);
  seed->kind = seed->kind == ANIM_SEED_FRESH ? ANIM_ENTRY_FRESH : ANIM_ENTRY_EVENT;
}

void anim_agenda_remove(anim_agenda *agenda, int32_t id) {
  anim_entry *entry = anim_agenda_entry(agenda, id);
  if (entry->kind >= ANIM_SEED_FRESH)
    forget_seed(agenda, entry);
  if (entry->kind == ANIM_SEED_FRESH) {
    entry->kind = ANIM_ENTRY_STOPPED;
    return;
  }
  if (entry->kind == ANIM_ENTRY_EVENT || entry->kind > ANIM_SEED_FRESH)
    anim_queue_remove(&agenda->queue, id);
  entry->kind = ANIM_ENTRY_FREE;
  entry->later = agenda->free_id;
  agenda->free_id = id;
  agenda->used--;
}

/* The index stays at most half full, so that most buckets hold one seed or none. */
bool anim_agenda_reserve(anim_agenda *agenda) {
  if (!anim_queue_reserve(&agenda->queue, agenda->page_count * ANIM_PAGE_ENTRIES))
    return false;
  if (agenda->seeds <= (1 << agenda->bucket_bits) / 2)
    return true;
  int bits = LEAST_BUCKET_BITS;
  while ((1 << bits) / 2 < agenda->seeds)
    bits++;
  int32_t *buckets = anim_alloc((size_t)1 << bits, sizeof *buckets), *old = agenda->buckets;
  if (!buckets)
    return false;
  const int32_t old_count = old ? 1 << agenda->bucket_bits : 0;
  agenda->buckets = buckets;
  agenda->bucket_bits = bits;
  for (int32_t i = 0; i < old_count; i++) {
    for (int32_t id = old[i], next; id; id = next) {
      next = anim_agenda_entry(agenda, id)->next;
      anim_agenda_list(agenda, id, anim_agenda_entry(agenda, id)->target);
    }
  }
  anim_free(old);
  return true;
}

int32_t anim_agenda_sheet(anim_agenda *agenda, anim_shape shape, int easing) {
  int32_t *bucket =
      &agenda->sheet_buckets[((uint64_t)shape * ANIM_MOST_EASINGS + (uint64_t)easing) %
                             ANIM_SHEET_BUCKETS];
  int32_t number = *bucket;
  while (number &&
         (agenda->sheets[number - 1].shape != shape || agenda->sheets[number - 1].easing != easing))
    number = agenda->sheets[number - 1].next;
  if (!number) {
    anim_sheet *sheets = anim_list_reserve(agenda->sheets, agenda->sheet_count,
                                           &agenda->sheet_capacity, sizeof *sheets);
    if (!sheets)
      return 0;
    agenda->sheets = sheets;
    sheets[agenda->sheet_count] = (anim_sheet){.width = anim_shape_width(shape),
                                               .shape = shape,
                                               .easing = easing,
                                               .next = *bucket,
                                               .ease = agenda->commons->easings[easing]};
    number = *bucket = ++agenda->sheet_count;
  }
  return anim_sheet_reserve(&agenda->sheets[number - 1]) ? number : 0;
}

void anim_agenda_clear(anim_agenda *agenda) {
  anim_queue_clear(&agenda->queue);
  for (int32_t i = 0; i < agenda->page_count; i++)
    anim_free(agenda->pages[i]);
  for (int32_t i = 0; i < agenda->sheet_count; i++)
    anim_sheet_clear(&agenda->sheets[i]);
  anim_free((void *)agenda->pages);
  anim_free(agenda->sheets);
  anim_free(agenda->buckets);
  *agenda = (anim_agenda){.commons = agenda->commons};
}
