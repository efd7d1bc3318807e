// A file whose digest is in the manifest is ours to replace or remove; anything else is a hand
// edit. The host code, the kernels and the description of one CUDA file fit only each other, so
// they are kept or replaced as one unit. Links are never followed to write or to remove.
#include "project/port/update.h"

#include "project/port/runtime_files.h"
#include "project/tree/discovery.h"
#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Change {
    const char *path;
    const PortFile *file; // NULL: remove it
    const char *wanted;   // the digest of `file`
    const char *present;  // the digest of what is there, "" if it has none, or NULL
    bool is_edit, is_kept;
};

static const char *place_of(const Update *update, const char *path) {
    return path_join(update->arena, update->folder, path);
}

static const char *link_above(const Update *update, const char *path) {
    return path_link_within(update->arena, update->folder, path);
}

static bool is_input(const Update *update, const char *path) {
    return map_get(&update->inputs, path_absolute(update->arena, place_of(update, path)));
}

static const char *digest_there(const Update *update, const char *path) {
    struct stat status;
    const char *place = place_of(update, path), *digest = file_digest(update->arena, place);
    return digest ? digest : lstat(place, &status) == 0 ? "" : NULL;
}

// A translation is there to be edited, even if its original is write-protected.
static int mode_of(const PortFile *file) {
    int mode = file->origin ? file_mode(file->origin) : -1;
    return mode >= 0 && file->text ? mode | S_IWUSR : mode;
}

static void add_change(Update *update, Change change) {
    const Manifest *old = &update->old;
    change.is_edit = change.present && !(change.wanted && equals(change.present, change.wanted)) &&
                     (path_is_link(place_of(update, change.path)) ||
                      !(digests_have(&old->files, change.path, change.present) ||
                        digests_have(&old->replacing, change.path, change.present)));
    Change *added = arena_copy(update->arena, &change, sizeof change);
    PUSH(update->arena, update->changes, added);
    map_put(update->arena, &update->by_path, change.path, added);
}

static int plan_file(Update *update, const PortFile *file) {
    Arena *arena = update->arena;
    const char *wanted = file->text ? text_digest(arena, file->text, strlen(file->text))
                                    : file_digest(arena, file->origin);
    if (!wanted)
        return report_file_failure("read", file->origin);
    digests_put(arena, &update->next.files, file->path, wanted);
    const char *place = place_of(update, file->path), *present = digest_there(update, file->path);
    bool is_linked = path_is_link(place) || link_above(update, file->path);
    bool has_mode = mode_of(file) < 0 || mode_of(file) == file_mode(place) || is_linked;
    if (!present || !equals(present, wanted) || !has_mode)
        add_change(update, (Change){file->path, file, wanted, .present = present});
    return STATUS_OK;
}

// What has become a link or an input is the user's now, and is only forgotten.
static void plan_stale(Update *update, const Digests *known, bool (*is_covered)(const char *)) {
    FOR_EACH (const char, path, known->paths) {
        const char *place = place_of(update, path);
        if (is_covered(path) && !digests_get(&update->next.files, path) &&
            !map_get(&update->by_path, path) && file_exists(place) && !path_is_link(place) &&
            !link_above(update, path) && !is_input(update, path))
            add_change(update, (Change){path, .present = digest_there(update, path)});
    }
}

// The paths of the files that belong together with this one.
static StringList unit_of(const Update *update, const char *path) {
    Arena *arena = update->arena;
    const char *name = path + (starts_with(path, MODULE_FOLDER) ? strlen(MODULE_FOLDER) : 0);
    const char *source = arena_strndup(arena, name, strlen(name) - strlen(path_extension(name)));
    StringList unit = {0};
    STRINGS_ADD(arena, &unit, arena_printf(arena, MODULE_FOLDER "%s.c", source),
                arena_printf(arena, "%s.cpp", source), arena_printf(arena, "%s.cl", source));
    if (strings_contain(unit, path) && digests_get(&update->old.files, unit.items[0]))
        return unit;
    unit.items[0] = path;
    unit.count = 1;
    return unit;
}

// After a change of release most translations differ, though their sources do not.
static bool may_keep(const Update *update, const Change *change) {
    const Manifest *old = &update->old;
    if (!change->present)
        return false;
    if (digests_have(&old->declined, change->path, change->wanted))
        return true;
    // The rest of the runtime moves on, and an old file would not fit it.
    if (is_runtime_path(change->path) && !digests_have(&old->files, change->path, change->wanted))
        return false;
    return update->policy == EDITS_KEEP || old->is_from_other_release;
}

static void keep_unit(Update *update, StringList unit) {
    FOR_EACH (const char, path, unit) {
        const Change *change = map_get(&update->by_path, path);
        if (change && !may_keep(update, change))
            return;
    }
    FOR_EACH (const char, path, unit) {
        Change *change = map_get(&update->by_path, path);
        if (!change)
            continue;
        change->is_kept = true;
        if (!change->file)
            continue;
        const char *written = digests_get(&update->old.files, path);
        digests_put(update->arena, &update->next.files, path, written ? written : change->wanted);
        digests_put(update->arena, &update->next.declined, path, change->wanted);
    }
}

int update_plan(Update *update, PortFileList files, bool (*is_covered)(const char *path)) {
    size_t first = update->changes.count;
    FOR_EACH (PortFile, file, files)
        if (plan_file(update, file) != STATUS_OK)
            return STATUS_FAILURE;
    plan_stale(update, &update->old.files, is_covered);
    plan_stale(update, &update->old.replacing, is_covered);
    FOR_EACH (Change, change, update->changes)
        if (change_index >= first && change->is_edit && update->policy != EDITS_OVERWRITE)
            keep_unit(update, unit_of(update, change->path));
    return STATUS_OK;
}

bool update_leaves_alone(const Update *update, const char *path) {
    const Change *change = map_get(&update->by_path, path);
    return change ? change->is_kept : !digests_get(&update->next.files, path);
}

static int refuse_to_reach_outside(const Update *update) {
    const char *link = link_above(update, MANIFEST_PATH);
    FOR_EACH (Change, change, update->changes) {
        const char *place = place_of(update, change->path);
        if (change->is_kept)
            continue;
        link = link ? link : link_above(update, change->path);
        if (!link && !path_is_link(place) && is_input(update, change->path))
            return report_failure("'%s' is an input, and would be overwritten; choose another -o",
                                  place);
    }
    return link ? report_failure("'%s' is a link, and cuda2cl writes through none; remove it, or "
                                 "--exclude what would go there. Nothing was written",
                                 link)
                : STATUS_OK;
}

static int refuse_to_lose_edits(const Update *update) {
    bool found = false, may_be_kept = update->policy == EDITS_STOP;
    FOR_EACH (Change, change, update->changes) {
        if (!change->is_edit || change->is_kept || update->policy == EDITS_OVERWRITE)
            continue;
        bool is_runtime = is_runtime_path(change->path);
        report_failure("'%s' was edited by hand, or not written by cuda2cl%s",
                       place_of(update, change->path),
                       is_runtime ? "; move it away to get this release's runtime" : "");
        found = true;
        may_be_kept &= !is_runtime && update->old.files.paths.count;
    }
    return found ? report_failure("nothing was written; --force overwrites such files%s",
                                  may_be_kept ? ", and --keep-edits writes only the others" : "")
                 : STATUS_OK;
}

// Folders that mirror the user's take their permissions.
static bool make_folders(const Update *update, const char *path, const char *origin) {
    struct stat status;
    const char *folder = path_folder(update->arena, path), *place = place_of(update, folder);
    const char *mirrored = path_folder(update->arena, origin);
    if (folder_exists(place) || !equals(path_name(folder), path_name(mirrored)) ||
        stat(mirrored, &status) != 0)
        return folder_make(place);
    return make_folders(update, folder, mirrored) && mkdir(place, S_IRWXU) == 0 &&
           chmod(place, (status.st_mode & 0777) | S_IRWXU) == 0;
}

static int write_file(const Update *update, const PortFile *file) {
    const char *place = place_of(update, file->path);
    bool ok = (!file->origin || make_folders(update, file->path, file->origin)) &&
              (file->text ? file_replace(place, file->text, strlen(file->text), mode_of(file))
                          : file_copy(file->origin, place));
    return ok ? STATUS_OK : report_file_failure("write", place);
}

static int remove_file(const Update *update, const char *path) {
    if (unlink(place_of(update, path)) != 0)
        return report_file_failure("remove", place_of(update, path));
    do
        path = path_folder(update->arena, path);
    while (!equals(path, ".") && rmdir(place_of(update, path)) == 0);
    return STATUS_OK;
}

static void report_kept(const Update *update, const Change *change) {
    bool is_news = !digests_have(&update->old.declined, change->path, change->wanted) &&
                   !is_runtime_path(change->path);
    if (!change->is_edit || !is_news)
        return;
    fprintf(stderr, "cuda2cl: warning: '%s' was edited by hand, so it stays as it is%s. %s\n",
            place_of(update, change->path),
            unit_of(update, change->path).count > 1
                ? ", with the other files made from the same source"
                : "",
            change->file ? "It lacks any later change to the original or to its translation."
                         : "Its original is no longer translated.");
}

int update_apply(Update *update, size_t *written_count) {
    if (refuse_to_reach_outside(update) != STATUS_OK || refuse_to_lose_edits(update) != STATUS_OK)
        return STATUS_FAILURE;
    Manifest meanwhile = update->next;
    FOR_EACH (Change, change, update->changes) {
        if (change->is_kept)
            report_kept(update, change);
        else if (change->present && !change->is_edit)
            digests_put(update->arena, &meanwhile.replacing, change->path, change->present);
    }
    int status = manifest_write(update->arena, update->folder, &meanwhile);
    // Removals come first, since a folder may take the place of a file.
    FOR_EACH (Change, change, update->changes)
        if (status == STATUS_OK && !change->is_kept && !change->file)
            status = remove_file(update, change->path);
    FOR_EACH (Change, change, update->changes) {
        if (status == STATUS_OK && !change->is_kept && change->file) {
            status = write_file(update, change->file);
            ++*written_count;
        }
    }
    return status == STATUS_OK ? manifest_write(update->arena, update->folder, &update->next)
                               : status;
}
