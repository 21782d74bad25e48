#include "core/base/adaptive_threads.h"

#include "core/base/system.h"
#include <math.h>

/* A run alone pays off 1/PATIENCE of its time in debt, so trying threads again and again costs
   about that share. Credit and debt are counted in runs. */
enum { PATIENCE = 32, MOST_CREDIT = 8, MOST_DEBT = 32 };

typedef struct timed_job {
  anim_job *job;
  void *user;
  int pieces;
  int count; /* of the caller's pieces, which took these times */
  double total, quickest, slowest;
} timed_job;

static void time_piece(void *user, int piece, int thread) {
  timed_job *timed = user;
  const bool counts = thread == 0 && piece < timed->pieces - 1;
  const double from = counts ? anim_system_seconds() : 0;
  timed->job(timed->user, piece, thread);
  if (!counts)
    return;
  const double took = anim_system_seconds() - from;
  timed->count++;
  timed->total += took;
  timed->quickest = fmin(timed->quickest, took);
  timed->slowest = fmax(timed->slowest, took);
}

/* What the job would have taken on one thread, leaving out the caller's own interruptions. If the
   caller hardly got a piece, the others had its core, and nothing was gained. */
static double time_alone(const timed_job *timed, double took) {
  if (timed->count < 2)
    return 0.9 * took;
  const double usual = (timed->total - timed->slowest) / (timed->count - 1);
  return fmin(usual, 2 * timed->quickest) * timed->pieces;
}

void anim_sharing_run(anim_sharing *sharing, anim_workers *workers, anim_job *job, void *user,
                      int pieces) {
  const double from = anim_system_seconds();
  if (sharing->credit < 0) {
    for (int piece = 0; piece < pieces; piece++)
      job(user, piece, 0);
    sharing->credit += (anim_system_seconds() - from) / PATIENCE;
    return;
  }
  timed_job timed = {job, user, pieces, .quickest = INFINITY};
  anim_workers_run(workers, time_piece, &timed, pieces);
  const double took = anim_system_seconds() - from, alone = time_alone(&timed, took);
  const double credit = sharing->credit + (alone - took);
  sharing->credit = fmax(fmin(credit, MOST_CREDIT * alone), -MOST_DEBT * alone);
}
