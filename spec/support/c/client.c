/* A program that knows only anim.h. It prints what it computes, for
 * spec/integration/install/header_spec.lua. */
#include <anim.h>
#include <stdio.h>
#include <stdlib.h>

/* An allocator that refuses once `left` runs out. */
typedef struct budget {
  int left, live;
} budget;

static void *allocate(size_t size, void *user) {
  budget *blocks = user;
  if (blocks->left-- <= 0)
    return NULL;
  blocks->live++;
  return malloc(size);
}

static void release(void *block, void *user) {
  ((budget *)user)->live--;
  free(block);
}

static anim_status fade(anim_error *err) {
  static const double rows[] = {1, 10, 20};
  anim_fader_opts opts;
  anim_fader_defaults(&opts, sizeof opts);
  opts.appear = 4;
  anim_context *context = NULL;
  anim_fade_bands *bands = NULL;
  anim_fader *fader = NULL;
  anim_status status = anim_context_new(&context, err);
  if (status == ANIM_OK)
    status = anim_fade_bands_new(rows, 1, &bands, err);
  if (status == ANIM_OK)
    status = anim_fader_new(&opts, &fader, err);
  if (status == ANIM_OK) {
    anim_fader_appear(fader, 0);
    anim_fader_distance(fader, 1, 21, bands);
    printf("fader %g\n", anim_fader_alpha(fader, 2));
  }
  anim_fader_free(fader);
  anim_fade_bands_free(bands);
  anim_context_free(context);
  return status;
}

int main(void) {
  budget blocks = {0, 0};
  anim_set_allocator(allocate, release, &blocks);
  anim_error err;
  for (int allowed = 1; fade(&err) == ANIM_NO_MEMORY; allowed++) {
    printf("%s, %d live\n", err.message, blocks.live);
    blocks.left = allowed;
  }
  printf("%d live\n", blocks.live);
  anim_set_allocator(NULL, NULL, NULL);

  anim_ease ease;
  if (anim_ease_parse("quad_out", &ease, NULL) == ANIM_OK)
    printf("ease %g\n", anim_ease_at(&ease, 0.5));
  if (anim_ease_parse("quad_uot", &ease, &err) == ANIM_INVALID)
    printf("%s\n", err.message);
  return 0;
}
