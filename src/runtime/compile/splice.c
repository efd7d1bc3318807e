// Writes the text that the driver compiles. Functions that the kernel does not need become empty
// lines. An edited parameter is renamed, and a local variable on the line of the opening brace
// takes over its name, so the body stays as it was written.
#include "runtime/compile/splice.h"

#include "runtime/compile/splice_scan.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *start, *end;
    Token name;
    bool is_array, is_restrict, is_constant_space;
} Declaration;

#define NAME_OF(declaration)                                                                       \
    (int)((declaration)->name.end - (declaration)->name.start), (declaration)->name.start

static void copy(FILE *out, const char *start, const char *end) {
    fwrite(start, 1, (size_t)(end - start), out);
}

static void copy_line_ends(FILE *out, const char *start, const char *end) {
    for (const char *p = start; p < end; p++)
        if (*p == '\n')
            fputc('\n', out);
}

// Directives stay, since a #define or #if in a function holds for the rest of the file.
static void blank_out(FILE *out, const Function *function) {
    const char *done = function->start;
    for (Token token = c2cl_next_token(done); token.start < function->end;
         token = c2cl_next_token(token.end)) {
        if (token.kind != TOKEN_DIRECTIVE ||
            c2cl_token_is(c2cl_next_token(token.start + 1), "pragma"))
            continue;
        copy_line_ends(out, done, token.start);
        copy(out, token.start, token.end);
        done = token.end;
    }
    copy_line_ends(out, done, function->end);
}

// Reads the parameter at `start`, up to its comma or the list's closing parenthesis.
static bool read_parameter(const char *start, Declaration *declaration) {
    *declaration = (Declaration){.start = start};
    int depth = 0;
    for (Token token = c2cl_next_token(start);; token = c2cl_next_token(token.end)) {
        if (token.kind == TOKEN_END || token.kind == TOKEN_DIRECTIVE)
            return false;
        if (depth == 0 && (c2cl_token_is(token, ",") || c2cl_token_is(token, ")"))) {
            declaration->end = token.start;
            break;
        }
        depth += c2cl_token_is(token, "(") - c2cl_token_is(token, ")");
        if (c2cl_token_is(token, "__attribute__"))
            token = c2cl_closing_token(c2cl_next_token(token.end));
        else if (c2cl_token_is(token, "["))
            token = c2cl_closing_token(token);
        else if (c2cl_token_is(token, "restrict") || c2cl_token_is(token, "__restrict"))
            declaration->is_restrict = true;
        else if (c2cl_token_is(token, "constant") || c2cl_token_is(token, "__constant"))
            declaration->is_constant_space = true;
        else if (token.kind == TOKEN_NAME)
            declaration->name = token;
    }
    if (!declaration->name.start)
        return false;
    declaration->is_array = c2cl_token_is(c2cl_next_token(declaration->name.end), "[");
    return true;
}

// Prints the declaration on one line, with `prefix` before its name. An array becomes the pointer
// that it stands for.
static void print_declaration(FILE *out, const Declaration *declaration, const char *prefix) {
    for (Token token = c2cl_next_token(declaration->start); token.start < declaration->end;
         token = c2cl_next_token(token.end)) {
        if (token.start != declaration->name.start) {
            copy(out, token.start, token.end);
        } else if (declaration->is_array) {
            fprintf(out, "(*%s%.*s)", prefix, NAME_OF(declaration));
            token = c2cl_closing_token(c2cl_next_token(token.end));
        } else {
            fprintf(out, "%s%.*s", prefix, NAME_OF(declaration));
        }
        if (c2cl_next_token(token.end).start > token.end)
            fputc(' ', out);
    }
    fputc(' ', out);
}

static const char *space_of(const Declaration *declaration) {
    return declaration->is_constant_space ? "constant" : "global";
}

// Compilers take a pointer argument to be aligned as its target type is. Of the ways to tell
// NVIDIA's, only this gives it vector loads and still lets it use the read-only cache.
static void print_pointer(FILE *out, const Declaration *declaration, const ParameterEdit *edit) {
    fprintf(out, "%s %s *%sc2cl_given_%.*s", space_of(declaration),
            edit->is_aligned ? "uint4" : "char",
            edit->is_restrict || declaration->is_restrict ? "restrict " : "", NAME_OF(declaration));
}

static void print_parameter(FILE *out, const Declaration *declaration, const ParameterEdit *edit) {
    switch (edit->kind) {
    case EDIT_NONE:
        copy(out, declaration->start, declaration->end);
        return;
    case EDIT_POINTER:
        print_pointer(out, declaration, edit);
        break;
    case EDIT_CONSTANT:
        print_declaration(out, declaration, "c2cl_given_");
        break;
    case EDIT_INDIRECT:
        fputs("global ", out);
        print_declaration(out, declaration, "*c2cl_given_");
        break;
    case EDIT_SHARED:
        fprintf(out, "%sc2cl_given_%.*s", edit->size ? "int " : "local uint4 *",
                NAME_OF(declaration));
        break;
    }
    copy_line_ends(out, declaration->start, declaration->end);
}

// A union gives the bits their type, whatever that is.
static void print_constant(FILE *out, const Declaration *declaration, const ParameterEdit *edit) {
    static const char *const types[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    size_t width = sizeof(uint64_t);
    while (edit->size % width != 0)
        width /= 2;
    fprintf(out, "union { %s c2cl_bits[%zu]; ", types[width], edit->size / width);
    print_declaration(out, declaration, "");
    fprintf(out, "; } c2cl_known_%.*s = {{", NAME_OF(declaration));
    for (size_t offset = 0; offset < edit->size; offset += width) {
        unsigned long long bits = 0;
        memcpy(&bits, (const char *)edit->value + offset, width);
        fprintf(out, "%#llxu,", bits);
    }
    fputs("}}; ", out);
    print_declaration(out, declaration, "");
    fprintf(out, "= c2cl_known_%.*s.%.*s; ", NAME_OF(declaration), NAME_OF(declaration));
}

static void print_local(FILE *out, const Declaration *declaration, const ParameterEdit *edit) {
    if (edit->kind == EDIT_CONSTANT) {
        print_constant(out, declaration, edit);
    } else if (edit->kind == EDIT_POINTER) {
        print_declaration(out, declaration, "");
        bool is_integer = edit->has_offset && edit->adds_to_integer && !edit->is_aligned;
        fprintf(out, "= (%s void *)(%sc2cl_given_%.*s", space_of(declaration),
                is_integer ? "(ulong)" : "", NAME_OF(declaration));
        if (edit->has_offset)
            fprintf(out, " + c2cl_offset_%.*s", NAME_OF(declaration));
        if (edit->copy_distance)
            fprintf(out,
                    " + ((uint)(get_group_id(0) + 977 * get_group_id(1) + 131 * get_group_id(2)) * "
                    "2654435761u >> %d) * %zu",
                    32 - COPY_BITS, edit->copy_distance / (edit->is_aligned ? 16 : 1));
        fputs(edit->varies ? " + C2CL_OWN_ZERO); " : "); ", out);
    } else if (edit->kind == EDIT_INDIRECT) {
        print_declaration(out, declaration, "");
        fprintf(out, "= c2cl_given_%.*s[%s]; ", NAME_OF(declaration),
                edit->varies ? "C2CL_OWN_ZERO" : "0");
    } else if (edit->kind == EDIT_SHARED) {
        if (edit->size)
            fprintf(out, "local uint4 c2cl_array_%.*s[%zu]; ", NAME_OF(declaration),
                    (edit->size + 15) / 16);
        print_declaration(out, declaration, "");
        fprintf(out, "= (local void *)c2cl_%s_%.*s; ", edit->size ? "array" : "given",
                NAME_OF(declaration));
    }
}

static bool edits_parameters(const Splice *splice) {
    for (int i = 0; i < splice->parameter_count; i++)
        if (splice->parameters[i].kind != EDIT_NONE)
            return true;
    return false;
}

static bool read_parameters(const Function *kernel, int count, Declaration *declarations) {
    const char *start = kernel->parameters;
    for (int i = 0; i < count; i++) {
        if (!read_parameter(start, &declarations[i]) ||
            (*declarations[i].end == ')') != (i == count - 1))
            return false;
        start = declarations[i].end + 1;
    }
    return true;
}

static void print_group_size(FILE *out, const Geometry *geometry) {
    unsigned size[3], count[3];
    c2cl_real_sizes(geometry, size, count);
    if (size[0])
        fprintf(out, "__attribute__((reqd_work_group_size(%u, %u, %u))) ", size[0], size[1],
                size[2]);
}

// The kernel's body, as a function that runs one block.
static void print_block_function(FILE *out, const Function *kernel, int count,
                                 const Declaration *declarations) {
    copy_line_ends(out, kernel->start, kernel->parameters);
    fputs("static inline __attribute__((__always_inline__)) void c2cl_run_block(uint c2cl_block, ",
          out);
    copy(out, kernel->parameters, kernel->end);
    fputs("\n#define C2CL_RUN_BLOCK(c2cl_x) c2cl_run_block(c2cl_x", out);
    for (int i = 0; i < count; i++)
        fprintf(out, ", %.*s", NAME_OF(&declarations[i]));
    fputs(")\n", out);
}

static void print_edited(FILE *out, const Function *kernel, const Splice *splice,
                         const Declaration *declarations) {
    int count = splice->parameter_count;
    if (splice->geometry.turns && kernel->body)
        print_block_function(out, kernel, count, declarations);
    print_group_size(out, &splice->geometry);
    copy(out, kernel->start, kernel->parameters);
    for (int i = 0; i < count; i++) {
        fputs(i > 0 ? "," : "", out);
        print_parameter(out, &declarations[i], &splice->parameters[i]);
    }
    for (int i = 0; i < count; i++)
        if (splice->parameters[i].has_offset)
            fprintf(out, ", long c2cl_offset_%.*s", NAME_OF(&declarations[i]));
    copy(out, declarations[count - 1].end, kernel->body ? kernel->body : kernel->end);
    if (!kernel->body)
        return;
    for (int i = 0; i < count; i++)
        print_local(out, &declarations[i], &splice->parameters[i]);
    if (splice->geometry.turns)
        c2cl_print_turns(out, &splice->geometry);
    copy(out, splice->geometry.turns ? kernel->end - 1 : kernel->body, kernel->end);
}

static SpliceResult print_kernel(FILE *out, const Function *kernel, const Splice *splice) {
    if (!edits_parameters(splice)) {
        if (splice->geometry.turns)
            return SPLICE_CANNOT_TAKE_TURNS;
        print_group_size(out, &splice->geometry);
        copy(out, kernel->start, kernel->end);
        return SPLICE_DONE;
    }
    Declaration *declarations = calloc((size_t)splice->parameter_count, sizeof *declarations);
    if (!declarations)
        return SPLICE_NO_MEMORY;
    bool is_readable = read_parameters(kernel, splice->parameter_count, declarations);
    if (is_readable)
        print_edited(out, kernel, splice, declarations);
    free(declarations);
    return is_readable ? SPLICE_DONE : SPLICE_UNREADABLE_SIGNATURE;
}

typedef struct {
    const Splice *splice;
    SpliceResult result;
} Splicing;

static void print_source(const Rewrite *rewrite, void *context) {
    Splicing *splicing = context;
    const char *done = rewrite->source;
    c2cl_print_index_functions(rewrite->out, &splicing->splice->geometry);
    for (size_t i = 0; i < rewrite->outline.count; i++) {
        const Function *function = &rewrite->outline.functions[i];
        copy(rewrite->out, done, function->start);
        done = function->end;
        const Splice *splice = splicing->splice;
        while (splice && !c2cl_token_is(function->name, splice->kernel))
            splice = splice->next;
        if (splice) {
            splicing->result = print_kernel(rewrite->out, function, splice);
            if (splicing->result != SPLICE_DONE)
                return;
        } else if (function->is_needed) {
            copy(rewrite->out, function->start, function->end);
        } else {
            blank_out(rewrite->out, function);
        }
    }
    fputs(done, rewrite->out);
}

static char *list_kernels(const Splice *splice) {
    size_t size = 1;
    for (const Splice *each = splice; each; each = each->next)
        size += strlen(each->kernel) + 1;
    char *list = malloc(size), *end = list;
    for (; list && splice; splice = splice->next)
        end += sprintf(end, "%s ", splice->kernel);
    return list;
}

SpliceResult c2cl_splice(const char *source, const Splice *splice, char **text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(source, byte_order_mark, strlen(byte_order_mark)) == 0)
        source += strlen(byte_order_mark);
    // A kernel that a macro defines is not found, and can only stay as it is.
    Splicing splicing = {splice,
                         edits_parameters(splice) ? SPLICE_UNREADABLE_SIGNATURE : SPLICE_DONE};
    char *kernels = list_kernels(splice);
    *text = kernels ? c2cl_rewrite(source, kernels, print_source, &splicing) : NULL;
    free(kernels);
    if (!*text)
        return SPLICE_NO_MEMORY;
    if (splicing.result != SPLICE_DONE) {
        free(*text);
        *text = NULL;
    }
    return splicing.result;
}
