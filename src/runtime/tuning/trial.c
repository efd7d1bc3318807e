// The sides take turns, so that a change in the work or in the machine's state touches them all.
#include "runtime/tuning/trial.h"

static bool has_ended(cl_event event, float *nanoseconds) {
    cl_int status = -1;
    if (c2cl_specialisation() == SPECIALISE_EAGER)
        clWaitForEvents(1, &event);
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    cl_ulong start = 0, end = 0;
    if (status == CL_COMPLETE &&
        !clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) &&
        !clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        *nanoseconds = (float)(end > start ? end - start : 1);
    return status <= CL_COMPLETE;
}

// The samples are kept in order.
static void add_sample(Score *score, float time) {
    uint32_t i = score->count++;
    for (; i > 0 && score->samples[i - 1] > time; i--)
        score->samples[i] = score->samples[i - 1];
    score->samples[i] = time;
}

bool c2cl_collect_times(Trial *trial) {
    bool has_any = false;
    for (int side = 0; side < MAX_SIDES; side++) {
        for (cl_event *event = trial->pending[side]; event < trial->pending[side] + SAMPLES;
             event++) {
            float time = 0; // a launch that failed has none
            if (!*event)
                continue;
            if (!has_ended(*event, &time))
                return has_any; // asking about the rest would slow down each launch
            clReleaseEvent(*event);
            *event = NULL;
            if (time > 0 && trial->scores[side].count < SAMPLES)
                add_sample(&trial->scores[side], time);
            has_any = true;
        }
    }
    return has_any;
}

static uint32_t count_awaited(const Trial *trial, int side) {
    uint32_t count = 0;
    for (int i = 0; i < SAMPLES; i++)
        count += trial->pending[side][i] != NULL;
    return count;
}

int c2cl_side_to_time(const Trial *trial) {
    int neediest = -1;
    uint32_t fewest = SAMPLES;
    for (int side = MAX_SIDES - 1; side >= 0; side--) {
        uint32_t count = trial->scores[side].count + count_awaited(trial, side);
        if (trial->scores[side].is_in && count < fewest) {
            fewest = count;
            neediest = side;
        }
    }
    return neediest;
}

cl_event *c2cl_next_timing(Trial *trial, int side) {
    cl_event *event = trial->pending[side];
    while (*event)
        event++;
    return event;
}

bool c2cl_awaits_times(const Trial *trial) {
    for (int side = 0; side < MAX_SIDES; side++)
        if (count_awaited(trial, side) > 0)
            return true;
    return false;
}

// The lower one of an even number, since noise only ever adds time.
float c2cl_median_time(const Score *score) {
    return score->count ? score->samples[(score->count - 1) / 2] : 0;
}

int c2cl_leader(const Score scores[MAX_SIDES]) {
    int leader = -1;
    for (int side = 0; side < MAX_SIDES; side++) {
        const Score *score = &scores[side];
        if (score->is_in &&
            (leader < 0 || !scores[leader].count ||
             (score->count && c2cl_median_time(score) < c2cl_median_time(&scores[leader]))))
            leader = side;
    }
    return leader < 0 ? GENERAL : leader;
}

// The fewer the samples, the clearer the difference has to be.
int c2cl_eliminate(Score scores[MAX_SIDES]) {
    const Score *leader = &scores[c2cl_leader(scores)];
    int remaining = 0;
    for (Score *score = scores; score < scores + MAX_SIDES; score++) {
        uint32_t count = score->count < leader->count ? score->count : leader->count;
        if (score != leader && count > 0) {
            float doubt = count == SAMPLES ? 0 : 0.15F / (float)(count * count);
            score->is_in &= c2cl_median_time(score) < c2cl_median_time(leader) * (1 + doubt);
        }
        remaining += score->is_in != 0;
    }
    return remaining;
}
