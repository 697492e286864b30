#include <cJSON.h>

#include "compiler/compiler.h"
#include "desktop/command.h"
#include "desktop/levels.h"
#include "level/utf8.h"

enum { FLAG_JSON };

typedef struct Verdict {
    const Level *level; /* NULL if there are errors */
    Diagnostics diagnostics;
} Verdict;

static Verdict judge(Arena *arena, const char *name) {
    Verdict verdict = {.diagnostics.file = name};
    const char *path = level_locate(arena, ".", name);
    FileData file = path ? level_read(arena, path) : (FileData){0};
    if (file.bytes)
        verdict.level = level_compile(arena, path, file.bytes, file.size, &verdict.diagnostics);
    return verdict;
}

static void print_verdict(const Verdict *verdict) {
    const Level *level = verdict->level;
    diagnostics_print(&verdict->diagnostics, stderr);
    if (level)
        (void)fprintf(stderr, "%s: ok, %d faces, %d %s\n", verdict->diagnostics.file, level->face_count,
                      level->entity_count, level->entity_count == 1 ? "entity" : "entities");
}

/* A path may hold any bytes, but JSON only UTF-8. */
static const char *as_utf8(Arena *arena, const char *path) {
    char *copy = arena_copy_text(arena, path);
    for (const char *next = path; *next;)
        if (utf8_read(&next) == UTF8_INVALID)
            copy[next - 1 - path] = '?';
    return copy;
}

static void add_error(cJSON *errors, const char *file, const Diagnostic *diagnostic) {
    cJSON *error = cJSON_CreateObject();
    cJSON_AddStringToObject(error, "file", file);
    cJSON_AddNumberToObject(error, "line", diagnostic->line);
    cJSON_AddNumberToObject(error, "column", diagnostic->column);
    cJSON_AddStringToObject(error, "path", diagnostic->path);
    cJSON_AddStringToObject(error, "message", diagnostic->message);
    cJSON_AddItemToArray(errors, error);
}

static cJSON *verdict_json(Arena *arena, const Verdict *verdict) {
    const char *file = as_utf8(arena, verdict->diagnostics.file);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", file);
    cJSON_AddBoolToObject(object, "ok", verdict->level != NULL);
    if (verdict->level) {
        cJSON_AddStringToObject(object, "name", level_text(verdict->level, verdict->level->name));
        cJSON_AddNumberToObject(object, "faces", verdict->level->face_count);
        cJSON_AddNumberToObject(object, "entities", verdict->level->entity_count);
    }
    cJSON *errors = cJSON_AddArrayToObject(object, "errors");
    for (int i = 0; i < verdict->diagnostics.count; i++)
        add_error(errors, file, &verdict->diagnostics.items[i]);
    if (!verdict->level && verdict->diagnostics.count == 0)
        add_error(errors, file, &(Diagnostic){.path = "", .message = "the file cannot be read"});
    cJSON_AddBoolToObject(object, "more_errors", verdict->diagnostics.has_more);
    return object;
}

static ExitStatus run(const Arguments *arguments) {
    cJSON *verdicts = arguments->values[FLAG_JSON] ? cJSON_CreateArray() : NULL;
    ExitStatus status = STATUS_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        Arena arena = {0};
        Verdict verdict = judge(&arena, arguments->operands[i]);
        if (verdicts)
            cJSON_AddItemToArray(verdicts, verdict_json(&arena, &verdict));
        else
            print_verdict(&verdict);
        status = verdict.level ? status : STATUS_FAILED;
        arena_release(&arena);
    }
    char *text = verdicts ? cJSON_Print(verdicts) : NULL;
    if (text)
        (void)puts(text);
    cJSON_free(text);
    cJSON_Delete(verdicts);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "LEVEL...",
    .summary = "Compile levels, and report every error in them.",
    .flags = {[FLAG_JSON] = {.name = "--json",
                             .help = "write the results to standard output, as a JSON list"}},
    .run = run,
};
