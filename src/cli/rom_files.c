#include "cli/rom_files.h"

#include <string.h>

#include "bake/bake.h"
#include "base/core/list.h"
#include "compiler/terminal.h"
#include "fonts/coverage.h"
#include "host/files.h"
#include "host/overwrite.h"
#include "host/report.h"
#include "level/binary.h"
#include "rom/pack/pack.h"
#include "rom/pack/rom_budget.h"

static bool is_safe_to_write(const char *path) {
    const char *victim = overwrite_check(path);
    if (victim)
        report("packing would overwrite %s %s", victim, path);
    return !victim;
}

const char *rom_files_text(Arena *arena, const char *text) {
    return font_coverage_substitute(arena, &assets_coarse.fonts[FONT_SMALL], text);
}

typedef LIST(char) RomText;

/* Appends the cartridge's form of a string, and returns its place. */
static TextId append_text(Arena *arena, RomText *text, const char *string) {
    const char *converted = rom_files_text(arena, string);
    TextId id = text->count;
    LIST_APPEND(arena, *text, converted, (int)strlen(converted) + 1);
    return id;
}

static void convert_text(Arena *arena, RomText *text, TextId *id) {
    if (strcmp(rom_files_text(arena, text->items + *id), text->items + *id) != 0)
        *id = append_text(arena, text, text->items + *id);
}

/* The level with its words in the cartridge's font. A cartridge has no paths: its campaign gives the order,
 * and it plays only its own music. */
static Level convert_level(Arena *arena, const Level *level) {
    Level converted = *level;
    EntityDef *entities = arena_copy(arena, level->entities, (size_t)level->entity_count, sizeof *entities);
    RomText text = {0};
    LIST_APPEND(arena, text, level->text, level->text_size);
    converted.next = 0;
    converted.look = look_without_finishes(&level->look);
    convert_text(arena, &text, &converted.name);
    convert_text(arena, &text, &converted.author);
    for (EntityDef *def = entities; def < entities + level->entity_count; def++) {
        if (def->type == ENTITY_MUSIC) {
            memset(text.items + def->file, 0, strlen(text.items + def->file));
            def->file = 0;
        }
        convert_text(arena, &text, &def->text);
        convert_text(arena, &text, &def->speaker);
    }
    bool do_hints_differ = false;
    for (int i = 0; i < level->hint_count; i++)
        do_hints_differ |= strcmp(rom_files_text(arena, level_hint(level, i)), level_hint(level, i)) != 0;
    converted.hint = do_hints_differ ? text.count : level->hint;
    for (int i = 0; i < level->hint_count && do_hints_differ; i++)
        append_text(arena, &text, level_hint(level, i));
    converted.entities = entities;
    converted.text = text.items;
    converted.text_size = text.count;
    return converted;
}

/* Light passes the faces of an optional prop as it does a block of clip, so no shadow shows without the prop.
 */
const LevelRenderData *rom_files_bake(Arena *arena, const Level *level) {
    Level *lit = arena_copy(arena, level, 1, sizeof *level);
    Face *faces = arena_copy(arena, level->faces, (size_t)level->face_count, sizeof *faces);
    for (Face *face = faces; face < faces + level->face_count; face++)
        if (face->owner != ENTITY_NONE && level->entities[face->owner].is_optional)
            face->surface = SURFACE_CLIP;
    lit->faces = faces;
    return bake_level(arena, lit);
}

static bool write_parts(Arena *arena, const Level *level, const char *level_path, const char *mesh_path,
                        bool shows_position) {
    Level packed_level = convert_level(arena, level);
    size_t size = 0;
    const void *encoded = level_encode(arena, &packed_level, &size);
    PackedRomMesh mesh = rom_mesh_pack(arena, level, shows_position ? NULL : rom_files_bake(arena, level));
    rom_mesh_make_big_endian(mesh);
    return file_write(level_path, encoded, size) && file_write(mesh_path, mesh.bytes, mesh.size);
}

bool rom_files_write_unmeasured(const Level *level, const char *stem, bool shows_position) {
    Arena arena = {0};
    const char *level_path = arena_format(&arena, "%s.level", stem);
    const char *mesh_path = arena_format(&arena, "%s.scenery", stem);
    bool written = is_safe_to_write(level_path) && is_safe_to_write(mesh_path) &&
                   write_parts(&arena, level, level_path, mesh_path, shows_position);
    arena_release(&arena);
    return written;
}

bool rom_files_write(const Level *level, const char *name, const char *stem, bool shows_position) {
    Arena arena = {0};
    RomBudget budget = rom_budget_measure(level);
    for (int account = 0; account < ROM_BUDGET_COUNT; account++)
        if (rom_budget_is_over(&budget.accounts[account]))
            terminal_print_line(stderr, "%s: error: %s", name,
                                rom_budget_describe(&arena, &budget.accounts[account]));
    arena_release(&arena);
    return rom_budget_is_within(&budget) && rom_files_write_unmeasured(level, stem, shows_position);
}
