/* Each built-in chamber forgives a person's hands, and gives nothing to one who skips its idea.
 *
 *     build/tests/replays/replays_chambers_test [CHAMBER...]
 */
#include <string.h>

#include "base/math/trig.h"
#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/player/player_view.h"
#include "game/tuning.h"
#include "replays/chamber_fixture.h"
#include "replays/dead_ends.h"
#include "replays/solution.h"
#include "rom/pack/rom_budget.h"

#define CLUMSY_RUNS 8

/* What the N64 can draw and collide with in time. */
#define MOST_FACES 400

/* In degrees, across a wide screen and across half of one. */
#define HALF_VIEW 50.0f
#define HALF_SPLIT_VIEW 30.0f

#define MOST_SIGN_SLANT 65.0f
#define SIGN_CLEARANCE 0.1f

#define RETURN_TICKS (3 * TICKS_PER_SECOND)

static Aabb exit_of(const Level *level) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_EXIT)
            return def->box;
    fail_msg("it has no exit");
    return AABB_EMPTY;
}

CHAMBER_TEST(is_won_with_aims_a_degree_off_and_longer_waits) {
    for (uint32_t seed = 1; seed <= CLUMSY_RUNS; seed++)
        assert_true(replay_wins(chamber->solution, seed));
}

CHAMBER_TEST(has_a_note_a_hint_a_sign_and_scenery) {
    const Level *level = chamber->level;
    FileData file = file_read(&chamber->arena, chamber->path, REPLAY_MAX_BYTES);
    assert_non_null(strstr(file.bytes, "\n  \"note\": \""));
    assert_string_not_equal(level_text(level, level->hint), "");
    assert_true(count_entities(level, ENTITY_SIGN) > 0);
    assert_true(count_entities(level, ENTITY_PROP) > 0);
}

CHAMBER_TEST(is_cheap_on_the_n64) {
    RomBudget fit = rom_budget_measure(chamber->level);
    assert_true(rom_budget_is_within(&fit));
    assert_in_range(chamber->level->face_count, 6, MOST_FACES);
}

/* An exit at the end of a passage shows by its mouth. */
CHAMBER_TEST(shows_its_goal_from_the_start) {
    const Game *game = game_start(&chamber->arena, chamber->level);
    Aabb exit = exit_of(chamber->level);
    float half_view = game->player_count == 1 ? HALF_VIEW : HALF_SPLIT_VIEW;
    vec3s centre = aabb_centre(exit), reach = vec_add(aabb_half_extents(exit), vec(3, 0, 3));
    for (int player = 0; player < game->player_count; player++) {
        Transform eye = player_eye(game, player);
        bool shows = false;
        for (int i = 0; i < 9 * 9 * 3; i++) {
            int across = i % 9 - 4, along = i / 9 % 9 - 4, up = i / 81 - 1;
            vec3s offset = vec_mul(reach, vec((float)across / 4, 0.8f * (float)up, (float)along / 4));
            vec3s way = vec_sub(vec_add(centre, offset), eye.origin);
            shows |= -vec_dot(vec_normalize(way), eye.basis.axis[AXIS_FACING]) > trig_cos(half_view) &&
                     !level_raycast(game->level, centre, offset, SURFACES_STOP_SIGHT).face &&
                     !level_raycast(game->level, eye.origin, way, SURFACES_STOP_SIGHT).face;
        }
        assert_true(shows);
    }
}

static bool sees_sign(const Game *game, int player, const EntityDef *sign) {
    Transform eye = player_eye(game, player);
    vec3s way = vec_sub(vec_along(sign->at, sign->facing, SIGN_CLEARANCE), eye.origin);
    vec3s seen = vec_normalize(way);
    float ahead = -vec_dot(seen, eye.basis.axis[AXIS_FACING]);
    float half_view = game->player_count == 1 ? HALF_VIEW : HALF_SPLIT_VIEW;
    return ahead > trig_cos(half_view) && -vec_dot(seen, sign->facing) > trig_cos(MOST_SIGN_SLANT) &&
           !level_raycast(game->level, eye.origin, way, SURFACES_STOP_SIGHT).face;
}

CHAMBER_TEST(shows_its_sign_from_the_start) {
    const Game *game = game_start(&chamber->arena, chamber->level);
    bool shows = false;
    FOR_EACH_ENTITY (game, id, ENTITY_SIGN)
        for (int player = 0; player < game->player_count; player++)
            shows |= sees_sign(game, player, &game->level->entities[id]);
    assert_true(shows);
}

CHAMBER_TEST(has_attempts_that_fail_in_the_way_that_they_expect) {
    FileList attempts = files_matching(&chamber->arena, REPLAYS "/attempts/%s-*.replay", chamber->name);
    assert_true(attempts.count > 0);
    for (int i = 0; i < attempts.count; i++)
        assert_false(replay_wins(attempts.paths[i], 0));
}

/* That two must reach the exit is no puzzle: whoever goes alone must not even get there. */
CHAMBER_TEST(lets_neither_of_two_players_out_alone) {
    FileList attempts = files_matching(&chamber->arena, REPLAYS "/attempts/%s-alone*.replay", chamber->name);
    assert_true(attempts.count > 0 || count_entities(chamber->level, ENTITY_PLAYER) == 1);
    Aabb exit = exit_of(chamber->level);
    for (int i = 0; i < attempts.count; i++) {
        Playback playback;
        playback_start(&playback, attempts.paths[i], 0);
        bool has_moved[MAX_PLAYERS] = {0};
        while (playback_step(&playback)) {
            for (int player = 0; player < playback.host.game->player_count; player++) {
                const Body *body = player_body(playback.host.game, player);
                has_moved[player] |= vec_length(body->velocity) > CROUCH_SPEED;
                assert_false(aabb_contains(&exit, body->position));
            }
        }
        playback_finish(&playback);
        assert_int_equal(has_moved[0] + has_moved[1], 1);
    }
}

/* Destroys a body part way through the solution. Returns whether the chamber could have done so. */
static bool destroy_during(Playback *playback, EntityId id, uint32_t tick) {
    while (playback->host.game->tick < tick && playback_step(playback))
        continue;
    Game *game = playback->host.game;
    if (!game->world.bodies[game->entities[id].body].present)
        return false;
    carry_destroy(game, game->entities[id].body, EVENT_DISSOLVED);
    return count_entities(game->level, ENTITY_WATER) + count_entities(game->level, ENTITY_FIZZLER) > 0;
}

CHAMBER_TEST(replaces_a_body_that_is_destroyed) {
    for (EntityId id = 0; id < chamber->level->entity_count; id++) {
        for (uint32_t tick = 100; tick < 2000 && is_carried_weight(&chamber->level->entities[id]);
             tick *= 4) {
            Playback playback;
            playback_start(&playback, chamber->solution, 0);
            Game *game = playback.host.game;
            const Body *body = &game->world.bodies[game->entities[id].body];
            bool can_happen = destroy_during(&playback, id, tick);
            for (int waited = 0; waited < RETURN_TICKS && !body->present; waited++)
                idle(game, 1);
            if (can_happen && !body->present)
                fail_msg("entities[%d], destroyed at tick %u, does not come back", id, tick);
            playback_finish(&playback);
        }
    }
}

/* Strands the body outside the level, and presses one switch. */
static bool switch_recalls(ChamberFixture *chamber, EntityId knob, EntityId id) {
    Game *game = game_start(&chamber->arena, chamber->level);
    BodyId body = game->entities[id].body;
    idle(game, RETURN_TICKS);
    world_put_body(&game->world, body, vec_add(game->level->bounds.max, vec(9, 99, 9)), QUAT_IDENTITY);
    switch_class.use(game, &game->entities[knob], &game->level->entities[knob]);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        idle(game, 1);
        if (game->world.bodies[body].present &&
            aabb_contains(&game->level->bounds, game->world.bodies[body].position))
            return true;
    }
    return false;
}

/* Everywhere that a player may get to, by following the solution and straying from it. */
static ReachableSet wander(ChamberFixture *chamber, Terrain *terrain) {
    Solution solution = solution_watch(chamber->solution);
    *terrain = terrain_survey(&chamber->arena, chamber->level, true);
    return reach_flood_from(&chamber->arena, terrain, 0, BY_FLING, solution.trail, solution.trail_count);
}

static bool has_recall(ChamberFixture *chamber, EntityId id) {
    Terrain terrain;
    ReachableSet reach = wander(chamber, &terrain);
    FOR_EACH_ENTITY (terrain.game, knob, ENTITY_SWITCH) {
        vec3s top = vec_along(entity_top(&chamber->level->entities[knob]),
                              chamber->level->entities[knob].mount, SOLE);
        if (reach_find(&reach, (Aabb){top, top}, USE_RANGE) >= 0 && switch_recalls(chamber, knob, id))
            return true;
    }
    return false;
}

/* By a switch within reach; or else a replay in mishaps/ throws it away, and wins all the same. */
CHAMBER_TEST(can_be_finished_after_a_body_is_left_out_of_reach) {
    FileList mishaps = files_matching(&chamber->arena, REPLAYS "/mishaps/%s-*.replay", chamber->name);
    for (int i = 0; i < mishaps.count; i++)
        assert_true(replay_wins(mishaps.paths[i], 0));
    for (EntityId id = 0; id < chamber->level->entity_count && mishaps.count == 0; id++)
        if (is_carried_weight(&chamber->level->entities[id]) && !has_recall(chamber, id))
            fail_msg("no switch calls entities[%d] back, and no replay in mishaps/ shows another way", id);
}

CHAMBER_TEST(has_no_dead_end) {
    Terrain terrain;
    ReachableSet reach = wander(chamber, &terrain);
    int trap = dead_end_find(&chamber->arena, &reach);
    if (trap < 0)
        return;
    reach_print(&reach, trap);
    fail_msg("there is no way on from there, and no way to die");
}

static bool reaches_waypoints(const ReachableSet *reach, const Solution *solution) {
    for (int i = 0; i < solution->waypoint_count; i++) {
        vec3s over = vec_along(solution->waypoints[i], VEC_UP, BODY_HALF_SIZE);
        if (reach_find(reach, aabb_around(over, vec_splat(BODY_HALF_SIZE)), USE_RANGE / 2) < 0)
            return false;
    }
    return true;
}

static void assert_no_way(ChamberFixture *chamber, const Solution *waypoints, bool opens_doors,
                          Technique technique) {
    Terrain terrain = terrain_survey(&chamber->arena, chamber->level, opens_doors);
    for (int player = 0; player < terrain.game->player_count; player++) {
        ReachableSet reach = reach_flood(&chamber->arena, &terrain, player, technique);
        int step = reach_find(&reach, exit_of(chamber->level), 0);
        if (step < 0 || !reaches_waypoints(&reach, waypoints))
            continue;
        reach_print(&reach, step);
        fail_msg("there is a cheap way, with the doors %s", opens_doors ? "opened" : "shut");
    }
}

/* The search gets a simpler technique than the solution takes. It must not find the exit while the devices
 * are at rest. If the solution flings or rides, it must not find the exit and all that opens it either. */
CHAMBER_TEST(has_no_cheap_way) {
    Solution solution = solution_watch(chamber->solution);
    Technique humbler = (Technique)int_max((int)solution.technique - 1, ON_FOOT);
    bool exit_is_gated = false;
    for (EntityId id = 0; id < chamber->level->entity_count; id++)
        exit_is_gated |=
            chamber->level->entities[id].type == ENTITY_EXIT && chamber->level->entities[id].when.count > 0;
    if (!exit_is_gated)
        assert_no_way(chamber, &(Solution){0}, false, solution.works_devices ? BY_FLING : humbler);
    if (solution.works_devices && solution.technique >= BY_FLING)
        assert_no_way(chamber, &solution, true, humbler);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_won_with_aims_a_degree_off_and_longer_waits),
        cmocka_unit_test(has_a_note_a_hint_a_sign_and_scenery),
        cmocka_unit_test(is_cheap_on_the_n64),
        cmocka_unit_test(shows_its_goal_from_the_start),
        cmocka_unit_test(shows_its_sign_from_the_start),
        cmocka_unit_test(has_attempts_that_fail_in_the_way_that_they_expect),
        cmocka_unit_test(lets_neither_of_two_players_out_alone),
        cmocka_unit_test(replaces_a_body_that_is_destroyed),
        cmocka_unit_test(can_be_finished_after_a_body_is_left_out_of_reach),
        cmocka_unit_test(has_no_dead_end),
        cmocka_unit_test(has_no_cheap_way),
    };
    return run_chamber_tests(tests, sizeof tests / sizeof *tests, argc, argv);
}
