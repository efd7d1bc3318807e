#include "project/port/manifest.h"

#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/json.h"
#include "support/status.h"
#include "support/strings.h"

#include <string.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 1 };

typedef struct {
    const char *path;
    const PortFile *file; // NULL: remove it
    const char *present;  // the digest of what is there, or NULL
} Change;

typedef struct {
    Arena *arena;
    const char *folder;
    json_t *old;     // the manifest that is there, or NULL
    json_t *digests; // of the new files
    LIST(Change) changes;
} Update;

static bool stays_within(const char *path) {
    return *path != '/' && !starts_with(path, "../") && !strstr(path, "/../");
}

static bool is_valid_list(Arena *arena, json_t *list) {
    const char *key;
    json_t *digest;
    json_object_foreach(list, key, digest) {
        if (!json_is_string(digest) || !stays_within(uri_decode(arena, key)))
            return false;
    }
    return json_is_object(list);
}

// "replacing" has the old digests while files are being written, in case that is interrupted.
static const char *const lists[] = {"files", "replacing"};

static bool read_manifest(Update *update) {
    const char *path = path_join(update->arena, update->folder, MANIFEST_PATH);
    if (access(path, F_OK) != 0)
        return true;
    update->old = json_read(path, "the manifest", MANIFEST_VERSION);
    for (size_t i = 0; i < COUNT_OF(lists) && update->old; i++) {
        if (!is_valid_list(update->arena, json_object_get(update->old, lists[i]))) {
            report_failure("%s: the manifest is damaged in \"%s\"", path, lists[i]);
            json_decref(update->old);
            update->old = NULL;
        }
    }
    return update->old;
}

static bool is_hand_edit(const Update *update, const Change *change) {
    for (size_t i = 0; i < COUNT_OF(lists) && change->present; i++) {
        const json_t *digest = json_object_get(json_object_get(update->old, lists[i]),
                                               uri_encode(update->arena, change->path));
        if (digest && equals(json_string_value(digest), change->present))
            return false;
    }
    return change->present;
}

static int find_changes(Update *update, PortFileList files) {
    Arena *arena = update->arena;
    FOR_EACH (PortFile, file, files) {
        const char *digest = file->text ? text_digest(arena, file->text, strlen(file->text))
                                        : file_digest(arena, file->origin);
        if (!digest)
            return report_file_failure("read", file->origin);
        json_object_set_new(update->digests, uri_encode(arena, file->path), json_string(digest));
        const char *present = file_digest(arena, path_join(arena, update->folder, file->path));
        if (!present || !equals(present, digest))
            PUSH(arena, update->changes, ((Change){file->path, file, present}));
    }
    json_t *known = json_object(), *digest;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_object_update(known, json_object_get(update->old, lists[i]));
    const char *key;
    json_object_foreach(known, key, digest) {
        if (json_object_get(update->digests, key))
            continue;
        const char *path = uri_decode(arena, key);
        const char *present = file_digest(arena, path_join(arena, update->folder, path));
        if (present)
            PUSH(arena, update->changes, ((Change){path, NULL, present}));
    }
    json_decref(known);
    return STATUS_OK;
}

static int refuse_hand_edits(const Update *update) {
    bool found = false;
    for (size_t i = 0; i < update->changes.count; i++) {
        const Change *change = &update->changes.items[i];
        if (is_hand_edit(update, change)) {
            report_failure("'%s' was edited by hand, or not written by cuda2cl",
                           path_join(update->arena, update->folder, change->path));
            found = true;
        }
    }
    return found ? report_failure("nothing was written; --force overwrites such files") : STATUS_OK;
}

static int write_manifest(const Update *update, StringList programs, bool is_final) {
    Arena *arena = update->arena;
    json_t *names = json_array(), *replacing = json_object();
    FOR_EACH (const char, name, programs)
        json_array_append_new(names, json_string(name));
    for (size_t i = 0; i < update->changes.count && !is_final; i++) {
        const Change *change = &update->changes.items[i];
        if (change->present && !is_hand_edit(update, change))
            json_object_set_new(replacing, uri_encode(arena, change->path),
                                json_string(change->present));
    }
    const char *text =
        json_take_text(arena, json_pack("{s:i, s:s, s:o, s:O, s:o}", "version", MANIFEST_VERSION,
                                        "generator", "cuda2cl " CUDA2CL_VERSION, "programs", names,
                                        "files", update->digests, "replacing", replacing));
    const char *path = path_join(arena, update->folder, MANIFEST_PATH);
    const char *present = file_read(arena, path, NULL);
    if ((present && equals(present, text)) || file_write_text(path, text))
        return STATUS_OK;
    return report_file_failure("write", path);
}

static int apply_change(const Update *update, const Change *change) {
    const char *path = path_join(update->arena, update->folder, change->path);
    if (!change->file)
        return unlink(path) == 0 ? STATUS_OK : report_file_failure("remove", path);
    Arena *scratch = arena_new();
    const char *bytes = change->file->text;
    size_t size = bytes ? strlen(bytes) : 0;
    if (!bytes)
        bytes = file_read(scratch, change->file->origin, &size);
    int status =
        bytes && file_write(path, bytes, size) ? STATUS_OK : report_file_failure("write", path);
    arena_free(scratch);
    return status;
}

int manifest_update(Arena *arena, const char *folder, PortFileList files, StringList programs,
                    bool force, size_t *written_count) {
    Update update = {.arena = arena, .folder = folder};
    if (!read_manifest(&update) && !force)
        return report_failure("nothing was written; --force writes the port anew");
    update.digests = json_object();
    int status = find_changes(&update, files);
    if (status == STATUS_OK && !force)
        status = refuse_hand_edits(&update);
    if (status == STATUS_OK)
        status = write_manifest(&update, programs, false);
    for (size_t i = 0; i < update.changes.count && status == STATUS_OK; i++) {
        status = apply_change(&update, &update.changes.items[i]);
        *written_count += update.changes.items[i].file != NULL;
    }
    if (status == STATUS_OK)
        status = write_manifest(&update, programs, true);
    json_decref(update.digests);
    json_decref(update.old);
    return status;
}
