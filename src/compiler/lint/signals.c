/* Warns of signals that nothing uses or that cannot change. Which entities can ever be on is found by forward
 * chaining, as for Horn clauses (Dowling and Gallier, "Linear-time Algorithms for Testing the Satisfiability
 * of Propositional Horn Formulae", 1984): each entity counts the terms that it still waits for, starting from
 * the sensors, and each term is followed once. */
#include "compiler/lint/lint.h"

typedef struct SignalNode {
    int waiting;      /* the number of terms that must still be met before its `when` can hold */
    Span listeners;   /* in SignalGraph.listeners: once for each term, not negated, that names it */
    bool can_be_on;   /* or, for an entity that gives no signal, can work */
    EntityId awaited; /* the first source in its `when` that is never on */
    bool is_used;
    bool is_always_on;
    bool is_explained;           /* a warning has said why it is never on */
    bool resets_itself;          /* logic whose `reset` holds whenever its `when` does */
    bool counts_too_few;         /* a counter of a signal that turns on only once */
    int marks[2];                /* the last lists of terms that wanted it on, and off */
    const Condition *impossible; /* a term of its `when` that contradicts another, or a constant */
} SignalNode;

typedef struct SignalGraph {
    const Level *level;
    const LintFinding *findings;
    SignalNode *nodes;
    EntityId *listeners;
    EntityId *queue;
    int queued;
    int mark;        /* numbers the list of terms that is being marked */
    uint32_t movers; /* the types that the level has, as MOVER_BIT */
    bool has_working[ENTITY_TYPE_COUNT];
} SignalGraph;

static bool accepts_nothing(const SignalGraph *graph, const EntityDef *def) {
    return entity_traits[def->type].senses_movers && !(def->accepts.types & graph->movers) &&
           def->accepts.named.count == 0;
}

/* Marks the sources that the terms want on and off, and returns a term whose source is wanted both ways. */
static const Condition *mark_terms(SignalGraph *graph, Span terms) {
    const Condition *clash = NULL;
    graph->mark++;
    for (int i = terms.first; i < terms.first + terms.count; i++) {
        const Condition *term = &graph->level->conditions[i];
        SignalNode *source = &graph->nodes[term->source];
        source->marks[term->negated != 0] = graph->mark;
        clash = source->marks[0] == source->marks[1] ? term : clash;
    }
    return clash;
}

/* A term that contradicts another, or negates a signal that is always on; or NULL. */
static const Condition *find_impossible_term(SignalGraph *graph, Span terms) {
    const Condition *impossible = mark_terms(graph, terms);
    for (int i = terms.first; i < terms.first + terms.count; i++) {
        const Condition *term = &graph->level->conditions[i];
        impossible = term->negated && graph->nodes[term->source].is_always_on ? term : impossible;
    }
    return impossible;
}

/* Whether every one of the terms is among those that were marked last. */
static bool are_marked(const SignalGraph *graph, Span terms) {
    for (int i = terms.first; i < terms.first + terms.count; i++) {
        const Condition *term = &graph->level->conditions[i];
        if (graph->nodes[term->source].marks[term->negated != 0] != graph->mark)
            return false;
    }
    return true;
}

static bool is_always_on(SignalGraph *graph, const EntityDef *def) {
    if (def->type == ENTITY_ANY && mark_terms(graph, def->when))
        return true;
    bool follows_when = entity_traits[def->type].is_logic
                            ? def->type != ENTITY_XOR && def->type != ENTITY_DELAY && def->count <= 1
                            : def->type == ENTITY_DOOR || def->type == ENTITY_STAIRS;
    return follows_when && def->when.count + def->second_input.count == 0;
}

/* Whether every term stays as it is once it has changed, so that together they turn on once at most. */
static bool turns_on_once(const Level *level, Span terms) {
    for (int i = terms.first; i < terms.first + terms.count; i++) {
        const EntityDef *def = &level->entities[level->conditions[i].source];
        bool remembers =
            def->type == ENTITY_LATCH || def->type == ENTITY_COUNTER || def->type == ENTITY_PELLET_SOCKET;
        if (!remembers || def->reset.count > 0)
            return false;
    }
    return true;
}

static void count_terms(SignalGraph *graph, EntityId entity) {
    const Level *level = graph->level;
    const EntityDef *def = &level->entities[entity];
    SignalNode *node = &graph->nodes[entity];
    bool holds_at_first = node->is_always_on;
    node->impossible = find_impossible_term(graph, def->when);
    node->resets_itself =
        entity_traits[def->type].is_logic && def->reset.count > 0 && are_marked(graph, def->reset);
    node->counts_too_few = def->count > 1 && turns_on_once(level, def->when);
    for (int i = 0; i < def->when.count; i++) {
        const Condition *term = &level->conditions[def->when.first + i];
        SignalNode *source = &graph->nodes[term->source];
        holds_at_first |= term->negated && !source->is_always_on;
        node->waiting += !term->negated;
        source->listeners.count += !term->negated;
        source->is_used = true;
    }
    for (int i = 0; i < def->second_input.count; i++)
        graph->nodes[level->conditions[def->second_input.first + i].source].is_used = true;

    if (def->type == ENTITY_ANY || def->type == ENTITY_XOR) {
        node->waiting = !holds_at_first;
        node->impossible = NULL;
    }
    /* A basin's `when` works its sluice, and flow may bring it to its mark without that. */
    if (def->type == ENTITY_BASIN) {
        node->waiting = 0;
        node->impossible = NULL;
    }
    node->waiting += entity_traits[def->type].powered_by != 0;
    node->waiting += node->impossible || node->resets_itself || node->counts_too_few ||
                     accepts_nothing(graph, def) || graph->findings[entity].is_buried;
}

static void mark_heard_by_landmarks(SignalGraph *graph) {
    const Level *level = graph->level;
    for (int i = 0; i < level->look.landmark_count; i++) {
        Span when = level->look.landmarks[i].when;
        for (int term = when.first; term < when.first + when.count; term++)
            graph->nodes[level->conditions[term].source].is_used = true;
    }
}

static void list_listeners(SignalGraph *graph) {
    const Level *level = graph->level;
    for (EntityId entity = 0, first = 0; entity < level->entity_count; entity++) {
        Span *listeners = &graph->nodes[entity].listeners;
        first += listeners->count;
        listeners->first = first;
    }
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        Span when = level->entities[entity].when;
        for (int i = when.first; i < when.first + when.count; i++)
            if (!level->conditions[i].negated)
                graph->listeners[--graph->nodes[level->conditions[i].source].listeners.first] = entity;
    }
}

static void satisfy(SignalGraph *graph, EntityId entity, int terms) {
    SignalNode *node = &graph->nodes[entity];
    node->waiting -= terms;
    if (node->waiting > 0 || node->can_be_on)
        return;
    node->can_be_on = true;
    graph->queue[graph->queued++] = entity;
}

static void propagate(SignalGraph *graph) {
    const Level *level = graph->level;
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        satisfy(graph, entity, 0);
    for (int next = 0; next < graph->queued; next++) {
        Span listeners = graph->nodes[graph->queue[next]].listeners;
        for (int i = 0; i < listeners.count; i++)
            satisfy(graph, graph->listeners[listeners.first + i], 1);
        EntityType type = (EntityType)level->entities[graph->queue[next]].type;
        for (EntityId entity = 0; entity < level->entity_count && !graph->has_working[type]; entity++) {
            EntityType needed = entity_traits[level->entities[entity].type].powered_by;
            if (needed && needed == type)
                satisfy(graph, entity, 1);
        }
        graph->has_working[type] = true;
    }
}

static ShortString quoted_id(const Level *level, EntityId entity) {
    const char *id = level_text(level, level->entities[entity].id);
    return string_format("\"%s\"", string_one_line(string_view(id)).text);
}

/* The first source that a term waits for and that is never on, or ENTITY_NONE. */
static EntityId dead_source(const SignalGraph *graph, Span terms) {
    for (int i = terms.first; i < terms.first + terms.count; i++) {
        const Condition *term = &graph->level->conditions[i];
        if (!term->negated && !graph->nodes[term->source].can_be_on)
            return term->source;
    }
    return ENTITY_NONE;
}

static ShortString explain_term(const SignalGraph *graph, const char *name, const Condition *term) {
    const char *always = graph->level->entities[term->source].type == ENTITY_DOOR
                             ? "off, and that door is always open"
                             : "off, and that is always on";
    return string_format("%s needs %s to be %s", name, quoted_id(graph->level, term->source).text,
                         graph->nodes[term->source].is_always_on ? always : "both on and off");
}

/* Follows the sources that are never on back from `cause` to the root cause, and words it. The entity being
 * warned of is called "it". */
static ShortString explain(SignalGraph *graph, EntityId subject, EntityId cause) {
    const Level *level = graph->level;
    int hops = 0;
    for (; hops <= level->entity_count; hops++) {
        SignalNode *node = &graph->nodes[cause];
        node->is_explained = true;
        if (node->impossible || node->resets_itself || node->awaited == ENTITY_NONE)
            break;
        cause = node->awaited;
    }

    ShortString name = quoted_id(level, cause);
    const SignalNode *node = &graph->nodes[cause];
    EntityType feeder = entity_traits[level->entities[cause].type].powered_by;
    if (node->impossible)
        return explain_term(graph, cause == subject ? "it" : name.text, node->impossible);
    if (hops > level->entity_count)
        return string_format("%s waits for its own signal", name.text);
    if (node->resets_itself)
        return string_format("%s is reset by the same signals that set it", name.text);
    if (node->counts_too_few)
        return string_format("%s counts a signal that turns on only once", name.text);
    if (graph->findings[cause].is_buried)
        return string_format("%s is out of reach", name.text);
    if (feeder)
        return string_format("%s needs a %s, and none works", name.text, entity_traits[feeder].name);
    if (accepts_nothing(graph, &level->entities[cause]))
        return string_format("%s accepts nothing that the level has", name.text);
    return string_format("%s is never on", name.text);
}

/* Checks a `reset`, or a tractor's `reverse_when`. */
static void lint_reset(Linter *linter, SignalGraph *graph, EntityId entity) {
    const EntityDef *def = &graph->level->entities[entity];
    const Condition *term = find_impossible_term(graph, def->second_input);
    EntityId source = dead_source(graph, def->second_input);
    if (term || source != ENTITY_NONE)
        linter_warn(linter, linter->parsed->origins[entity].json,
                    def->type == ENTITY_TRACTOR ? "reverse_when" : "reset", "nothing can %s this %s: %s",
                    def->type == ENTITY_TRACTOR ? "reverse" : "reset", entity_traits[def->type].name,
                    term ? explain_term(graph, "that", term).text : explain(graph, entity, source).text);
}

static void lint_wiring(Linter *linter, SignalGraph *graph, EntityId entity) {
    const EntityDef *def = &graph->level->entities[entity];
    const Json *object = linter->parsed->origins[entity].json;
    const char *noun = entity_traits[def->type].name;
    if (def->type == ENTITY_BASIN && def->mark == 0) {
        if (graph->nodes[entity].is_used)
            linter_warn(linter, object, "id", "this basin is always on: it has no \"mark\"");
    } else if (entity_gives_signal(def->type) && !entity_traits[def->type].is_machine &&
               !graph->nodes[entity].is_used) {
        if (def->id)
            linter_warn(linter, object, "id", "nothing hears this %s: no \"when\" names %s", noun,
                        quoted_id(graph->level, entity).text);
        else
            linter_warn(linter, object, NULL,
                        "nothing hears this %s: it has no \"id\" for a \"when\" to name", noun);
    }
    if (def->when.count > 0 && !entity_traits[def->type].is_logic && !graph->nodes[entity].can_be_on &&
        !graph->findings[entity].is_buried)
        linter_warn(linter, object, "when", "nothing can %s this %s: %s",
                    def->type == ENTITY_DOOR || def->type == ENTITY_DOORWAY ? "open" : "start", noun,
                    explain(graph, entity, entity).text);
    if (def->type == ENTITY_BASIN && graph->nodes[entity].awaited != ENTITY_NONE)
        linter_warn(linter, object, "when", "nothing can open this basin's sluice: %s",
                    explain(graph, entity, entity).text);
    lint_reset(linter, graph, entity);
}

/* A signal that is never on may stop nothing, as when it is one term of an `any` or is only used after a "!".
 * It then gets a warning of its own. */
static void lint_constant_signal(Linter *linter, SignalGraph *graph, EntityId entity) {
    const EntityDef *def = &graph->level->entities[entity];
    const SignalNode *node = &graph->nodes[entity];
    const Json *object = linter->parsed->origins[entity].json;
    if (!node->is_used || graph->findings[entity].is_buried)
        return;
    if (!node->can_be_on && !node->is_explained)
        linter_warn(linter, object, NULL, "this %s is never on: %s", entity_traits[def->type].name,
                    explain(graph, entity, entity).text);
    else if (node->is_always_on && entity_traits[def->type].is_logic)
        linter_warn(linter, object, "when", "this %s is always on: %s", entity_traits[def->type].name,
                    def->when.count > 0 ? "it has a signal and the opposite of that signal"
                                        : "it waits for nothing");
}

void lint_signals(Linter *linter) {
    const Level *level = linter->level;
    SignalGraph graph = {.level = level,
                         .findings = linter->findings,
                         .nodes = ARENA_NEW(linter->arena, SignalNode, level->entity_count),
                         .listeners = ARENA_NEW(linter->arena, EntityId, level->condition_count),
                         .queue = ARENA_NEW(linter->arena, EntityId, level->entity_count)};
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        graph.movers |= MOVER_BIT(level->entities[entity].type);
        graph.nodes[entity].is_always_on = is_always_on(&graph, &level->entities[entity]);
    }
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        count_terms(&graph, entity);
    mark_heard_by_landmarks(&graph);
    list_listeners(&graph);
    propagate(&graph);
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        graph.nodes[entity].awaited = dead_source(&graph, level->entities[entity].when);
    void (*const passes[])(Linter *, SignalGraph *, EntityId) = {lint_wiring, lint_constant_signal};
    for (int i = 0; i < COUNT_OF(passes); i++)
        for (EntityId entity = 0; entity < level->entity_count; entity++)
            if (source_has_room(linter->parsed->source, linter->parsed->origins[entity].json->start))
                passes[i](linter, &graph, entity);
}
