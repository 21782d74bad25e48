/* Setting springs up. swing.c moves them. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/character/links.h"
#include <string.h>

static const double GRAVITY = 9.81;
static const double STIFFEST = 2 * M_PI * 4; /* radians a second, of a chain's end at stiffness 1 */
static const double LOOSEST = 6;             /* the same, of a chain that only gravity holds */
static const double FRICTION = 12;           /* per second; it keeps a shaken chain smooth */

anim_status anim_springs_new(anim_skeleton *skeleton, anim_springs **out, anim_error *err) {
  anim_springs *springs = anim_alloc(1, sizeof *springs);
  if (!springs)
    return anim_no_memory(err);
  springs->skeleton = anim_skeleton_retain(skeleton);
  springs->first.rotation = springs->place.rotation = QUAT_IDENTITY;
  *out = springs;
  return ANIM_OK;
}

void anim_springs_free(anim_springs *springs) {
  if (!springs)
    return;
  anim_skeleton_free(springs->skeleton);
  anim_free(springs->links);
  anim_free(springs->colliders);
  anim_free(springs);
}

const anim_skeleton *anim_springs_skeleton(const anim_springs *springs) {
  return springs->skeleton;
}

int anim_springs_collider_count(const anim_springs *springs) { return springs->collider_count; }

/* What adding a chain needs to know of each joint. */
typedef struct note {
  const anim_link *old;
  bool named;
  int next;     /* the first named joint below it, plus 1 */
  int link;     /* the nearest link at or above it */
  int children; /* and the sum of their positions: */
  vec ends;
  double length; /* of its bone */
  double reach;  /* along the chain, from its start to this joint's tip */
} note;

/* Where a bone ends, in its joint's space: at the chain's next joint, or amid its children, or as
   far again as it is from the joint above. Failing those, it hangs for 10 cm. */
static vec guess_tip(const anim_skeleton *skeleton, const anim_frame *frame, int joint,
                     const note *it) {
  const anim_locals *stance = &skeleton->stance;
  const double least = 1e-5 * skeleton->figure.metre;
  vec tip = it->next ? anim_frame_of(skeleton, stance, it->next - 1, joint).origin : VEC_ZERO;
  if (vec_length(anim_frame_vector(frame, tip)) < least && it->children)
    tip = vec_scale(it->ends, 1.0 / it->children);
  if (vec_length(anim_frame_vector(frame, tip)) >= least)
    return tip;
  const int parent = skeleton->parents[joint];
  vec bone = vec_sub(frame->origin, anim_frame_of(skeleton, stance, parent, -1).origin);
  if (parent < 0 || vec_length(bone) < least)
    bone = anim_figure_direction(skeleton, (vec){0, -0.1 * skeleton->figure.metre, 0});
  return anim_frame_into(frame, bone);
}

/* Gives the number of links that there will be. */
static int take_notes(const anim_springs *springs, note *notes) {
  const anim_skeleton *skeleton = springs->skeleton;
  for (int i = 0; i < springs->link_count; i++)
    notes[springs->links[i].joint].old = &springs->links[i];
  int count = 0;
  for (int i = skeleton->count - 1; i >= 0; i--) {
    const int joint = skeleton->order[i], parent = skeleton->parents[joint];
    const note *it = &notes[joint];
    count += it->named || it->old;
    if (parent < 0)
      continue;
    notes[parent].children++;
    notes[parent].ends = vec_add(notes[parent].ends, vec_load(skeleton->stance.position[joint]));
    if (it->named || it->next)
      notes[parent].next = it->named ? joint + 1 : it->next;
  }
  return count;
}

/* Fills `links` with the old ones and the named, and gives the length of the new chain. */
static double merge_links(const anim_springs *springs, note *notes, anim_link *links) {
  const anim_skeleton *skeleton = springs->skeleton;
  double length = 0;
  for (int i = 0, count = 0; i < skeleton->count; i++) {
    const int joint = skeleton->order[i], parent = skeleton->parents[joint];
    note *it = &notes[joint];
    const int above = parent < 0 ? -1 : notes[parent].link;
    it->link = it->named || it->old ? count++ : above;
    if (it->link == above)
      continue;
    anim_link *link = &links[it->link];
    if (it->old)
      *link = *it->old;
    link->joint = joint;
    link->above = above;
    if (!it->named)
      continue;
    const anim_frame frame = anim_frame_of(skeleton, &skeleton->stance, joint, -1);
    if (!it->old)
      link->tip = guess_tip(skeleton, &frame, joint, it);
    link->chain = springs->chains;
    it->length = vec_length(anim_frame_vector(&frame, link->tip));
    it->reach = it->length + (above < 0 ? 0 : notes[links[above].joint].reach);
    length = fmax(length, it->reach);
  }
  return length;
}

/* A steady force moves a mass by 1 / pull, so this power of the way along the chain bends it into
   one curve, however many joints it has. Short bones kink easily, so they get more friction and
   brace. */
static void tune(anim_link *link, const note *it, double chain_length, const anim_chain_opts *opts,
                 double metre) {
  const double rate = STIFFEST * opts->stiffness;
  const double bones = 1 / clamp(it->length / chain_length, 1e-3, 1);
  link->pull = rate * rate / pow(clamp(it->reach / chain_length, 1e-3, 1), 1.5);
  link->drag = 2 * opts->damping * sqrt(link->pull + LOOSEST * LOOSEST);
  link->brace = rate * rate * bones;
  link->friction = FRICTION * sqrt(opts->damping) * (bones - 1);
  link->gravity = opts->gravity * GRAVITY * metre;
}

anim_chain_opts anim_chain_from_forces(double pull, double drag, double fall) {
  anim_chain_opts opts = ANIM_CHAIN_DEFAULTS;
  opts.stiffness = clamp(sqrt(pull) / STIFFEST, 0, 100);
  opts.damping = clamp(drag / (2 * sqrt(pull + LOOSEST * LOOSEST)), 0, 100);
  opts.gravity = clamp(fall / GRAVITY, -100, 100);
  return opts;
}

/* What a link meets. `index` is its place in the chain's list. */
static void surround(const anim_springs *springs, anim_link *link, const anim_chain_opts *opts,
                     int index) {
  const vec down = {0, -1, 0};
  link->radius =
      (opts->radii ? opts->radii[index] : opts->radius) * springs->skeleton->figure.metre;
  link->down = anim_figure_direction(springs->skeleton,
                                     opts->down ? vec_unit(vec_of(opts->down), down) : down);
  link->started &= link->center == opts->center;
  link->center = opts->center;
  memset(link->ignored, 0, sizeof link->ignored);
  for (int i = 0; opts->colliders && i < springs->collider_count; i++)
    link->ignored[i / 64] |= (uint64_t)!opts->colliders[i] << i % 64;
}

static anim_status add_chain(anim_springs *springs, const int *joints, int count,
                             const anim_chain_opts *opts, note *notes, anim_error *err) {
  for (int i = 0; i < count; i++) {
    ANIM_TRY(anim_check_joint(springs->skeleton, joints[i], err));
    if (notes[joints[i]].named)
      return anim_fail(err, ANIM_INVALID, "joint %d: it is in the list twice", i + 1);
    notes[joints[i]].named = true;
  }
  const int total = take_notes(springs, notes);
  anim_link *links = anim_alloc((size_t)total, sizeof *links);
  if (!links)
    return anim_no_memory(err);
  springs->chains++;
  const double length = merge_links(springs, notes, links);
  for (int i = 0; i < count; i++) {
    const note *it = &notes[joints[i]];
    tune(&links[it->link], it, length, opts, springs->skeleton->figure.metre);
    surround(springs, &links[it->link], opts, i);
  }
  for (int i = 0; i < total; i++) {
    links[i].branches = 0;
    if (links[i].above >= 0 && links[links[i].above].chain == links[i].chain)
      links[links[i].above].branches++;
  }
  anim_free(springs->links);
  springs->links = links;
  springs->link_count = total;
  return ANIM_OK;
}

anim_status anim_springs_add(anim_springs *springs, const int *joints, int count,
                             const anim_chain_opts *opts, anim_error *err) {
  if (count < 1)
    return anim_fail(err, ANIM_INVALID, "expected a list of at least one joint");
  ANIM_TRY(anim_check_range(opts->stiffness, 0, 100, "stiffness", err));
  ANIM_TRY(anim_check_range(opts->damping, 0, 100, "damping", err));
  ANIM_TRY(anim_check_range(opts->gravity, -100, 100, "gravity", err));
  ANIM_TRY(anim_check_range(opts->radius, 0, 1000, "radius", err));
  for (int i = 0; opts->radii && i < count; i++)
    ANIM_TRY(anim_check_range(opts->radii[i], 0, 1000, "radius", err));
  if (opts->down && !(vec_length(vec_of(opts->down)) > 0))
    return anim_fail(err, ANIM_INVALID, "down: a vector of length 0 has no direction");
  if (opts->center != -1)
    ANIM_TRY(anim_check_joint(springs->skeleton, opts->center, err));
  note *notes = anim_alloc((size_t)springs->skeleton->count, sizeof *notes);
  if (!notes)
    return anim_no_memory(err);
  const anim_status status = add_chain(springs, joints, count, opts, notes, err);
  anim_free(notes);
  return status;
}

anim_status anim_springs_collide(anim_springs *springs, const anim_collider_opts *opts,
                                 anim_error *err) {
  const anim_skeleton *skeleton = springs->skeleton;
  ANIM_TRY(anim_check_positive(opts->radius, "radius", err));
  ANIM_TRY(anim_check_range(opts->radius, 0, 1000, "radius", err));
  ANIM_TRY(anim_check_vector(opts->offsets[0], "offset", err));
  ANIM_TRY(anim_check_vector(opts->offsets[1], "tail", err));
  if (springs->collider_count == ANIM_MAX_COLLIDERS)
    return anim_fail(err, ANIM_INVALID, "there are already %d colliders, which is the limit",
                     ANIM_MAX_COLLIDERS);
  const double metre = skeleton->figure.metre;
  const vec span = vec_sub(vec_of(opts->offsets[1]), vec_of(opts->offsets[0]));
  anim_collider collider = {.radius = opts->radius * metre,
                            .sphere = opts->joints[0] == opts->joints[1] && vec_length(span) == 0};
  for (int i = 0; i < 2; i++) {
    const vec offset = anim_figure_direction(skeleton, vec_scale(vec_of(opts->offsets[i]), metre));
    ANIM_TRY(anim_check_joint(skeleton, opts->joints[i], err));
    const anim_frame frame = anim_frame_of(skeleton, &skeleton->stance, opts->joints[i], -1);
    collider.joints[i] = opts->joints[i];
    collider.offsets[i] = anim_frame_into(&frame, offset);
  }
  const size_t count = (size_t)springs->collider_count;
  anim_collider *colliders = anim_alloc(count + 1, sizeof *colliders);
  if (!colliders)
    return anim_no_memory(err);
  if (count > 0)
    memcpy(colliders, springs->colliders, count * sizeof *colliders);
  colliders[springs->collider_count++] = collider;
  anim_free(springs->colliders);
  springs->colliders = colliders;
  return ANIM_OK;
}

anim_status anim_springs_place(anim_springs *springs, const double *place, anim_error *err) {
  ANIM_TRY(anim_check_vector(place, "position", err));
  ANIM_TRY(anim_check_vector(place + 3, "rotation", err));
  ANIM_TRY(anim_check_float(place[6], "rotation", err));
  const quat rotation = {vec_of(place + 3), place[6]};
  if (quat_dot(rotation, rotation) < 1e-300)
    return anim_fail(err, ANIM_INVALID, "rotation: a quaternion of length 0 is no rotation");
  const anim_placement given = {vec_of(place), quat_unit(rotation)};
  if (!springs->placed)
    springs->first = given;
  springs->placed = true;
  const quat back = quat_inverse(springs->first.rotation);
  springs->place.position = quat_rotate(back, vec_sub(given.position, springs->first.position));
  springs->place.rotation = quat_mul(back, given.rotation);
  return ANIM_OK;
}

void anim_springs_reset(anim_springs *springs) { springs->resetting = true; }
