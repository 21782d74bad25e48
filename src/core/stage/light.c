#include "core/stage/light.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/stage/place.h"
#include <math.h>

void anim_light_defaults(anim_light_opts *out, size_t size) {
  const anim_light_opts defaults = {.size = sizeof defaults, .color = {1, 1, 1}};
  anim_opts_copy(out, size, &defaults);
}

anim_status anim_lights_new(anim_lights **out, anim_error *err) {
  anim_lights *lights = anim_alloc(1, sizeof *lights);
  if (!lights)
    return anim_no_memory(err);
  *out = lights;
  return ANIM_OK;
}

void anim_lights_free(anim_lights *lights) { anim_free(lights); }

int anim_lights_count(const anim_lights *lights) { return lights->count; }

static double longest(const double v[3]) { return fmax(fmax(fabs(v[0]), fabs(v[1])), fabs(v[2])); }

static anim_lamp lamp_of(const anim_light_opts *light, double gain) {
  const bool falls = light->attenuation > 0;
  /* Only the direction to a light with no attenuation matters, and a power of two keeps that. */
  anim_lamp lamp = {.shrink = !falls && longest(light->position) > 0x1p60 ? 0x1p-70F : 1,
                    .falloff = falls};
  for (int k = 0; k < 3; k++) {
    lamp.position[k] = (float)light->position[k] * lamp.shrink;
    lamp.gain[k] = anim_to_float(light->color[k] * gain);
  }
  return lamp;
}

anim_status anim_lights_set(anim_lights *lights, int index, const anim_light_opts *light,
                            anim_error *err) {
  if (index >= ANIM_MAX_LIGHTS)
    return anim_fail(err, ANIM_LIMIT, "a set has at most three lights (the limit is %d)",
                     ANIM_MAX_LIGHTS);
  if (index < 0 || index > lights->count)
    return anim_fail(err, ANIM_INVALID, "the index is out of range: the set has %d light%s",
                     lights->count, lights->count == 1 ? "" : "s");
  anim_light_opts given;
  anim_light_defaults(&given, sizeof given);
  anim_opts_copy(&given, sizeof given, light);
  for (int k = 0; k < 3; k++) {
    ANIM_TRY(anim_check_float(given.position[k], "position", err));
    ANIM_TRY(anim_check_float(given.color[k], "color", err));
  }
  ANIM_TRY(anim_check_not_negative(given.attenuation, "attenuation", err));
  lights->given[index] = given;
  lights->gains[index] = given.attenuation > 0 ? 1 / sqrt(given.attenuation) : 1;
  lights->lamps[index] = lamp_of(&given, lights->gains[index]);
  lights->count += index == lights->count;
  return ANIM_OK;
}

static double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* How much of a light's colour reaches a point, before its gain. */
static double share_of(const double d[3], const double normal[3], bool falls) {
  const double square = dot(d, d);
  if (square > 1e-100 && square < 1e100) {
    const double facing = dot(normal, d);
    return facing > 0 ? facing / sqrt(falls ? square * (square + 1) : square) : 0;
  }
  /* The long way round, where squares would overflow or vanish. */
  const double unit = longest(d);
  if (!(unit > 0))
    return 0;
  const double way[3] = {d[0] / unit, d[1] / unit, d[2] / unit}, length = sqrt(dot(way, way));
  return dot(normal, way) / length / (falls ? hypot(length * unit, 1) : 1);
}

void anim_lights_diffuse(const anim_lights *lights, const double point[3], const double normal[3],
                         double out[3]) {
  double sum[3] = {0, 0, 0};
  for (int i = 0; i < lights->count; i++) {
    const anim_light_opts *light = &lights->given[i];
    const double d[3] = {light->position[0] - point[0], light->position[1] - point[1],
                         light->position[2] - point[2]};
    const double share = share_of(d, normal, light->attenuation > 0) * lights->gains[i];
    for (int k = 0; k < 3 && share > 0; k++)
      sum[k] += light->color[k] * share;
  }
  for (int k = 0; k < 3; k++)
    out[k] = sum[k];
}

anim_status anim_lights_shade_side(const anim_lights *lights, const anim_buffer *vertices,
                                   const double ambient[3], bool back, const anim_ramp *ramp,
                                   const anim_buffer *out, anim_error *err) {
  const size_t count = vertices->count / 6;
  if (vertices->count % 6 != 0)
    return anim_fail(err, ANIM_INVALID, "vertices: expected 6 floats for each vertex, got %zu",
                     vertices->count);
  ANIM_TRY(anim_check_room(out, count * 3, "out", err));
  if (anim_overlap(vertices, out))
    return anim_fail(err, ANIM_INVALID, "out: the buffer overlaps vertices");
  const anim_shading shading = {
      lights->lamps,
      lights->count,
      {anim_to_float(ambient[0]), anim_to_float(ambient[1]), anim_to_float(ambient[2])},
      back ? -1 : 1,
      ramp};
  ANIM_DISPATCH_BULK(anim_shade_kernel, count)(&shading, vertices->data, count, out->data);
  return ANIM_OK;
}

anim_status anim_lights_shade(const anim_lights *lights, const anim_buffer *vertices,
                              const anim_buffer *out, anim_error *err) {
  return anim_lights_shade_side(lights, vertices, (const double[3]){0}, false, NULL, out, err);
}
