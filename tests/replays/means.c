#include "means.h"

#include "rig.h"

/* What a fall of 4 m gives. */
#define FLING_SPEED 11.0f

#define FOOTPRINT_SPACING 2.0f

static bool is_on_bare_limestone(const Game *game, const Opening *portal) {
    vec3s out = opening_facing(portal);
    const Face *face = level_cast(game->level, vec_along(portal->pose.origin, out, 0.05f),
                                  vec_scale(out, -0.1f), SURFACES_STOP_SIGHT)
                           .face;
    return face && face->surface == SURFACE_WHITE;
}

static Means means_now(const Game *game, int index) {
    const Player *player = &game->players[index];
    const Body *body = player_body(game, index);
    bool rides = body->ground != BODY_NONE && game->world.bodies[body->ground].kind == BODY_MACHINE;
    bool on_gel = player->ground_gel == GEL_BOUNCE || player->ground_gel == GEL_SPEED;
    if (rides || on_gel || player->in_tractor)
        return BY_RIDE;
    if (body->crossed == OPENING_NONE || body->crossed >= PORTAL_COUNT)
        return ON_FOOT;
    const Opening *entry = &game->world.openings[body->crossed];
    if (opening_is_linked(entry) && !(is_on_bare_limestone(game, entry) &&
                                      is_on_bare_limestone(game, &game->world.openings[entry->partner])))
        return BY_RIDE;
    return vec_length(body->velocity) >= FLING_SPEED ? BY_FLING : BY_PORTAL;
}

static void add_errand(Solution *solution, vec3s at) {
    if (solution->errand_count < MOST_ERRANDS)
        solution->errands[solution->errand_count++] = at;
}

static void note_footprint(Solution *solution, const Game *game, int player) {
    vec3s foot = player_foot(game, player);
    bool is_new = game->players[player].grounded && solution->footprint_count < MOST_FOOTPRINTS;
    for (int i = solution->footprint_count - 1; i >= 0 && is_new; i--)
        is_new = vec_distance(foot, solution->footprints[i]) > FOOTPRINT_SPACING;
    if (is_new)
        solution->footprints[solution->footprint_count++] = foot;
}

static void note_event(Solution *solution, const Game *game, const Event *event) {
    if (event->type == EVENT_LAUNCHED || event->type == EVENT_BOUNCED)
        solution->means = BY_RIDE;
    if (event->type == EVENT_PICKED_UP)
        add_errand(solution, event->at);
    if (event->type != EVENT_TURNED_ON)
        return;
    const EntityDef *def = &game->level->entities[event->subject];
    solution->works_machines = true;
    if (def->type == ENTITY_SWITCH || def->type == ENTITY_FLOOR_BUTTON)
        add_errand(solution, def->at);
}

Solution solution_watch(const char *path) {
    Solution solution = {0};
    Playing playing;
    playing_start(&playing, path, 0);
    while (playing_step(&playing)) {
        const Game *game = playing.stage.game;
        for (int player = 0; player < game->player_count; player++) {
            solution.means = (Means)int_max((int)solution.means, (int)means_now(game, player));
            note_footprint(&solution, game, player);
        }
        for (int i = 0; i < game->event_count; i++)
            note_event(&solution, game, &game->events[i]);
    }
    assert_true(playing_finish(&playing));
    return solution;
}
