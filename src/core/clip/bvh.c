/* The HIERARCHY section of a BVH file. It is read twice: to count, and then to fill. */
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/clip/bvh_scan.h"

/* A name is the rest of its line, up to a brace, and may have spaces inside it. */
static anim_status read_name(bvh_scan *scan, anim_bvh_joint *joint) {
  anim_bvh_more(scan);
  joint->name = scan->at;
  for (; scan->at < scan->end && !bvh_is_line_end(*scan->at) && *scan->at != '{'; scan->at++) {
    if (*scan->at == '\0')
      return bvh_fail(scan, ANIM_INVALID, "a name has a zero byte in it");
    if (bvh_space(scan, scan->at) == 2)
      scan->at++;
    else if (!bvh_is_space(*scan->at))
      joint->name_length = (size_t)(scan->at + 1 - joint->name);
  }
  return anim_bvh_take(scan, "{") ? ANIM_OK : bvh_expected(scan, "\"{\"");
}

static anim_status read_offset(bvh_scan *scan, anim_bvh_joint *joint) {
  for (int axis = 0; axis < 3; axis++) {
    double value;
    ANIM_TRY(anim_bvh_number(scan, "3 numbers after OFFSET", &value));
    joint->offset[axis] = (float)value;
  }
  return ANIM_OK;
}

static anim_status read_columns(bvh_scan *scan, anim_bvh *bvh, anim_bvh_joint *joint) {
  static const char *const names[] = {"Xposition", "Yposition", "Zposition",
                                      "Xrotation", "Yrotation", "Zrotation",
                                      "Xscale",    "Yscale",    "Zscale"};
  double count;
  ANIM_TRY(anim_bvh_count(scan, "a count of channels", &count));
  for (size_t i = 0; (double)i < count; i++) {
    size_t name = 0;
    while (name < ANIM_COUNT(names) && !anim_bvh_take(scan, names[name]))
      name++;
    if (name == ANIM_COUNT(names))
      return bvh_expected(scan, "a channel, such as Xposition or Zrotation");
    if (bvh->columns)
      bvh->columns[bvh->column_count] = (anim_bvh_column){(uint8_t)(name / 3), (uint8_t)(name % 3)};
    bvh->column_count++;
    joint->count++;
  }
  return ANIM_OK;
}

/* From a joint's name to its first child. */
static anim_status read_head(bvh_scan *scan, anim_bvh *bvh, anim_bvh_joint *joint) {
  ANIM_TRY(read_name(scan, joint));
  joint->first = bvh->column_count;
  for (;;) {
    if (anim_bvh_take(scan, "OFFSET"))
      ANIM_TRY(read_offset(scan, joint));
    else if (anim_bvh_take(scan, "CHANNELS"))
      ANIM_TRY(read_columns(scan, bvh, joint));
    else
      return ANIM_OK;
  }
}

/* An End Site is no joint. Any channels that it has keep their place in a row, and go unused. */
static anim_status skip_end_site(bvh_scan *scan, anim_bvh *bvh) {
  anim_bvh_joint site = {0};
  ANIM_TRY(read_head(scan, bvh, &site));
  return anim_bvh_take(scan, "}") ? ANIM_OK : bvh_expected(scan, "\"}\" to close End Site");
}

static anim_status read_joint(bvh_scan *scan, anim_bvh *bvh, int32_t parent) {
  if (bvh->joint_count == ANIM_MAX_JOINTS)
    return bvh_fail(scan, ANIM_LIMIT, "the joints go past the limit of %d", ANIM_MAX_JOINTS);
  anim_bvh_joint joint = {.parent = parent};
  ANIM_TRY(read_head(scan, bvh, &joint));
  if (bvh->joints)
    bvh->joints[bvh->joint_count] = joint;
  bvh->joint_count++;
  return ANIM_OK;
}

/* From the word after ROOT to the brace that closes it. */
static anim_status read_tree(bvh_scan *scan, anim_bvh *bvh) {
  int32_t open[ANIM_MAX_NESTING] = {(int32_t)bvh->joint_count};
  ANIM_TRY(read_joint(scan, bvh, -1));
  for (int depth = 1; depth > 0;) {
    if (anim_bvh_take(scan, "}")) {
      depth--;
    } else if (anim_bvh_take(scan, "End") || anim_bvh_take(scan, "EndSite")) {
      ANIM_TRY(skip_end_site(scan, bvh));
    } else if (!anim_bvh_take(scan, "JOINT")) {
      return bvh_expected(scan, "JOINT, End Site or \"}\"");
    } else if (depth == ANIM_MAX_NESTING) {
      return bvh_fail(scan, ANIM_LIMIT, "the nesting goes past the limit of %d", depth);
    } else {
      open[depth] = (int32_t)bvh->joint_count;
      ANIM_TRY(read_joint(scan, bvh, open[depth - 1]));
      depth++;
    }
  }
  return ANIM_OK;
}

static anim_status read_hierarchy(bvh_scan *scan, anim_bvh *bvh) {
  scan->at = scan->start;
  bvh->joint_count = bvh->column_count = 0;
  if (!anim_bvh_take(scan, "HIERARCHY"))
    return bvh_expected(scan, "HIERARCHY");
  while (anim_bvh_take(scan, "ROOT"))
    ANIM_TRY(read_tree(scan, bvh));
  if (bvh->joint_count == 0)
    return bvh_expected(scan, "ROOT");
  return anim_bvh_take(scan, "MOTION") ? ANIM_OK : bvh_expected(scan, "MOTION");
}

static anim_status read_file(bvh_scan *scan, anim_bvh *bvh) {
  ANIM_TRY(read_hierarchy(scan, bvh));
  bvh->joints = anim_alloc(bvh->joint_count, sizeof *bvh->joints);
  bvh->columns = anim_alloc(bvh->column_count, sizeof *bvh->columns);
  bvh->channels = anim_alloc(bvh->joint_count * 3, sizeof *bvh->channels);
  if (!bvh->joints || !bvh->columns || !bvh->channels)
    return bvh_fail(scan, ANIM_NO_MEMORY, "out of memory");
  ANIM_TRY(read_hierarchy(scan, bvh));
  return anim_bvh_motion(scan, bvh);
}

anim_status anim_bvh_read(const char *text, size_t size, anim_bvh **out, anim_error *err) {
  bvh_scan scan = {text, text, text + size, err};
  anim_bvh *bvh = anim_alloc(1, sizeof *bvh);
  if (!bvh)
    return bvh_fail(&scan, ANIM_NO_MEMORY, "out of memory");
  const anim_status status = read_file(&scan, bvh);
  if (status == ANIM_OK)
    *out = bvh;
  else
    anim_bvh_free(bvh);
  return status;
}

void anim_bvh_free(anim_bvh *bvh) {
  if (!bvh)
    return;
  anim_free(bvh->joints);
  anim_free(bvh->columns);
  anim_free(bvh->channels);
  anim_free(bvh->floats);
  anim_free(bvh);
}

anim_status anim_bvh_clip(const anim_bvh *bvh, anim_skeleton *skeleton, anim_clip **out,
                          anim_error *err) {
  const anim_clip_opts opts = {.size = sizeof opts,
                               .channels = bvh->channels,
                               .count = bvh->channel_count,
                               .duration = (double)(bvh->frames - 1) * bvh->frame_time};
  return anim_clip_new(skeleton, &opts, out, err);
}
