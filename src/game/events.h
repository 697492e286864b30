/* Reporting what happened during a tick. */
#pragma once

#include "game/state.h"

/* Events beyond MAX_EVENTS in one tick go unreported. */
static inline void game_report(Game *game, Event event) {
    if (game->event_count < MAX_EVENTS)
        game->events[game->event_count++] = event;
}

static inline void game_report_body(Game *game, EventType type, BodyId id, float strength) {
    const Body *body = &game->world.bodies[id];
    game_report(game, (Event){type, body->entity, body->position, VEC_UP, strength});
}
