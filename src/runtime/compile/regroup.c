// A small grid leaves multiprocessors idle, and is cut into shorter work-groups. A huge grid of
// short threads waits on one load at a time, and runs several blocks in each work-group, so that
// their loads overlap. Warps stay as they were.
#include "runtime/compile/regroup.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

enum {
    WARP = 32,
    FULL_GROUP = 128,     // shorter work-groups cannot fill a multiprocessor
    FEW_BLOCKS = 4,       // for each multiprocessor: with fewer, the load is uneven
    GROUPS_THAT_FIT = 16, // on one multiprocessor
    MAX_TURNS = 8
};

static unsigned threads_of(const Geometry *geometry) {
    return geometry->block[0] * geometry->block[1] * geometry->block[2];
}

// A better length for the work-groups, or 0.
static unsigned better_length(const Geometry *plain, uint64_t blocks, uint64_t multiprocessors) {
    unsigned threads = threads_of(plain), length = WARP;
    if (threads % WARP != 0)
        return 0;
    if (blocks >= GROUPS_THAT_FIT * multiprocessors)
        return threads < FULL_GROUP && plain->grid[0] * threads % FULL_GROUP == 0 ? FULL_GROUP : 0;
    while (blocks * threads / length > GROUPS_THAT_FIT * multiprocessors)
        length *= 2;
    return blocks < FEW_BLOCKS * multiprocessors && length < threads && threads % length == 0
               ? length
               : 0;
}

int c2cl_list_regroupings(const Geometry *plain, unsigned multiprocessors, unsigned resident,
                          Geometry found[MAX_REGROUPINGS]) {
    uint64_t row = plain->grid[0], blocks = row * plain->grid[1] * plain->grid[2];
    if (blocks == 0 || (row + MAX_TURNS) * threads_of(plain) > INT_MAX)
        return 0;
    int count = 0;
    found[count] = *plain;
    found[count].threads = better_length(plain, blocks, multiprocessors);
    count += found[count].threads != 0;
    uint64_t waves = blocks * threads_of(plain) / ((uint64_t)multiprocessors * resident);
    for (unsigned turns = 2; turns <= MAX_TURNS && count < MAX_REGROUPINGS; turns *= 2) {
        if (waves < turns || row < 2 * (uint64_t)turns)
            break;
        found[count] = *plain;
        found[count++].turns = turns;
    }
    return count;
}

GeometryTitle c2cl_describe_geometry(const Geometry *geometry) {
    GeometryTitle title = {", constants"};
    if (geometry->threads)
        snprintf(title.text, sizeof title.text, ", constants, groups of %u", geometry->threads);
    if (geometry->turns)
        snprintf(title.text, sizeof title.text, ", constants, %u turns", geometry->turns);
    if (geometry->is_bounded)
        snprintf(title.text, sizeof title.text, ", constants, bounded");
    return title;
}

void c2cl_real_sizes(const Geometry *geometry, unsigned size[3], unsigned count[3]) {
    memcpy(size, geometry->block, sizeof geometry->block);
    memcpy(count, geometry->grid, sizeof geometry->grid);
    if (geometry->turns)
        count[0] = (count[0] + geometry->turns - 1) / geometry->turns;
    if (geometry->threads) {
        count[0] = count[0] * threads_of(geometry) / geometry->threads;
        size[0] = geometry->threads;
        size[1] = size[2] = 1;
    }
}

static void redefine(FILE *out, const char *function) {
    fprintf(out, "#undef %s\n#define %s(d) ", function, function);
}

static void print_size(FILE *out, const char *function, const unsigned size[3]) {
    redefine(out, function);
    fprintf(out, "((size_t)((d) == 0 ? %uu : (d) == 1 ? %uu : (d) == 2 ? %uu : 1u))\n", size[0],
            size[1], size[2]);
}

// Makes the size a constant, and tells the compiler that the index lies below it.
static void print_known_size(FILE *out, const char *size_function, const char *index_function,
                             const unsigned size[3]) {
    if (!size[0])
        return;
    print_size(out, size_function, size);
    fprintf(out,
            "static inline size_t c2cl_%s(uint d) { uint i = (uint)%s(d); "
            "__builtin_assume(i < (uint)%s(d)); return %s(d) == 1 ? 0 : i; }\n",
            index_function, index_function, size_function, size_function);
    redefine(out, index_function);
    fprintf(out, "c2cl_%s(d)\n", index_function);
}

static void print_thread_indices(FILE *out, const Geometry *geometry) {
    const unsigned *block = geometry->block;
    fprintf(out,
            "#define c2cl_in_row ((uint)c2cl_get_group_id(0) * %uu + (uint)c2cl_get_local_id(0))\n",
            geometry->threads);
    redefine(out, "get_group_id");
    fprintf(out, "((d) == 0 ? (size_t)(c2cl_in_row / %uu) : c2cl_get_group_id(d))\n",
            threads_of(geometry));
    redefine(out, "get_local_id");
    fprintf(out,
            "((size_t)(c2cl_in_row / ((d) == 0 ? 1u : (d) == 1 ? %uu : %uu) %% "
            "(uint)get_local_size(d)))\n",
            block[0], block[0] * block[1]);
}

void c2cl_print_index_functions(FILE *out, const Geometry *geometry) {
    if (!geometry->block[0])
        return;
    unsigned size[3], count[3];
    c2cl_real_sizes(geometry, size, count);
    print_known_size(out, "get_local_size", "get_local_id", size);
    print_known_size(out, "get_num_groups", "get_group_id", count);
    // The functions above have taken in the real sizes. From here on they are CUDA's.
    if (geometry->threads || geometry->turns) {
        print_size(out, "get_local_size", geometry->block);
        print_size(out, "get_num_groups", geometry->grid);
    }
    if (geometry->threads)
        print_thread_indices(out, geometry);
    if (geometry->turns) {
        fputs("enum { c2cl_block };\n", out); // for functions that are kept, but never called
        redefine(out, "get_group_id");
        fputs("((d) == 0 ? (size_t)c2cl_block : c2cl_get_group_id(d))\n", out);
    }
    fputs("#line 1\n", out);
}

// The kernel's own `if (i < n)` would keep the turns' loads apart. Compilers drop it after a test
// of the same expression, in 32 or 64 bits, against the start of the last block.
void c2cl_print_turns(FILE *out, const Geometry *geometry) {
    static const char *const types[] = {"uint", "size_t"};
    unsigned width = geometry->block[0], last = geometry->grid[0] - 1;
    fprintf(out, "uint c2cl_first = (uint)c2cl_get_group_id(0) * %uu;\nif (1", geometry->turns);
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        for (unsigned turn = 0; turn < geometry->turns; turn++)
            fprintf(out, " && (%s)(c2cl_first + %uu) * %uu + (uint)get_local_id(0) < %uu", types[i],
                    turn, width, last * width);
    fputs(") {\n", out);
    for (unsigned turn = 0; turn < geometry->turns; turn++)
        fprintf(out, "C2CL_RUN_BLOCK(c2cl_first + %uu);\n", turn);
    fprintf(out,
            "} else {\n#pragma nounroll\n"
            "for (uint c2cl_x = c2cl_first; c2cl_x < c2cl_first + %uu && c2cl_x <= %uu; c2cl_x++)\n"
            "C2CL_RUN_BLOCK(c2cl_x);\n}\n",
            geometry->turns, last);
}
