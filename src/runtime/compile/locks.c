// A 64-bit atomic holds the lock that its address picks. OpenCL 1.2 has no variables outside of
// functions, so the locks are handed down to every function as a first parameter.
#include "runtime/compile/locks.h"

#include "runtime/compile/splice_scan.h"

#include <stdio.h>

// Lanes that run in step would wait for ever if the lock's holder left the loop to do its work, so
// `is_done` is volatile, which keeps the compiler from moving that work. Only atomics are sure to
// get past a cache, and the plain store before them is for plain readers, who must not see a half.
static const char locked_functions[] =
    "#define C2CL_LOCK_FENCE mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)\n"
    "#define C2CL_LOCKED(name, type, space, salt, next) \\\n"
    "__attribute__((__overloadable__, __always_inline__)) inline static type name( \\\n"
    "        global uint *locks, volatile space type *p, type value, type other) { \\\n"
    "    volatile global uint *lock = locks + ((uint)((size_t)p / 8) + salt) % C2CL_LOCKS; \\\n"
    "    volatile space uint *words = (volatile space uint *)p; \\\n"
    "    volatile int is_done = 0; \\\n"
    "    type old = 0; \\\n"
    "    while (!is_done) { \\\n"
    "        if (!atomic_xchg(lock, 1)) { \\\n"
    "            C2CL_LOCK_FENCE; \\\n"
    "            old = upsample(atomic_or(words + 1, 0), atomic_or(words, 0)); \\\n"
    "            type result = next; \\\n"
    "            if (result != old) { \\\n"
    "                *p = result; \\\n"
    "                is_done = atomic_xchg(words, result) ^ atomic_xchg(words + 1, result >> 32); "
    "\\\n"
    "            } \\\n"
    "            C2CL_LOCK_FENCE; \\\n"
    "            atomic_xchg(lock, 0); \\\n"
    "            is_done = 1; \\\n"
    "        } \\\n"
    "    } \\\n"
    "    return old; \\\n"
    "}\n"
    "#define C2CL_LOCKED_IN(name, space, salt, next) \\\n"
    "    C2CL_LOCKED(name, long, space, salt, next) C2CL_LOCKED(name, ulong, space, salt, next)\n";

static const struct {
    const char *name, *next;
} operations[] = {{"add", "(ulong)old + value"},
                  {"sub", "(ulong)old - value"},
                  {"min", "min(old, value)"},
                  {"max", "max(old, value)"},
                  {"and", "old & value"},
                  {"or", "old | value"},
                  {"xor", "old ^ value"},
                  {"xchg", "value"},
                  {"cmpxchg", "old == other ? value : old"}};

static void print_operations(FILE *out) {
    fprintf(out, "#define C2CL_LOCKS %du\n%s", LOCK_COUNT, locked_functions);
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        const char *name = operations[i].name, *next = operations[i].next;
        fprintf(out, "C2CL_LOCKED_IN(c2cl_locked_%s, global, 0, %s)\n", name, next);
        fprintf(out, "C2CL_LOCKED_IN(c2cl_locked_%s, __local, 61 * (uint)get_group_id(0), %s)\n",
                name, next);
        fprintf(out, "#undef atom_%s\n", name);
        if (*name == 'c')
            fputs("#define atom_cmpxchg(p, a, b) c2cl_locked_cmpxchg(c2cl_locks, p, b, a)\n", out);
        else
            fprintf(out, "#define atom_%s(p, a) c2cl_locked_%s(c2cl_locks, p, a, 0)\n", name, name);
    }
}

// The use of a macro looks like a prototype, but has no type before it.
static bool is_function(const Outline *outline, Token name, bool *is_declared_here) {
    bool is_found = false;
    for (const Function *function = outline->functions;
         function < outline->functions + outline->count; function++) {
        if (function->name.start != function->start && c2cl_same_token(function->name, name)) {
            is_found = true;
            *is_declared_here |= function->name.start == name.start;
        }
    }
    return is_found;
}

// Calls in macros count too, so this reads on inside each directive.
static void hand_down_locks(FILE *out, const char *done, const Outline *outline,
                            const char *kernel) {
    Token name = {TOKEN_END, done, done};
    for (Token token = c2cl_next_token(done); token.kind != TOKEN_END;
         name = token, token = c2cl_next_token(token.kind == TOKEN_DIRECTIVE ? token.start + 1
                                                                             : token.end)) {
        bool is_declaration = false;
        if (name.kind != TOKEN_NAME || !c2cl_token_is(token, "(") ||
            !is_function(outline, name, &is_declaration))
            continue;
        Function list = {.parameters = token.end};
        if (c2cl_token_is(name, kernel)) {
            if (is_declaration)
                done = c2cl_append_parameter(out, done, &list, "global uint *c2cl_locks");
            continue;
        }
        bool has_more = is_declaration ? c2cl_has_parameters(&list)
                                       : !c2cl_token_is(c2cl_next_token(token.end), ")");
        fprintf(out, "%.*s%sc2cl_locks%s", (int)(token.end - done), done,
                is_declaration ? "global uint *" : "", has_more ? ", " : "");
        done = has_more ? token.end : c2cl_end_of_parameters(&list);
    }
    fputs(done, out);
}

static void print_with_locks(const Rewrite *rewrite, void *context) {
    (void)context;
    print_operations(rewrite->out);
    fputs("#line 1\n", rewrite->out);
    hand_down_locks(rewrite->out, rewrite->source, &rewrite->outline, rewrite->kernel);
}

char *c2cl_lock_wide_atomics(const char *source, const char *kernel) {
    return c2cl_rewrite(source, kernel, print_with_locks, NULL);
}
