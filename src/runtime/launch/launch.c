// A launch: check its configuration, find the buffers behind its pointers, pick the variant that
// fits, set the arguments and enqueue it.
#include "runtime/launch/plans.h"
#include "runtime/modules/packing.h"
#include "runtime/modules/sums.h"
#include "runtime/trace/trace_writer.h"

#include <cuda2cl/launch.h>
#include <string.h>

enum {
    MAX_NESTED_LAUNCHES = 32,
    ALWAYS_FITTING_THREADS = 256,
    LARGEST_BLOCK = 1024,
    DEEPEST_BLOCK = 64
};

typedef struct {
    dim3 grid, block;
    size_t shared_size;
    c2clStream_t stream;
    const C2clFile *file; // that makes the launch, or NULL
    bool is_cooperative;
} Configuration;

// An argument of one launch can call a function that makes another.
static _Thread_local Configuration configurations[MAX_NESTED_LAUNCHES];
static _Thread_local unsigned pushed, available;

// What a launch has gathered on its way.
typedef struct {
    DeviceKernel *kernel;
    C2clStream *stream;
    const Launch *launch;
    uint64_t memory_version;
    bool has_stray_pointer;  // one that is in no allocation
    bool needs_new_variants; // an argument has become indirect
    ManagedUse managed_use;
    const TextureUnit *units;
    LogWriter *log_writer;
    cl_event logged;
} Call;

static size_t thread_count(const Launch *launch) {
    return (size_t)launch->block[0] * launch->block[1] * launch->block[2];
}

c2clError_t c2cl_check_configuration(const DeviceKernel *kernel, const Launch *launch) {
    const c2clDeviceProp *limits = &kernel->device->properties;
    const C2clKernel *about = kernel->kernel->about;
    for (int i = 0; i < 3; i++)
        if (launch->block[i] == 0 || launch->block[i] > (i < 2 ? LARGEST_BLOCK : DEEPEST_BLOCK) ||
            launch->grid[i] == 0 || launch->grid[i] > (unsigned)limits->maxGridSize[i])
            return c2clErrorInvalidConfiguration;
    if (thread_count(launch) > LARGEST_BLOCK)
        return c2clErrorInvalidConfiguration;
    if (about->max_threads && thread_count(launch) > (size_t)about->max_threads)
        return c2clErrorInvalidValue;
    int max_shared = kernel->max_dynamic_shared;
    if (max_shared < 0 || launch->shared_size > (size_t)max_shared)
        return c2clErrorInvalidValue;
    bool has_arguments = about->parameter_count > 0 && about->parameters[0].passing <= C2CL_BUFFER;
    return has_arguments && !launch->arguments ? c2clErrorInvalidValue : c2clSuccess;
}

// CUDA passes any pointer on. One that is in no allocation becomes an offset from a null buffer.
static c2clError_t find_argument(Call *call, const void *pointer, C2clPlace *place) {
    *place = (C2clPlace){0};
    if (pointer)
        C2CL_TRY(c2cl_find_place(call->kernel->device, pointer, place));
    if (pointer && !place->allocation) {
        *place = (C2clPlace){.offset = (uintptr_t)pointer};
        call->has_stray_pointer = true;
    }
    return c2clSuccess;
}

static c2clError_t find_place(Call *call, int index) {
    const C2clParameter *parameter = &call->kernel->kernel->about->parameters[index];
    C2clPlace *place = &call->kernel->places[index];
    switch (parameter->passing) {
    case C2CL_BUFFER:
        return find_argument(call, *(void **)call->launch->arguments[index], place);
    case C2CL_VARIABLE:
        return c2cl_find_variable(call->kernel->device, call->kernel->kernel->module->library,
                                  parameter->name, place);
    case C2CL_LOG:
        return c2cl_uses_log(call->kernel)
                   ? c2cl_begin_logging(call->stream, place, &call->log_writer)
                   : c2clSuccess;
    case C2CL_HEAP:
        return c2cl_find_heap(call->kernel->device, place);
    case C2CL_GRID:
        *place = (C2clPlace){0};
        return call->launch->is_cooperative ? c2cl_find_grid_barrier(call->kernel->device, place)
                                            : c2clSuccess;
    case C2CL_LAUNCHES:
        *place = *call->launch->children;
        return c2clSuccess;
    default:
        return c2clSuccess;
    }
}

// Its buffer is left in the parameter's place, to be released once the launch is enqueued.
static c2clError_t set_indirect(const Call *call, cl_kernel variant, int index, size_t size) {
    cl_mem *buffer = &call->kernel->places[index].buffer;
    cl_int status = CL_SUCCESS;
    if (!*buffer)
        *buffer =
            clCreateBuffer(call->kernel->device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                           size, call->launch->arguments[index], &status);
    C2CL_TRY(c2cl_check(status, "clCreateBuffer"));
    return C2CL_CALL(clSetKernelArg, variant, index, sizeof(cl_mem), buffer);
}

// rusticl miscounts the size of some structs, but reads them well from a buffer.
static c2clError_t set_value(Call *call, cl_kernel variant, int index, size_t size) {
    cl_int status = clSetKernelArg(variant, (cl_uint)index, size, call->launch->arguments[index]);
    DeviceKernel *kernel = call->kernel;
    if (status == CL_INVALID_ARG_SIZE && !kernel->is_edited && !kernel->plans)
        call->needs_new_variants = kernel->is_indirect[index] = true;
    return c2cl_check(status, "clSetKernelArg");
}

static C2clPlace place_to_pass(const Call *call, const Plan *plan, int index) {
    bool is_spread = plan->shape.spreads_sums &&
                     call->kernel->kernel->about->parameters[index].flags & C2CL_ONLY_SUMMED;
    return is_spread ? c2cl_place_in_copies(call->kernel, call->stream, index)
                     : plan->command.places[index];
}

static c2clError_t set_argument(Call *call, const Plan *plan, int index) {
    const C2clParameter *parameter = &call->kernel->kernel->about->parameters[index];
    cl_kernel variant = plan->command.kernel;
    if (c2cl_is_pointer(parameter))
        return C2CL_CALL(clSetKernelArg, variant, index, sizeof(cl_mem),
                         &(cl_mem){place_to_pass(call, plan, index).buffer});
    if (call->kernel->is_indirect[index])
        return set_indirect(call, variant, index, parameter->size);
    if (parameter->passing == C2CL_VALUE)
        return set_value(call, variant, index, parameter->size);
    if (plan->shape.shared_array_size)
        return C2CL_CALL(clSetKernelArg, variant, index, sizeof(cl_int), &(cl_int){0});
    return C2CL_CALL(clSetKernelArg, variant, index, c2cl_shared_argument_size(call->launch), NULL);
}

static c2clError_t set_arguments(Call *call, const Plan *plan) {
    if (plan->is_packed)
        return c2cl_set_packed(call->kernel, &plan->shape, call->launch, plan->command.places,
                               plan->command.kernel);
    const C2clKernel *about = call->kernel->kernel->about;
    bool has_buffers = plan == call->kernel->latest_plan;
    cl_uint next = (cl_uint)about->parameter_count;
    for (int i = 0; i < about->parameter_count; i++) {
        if (has_buffers && about->parameters[i].passing != C2CL_VALUE)
            continue;
        C2CL_TRY(set_argument(call, plan, i));
        if (plan->shape.offsets == OFFSETS_NONE || !c2cl_is_pointer(&about->parameters[i]))
            continue;
        cl_ulong offset = place_to_pass(call, plan, i).offset;
        offset /= plan->shape.offsets == OFFSETS_ALIGNED ? sizeof(cl_uint4) : 1;
        C2CL_TRY(C2CL_CALL(clSetKernelArg, plan->command.kernel, next++, sizeof offset, &offset));
    }
    return c2clSuccess;
}

static c2clError_t set_units(const Call *call, const Plan *plan) {
    cl_kernel variant = plan->command.kernel;
    cl_uint next = c2cl_count_parameters(call->kernel, &plan->shape);
    for (const TextureUnit *unit = call->units; unit < call->units + plan->shape.unit_count;
         unit++) {
        C2CL_TRY(C2CL_CALL(clSetKernelArg, variant, next++, sizeof unit->handle, &unit->handle));
        C2CL_TRY(C2CL_CALL(clSetKernelArg, variant, next++, sizeof(cl_mem), &unit->image));
        C2CL_TRY(C2CL_CALL(clSetKernelArg, variant, next++, sizeof(cl_sampler), &unit->sampler));
    }
    return c2clSuccess;
}

static c2clError_t carry_out(Call *call, const Plan *plan) {
    C2CL_TRY(set_arguments(call, plan));
    if (plan->shape.unit_count)
        C2CL_TRY(set_units(call, plan));
    c2clError_t error = c2cl_enqueue_kernel(call->stream, &plan->command);
    // The device allows this block, so it is the kernel that needs too much.
    return error == c2clErrorInvalidConfiguration ? c2clErrorLaunchOutOfResources : error;
}

static bool follows_pointers(const Call *call) {
    return call->kernel->kernel->about->flags & C2CL_FOLLOWS_POINTERS || call->has_stray_pointer ||
           call->kernel->is_edited;
}

static bool may_wait(const DeviceKernel *kernel) {
    return kernel->kernel->about->flags & C2CL_MAY_WAIT && kernel->device->quirks.building_waits;
}

// Other sizes may make the driver compile, which it no longer can.
static c2clError_t check_late_launch(DeviceKernel *kernel, const C2clKernelCommand *command) {
    __typeof__(kernel->latest_run) run = {.variant = command->kernel};
    memcpy(run.global_size, command->global_size, sizeof run.global_size);
    memcpy(run.local_size, command->local_size, sizeof run.local_size);
    if (c2cl_process()->compiler_is_gone && kernel->device->quirks.compiles_at_launch &&
        memcmp(&run, &kernel->latest_run, sizeof run) != 0) {
        c2cl_warn("cannot launch %s with new sizes, because the process is exiting",
                  kernel->kernel->about->cuda_name);
        return c2clErrorCudartUnloading;
    }
    kernel->latest_run = run;
    return c2clSuccess;
}

static c2clError_t enqueue(Call *call, Shape shape, Choice choice) {
    const C2clKernel *about = call->kernel->kernel->about;
    Geometry geometry = choice.variant && choice.geometry ? *choice.geometry : (Geometry){0};
    memcpy(geometry.block, call->launch->block, sizeof geometry.block);
    memcpy(geometry.grid, call->launch->grid, sizeof geometry.grid);
    if (!choice.variant && (choice.variant = c2cl_find_packed_variant(call->kernel, &shape)))
        choice.is_packed = true;
    if (!choice.variant)
        C2CL_TRY(c2cl_find_variant(call->kernel, &shape, &choice.variant));
    if (shape.spreads_sums)
        C2CL_TRY(c2cl_prepare_copies(call->stream));
    cl_event event = NULL;
    Plan plan = {.memory_version = call->memory_version,
                 .guess = choice.guess,
                 .shape = shape,
                 .is_packed = choice.is_packed,
                 .is_put_off = choice.is_put_off};
    plan.command = (C2clKernelCommand){
        .kernel = choice.variant,
        .mangled_name = about->mangled_name,
        .places = call->kernel->places,
        .place_count = about->parameter_count,
        .follows_pointers = follows_pointers(call),
        .merges_sums = shape.merges_sums && !shape.spreads_sums,
        .spreads_sums = shape.spreads_sums ? call->kernel : NULL,
        .may_wait = may_wait(call->kernel),
        .timed = choice.timing != NULL,
        .event = choice.timing || call->log_writer ? &event : NULL,
    };
    unsigned size[3], count[3];
    c2cl_real_sizes(&geometry, size, count);
    for (int i = 0; i < 3; i++) {
        plan.command.local_size[i] = shape.group[i] ? shape.group[i] : size[i];
        plan.command.global_size[i] =
            (size_t)(shape.is_folded || shape.is_flat ? shape.group[i] : size[i]) * count[i];
    }
    C2CL_TRY(check_late_launch(call->kernel, &plan.command));
    C2CL_TRY(carry_out(call, &plan));
    if (choice.is_final && !plan.command.event && !shape.merges_sums)
        c2cl_keep_plan(call->kernel, call->launch, &plan);
    if (call->log_writer)
        call->logged = event;
    if (choice.timing && (!call->log_writer || clRetainEvent(event) == CL_SUCCESS))
        *choice.timing = event;
    return c2clSuccess;
}

// Some kernels get smaller work-groups than their device allows.
static c2clError_t enqueue_in_smaller_groups(Call *call, Shape shape) {
    DeviceKernel *kernel = call->kernel;
    cl_kernel variant;
    size_t limit = 0;
    C2CL_TRY(c2cl_find_variant(kernel, &shape, &variant));
    C2CL_TRY(C2CL_CALL(clGetKernelWorkGroupInfo, variant, kernel->device->id,
                       CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL));
    c2clError_t error = c2clErrorLaunchOutOfResources;
    if (limit && limit < thread_count(call->launch) &&
        (c2cl_may_regroup(kernel->kernel->about) || c2cl_may_fold(kernel))) {
        kernel->group_limit = limit;
        error = enqueue(call, c2cl_shape_of(kernel, call->launch, call->has_stray_pointer),
                        (Choice){0});
    }
    const C2clKernel *about = kernel->kernel->about;
    if (error == c2clErrorLaunchOutOfResources)
        c2cl_warn(
            "%s:%d: %s cannot run %s in blocks of %zu threads; its limit for this kernel is %zu",
            about->file, about->line, kernel->device->listed->name, about->cuda_name,
            thread_count(call->launch), limit);
    return error;
}

static bool may_use_units(const DeviceKernel *kernel) {
    return kernel->form && kernel->form->flags & C2CL_SAMPLES && !kernel->is_edited &&
           c2cl_texture_use()->has_twins;
}

static void find_units(Call *call, TextureUnit *units, Shape *shape) {
    if (may_use_units(call->kernel))
        C2CL_WITH_HOOKS(C2clTextureHooks, textures, C2CL_TEXTURE_HOOKS) {
            shape->unit_count = (uint8_t)textures->find_units(call->kernel, call->launch, units);
        }
    for (int i = 0; i < shape->unit_count; i++)
        shape->deep_units |= units[i].is_deep << i;
    call->units = units;
}

// Out of line, so that the path of a planned launch stays short.
__attribute__((noinline)) static c2clError_t plan_and_run(Call *call) {
    DeviceKernel *kernel = call->kernel;
    call->memory_version = c2cl_memory_version();
    for (int i = 0; i < kernel->kernel->about->parameter_count; i++)
        C2CL_TRY(find_place(call, i));
    call->managed_use =
        c2cl_begin_managed_use(kernel, call->stream, call->launch, follows_pointers(call));
    Shape shape = c2cl_shape_of(kernel, call->launch, call->has_stray_pointer);
    TextureUnit units[MAX_TEXTURE_UNITS];
    find_units(call, units, &shape);
    bool must_not_build = c2cl_has_waiting_kernel(kernel->device); // it may wait for this launch
    Choice choice = must_not_build ? (Choice){.variant = c2cl_find_built_variant(kernel, &shape)}
                                   : c2cl_choose(kernel, &shape, call->launch);
    c2clError_t error = enqueue(call, shape, choice);
    if (error == c2clErrorNotReady && shape.merges_sums && !shape.spreads_sums) {
        shape.merges_sums = false;
        error = enqueue(call, shape, choice = (Choice){0});
    }
    while (call->needs_new_variants) {
        call->needs_new_variants = false;
        kernel->has_changed_passing = true;
        c2cl_free_variants(kernel);
        error = enqueue(call, shape, choice = (Choice){0});
    }
    // A variant can need more registers than nvcc's kernel, and too many for a large block.
    if (error == c2clErrorLaunchOutOfResources && choice.variant && choice.geometry) {
        c2cl_reject_choice(kernel, &choice);
        error = enqueue(call, shape, (Choice){0});
    }
    if (error == c2clErrorLaunchOutOfResources && kernel->device->quirks.registers &&
        !shape.register_limit && thread_count(call->launch) > ALWAYS_FITTING_THREADS) {
        kernel->needs_register_limit = true;
        shape = c2cl_shape_of(kernel, call->launch, call->has_stray_pointer);
        choice =
            (Choice){.variant = must_not_build ? c2cl_find_built_variant(kernel, &shape) : NULL};
        error = enqueue(call, shape, choice);
    }
    if (error == c2clErrorLaunchOutOfResources && !kernel->device->quirks.registers)
        error = enqueue_in_smaller_groups(call, shape);
    if (error == c2clErrorUnknown)
        c2cl_warn("%s:%d: %s refuses the launch of %s; CUDA2CL_LOG=1 shows the call that fails",
                  kernel->kernel->about->file, kernel->kernel->about->line,
                  kernel->device->listed->name, kernel->kernel->about->cuda_name);
    return error;
}

c2clError_t c2cl_run_alone(DeviceKernel *kernel, C2clStream *stream, const Launch *launch) {
    Call call = {.kernel = kernel, .stream = stream, .launch = launch};
    if (kernel->device->has_head_start)
        c2cl_cut_head_start_short(kernel->device);
    pthread_mutex_lock(&kernel->lock);
    bool may_repeat = !c2cl_process()->movable_count && !may_use_units(kernel);
    const Plan *plan = may_repeat ? c2cl_find_plan(kernel, launch) : NULL;
    c2clError_t error = plan ? carry_out(&call, plan) : plan_and_run(&call);
    c2cl_end_managed_use(call.managed_use);
    kernel->latest_plan = error ? NULL : plan;
    for (int i = 0; !plan && i < kernel->kernel->about->parameter_count; i++) {
        if (kernel->is_indirect[i] && kernel->places[i].buffer) {
            clReleaseMemObject(kernel->places[i].buffer);
            kernel->places[i].buffer = NULL;
        }
    }
    pthread_mutex_unlock(&kernel->lock);
    if (call.log_writer)
        c2cl_end_logging(call.log_writer, call.logged);
    return error;
}

// CUDA makes atomics on managed memory atomic for the host too, by moving the page. Here it stays
// across a bus, so the launching thread has to sit the kernel out, which CUDA allows.
static c2clError_t keep_host_off_atomics(const DeviceKernel *kernel, C2clStream *stream) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    const C2clKernel *about = kernel->kernel->about;
    const C2clListedDevice *listed = kernel->device->listed;
    if (!(about->flags & C2CL_SYSTEM_ATOMICS) || !c2cl_has_managed_memory() ||
        (listed->type == CL_DEVICE_TYPE_CPU && kernel->device->memory_model == C2CL_FINE_SVM &&
         !c2cl_takes_locks(kernel)))
        return c2clSuccess;
    if (!atomic_flag_test_and_set(&has_warned))
        c2cl_warn("%s:%d: %s shares no atomics with the host, so a launch of %s returns only when "
                  "the kernel ends; other threads must not update its managed memory meanwhile",
                  about->file, about->line, listed->name, about->cuda_name);
    return c2cl_finish_stream(stream);
}

static c2clError_t prepare_device(const DeviceKernel *kernel) {
    c2clError_t error = c2clSuccess;
    if (c2cl_texture_use()->has_references)
        C2CL_WITH_HOOKS(C2clTextureHooks, textures, C2CL_TEXTURE_HOOKS) {
            error = textures->refresh(kernel->device);
        }
    if (may_wait(kernel))
        c2cl_build_ahead(kernel);
    return error;
}

static c2clError_t launch_in(C2clStream *stream, const void *stub,
                             const Configuration *configuration, void **arguments) {
    dim3 grid = configuration->grid, block = configuration->block;
    Launch launch = {{grid.x, grid.y, grid.z},      {block.x, block.y, block.z},
                     configuration->shared_size,    arguments,
                     configuration->is_cooperative, NULL};
    DeviceKernel *kernel = NULL;
    C2CL_TRY(c2cl_find_kernel(stub, configuration->file, stream->device, &kernel));
    C2CL_TRY(c2cl_check_configuration(kernel, &launch));
    if (launch.is_cooperative)
        C2CL_TRY(c2cl_check_cooperative(kernel, &launch));
    if (stream->capture)
        return c2cl_capture(stream, c2clGraphNodeTypeKernel,
                            &(C2clCapturedLaunch){{(void *)kernel->kernel, grid, block,
                                                   (unsigned)launch.shared_size, arguments, NULL},
                                                  launch.is_cooperative});
    C2CL_TRY(prepare_device(kernel));
    if (c2cl_log_level() >= 2)
        c2cl_note("launching %s<<<(%u, %u, %u), (%u, %u, %u), %zu>>>",
                  kernel->kernel->about->cuda_name, grid.x, grid.y, grid.z, block.x, block.y,
                  block.z, launch.shared_size);
    Launcher *run = launch.is_cooperative  ? c2cl_run_cooperative
                    : kernel->has_children ? c2cl_run_with_children
                                           : c2cl_run_alone;
    if (c2cl_trace_mode() == C2CL_TRACE_DATA &&
        !c2cl_is_library_kernel(kernel->kernel->about->mangled_name))
        return c2cl_run_traced(run, kernel, stream, &launch);
    C2CL_TRY(run(kernel, stream, &launch));
    return keep_host_off_atomics(kernel, stream);
}

static c2clError_t launch_kernel(const void *stub, const Configuration *configuration,
                                 void **arguments) {
    C2clStream *stream = NULL;
    C2CL_TRY(c2cl_find_stream(configuration->stream, &stream));
    c2clError_t error = launch_in(stream, stub, configuration, arguments);
    return error ? c2cl_spoil_capture(stream, error) : c2clSuccess;
}

c2clError_t c2clLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_size, c2clStream_t stream) {
    return c2cl_record(launch_kernel(
        kernel, &(Configuration){grid, block, shared_size, stream, NULL, false}, arguments));
}

c2clError_t c2clLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size, c2clStream_t stream) {
    return c2cl_record(launch_kernel(
        kernel, &(Configuration){grid, block, shared_size, stream, NULL, true}, arguments));
}

// A ring, since an argument that throws leaves its configuration behind.
void c2clPushLaunchIn(const C2clFile *file, dim3 grid, dim3 block, size_t shared,
                      c2clStream_t stream) {
    stream = stream ? stream : c2clStreamLegacy; // a per-thread file has said so already
    configurations[pushed++ % MAX_NESTED_LAUNCHES] =
        (Configuration){grid, block, shared, stream, file, false};
    available += available < MAX_NESTED_LAUNCHES;
}

void c2clPushLaunch(dim3 grid, dim3 block, size_t shared, c2clStream_t stream) {
    c2clPushLaunchIn(NULL, grid, block, shared, stream);
}

void c2clLaunchStub(const void *stub, void **arguments) {
    if (available == 0) {
        c2cl_record(c2clErrorMissingConfiguration);
        return;
    }
    available--;
    Configuration configuration = configurations[--pushed % MAX_NESTED_LAUNCHES];
    if (c2cl_record(launch_kernel(stub, &configuration, arguments)) ==
            c2clErrorInvalidDeviceFunction &&
        !c2cl_look_up(stub, NAME_OF_KERNEL, configuration.file))
        c2cl_warn("the launched kernel has no device code; the two sides of __CUDA_ARCH__ must "
                  "give its template the same arguments");
}

// Being here, it is linked into every program that launches a kernel. It runs after the
// constructors that register them, and before the program's own.
__attribute__((constructor(201))) static void prebuild_on_request(void) {
    c2cl_prebuild_on_request();
}

C2CL_PER_THREAD(c2clLaunchKernel, const void *, dim3, dim3, void **, size_t, c2clStream_t)
C2CL_PER_THREAD(c2clLaunchCooperativeKernel, const void *, dim3, dim3, void **, size_t,
                c2clStream_t)
