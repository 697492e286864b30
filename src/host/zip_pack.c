#include "host/zip_pack.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "compiler/format/parsed_level.h"
#include "compiler/pack_manifest.h"
#include "host/os.h"

#define EXTENSION ".zip"

/* Where macOS keeps the attributes of a zip's files. */
#define MAC_FOLDER "__MACOSX/"

/* A zip from Unix has each file's mode in the upper half of its attributes. */
#define UNIX_TYPE_MASK 0170000U
#define UNIX_LINK 0120000U

const char *zip_pack_split_path(Arena *arena, const char *path, const char **zip) {
    const size_t length = strlen(EXTENSION);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if ((size_t)(slash - path) < length || !string_is((StringView){slash - length, length}, EXTENSION))
            continue;
        *zip = arena_format(arena, "%.*s", (int)(slash - path), path);
        if (os_file_info(*zip).kind == OS_FILE_REGULAR)
            return slash + 1;
    }
    return NULL;
}

char *zip_pack_normalize(Arena *arena, const char *path) {
    if (path[0] == '/')
        return NULL;
    char *result = ARENA_NEW(arena, char, strlen(path) + 2), *end = result;
    for (const char *next = path; *next; next += *next == '/') {
        StringView part = {next, strcspn(next, "/")};
        next += part.size;
        if (string_is(part, "..")) {
            if (end == result)
                return NULL;
            for (end--; end > result && end[-1] != '/';)
                end--;
        } else if (part.size > 0 && !string_is(part, ".")) {
            end = (char *)memcpy(end, part.bytes, part.size) + part.size;
            *end++ = '/';
        }
    }
    end[end > result ? -1 : 0] = 0;
    return result;
}

/* Some programs on Windows write backslashes, and some others start each name with "./" or "/". */
static const char *tidy_name(Arena *arena, const char *stored) {
    char *name = arena_copy_string(arena, stored);
    for (char *letter = name; (letter = strchr(letter, '\\'));)
        *letter = '/';
    while (name[0] == '/' || (name[0] == '.' && name[1] == '/'))
        name++;
    return name;
}

static bool is_link(zip_t *zip, uint64_t index) {
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 &&
           system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_TYPE_MASK) == UNIX_LINK;
}

/* The sizes are those that the directory states. zip_pack_read holds each file to its word. */
static const char *list_members(ZipPack *pack) {
    int64_t count = zip_get_num_entries(pack->zip, 0);
    if (count > ZIP_PACK_MAX_FILES)
        return arena_format(&pack->arena, "has %s files, which is over the limit of %s",
                            string_count((long)count).text, string_count(ZIP_PACK_MAX_FILES).text);
    pack->members = ARENA_NEW(&pack->arena, ZipMember, count);
    uint64_t total = 0;
    for (uint64_t index = 0; index < (uint64_t)count; index++) {
        zip_stat_t status;
        if (zip_stat_index(pack->zip, index, 0, &status) != 0)
            return "is damaged";
        if (status.size > ZIP_PACK_MAX_BYTES - total)
            return "is over the size limit of 256 MiB once unpacked";
        total += status.size;
        if (strlen(status.name) > ID_MAX_SPELLING_BYTES)
            continue;
        const char *name = tidy_name(&pack->arena, status.name);
        if (*name && name[strlen(name) - 1] != '/' && !strstr(name, MAC_FOLDER))
            pack->members[pack->member_count++] =
                (ZipMember){name, NULL, index, status.size, is_link(pack->zip, index)};
    }
    return NULL;
}

/* The length of the folders before "pack.json", or -1 for any other file. */
static int manifest_folder_length(const char *name) {
    const char *slash = strrchr(name, '/'), *base = slash ? slash + 1 : name;
    return ascii_compare_folded(base, PACK_MANIFEST_NAME) == 0 ? (int)(base - name) : -1;
}

static int compare_members(const void *left, const void *right) {
    const ZipMember *a = left, *b = right;
    int order = strcmp(a->folded, b->folded);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Keeps what is in the folder of the outermost pack.json, with names from there. */
static const char *unwrap_members(ZipPack *pack) {
    const ZipMember *end = pack->members + pack->member_count;
    StringView top = {0};
    for (const ZipMember *member = pack->members; member < end; member++) {
        int length = manifest_folder_length(member->name);
        if (length >= 0 && (!top.bytes || (size_t)length < top.size))
            top = (StringView){member->name, (size_t)length};
    }
    if (!top.bytes)
        return "is not a pack: it has no " PACK_MANIFEST_NAME;
    pack->member_count = 0;
    for (const ZipMember *member = pack->members; member < end; member++) {
        bool is_within = strncmp(member->name, top.bytes, top.size) == 0;
        if (!is_within && manifest_folder_length(member->name) >= 0)
            return "holds several packs; give each a zip of its own";
        if (!is_within)
            continue;
        ZipMember *kept = &pack->members[pack->member_count++];
        *kept = *member;
        kept->name += top.size;
        kept->folded = unicode_fold(&pack->arena, kept->name);
    }
    qsort(pack->members, (size_t)pack->member_count, sizeof *pack->members, compare_members);
    return NULL;
}

static const char *open_zip(ZipPack *pack, const char *path) {
    OsFileInfo info = os_file_info(path);
    if (info.kind == OS_FILE_STREAM)
        return "is a pipe or a device, not a zip";
    if (info.size > ZIP_PACK_MAX_BYTES)
        return "is over the size limit of 256 MiB";
    int code = 0;
    pack->zip = zip_open(path, ZIP_RDONLY, &code);
    if (pack->zip)
        return NULL;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const char *fault = arena_format(&pack->arena, "cannot be read as a zip: %s", zip_error_strerror(&error));
    zip_error_fini(&error);
    return fault;
}

ZipPack zip_pack_open(const char *path) {
    ZipPack pack = {0};
    pack.fault = open_zip(&pack, path);
    pack.fault = pack.fault ? pack.fault : list_members(&pack);
    pack.fault = pack.fault ? pack.fault : unwrap_members(&pack);
    if (pack.fault)
        pack.member_count = 0;
    return pack;
}

void zip_pack_close(ZipPack *pack) {
    if (pack->zip)
        zip_discard(pack->zip);
    arena_release(&pack->arena);
    *pack = (ZipPack){0};
}

/* Of two files with the very same name the later wins, as it would if the zip were unpacked. */
const ZipMember *zip_pack_find(ZipPack *pack, const char *name) {
    name = zip_pack_normalize(&pack->arena, name);
    if (!name || strlen(name) > ID_MAX_SPELLING_BYTES)
        return NULL;
    const char *folded = unicode_fold(&pack->arena, name);
    int low = 0, high = pack->member_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(pack->members[middle].folded, folded) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const ZipMember *found = NULL;
    for (int i = low; i < pack->member_count && strcmp(pack->members[i].folded, folded) == 0; i++)
        if (!found || strcmp(pack->members[i].name, name) == 0)
            found = &pack->members[i];
    return found;
}

/* Reading one byte past the stated size finds a file that is larger than it claims, and has libzip check the
 * CRC of one that is not. */
char *zip_pack_read(ZipPack *pack, Arena *arena, const ZipMember *member, size_t max_size, size_t *size,
                    const char **fault) {
    *size = member->size < max_size ? (size_t)member->size : max_size;
    *fault = member->is_link ? "is a link, which a zip may not hold" : NULL;
    if (*fault)
        return NULL;
    char *bytes = arena_allocate(arena, *size + 1, 1);
    if (max_size == 0)
        return bytes;
    zip_file_t *file = zip_fopen_index(pack->zip, member->index, 0);
    char beyond = 0;
    bool is_read = file && zip_fread(file, bytes, *size) == (int64_t)*size &&
                   (*size < member->size || zip_fread(file, &beyond, 1) == 0);
    zip_error_t *error = file ? zip_file_get_error(file) : zip_get_error(pack->zip);
    if (!is_read)
        *fault = arena_format(arena, "cannot be unpacked: %s",
                              zip_error_code_zip(error) != ZIP_ER_OK ? zip_error_strerror(error)
                                                                     : "its size is not what the zip states");
    if (file)
        (void)zip_fclose(file);
    return is_read ? bytes : NULL;
}
