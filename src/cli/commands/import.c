/* `postern import`: converts a Puzzle Maker chamber to a level. */
#include <string.h>

#include "cli/command.h"
#include "compiler/terminal.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "host/report.h"

enum { FLAG_OUTPUT };

/* An imported level is there to be edited, so no file that holds anything else is ever replaced. */
static bool write_level(Arena *arena, const char *path, const char *json) {
    size_t size = strlen(json);
    if (strcmp(path, "-") == 0 || !path_is_regular_file(path))
        return file_write(path, json, size);
    FileData old = file_read_start(arena, path, size + 1);
    if (!old.bytes)
        return false;
    if (old.size == 0)
        return file_write(path, json, size);
    if (old.size == size && memcmp(old.bytes, json, size) == 0)
        return true;
    report("%s already exists, so nothing was written; choose another name", path);
    return false;
}

static bool import_file(Arena *arena, const char *source, const char *output) {
    FileData file = level_file_read(arena, source);
    if (!file.bytes)
        return false;
    Diagnostics diagnostics;
    ImportedLevel imported = level_import(arena, &(LevelInput){source, file.bytes, file.size}, &diagnostics);
    diagnostics_print(&diagnostics, stderr);
    if (!imported.json || !write_level(arena, output, imported.json))
        return false;
    if (strcmp(output, "-") != 0)
        terminal_print_line(stdout, "%s: %d entities, %s", output, (int)imported.level->entity_count,
                            diagnostics.count == 0 ? "nothing left out"
                                                   : "and its \"note\" lists what was not carried over");
    return true;
}

static ExitStatus run(const CommandArguments *arguments) {
    Arena arena = {0};
    bool is_written = import_file(&arena, arguments->operands[0], arguments->values[FLAG_OUTPUT]);
    arena_release(&arena);
    return is_written ? STATUS_OK : STATUS_FAILED;
}

const Command import_command = {
    .name = "import",
    .operands = "FILE.p2c",
    .summary = "Convert a chamber from the Puzzle Maker of Portal 2, and name whatever is not carried over.",
    .flags = {[FLAG_OUTPUT] = {"-o", "LEVEL.json", "the level to write, which must not exist yet", true}},
    .run = run,
};
