// Each folder of src/runtime becomes one C file, and their private headers become internal.h. The
// public headers that every port needs are joined into a few. The other headers, and the folders in
// `optional_parts`, come only if the port's code names them or one of their functions. Names are
// looked for in plain text: one too many costs a file, and one too few would break the build.
#include "project/port/runtime_files.h"

#include "project/port/joiner.h"
#include "project/port/libraries.h"
#include "support/embedded.h"
#include "support/files.h"
#include "support/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NAMES_HEADER PUBLIC_FOLDER "cuda2cl/names.h"
#define DRIVER_PART "driver"
#define DRIVER_HEADER PUBLIC_FOLDER "cuda2cl/driver/call_list.h"
#define INTERNAL_HEADER RUNTIME_FOLDER "internal.h"
#define PORT_RUNTIME OWN_FOLDER "runtime/"

static const struct {
    const char *folder;
    const char *template; // a class whose constructor calls into it, or NULL
} optional_parts[] = {
    {"graphs", NULL}, {"textures", "texture"}, {"linker", NULL}, {DRIVER_PART, NULL}};

// Each takes in the headers that it includes and that no earlier one has.
static const char *const joined_headers[] = {"cuda2cl/module.h", "cuda2cl/runtime.h",
                                             "cuda2cl/launch.h", "cuda2cl/host.h",
                                             "cuda2cl/prelude.h"};

typedef struct {
    const char *name;
    StringList sources;
    StringList functions; // the public ones of an optional part, without their `c2cl`
    const char *template;
    bool is_used;
} Part;

struct RuntimeUse {
    Arena *arena;
    Joiner joiner;
    LIST(Part *) parts;
    Map by_function;
    StringList public_headers, private_headers;
    bool has_first_descriptors;
    LibrarySet named_libraries, kept_libraries;
    bool ignores_libraries;
    PortFileList library_files;
};

// A definition starts its line, and its name is the word before the first bracket.
static void find_functions(RuntimeUse *use, Part *part, const char *text) {
    StringList lines = split_lines(use->arena, text);
    FOR_EACH (const char, line, lines) {
        const char *end = strchr(line, '('), *name = end;
        if (!end || !isalpha((unsigned char)*line) || starts_with(line, "static"))
            continue;
        while (name > line && is_identifier_char(name[-1]))
            name--;
        if (!starts_with(name, "c2cl") || !isupper((unsigned char)name[strlen("c2cl")]))
            continue;
        name += strlen("c2cl");
        name = arena_strndup(use->arena, name, (size_t)(end - name));
        strings_add_once(use->arena, &part->functions, name);
        map_put(use->arena, &use->by_function, name, part);
    }
}

static Part *part_named(RuntimeUse *use, const char *name) {
    FOR_EACH (Part, part, use->parts)
        if (equals(part->name, name))
            return part;
    Part *part = NEW(use->arena, Part);
    *part = (Part){.name = name, .is_used = true};
    for (size_t i = 0; i < COUNT_OF(optional_parts); i++)
        if (equals(optional_parts[i].folder, name))
            *part = (Part){.name = name, .template = optional_parts[i].template};
    PUSH(use->arena, use->parts, part);
    return part;
}

static Part *part_of(RuntimeUse *use, const char *path) {
    const char *rest = path + strlen(RUNTIME_FOLDER);
    return part_named(use, arena_strndup(use->arena, rest, strcspn(rest, "/.")));
}

static void add_source(RuntimeUse *use, const EmbeddedFile *file) {
    Part *part = part_of(use, file->path);
    PUSH(use->arena, part->sources, file->path);
    if (!part->is_used)
        find_functions(use, part, file->text);
}

RuntimeUse *runtime_use_new(Arena *arena, const Rules *rules) {
    RuntimeUse *use = NEW(arena, RuntimeUse);
    use->arena = use->joiner.arena = arena;
    map_put(arena, &use->joiner.texts, NAMES_HEADER, generate_names_header(arena, rules));
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        map_put(arena, &use->joiner.texts, file->path, file->text);
        if (starts_with(file->path, PUBLIC_FOLDER))
            PUSH(arena, use->public_headers, file->path);
        else if (starts_with(file->path, RUNTIME_FOLDER) && ends_with(file->path, ".h"))
            PUSH(arena, use->private_headers, file->path);
        else if (starts_with(file->path, RUNTIME_FOLDER))
            add_source(use, file);
    }
    return use;
}

void runtime_use_header(RuntimeUse *use, const char *name) {
    const char *path = joiner_find(&use->joiner, name);
    if (path)
        strings_add_once(use->arena, &use->joiner.included, path);
}

static bool is_driver_call(RuntimeUse *use, const char *word) {
    if (!starts_with(word, "cu") || !isupper((unsigned char)word[strlen("cu")]))
        return false;
    return strstr(map_get(&use->joiner.texts, DRIVER_HEADER),
                  arena_printf(use->arena, "(%s,", word));
}

// Some of CUDA's names go on after ours, as cudaGraphInstantiateWithFlags does. A macro may put the
// prefix in front of a name, or paste anything to it.
static void use_word(RuntimeUse *use, const char *word, const char *after) {
    bool has_prefix =
        (starts_with(word, "cuda") || starts_with(word, "c2cl")) && word[strlen("cuda")] != '_';
    use->named_libraries |= library_of_word(word, after);
    after += strspn(after, " \t");
    Part *named = map_get(&use->by_function, word);
    Part *driver = part_named(use, DRIVER_PART);
    driver->is_used |= is_driver_call(use, word);
    FOR_EACH (Part, part, use->parts) {
        part->is_used |= part == named || (has_prefix && starts_with(after, "##")) ||
                         (part->template && equals(word, part->template) && *after == '<');
        for (size_t i = 0; has_prefix && !part->is_used && i < part->functions.count; i++)
            part->is_used = starts_with(word + strlen("cuda"), part->functions.items[i]);
    }
    if (driver->is_used) // it calls into the others
        FOR_EACH (Part, part, use->parts)
            part->is_used = true;
}

// A header's name need not follow #include: a macro or __has_include may hold it.
void runtime_use_text(RuntimeUse *use, const char *text) {
    char word[128];
    for (size_t length; *text; text += length ? length : 1) {
        bool may_be_header = *text == '<' || *text == '"';
        size_t name_length = 0;
        while (may_be_header && (is_identifier_char(text[name_length + 1]) ||
                                 text[name_length + 1] == '/' || text[name_length + 1] == '.'))
            name_length++;
        if (name_length && name_length < sizeof word &&
            text[name_length + 1] == (*text == '<' ? '>' : '"')) {
            *(char *)mempcpy(word, text + 1, name_length) = '\0';
            runtime_use_header(use, word);
        }
        for (length = 0; is_identifier_char(text[length]);)
            length++;
        if (length && length < sizeof word) {
            *(char *)mempcpy(word, text, length) = '\0';
            use_word(use, word, text + length);
        }
    }
}

void runtime_use_file(RuntimeUse *use, const char *path) {
    Arena *scratch = arena_new();
    const char *text = file_exists(path) ? file_read(scratch, path, NULL) : NULL;
    runtime_use_text(use, text ? text : "");
    arena_free(scratch);
}

void runtime_use_descriptor(RuntimeUse *use, const char *path) {
    const char *text = file_exists(path) ? file_read(use->arena, path, NULL) : NULL;
    use->has_first_descriptors |= text && !strstr(text, VERSION_LINE);
}

static const char *path_of_part(Arena *arena, const Part *part) {
    return arena_printf(arena, PORT_RUNTIME "%s.c", part->name);
}

void runtime_use_again(RuntimeUse *use, const char *port_path) {
    if (starts_with(port_path, OWN_FOLDER PUBLIC_FOLDER))
        runtime_use_header(use, port_path + strlen(OWN_FOLDER PUBLIC_FOLDER));
    if (starts_with(port_path, PORT_LIBRARIES))
        use->kept_libraries |= library_of_path(port_path);
    FOR_EACH (Part, part, use->parts)
        part->is_used |= equals(port_path, path_of_part(use->arena, part));
}

// Naming a library is not enough, since helpers do that behind an #ifdef of its header.
bool runtime_use_libraries(RuntimeUse *use) {
    LibrarySet included = 0;
    FOR_EACH (const char, path, use->joiner.included)
        included |= library_of_path(path);
    if (!use->ignores_libraries &&
        !library_files(use->arena, use->kept_libraries | (included & use->named_libraries),
                       &use->library_files))
        return false;
    FOR_EACH (PortFile, file, use->library_files)
        if (!ends_with(file->path, ".cl"))
            runtime_use_text(use, file->text);
    return true;
}

void runtime_ignore_libraries(RuntimeUse *use) { use->ignores_libraries = true; }

void runtime_use_all(RuntimeUse *use) {
    FOR_EACH (const char, path, use->public_headers)
        strings_add_once(use->arena, &use->joiner.included, path);
    FOR_EACH (Part, part, use->parts)
        part->is_used = true;
}

static void add_file(Arena *arena, PortFileList *files, const char *path, const char *text) {
    PortFile *file = NEW(arena, PortFile);
    *file = (PortFile){path, text, NULL};
    PUSH(arena, *files, file);
}

// GNU's linkers print such a section where a program refers to the symbol that it is named after.
static void add_link_advice(const RuntimeUse *use, Text *text) {
    Text rows = {.arena = use->arena};
    FOR_EACH (Part, part, use->parts)
        for (size_t i = 0; !part->is_used && i < part->functions.count; i++)
            text_printf(&rows, "C2CL_LEFT_OUT(c2cl%s);\n", part->functions.items[i]);
    if (rows.length)
        text_printf(text,
                    "\n/* For a call of a function that this port lacks, the linker says what to "
                    "do. */\n#define C2CL_LEFT_OUT(name) \\\n"
                    "    __asm__(\".pushsection .gnu.warning.\" #name \"\\n.asciz \\\"this port "
                    "lacks \" #name \\\n"
                    "            \"; add it with: cuda2cl runtime PORT-FOLDER\\\"\\n.popsection\")"
                    "\n%s",
                    text_string(&rows));
}

static void add_runtime(RuntimeUse *use, PortFileList *files) {
    Arena *arena = use->arena;
    Text list = {.arena = arena}, internal = {.arena = arena};
    text_add(&list, "/* What the parts of the runtime share. */\n");
    FOR_EACH (const char, path, use->private_headers)
        if (part_of(use, path)->is_used)
            text_printf(&list, "#include \"%s\"\n", path + strlen("src/"));
    map_put(arena, &use->joiner.texts, INTERNAL_HEADER, text_string(&list));
    joiner_add(&use->joiner, &internal, INTERNAL_HEADER, RUNTIME_FOLDER, INTERNAL_HEADER);
    add_file(arena, files, PORT_RUNTIME "internal.h", text_string(&internal));
    FOR_EACH (Part, part, use->parts) {
        if (!part->is_used)
            continue;
        Text text = {.arena = arena};
        text_printf(&text,
                    "/* The part '%s' of cuda2cl's runtime, joined from the files named below. */\n"
                    "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n#include \"internal.h\"\n",
                    part->name);
        FOR_EACH (const char, path, part->sources) {
            text_printf(&text, "\n/* ---- %s ---- */\n", path);
            joiner_add(&use->joiner, &text, path, NULL, NULL);
        }
        if (equals(part->name, "base")) // every program links that one
            add_link_advice(use, &text);
        add_file(arena, files, path_of_part(arena, part), text_string(&text));
    }
}

static void add_header(RuntimeUse *use, PortFileList *files, const char *path, bool is_joined) {
    Text text = {.arena = use->arena};
    const char *home = map_get(&use->joiner.homes, path);
    if (home && equals(home, path))
        return;
    if (home)
        text_printf(&text, "#include <%s>\n", home + strlen(PUBLIC_FOLDER));
    else
        joiner_add(&use->joiner, &text, path, is_joined ? PUBLIC_FOLDER : NULL, path);
    add_file(use->arena, files, path_join(use->arena, OWN_FOLDER, path), text_string(&text));
}

static int compare_files(const void *a, const void *b) {
    return strcmp((*(PortFile *const *)a)->path, (*(PortFile *const *)b)->path);
}

PortFileList runtime_files(RuntimeUse *use) {
    Arena *arena = use->arena;
    PortFileList files = use->library_files;
    if (files.count)
        add_file(arena, &files, OWN_FOLDER "libraries.cmake",
                 map_get(&use->joiner.texts, "templates/libraries.cmake"));
    add_file(arena, &files, OWN_FOLDER "LICENSE", map_get(&use->joiner.texts, "LICENSE"));
    add_file(arena, &files, OWN_FOLDER "port.cmake",
             map_get(&use->joiner.texts, "templates/port.cmake"));
    if (use->has_first_descriptors)
        add_file(arena, &files, PORT_RUNTIME "module_1.h",
                 map_get(&use->joiner.texts, "templates/module_1.h"));
    for (size_t i = 0; i < COUNT_OF(joined_headers); i++)
        add_header(use, &files, joiner_find(&use->joiner, joined_headers[i]), true);
    add_runtime(use, &files);
    FOR_EACH (const char, path, use->joiner.included) // it grows meanwhile
        add_header(use, &files, path, false);
    qsort((void *)files.items, files.count, sizeof(PortFile *), compare_files);
    return files;
}

bool is_runtime_path(const char *port_path) {
    static const char *const folders[] = {OWN_FOLDER PUBLIC_FOLDER, PORT_RUNTIME, PORT_LIBRARIES};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (starts_with(port_path, folders[i]))
            return true;
    return equals(port_path, OWN_FOLDER "LICENSE") ||
           (starts_with(port_path, OWN_FOLDER) && ends_with(port_path, ".cmake"));
}
