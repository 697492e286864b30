#include "replay/trace.h"

#include "base/text/number.h"
#include "game/systems/speech.h"
#include "game/water/basins.h"
#include "replay/inspect.h"

static void write_string(const TextSink *sink, const char *string) {
    sink_put(sink, "\"");
    while (*string) {
        const char *start = string;
        uint32_t character = utf8_decode(&string);
        if (character == '"' || character == '\\' || utf8_is_control(character))
            sink_format(sink, "\\u%04x", (unsigned)character);
        else
            sink->write(sink->context, start, (size_t)(string - start));
    }
    sink_put(sink, "\"");
}

/* Nine digits tell any two floats apart. JSON has no word for what is not finite. */
static void write_float(const TextSink *sink, const char *before, float value) {
    if (isfinite(value))
        sink_format(sink, "%s%.9g", before, value == 0 ? 0 : (double)value);
    else
        sink_format(sink, "%snull", before);
}

static void write_floats(const TextSink *sink, const char *before, const float *values, int count) {
    sink_put(sink, before);
    for (int i = 0; i < count; i++)
        write_float(sink, i == 0 ? "[" : ", ", values[i]);
    sink_put(sink, "]");
}

static void write_vector(const TextSink *sink, const char *before, vec3s vector) {
    write_floats(sink, before, vector.raw, 3);
}

static void write_bool(const TextSink *sink, const char *before, bool value) {
    sink_format(sink, "%s%s", before, value ? "true" : "false");
}

static void write_portal(const TextSink *sink, const Opening *portal) {
    if (!portal->placed) {
        sink_put(sink, "null");
        return;
    }
    write_vector(sink, "{\"at\": ", portal->pose.origin);
    write_vector(sink, ", \"facing\": ", opening_facing(portal));
    write_vector(sink, ", \"up\": ", portal->pose.basis.axis[AXIS_UP]);
    sink_put(sink, "}");
}

static void write_held(const TextSink *sink, const Game *game, BodyId body) {
    EntityId entity = body == BODY_NONE ? ENTITY_NONE : game->world.bodies[body].entity;
    if (entity == ENTITY_NONE)
        sink_put(sink, "null");
    else if (game->level->entities[entity].id)
        write_string(sink, level_text(game->level, game->level->entities[entity].id));
    else
        sink_format(sink, "\"entities[%ld]\"", (long)entity);
}

static void write_player(const TextSink *sink, const Game *game, const Player *player) {
    write_float(sink, ", \"yaw\": ", player->yaw);
    write_float(sink, ", \"pitch\": ", player->pitch);
    write_float(sink, ", \"roll\": ", player->roll);
    write_vector(sink, ", \"up\": ", player->up);
    write_bool(sink, ", \"alive\": ", player->alive);
    write_bool(sink, ", \"grounded\": ", player->grounded);
    write_bool(sink, ", \"crouched\": ", player->crouched);
    write_bool(sink, ", \"swimming\": ", player->swimming != SWIMMING_NOT);
    if (game_count_of(game, ENTITY_PICKUP) > 0)
        sink_format(sink, ", \"gun\": \"%s\"",
                    (const char *[]){"none", "blue", "orange", "both"}[player->gun]);
    sink_put(sink, ", \"holding\": ");
    write_held(sink, game, player->holding);
}

static void write_body(const TextSink *sink, const Game *game, const EntityDef *def, const Body *body) {
    vec3s ride = def->type == ENTITY_PLAYER ? game->players[def->player].ground_velocity : VEC_ZERO;
    write_vector(sink, ", \"velocity\": ", vec_add(body->velocity, ride));
    if (def->type == ENTITY_PLAYER) {
        write_player(sink, game, &game->players[def->player]);
    } else {
        Quat turn = body->rotation;
        write_floats(sink, ", \"rotation\": ", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
        write_bool(sink, ", \"present\": ", body->present);
        if (game->paint.has_sticky)
            write_bool(sink, ", \"stuck\": ", body->anchor != ANCHOR_NONE);
    }
    sink_format(sink, ", \"crossings\": %lu", (unsigned long)body->crossings);
}

static void write_entity(const TextSink *sink, const Game *game, EntityId entity) {
    const EntityDef *def = &game->level->entities[entity];
    const Body *body = inspect_body(game, entity);
    write_string(sink, level_text(game->level, def->id));
    bool has_at = body || !entity_gives_signal(def->type);
    if (has_at)
        write_vector(sink, ": {\"at\": ", inspect_position(game, entity));
    if (entity_gives_signal(def->type))
        write_bool(sink, has_at ? ", \"on\": " : ": {\"on\": ", game->entities[entity].on);
    if (def->type == ENTITY_BASIN) {
        const Basin *basin = basin_of(game, entity);
        write_float(sink, ", \"depth\": ", basin->depth);
        write_float(sink, ", \"volume\": ", (float)basin->volume / MILLILITRES_PER_CUBIC_METRE);
    }
    if (def->type == ENTITY_COUNTER)
        sink_format(sink, ", \"count\": %d", game->entities[entity].counter.tally);
    if (def->type == ENTITY_SPEECH)
        write_bool(sink, ", \"speaking\": ", speech_now(game).def == def);
    if (body)
        write_body(sink, game, def, body);
    sink_put(sink, "}");
}

void trace_write(const TextSink *sink, const Game *game) {
    sink_format(sink, "{\"tick\": %lu, \"hash\": \"%s\"", (unsigned long)game->tick,
                hash_format(game_hash(game)).text);
    write_bool(sink, ", \"won\": ", game->won);
    sink_put(sink, ", \"portals\": {");
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++) {
        if (portal < 2 * game->player_count || game->world.openings[portal].placed) {
            sink_format(sink, "%s\"%s\": ", portal == 0 ? "" : ", ", portal_name(portal));
            write_portal(sink, &game->world.openings[portal]);
        }
    }
    sink_put(sink, "}, \"entities\": {");
    const char *separator = "";
    for (EntityId entity = 0; entity < game->level->entity_count; entity++) {
        if (game->level->entities[entity].id) {
            sink_put(sink, separator);
            write_entity(sink, game, entity);
            separator = ", ";
        }
    }
    sink_put(sink, "}}\n");
}

static void write_game(void *sink, GameHost *host) {
    trace_write(sink, host->game);
}

static void write_start(void *sink, GameHost *host, __attribute__((unused)) bool new_level) {
    write_game(sink, host);
}

GameObserver trace_observer(TextSink *sink) {
    return (GameObserver){sink, .started = write_start, .ticked = write_game, .restored = write_game};
}
