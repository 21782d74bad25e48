/* Uses each kind of object through anim.h alone, for spec/integration/install/header_spec.lua.
   Every part is run with its first allocation refused, then its second, and so on until it has all
   that it wants. */
#include <anim.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int countdown, live, wrong;
static anim_error err;

static void *allocate(size_t size, void *user) {
  (void)user;
  if (countdown-- == 0)
    return NULL;
  live++;
  return malloc(size);
}

static void release(void *block, void *user) {
  (void)user;
  live--;
  free(block);
}

static bool expect(bool holds, const char *text, int line) {
  if (!holds) {
    wrong++;
    printf("line %d: %s (the last error: %s)\n", line, text, err.message);
  }
  return holds;
}

/* A call may allocate before it has seen what is wrong. */
static bool starved(void) { return err.status == ANIM_NO_MEMORY && countdown == -1; }

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define NEAR(expected, actual) EXPECT(fabs((double)(expected) - (actual)) < 1e-5)
#define DONE(call) EXPECT((call) == ANIM_OK)
#define REFUSED(call, text) EXPECT((call) != ANIM_OK && (strstr(err.message, text) || starved()))

/* For a call that may allocate. A refusal must be reported, and must leave `made` alone. */
#define MADE(call, made)                                                                           \
  ((call) == ANIM_OK || !EXPECT(err.status == ANIM_NO_MEMORY) || !EXPECT(!(made)))

static void clocks(void) {
  anim_clock_opts opts;
  anim_clock_defaults(&opts, sizeof opts);
  anim_clock *clock = NULL;
  opts.rate = 0;
  REFUSED(anim_clock_new(&opts, &clock, &err), "rate");
  opts.rate = 29.97;
  if (MADE(anim_clock_new(&opts, &clock, &err), clock)) {
    char code[ANIM_TIMECODE_SIZE];
    DONE(anim_clock_timecode(clock, 1800, code, &err));
    EXPECT(strcmp(code, "00:01:00;02") == 0);
    NEAR(1001.0, anim_clock_seconds(clock, 30000));
  }
  anim_clock_free(clock);

  anim_shake_opts shaking;
  anim_shake_defaults(&shaking, sizeof shaking);
  anim_shake *shake = NULL;
  shaking.frequency = 2e6;
  EXPECT(anim_shake_new(&shaking, &shake, &err) == ANIM_LIMIT);
  shaking.frequency = 12;
  if (MADE(anim_shake_new(&shaking, &shake, &err), shake)) {
    double out[3];
    DONE(anim_shake_add(shake, 1, &err));
    DONE(anim_shake_update(shake, 0.5, out, &err));
    EXPECT(out[0] != 0 && fabs(out[0]) <= 10 * 0.25 && !anim_shake_done(shake));
    DONE(anim_shake_update(shake, 0.5, out, &err));
    EXPECT(out[0] == 0 && anim_shake_done(shake));
  }
  anim_shake_free(shake);
}

static void flipbooks(void) {
  static const double durations[] = {0.1, 0.2, 0.3};
  static const int32_t order[] = {7, 8, 9};
  anim_flipbook_track track;
  anim_flipbook_track_defaults(&track, sizeof track);
  anim_flipbook *book = NULL;
  track.count = 0;
  REFUSED(anim_flipbook_new(NULL, &track, &book, &err), "texture");
  track.count = 3, track.passes = 1, track.durations = durations, track.order = order;
  if (MADE(anim_flipbook_new(NULL, &track, &book, &err), book)) {
    int32_t frames[2];
    DONE(anim_flipbook_at(book, 0.25, frames, &err));
    EXPECT(frames[0] == 0 && frames[1] == 8);
    NEAR(0.6, anim_flipbook_duration(book));
    REFUSED(anim_flipbook_at(book, NAN, frames, &err), "seconds");
  }
  anim_flipbook_free(book);
}

static void lights(void) {
  anim_lights *set = NULL;
  if (MADE(anim_lights_new(&set, &err), set)) {
    static const double point[3] = {0}, up[] = {0, 1, 0};
    anim_light_opts light;
    anim_light_defaults(&light, sizeof light);
    light.position[1] = 3, light.position[2] = 4;
    DONE(anim_lights_set(set, 0, &light, &err));
    double color[3];
    anim_lights_diffuse(set, point, up, color);
    NEAR(0.6, color[0]);
    EXPECT(anim_lights_count(set) == 1);
  }
  anim_lights_free(set);
}

static void paths(void) {
  static const char data[] = "M0 0h30v40";
  anim_path *path = NULL, *back = NULL;
  anim_motion *motion = NULL;
  double out[2] = {0};
  if (MADE(anim_svg_path(data, sizeof data - 1, NULL, &path, &err), path) &&
      MADE(anim_path_reverse(path, &back, &err), back) &&
      MADE(anim_motion_new(back, 7, NULL, &motion, &err), motion)) {
    DONE(anim_path_at(path, 0.5, out, &err));
    NEAR(30, out[0]), NEAR(5, out[1]);
    REFUSED(anim_path_at(path, NAN, out, &err), "t: ");
    anim_path_free(back); /* the motion shares it */
    back = NULL;
    anim_motion_at(motion, 5, out);
    NEAR(20, out[0]), NEAR(0, out[1]);
  }
  anim_motion_free(motion);
  anim_path_free(back);
  anim_path_free(path);
}

static void glare(void) {
  enum { SIDE = 9 };
  uint8_t pixels[SIDE * SIDE * 4] = {0}, before[sizeof pixels];
  memset(pixels + sizeof pixels / 2 - 2, 255, 4);
  memcpy(before, pixels, sizeof pixels);
  const anim_image image = {pixels, SIDE, SIDE}, narrow = {before, 1, SIDE};
  anim_context *context = NULL;
  if (MADE(anim_context_new(&context, &err), context)) {
    REFUSED(anim_context_set_threads(context, 0, &err), "count");
    REFUSED(anim_glare(context, &image, NULL, &narrow, &err), "into");
    if (MADE(anim_glare(context, &image, NULL, NULL, &err), memcmp(pixels, before, sizeof pixels)))
      EXPECT(memcmp(pixels, before, sizeof pixels) != 0);
  }
  anim_context_free(context);
}

/* A clip moves the hips from x = 0 to 4 in two seconds, and a vertex follows the other joint. */
static void skinning(anim_skeleton *skeleton, anim_pose *pose) {
  static const float times[] = {0, 2}, values[] = {0, 1, 0, 4, 1, 0};
  static const int32_t joints[] = {1};
  anim_channel channel = {9, ANIM_POSITION, ANIM_KEYS_LINEAR, 2, times, values};
  anim_clip_opts keys;
  anim_clip_defaults(&keys, sizeof keys);
  keys.channels = &channel, keys.count = 1;
  float vertex[] = {0, 0, 1}, scratch[32], matrix[16], out[3];
  anim_mesh_opts shape;
  anim_mesh_defaults(&shape, sizeof shape);
  shape.positions = shape.normals = (anim_buffer){vertex, 3};
  anim_layout_opts layout;
  anim_layout_defaults(&layout, sizeof layout);
  const anim_buffer room = {scratch, 32}, palette = {matrix, 16}, posed = {out, 3};
  anim_clip *clip = NULL;
  anim_skin *skin = NULL;
  anim_mesh *mesh = NULL;
  REFUSED(anim_clip_new(skeleton, &keys, &clip, &err), "joint");
  channel.joint = 0;
  if (MADE(anim_clip_new(skeleton, &keys, &clip, &err), clip) &&
      MADE(anim_skin_new(skeleton, joints, 1, NULL, &skin, &err), skin) &&
      MADE(anim_mesh_new(&shape, &mesh, &err), mesh)) {
    NEAR(2, anim_clip_duration(clip));
    REFUSED(anim_clip_apply(clip, pose, NAN, 1, NULL, &err), "seconds");
    REFUSED(anim_clip_apply(clip, pose, 1, NAN, NULL, &err), "weight");
    DONE(anim_clip_apply(clip, pose, 1.5, 1, NULL, &err));
    DONE(anim_skin_palette(skin, pose, &room, &palette, &err));
    EXPECT(anim_mesh_palette_size(mesh) == 1);
    DONE(anim_mesh_skin(mesh, &palette, &layout, &posed, &err));
    NEAR(3, out[0]), NEAR(1.5, out[1]), NEAR(1, out[2]);
    REFUSED(anim_mesh_skin(mesh, &palette, &layout, &palette, &err), "overlaps");
  }
  anim_mesh_free(mesh);
  anim_skin_free(skin);
  anim_clip_free(clip);
}

/* A figure of a crowd is posed as the routine poses one alone. */
static void dancing(anim_skeleton *skeleton, anim_pose *pose) {
  anim_routine_opts opts;
  anim_routine_defaults(&opts, sizeof opts);
  opts.hip_roll = 0.5, opts.hip_swing = 0.1;
  float alone[32], together[64];
  anim_routine *routine = NULL;
  anim_crowd *crowd = NULL;
  if (MADE(anim_routine_new(&opts, &routine, &err), routine) &&
      MADE(anim_crowd_new(skeleton, 2, &crowd, &err), crowd) &&
      MADE(anim_crowd_set(crowd, 1, routine, 0.25, 1, &err), false)) {
    REFUSED(anim_crowd_set(crowd, 2, routine, 0, 1, &err), "figure");
    DONE(anim_crowd_apply(crowd, 0.5, &err));
    DONE(anim_crowd_matrices(crowd, &(anim_buffer){together, 64}, &err));
    anim_pose_reset(pose);
    DONE(anim_routine_apply(routine, pose, 0.75, 1, &err));
    DONE(anim_pose_matrices(pose, &(anim_buffer){alone, 32}, &err));
    EXPECT(fabsf(alone[1]) > 0.01);
    for (int i = 0; i < 32; i++)
      NEAR(alone[i], together[32 + i]);
  }
  anim_crowd_free(crowd);
  anim_routine_free(routine);
}

static void figures(void) {
  static const anim_joint joints[] = {
      {"pelvis", -1, ANIM_ROLE_HIPS, {0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}},
      {"back", 0, ANIM_ROLE_SPINE1, {0, 0.5F, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
  anim_skeleton_opts opts;
  anim_skeleton_defaults(&opts, sizeof opts);
  opts.joints = joints, opts.count = 2;
  anim_skeleton *skeleton = NULL;
  anim_pose *pose = NULL;
  if (MADE(anim_skeleton_new(&opts, &skeleton, &err), skeleton) &&
      MADE(anim_pose_new(skeleton, &pose, &err), pose)) {
    EXPECT(anim_skeleton_find(skeleton, "back") == 1 && anim_skeleton_find(skeleton, "hips") == 0);
    EXPECT(anim_skeleton_parent(skeleton, 1) == 0 && anim_skeleton_parent(skeleton, 2) == -1);
    double out[4];
    REFUSED(anim_pose_get(pose, 2, ANIM_POSITION, out, &err), "joint");
    REFUSED(anim_pose_get(pose, 0, 3, out, &err), "part");
    skinning(skeleton, pose);
    dancing(skeleton, pose);
  }
  anim_skeleton_free(skeleton); /* the pose keeps it alive */
  anim_pose_free(pose);
}

int main(void) {
  static void (*const parts[])(void) = {clocks, flipbooks, lights, paths, glare, figures};
  anim_set_allocator(allocate, release, NULL);
  int refusals = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    for (int granted = 0; !wrong; granted++, refusals++) {
      countdown = granted;
      parts[i]();
      EXPECT(live == 0);
      if (countdown >= 0)
        break;
    }
  }
  printf("%d wrong after %d refusals\n", wrong, refusals);
  return wrong != 0;
}
