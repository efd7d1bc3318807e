// Writes a port's CMakeLists.txt: a program for each `main`, and a library for what several share.
// templates/port.cmake has the functions that it calls.
#include "project/port/plan.h"

#include "support/files.h"
#include "support/strings.h"

#include <string.h>

typedef struct {
    Port *port;
    Arena *arena;
    Text text;
    Map taken;     // target names
    Map libraries; // their names, by Group
} Script;

// A quoted argument. Within a list of options, a semicolon or `$<` needs a generator expression.
static const char *quoted(Arena *arena, const char *prefix, const char *value) {
    Text text = {.arena = arena};
    text_printf(&text, "\"%s", prefix);
    for (; *value; value++) {
        if (*value == ';')
            text_add(&text, "\\\\$<SEMICOLON>");
        else if (value[0] == '$' && value[1] == '<')
            text_add(&text, "$<1:$>");
        else
            text_printf(&text, "%s%c", strchr("\"\\$", *value) ? "\\" : "", *value);
    }
    text_add(&text, "\"");
    return text_string(&text);
}

// The part of a path that CMake cannot carry into a build, however it is quoted, or NULL.
static const char *unfit_part(const char *path) {
    static const char *const parts[] = {";", "\\", "|", "${", "$(", "$<"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path, parts[i]))
            return parts[i];
    int depth = 0;
    for (const char *c = path; *c && depth >= 0; c++)
        depth += (*c == '[') - (*c == ']');
    if (depth)
        return depth > 0 ? "[" : "]";
    if (strchr(path, '\n'))
        return "\\n";
    return path[0] && path[1] == ':' ? ":" : NULL; // it takes that for a drive
}

static void check_path(Script *script, const char *path) {
    const char *part = unfit_part(path);
    if (part)
        port_complain(script->port,
                      arena_printf(script->arena,
                                   "has '%s' in its path, which CMake cannot take there; rename "
                                   "it, or --exclude it",
                                   part),
                      path);
    else if (strpbrk(path, ":\""))
        text_printf(&script->text, "port_check_path(%s)\n", quoted(script->arena, "", path));
}

// NULL for a folder from which the port includes nothing.
static const char *preprocessor_option(Script *script, PreprocessorFlag flag) {
    Arena *arena = script->arena;
    bool is_folder = flag_names_folder(flag);
    const char *place =
        is_folder || equals(flag.option, "-include") ? port_flag_path(script->port, flag) : NULL;
    if (place && unfit_part(place))
        check_path(script, place);
    if (place)
        return quoted(arena, arena_printf(arena, "%s${CMAKE_CURRENT_SOURCE_DIR}/", flag.option),
                      place);
    if (!is_folder)
        return quoted(arena, flag.option, flag.value);
    const char *folder =
        path_absolute(arena, path_join(arena, script->port->tree->root, flag.value));
    if (equals(flag.option, "-I") || is_toolkit_directory(arena, folder) ||
        is_toolkit_directory(arena, path_folder(arena, folder)))
        return NULL;
    return quoted(arena, flag.option, folder);
}

static const char *options_of(Script *script, const Member *member) {
    Arena *arena = script->arena;
    const CompileFlags *flags = &member->source.flags;
    StringList options = {0};
    const char *standard =
        flags_standard(flags, member->source.language, member->translation->host.needs_cxx14);
    STRINGS_ADD(arena, &options, standard ? quoted(arena, "-std=", standard) : NULL,
                flags->is_relocatable ? "-D__CUDACC_RDC__" : NULL,
                architecture_option(arena, &member->source));
    for (size_t i = 0; i < flags->preprocessor.count; i++)
        STRINGS_ADD(arena, &options, preprocessor_option(script, flags->preprocessor.items[i]));
    FOR_EACH (const char, flag, flags->host)
        if (starts_with(flag, "-f") || starts_with(flag, "-m"))
            PUSH(arena, options, quoted(arena, "", flag));
    Text text = {.arena = arena};
    FOR_EACH (const char, option, options)
        text_printf(&text, "\n    %s", option);
    return text_string(&text);
}

static void add_sources(Script *script, MemberList members) {
    FOR_EACH (Member, member, members)
        if (is_translated(member))
            text_printf(&script->text, "\n  %s",
                        quoted(script->arena, "", port_host_path(script->port, member)));
}

// Sources with the same options are listed together.
static void add_options(Script *script) {
    Arena *arena = script->arena;
    StringList variants = {0};
    Map users = {0};
    FOR_EACH (Member, member, script->port->tree->members) {
        const char *options = is_translated(member) ? options_of(script, member) : "";
        if (!*options)
            continue;
        MemberList *members = map_get(&users, options);
        if (!members) {
            members = NEW(arena, MemberList);
            map_put(arena, &users, options, members);
            PUSH(arena, variants, options);
        }
        PUSH(arena, *members, member);
    }
    FOR_EACH (const char, options, variants) {
        text_add(&script->text, "\nset_property(SOURCE");
        add_sources(script, *(MemberList *)map_get(&users, options));
        text_printf(&script->text, "\n  APPEND PROPERTY COMPILE_OPTIONS%s)\n", options);
    }
}

static void add_libraries(Script *script) {
    Arena *arena = script->arena;
    const Tree *tree = script->port->tree;
    StringList items = {0};
    FOR_EACH (const char, folder, tree->settings->nvcc.library_folders)
        PUSH(arena, items, quoted(arena, "-L", path_absolute(arena, folder)));
    FOR_EACH (const char, library, tree->settings->nvcc.libraries)
        PUSH(arena, items, quoted(arena, "-l", library));
    FOR_EACH (Member, member, tree->members)
        if (strings_contain(member->source.flags.host, "-fopenmp"))
            strings_add_once(arena, &items, "-fopenmp");
    FOR_EACH (const char, item, items)
        text_printf(&script->text, "link_libraries(%s)\n", item);
}

static const char *take_name(Script *script, const char *wish, const char *second_wish) {
    const char *name = NULL;
    for (int attempt = 0; !name || map_get(&script->taken, name); attempt++) {
        char *next = attempt < 2 ? arena_strdup(script->arena, attempt ? second_wish : wish)
                                 : arena_printf(script->arena, "%s_%d", second_wish, attempt);
        for (char *c = next; *c; c++)
            if (!is_identifier_char(*c) && (*c != '-' || c == next))
                *c = '_';
        name = next;
    }
    map_put(script->arena, &script->taken, name, name);
    return name;
}

// After its file, or after its folder where that is only main.cu. A folder called src says nothing.
static const char *program_name(Script *script, const Member *member) {
    Arena *arena = script->arena;
    const char *path = member->source.path, *stem = path_stem(arena, path);
    const char *folder = path_folder(arena, path);
    if (equals(path_name(folder), "src"))
        folder = path_folder(arena, folder);
    if (equals(folder, "."))
        return take_name(script, stem, stem);
    return take_name(script, equals(stem, "main") ? path_name(folder) : stem,
                     path_join(arena, folder, stem));
}

static bool has_library(const Group *group) {
    FOR_EACH (Member, member, group->others)
        if (is_translated(member))
            return group->programs.count != 1 || group->is_needed;
    return false;
}

static void add_links(Script *script, const char *target, const Group *own, GroupList needs) {
    StringList names = {0};
    STRINGS_ADD(script->arena, &names, map_get_address(&script->libraries, own));
    FOR_EACH (Group, group, needs)
        STRINGS_ADD(script->arena, &names, map_get_address(&script->libraries, group));
    FOR_EACH (const char, name, names)
        text_printf(&script->text, "target_link_libraries(%s PRIVATE %s)\n", target, name);
}

static void add_reached(const Script *script, const Group *group, StringList *libraries) {
    FOR_EACH (Group, needed, group->needs) {
        const char *name = map_get_address(&script->libraries, needed);
        if (name && !strings_contain(*libraries, name)) {
            PUSH(script->arena, *libraries, name);
            add_reached(script, needed, libraries);
        }
    }
}

// A linker takes the first definition that it finds in a library, and says nothing of the others.
static void add_definition_check(Script *script, const char *target, const Group *group) {
    const char *own = map_get_address(&script->libraries, group);
    StringList libraries = {0};
    STRINGS_ADD(script->arena, &libraries, own);
    add_reached(script, group, &libraries);
    if (!libraries.count)
        return;
    text_printf(&script->text, "port_check_definitions(%s", target);
    FOR_EACH (const char, name, libraries)
        text_printf(&script->text, "%s %s",
                    name == own                   ? " OWN"
                    : name_index == (own ? 1 : 0) ? " OTHERS"
                                                  : "",
                    name);
    text_add(&script->text, ")\n");
}

static void add_group(Script *script, const Group *group) {
    const char *library = map_get_address(&script->libraries, group);
    if (library) {
        text_printf(&script->text, "\nport_library(%s", library);
        add_sources(script, group->others);
        text_add(&script->text, ")\n");
        add_links(script, library, NULL, group->needs);
        if (script->port->tree->groups.count == 1 && !group->programs.count)
            text_printf(&script->text, "port_check_definitions(%s)\n", library);
    }
    FOR_EACH (Member, program, group->programs) {
        if (!is_translated(program))
            continue;
        const char *name = program_name(script, program);
        PUSH(script->arena, script->port->programs, name);
        text_printf(&script->text, "\nport_program(%s", name);
        add_sources(script, (MemberList){&program, 1, 1});
        if (!library)
            add_sources(script, group->others);
        text_add(&script->text, ")\n");
        add_links(script, name, group, group->needs);
        add_definition_check(script, name, group);
    }
}

const char *port_build_file(Port *port) {
    static const char *const reserved[] = {"all",
                                           "clean",
                                           "help",
                                           "install",
                                           "test",
                                           "package",
                                           "package_source",
                                           "preinstall",
                                           "edit_cache",
                                           "rebuild_cache",
                                           "depend",
                                           "cuda2cl_runtime",
                                           "cuda2cl_kernels",
                                           "cuda2cl_libraries",
                                           "Makefile"};
    const Tree *tree = port->tree;
    Arena *arena = tree->arena;
    Script script = {.port = port, .arena = arena, .text = {.arena = arena}};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        map_put(arena, &script.taken, reserved[i], reserved[i]);
    text_add(
        &script.text,
        "# Written by cuda2cl. It needs C and C++ compilers, and OpenCL's headers "
        "and loader.\n# cuda2cl/ has the parts of the runtime and the headers that the sources "
        "used. If an edit\n# needs more, `cuda2cl runtime .` adds "
        "them.\ncmake_minimum_required(VERSION 3.16)\n"
        "project(port LANGUAGES C CXX)\ninclude(cuda2cl/port.cmake)\n");
    FOR_EACH (Member, member, tree->members)
        if (!is_translated(member))
            text_printf(&script.text, "message(WARNING %s)\n",
                        quoted(arena, "Left out because of its errors: ", member->source.path));
    FOR_EACH (Member, member, tree->members)
        if (is_translated(member))
            check_path(&script, member->source.path);
    add_libraries(&script);
    add_options(&script);
    FOR_EACH (Group, group, tree->groups) {
        const char *folder = path_within(tree->root, group->folder);
        const char *wish = arena_printf(arena, "%s_code", *folder ? folder : "port");
        if (has_library(group))
            map_put_address(arena, &script.libraries, group, take_name(&script, wish, wish));
    }
    FOR_EACH (Group, group, tree->groups)
        add_group(&script, group);
    return text_string(&script.text);
}
