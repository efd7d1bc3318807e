// Opens the descriptors of version 1, which objects and archives from release 0.1.0 hold.
//
// A kernel had two fixed forms, one for NVIDIA and one for the rest, and the facts about those
// forms were not recorded. A variable's first value was stored whole.
#include "runtime/compile/splice.h"
#include "runtime/modules/modules.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *portable_name, *nvidia_only;
    const char *cuda_name, *mangled_name, *file;
    int line;
    const C2clParameter *parameters;
    int parameter_count;
    int max_threads, min_blocks;
    size_t static_shared_size;
    unsigned flags;
} KernelVersion1;

typedef struct {
    const char *key;
    size_t size;
    const char *first_value;
    const C2clRelocation *relocations;
    int relocation_count;
} VariableVersion1;

enum { VERSION_1_USES_FP64 = 1, VERSION_1_FAST_MATH = 1, VERSION_1_FORMS = 2 };

// The text is the only record of this. To assume it would refuse sound kernels on some drivers.
static bool is_scheduled(const char *source, const char *name) {
    char *text = NULL;
    bool is_found = strstr(source, "c2cl_turn") &&
                    (c2cl_splice(source, &(Splice){.kernel = name}, &text) != SPLICE_DONE ||
                     strstr(text, "c2cl_turn"));
    free(text);
    return is_found;
}

static C2clKernel migrate_kernel(const KernelVersion1 *old, const char *source, C2clForm *forms) {
    const unsigned unknown = C2CL_TAGS_POINTERS | C2CL_CALLEES_READ_BLOCK;
    unsigned needs = old->flags & VERSION_1_USES_FP64 ? C2CL_NEEDS_FP64 : 0;
    bool needs_ptx = old->portable_name || old->nvidia_only;
    forms[0] = (C2clForm){old->name, needs | (needs_ptx ? C2CL_NEEDS_PTX : 0), 0, unknown};
    bool has_second = old->portable_name && !old->nvidia_only;
    if (has_second)
        forms[1] =
            (C2clForm){old->portable_name, needs, C2CL_NEEDS_PTX,
                       unknown | (is_scheduled(source, old->portable_name) ? C2CL_SCHEDULED : 0)};
    return (C2clKernel){.cuda_name = old->cuda_name,
                        .mangled_name = old->mangled_name,
                        .file = old->file,
                        .line = old->line,
                        .forms = forms,
                        .form_count = 1 + has_second,
                        .obstacle = old->nvidia_only,
                        .parameters = old->parameters,
                        .parameter_count = old->parameter_count,
                        .max_threads = old->max_threads,
                        .min_blocks = old->min_blocks,
                        .static_shared_size = old->static_shared_size,
                        .flags = old->flags & ~VERSION_1_USES_FP64};
}

static C2clVariable migrate_variable(const VariableVersion1 *old) {
    return (C2clVariable){old->key,  old->size,        old->first_value,
                          old->size, old->relocations, old->relocation_count};
}

bool c2cl_migrate_module(Module *module) {
    C2clModule *about = &module->about;
    size_t count = (size_t)about->kernel_count;
    C2clKernel *kernels = malloc(count * (sizeof *kernels + VERSION_1_FORMS * sizeof(C2clForm)) +
                                 ((size_t)about->variable_count + 1) * sizeof(C2clVariable));
    if (!kernels)
        return false;
    const KernelVersion1 *old = (const void *)about->kernels;
    C2clForm *forms = (C2clForm *)(kernels + count);
    for (size_t i = 0; i < count; i++)
        kernels[i] = migrate_kernel(&old[i], about->source, forms + VERSION_1_FORMS * i);
    const VariableVersion1 *old_variables = (const void *)about->variables;
    C2clVariable *migrated = (C2clVariable *)(forms + VERSION_1_FORMS * count);
    for (int i = 0; i < about->variable_count; i++)
        migrated[i] = migrate_variable(&old_variables[i]);
    about->variables = migrated;
    about->kernels = module->migrated = kernels;
    about->flags =
        about->flags & VERSION_1_FAST_MATH ? C2CL_FLUSH_DENORMALS | C2CL_ROUGH_DIVIDE_SQRT : 0;
    about->version = C2CL_MODULE_VERSION;
    return true;
}

// Such objects name no file of their own. They belong to the library that holds this runtime.
void c2clRegisterKernel(const C2clModule *module, int index, const void *stub) {
    c2clRegisterKernelIn(&c2cl_this_file, module, index, stub);
}

void c2clRegisterVariable(const C2clModule *module, const char *key, const void *host_copy) {
    c2clRegisterVariableIn(&c2cl_this_file, module, key, host_copy);
}
