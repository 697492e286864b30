#include "compiler/pack_manifest.h"

#include <string.h>

#include "compiler/format/object_reader.h"
#include "compiler/level_limits.h"

/* A chamber may be named without its ".json". */
static SideFile find_chamber(ParsedLevel *parsed, const Json *value) {
    const LevelInput *input = parsed->input;
    Arena *arena = parsed->source->arena;
    const char *name = json_string(parsed->source, value);
    SideFile file = {0};
    if (input->read && !strchr(name, '.') && strlen(name) < LIMIT_FILE_NAME_BYTES)
        file = input->read(input->context, arena, arena_format(arena, "%s.json", name), SIDE_FILE_NO_BYTES);
    return file.bytes ? file : parsed_read_file(parsed, value, SIDE_FILE_NO_BYTES);
}

static void read_chambers(ParsedLevel *parsed, const Json *list, Arena *arena, PackManifest *pack) {
    SourceFile *source = parsed->source;
    int count = list->type == JSON_ARRAY ? list->count : 1;
    if (count == 0)
        json_error(source, list, "the pack needs at least one chamber");
    if (!object_check_limit(source, list, count, "chambers", PACK_MAX_CHAMBERS))
        return;
    pack->chambers = ARENA_NEW(arena, const char *, count);
    pack->identities = ARENA_NEW(arena, const char *, count);

    /* Every item is a string, so they lie side by side. */
    const Json *first = list->type == JSON_ARRAY ? list + 1 : list;
    for (const Json *item = first; item < first + count; item++) {
        SideFile file = find_chamber(parsed, item);
        if (!file.bytes)
            continue;
        const char *slash = strrchr(file.name, '/'), *dot = strrchr(file.name, '.');
        if (ascii_compare_folded(slash ? slash + 1 : file.name, PACK_MANIFEST_NAME) == 0 ||
            (dot && ascii_compare_folded(dot, ".zip") == 0))
            json_error(source, item, "%s is a pack, not a chamber", json_quote(source, item).text);
        for (int i = 0; i < pack->chamber_count; i++)
            if (strcmp(pack->identities[i], file.identity) == 0)
                json_error(source, item, "%s is listed already", json_quote(source, item).text);
        pack->identities[pack->chamber_count] = arena_copy_string(arena, file.identity);
        pack->chambers[pack->chamber_count++] = arena_copy_string(arena, file.path);
    }
}

const PackManifest *pack_manifest_read(Arena *arena, const LevelInput *input, Diagnostics *diagnostics) {
    Arena scratch = {0};
    SourceFile source = {.arena = &scratch, .text = ""};
    const Json *root = NULL;
    if (input->size > PACK_MANIFEST_MAX_BYTES)
        source_error(&source, 0, "", "the file size is over the limit of 1 MiB");
    else
        root = json_parse(&source, &scratch, input->bytes, input->size);
    ParsedLevel parsed = {.source = &source, .input = input};
    parsed_add_text(&parsed, "");
    PackHeader header = {0};
    PackManifest *pack = ARENA_NEW(arena, PackManifest, 1);
    if (root && object_read(&parsed, root, &pack_type, &header)) {
        pack->name = arena_copy_string(arena, parsed.text.items + header.name);
        pack->author = arena_copy_string(arena, parsed.text.items + header.author);
        pack->description = arena_copy_string(arena, parsed.text.items + header.description);
        read_chambers(&parsed, json_member(&source, root, "chambers"), arena, pack);
    }
    *diagnostics = source_diagnostics(&source, arena, input->path);
    arena_release(&scratch);
    return diagnostics->count == 0 ? pack : NULL;
}
