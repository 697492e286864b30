#include "replays/solution.h"

#include "replays/chamber_fixture.h"

/* What a fall of 4 m gives. */
#define FLING_SPEED 11.0f

#define TRAIL_SPACING 2.0f

static bool is_on_white_face(const Game *game, const Opening *portal) {
    vec3s out = opening_facing(portal);
    const Face *face = level_raycast(game->level, vec_along(portal->pose.origin, out, 0.05f),
                                     vec_scale(out, -0.1f), SURFACES_STOP_SIGHT)
                           .face;
    return face && face->surface == SURFACE_WHITE;
}

static Technique technique_now(const Game *game, int index) {
    const Player *player = &game->players[index];
    const Body *body = player_body(game, index);
    bool rides = body->ground != BODY_NONE && game->world.bodies[body->ground].type == BODY_KINEMATIC;
    bool on_gel =
        player->ground_gel == GEL_BOUNCE || player->ground_gel == GEL_SPEED || player_is_on_wall(player);
    if (rides || on_gel || player->in_tractor)
        return BY_RIDE;
    if (body->crossed == OPENING_NONE || body->crossed >= PORTAL_COUNT)
        return ON_FOOT;
    const Opening *entry = &game->world.openings[body->crossed];
    if (opening_is_linked(entry) &&
        !(is_on_white_face(game, entry) && is_on_white_face(game, &game->world.openings[entry->partner])))
        return BY_RIDE;
    return vec_length(body->velocity) >= FLING_SPEED ? BY_FLING : BY_PORTAL;
}

static void add_waypoint(Solution *solution, vec3s at) {
    if (solution->waypoint_count < MAX_WAYPOINTS)
        solution->waypoints[solution->waypoint_count++] = at;
}

static void extend_trail(Solution *solution, const Game *game, int player) {
    vec3s foot = player_foot(game, player);
    bool is_new = game->players[player].grounded && solution->trail_count < MAX_TRAIL_POINTS;
    for (int i = solution->trail_count - 1; i >= 0 && is_new; i--)
        is_new = vec_distance(foot, solution->trail[i]) > TRAIL_SPACING;
    if (is_new)
        solution->trail[solution->trail_count++] = foot;
}

static void note_event(Solution *solution, const Game *game, const Event *event) {
    if (event->type == EVENT_LAUNCHED || event->type == EVENT_BOUNCED)
        solution->technique = BY_RIDE;
    if (event->type == EVENT_PICKED_UP)
        add_waypoint(solution, event->at);
    if (event->type != EVENT_TURNED_ON)
        return;
    const EntityDef *def = &game->level->entities[event->subject];
    solution->works_devices = true;
    if (def->type == ENTITY_SWITCH || def->type == ENTITY_FLOOR_BUTTON)
        add_waypoint(solution, def->at);
}

Solution solution_watch(const char *path) {
    Solution solution = {0};
    Playback playback;
    playback_start(&playback, path, 0);
    while (playback_step(&playback)) {
        const Game *game = playback.host.game;
        for (int player = 0; player < game->player_count; player++) {
            solution.technique =
                (Technique)int_max((int)solution.technique, (int)technique_now(game, player));
            extend_trail(&solution, game, player);
        }
        for (int i = 0; i < game->event_count; i++)
            note_event(&solution, game, &game->events[i]);
    }
    assert_true(playback_finish(&playback));
    return solution;
}
