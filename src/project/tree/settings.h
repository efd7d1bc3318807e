// What `translate` and `check` are asked to do, by the command line and by .cuda2cl.json.
#ifndef CUDA2CL_PROJECT_TREE_SETTINGS_H
#define CUDA2CL_PROJECT_TREE_SETTINGS_H

#include "project/lint.h"
#include "project/nvcc_options.h"

#define CONFIGURATION_NAME ".cuda2cl.json"

// A pattern with a slash is a path from `folder`; one without matches any name below it.
typedef struct {
    const char *folder, *pattern;
} Exclusion;

typedef struct {
    NvccOptions nvcc; // the paths to read, the output, the flags and the rule files
    LIST(Exclusion) exclusions;
    const char *compile_database, *baseline;
    const char *configuration;   // the file that was read, or NULL
    const char *project_folder;  // that of the configuration file, or NULL
    const char *dump_after;      // see Job
    const DeviceProfile *device; // see Job
    int worker_count;
    bool warnings_are_errors;
} Settings;

// Puts a configuration file's settings below those that are there. With `path` NULL, takes the
// nearest file above the first input, if there is one. Returns an exit status.
int settings_add_configuration(Arena *arena, Settings *settings, const char *path);
bool settings_exclude(const Settings *settings, const char *absolute_path);

#endif
