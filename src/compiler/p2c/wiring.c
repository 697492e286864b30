#include "compiler/p2c/wiring.h"

#include <stdlib.h>

#define CONSTANT_ID "always"

/* The kind of item that a part belongs to, or PUZZLE_UNKNOWN for one that is no part. */
static ItemKind owner_kind(ItemKind part) {
    switch (part) {
    case PUZZLE_BARRIER_EXTENT:
        return PUZZLE_BARRIER;
    case PUZZLE_BARRIER_HAZARD_EXTENT:
        return PUZZLE_BARRIER_HAZARD;
    case PUZZLE_PISTON_PLATFORM_EXTENT:
        return PUZZLE_PISTON_PLATFORM;
    case PUZZLE_RAIL_PLATFORM_EXTENT:
        return PUZZLE_RAIL_PLATFORM;
    case PUZZLE_CATAPULT_TARGET:
        return PUZZLE_CATAPULT;
    case PUZZLE_DROPPER_CUBE:
        return PUZZLE_CUBE;
    case PUZZLE_DROPPER_PAINT:
        return PUZZLE_PAINT_SPLAT;
    default:
        return PUZZLE_UNKNOWN;
    }
}

/* A mod's item may have stock handles, which are then left out with it. */
static void join(Conversion *conversion, ItemNode *owner, ItemNode *part) {
    if (part->owner || !node_has(part, ITEM_IS_PART) ||
        (owner->item->kind != PUZZLE_UNKNOWN && owner->item->kind != owner_kind(part->item->kind)))
        return;
    part->owner = owner;
    LIST_PUSH(conversion->arena, owner->parts, part);
}

void wiring_join_parts(Conversion *conversion) {
    const Puzzle *puzzle = conversion->puzzle;
    for (int i = 0; i < puzzle->connections.count; i++) {
        const PuzzleConnection *connection = &puzzle->connections.items[i];
        if (connection->kind != CONNECTION_PART)
            continue;
        join(conversion, &conversion->nodes[connection->sender], &conversion->nodes[connection->receiver]);
        join(conversion, &conversion->nodes[connection->receiver], &conversion->nodes[connection->sender]);
    }
}

/* Why a connection cannot be made, or NULL. */
static const char *connection_fault(ConnectionKind kind, const ItemNode *sender, const ItemNode *receiver) {
    if (kind == CONNECTION_UNKNOWN)
        return "its type is no stock one";
    if (sender->is_left_out || receiver->is_left_out)
        return sender->is_left_out ? "so is its sender" : "so is its receiver";
    if (!node_has(sender, ITEM_SIGNALS))
        return "its sender gives no signal";
    if (kind == CONNECTION_POLARITY)
        return receiver->item->kind == PUZZLE_TBEAM ? NULL : "only a tractor can be reversed";
    if (receiver->item->kind == PUZZLE_CUBE || receiver->item->kind == PUZZLE_PAINT_SPLAT)
        return receiver->parts.count > 0 && item_flag(receiver->item, PROPERTY_DROPPER_ENABLED, true)
                   ? NULL
                   : "its receiver has no dropper";
    return node_has(receiver, ITEM_LISTENS) ? NULL : "its receiver takes no signal";
}

/* A wire to a part, or to the door that is not in use, is one to its owner. */
static void connect(Conversion *conversion, const PuzzleConnection *connection) {
    ItemNode *sender = &conversion->nodes[connection->sender],
             *receiver = &conversion->nodes[connection->receiver];
    receiver = receiver->owner ? receiver->owner : receiver;
    const char *fault = connection_fault(connection->kind, sender, receiver);
    if (fault) {
        conversion_warn(conversion, connection->block, "the connection from %s to %s is left out: %s",
                        item_describe(sender->item).text, item_describe(receiver->item).text, fault);
        return;
    }
    ItemNodes *inputs =
        connection->kind == CONNECTION_POLARITY ? &receiver->polarity_inputs : &receiver->inputs;
    for (int i = 0; i < inputs->count; i++)
        if (inputs->items[i] == sender)
            return;
    LIST_PUSH(conversion->arena, *inputs, sender);
    LIST_PUSH(conversion->arena, sender->outputs, receiver);
}

/* What a property makes of an item, where that is worth a word of its own. */
static const char *noun_of(const PuzzleItem *item) {
    static const char *const cubes[] = {"cube", "companion_cube", "prism", "ball"};
    float cube = item_property(item, PROPERTY_CUBE_TYPE, 0);
    if (item->kind == PUZZLE_CUBE && cube >= 0 && cube < (float)COUNT_OF(cubes))
        return cubes[(int)cube];
    if (item->kind == PUZZLE_BARRIER_HAZARD && item_property(item, PROPERTY_BARRIER_HAZARD_TYPE, 0) == 1)
        return "laser_field";
    return item_kinds[item->kind].noun;
}

static int compare_ids(const void *left, const void *right) {
    const ItemNode *a = *(ItemNode *const *)left, *b = *(ItemNode *const *)right;
    int order = strcmp(a->id, b->id);
    return order ? order : (a > b) - (a < b);
}

/* Names the items that give signals, or all the others. One that gives a signal is called after the first
 * thing that it works, as "exit_button" is. Items of one name are then numbered. */
static void name_items(Conversion *conversion, bool give_signals) {
    ItemNode **named = ARENA_NEW(conversion->arena, ItemNode *, conversion->puzzle->items.count + 1);
    int count = 0;
    FOR_EACH_NODE (conversion, node) {
        if (!node_is_converted(node) || node_has(node, ITEM_SIGNALS) != give_signals)
            continue;
        node->id = node->outputs.count > 0 ? arena_format(conversion->arena, "%s_%s",
                                                          node->outputs.items[0]->id, noun_of(node->item))
                                           : noun_of(node->item);
        named[count++] = node;
    }
    qsort(named, (size_t)count, sizeof(ItemNode *), compare_ids);
    for (int first = 0, end = 0; first < count; first = end) {
        const char *name = named[first]->id;
        while (end < count && strcmp(named[end]->id, name) == 0)
            end++;
        for (int i = first; i < end && end - first > 1; i++)
            named[i]->id = arena_format(conversion->arena, "%s_%d", name, i - first + 1);
    }
}

static bool stays_on_for_ever(const PuzzleItem *item) {
    return item->kind == PUZZLE_BUTTON_PEDESTAL && item_property(item, PROPERTY_TIMER_DELAY, 1) <= 0;
}

void wiring_connect(Conversion *conversion) {
    const Puzzle *puzzle = conversion->puzzle;
    for (int i = 0; i < puzzle->connections.count; i++)
        if (puzzle->connections.items[i].kind != CONNECTION_PART)
            connect(conversion, &puzzle->connections.items[i]);
    name_items(conversion, false);
    name_items(conversion, true);
    FOR_EACH_NODE (conversion, node)
        node->signal = node->id && node->outputs.count > 0 && stays_on_for_ever(node->item)
                           ? arena_format(conversion->arena, "%s_latch", node->id)
                           : node->id;
}

static const char *list_signals(Arena *arena, const ItemNodes *inputs) {
    if (inputs->count == 1)
        return arena_format(arena, "\"%s\"", inputs->items[0]->signal);
    LIST(char) text = {0};
    for (int i = 0; i < inputs->count; i++) {
        ShortString term = string_format("%s\"%s\"%s", i == 0 ? "[" : ", ", inputs->items[i]->signal,
                                         i + 1 == inputs->count ? "]" : "");
        LIST_APPEND(arena, text, term.text, (int)strlen(term.text));
    }
    LIST_PUSH(arena, text, 0);
    return text.items;
}

WiredCondition wiring_condition(Conversion *conversion, const ItemNode *node, const ItemNodes *inputs,
                                bool starts_on) {
    Arena *arena = conversion->arena;
    if (inputs->count == 0)
        return (WiredCondition){NULL, starts_on};
    if (!starts_on)
        return (WiredCondition){list_signals(arena, inputs), false};
    const char *negated = inputs->items[0]->signal;
    if (inputs->count > 1) {
        negated = arena_format(arena, "%s_%s", node->id, inputs == &node->inputs ? "inputs" : "polarity");
        write_json(conversion_add_entity(conversion, node, "all", negated), "when", "%s",
                   list_signals(arena, inputs));
    }
    return (WiredCondition){arena_format(arena, "\"!%s\"", negated), true};
}

void wiring_write_when(Conversion *conversion, WiredCondition when) {
    EntryList *entity = &conversion->level.entities;
    if (when.json) {
        write_json(entity, "when", "%s", when.json);
    } else if (!when.holds) {
        conversion->uses_constant = true;
        write_text(entity, "when", "!" CONSTANT_ID);
        write_text(entity, "note", "deliberately off, with nothing to turn it on");
    }
}

void wiring_write_reverse_when(Conversion *conversion, WiredCondition reverse) {
    conversion->uses_constant |= !reverse.json && reverse.holds;
    if (reverse.json || reverse.holds)
        write_json(&conversion->level.entities, "reverse_when", "%s",
                   reverse.json ? reverse.json : "\"" CONSTANT_ID "\"");
}

void wiring_write_outputs(Conversion *conversion, const ItemNode *node) {
    EntryList *entity = &conversion->level.entities;
    if (node->item->wire_style == WIRE_HIDDEN)
        write_json(entity, "wire", "false");
    if (node->outputs.count == 0)
        write_text(entity, "note", "deliberately wired to nothing");
    if (node->signal != node->id)
        write_text(conversion_add_entity(conversion, node, "latch", node->signal), "when", node->id);
}

void wiring_add_constant(Conversion *conversion) {
    if (!conversion->uses_constant)
        return;
    conversion->level.entities.starts_group = true;
    EntryList *entity = conversion_add_entity(conversion, NULL, "all", CONSTANT_ID);
    write_json(entity, "when", "[]");
    write_text(entity, "note", "a deliberate constant");
}
