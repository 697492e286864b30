#include "cli/rom_files.h"

#include <string.h>

#include "bake/bake.h"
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

/* Appends the cartridge's form of one of the level's strings to its text, if that differs. */
static void convert_text(Arena *arena, Level *level, TextId *id) {
    const char *converted = rom_files_text(arena, level_text(level, *id));
    if (strcmp(converted, level_text(level, *id)) == 0)
        return;
    size_t size = strlen(converted) + 1;
    char *text = ARENA_NEW(arena, char, (size_t)level->text_size + size);
    memcpy(text, level->text, (size_t)level->text_size);
    memcpy(text + level->text_size, converted, size);
    *id = level->text_size;
    level->text = text;
    level->text_size += (int32_t)size;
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
    /* A cartridge has no paths. Its campaign gives the order. */
    Level packed_level = *level;
    packed_level.next = 0;
    packed_level.look = look_without_finishes(&level->look);
    convert_text(arena, &packed_level, &packed_level.name);
    convert_text(arena, &packed_level, &packed_level.author);
    convert_text(arena, &packed_level, &packed_level.hint);
    size_t size = 0;
    const void *encoded = level_encode(arena, &packed_level, &size);
    PackedRomMesh mesh = rom_mesh_pack(arena, level, shows_position ? NULL : rom_files_bake(arena, level));
    rom_mesh_make_big_endian(mesh);
    return file_write(level_path, encoded, size) && file_write(mesh_path, mesh.bytes, mesh.size);
}

bool rom_files_write(const Level *level, const char *name, const char *stem, bool shows_position) {
    Arena arena = {0};
    RomBudget budget = rom_budget_measure(level);
    for (int account = 0; account < ROM_BUDGET_COUNT; account++)
        if (rom_budget_is_over(&budget.accounts[account]))
            terminal_print_line(stderr, "%s: error: %s", name,
                                rom_budget_describe(&arena, &budget.accounts[account]));
    const char *level_path = arena_format(&arena, "%s.level", stem);
    const char *mesh_path = arena_format(&arena, "%s.scenery", stem);
    bool written = rom_budget_is_within(&budget) && is_safe_to_write(level_path) &&
                   is_safe_to_write(mesh_path) &&
                   write_parts(&arena, level, level_path, mesh_path, shows_position);
    arena_release(&arena);
    return written;
}
