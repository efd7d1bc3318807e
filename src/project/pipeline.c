// The stages for one source: parse, import the device code, edit the host code, run the passes and
// print. Errors accumulate. When a pass refuses one kernel, the others go round again without it,
// so that one run reports what blocks each of them.
#include "project/pipeline.h"

#include "emit/emit.h"
#include "passes/passes.h"
#include "project/blame.h"
#include "project/lint.h"
#include "project/report.h"
#include "project/suppressions.h"
#include "support/files.h"
#include "support/status.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

// Each round finds the errors of one more pass, in the kernels that had none so far.
enum { MAX_ROUNDS = 6 };
enum { MAX_SOURCE_MIB = 128 };

typedef struct {
    Arena *arena;
    const Rules *rules;
    const Job *job;
    Translation *result;
    Unit *unit;
    UnitList others;
} Pipeline;

static bool has_parse_error(const Diagnostics *diagnostics) {
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list)
        if (hides_findings(diagnostic))
            return true;
    return false;
}

// A header that is new in a search folder, or a changed system header, must not slip into a link.
static bool is_as_compiled(const Pipeline *pipeline, const Source *source, const Unit *unit) {
    if (!source->fingerprint ||
        (unit && equals(frontend_inputs(unit).fingerprint, source->fingerprint)))
        return true;
    diagnose_error(&pipeline->result->diagnostics, DIAG_STALE_OBJECT,
                   (Location){path_as_argument(pipeline->arena, source->path), 1, 1},
                   "this file does not find the same headers as when it was compiled");
    return false;
}

// What is wrong in the other files is reported when their own turn comes.
static void parse_others(Pipeline *pipeline) {
    Arena *arena = pipeline->arena;
    FOR_EACH (Source, source, pipeline->job->others) {
        if (equals(source->id, pipeline->job->source->id))
            continue;
        Diagnostics *diagnostics = NEW(arena, Diagnostics);
        diagnostics->arena = arena;
        ParseRequest request = source_parse_request(arena, source);
        Unit *unit = frontend_parse(arena, pipeline->rules, diagnostics, &request);
        if (!is_as_compiled(pipeline, source, unit) || has_parse_error(diagnostics))
            frontend_close(unit);
        else if (unit)
            PUSH(arena, pipeline->others, unit);
    }
}

static IrModule *import_module(Pipeline *pipeline) {
    IrModule *module = frontend_import(pipeline->unit, pipeline->others, true);
    if (!module->has_unresolved || pipeline->job->may_defer)
        return module;
    parse_others(pipeline);
    return frontend_import(pipeline->unit, pipeline->others, false);
}

static bool chosen(Choice choice, bool otherwise) {
    return choice == CHOICE_NONE ? otherwise : choice == CHOICE_TRUE;
}

static IrMath math_of(const CompileFlags *flags) {
    bool is_fast = flags->fast_math;
    return (IrMath){.is_fast = is_fast,
                    .flushes_denormals = chosen(flags->flushes_denormals, is_fast),
                    .has_rough_division = !chosen(flags->precise_division, !is_fast),
                    .has_rough_square_root = !chosen(flags->precise_square_root, !is_fast)};
}

static bool lower(Pipeline *pipeline, IrModule *module, Blame *blame) {
    Diagnostics found = {.arena = pipeline->arena};
    Pass pass = {.arena = pipeline->arena,
                 .module = module,
                 .rules = pipeline->rules,
                 .diagnostics = &found,
                 .dump_after = pipeline->job->dump_after,
                 .dump = &(Text){.arena = pipeline->arena}};
    module->math = math_of(&pipeline->job->source->flags);
    bool ok = run_passes(&pass);
    if (pass.dump->length) // in one write, since other files' workers print too
        fprintf(stderr, "# %s\n%s", pipeline->job->source->path, pass.dump->bytes);
    if (ok && pipeline->job->is_lint)
        lint_kernels(module, pipeline->job->device, &found);
    blame_kernels(blame, &found, 0);
    diagnostics_append(&pipeline->result->diagnostics, &found);
    return ok;
}

static const char *with_settings(const Pipeline *pipeline, const char *opencl) {
    return pipeline->job->source->flags.forbids_contraction
               ? arena_printf(pipeline->arena, "#pragma OPENCL FP_CONTRACT OFF\n%s", opencl)
               : opencl;
}

// Or an image, if the job wants one. This uses the module up.
static const char *descriptor_of(const Pipeline *pipeline, IrModule *module, const char *opencl) {
    C2clModule about = describe_module(module, opencl);
    IrModule dividing = dividing_forms(module);
    if (dividing.kernels.count)
        about.division_source = with_settings(pipeline, emit_opencl(&dividing));
    if (pipeline->job->wants_image)
        return emit_image(module, about);
    IrModule folded = folded_forms(module);
    if (folded.kernels.count)
        about.folded_source = with_settings(pipeline, emit_folded_opencl(&folded));
    IrModule soft = *module;
    if (keep_soft_forms(&soft))
        about.soft_source = with_settings(pipeline, emit_soft_opencl(&soft));
    return emit_descriptor(pipeline->arena, about,
                           source_symbol(pipeline->arena, pipeline->job->source));
}

static void emit(Pipeline *pipeline, IrModule *module) {
    const Job *job = pipeline->job;
    const char *opencl = with_settings(pipeline, job->source->flags.has_line_directives
                                                     ? emit_opencl_with_lines(module)
                                                     : emit_opencl(module));
    if (job->wants_twins)
        pipeline->result->twins = emit_twins(module, job->source->flags.has_line_directives);
    const char *descriptor = descriptor_of(pipeline, module, opencl);
    if (!job->is_lint) {
        pipeline->result->opencl = opencl;
        pipeline->result->descriptor = descriptor;
    }
}

// An error in one kernel does not hide those in the others: they go on without it.
static void translate_kernels(Pipeline *pipeline, IrModule *module, Blame *blame) {
    Diagnostics *diagnostics = &pipeline->result->diagnostics;
    for (int round = 1; !diagnostics->error_count || drop_blocked(blame, module); round++) {
        if (lower(pipeline, module, blame)) {
            if (!diagnostics->error_count)
                emit(pipeline, module);
            return;
        }
        if (round == MAX_ROUNDS)
            break;
        module = frontend_import(pipeline->unit, pipeline->others, false);
    }
    block_remaining(blame, diagnostics);
}

static void translate_cuda(Pipeline *pipeline) {
    Arena *arena = pipeline->arena;
    Translation *result = pipeline->result;
    size_t parse_findings = result->diagnostics.list.count;
    IrModule *module = import_module(pipeline);
    Blame *blame = blame_new(arena, module, &result->kernels);
    blame_kernels(blame, &result->diagnostics, parse_findings);
    blame_holes(blame, frontend_holes(pipeline->unit), &result->diagnostics);
    const Source *source = pipeline->job->source;
    if (!source->overlay && !pipeline->job->wants_image)
        result->host = *frontend_host_code(pipeline->unit, module, source_symbol(arena, source));
    result->exported_names = module->exported_names;
    result->lowered_names = module->lowered_names;
    result->is_deferred = module->has_unresolved && pipeline->job->may_defer;
    if (!result->is_deferred)
        translate_kernels(pipeline, module, blame);
}

static void translate_unit(Pipeline *pipeline) {
    Translation *result = pipeline->result;
    result->missing_functions = frontend_refuse_calls(pipeline->unit);
    result->is_parsed = !has_parse_error(&result->diagnostics);
    if (result->is_parsed && pipeline->job->source->language == LANGUAGE_CUDA)
        translate_cuda(pipeline);
    else if (!pipeline->job->source->overlay)
        result->host = *frontend_host_code(pipeline->unit, NULL, NULL);
    if (pipeline->job->is_lint)
        result->transfer_features =
            transfer_features(pipeline->arena, pipeline->rules, &result->host);
    else
        result->inputs = frontend_inputs(pipeline->unit);
}

// Clang would answer a binary file with pages of errors.
static bool is_text_file(Arena *arena, const char *path, Diagnostics *diagnostics) {
    Location start = {path, 1, 1};
    size_t size = 0;
    struct stat status;
    const char *text = NULL;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        diagnose_error(diagnostics, DIAG_UNREADABLE_FILE, start, "this is not a regular file");
    else if (file_exists(path) && status.st_size > (off_t)MAX_SOURCE_MIB << 20)
        diagnose_error(diagnostics, DIAG_TOO_LARGE, start, "this file is larger than %d MiB",
                       MAX_SOURCE_MIB);
    else if (!(text = file_read(arena, path, &size)))
        diagnose_error(diagnostics, DIAG_UNREADABLE_FILE, start, "cannot read this file: %s",
                       strerror(errno));
    else if (strlen(text) != size)
        diagnose_error(diagnostics, DIAG_NOT_TEXT, start, "this file holds NUL bytes");
    return !diagnostics->error_count;
}

static void make_absolute(Arena *arena, Location *location) {
    if (location->file)
        location->file = path_absolute(arena, location->file);
}

Translation *pipeline_run(Arena *arena, const Rules *rules, const Job *job,
                          atomic_bool *has_parsed) {
    Translation *result = NEW(arena, Translation);
    result->diagnostics.arena = arena;
    Pipeline pipeline = {.arena = arena, .rules = rules, .job = job, .result = result};
    ParseRequest request = source_parse_request(arena, job->source);
    request.keeps_api_names = job->keeps_api_names;
    if (job->source->overlay || is_text_file(arena, request.path, &result->diagnostics))
        pipeline.unit = frontend_parse(arena, rules, &result->diagnostics, &request);
    *has_parsed = true;
    if (pipeline.unit && is_as_compiled(&pipeline, job->source, pipeline.unit))
        translate_unit(&pipeline);
    frontend_close(pipeline.unit);
    FOR_EACH (Unit, other, pipeline.others)
        frontend_close(other);
    FOR_EACH (Diagnostic, diagnostic, result->diagnostics.list)
        make_absolute(arena, &diagnostic->location);
    FOR_EACH (KernelStatus, kernel, result->kernels)
        make_absolute(arena, &kernel->location);
    return result;
}

Rules *load_rules(Arena *arena, StringList files) {
    Diagnostics diagnostics = {.arena = arena};
    Rules *rules = rules_load_builtin(arena, &diagnostics);
    FOR_EACH (const char, path, files) {
        size_t size = 0;
        const char *text = file_read(arena, path, &size);
        if (!text) {
            report_file_failure("read the rule file", path);
            return NULL;
        }
        rules_add(rules, &diagnostics, path, text, size);
    }
    report_text(stderr, rules, &diagnostics);
    return diagnostics.error_count ? NULL : rules;
}
