// Guesses which sizes and integer arguments a kernel will keep being launched with, builds variants
// for them on other threads, and puts them on trial against the general one. Programs often enqueue
// all their launches before a build can end, so guesses, times and verdicts are kept in the disk
// cache, and the next run carries on from there.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/tuning/tuning.h"

#include "runtime/compile/cache.h"
#include "runtime/modules/packing.h"
#include "runtime/trace/trace_writer.h"
#include "runtime/tuning/builders.h"
#include "runtime/tuning/trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GUESSES = 8,       // for each kernel
    MAX_VALUES = 4,        // a parameter that has had this many is no longer made a constant
    HOT_LAUNCHES = 16,     // a kernel is hot after so many launches...
    HOT_TIME = 100 * 1000, // ...or if they took so many nanoseconds by the time the program ends
    MAX_CODE_SIZE = 192 * 1024 // variants of more can take a minute
};

// In nanoseconds. Of a longer pause between two launches, only that much counts as work.
static const uint64_t long_work = 3000000000, longest_pause = 200000000;
static const uint64_t long_build = 5000000000;

// A guess is COOL if an earlier run has not found it worth a trial.
typedef enum { UNUSED, WATCHING, ON_TRIAL, DECIDED, COOL } Stage;

// The part of a guess that is stored. The key of the entry carries its version.
typedef struct {
    Shape shape;
    Constants constants;
    uint32_t stage, last_run;
    uint32_t packs_general; // it has a build of its own, which it can do without
    Score scores[MAX_SIDES];
} Record;

typedef struct {
    const struct Guess *guess;
    Geometry geometry;
    cl_kernel variant;
    _Atomic enum { UNBUILT, BUILDING, BUILT, FAILED } build;
    uint64_t build_start;
    bool was_looked_up;
} Candidate;

typedef struct Guess {
    Record record;
    struct Tuner *tuner;
    int launches;
    uint64_t latest_launch, time_at_work; // in this run
    bool is_used;
    bool is_new; // no earlier run has made it
    Trial trial;
    Candidate candidates[MAX_SIDES]; // by side; the general one is built only to be packed
} Guess;

typedef struct Tuner {
    DeviceKernel *kernel;
    char *key; // of its entry in the cache, or NULL
    int offsets[MAX_CONSTANT_PARAMETERS];
    uint32_t run;
    bool has_changed;
    Guess guesses[MAX_GUESSES];
    struct Tuner *next;
} Tuner;

typedef struct {
    pthread_mutex_t tuners_lock;
    Tuner *tuners;
} Tuning;
C2CL_PROCESS_WIDE(Tuning, tuning)

static char *record_key(const DeviceKernel *kernel) {
    char heading[96];
    snprintf(heading, sizeof heading, "guesses 7 %016" PRIx64 " %u %u", kernel->source_hash,
             kernel->kernel->module->about.flags, kernel->device->abilities);
    return c2cl_device_key(kernel->device, heading, kernel->form->name);
}

// printf's order is best left be.
static bool may_regroup(const C2clKernel *about) {
    for (int i = 0; i < about->parameter_count; i++)
        if (about->parameters[i].passing > C2CL_VARIABLE)
            return false;
    return c2cl_may_regroup(about);
}

// Returns the number of sides.
static int list_candidates(Guess *guess) {
    const DeviceKernel *kernel = guess->tuner->kernel;
    const c2clDeviceProp *device = &kernel->device->properties;
    Geometry geometries[MAX_SIDES] = {0}, *plain = &geometries[WITH_CONSTANTS];
    memcpy(plain->block, guess->record.constants.block, sizeof plain->block);
    memcpy(plain->grid, guess->record.constants.grid, sizeof plain->grid);
    // Blocks that wait for each other must all fit. Launch bounds are only a wish, so both are
    // tried.
    bool has_limit = guess->record.shape.register_limit;
    plain->is_bounded = has_limit && kernel->kernel->about->flags & C2CL_MAY_WAIT;
    int count = FIRST_REGROUPED;
    if (may_regroup(kernel->kernel->about))
        count += c2cl_list_regroupings(plain, (unsigned)device->multiProcessorCount,
                                       (unsigned)device->maxThreadsPerMultiProcessor,
                                       geometries + FIRST_REGROUPED);
    // Those with turns come last. Only the kernel's own body can be told which block it is running.
    while (kernel->form->flags & C2CL_CALLEES_READ_BLOCK && geometries[count - 1].turns)
        count--;
    if (has_limit && !plain->is_bounded && count < MAX_SIDES) {
        geometries[count] = *plain;
        geometries[count++].is_bounded = true;
    }
    for (int side = GENERAL; side < MAX_SIDES; side++)
        guess->candidates[side] = (Candidate){
            .guess = guess, .geometry = geometries[side], .build = side < count ? UNBUILT : FAILED};
    if (!guess->record.packs_general)
        guess->candidates[GENERAL].build = FAILED;
    return count;
}

void c2cl_list_guesses(const DeviceKernel *kernel) {
    char *key = record_key(kernel);
    if (key)
        c2cl_list_for_next_run(kernel->device, c2cl_cache_name(key), 0);
    free(key);
}

static void load_records(Tuner *tuner) {
    const C2clDevice *device = tuner->kernel->device;
    uint64_t name = c2cl_cache_name(tuner->key);
    c2cl_list_for_next_run(device, name, 0);
    if (c2cl_was_missing(device, name))
        return;
    size_t size = 0;
    Record *records = c2cl_take_preloaded(device, tuner->key, &(cl_program){0}, &size);
    for (size_t i = 0; records && i < size / sizeof *records && i < MAX_GUESSES; i++) {
        tuner->guesses[i].record = records[i];
        list_candidates(&tuner->guesses[i]);
        if (records[i].last_run >= tuner->run)
            tuner->run = records[i].last_run + 1;
    }
    free(records);
}

static void store_records(Tuner *tuner) {
    Record records[MAX_GUESSES];
    size_t count = 0;
    for (int i = 0; i < MAX_GUESSES; i++)
        if (tuner->guesses[i].record.stage >= ON_TRIAL)
            records[count++] = tuner->guesses[i].record;
    if (tuner->key)
        c2cl_cache_store_private(tuner->key, records, count * sizeof *records);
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

static bool is_similar(const Guess *guess, const Shape *shape, bool may_pack,
                       const Launch *launch) {
    const Record *record = &guess->record;
    return memcmp(&record->shape, shape, sizeof *shape) == 0 &&
           memcmp(record->constants.block, launch->block, sizeof launch->block) == 0 &&
           record->constants.is_packed == may_pack;
}

static bool fits_grid(const Constants *constants, const Launch *launch) {
    return !constants->grid[0] || memcmp(constants->grid, launch->grid, sizeof launch->grid) == 0;
}

static Guess *find_fitting(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch) {
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        const Record *record = &guess->record;
        if (record->stage >= ON_TRIAL && is_similar(guess, shape, may_pack, launch) &&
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

// Such as a texture's handle. The next run will have another.
static bool holds_address(const unsigned char *value, size_t size) {
    void *word;
    for (size_t i = 0; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, value + i, sizeof word);
        if (c2cl_find_allocation(word, &(size_t){0}))
            return true;
    }
    return false;
}

static Guess *start_watching(Tuner *tuner, const Shape *shape, bool may_pack,
                             const Launch *launch) {
    Guess *guess = find_room(tuner);
    if (!guess)
        return NULL;
    Constants constants = {.is_packed = may_pack};
    memcpy(constants.block, launch->block, sizeof launch->block);
    if (count_values(tuner, offsetof(Constants, grid), sizeof constants.grid) < MAX_VALUES)
        memcpy(constants.grid, launch->grid, sizeof launch->grid);
    for (int i = 0; i < MAX_CONSTANT_PARAMETERS; i++) {
        int offset = tuner->offsets[i];
        if (offset < 0 || holds_address(launch->arguments[i], size_of(tuner, i)))
            continue;
        memcpy(constants.values + offset, launch->arguments[i], size_of(tuner, i));
        if (count_values(tuner, offsetof(Constants, values) + offset, size_of(tuner, i)) <
            MAX_VALUES)
            constants.parameters |= (uint64_t)1 << i;
    }
    guess->record = (Record){*shape, constants, .stage = WATCHING, .last_run = tuner->run,
                             .packs_general = (uint32_t)constants.is_packed};
    guess->is_used = guess->is_new = true;
    return guess;
}

static void build(Candidate *candidate, BuildMode mode) {
    const Guess *guess = candidate->guess;
    Knowledge known = candidate == &guess->candidates[GENERAL]
                          ? c2cl_only_packed
                          : (Knowledge){&guess->record.constants, candidate->geometry};
    c2clError_t error = c2cl_build_variant(guess->tuner->kernel, &guess->record.shape, &known, mode,
                                           &candidate->variant);
    candidate->build = !error ? BUILT : mode == BUILD_FROM_CACHE ? UNBUILT : FAILED;
}

static void build_in_background(void *candidate) { build(candidate, BUILD_BACKGROUND); }

static void count_work(Guess *guess) {
    uint64_t now = c2cl_now(), pause = guess->latest_launch ? now - guess->latest_launch : 0;
    guess->time_at_work += pause < longest_pause ? pause : longest_pause;
    guess->latest_launch = now;
}

// Only then may its variants repay their builds within this run. The age of the process would not
// tell, since that may be the host's work or other kernels'.
static bool has_worked_long(const Guess *guess) { return guess->time_at_work > long_work; }

// Times and trials slow launches down, and people judge a program by its first run. A guess that
// no other run shares, such as a seed from the clock, would never repay its builds.
static bool is_left_in_peace(const Guess *guess) {
    return guess->is_new && c2cl_specialisation() != SPECIALISE_EAGER && !has_worked_long(guess);
}

// Libraries and the driver API's modules may be unloaded before it.
static bool lasts_until_exit(const Library *library) {
    return library->handle == &c2cl_library && c2cl_is_in_program();
}

// A build holds up launches, so it waits for the exit if it can. A run that has already waited for
// the compiler leaves it to the next.
static bool is_time_to_build(const Guess *guess) {
    const C2clProcess *process = c2cl_process();
    const Library *library = guess->tuner->kernel->kernel->module->library;
    return has_worked_long(guess) ||
           (!process->has_compiled && (process->is_exiting || !lasts_until_exit(library)));
}

// If all builders are busy, a later launch tries again.
static void start_builder(Candidate *candidate) {
    if (!is_time_to_build(candidate->guess))
        return;
    candidate->build = BUILDING;
    candidate->build_start = c2cl_now();
    const Library *library = candidate->guess->tuner->kernel->kernel->module->library;
    if (!c2cl_start_builder(build_in_background, candidate, library))
        candidate->build = UNBUILT;
}

static void give_up_on(Guess *guess, int side) {
    uint32_t *is_wanted =
        side == GENERAL ? &guess->record.packs_general : &guess->record.scores[side].is_in;
    guess->tuner->has_changed |= *is_wanted != 0;
    *is_wanted = false;
}

// Whether the side can run, or has dropped out because it does not build.
static bool is_settled(Guess *guess, int side) {
    Candidate *candidate = &guess->candidates[side];
    if (!guess->record.scores[side].is_in)
        return true;
    if (candidate->build == UNBUILT && c2cl_specialisation() == SPECIALISE_EAGER)
        build(candidate, BUILD_BACKGROUND);
    if (candidate->build == UNBUILT && !candidate->was_looked_up)
        build(candidate, BUILD_FROM_CACHE);
    candidate->was_looked_up = true;
    if (candidate->build == UNBUILT)
        start_builder(candidate);
    if (candidate->build == FAILED)
        give_up_on(guess, side);
    return candidate->build >= BUILT;
}

static Choice choose_side(Guess *guess, int side, bool is_timed) {
    const Candidate *candidate = &guess->candidates[side];
    if (!is_settled(guess, side) || !guess->record.scores[side].is_in)
        return (Choice){0};
    return (Choice){.variant = candidate->variant,
                    .geometry = &candidate->geometry,
                    .timing = is_timed ? c2cl_next_timing(&guess->trial, side) : NULL,
                    .is_final = guess->record.stage == DECIDED,
                    .is_packed = candidate->variant && guess->record.constants.is_packed,
                    .guess = guess};
}

static void note_scores(const Guess *guess) {
    const Score *scores = guess->record.scores;
    for (int side = 0; side < MAX_SIDES; side++) {
        const Geometry *geometry = &guess->candidates[side].geometry;
        if (scores[side].count)
            c2cl_note("%s %s%s: %.1f us", scores[side].is_in ? "keeping" : "dropping",
                      guess->tuner->kernel->form->name,
                      side == GENERAL ? "" : c2cl_describe_geometry(geometry).text,
                      c2cl_median_time(&scores[side]) / 1000);
    }
}

static void judge(Guess *guess) {
    if (c2cl_eliminate(guess->record.scores) <= 1)
        guess->record.stage = DECIDED;
    guess->tuner->has_changed = true;
    note_scores(guess);
}

// Once all have had their turns, the leader runs until the times are in.
static Choice run_trial(Guess *guess) {
    const Choice put_off = {.is_final = true, .is_put_off = true, .guess = guess};
    if (is_left_in_peace(guess))
        return put_off;
    bool is_ready = true;
    for (int side = 0; side < MAX_SIDES; side++)
        is_ready &= is_settled(guess, side);
    if (!is_ready)
        return is_time_to_build(guess) ? (Choice){0} : put_off;
    c2cl_collect_times(&guess->trial);
    int side = c2cl_side_to_time(&guess->trial);
    if (side >= 0)
        return choose_side(guess, side, true);
    if (!c2cl_awaits_times(&guess->trial))
        judge(guess);
    return choose_side(guess, c2cl_leader(guess->record.scores), false);
}

static void begin_trial(Guess *guess) {
    if (c2cl_specialisation() != SPECIALISE_EAGER &&
        c2cl_code_size(guess->tuner->kernel) > MAX_CODE_SIZE)
        return;
    guess->record.stage = ON_TRIAL;
    guess->tuner->has_changed = true;
    for (int side = list_candidates(guess) - 1; side >= 0; side--)
        guess->record.scores[side].is_in = true;
}

// One launch is timed, to tell whether a few of them make the kernel hot.
static cl_event *first_timing(Guess *guess) {
    bool is_due = !guess->record.scores[GENERAL].count && !c2cl_awaits_times(&guess->trial) &&
                  !is_left_in_peace(guess);
    return is_due ? guess->trial.pending[GENERAL] : NULL;
}

static Choice watch(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch) {
    Guess *guess = tuner->guesses;
    while (guess < tuner->guesses + MAX_GUESSES &&
           !(guess->record.stage == WATCHING && is_similar(guess, shape, may_pack, launch)))
        guess++;
    if (guess == tuner->guesses + MAX_GUESSES &&
        !(guess = start_watching(tuner, shape, may_pack, launch)))
        return (Choice){0};
    count_work(guess);
    Constants *constants = &guess->record.constants;
    constants->parameters &= ~differences(tuner, constants, launch);
    if (!fits_grid(constants, launch))
        memset(constants->grid, 0, sizeof constants->grid);
    if (++guess->launches == HOT_LAUNCHES)
        begin_trial(guess);
    return (Choice){.timing = first_timing(guess)};
}

// What is built now is in the cache for the next run.
static void conclude(Guess *guess) {
    Record *record = &guess->record;
    guess->tuner->has_changed |= c2cl_collect_times(&guess->trial);
    if (record->stage == ON_TRIAL)
        judge(guess);
    if ((record->stage == WATCHING || record->stage == COOL) &&
        c2cl_median_time(&record->scores[GENERAL]) * (float)guess->launches >= HOT_TIME)
        begin_trial(guess);
    if (record->stage == WATCHING) {
        record->stage = COOL;
        guess->tuner->has_changed = true;
    }
    if (record->stage != ON_TRIAL || is_left_in_peace(guess))
        return;
    for (int side = GENERAL; side < MAX_SIDES; side++)
        if (c2cl_await_builders_at_exit(MAX_BUILDERS - 1))
            is_settled(guess, side);
}

// The next run would only wait for the same build again. One that began late gets another chance.
static void drop_unfinished(Guess *guess) {
    for (int side = GENERAL; side < MAX_SIDES; side++) {
        const Candidate *candidate = &guess->candidates[side];
        if (candidate->build != BUILDING || c2cl_now() - candidate->build_start < long_build)
            continue;
        c2cl_note("giving up on a variant of %s", guess->tuner->kernel->form->name);
        give_up_on(guess, side);
    }
}

// A thread that holds a kernel's lock is still launching it, or was stopped by a signal that exits.
static void visit_and_store(void (*visit)(Guess *)) {
    pthread_mutex_lock(&tuning()->tuners_lock);
    for (Tuner *tuner = tuning()->tuners; tuner; tuner = tuner->next) {
        DeviceKernel *kernel = tuner->kernel;
        if (pthread_mutex_trylock(&kernel->lock) != 0)
            continue;
        bool may_build = !kernel->kernel->module->library->is_retired;
        for (int i = 0; may_build && i < MAX_GUESSES; i++)
            if (tuner->guesses[i].is_used)
                visit(&tuner->guesses[i]);
        if (tuner->has_changed)
            store_records(tuner);
        pthread_mutex_unlock(&kernel->lock);
    }
    pthread_mutex_unlock(&tuning()->tuners_lock);
}

static void conclude_all(void) {
    // The program's results should not have to wait for the builders, or be lost if it is killed.
    if (ftrylockfile(stdout) == 0) {
        fflush(stdout);
        funlockfile(stdout);
    }
    visit_and_store(conclude);
    if (c2cl_await_builders_at_exit(0))
        return;
    visit_and_store(drop_unfinished);
    c2cl_abandon_exit_handlers();
}

static const C2clExitHook tuning_hook = {conclude_all};
C2CL_OFFER_HOOKS(C2CL_TUNING_HOOK, &tuning_hook)

static Tuner *new_tuner(DeviceKernel *kernel) {
    Tuner *tuner = calloc(1, sizeof *tuner);
    if (!tuner)
        return NULL;
    tuner->kernel = kernel;
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        guess->tuner = tuner;
        guess->trial.scores = guess->record.scores;
    }
    c2cl_lay_out_constants(kernel, tuner->offsets);
    tuner->key = record_key(kernel);
    if (tuner->key)
        load_records(tuner);
    pthread_mutex_lock(&tuning()->tuners_lock);
    tuner->next = tuning()->tuners;
    tuning()->tuners = tuner;
    pthread_mutex_unlock(&tuning()->tuners_lock);
    return tuner;
}

// No builder is at work on it, since that would have kept its library loaded.
void c2cl_free_tuner(DeviceKernel *kernel) {
    Tuner *tuner = kernel->tuner;
    if (!tuner)
        return;
    pthread_mutex_lock(&tuning()->tuners_lock);
    Tuner **link = &tuning()->tuners;
    while (*link != tuner)
        link = &(*link)->next;
    *link = tuner->next;
    pthread_mutex_unlock(&tuning()->tuners_lock);
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        c2cl_collect_times(&guess->trial); // the device is idle, so this releases every event
        for (int side = 0; side < MAX_SIDES; side++)
            if (guess->candidates[side].variant)
                clReleaseKernel(guess->candidates[side].variant);
    }
    if (tuner->has_changed)
        store_records(tuner);
    free(tuner->key);
    free(tuner);
}

// Our libraries give launch bounds to those kernels that variants cannot improve.
static bool is_tuned_by_hand(const DeviceKernel *kernel) {
    const C2clKernel *about = kernel->kernel->about;
    return strncmp(about->mangled_name, C2CL_LIBRARY_PREFIX, strlen(C2CL_LIBRARY_PREFIX)) == 0 &&
           about->max_threads > 0;
}

// On a CPU, a build would take its cores from the kernels.
static bool is_worthwhile(const DeviceKernel *kernel) {
    Specialisation setting = c2cl_specialisation();
    bool is_gpu = kernel->device->listed->type & CL_DEVICE_TYPE_GPU;
    bool is_simulated = kernel->device->listed->type & CL_DEVICE_TYPE_CPU;
    return kernel->form && !kernel->is_edited &&
           (setting == SPECIALISE_EAGER || (setting == SPECIALISE_DEFAULT && is_gpu &&
                                            !is_simulated && !is_tuned_by_hand(kernel)));
}

Choice c2cl_choose(DeviceKernel *kernel, const Shape *shape, const Launch *launch) {
    if (shape->is_spilled || shape->block[0] || kernel->has_changed_passing)
        return (Choice){.is_final = true};
    if (!kernel->tuner && !(is_worthwhile(kernel) && (kernel->tuner = new_tuner(kernel))))
        return (Choice){.is_final = true};
    Tuner *tuner = kernel->tuner;
    bool may_pack = c2cl_may_pack(kernel, shape);
    Guess *guess = find_fitting(tuner, shape, may_pack, launch);
    if (!guess)
        return watch(tuner, shape, may_pack, launch);
    count_work(guess);
    guess->is_used = true;
    guess->record.last_run = tuner->run;
    if (guess->record.stage == COOL && ++guess->launches == HOT_LAUNCHES)
        begin_trial(guess);
    if (guess->record.stage == COOL)
        return (Choice){.timing = first_timing(guess),
                        .is_final = guess->launches > HOT_LAUNCHES,
                        .guess = guess};
    if (guess->record.stage == ON_TRIAL)
        return run_trial(guess);
    return choose_side(guess, c2cl_leader(guess->record.scores), false);
}

bool c2cl_choice_holds(Guess *guess, bool is_put_off, const Launch *launch) {
    if (differences(guess->tuner, &guess->record.constants, launch))
        return false;
    if (is_put_off)
        count_work(guess);
    return !is_put_off || !has_worked_long(guess);
}

void c2cl_reject_choice(DeviceKernel *kernel, const Choice *choice) {
    for (Guess *guess = kernel->tuner->guesses; guess < kernel->tuner->guesses + MAX_GUESSES;
         guess++) {
        for (int side = WITH_CONSTANTS; side < MAX_SIDES; side++) {
            if (&guess->candidates[side].geometry == choice->geometry) {
                guess->record.scores[side].is_in = false;
                kernel->tuner->has_changed = true;
            }
        }
    }
}
