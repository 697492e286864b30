#include "editor/level_warnings.h"

#include "bake/bake.h"
#include "compiler/source_map.h"
#include "fonts/coverage.h"
#include "host/chamber_pack.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "rom/pack/pack.h"
#include "rom/pack/patch.h"
#include "rom/pack/rom_budget.h"
#include "scene/budget.h"

/* A title's caption holds so many of the widest characters. A hint is paged, and has no limit. */
#define MAX_NAME_CHARACTERS 120
#define MAX_AUTHOR_CHARACTERS 100

typedef LIST(SourceWarning) SourceWarningList;

typedef struct WarningSink {
    Arena *arena;
    FileData file;
    Diagnostics *warnings;

    /* Warnings at entities are gathered, since finding their places takes the whole level's files. */
    EntityId entity; /* that warn_at is about, or ENTITY_NONE for the level */
    SourceWarningList *gathered;
} WarningSink;

PRINTF_LIKE(3) static void warn_at(const WarningSink *sink, const char *key, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    if (sink->entity == ENTITY_NONE)
        source_map_warn_at_key(sink->arena, sink->warnings, sink->file.bytes, sink->file.size, key,
                               message.text);
    else
        LIST_PUSH(sink->arena, *sink->gathered,
                  ((SourceWarning){sink->entity, key, arena_copy_string(sink->arena, message.text)}));
}

typedef void TextCheck(const WarningSink *sink, const char *key, const char *text);

/* Runs a check on the hints, and on the words of every speech and sign. */
static void check_story_text(const WarningSink *sink, const char *path, const Level *level,
                             TextCheck *check) {
    LIST(char) hints = {0};
    for (int i = 0; i < level->hint_count; i++) {
        LIST_APPEND(sink->arena, hints, level_hint(level, i), (int)strlen(level_hint(level, i)));
        LIST_PUSH(sink->arena, hints, i + 1 < level->hint_count ? ' ' : 0);
    }
    if (hints.count > 0)
        check(sink, "hint", hints.items);
    SourceWarningList gathered = {0};
    WarningSink at_entity = {sink->arena, .gathered = &gathered};
    for (; at_entity.entity < level->entity_count; at_entity.entity++) {
        const EntityDef *def = &level->entities[at_entity.entity];
        if (def->text && def->type != ENTITY_MUSIC)
            check(&at_entity, "text", level_text(level, def->text));
        if (def->speaker)
            check(&at_entity, "speaker", level_text(level, def->speaker));
    }
    LevelFolder folder = {path};
    LevelInput input = level_folder_input(&folder, sink->file);
    source_map_warn(sink->arena, sink->warnings, &input, gathered.items, gathered.count);
    level_folder_close(&folder);
}

/* Such as: 2 characters (ż U+017C, € U+20AC) */
static ShortString describe_missing(const FontCoverage *coverage) {
    ShortString text = string_format("%s character%s (", string_count(coverage->missing_count).text,
                                     coverage->missing_count == 1 ? "" : "s");
    for (int i = 0; i < coverage->named_count; i++) {
        char bytes[UTF8_MAX_BYTES];
        int size = utf8_encode(bytes, (uint32_t)coverage->named[i]);
        string_append(&text, "%s%s U+%04X", i > 0 ? ", " : "",
                      string_one_line((StringView){bytes, (size_t)size}).text, (unsigned)coverage->named[i]);
    }
    bool has_more =
        coverage->named_count == FONT_COVERAGE_MAX_NAMED && coverage->missing_count > FONT_COVERAGE_MAX_NAMED;
    string_append(&text, "%s)", has_more ? ", ..." : "");
    return text;
}

/* A `max_characters` of 0 allows any number. */
static void warn_of_text(const WarningSink *sink, const char *key, const char *text, int max_characters) {
    FontCoverage coverage = font_coverage_with_fallbacks(text);
    if (coverage.missing_count > 0)
        warn_at(sink, key, "no font on this system has %s, so \"?\" is drawn instead",
                describe_missing(&coverage).text);
    if (coverage.has_right_to_left)
        warn_at(sink, key,
                "text is laid out from left to right, so words in a right-to-left script come out in the "
                "wrong order");
    if (max_characters > 0 && coverage.character_count > max_characters)
        warn_at(sink, key,
                "this has %s characters, and past %d it may be cut short with dots; a \"hint\" may be of any "
                "length",
                string_count(coverage.character_count).text, max_characters);
}

static void warn_of_long_text(const WarningSink *sink, const char *key, const char *text) {
    warn_of_text(sink, key, text, 0);
}

static void warn_of_baking(const WarningSink *sink, const Level *level) {
    BakeOmissions omissions = bake_unlit(sink->arena, level, NULL);
    if (omissions.untrimmed_faces > 0)
        warn_at(
            sink, "rooms",
            "%s faces get no trim or outline, which stop at about %s polygons; use fewer or shorter walls",
            string_count(omissions.untrimmed_faces).text, string_count(TRIM_POLYGON_BUDGET).text);
    if (omissions.small_lamps > 0)
        warn_at(sink, "entities",
                "%s of the lights may not show: a level this large has its light baked only every %g m, "
                "which is more than their radius",
                string_count(omissions.small_lamps).text, (double)omissions.texel);
    if (omissions.wires.count > 0)
        warn_at(sink, "entities",
                "%s of the wires cannot be drawn, the first to entities[%d], since the search for their ways "
                "ran out; the signals still work",
                string_count(omissions.wires.count).text, omissions.wires.first_target);
}

static void warn_of_next_file(const WarningSink *sink, Arena *scratch, const char *path) {
    Diagnostics errors = {0};
    if (chamber_pack_is_at(path))
        return;
    FileData file = path_is_regular_file(path) ? level_file_read(scratch, path) : (FileData){0};
    if (!file.bytes)
        warn_at(sink, "next", "winning leads nowhere: this file cannot be read");
    else if (!level_file_compile(scratch, path, file, NULL, &errors))
        warn_at(sink, "next", "winning leads to a file with errors, the first on %s line %d: %s",
                errors.items[0].file ? arena_format(scratch, "%s,", path_base(errors.items[0].file)) : "its",
                errors.items[0].line, errors.items[0].message);
}

static void warn_of_next(const WarningSink *sink, Arena *scratch, const char *folder, const char *next) {
    bool is_path = strlen(next) < FILENAME_MAX;
    const char *path = is_path ? path_in_any_case(scratch, path_join(scratch, folder, next)) : "";
    bool is_built_in = is_path && level_file_find_built_in(scratch, next);
    ShortString name = string_one_line(string_view(next));
    if (path_is_file(path))
        warn_of_next_file(sink, scratch, path);
    else if (is_path && level_file_find_with_extension(scratch, folder, next))
        warn_at(sink, "next", "winning leads %s; write \"%s.json\" for the file beside this level",
                is_built_in ? "to the built-in chamber" : "nowhere", name.text);
    else if (!is_built_in)
        warn_at(sink, "next",
                "winning leads nowhere: this is no file beside the level, such as \"mill.json\", "
                "and no built-in chamber");
    else if (path_has_extension(next, ".json"))
        warn_at(sink, "next",
                "winning leads to the built-in chamber, since there is no file \"%s\" beside this "
                "level; leave out \".json\" if that is meant",
                name.text);
}

static void warn_of_next_in_pack(const WarningSink *sink, Arena *scratch, const PackPlace *place,
                                 const char *named) {
    const char *following = chamber_pack_next(place);
    if (!following || !path_is_same_file(following, path_in_any_case(scratch, named)))
        warn_at(sink, "next", "this does nothing: in a pack, winning leads to the chamber that %s lists next",
                PACK_MANIFEST_NAME);
}

const Level *level_warnings_check(Arena *arena, const char *path, FileData file, Diagnostics *diagnostics) {
    LevelFolder folder = {path};
    LevelInput input = level_folder_input(&folder, file);
    const Level *level = level_compile_input(arena, &input, true, diagnostics);
    level_folder_close(&folder);
    if (!level)
        return NULL;
    const WarningSink sink = {arena, file, diagnostics, ENTITY_NONE};
    warn_of_text(&sink, "name", level_text(level, level->name), MAX_NAME_CHARACTERS);
    warn_of_text(&sink, "author", level_text(level, level->author), MAX_AUTHOR_CHARACTERS);
    check_story_text(&sink, path, level, warn_of_long_text);
    warn_of_baking(&sink, level);
    Arena scratch = {0};
    const char *next = level_text(level, level->next);
    PackPlace place = *next ? chamber_pack_place_of(&scratch, path) : (PackPlace){0};
    if (place.manifest)
        warn_of_next_in_pack(&sink, &scratch, &place, path_join(&scratch, path_folder(&scratch, path), next));
    else if (*next)
        warn_of_next(&sink, &scratch, path_folder(&scratch, path), next);
    arena_release(&scratch);
    return level;
}

static void warn_of_pools(const WarningSink *sink, const Level *level) {
    Arena scratch = {0};
    LevelRenderData render_data = {0};
    bake_unlit(&scratch, level, &render_data);
    DecalOmissions decals = rom_mesh_omissions(level, &render_data);
    arena_release(&scratch);
    if (decals.wires > 0)
        warn_at(sink, "entities", "the N64 leaves out %s pieces of wire, since it has room for %d",
                string_count(decals.wires).text, MAX_DECALS);
    if (decals.trim > 0)
        warn_at(sink, "rooms",
                "the N64 leaves out %s pieces of trim, since it has room for %d of trim and wire",
                string_count(decals.trim).text, MAX_DECALS);
    int parts = rom_budget_count_parts(level);
    if (parts > budget_small().items)
        warn_at(sink, "entities",
                "the machines, bodies and beams have %s parts, and the N64 draws %d in a frame; "
                "some vanish if nearly all are in sight at once",
                string_count(parts).text, budget_small().items);
}

static void warn_of_n64_font(const WarningSink *sink, const char *key, const char *text) {
    FontCoverage coverage = font_coverage_of(&assets_coarse.fonts[FONT_SMALL], text);
    if (coverage.missing_count > 0)
        warn_at(sink, key,
                "the N64's font, which is Latin-1, lacks %s, so the nearest that it has or \"?\" is "
                "drawn instead",
                describe_missing(&coverage).text);
}

void level_warnings_add_for_n64(Arena *arena, const Level *level, FileData file, bool fits,
                                Diagnostics *warnings) {
    const WarningSink sink = {arena, file, warnings, ENTITY_NONE};
    warn_of_n64_font(&sink, "name", level_text(level, level->name));
    warn_of_n64_font(&sink, "author", level_text(level, level->author));
    check_story_text(&sink, warnings->file, level, warn_of_n64_font);
    if (fits)
        warn_of_pools(&sink, level);
}
