#include "replay/postmortem.h"

#include "game/tuning.h"
#include "replay/inspect.h"

/* How far ahead of a walker to look for what stops it, and how many signals to follow back for a cause. */
#define OBSTACLE_REACH 0.25f
#define MOST_WIRES 3

static void record_event(Postmortem *postmortem, const Game *game, const Event *event) {
    TimedEvent incident = {true, game->tick, *event};
    switch (event->type) {
    case EVENT_DIED:
        postmortem->deaths[game->level->entities[event->subject].player] = incident;
        break;
    case EVENT_FIRED:
    case EVENT_SHOT_FAILED:
        postmortem->shots[event->subject].outcome = incident;
        break;
    case EVENT_USE_FAILED:
        postmortem->uses[game->level->entities[event->subject].player].outcome = incident;
        break;
    case EVENT_PORTAL_CLOSED:
        if (event->subject < PORTAL_COUNT)
            postmortem->closings[event->subject] = incident;
        break;
    case EVENT_DISSOLVED:
    case EVENT_SPLASHED:
    case EVENT_TURRET_BURNT:
        if (game->level->entities[event->subject].type != ENTITY_PLAYER)
            postmortem->losses[postmortem->loss_count++ % POSTMORTEM_LOSSES] = incident;
        break;
    default:
        break;
    }
}

static EntityId find_water_at(const Game *game, const Body *body) {
    Aabb box = aabb_around(body->position, body->half_extents);
    FOR_EACH_ENTITY (game, id, ENTITY_WATER)
        if (game->entities[id].active && aabb_overlaps(&game->level->entities[id].box, &box))
            return id;
    return ENTITY_NONE;
}

void postmortem_observe(Postmortem *postmortem, const Game *game) {
    /* A death is taken from the state first, since tick 0 has no events and a crowded tick may lose some. */
    for (int player = 0; player < game->player_count; player++) {
        const Body *body = player_body(game, player);
        if (!game->players[player].alive && !postmortem->was_dead[player])
            postmortem->deaths[player] =
                (TimedEvent){true, game->tick, {.at = body->position, .cause = find_water_at(game, body)}};
        postmortem->was_dead[player] = !game->players[player].alive;
        postmortem->uses[player].is_pending = false;
    }
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        postmortem->shots[portal].is_pending = false;
    for (int i = 0; i < game->event_count; i++)
        record_event(postmortem, game, &game->events[i]);
}

static ShortString format_point(vec3s at) {
    /* Rounding first keeps a tiny negative number from printing as -0.00. */
    for (int axis = 0; axis < 3; axis++)
        at.raw[axis] = (float)float_round(at.raw[axis] * 100) / 100;
    return string_format("%.2f %.2f %.2f", (double)at.x, (double)at.y, (double)at.z);
}

static ShortString format_id(const Level *level, EntityId entity) {
    TextId id = level->entities[entity].id;
    return id ? string_format("\"%s\"", string_excerpt(string_view(level_text(level, id))).text)
              : string_format("entities[%ld]", (long)entity);
}

static void append_entity(ReplayMessage *error, const Level *level, EntityId entity) {
    static const char *const nouns[ENTITY_TYPE_COUNT] = {[ENTITY_FLOOR_BUTTON] = "button",
                                                         [ENTITY_PELLET_GUN] = "pellet gun",
                                                         [ENTITY_LASER_FIELD] = "laser field"};
    int type = level->entities[entity].type;
    replay_message_append(error, "the %s %s", nouns[type] ? nouns[type] : entity_traits[type].name,
                          format_id(level, entity).text);
}

static void append_face(ReplayMessage *error, int surface, vec3s normal) {
    static const char *const names[SURFACE_COUNT] = {"white", "dark", "sky", "glass", "grate", "clip"};
    const char *part = normal.y < -WALKABLE_COSINE ? "ceiling" : "wall";
    replay_message_append(error, "a %s %s", names[surface], normal.y > WALKABLE_COSINE ? "floor" : part);
}

static const char *player_name(int player) {
    return player == 0 ? "the player" : "player2";
}

static void explain_death(const Postmortem *postmortem, const Game *game, int player, ReplayMessage *error) {
    const TimedEvent *death = &postmortem->deaths[player];
    if (!death->happened)
        return;
    replay_message_append(error, "; %s died at tick %lu, %lu ticks earlier, at %s", player_name(player),
                          (unsigned long)death->tick, (unsigned long)(game->tick - death->tick),
                          format_point(death->event.at).text);
    if (death->event.cause != ENTITY_NONE) {
        int killer = game->level->entities[death->event.cause].type;
        const char *how = killer == ENTITY_TURRET        ? "shot by"
                          : killer == ENTITY_LASER_FIELD ? "burnt by"
                                                         : "hit by a pellet from";
        replay_message_append(error, ", %s ", killer == ENTITY_WATER ? "drowned in" : how);
        append_entity(error, game->level, death->event.cause);
    }
    if (game->players[player].alive)
        replay_message_append(error, ", and has come back since");
}

static void append_shot_failure(ReplayMessage *error, const Level *level, const Event *shot) {
    if (shot->failure == SHOT_HIT_NOTHING) {
        replay_message_append(error, "hit nothing");
        return;
    }
    replay_message_append(error, "hit ");
    if (shot->failure == SHOT_FIZZLED)
        replay_message_append(error, "a fizzler");
    else if (shot->cause != ENTITY_NONE)
        append_entity(error, level, shot->cause);
    else
        append_face(error, shot->surface, shot->normal);
    replay_message_append(error, " at %s", format_point(shot->at).text);
    if (shot->failure == SHOT_WRONG_SURFACE)
        replay_message_append(error, shot->surface == SURFACE_WHITE ? ", which was moving"
                                                                    : ", which takes no portals");
    else if (shot->failure == SHOT_COVERED)
        replay_message_append(error, ", where grate or clip covers it");
    else if (shot->failure == SHOT_NO_ROOM)
        replay_message_append(
            error,
            ", where a portal does not fit: it needs %g x %g m of flat white, clear of other "
            "portals and devices",
            (double)(2 * PORTAL_HALF_WIDTH), (double)(2 * PORTAL_HALF_HEIGHT));
}

static bool has_failed(const ButtonPress *shot) {
    return shot->line > 0 && (!shot->outcome.happened || shot->outcome.event.type == EVENT_SHOT_FAILED);
}

static void explain_shot(const Postmortem *postmortem, const Game *game, OpeningId portal,
                         ReplayMessage *error) {
    const ButtonPress *shot = &postmortem->shots[portal];
    Gun gun = game->players[portal / 2].gun;
    replay_message_append(error, "; the %s shot of line %d ", portal_name(portal), shot->line);
    if (shot->is_pending)
        replay_message_append(error, "has had no tick yet: put a \"wait 1\" after it");
    else if (!gun_fires(gun, portal % 2))
        replay_message_append(error, "was not fired: the player has no gun for that colour");
    else if (!shot->outcome.happened)
        replay_message_append(error, "was not fired");
    else if (has_failed(shot))
        append_shot_failure(error, game->level, &shot->outcome.event);
    else
        replay_message_append(error, "opened it at tick %lu", (unsigned long)shot->outcome.tick);
}

static void explain_portal(const Postmortem *postmortem, const Game *game, OpeningId portal,
                           ReplayMessage *error) {
    const TimedEvent *closing = &postmortem->closings[portal];
    if (postmortem->shots[portal].line > 0)
        explain_shot(postmortem, game, portal, error);
    if (game->world.openings[portal].placed)
        return;
    if (closing->happened)
        replay_message_append(error, "; %s closed at tick %lu", portal_name(portal),
                              (unsigned long)closing->tick);
    else if (postmortem->shots[portal].line == 0)
        replay_message_append(error, "; no line has fired %s", portal_name(portal));
}

/* A press that came to nothing is the likeliest reason for whatever fails after it. */
static void explain_presses(const Postmortem *postmortem, const Game *game, int player,
                            ReplayMessage *error) {
    for (int color = PORTAL_BLUE; color <= PORTAL_ORANGE; color++)
        if (has_failed(&postmortem->shots[portal_id(player, (PortalColor)color)]))
            explain_shot(postmortem, game, portal_id(player, (PortalColor)color), error);
    const ButtonPress *use = &postmortem->uses[player];
    if (use->is_pending)
        replay_message_append(
            error, "; the \"use\" of line %d has had no tick yet: put a \"wait 1\" after it", use->line);
    else if (use->outcome.happened)
        replay_message_append(error, "; the \"use\" of line %d did nothing", use->line);
}

static void explain_loss(const Postmortem *postmortem, EntityId entity, ReplayMessage *error) {
    for (uint32_t age = 1; age <= POSTMORTEM_LOSSES && age <= postmortem->loss_count; age++) {
        const TimedEvent *loss = &postmortem->losses[(postmortem->loss_count - age) % POSTMORTEM_LOSSES];
        if (loss->event.subject != entity)
            continue;
        const char *how = loss->event.type == EVENT_SPLASHED ? "sank in water" : "was dissolved";
        replay_message_append(error, "; it %s at tick %lu, at %s",
                              loss->event.type == EVENT_TURRET_BURNT ? "was burnt by a laser" : how,
                              (unsigned long)loss->tick, format_point(loss->event.at).text);
        return;
    }
}

/* Follows the first term of each `when` that does not hold. */
static void explain_wiring(const Game *game, EntityId entity, ReplayMessage *error) {
    const Level *level = game->level;
    for (int wires = 0; wires < MOST_WIRES && !game->entities[entity].active; wires++) {
        Span when = level->entities[entity].when;
        const Condition *term = NULL;
        for (int i = when.first + when.count - 1; i >= when.first; i--)
            if (game->entities[level->conditions[i].source].on == (level->conditions[i].negated != 0))
                term = &level->conditions[i];
        if (!term)
            return;
        replay_message_append(error, "; %s waits for %s to be %s", format_id(level, entity).text,
                              format_id(level, term->source).text, term->negated ? "off" : "on");
        const int type = level->entities[entity].type;
        if (when.count > 1 && type != ENTITY_ANY && type != ENTITY_XOR)
            replay_message_append(error, " together with the rest of its \"when\"");
        if (term->negated)
            return;
        entity = term->source;
    }
}

void postmortem_explain_no_win(const Postmortem *postmortem, const Game *game, ReplayMessage *error) {
    for (int player = 0; player < game->player_count; player++)
        explain_death(postmortem, game, player, error);
    if (game_count_of(game, ENTITY_EXIT) == 0)
        replay_message_append(error, "; the level has no exit");
    else
        explain_wiring(game, game->by_type[game->type_starts[ENTITY_EXIT]], error);
    for (int player = 0; player < game->player_count; player++)
        explain_presses(postmortem, game, player, error);
}

void postmortem_explain_predicate(const Postmortem *postmortem, const Predicate *predicate,
                                  ReplayMessage *error) {
    const Game *game = predicate->game;
    if (predicate->statement->name.size == 0 && predicate->statement->predicate == PREDICATE_WON &&
        !game->won) {
        postmortem_explain_no_win(postmortem, game, error);
        return;
    }
    bool is_player =
        predicate->entity != ENTITY_NONE && game->level->entities[predicate->entity].type == ENTITY_PLAYER;
    int player = is_player ? game->level->entities[predicate->entity].player : predicate->player;
    explain_death(postmortem, game, player, error);
    if (predicate->portal != OPENING_NONE) {
        explain_portal(postmortem, game, predicate->portal, error);
        return;
    }
    if (predicate->entity != ENTITY_NONE) {
        explain_loss(postmortem, predicate->entity, error);
        if (predicate->statement->predicate != PREDICATE_NEAR && !game->entities[predicate->entity].on)
            explain_wiring(game, predicate->entity, error);
    }
    explain_presses(postmortem, game, player, error);
}

/* Casts a ray towards the goal at the height of the player's shin, centre and head. */
static void explain_obstacle(const Game *game, int player, vec3s goal, ReplayMessage *error) {
    const Body *body = player_body(game, player);
    const vec3s up = game->players[player].up;
    vec3s direction = vec_normalize(vec_reject(vec_sub(goal, body->position), up));
    const float heights[] = {0, 0.95f, -0.45f};
    for (int i = 0; i < COUNT_OF(heights) && vec_length(direction) > 0; i++) {
        Ray ray = ray_make(vec_along(body->position, up, heights[i] * body->half_extents.y), direction,
                           2 * PLAYER_HALF_WIDTH + OBSTACLE_REACH, SURFACES_STOP_BODIES,
                           1U << BODY_DYNAMIC | 1U << BODY_CHARACTER);
        ray.ignored = game->players[player].body;
        RayPath path;
        ray_cast(&game->world, &ray, &path);
        if (!path.hit)
            continue;
        EntityId entity = path.face ? path.face->owner : game->world.bodies[path.body].entity;
        replay_message_append(error, "; ");
        if (path.face && entity == ENTITY_NONE)
            append_face(error, path.face->surface, path.normal);
        else
            append_entity(error, game->level, entity);
        replay_message_append(error, " is in the way");
        if (entity != ENTITY_NONE)
            explain_wiring(game, entity, error);
        return;
    }
}

void postmortem_explain_walk(const Postmortem *postmortem, const Game *game, int player, vec3s goal,
                             ReplayMessage *error) {
    explain_death(postmortem, game, player, error);
    if (game->players[player].alive)
        explain_obstacle(game, player, goal, error);
    explain_presses(postmortem, game, player, error);
}
