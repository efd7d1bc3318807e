// Decides when a guess is worth variants, has them built on other threads, and puts them on trial
// against the general build.
#include "runtime/tuning/tuning.h"

#include "runtime/modules/packing.h"
#include "runtime/trace/trace_writer.h"
#include "runtime/tuning/builders.h"
#include "runtime/tuning/guesses.h"

#include <stdio.h>
#include <string.h>

enum {
    HOT_LAUNCHES = 16,     // a kernel is hot after so many launches...
    HOT_TIME = 100 * 1000, // ...or if they took so many nanoseconds by the time the program ends
    MAX_CODE_SIZE = 192 * 1024 // variants of more can take a minute
};

// In nanoseconds. Of a longer pause between two launches, only that much counts as work.
static const uint64_t long_work = 3000000000, longest_pause = 200000000;
static const uint64_t long_build = 5000000000;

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

static Choice put_off(Guess *guess) {
    return (Choice){.is_final = true, .is_put_off = true, .guess = guess};
}

// Once all have had their turns, the leader runs until the times are in.
static Choice run_trial(Guess *guess) {
    bool is_ready = true;
    for (int side = 0; side < MAX_SIDES; side++)
        is_ready &= is_settled(guess, side);
    if (!is_ready)
        return is_time_to_build(guess) ? (Choice){0} : put_off(guess);
    c2cl_collect_times(&guess->trial);
    int side = c2cl_side_to_time(&guess->trial);
    if (side >= 0)
        return choose_side(guess, side, true);
    if (!c2cl_awaits_times(&guess->trial))
        judge(guess);
    return choose_side(guess, c2cl_leader(guess->record.scores), false);
}

static void mark_as_hot(Guess *guess) {
    if (c2cl_specialisation() != SPECIALISE_EAGER &&
        c2cl_code_size(guess->tuner->kernel) > MAX_CODE_SIZE)
        return;
    guess->record.stage = HOT;
    guess->tuner->has_changed = true;
    for (int side = c2cl_list_candidates(guess) - 1; side >= 0; side--)
        guess->record.scores[side].is_in = true;
}

static void begin_trial_if_due(Guess *guess) {
    bool is_eager = c2cl_specialisation() == SPECIALISE_EAGER;
    if (guess->record.stage != HOT ||
        (!is_eager && (is_left_in_peace(guess) || !is_time_to_build(guess))))
        return;
    guess->record.stage = ON_TRIAL;
    guess->tuner->has_changed = true;
}

// One launch is timed, to tell whether a few of them make the kernel hot.
static cl_event *first_timing(Guess *guess) {
    bool is_due = !guess->record.scores[GENERAL].count && !c2cl_awaits_times(&guess->trial) &&
                  !is_left_in_peace(guess);
    return is_due ? guess->trial.pending[GENERAL] : NULL;
}

static Choice watch(Tuner *tuner, const Shape *shape, bool may_pack, const Launch *launch) {
    Guess *guess = c2cl_watch_launch(tuner, shape, may_pack, launch);
    if (!guess)
        return (Choice){0};
    count_work(guess);
    if (++guess->launches == HOT_LAUNCHES)
        mark_as_hot(guess);
    return (Choice){.timing = first_timing(guess)};
}

// What is built now is in the cache for the next run.
static void conclude(Guess *guess) {
    GuessRecord *record = &guess->record;
    guess->tuner->has_changed |= c2cl_collect_times(&guess->trial);
    if (record->stage == ON_TRIAL)
        judge(guess);
    if ((record->stage == WATCHING || record->stage == COOL) &&
        c2cl_median_time(&record->scores[GENERAL]) * (float)guess->launches >= HOT_TIME)
        mark_as_hot(guess);
    if (record->stage == WATCHING) {
        record->stage = COOL;
        guess->tuner->has_changed = true;
    }
    begin_trial_if_due(guess);
    if (record->stage < ON_TRIAL) // even a winner may be gone from the cache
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

static void conclude_all(void) {
    // The program's results should not have to wait for the builders, or be lost if it is killed.
    if (ftrylockfile(stdout) == 0) {
        fflush(stdout);
        funlockfile(stdout);
    }
    c2cl_visit_guesses(conclude);
    if (c2cl_await_builders_at_exit(0))
        return;
    c2cl_visit_guesses(drop_unfinished);
    c2cl_abandon_exit_handlers();
}

static const C2clExitHook tuning_hook = {conclude_all};
C2CL_OFFER_HOOKS(C2CL_TUNING_HOOK, &tuning_hook)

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
    if (!kernel->tuner && !(is_worthwhile(kernel) && (kernel->tuner = c2cl_new_tuner(kernel))))
        return (Choice){.is_final = true};
    Tuner *tuner = kernel->tuner;
    bool may_pack = c2cl_may_pack(kernel, shape);
    Guess *guess = c2cl_find_guess(tuner, shape, may_pack, launch);
    if (!guess)
        return watch(tuner, shape, may_pack, launch);
    count_work(guess);
    guess->is_used = true;
    guess->record.last_run = tuner->run;
    if (guess->record.stage == COOL && ++guess->launches == HOT_LAUNCHES)
        mark_as_hot(guess);
    if (guess->record.stage == COOL)
        return (Choice){.timing = first_timing(guess),
                        .is_final = guess->launches > HOT_LAUNCHES,
                        .guess = guess};
    begin_trial_if_due(guess);
    if (guess->record.stage == HOT)
        return put_off(guess);
    if (guess->record.stage == ON_TRIAL)
        return run_trial(guess);
    return choose_side(guess, c2cl_leader(guess->record.scores), false);
}

bool c2cl_choice_holds(Guess *guess, bool is_put_off, const Launch *launch) {
    if (!c2cl_has_guessed_integers(guess, launch))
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
