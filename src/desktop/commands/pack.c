#include "app/text.h"
#include "desktop/chamber_files.h"
#include "desktop/command.h"
#include "desktop/levels.h"

enum { FLAG_OUTPUT };

/* On one line, whatever the author wrote. */
static void print_title(const Level *level) {
    for (const char *next = level_text(level, level->name); *next; next++)
        (void)putchar(text_is_control(*next) ? ' ' : *next);
    (void)putchar('\n');
}

static ExitStatus run(const Arguments *arguments) {
    Arena arena = {0};
    const char *name = arguments->operands[0];
    const Level *level = level_load(&arena, name);
    bool packed = level && chamber_files_write(level, name, arguments->values[FLAG_OUTPUT], false);
    if (packed)
        print_title(level);
    arena_release(&arena);
    return packed ? STATUS_OK : STATUS_FAILED;
}

const Command pack_command = {
    .name = "pack",
    .operands = "LEVEL",
    .summary = "Write a level as the files of an N64 cartridge, and print its title. tools/rom uses this.",
    .flags = {[FLAG_OUTPUT] = {.name = "-o",
                               .value = "STEM",
                               .help = "write STEM.level and STEM.scenery",
                               .required = true}},
    .run = run,
};
