/* `postern pack`: writes a level as the files of an N64 cartridge, for tools/rom. */
#include "cli/command.h"
#include "cli/rom_files.h"
#include "compiler/terminal.h"
#include "host/chamber_pack.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "host/report.h"
#include "rom/pack/rom_budget.h"

enum { FLAG_OUTPUT, FLAG_NEXT };

/* Prints the text on one line, whatever the author wrote. */
static void print_line(Arena *arena, const char *start, const char *text) {
    (void)fputs(start, stdout);
    for (const char *next = rom_files_text(arena, text); *next; next++)
        (void)putchar(ascii_is_control(*next) ? ' ' : *next);
    (void)putchar('\n');
}

/* A script that reads the path needs its exact bytes, so it is escaped only for a terminal. */
static void print_path(const char *path) {
    if (os_is_terminal(stdout))
        terminal_print_line(stdout, "%s", path);
    else
        (void)puts(path);
}

/* The path of the next level: "" if there is none, and NULL if the one that the level names is missing. */
static const char *find_next(Arena *arena, const Level *level, const char *name) {
    const char *own = level_file_locate(arena, ".", name), *next = level_text(level, level->next);
    PackPlace place = chamber_pack_place_of(arena, own);
    if (place.manifest)
        return chamber_pack_next(&place) ? chamber_pack_next(&place) : "";
    if (!*next)
        return next;
    const char *path = level_file_locate(arena, path_folder(arena, own), next);
    return path ? path_resolve(arena, path) : NULL;
}

/* `start` goes before the title. */
static bool write_level(const char *name, const char *stem, const char *start, bool prints_next) {
    Arena arena = {0};
    const Level *level = level_file_load_named(&arena, name);
    const char *next = level && prints_next ? find_next(&arena, level, name) : "";
    const char *unsupported = level ? rom_budget_find_unsupported(level) : NULL;
    if (unsupported)
        report("%s: %s", name, unsupported);
    bool packed = level && next && !unsupported && rom_files_write(level, name, stem, false);
    if (packed)
        print_line(&arena, start, level_text(level, level->name));
    if (packed && *next)
        print_path(next);
    arena_release(&arena);
    return packed;
}

/* Prints the pack as lines of a cartridge's campaign.txt. */
static bool write_chamber_pack(const char *path, const char *stem) {
    Arena arena = {0};
    Diagnostics errors;
    const PackManifest *pack = chamber_pack_read(&arena, path, &errors);
    diagnostics_print(&errors, stderr);
    bool packed = pack != NULL;
    if (pack) {
        print_line(&arena, "[pack] ", pack->name);
        print_line(&arena, "[author] ", pack->author);
        print_line(&arena, "[description] ", pack->description);
    }
    for (int i = 0; pack && i < pack->chamber_count; i++) {
        const char *numbered = arena_format(&arena, "%s-%d", stem, i + 1);
        packed &=
            write_level(pack->chambers[i], numbered, arena_format(&arena, "%s ", path_base(numbered)), false);
    }
    arena_release(&arena);
    return packed;
}

static ExitStatus run(const CommandArguments *arguments) {
    const char *name = arguments->operands[0], *stem = arguments->values[FLAG_OUTPUT];
    if (path_has_extension(stem, ".zip"))
        report("this writes files for an N64 cartridge, and no zip; to publish a pack, zip its folder");
    bool packed = chamber_pack_is_at(name)
                      ? write_chamber_pack(name, stem)
                      : write_level(name, stem, "", arguments->values[FLAG_NEXT] != NULL);
    return packed ? STATUS_OK : STATUS_FAILED;
}

const Command pack_command = {
    .name = "pack",
    .operands = "LEVEL",
    .summary = "Write a level as the files of an N64 cartridge, and print its title. tools/rom uses this.",
    .flags = {[FLAG_OUTPUT] = {"-o", "STEM",
                               "write STEM.level and STEM.scenery; for a pack, STEM-1.level and so on",
                               .required = true},
              [FLAG_NEXT] = {"--next", NULL, "also print the path of the level that it leads to, if any"}},
    .run = run,
};
