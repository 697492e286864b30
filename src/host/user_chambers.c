#include "host/user_chambers.h"

#include <string.h>

#include "compiler/json/json.h"
#include "game/serialize/fingerprint.h"
#include "host/chamber_pack.h"
#include "host/level_files.h"
#include "host/paths.h"

#define MAX_CHAMBERS 1024
#define MAX_BYTES_FOR_TITLE ((size_t)1 << 20)

/* Keys in data/text.txt. */
#define FOLDER_TITLE "own_folder"
#define DROPPED_TITLE "own_dropped"

/* A chamber's file, or a pack. */
typedef struct FoundPath {
    const char *path;          /* free of links */
    const char *chapter_title; /* NULL for a pack */
} FoundPath;

/* A scan is made every second that a menu is open, so it opens no zip and no chamber. */
typedef struct ChamberScan {
    Arena arena;
    LIST(FoundPath) found;
    Hash stamp;
} ChamberScan;

/* The paths in a folder, sorted, without the hidden ones. */
static OsListing list_folder(Arena *arena, const char *folder) {
    OsListing listing = os_list_folder(arena, folder), paths = {0, listing.names};
    for (int i = 0; i < listing.count; i++)
        if (listing.names[i][0] != '.')
            paths.names[paths.count++] = path_join(arena, folder, listing.names[i]);
    return paths;
}

static void add_stamp(ChamberScan *scan, const char *path) {
    Hash stamp = os_file_info(path).stamp;
    scan->stamp = hash_bytes(hash_bytes(scan->stamp, path, strlen(path)), &stamp, sizeof stamp);
}

/* Returns false if the path has been found already. */
static bool add_found(ChamberScan *scan, FoundPath found) {
    for (int i = 0; i < scan->found.count; i++)
        if (strcmp(scan->found.items[i].path, found.path) == 0)
            return false;
    if (scan->found.count == MAX_CHAMBERS)
        return false;
    LIST_PUSH(&scan->arena, scan->found, found);
    add_stamp(scan, found.path);
    return true;
}

/* The real path of a pack's folder or zip, which `path` may name by its pack.json. */
static const char *resolve_pack(Arena *arena, const char *path) {
    return path_resolve(arena, path_folder(arena, chamber_pack_manifest_path(arena, path)));
}

static void scan_pack(ChamberScan *scan, const char *path) {
    path = resolve_pack(&scan->arena, path);
    if (!add_found(scan, (FoundPath){path}) || os_file_info(path).kind != OS_FILE_FOLDER)
        return;
    add_stamp(scan, chamber_pack_manifest_path(&scan->arena, path));
    const PackManifest *manifest = chamber_pack_read(&scan->arena, path, &(Diagnostics){0});
    for (int i = 0; manifest && i < manifest->chamber_count; i++)
        add_stamp(scan, manifest->chambers[i]);
}

static bool is_named_as_a_chamber(const char *path) {
    return (path_has_extension(path, ".json") && !strstr(path_base(path), ".schema.")) ||
           path_has_extension(path, PUZZLE_EXTENSION);
}

/* The files make one chapter, and each pack and each other folder another. */
static void scan_paths(ChamberScan *scan, const char *title, OsListing paths, bool enters_folders) {
    bool *is_pack = ARENA_NEW(&scan->arena, bool, paths.count);
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.names[i];
        is_pack[i] = chamber_pack_is_at(path);
        if (!is_pack[i] && is_named_as_a_chamber(path) && path_is_regular_file(path))
            add_found(scan, (FoundPath){path_resolve(&scan->arena, path), title});
    }
    for (int i = 0; i < paths.count; i++) {
        if (is_pack[i])
            scan_pack(scan, paths.names[i]);
        else if (enters_folders)
            scan_paths(scan, path_base(paths.names[i]), list_folder(&scan->arena, paths.names[i]), false);
    }
}

/* The level's `name` if that can be read without compiling it, and otherwise the file's. A prefab, which has
 * a level's lists but neither its `format` nor its `name`, gives NULL. */
static const char *read_title(Arena *arena, LevelFolder *folder, const char *name) {
    static const char *const lists[] = {"rooms", "solids", "panels", "entities", "includes"};
    Arena scratch = {0};
    SideFile file = level_folder_read(folder, &scratch, name, MAX_BYTES_FOR_TITLE);
    SourceFile *source = ARENA_NEW(&scratch, SourceFile, 1);
    const Json *root = file.bytes ? json_parse(source, &scratch, file.bytes, file.size) : NULL;
    const Json *value = root ? json_member(source, root, "name") : NULL;
    const char *title = value && value->type == JSON_STRING ? json_string(source, value) : NULL;
    title = file.bytes && !root ? import_read_title(&scratch, file.bytes, file.size) : title;
    title = arena_copy_string(arena, title && *title ? title : path_base(name));
    for (int i = 0; i < COUNT_OF(lists) && root && !value && !json_member(source, root, "format"); i++)
        title = json_member(source, root, lists[i]) ? NULL : title;
    arena_release(&scratch);
    return title;
}

static void list_chamber(Campaign *list, Arena *arena, FoundPath found) {
    LevelFolder folder = {found.path};
    const char *title = read_title(arena, &folder, path_base(found.path));
    level_folder_close(&folder);
    if (title && list->chamber_count < MAX_CHAMBERS)
        campaign_add_chamber(list, (Chapter){.title = found.chapter_title}, found.path, title);
}

/* A pack with errors has one row, which fails to load, and its first error in place of a description. */
static void list_pack(Campaign *list, Arena *arena, const char *path) {
    Diagnostics errors;
    const PackManifest *manifest = chamber_pack_read(arena, path, &errors);
    if (list->chamber_count + (manifest ? manifest->chamber_count : 1) > MAX_CHAMBERS)
        return;
    CampaignPack *pack = ARENA_NEW(arena, CampaignPack, 1);
    if (!manifest) {
        errors.file = path_base(errors.file);
        *pack = (CampaignPack){"", diagnostic_text(arena, &errors, 0)};
        campaign_add_chamber(list, (Chapter){.title = path_base(path), .pack = pack}, path, path_base(path));
        return;
    }
    *pack = (CampaignPack){manifest->author, manifest->description};
    LevelFolder folder = {chamber_pack_manifest_path(arena, path)};
    for (int i = 0; i < manifest->chamber_count; i++) {
        const char *name = manifest->identities[i],
                   *title = read_title(arena, &folder, name + strlen(path) + 1);
        campaign_add_chamber(
            list, (Chapter){.title = *manifest->name ? manifest->name : path_base(path), .pack = pack}, name,
            title ? title : path_base(name));
    }
    level_folder_close(&folder);
}

/* The list lives in the scan's arena. A chamber of a pack is listed only with its pack. */
static Campaign list_found(ChamberScan *scan) {
    Arena *arena = &scan->arena;
    Campaign list = {.chapters = ARENA_NEW(arena, Chapter, MAX_CHAMBERS),
                     .chambers = ARENA_NEW(arena, CampaignChamber, MAX_CHAMBERS)};
    for (int i = 0; i < scan->found.count; i++) {
        FoundPath found = scan->found.items[i];
        PackPlace place = found.chapter_title ? chamber_pack_place_of(arena, found.path) : (PackPlace){0};
        if (!found.chapter_title)
            list_pack(&list, arena, found.path);
        else if (place.manifest)
            add_found(scan, (FoundPath){place.path});
        else
            list_chamber(&list, arena, found);
    }
    return list;
}

bool user_chambers_refresh(UserChambers *chambers) {
    ChamberScan scan = {.stamp = HASH_START};
    if (chambers->folder)
        scan_paths(&scan, FOLDER_TITLE, list_folder(&scan.arena, chambers->folder), true);
    scan_paths(&scan, DROPPED_TITLE, (OsListing){chambers->dropped_count, chambers->dropped}, true);
    chambers->is_stale = false;
    if (scan.stamp == chambers->stamp) {
        arena_release(&scan.arena);
        return false;
    }
    chambers->stamp = scan.stamp;
    chambers->list = list_found(&scan);
    arena_release(&chambers->list_arena);
    chambers->list_arena = scan.arena;
    return true;
}

/* `path` is free of links. Returns false if there is no room for it. */
static bool remember_dropped(UserChambers *chambers, const char *path) {
    for (int i = 0; i < chambers->dropped_count; i++)
        if (strcmp(chambers->dropped[i], path) == 0)
            return true;
    if (chambers->dropped_count == USER_CHAMBERS_MAX_DROPPED)
        return false;
    chambers->dropped[chambers->dropped_count++] = arena_copy_string(&chambers->dropped_arena, path);
    chambers->is_stale = true;
    return true;
}

/* A chamber of a pack is listed among the others, so it is not the first of its list. */
const char *user_chambers_add_dropped(UserChambers *chambers, const char *path) {
    ChamberScan scan = {0};
    path = chamber_pack_is_at(path) ? resolve_pack(&scan.arena, path) : path_resolve(&scan.arena, path);
    scan_paths(&scan, DROPPED_TITLE, (OsListing){1, &path}, true);
    Campaign list = list_found(&scan);
    const char *first = NULL;
    if (list.chamber_count > 0 && remember_dropped(chambers, path))
        first = arena_copy_string(&chambers->dropped_arena,
                                  list.chambers[int_max(campaign_find(&list, path), 0)].name);
    arena_release(&scan.arena);
    return first;
}

void user_chambers_add_pack_of(UserChambers *chambers, const char *level_path) {
    if (campaign_find(&chambers->list, level_path) != NOT_IN_CAMPAIGN)
        return;
    Arena scratch = {0};
    PackPlace place = chamber_pack_place_of(&scratch, level_path);
    if (place.manifest)
        remember_dropped(chambers, place.path);
    arena_release(&scratch);
}

static bool has_fingerprint(const char *path, Fingerprint fingerprint) {
    Arena scratch = {0};
    FileData file = chamber_pack_is_at(path) ? (FileData){0} : level_file_read(&scratch, path);
    const Level *level =
        file.bytes ? level_file_compile(&scratch, path, file, NULL, &(Diagnostics){0}) : NULL;
    bool has_it = level && (fingerprints_match(level_fingerprint(level), fingerprint) ||
                            fingerprints_match(level_fingerprint_v1(level), fingerprint));
    arena_release(&scratch);
    return has_it;
}

const char *user_chambers_find_moved(const UserChambers *chambers, Arena *arena, const char *old_path,
                                     Fingerprint fingerprint) {
    if (old_path[0] != '/')
        return NULL;
    ChamberScan nearby = {0};
    const char *zip = NULL, *moved = zip_pack_split_path(arena, old_path, &zip) ? zip : old_path;
    scan_paths(&nearby, FOLDER_TITLE, list_folder(&nearby.arena, path_folder(arena, moved)), true);
    Campaign beside = list_found(&nearby);
    const Campaign *const lists[] = {&beside, &chambers->list};
    const char *found = NULL;
    for (int list = 0; list < COUNT_OF(lists); list++)
        for (int i = 0; i < lists[list]->chamber_count && !found; i++)
            if (has_fingerprint(lists[list]->chambers[i].name, fingerprint))
                found = arena_copy_string(arena, lists[list]->chambers[i].name);
    arena_release(&nearby.arena);
    return found;
}

void user_chambers_close(UserChambers *chambers) {
    arena_release(&chambers->list_arena);
    arena_release(&chambers->dropped_arena);
}
