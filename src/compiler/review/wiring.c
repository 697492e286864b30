/* Starts from what players and bodies can turn on, and follows the wires, each of them once. */
#include "compiler/review/review.h"

#include <string.h>

typedef struct Node {
    int waiting;    /* for this many more terms before its `when` can hold */
    Span listeners; /* in Circuit.listeners: once for each term, not negated, that names it */
    bool can_be_on; /* for what gives no signal: can work */
    bool is_heard;
    EntityId wanted_on_by, wanted_off_by; /* the last entities, plus one, whose `when` said so */
    const Condition *impossible;          /* a term of its own that can be seen at once not to hold */
} Node;

typedef struct Circuit {
    const Level *level;
    Node *nodes;
    EntityId *listeners;
    EntityId *queue;
    int queued;
    uint32_t movers; /* the types that the level has, as ENTITY_BIT */
    bool has_working[ENTITY_TYPE_COUNT];
} Circuit;

/* The type of entity that alone can turn this type on, or ENTITY_TYPE_COUNT. */
static int feeder_of(int type) {
    if (type == ENTITY_CATCHER || type == ENTITY_RELAY)
        return ENTITY_LASER;
    return type == ENTITY_PELLET_SOCKET ? ENTITY_PELLET_GUN : ENTITY_TYPE_COUNT;
}

static bool is_logic(int type) {
    return type == ENTITY_ANY || type == ENTITY_LATCH || type == ENTITY_TIMER;
}

static bool is_always_on(const EntityDef *def) {
    return def->type == ENTITY_DOOR && def->when.count == 0;
}

static void count_terms(Circuit *circuit, EntityId entity) {
    const Level *level = circuit->level;
    const EntityDef *def = &level->entities[entity];
    Node *node = &circuit->nodes[entity];
    bool holds_at_first = false;
    for (int i = 0; i < def->when.count; i++) {
        const Condition *term = &level->conditions[def->when.first + i];
        Node *source = &circuit->nodes[term->source];
        bool is_stuck = term->negated && is_always_on(&level->entities[term->source]);
        *(term->negated ? &source->wanted_off_by : &source->wanted_on_by) = entity + 1;
        if (is_stuck || source->wanted_on_by == source->wanted_off_by)
            node->impossible = term;
        holds_at_first |= term->negated && !is_stuck;
        node->waiting += !term->negated;
        source->listeners.count += !term->negated;
        source->is_heard = true;
    }
    for (int i = 0; i < def->reset.count; i++)
        circuit->nodes[level->conditions[def->reset.first + i].source].is_heard = true;

    if (def->type == ENTITY_ANY) {
        node->waiting = !holds_at_first;
        node->impossible = NULL;
    }
    node->waiting += node->impossible || feeder_of(def->type) != ENTITY_TYPE_COUNT ||
                     (def->accepts && !(def->accepts & circuit->movers));
}

static void list_listeners(Circuit *circuit) {
    const Level *level = circuit->level;
    for (EntityId entity = 0, first = 0; entity < level->entity_count; entity++) {
        Span *listeners = &circuit->nodes[entity].listeners;
        first += listeners->count;
        listeners->first = first;
    }
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        Span when = level->entities[entity].when;
        for (int i = when.first; i < when.first + when.count; i++)
            if (!level->conditions[i].negated)
                circuit->listeners[--circuit->nodes[level->conditions[i].source].listeners.first] = entity;
    }
}

static void satisfy(Circuit *circuit, EntityId entity, int terms) {
    Node *node = &circuit->nodes[entity];
    node->waiting -= terms;
    if (node->waiting > 0 || node->can_be_on)
        return;
    node->can_be_on = true;
    circuit->queue[circuit->queued++] = entity;
}

static void spread(Circuit *circuit) {
    const Level *level = circuit->level;
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        satisfy(circuit, entity, 0);
    for (int next = 0; next < circuit->queued; next++) {
        Span listeners = circuit->nodes[circuit->queue[next]].listeners;
        for (int i = 0; i < listeners.count; i++)
            satisfy(circuit, circuit->listeners[listeners.first + i], 1);
        int type = level->entities[circuit->queue[next]].type;
        for (EntityId entity = 0; entity < level->entity_count && !circuit->has_working[type]; entity++)
            if (feeder_of(level->entities[entity].type) == type)
                satisfy(circuit, entity, 1);
        circuit->has_working[type] = true;
    }
}

static Phrase quoted_id(const Level *level, EntityId entity) {
    const char *id = level_text(level, level->entities[entity].id);
    Phrase phrase = {{0}};
    phrase_append(&phrase, "\"%s\"", phrase_excerpt(id, (int)strlen(id)).text);
    return phrase;
}

/* The source of the first term that waits in vain, or ENTITY_NONE. */
static EntityId dead_source(const Circuit *circuit, EntityId entity) {
    Span when = circuit->level->entities[entity].when;
    for (int i = when.first; i < when.first + when.count; i++) {
        const Condition *term = &circuit->level->conditions[i];
        if (!term->negated && !circuit->nodes[term->source].can_be_on)
            return term->source;
    }
    return ENTITY_NONE;
}

/* Follows the dead wires back to where the trouble starts. */
static Phrase explain(const Circuit *circuit, EntityId entity) {
    const Level *level = circuit->level;
    EntityId cause = entity;
    int hops = 0;
    for (EntityId source; hops <= level->entity_count && !circuit->nodes[cause].impossible &&
                          (source = dead_source(circuit, cause)) != ENTITY_NONE;
         hops++)
        cause = source;

    Phrase reason = {{0}}, name = quoted_id(level, cause);
    const Condition *term = circuit->nodes[cause].impossible;
    int feeder = feeder_of(level->entities[cause].type);
    if (term)
        phrase_append(&reason, "%s needs %s to be %s", cause == entity ? "it" : name.text,
                      quoted_id(level, term->source).text,
                      is_always_on(&level->entities[term->source]) ? "off, and that door is always open"
                                                                   : "both on and off");
    else if (hops > level->entity_count)
        phrase_append(&reason, "%s waits for its own signal", name.text);
    else if (feeder != ENTITY_TYPE_COUNT)
        phrase_append(&reason, "%s needs a %s, and none works", name.text, entity_types[feeder].name);
    else if (level->entities[cause].accepts)
        phrase_append(&reason, "%s accepts nothing that the level has", name.text);
    else
        phrase_append(&reason, "%s is never on", name.text);
    return reason;
}

static void judge(Review *review, const Circuit *circuit, EntityId entity) {
    const EntityDef *def = &circuit->level->entities[entity];
    const Json *object = review->draft->origins[entity].json;
    const char *noun = entity_types[def->type].name;
    if (entity_gives_signal(def->type) && def->type != ENTITY_DOOR && !circuit->nodes[entity].is_heard) {
        if (def->id)
            review_warn(review, object, "id", "nothing hears this %s: no \"when\" names %s", noun,
                        quoted_id(circuit->level, entity).text);
        else
            review_warn(review, object, NULL,
                        "nothing hears this %s: it has no \"id\" for a \"when\" to name", noun);
    }
    if (def->when.count > 0 && !is_logic(def->type) && !circuit->nodes[entity].can_be_on &&
        source_has_room(review->draft->source, object->start))
        review_warn(review, object, "when", "nothing can %s this %s: %s",
                    def->type == ENTITY_DOOR ? "open" : "start", noun, explain(circuit, entity).text);
}

void review_wiring(Review *review) {
    const Level *level = review->level;
    Circuit circuit = {.level = level,
                       .nodes = ARENA_NEW(review->arena, Node, level->entity_count),
                       .listeners = ARENA_NEW(review->arena, EntityId, level->condition_count),
                       .queue = ARENA_NEW(review->arena, EntityId, level->entity_count)};
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        if (entity_type_moves(level->entities[entity].type))
            circuit.movers |= ENTITY_BIT(level->entities[entity].type);
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        count_terms(&circuit, entity);
    list_listeners(&circuit);
    spread(&circuit);
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        judge(review, &circuit, entity);
}
