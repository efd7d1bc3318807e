// OpenCL C could not pass the images down to the helper that samples. PTX can name the kernel's
// parameters from there, once the helper is inlined. Where it is not, the build fails.
#include "runtime/compile/texture_units.h"

#include "runtime/compile/splice_scan.h"

#include <stdio.h>

typedef struct {
    unsigned first, count, deep;
} Units;

static void print_with_units(const Rewrite *rewrite, void *context) {
    const Units *units = context;
    const char *kernel = rewrite->kernel, *done = rewrite->source;
    char parameters[128 * MAX_TEXTURE_UNITS];
    fputs("#define C2CL_UNITS", rewrite->out);
    for (unsigned i = 0, length = 0; i < units->count; i++) {
        unsigned rank = 2 + (units->deep >> i & 1), first = units->first + i * PARAMETERS_OF_UNIT;
        fprintf(rewrite->out, " C2CL_UNIT(%u, \"%s_param_%u\", \"%s_param_%u, %s_param_%u\")", rank,
                kernel, first, kernel, first + 1, kernel, first + 2);
        length += (unsigned)snprintf(parameters + length, sizeof parameters - length,
                                     "%sulong c2cl_handle_%u, read_only image%ud_t "
                                     "c2cl_image_%u, sampler_t c2cl_sampler_%u",
                                     i ? ", " : "", i, rank, i, i);
    }
    fputs("\n#line 1\n", rewrite->out);
    for (size_t i = 0; i < rewrite->outline.count; i++) {
        const Function *function = &rewrite->outline.functions[i];
        if (c2cl_token_is(function->name, kernel))
            done = c2cl_append_parameter(rewrite->out, done, function, parameters);
    }
    fputs(done, rewrite->out);
}

char *c2cl_add_texture_units(const char *source, const char *kernel, unsigned first, unsigned count,
                             unsigned deep) {
    return c2cl_rewrite(source, kernel, print_with_units, &(Units){first, count, deep});
}
