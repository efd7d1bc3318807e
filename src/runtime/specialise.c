// Guesses which sizes and integer arguments a kernel will keep being launched with, builds a
// variant for them on another thread, and times it against the general one on the program's own
// launches. Programs often enqueue all their launches before a build can end, so guesses, times
// and verdicts are kept in the disk cache, and the next run carries on from there.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "specialise.h"

#include "cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_GUESSES = 8,       // for each kernel
    MAX_VALUES = 4,        // a parameter that has had this many is no longer made a constant
    HOT_LAUNCHES = 16,     // a kernel is hot after so many launches...
    HOT_TIME = 100 * 1000, // ...or if they took so many nanoseconds by the time the program ends
    SAMPLES = 5,
    MAX_BUILDERS = 4
};

typedef enum { UNUSED, WATCHING, ON_TRIAL, KEPT, REJECTED } Stage;
typedef enum { GENERAL, SPECIAL } Side;

// The part of a guess that is stored. The key of the entry carries its version.
typedef struct {
    Shape shape;
    Constants constants;
    uint32_t stage, last_run;
    uint32_t sample_count[2];
    float samples[2][SAMPLES]; // in nanoseconds
} Record;

typedef struct {
    Record record;
    struct Tuner *tuner;
    int launches;
    bool is_used, was_looked_up;
    cl_event pending[2][SAMPLES]; // launches whose times have not been read
    cl_kernel variant;
    _Atomic enum { UNBUILT, BUILDING, BUILT, FAILED } build;
} Guess;

typedef struct Tuner {
    DeviceKernel *kernel;
    int offsets[MAX_CONSTANT_PARAMETERS];
    uint32_t run;
    bool has_changed;
    Guess guesses[MAX_GUESSES];
    struct Tuner *next;
} Tuner;

static Tuner *_Atomic tuners;
static pthread_mutex_t builders_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t builder_ended = PTHREAD_COND_INITIALIZER;
static int builder_count;

static char *record_key(const Tuner *tuner) {
    const DeviceKernel *kernel = tuner->kernel;
    char heading[96];
    snprintf(heading, sizeof heading, "guesses 1 %016" PRIx64 " %u %d", kernel->source_hash,
             kernel->kernel->module->flags, c2cl_uses_ptx(kernel->device));
    return c2cl_device_key(kernel->device, heading, kernel->kernel->about->name);
}

static void load_records(Tuner *tuner) {
    char *key = record_key(tuner);
    size_t size = 0;
    Record *records = key ? c2cl_cache_load(key, &size) : NULL;
    for (size_t i = 0; records && i < size / sizeof *records && i < MAX_GUESSES; i++) {
        tuner->guesses[i].record = records[i];
        if (records[i].last_run >= tuner->run)
            tuner->run = records[i].last_run + 1;
    }
    free(records);
    free(key);
}

static void store_records(Tuner *tuner) {
    Record records[MAX_GUESSES];
    size_t count = 0;
    for (int i = 0; i < MAX_GUESSES; i++)
        if (tuner->guesses[i].record.stage >= ON_TRIAL)
            records[count++] = tuner->guesses[i].record;
    char *key = record_key(tuner);
    if (key)
        c2cl_cache_store(key, records, count * sizeof *records);
    free(key);
    tuner->has_changed = false;
}

static size_t size_of(const Tuner *tuner, int parameter) {
    return tuner->kernel->kernel->about->parameters[parameter].size;
}

// Those of the known parameters that the launch passes other bits for.
static uint64_t differences(const Tuner *tuner, const Constants *constants, const Launch *launch) {
    uint64_t different = 0;
    for (uint64_t left = constants->parameters; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        if (tuner->offsets[i] < 0 || memcmp(constants->values + tuner->offsets[i],
                                            launch->arguments[i], size_of(tuner, i)) != 0)
            different |= (uint64_t)1 << i;
    }
    return different;
}

static bool is_similar(const Record *record, const Shape *shape, const Launch *launch) {
    return memcmp(&record->shape, shape, sizeof *shape) == 0 &&
           memcmp(record->constants.block, launch->block, sizeof launch->block) == 0;
}

static bool fits_grid(const Constants *constants, const Launch *launch) {
    return !constants->grid[0] || memcmp(constants->grid, launch->grid, sizeof launch->grid) == 0;
}

static Guess *find_fitting(Tuner *tuner, const Shape *shape, const Launch *launch) {
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        const Record *record = &guess->record;
        if (record->stage >= ON_TRIAL && is_similar(record, shape, launch) &&
            fits_grid(&record->constants, launch) &&
            !differences(tuner, &record->constants, launch))
            return guess;
    }
    return NULL;
}

// How many different values the guesses have for some bytes of their constants.
static int count_values(const Tuner *tuner, size_t offset, size_t size) {
    int count = 0;
    for (int i = 0; i < MAX_GUESSES; i++) {
        const char *bytes = (const char *)&tuner->guesses[i].record.constants + offset;
        bool is_new = tuner->guesses[i].record.stage >= ON_TRIAL;
        for (int j = 0; is_new && j < i; j++)
            is_new = memcmp((const char *)&tuner->guesses[j].record.constants + offset, bytes,
                            size) != 0;
        count += is_new;
    }
    return count;
}

// An empty slot, or else that of the guess from earlier runs that has been idle longest.
static Guess *find_room(Tuner *tuner) {
    Guess *oldest = NULL;
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        if (guess->record.stage == UNUSED)
            return guess;
        if (!guess->is_used && (!oldest || guess->record.last_run < oldest->record.last_run))
            oldest = guess;
    }
    return oldest;
}

static Guess *start_watching(Tuner *tuner, const Shape *shape, const Launch *launch) {
    Guess *guess = find_room(tuner);
    if (!guess)
        return NULL;
    Constants constants = {0};
    memcpy(constants.block, launch->block, sizeof launch->block);
    if (count_values(tuner, offsetof(Constants, grid), sizeof constants.grid) < MAX_VALUES)
        memcpy(constants.grid, launch->grid, sizeof launch->grid);
    for (int i = 0; i < MAX_CONSTANT_PARAMETERS; i++) {
        int offset = tuner->offsets[i];
        if (offset < 0)
            continue;
        memcpy(constants.values + offset, launch->arguments[i], size_of(tuner, i));
        if (count_values(tuner, offsetof(Constants, values) + offset, size_of(tuner, i)) <
            MAX_VALUES)
            constants.parameters |= (uint64_t)1 << i;
    }
    guess->record = (Record){*shape, constants, .stage = WATCHING, .last_run = tuner->run};
    guess->is_used = true;
    return guess;
}

static void build(Guess *guess, BuildMode mode) {
    c2clError_t error = c2cl_build_variant(guess->tuner->kernel, &guess->record.shape,
                                           &guess->record.constants, mode, &guess->variant);
    guess->build = !error ? BUILT : mode == BUILD_FROM_CACHE ? UNBUILT : FAILED;
}

static void *run_builder(void *guess) {
    build(guess, BUILD_BACKGROUND);
    pthread_mutex_lock(&builders_lock);
    builder_count--;
    pthread_cond_broadcast(&builder_ended);
    pthread_mutex_unlock(&builders_lock);
    return NULL;
}

static void wait_for_builders(int at_most) {
    pthread_mutex_lock(&builders_lock);
    while (builder_count > at_most)
        pthread_cond_wait(&builder_ended, &builders_lock);
    pthread_mutex_unlock(&builders_lock);
}

// If all builders are busy, a later launch tries again.
static void start_builder(Guess *guess) {
    pthread_t thread;
    pthread_mutex_lock(&builders_lock);
    if (builder_count < MAX_BUILDERS) {
        guess->build = BUILDING;
        if (pthread_create(&thread, NULL, run_builder, guess) == 0) {
            pthread_detach(thread);
            builder_count++;
        } else {
            guess->build = FAILED;
        }
    }
    pthread_mutex_unlock(&builders_lock);
}

static bool is_ready(Guess *guess) {
    if (guess->build == UNBUILT && c2cl_specialisation() == SPECIALISE_EAGER)
        build(guess, BUILD_BACKGROUND);
    if (guess->build == UNBUILT && !guess->was_looked_up)
        build(guess, BUILD_FROM_CACHE);
    guess->was_looked_up = true;
    if (guess->build == UNBUILT)
        start_builder(guess);
    return guess->build == BUILT;
}

// False while the launch has yet to end. A launch that failed has no time.
static bool read_time(cl_event event, float *nanoseconds) {
    cl_int status = -1;
    if (c2cl_specialisation() == SPECIALISE_EAGER)
        clWaitForEvents(1, &event);
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    cl_ulong start = 0, end = 0;
    if (status == CL_COMPLETE &&
        !clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) &&
        !clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        *nanoseconds = (float)(end - start);
    return status <= CL_COMPLETE;
}

// Reads the times that are there, and returns how many that side has or awaits.
static uint32_t collect(Guess *guess, Side side) {
    Record *record = &guess->record;
    uint32_t awaited = 0;
    for (cl_event *event = guess->pending[side]; event < guess->pending[side] + SAMPLES; event++) {
        float time = 0;
        if (!*event)
            continue;
        if (awaited > 0 || !read_time(*event, &time)) {
            awaited++;
            continue;
        }
        clReleaseEvent(*event);
        *event = NULL;
        if (time > 0 && record->sample_count[side] < SAMPLES)
            record->samples[side][record->sample_count[side]++] = time;
        guess->tuner->has_changed |= record->stage >= ON_TRIAL;
    }
    return record->sample_count[side] + awaited;
}

static cl_event *free_timing(Guess *guess, Side side) {
    cl_event *event = guess->pending[side];
    while (*event)
        event++;
    return event;
}

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// The lower one of an even number, since noise only ever adds time.
static float median(Record *record, Side side) {
    qsort(record->samples[side], record->sample_count[side], sizeof(float), compare_times);
    return record->samples[side][(record->sample_count[side] - 1) / 2];
}

// The fewer the samples, the clearer the difference has to be.
static void judge(Guess *guess) {
    Record *record = &guess->record;
    uint32_t *counts = record->sample_count;
    uint32_t count = counts[GENERAL] < counts[SPECIAL] ? counts[GENERAL] : counts[SPECIAL];
    if (count == 0)
        return;
    float gain = median(record, GENERAL) / median(record, SPECIAL);
    float doubt = count == SAMPLES ? 0 : 0.2F / (float)(count * count);
    if (gain > 1 - doubt && gain < 1 + doubt)
        return;
    record->stage = gain > 1 ? KEPT : REJECTED;
    guess->tuner->has_changed = true;
    c2cl_note("%s the constants of %s: %.2f times as fast", gain > 1 ? "keeping" : "dropping",
              guess->tuner->kernel->kernel->about->name, gain);
}

// The two sides take turns. Once both have had them all, the new one runs until the times are in.
static Choice run_trial(Guess *guess) {
    if (!is_ready(guess))
        return (Choice){0};
    uint32_t general = collect(guess, GENERAL), special = collect(guess, SPECIAL);
    if (general < special)
        return (Choice){NULL, free_timing(guess, GENERAL)};
    if (special < SAMPLES)
        return (Choice){guess->variant, free_timing(guess, SPECIAL)};
    const uint32_t *counts = guess->record.sample_count;
    if (counts[GENERAL] == SAMPLES && counts[SPECIAL] == SAMPLES)
        judge(guess);
    return (Choice){guess->record.stage == REJECTED ? NULL : guess->variant, NULL};
}

static void begin_trial(Guess *guess) {
    guess->record.stage = ON_TRIAL;
    guess->tuner->has_changed = true;
    guess->was_looked_up = true;
    is_ready(guess);
}

static Choice watch(Tuner *tuner, const Shape *shape, const Launch *launch) {
    Guess *guess = tuner->guesses;
    while (guess < tuner->guesses + MAX_GUESSES &&
           !(guess->record.stage == WATCHING && is_similar(&guess->record, shape, launch)))
        guess++;
    if (guess == tuner->guesses + MAX_GUESSES && !(guess = start_watching(tuner, shape, launch)))
        return (Choice){0};
    Constants *constants = &guess->record.constants;
    constants->parameters &= ~differences(tuner, constants, launch);
    if (!fits_grid(constants, launch))
        memset(constants->grid, 0, sizeof constants->grid);
    if (++guess->launches == HOT_LAUNCHES)
        begin_trial(guess);
    return (Choice){NULL, guess->launches == 1 ? free_timing(guess, GENERAL) : NULL};
}

static void conclude(Guess *guess) {
    Record *record = &guess->record;
    collect(guess, GENERAL);
    collect(guess, SPECIAL);
    if (record->stage == ON_TRIAL)
        judge(guess);
    if (record->stage == WATCHING && record->sample_count[GENERAL] > 0 &&
        record->samples[GENERAL][0] * (float)guess->launches >= HOT_TIME) {
        wait_for_builders(MAX_BUILDERS - 1);
        begin_trial(guess);
    }
}

static void conclude_all(void *process) {
    if ((intptr_t)process != getpid()) // a forked child has neither the builders nor the device
        return;
    for (Tuner *tuner = tuners; tuner; tuner = tuner->next) {
        pthread_mutex_lock(&tuner->kernel->lock);
        for (int i = 0; i < MAX_GUESSES; i++)
            if (tuner->guesses[i].is_used)
                conclude(&tuner->guesses[i]);
        if (tuner->has_changed)
            store_records(tuner);
        pthread_mutex_unlock(&tuner->kernel->lock);
    }
    wait_for_builders(0);
}

// Builders have to end before the driver's compiler is destroyed. Drivers load it late, so its
// destructors run before any atexit handler of ours; but exit() first runs those of its thread.
int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
extern void *__dso_handle;

static void conclude_when_thread_ends(void) {
    static _Thread_local bool is_registered;
    if (!is_registered)
        __cxa_thread_atexit_impl(conclude_all, (void *)(intptr_t)getpid(), (void *)&__dso_handle);
    is_registered = true;
}

static Tuner *new_tuner(DeviceKernel *kernel) {
    Tuner *tuner = calloc(1, sizeof *tuner);
    if (!tuner)
        return NULL;
    tuner->kernel = kernel;
    for (int i = 0; i < MAX_GUESSES; i++)
        tuner->guesses[i].tuner = tuner;
    c2cl_lay_out_constants(kernel, tuner->offsets);
    load_records(tuner);
    tuner->next = tuners;
    while (!atomic_compare_exchange_weak(&tuners, &tuner->next, tuner))
        continue;
    return tuner;
}

// On a CPU, a build would take its cores from the kernels.
static bool is_worthwhile(const DeviceKernel *kernel) {
    Specialisation setting = c2cl_specialisation();
    bool is_gpu = kernel->device->listed->type & CL_DEVICE_TYPE_GPU;
    bool is_simulated = kernel->device->listed->type & CL_DEVICE_TYPE_CPU;
    return !kernel->is_edited && (setting == SPECIALISE_EAGER ||
                                  (setting == SPECIALISE_DEFAULT && is_gpu && !is_simulated));
}

Choice c2cl_choose(DeviceKernel *kernel, const Shape *shape, const Launch *launch) {
    if (!kernel->tuner && !(is_worthwhile(kernel) && (kernel->tuner = new_tuner(kernel))))
        return (Choice){0};
    conclude_when_thread_ends();
    Tuner *tuner = kernel->tuner;
    Guess *guess = find_fitting(tuner, shape, launch);
    if (!guess)
        return watch(tuner, shape, launch);
    guess->is_used = true;
    guess->record.last_run = tuner->run;
    if (guess->record.stage == ON_TRIAL)
        return run_trial(guess);
    return (Choice){guess->record.stage == KEPT && is_ready(guess) ? guess->variant : NULL, NULL};
}

void c2cl_reject_choice(DeviceKernel *kernel, const Choice *choice) {
    for (Guess *guess = kernel->tuner->guesses; guess < kernel->tuner->guesses + MAX_GUESSES;
         guess++) {
        if (guess->build == BUILT && guess->variant == choice->variant) {
            guess->record.stage = REJECTED;
            kernel->tuner->has_changed = true;
        }
    }
}
