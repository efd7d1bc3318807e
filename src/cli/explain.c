// `cuda2cl explain`: what the rules say about a CUDA name or a diagnostic.
#include "cli/commands.h"

#include "emit/reference_pages.h"
#include "project/report.h"
#include "project/workers.h"
#include "support/embedded.h"
#include "support/files.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

static const char usage[] = "Usage: cuda2cl explain [--rules FILE] NAME|ID...\n"
                            "       cuda2cl explain --page support|diagnostics\n"
                            "Shows how a CUDA name is translated, or what a diagnostic means.\n";

static void print_attribute(const Rule *rule, const char *key, const char *label) {
    const char *value = rule_attribute(rule, key);
    if (value)
        printf("  %-10s %s\n", label, value);
}

static void explain_diagnostic(Arena *arena, const Rules *rules, const Rule *rule) {
    const char *title = rule_attribute(rule, "title");
    printf("%s: %s\n", rule->form, title ? title : rule->replacement);
    print_attribute(rule, "severity", "severity");
    print_attribute(rule, "advice", "advice");
    StringList names = rules_refused_with(arena, rules, rule->form);
    FOR_EACH (const char, name, names)
        printf("  %-10s %s\n", name_index ? "" : "given for", name);
}

static void explain_rule(Arena *arena, const Rules *rules, const Rule *rule) {
    printf("%s: %s\n", rule_kind_name(rule->kind), rule->form);
    if (rule->refusal) {
        Diagnostic refusal = {.id = rule->refusal, .advice = rule_attribute(rule, "advice")};
        printf("  %-10s %s [%s]\n  %-10s %s\n", "refused",
               diagnostic_attribute(rules, rule->refusal, "title"),
               diagnostic_code(arena, rule->refusal), "advice", diagnostic_advice(rules, &refusal));
    } else {
        printf("  %-10s %s\n", "becomes", *rule->replacement ? rule->replacement : "(nothing)");
    }
    print_attribute(rule, "fast", "fast math");
    print_attribute(rule, "opencl", "OpenCL");
    print_attribute(rule, "requires", "needs");
    print_attribute(rule, "note", "note");
}

// The template libraries are large, and each keeps its names in the namespace of its folder.
static bool may_declare(const char *header, const char *name) {
    static const char *const folders[] = {"cub/", "cuda/", "thrust/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (starts_with(header, folders[i])) {
            size_t length = strlen(folders[i]) - 1;
            return strncmp(name, header, length) == 0 && name[length] == ':' &&
                   !strstr(header, "/detail");
        }
    // The other libraries have prefixes. The legacy cublas.h cannot stand beside cublas_v2.h.
    static const char *const prefixes[] = {"cublas",   "cufft",    "curand",
                                           "cusolver", "cusparse", "nvml"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(header, prefixes[i]))
            return strncasecmp(name, header, strlen(prefixes[i])) == 0 &&
                   !equals(header, "cublas.h") && !strstr(header, "_details/") &&
                   !strstr(header, "_families");
    return true;
}

// Macros make many of the stand-ins' names, so only the parser can tell which exist.
static bool is_declared(Arena *arena, const Rules *rules, const char *name) {
    for (const char *c = name; *c; c++)
        if (!is_identifier_char(*c) && *c != ':')
            return false;
    Text probe = {.arena = arena};
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (starts_with(file->path, STAND_IN_FOLDER) &&
            may_declare(file->path + strlen(STAND_IN_FOLDER), name))
            text_printf(&probe, "#include <%s>\n", file->path + strlen(STAND_IN_FOLDER));
    text_printf(&probe, "#ifndef %s\nnamespace probe { using ::%s; }\n#endif\n",
                strchr(name, ':') ? "C2CL_NO_MACRO" : name, name);
    Source source = {.folder = folder_temporary(arena), .path = "probe.cu", .id = "probe"};
    return source.folder &&
           file_write_text(path_join(arena, source.folder, source.path), text_string(&probe)) &&
           !translate_one(arena, rules, (Job){.source = &source})->diagnostics.error_count;
}

static bool explain_stand_in(Arena *arena, const Rules *rules, const char *name) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (equals(file->path, arena_printf(arena, STAND_IN_FOLDER "%s", name)) ||
            equals(file->path, arena_printf(arena, STAND_IN_FOLDER "%s.h", name))) {
            printf(
                "header: %s\n  cuda2cl has its own version, which is translated like your code.\n",
                file->path + strlen(STAND_IN_FOLDER));
            return true;
        }
    }
    if (!is_declared(arena, rules, name))
        return false;
    printf("%s needs no rule. It comes from cuda2cl's versions of CUDA's headers, or from the\n"
           "standard library, and is translated like your own code.\n",
           name);
    return true;
}

// Members count too, so that threadIdx shows threadIdx.x.
static bool explain_exact(Arena *arena, const Rules *rules, const char *name) {
    const char *member = arena_printf(arena, "%s.", name);
    bool found = false;
    FOR_EACH (Rule, rule, rules->all) {
        if (rule->kind == RULE_DIAGNOSTIC && strcasecmp(rule->form, name) == 0)
            explain_diagnostic(arena, rules, rule);
        else if (equals(rule->name, name) || starts_with(rule->name, member) ||
                 (rule->kind == RULE_SYNTAX && *name && strstr(rule->form, name)))
            explain_rule(arena, rules, rule);
        else
            continue;
        found = true;
    }
    return found;
}

static bool explain_pattern(Arena *arena, const Rules *rules, const char *name) {
    const char *scope = arena_strndup(arena, name, strcspn(name, ":"));
    for (RuleKind kind = 0; kind < RULE_DIAGNOSTIC; kind++) {
        const Rule *rule = rules_find(rules, kind, name);
        rule = rule ? rule : rules_find(rules, kind, scope);
        if (rule) {
            explain_rule(arena, rules, rule);
            return true;
        }
    }
    return false;
}

static int print_page(Arena *arena, const Rules *rules, const char *page) {
    if (!equals(page, "support") && !equals(page, "diagnostics"))
        return report_failure("--page takes support or diagnostics, not '%s'", page);
    fputs((equals(page, "support") ? emit_support_page : emit_diagnostics_page)(arena, rules),
          stdout);
    return STATUS_OK;
}

static int explain(Arena *arena, int argc, char **argv) {
    static const struct option options[] = {{"rules", required_argument, NULL, 'r'},
                                            {"page", required_argument, NULL, 'p'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    StringList rule_files = {0};
    const char *page = NULL;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'r') {
            PUSH(arena, rule_files, optarg);
        } else if (option == 'p') {
            page = optarg;
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            return option == 'h' ? STATUS_OK : STATUS_FAILURE;
        }
    }
    const Rules *rules = load_rules(arena, rule_files);
    if (!rules)
        return STATUS_FAILURE;
    if (page)
        return print_page(arena, rules, page);
    int status = optind < argc ? STATUS_OK : report_failure("name a CUDA name or an ID to explain");
    for (int i = optind; i < argc; i++)
        if (!explain_exact(arena, rules, argv[i]) && !explain_stand_in(arena, rules, argv[i]) &&
            !explain_pattern(arena, rules, argv[i]))
            status = report_failure("no rule, header or diagnostic has the name '%s'", argv[i]);
    return status;
}

int command_explain(int argc, char **argv) { return with_arena(explain, argc, argv); }
