// Makes a kernel's guesses, and matches launches to them. They are kept in the disk cache with
// their times and verdicts, so that the next run carries on from there.
#include "runtime/tuning/guesses.h"

#include "runtime/compile/cache.h"
#include "runtime/tuning/tuning.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 4 }; // a parameter that has had this many is no longer made a constant

typedef struct {
    pthread_mutex_t tuners_lock;
    Tuner *tuners;
} Tuning;
C2CL_PROCESS_WIDE(Tuning, tuning)

static char *record_key(const DeviceKernel *kernel) {
    char heading[96];
    snprintf(heading, sizeof heading, "guesses 8 %016" PRIx64 " %u %u", kernel->source_hash,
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

int c2cl_list_candidates(Guess *guess) {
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
    GuessRecord *records = c2cl_take_preloaded(device, tuner->key, &(cl_program){0}, &size);
    for (size_t i = 0; records && i < size / sizeof *records && i < MAX_GUESSES; i++) {
        tuner->guesses[i].record = records[i];
        c2cl_list_candidates(&tuner->guesses[i]);
        if (records[i].last_run >= tuner->run)
            tuner->run = records[i].last_run + 1;
    }
    free(records);
}

static void store_records(Tuner *tuner) {
    GuessRecord records[MAX_GUESSES];
    size_t count = 0;
    for (int i = 0; i < MAX_GUESSES; i++)
        if (tuner->guesses[i].record.stage >= COOL)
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
    const GuessRecord *record = &guess->record;
    return memcmp(&record->shape, shape, sizeof *shape) == 0 &&
           memcmp(record->constants.block, launch->block, sizeof launch->block) == 0 &&
           record->constants.is_packed == may_pack;
}

static bool fits_grid(const Constants *constants, const Launch *launch) {
    return !constants->grid[0] || memcmp(constants->grid, launch->grid, sizeof launch->grid) == 0;
}

Guess *c2cl_find_guess(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch) {
    for (Guess *guess = tuner->guesses; guess < tuner->guesses + MAX_GUESSES; guess++) {
        const GuessRecord *record = &guess->record;
        if (record->stage >= COOL && is_similar(guess, shape, may_pack, launch) &&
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
        bool is_new = tuner->guesses[i].record.stage >= COOL;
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
    guess->record = (GuessRecord){*shape, constants, .stage = WATCHING, .last_run = tuner->run,
                                  .packs_general = (uint32_t)constants.is_packed};
    guess->is_used = guess->is_new = true;
    return guess;
}

Guess *c2cl_watch_launch(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch) {
    Guess *guess = tuner->guesses;
    while (guess < tuner->guesses + MAX_GUESSES &&
           !(guess->record.stage == WATCHING && is_similar(guess, shape, may_pack, launch)))
        guess++;
    if (guess == tuner->guesses + MAX_GUESSES &&
        !(guess = start_watching(tuner, shape, may_pack, launch)))
        return NULL;
    Constants *constants = &guess->record.constants;
    constants->parameters &= ~differences(tuner, constants, launch);
    if (!fits_grid(constants, launch))
        memset(constants->grid, 0, sizeof constants->grid);
    return guess;
}

bool c2cl_has_guessed_integers(const Guess *guess, const Launch *launch) {
    return !differences(guess->tuner, &guess->record.constants, launch);
}

// A thread that holds a kernel's lock is still launching it, or was stopped by a signal that exits.
void c2cl_visit_guesses(void (*visit)(Guess *)) {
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

Tuner *c2cl_new_tuner(DeviceKernel *kernel) {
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
