/* `postern check`: compiles levels, and prints their diagnostics as text or JSON. */
#include <cJSON.h>

#include "cli/command.h"
#include "compiler/terminal.h"
#include "editor/level_warnings.h"
#include "host/chamber_pack.h"
#include "host/level_files.h"
#include "rom/pack/rom_budget.h"

enum { FLAG_JSON, FLAG_N64, FLAG_STRICT };

typedef struct CheckResult {
    const Level *level;       /* NULL if the level has errors */
    const PackManifest *pack; /* in place of a level, for a valid pack.json */
    Diagnostics diagnostics;
    int account_count; /* 0 unless the level was measured for the N64 */
    RomBudget rom_budget;
    const char *unsupported; /* what the N64 cannot play, if the level was measured for it; or NULL */
    bool is_strict;          /* a warning fails the check */
} CheckResult;

static CheckResult check_level(Arena *arena, const char *name, bool for_n64) {
    CheckResult result = {.diagnostics.file = name};
    const char *path = level_file_locate(arena, ".", name);
    FileData file = path ? level_file_read(arena, path) : (FileData){0};
    if (file.bytes)
        result.level = level_warnings_check(arena, path, file, &result.diagnostics);
    if (result.level && for_n64) {
        result.rom_budget = rom_budget_measure(result.level);
        result.unsupported = rom_budget_find_unsupported(result.level);
        result.account_count = ROM_BUDGET_COUNT;
        level_warnings_add_for_n64(arena, result.level, file, rom_budget_is_within(&result.rom_budget),
                                   &result.diagnostics);
    }
    return result;
}

static bool is_ok(const CheckResult *result) {
    return (result->level || result->pack) && rom_budget_is_within(&result->rom_budget) &&
           !result->unsupported && !(result->is_strict && result->diagnostics.count > 0);
}

static int count_optional(const Level *level) {
    int count = 0;
    for (int i = 0; i < level->entity_count; i++)
        count += level->entities[i].is_optional;
    return count;
}

static void print_result(Arena *arena, const CheckResult *result) {
    const Level *level = result->level;
    diagnostics_print(&result->diagnostics, stderr);
    for (const RomBudgetAccount *account = result->rom_budget.accounts;
         account < result->rom_budget.accounts + result->account_count; account++)
        terminal_print_line(stderr, "%s: %s%s", result->diagnostics.file,
                            rom_budget_is_over(account) ? "error: " : "",
                            rom_budget_describe(arena, account));
    int optional = result->account_count > 0 ? count_optional(level) : 0;
    if (optional > 0)
        terminal_print_line(stderr, "%s: the N64 leaves out %d optional %s", result->diagnostics.file,
                            optional, optional == 1 ? "entity" : "entities");
    if (result->unsupported)
        terminal_print_line(stderr, "%s: error: %s", result->diagnostics.file, result->unsupported);
    if (result->pack)
        terminal_print_line(stderr, "%s: ok, %d %s", result->diagnostics.file, result->pack->chamber_count,
                            result->pack->chamber_count == 1 ? "chamber" : "chambers");
    else if (is_ok(result))
        terminal_print_line(stderr, "%s: ok, %d faces, %d %s", result->diagnostics.file, level->face_count,
                            level->entity_count, level->entity_count == 1 ? "entity" : "entities");
}

/* A path may hold any bytes, but JSON only UTF-8. */
static const char *as_utf8(Arena *arena, const char *path) {
    char *copy = arena_copy_string(arena, path);
    for (const char *next = path; *next;)
        if (utf8_decode(&next) == UTF8_INVALID)
            copy[next - 1 - path] = '?';
    return copy;
}

static void add_error(cJSON *errors, const char *file, const Diagnostic *diagnostic) {
    Arena scratch = {0};
    cJSON *error = cJSON_CreateObject();
    cJSON_AddStringToObject(error, "file", file);
    cJSON_AddNumberToObject(error, "line", diagnostic->line);
    cJSON_AddNumberToObject(error, "column", diagnostic->column);
    cJSON_AddStringToObject(error, "path", diagnostic->path);
    cJSON_AddStringToObject(error, "message", as_utf8(&scratch, diagnostic->message));
    cJSON_AddItemToArray(errors, error);
    arena_release(&scratch);
}

static void add_account(cJSON *budgets, const RomBudgetAccount *account) {
    cJSON *budget = cJSON_AddObjectToObject(budgets, account->name);
    cJSON_AddNumberToObject(budget, "used", (double)account->used);
    cJSON_AddNumberToObject(budget, "allowed", (double)account->limit);
    cJSON *users = cJSON_AddObjectToObject(budget, "users");
    for (int i = 0; i < account->user_count; i++)
        cJSON_AddNumberToObject(users, account->users[i].name, (double)account->users[i].amount);
}

static cJSON *result_json(Arena *arena, const CheckResult *result) {
    const char *file = as_utf8(arena, result->diagnostics.file);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", file);
    cJSON_AddBoolToObject(object, "ok", is_ok(result));
    if (result->level) {
        cJSON_AddStringToObject(object, "name", level_text(result->level, result->level->name));
        cJSON_AddNumberToObject(object, "faces", result->level->face_count);
        cJSON_AddNumberToObject(object, "entities", result->level->entity_count);
    }
    if (result->pack) {
        cJSON_AddStringToObject(object, "name", result->pack->name);
        cJSON_AddNumberToObject(object, "chambers", result->pack->chamber_count);
    }
    cJSON *errors = cJSON_AddArrayToObject(object, "errors");
    cJSON *warnings = cJSON_AddArrayToObject(object, "warnings");
    for (int i = 0; i < result->diagnostics.count; i++)
        add_error(result->diagnostics.are_warnings ? warnings : errors,
                  as_utf8(arena, diagnostic_file(&result->diagnostics, &result->diagnostics.items[i])),
                  &result->diagnostics.items[i]);
    if (!result->level && !result->pack && result->diagnostics.count == 0)
        add_error(errors, file, &(Diagnostic){.path = "", .message = "the file cannot be read"});
    if (result->account_count > 0)
        cJSON_AddNumberToObject(object, "optional_entities", count_optional(result->level));
    cJSON *budgets = result->account_count > 0 ? cJSON_AddObjectToObject(object, "n64") : NULL;
    for (const RomBudgetAccount *account = result->rom_budget.accounts;
         account < result->rom_budget.accounts + result->account_count; account++) {
        add_account(budgets, account);
        if (rom_budget_is_over(account))
            add_error(errors, file,
                      &(Diagnostic){.path = "", .message = rom_budget_describe(arena, account)});
    }
    if (result->unsupported)
        add_error(errors, file, &(Diagnostic){.path = "", .message = result->unsupported});
    cJSON_AddBoolToObject(object, "more_errors", result->diagnostics.has_more);
    return object;
}

/* cJSON escapes only the control characters below the space, and a terminal obeys the others too. */
static void print_json(const char *text) {
    while (*text) {
        const char *start = text;
        uint32_t character = utf8_decode(&text);
        if (character > ' ' && utf8_is_control(character))
            printf("\\u%04x", (unsigned)character);
        else
            (void)fwrite(start, 1, (size_t)(text - start), stdout);
    }
    (void)putchar('\n');
}

/* Prints the result, or adds it to `results` if that is not NULL. Returns whether it is ok. */
static bool give_result(Arena *arena, const CheckResult *result, cJSON *results) {
    if (results)
        cJSON_AddItemToArray(results, result_json(arena, result));
    else
        print_result(arena, result);
    return is_ok(result);
}

static bool run_level(const CommandArguments *arguments, const char *name, cJSON *results) {
    Arena arena = {0};
    CheckResult result = check_level(&arena, name, arguments->values[FLAG_N64] != NULL);
    result.is_strict = arguments->values[FLAG_STRICT] != NULL;
    bool is_passed = give_result(&arena, &result, results);
    arena_release(&arena);
    return is_passed;
}

static bool run_pack(const CommandArguments *arguments, const char *path, cJSON *results) {
    Arena arena = {0};
    CheckResult result = {0};
    result.pack = chamber_pack_read(&arena, path, &result.diagnostics);
    bool is_passed = give_result(&arena, &result, results);
    for (int i = 0; result.pack && i < result.pack->chamber_count; i++)
        is_passed &= run_level(arguments, result.pack->chambers[i], results);
    arena_release(&arena);
    return is_passed;
}

static ExitStatus run(const CommandArguments *arguments) {
    cJSON *results = arguments->values[FLAG_JSON] ? cJSON_CreateArray() : NULL;
    ExitStatus status = STATUS_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *name = arguments->operands[i];
        if (!(chamber_pack_is_at(name) ? run_pack : run_level)(arguments, name, results))
            status = STATUS_FAILED;
    }
    char *text = results ? cJSON_Print(results) : NULL;
    if (text)
        print_json(text);
    cJSON_free(text);
    cJSON_Delete(results);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "LEVEL...",
    .summary = "Compile levels and packs, and report their errors and likely mistakes.",
    .flags = {[FLAG_JSON] = {"--json", NULL, "write the results to standard output, as a JSON list"},
              [FLAG_N64] = {"--n64", NULL, "also measure each against the budgets of the Nintendo 64"},
              [FLAG_STRICT] = {"--strict", NULL, "fail on a warning too"}},
    .run = run,
};
