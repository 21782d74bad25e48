#include "core/glare/opencl.h"

#include "core/base/context.h"
#include "core/base/error.h"
#include "core/glare/opencl_program.h"
#include "core/glare/options.h"
#include "core/opencl/device.h"

/* A work group has 64 × 16 pixels, where the device allows. Being nearly square, its items tend to
   have the same bright pixels in reach. */
enum { GROUP_ACROSS = 8, GROUP_DOWN = 16 };

static const char *const kernel_names[] = {"mask", "light"};
enum { KERNELS = ANIM_COUNT(kernel_names) };

typedef struct opencl_state {
  opencl_device device;
  opencl_handle kernels[KERNELS];
  size_t group[2];
  opencl_buffer buffers[GLARE_BUFFERS];
  glare_arguments arguments;
  anim_glare_opts star; /* of the weights on the device */
  glare_block weights;
} opencl_state;

static void release(void *data) {
  opencl_state *state = data;
  const opencl_api *api = &state->device.api;
  if (state->device.queue)
    api->Finish(state->device.queue);
  for (int i = 0; i < GLARE_BUFFERS; i++)
    if (state->buffers[i].handle)
      api->ReleaseMemObject(state->buffers[i].handle);
  for (int i = 0; i < KERNELS; i++)
    if (state->kernels[i])
      api->ReleaseKernel(state->kernels[i]);
  anim_opencl_close(&state->device);
  anim_free(state->weights.data);
  anim_free(state);
}

static anim_status start(opencl_state *state, anim_error *err) {
  opencl_device *device = &state->device;
  ANIM_TRY(anim_opencl_open(device, glare_program, err));
  state->group[0] = GROUP_ACROSS;
  state->group[1] = GROUP_DOWN;
  for (int i = 0; i < KERNELS; i++) {
    opencl_code code = 0;
    state->kernels[i] = device->api.CreateKernel(device->program, kernel_names[i], &code);
    ANIM_TRY(anim_opencl_check(device, code, "make a kernel", err));
    size_t most = 1;
    device->api.GetKernelWorkGroupInfo(state->kernels[i], device->id, OPENCL_KERNEL_GROUP_SIZE,
                                       sizeof most, &most, NULL);
    for (int axis = 1; axis >= 0; axis--)
      while (state->group[axis] > 1 && state->group[0] * state->group[1] > most)
        state->group[axis] /= 2;
  }
  return ANIM_OK;
}

/* The write is asynchronous, so the data must not change until the queue has finished. */
static anim_status send(const opencl_state *state, int buffer, const void *data, size_t size,
                        anim_error *err) {
  const opencl_device *device = &state->device;
  const opencl_code code = device->api.EnqueueWriteBuffer(
      device->queue, state->buffers[buffer].handle, false, 0, size, data, 0, NULL, NULL);
  return anim_opencl_check(device, code, "write a buffer", err);
}

static anim_status send_weights(opencl_state *state, anim_context *context,
                                const anim_glare_opts *opts, anim_error *err) {
  if (anim_glare_same_star(&state->star, opts))
    return ANIM_OK;
  const int middle = opts->radius + GLARE_STRIP - 1;
  const size_t stride = 2 * (size_t)middle + 1, count = stride * (opts->radius + 1);
  const glare_plan *plan = anim_glare_plan_of(context, opts);
  uint32_t *weights = glare_reserve(&state->weights, count, sizeof *weights);
  if (!plan || !weights)
    return anim_no_memory(err);
  for (int dy = 0; dy <= opts->radius; dy++) {
    uint32_t *centre = weights + dy * stride + middle;
    for (int dx = 0; dx <= middle; dx++)
      centre[dx] = centre[-dx] = anim_glare_weight(plan, dx, dy);
  }
  state->star = *opts;
  const size_t size = count * sizeof *weights;
  ANIM_TRY(anim_opencl_reserve(&state->device, &state->buffers[GLARE_WEIGHTS], size, err));
  return send(state, GLARE_WEIGHTS, weights, size, err);
}

static anim_status run_kernels(opencl_state *state, anim_error *err) {
  const opencl_device *device = &state->device;
  glare_arguments *arguments = &state->arguments;
  /* An old frame's mark that matches by chance only causes needless work. */
  arguments->frame = arguments->frame % INT32_MAX + 1;
  const int strips = (arguments->width + GLARE_STRIP - 1) / GLARE_STRIP;
  const size_t items[] = {(size_t)glare_round_up(strips, (int)state->group[0]),
                          (size_t)glare_round_up(arguments->height, (int)state->group[1])};
  opencl_code code = 0;
  for (int k = 0; k < KERNELS && code == 0; k++) {
    opencl_handle kernel = state->kernels[k];
    code = device->api.SetKernelArg(kernel, GLARE_BUFFERS, sizeof *arguments, arguments);
    for (uint32_t i = 0; i < GLARE_BUFFERS && code == 0; i++)
      code = device->api.SetKernelArg(kernel, i, sizeof(opencl_handle), &state->buffers[i].handle);
    if (code == 0)
      code = device->api.EnqueueNDRangeKernel(device->queue, kernel, 2, NULL, items, state->group,
                                              0, NULL, NULL);
  }
  return anim_opencl_check(device, code, "run a kernel", err);
}

static anim_status run(opencl_state *state, anim_context *context, const anim_image *image,
                       const anim_glare_opts *opts, const anim_image *into, anim_error *err) {
  const opencl_device *device = &state->device;
  if (!device->program)
    ANIM_TRY(start(state, err));
  const int words = (image->width + GLARE_DEVICE_TILE - 1) / GLARE_DEVICE_TILE;
  state->arguments = (glare_arguments){.width = image->width,
                                       .height = image->height,
                                       .words = words,
                                       .threshold = anim_glare_whole_limit(opts->threshold),
                                       .min_alpha = anim_glare_whole_limit(opts->min_alpha),
                                       .radius = opts->radius,
                                       .spread = opts->spread,
                                       .frame = state->arguments.frame};
  const size_t height = (size_t)image->height, pixels = height * image->width;
  const size_t counts[] = {[GLARE_SOURCE] = pixels + GLARE_STRIP,
                           [GLARE_RESULT] = pixels,
                           [GLARE_BITS] = height * words,
                           [GLARE_TILES] = (height / GLARE_DEVICE_TILE + 1) * words};
  for (size_t i = 0; i < ANIM_COUNT(counts); i++)
    ANIM_TRY(anim_opencl_reserve(device, &state->buffers[i], counts[i] * sizeof(uint32_t), err));
  ANIM_TRY(send_weights(state, context, opts, err));
  ANIM_TRY(send(state, GLARE_SOURCE, image->pixels, pixels * 4, err));
  ANIM_TRY(run_kernels(state, err));
  const opencl_code code =
      device->api.EnqueueReadBuffer(device->queue, state->buffers[GLARE_RESULT].handle, true, 0,
                                    pixels * 4, into->pixels, 0, NULL, NULL);
  return anim_opencl_check(device, code, "read the result", err);
}

anim_status anim_glare_opencl(anim_context *context, const anim_image *image,
                              const anim_glare_opts *opts, const anim_image *into,
                              anim_error *err) {
  anim_cache *cache = &context->caches[ANIM_CACHE_OPENCL];
  if (!cache->data)
    *cache = (anim_cache){anim_alloc(1, sizeof(opencl_state)), release};
  if (!cache->data)
    return anim_no_memory(err);
  const anim_status status = run(cache->data, context, image, opts, into, err);
  /* A device that has failed may be lost, so the next call starts afresh. */
  if (status != ANIM_OK) {
    release(cache->data);
    cache->data = NULL;
  }
  return status;
}
