#include "replay/predicate.h"

#include "base/text/suggestion.h"
#include "replay/inspect.h"

/* An `up` holds within 5 degrees. */
#define UP_COSINE 0.996f

static bool refuse_id(const Level *level, StringView id, int line, ReplayMessage *error) {
    Suggestion nearest = {.word = id.bytes, .size = id.size};
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        suggestion_offer(&nearest, portal_name(portal));
    for (EntityId entity = 0; entity < level->entity_count; entity++)
        suggestion_offer(&nearest, level_text(level, level->entities[entity].id));
    replay_message_set(error, line, "no entity \"%s\"", string_excerpt(id).text);
    if (nearest.best)
        replay_message_append(error, " (did you mean \"%s\"?)",
                              string_excerpt(string_view(nearest.best)).text);
    return false;
}

/* Quotes may be part of an id, so the word is tried as it stands before they are taken off. */
static bool find_subject(Predicate *predicate, const GameHost *host, ReplayMessage *error) {
    const Statement *statement = predicate->statement;
    const Level *level = host->game->level;
    char id[REPLAY_MAX_PATH] = "";
    if (memchr(statement->name.bytes, 0, statement->name.size))
        return refuse_id(level, statement->name, statement->line, error);
    predicate->entity = level_find_entity(level, memcpy(id, statement->name.bytes, statement->name.size));
    if (predicate->entity != ENTITY_NONE)
        return true;
    statement_path(statement, id);
    predicate->portal = inspect_find_portal(string_view(id));
    if (predicate->portal != OPENING_NONE)
        return true;
    predicate->entity = (host->source.find_entity ? host->source.find_entity : level_find_entity)(level, id);
    return predicate->entity != ENTITY_NONE || refuse_id(level, string_view(id), statement->line, error);
}

bool predicate_bind(Predicate *predicate, const GameHost *host, int player, const Statement *statement,
                    ReplayMessage *error) {
    const Game *game = host->game;
    *predicate =
        (Predicate){game, statement, player, player_body(game, player)->crossings, OPENING_NONE, ENTITY_NONE};
    if (statement->name.size == 0)
        return true;
    if (!find_subject(predicate, host, error))
        return false;
    if ((statement->predicate == PREDICATE_ON || statement->predicate == PREDICATE_OFF) &&
        predicate->entity != ENTITY_NONE &&
        !entity_gives_signal(game->level->entities[predicate->entity].type))
        return replay_message_set(error, statement->line, "%s gives no signal, so it is neither on nor off",
                                  statement_quote_id(statement).text);
    return true;
}

static bool is_on(const Predicate *predicate) {
    const Game *game = predicate->game;
    return predicate->portal != OPENING_NONE ? game->world.openings[predicate->portal].placed
                                             : game->entities[predicate->entity].on;
}

/* A closed portal, and a body that is lost or still in its dropper, are nowhere. */
static bool find_position(const Predicate *predicate, vec3s *place) {
    if (predicate->portal != OPENING_NONE) {
        *place = predicate->game->world.openings[predicate->portal].pose.origin;
        return is_on(predicate);
    }
    const Body *body = inspect_body(predicate->game, predicate->entity);
    *place = inspect_position(predicate->game, predicate->entity);
    return !body || body->present || body->type == BODY_CHARACTER;
}

static bool holds_as_written(const Predicate *predicate) {
    const Game *game = predicate->game;
    const Statement *statement = predicate->statement;
    vec3s place;
    switch (statement->predicate) {
    case PREDICATE_WON:
        return game->won;
    case PREDICATE_DEAD:
        return !game->players[predicate->player].alive;
    case PREDICATE_CROSSED:
        return player_body(game, predicate->player)->crossings != predicate->crossings_before;
    case PREDICATE_GROUNDED:
        return game->players[predicate->player].grounded;
    case PREDICATE_ON:
        return is_on(predicate);
    case PREDICATE_OFF:
        return !is_on(predicate);
    case PREDICATE_NEAR:
        return find_position(predicate, &place) && vec_distance(place, statement->point) <= statement->radius;
    case PREDICATE_UP:
        return vec_dot(game->players[predicate->player].up, vec_normalize(statement->point)) > UP_COSINE;
    }
    return false;
}

bool predicate_holds(const Predicate *predicate) {
    return holds_as_written(predicate) != predicate->statement->negated;
}

static void append_expected(const Statement *statement, ReplayMessage *error) {
    static const char *const words[] = {
        [PREDICATE_WON] = "won",           [PREDICATE_DEAD] = "dead", [PREDICATE_CROSSED] = "crossed",
        [PREDICATE_GROUNDED] = "grounded", [PREDICATE_ON] = " on",    [PREDICATE_OFF] = " off",
        [PREDICATE_NEAR] = " within",      [PREDICATE_UP] = "up"};
    vec3s point = statement->point;
    replay_message_append(error, "expected %s%s%s", statement->negated ? "not " : "",
                          string_excerpt(statement->name).text, words[statement->predicate]);
    if (statement->predicate == PREDICATE_NEAR)
        replay_message_append(error, " %g m of %g %g %g", (double)statement->radius, (double)point.x,
                              (double)point.y, (double)point.z);
    if (statement->predicate == PREDICATE_UP)
        replay_message_append(error, " %g %g %g", (double)point.x, (double)point.y, (double)point.z);
}

void predicate_explain(const Predicate *predicate, ReplayMessage *error) {
    const Game *game = predicate->game;
    const Statement *statement = predicate->statement;
    append_expected(statement, error);
    replay_message_append(error, ", but at tick %lu ", (unsigned long)game->tick);
    vec3s at = player_foot(game, predicate->player);
    if (statement->name.size == 0) {
        const Player *player = &game->players[predicate->player];
        const char *footing = player->grounded ? "standing" : "in the air";
        replay_message_append(error, "the level is %s and the player is %s at %.2f %.2f %.2f",
                              game->won ? "won" : "not won", player->alive ? footing : "dead", (double)at.x,
                              (double)at.y, (double)at.z);
        if (statement->predicate == PREDICATE_UP || player_is_on_wall(player))
            replay_message_append(error, ", with up %.2f %.2f %.2f", (double)player->up.x,
                                  (double)player->up.y, (double)player->up.z);
    } else if (statement->predicate != PREDICATE_NEAR) {
        replay_message_append(error, "it is %s", is_on(predicate) ? "on" : "off");
    } else if (find_position(predicate, &at)) {
        replay_message_append(error, "it is at %.2f %.2f %.2f, %.3f m away", (double)at.x, (double)at.y,
                              (double)at.z, (double)vec_distance(at, statement->point));
    } else {
        replay_message_append(error, "it is not in the level");
    }
}
