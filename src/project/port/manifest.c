// Version 2 adds "declined" and "whole_runtime", and version 1 is read as if they were empty. Paths
// are written as in a URI, since JSON's strings cannot hold every name.
#include "project/port/manifest.h"

#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/json.h"
#include "support/status.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 2 };
#define GENERATOR "cuda2cl " CUDA2CL_VERSION

void digests_put(Arena *arena, Digests *digests, const char *path, const char *digest) {
    if (!map_get(&digests->by_path, path))
        PUSH(arena, digests->paths, path);
    map_put(arena, &digests->by_path, path, digest);
}

const char *digests_get(const Digests *digests, const char *path) {
    return map_get(&digests->by_path, path);
}

bool digests_have(const Digests *digests, const char *path, const char *digest) {
    const char *known = digests_get(digests, path);
    return known && digest && equals(known, digest);
}

static bool stays_within(Arena *arena, const char *path) {
    const char *enclosed = arena_printf(arena, "/%s/", path);
    return !strstr(enclosed, "//") && !strstr(enclosed, "/./") && !strstr(enclosed, "/../");
}

static bool read_digests(Arena *arena, json_t *list, Digests *digests) {
    const char *key;
    json_t *digest;
    json_object_foreach(list, key, digest) {
        const char *path = uri_decode(arena, key);
        if (!json_is_string(digest) || !stays_within(arena, path))
            return false;
        digests_put(arena, digests, path, arena_strdup(arena, json_string_value(digest)));
    }
    return json_is_object(list);
}

static bool unpack(Arena *arena, const json_t *json, Manifest *manifest) {
    const char *generator = json_string_value(json_object_get(json, "generator"));
    manifest->is_from_other_release =
        json_integer_value(json_object_get(json, "version")) != MANIFEST_VERSION || !generator ||
        !equals(generator, GENERATOR);
    manifest->has_whole_runtime = json_is_true(json_object_get(json, "whole_runtime"));
    const json_t *programs = json_object_get(json, "programs");
    for (size_t i = 0; i < json_array_size(programs); i++) {
        const char *name = json_string_value(json_array_get(programs, i));
        if (!name)
            return false;
        PUSH(arena, manifest->programs, arena_strdup(arena, name));
    }
    json_t *declined = json_object_get(json, "declined");
    return read_digests(arena, json_object_get(json, "files"), &manifest->files) &&
           read_digests(arena, json_object_get(json, "replacing"), &manifest->replacing) &&
           (!declined || read_digests(arena, declined, &manifest->declined));
}

bool manifest_read(Arena *arena, const char *folder, Manifest *manifest) {
    const char *path = path_join(arena, folder, MANIFEST_PATH);
    *manifest = (Manifest){0};
    if (access(path, F_OK) != 0)
        return true;
    json_t *json = json_read(path, "the manifest", MANIFEST_VERSION);
    bool ok = json && unpack(arena, json, manifest);
    if (json && !ok) {
        report_failure("%s: the manifest is damaged in its lists of files", path);
        *manifest = (Manifest){0};
    }
    json_decref(json);
    return ok;
}

static json_t *digests_json(Arena *arena, const Digests *digests) {
    json_t *list = json_object();
    FOR_EACH (const char, path, digests->paths)
        json_object_set_new(list, uri_encode(arena, path), json_string(digests_get(digests, path)));
    return list;
}

int manifest_write(Arena *arena, const char *folder, const Manifest *manifest) {
    json_t *programs = json_array();
    FOR_EACH (const char, name, manifest->programs)
        json_array_append_new(programs, json_string(name));
    const char *text =
        json_take_text(arena, json_pack("{s:i, s:s, s:o, s:b, s:o, s:o, s:o}", "version",
                                        MANIFEST_VERSION, "generator", GENERATOR, "programs",
                                        programs, "whole_runtime", manifest->has_whole_runtime,
                                        "files", digests_json(arena, &manifest->files), "replacing",
                                        digests_json(arena, &manifest->replacing), "declined",
                                        digests_json(arena, &manifest->declined)));
    const char *path = path_join(arena, folder, MANIFEST_PATH);
    const char *present = file_exists(path) ? file_read(arena, path, NULL) : NULL;
    if ((present && equals(present, text)) || file_replace(path, text, strlen(text), -1))
        return STATUS_OK;
    return report_file_failure("write", path);
}
