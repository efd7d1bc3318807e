// The driver's call drives our code out of the processor's caches, which doubles what each
// instruction of a launch costs. Loops repeat their launches, so most can be left out.
#include "runtime/launch/plans.h"

#include "runtime/modules/packing.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PLANS = 4 }; // enough for a loop that swaps or rotates its buffers

typedef struct {
    Launch launch; // without its arguments
    Plan plan;
    C2clPlace *places;
    const void **pointers; // by parameter
} Entry;

typedef struct Plans {
    int count, next;
    Entry entries[MAX_PLANS];
} Plans;

static const void *pointer_at(const Launch *launch, int index) {
    return *(void **)launch->arguments[index];
}

static bool entry_fits(const C2clKernel *about, const Entry *entry, const Launch *launch) {
    if (memcmp(entry->launch.grid, launch->grid, sizeof launch->grid) != 0 ||
        memcmp(entry->launch.block, launch->block, sizeof launch->block) != 0 ||
        entry->launch.shared_size != launch->shared_size ||
        entry->launch.is_cooperative != launch->is_cooperative)
        return false;
    for (int i = 0; i < about->parameter_count; i++)
        if (about->parameters[i].passing == C2CL_BUFFER &&
            entry->pointers[i] != pointer_at(launch, i))
            return false;
    const Plan *plan = &entry->plan;
    return !plan->guess || c2cl_choice_holds(plan->guess, plan->is_put_off, launch);
}

const Plan *c2cl_find_plan(const DeviceKernel *kernel, const Launch *launch) {
    const Plans *plans = kernel->plans;
    uint64_t version = c2cl_memory_version();
    for (int i = 0; plans && i < plans->count; i++) {
        const Entry *entry = &plans->entries[i];
        if (entry->plan.memory_version == version &&
            entry_fits(kernel->kernel->about, entry, launch) &&
            (!entry->plan.is_packed || c2cl_may_pass_addresses(kernel)))
            return &entry->plan;
    }
    return NULL;
}

static bool can_repeat(const DeviceKernel *kernel) {
    const C2clKernel *about = kernel->kernel->about;
    for (int i = 0; i < about->parameter_count; i++)
        if (kernel->is_indirect[i] ||
            (about->parameters[i].passing == C2CL_LOG && c2cl_uses_log(kernel)) ||
            about->parameters[i].passing == C2CL_HEAP ||
            about->parameters[i].passing == C2CL_LAUNCHES)
            return false;
    return true;
}

static Plans *new_plans(size_t parameter_count) {
    size_t entry_size = parameter_count * (sizeof(C2clPlace) + sizeof(void *));
    Plans *plans = calloc(1, sizeof *plans + MAX_PLANS * entry_size);
    for (size_t i = 0; plans && i < MAX_PLANS; i++) {
        Entry *entry = &plans->entries[i];
        entry->places = (C2clPlace *)((char *)(plans + 1) + i * entry_size);
        entry->pointers = (const void **)(entry->places + parameter_count);
    }
    return plans;
}

void c2cl_keep_plan(DeviceKernel *kernel, const Launch *launch, const Plan *plan) {
    const C2clKernel *about = kernel->kernel->about;
    if (!kernel->plans && can_repeat(kernel))
        kernel->plans = new_plans((size_t)about->parameter_count);
    Plans *plans = kernel->plans;
    if (!plans)
        return;
    Entry *entry = &plans->entries[plans->next];
    plans->next = (plans->next + 1) % MAX_PLANS;
    plans->count += plans->count < MAX_PLANS;
    entry->launch = *launch;
    entry->launch.arguments = NULL;
    entry->plan = *plan;
    entry->plan.command.places = entry->places;
    for (int i = 0; i < about->parameter_count; i++) {
        entry->places[i] = plan->command.places[i];
        if (about->parameters[i].passing == C2CL_BUFFER)
            entry->pointers[i] = pointer_at(launch, i);
    }
}
