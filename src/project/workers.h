// Runs the pipeline in a process for each file, so that a crash takes nothing else with it and
// libclang's memory goes back to the system.
#ifndef CUDA2CL_PROJECT_WORKERS_H
#define CUDA2CL_PROJECT_WORKERS_H

#include "project/pipeline.h"

typedef LIST(Job) JobList;

// One result for each job, in their order. The texts of their files are not loaded. A worker count
// of 0 means one for each processor.
Translation **translate_all(Arena *arena, const Rules *rules, JobList jobs, int worker_count);
Translation *translate_one(Arena *arena, const Rules *rules, Job job);

#endif
