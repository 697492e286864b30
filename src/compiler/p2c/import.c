#include "compiler/p2c/import.h"

#include "base/text/number.h"
#include "compiler/p2c/architecture.h"
#include "compiler/p2c/devices.h"
#include "compiler/p2c/wiring.h"

#define DEFAULT_TITLE "Untitled Chamber"

/* An item whose entity the compiler refuses is left out, and the puzzle is converted again. */
#define MAX_ROUNDS 4

bool import_is_puzzle(const LevelInput *input) {
    size_t size = strlen(input->path);
    return (size >= strlen(PUZZLE_EXTENSION) &&
            ascii_compare_folded(input->path + size - strlen(PUZZLE_EXTENSION), PUZZLE_EXTENSION) == 0) ||
           keyvalues_starts_with(input->bytes, input->size, PUZZLE_ROOT_KEY);
}

const char *import_read_title(Arena *arena, const void *bytes, size_t size) {
    SourceFile *source = ARENA_NEW(arena, SourceFile, 1);
    const KeyValue *title =
        keyvalues_find(keyvalues_find(keyvalues_parse(source, arena, bytes, size), PUZZLE_ROOT_KEY), "Title");
    return title ? title->value : NULL;
}

/* Every file has a door of each kind for one player and for two. The one for this puzzle's mode of play is
 * used, unless only its twin is enabled, and the other becomes a part of it. */
static ItemNode *choose_door(Conversion *conversion, ItemKind solo, ItemKind coop) {
    ItemNode *chosen = NULL;
    int best = -1;
    FOR_EACH_NODE (conversion, node) {
        const PuzzleItem *item = node->item;
        int score = 2 * item->is_enabled + ((item->kind == coop) == conversion->puzzle->is_coop);
        if ((item->kind == solo || item->kind == coop) && score > best) {
            chosen = node;
            best = score;
        }
    }
    FOR_EACH_NODE (conversion, node) {
        if (!chosen || node == chosen || (node->item->kind != solo && node->item->kind != coop))
            continue;
        if (node->item->kind == chosen->item->kind)
            conversion_leave_out(conversion, node, "a chamber has one such door");
        else
            node->owner = chosen;
    }
    return chosen;
}

static void warn_of_unknown_properties(Conversion *conversion, const PuzzleItem *item) {
    for (int i = 0; i < item->unknown_properties.count; i++) {
        const KeyValue *pair = item->unknown_properties.items[i];
        conversion_warn(conversion, pair, "\"%s\" of %s is left out: it is no stock property",
                        string_one_line(string_view(pair->key)).text, item_describe(item).text);
    }
}

/* `refusals` has, for each item, why the compiler refused it in an earlier round, or NULL. */
static void leave_out_faulty_items(Conversion *conversion, const char *const *refusals) {
    FOR_EACH_NODE (conversion, node) {
        const char *refusal = refusals[node - conversion->nodes];
        const char *fault = !node_is_converted(node) ? NULL
                            : refusal                ? refusal
                                                     : device_fault(conversion, node);
        if (fault)
            conversion_leave_out(conversion, node, fault);
        else
            warn_of_unknown_properties(conversion, node->item);
    }
}

static void clear_messages(SourceFile *source) {
    source->error_count = source->found_count = 0;
}

/* Replaces any warnings by one error. */
PRINTF_LIKE(3) static void fail(Conversion *conversion, const KeyValue *place, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    clear_messages(conversion->source);
    source_error(conversion->source, place->offset, "", "%s", message.text);
}

static bool check_entrance(Conversion *conversion, const char *const *refusals) {
    const ItemNode *door = conversion->entrance;
    if (!door) {
        fail(conversion, keyvalues_find(conversion->puzzle->block, "Items"),
             "there is no \"ITEM_ENTRY_DOOR\" for a player to start at");
        return false;
    }
    const char *fault = refusals[door - conversion->nodes] ? refusals[door - conversion->nodes]
                                                           : device_fault(conversion, door);
    if (fault)
        fail(conversion, door->item->block, "no player can start at %s: %s", item_describe(door->item).text,
             fault);
    return !fault;
}

static const char *write_note(const Conversion *conversion) {
    const char *description = conversion->puzzle->description;
    if (conversion->omissions.count == 0)
        return description;
    return arena_format(conversion->arena, "%s%sNot carried over from the Puzzle Maker:%.*s", description,
                        *description ? "\n\n" : "", conversion->omissions.count, conversion->omissions.items);
}

/* Returns the level's JSON, or NULL after an error. */
static const char *convert(Conversion *conversion, const Puzzle *puzzle, SourceFile *source,
                           const char *const *refusals) {
    Arena *arena = source->arena;
    const EntryList empty = {arena};
    *conversion = (Conversion){
        .puzzle = puzzle,
        .source = source,
        .arena = arena,
        .nodes = ARENA_NEW(arena, ItemNode, puzzle->items.count + 1),
        .level = {*puzzle->title ? puzzle->title : DEFAULT_TITLE, "", empty, empty, empty, empty},
        .alcoves = empty,
        .windows = empty,
        .replaced_faces = grid_create(arena, puzzle->voxels.size)};
    clear_messages(source);
    for (int i = 0; i < puzzle->items.count; i++)
        conversion->nodes[i].item = &puzzle->items.items[i];
    conversion->entrance = choose_door(conversion, PUZZLE_ENTRY_DOOR, PUZZLE_COOP_ENTRY_DOOR);
    conversion->exit = choose_door(conversion, PUZZLE_EXIT_DOOR, PUZZLE_COOP_EXIT_DOOR);
    if (!check_entrance(conversion, refusals))
        return NULL;
    wiring_join_parts(conversion);
    leave_out_faulty_items(conversion, refusals);
    wiring_connect(conversion);
    devices_convert(conversion);
    wiring_add_constant(conversion);
    architecture_convert(conversion);
    conversion->level.note = write_note(conversion);
    return level_text_print(arena, &conversion->level);
}

/* The item that an error of the compiler is about, or NULL. */
static const ItemNode *item_at_fault(const Conversion *conversion, const Diagnostic *error) {
    StringView path = string_view(error->path);
    long long entity = 0;
    if (!string_skip(&path, "entities[") || !number_parse_integer(string_take_until(&path, ']'), &entity))
        return NULL;
    return entity >= 0 && entity < conversion->entity_items.count ? conversion->entity_items.items[entity]
                                                                  : NULL;
}

/* Returns false, after an error, if one of the compiler's errors is no item's fault or no round is left. */
static bool blame_items(Conversion *conversion, const Diagnostics *errors, const char **refusals,
                        bool is_last_round) {
    for (const Diagnostic *error = errors->items; error < errors->items + errors->count; error++) {
        const ItemNode *node = item_at_fault(conversion, error);
        if (!node || is_last_round) {
            fail(conversion, (node ? node->item->block : conversion->puzzle->block),
                 "this makes no valid level: %s", error->message);
            return false;
        }
        refusals[node - conversion->nodes] = error->message;
    }
    return true;
}

static const char *convert_until_valid(Arena *arena, const Puzzle *puzzle, SourceFile *source,
                                       JsonCompiler compile, const Level **level) {
    const char **refusals = ARENA_NEW(source->arena, const char *, puzzle->items.count + 1);
    for (int round = 1;; round++) {
        Conversion conversion;
        const char *json = convert(&conversion, puzzle, source, refusals);
        Diagnostics errors;
        *level = json ? compile(arena, &(LevelInput){"", json, strlen(json)}, false, &errors) : NULL;
        if (*level)
            return arena_copy_string(arena, json);
        if (!json || !blame_items(&conversion, &errors, refusals, round == MAX_ROUNDS))
            return NULL;
    }
}

ImportedLevel import_puzzle(Arena *arena, const LevelInput *input, JsonCompiler compile,
                            Diagnostics *diagnostics) {
    Arena scratch = {0};
    SourceFile source;
    Puzzle puzzle;
    ImportedLevel imported = {0};
    if (puzzle_read(&puzzle, &source, &scratch, input->bytes, input->size))
        imported.json = convert_until_valid(arena, &puzzle, &source, compile, &imported.level);
    *diagnostics = source_diagnostics(&source, arena, input->path);
    diagnostics->are_warnings = imported.level != NULL;
    arena_release(&scratch);
    return imported;
}
