/* Views through moving openings, at ticks and between them, against the ray caster. */
#include "gl/gl_fixture.h"

#include "game/systems/beam.h"
#include "scene/views/blended_game.h"

/* Blue rides on a car and orange turns on a vane. The player is shut away. */
#define WORKS(entities)                                                                                      \
    "{'format': 1, 'name': 'Works', 'rooms': [{'min': [0, 0, 0], 'max': [16, 7, 14]},"                       \
    " {'min': [20, 0, 0], 'max': [22, 2, 2]}], 'entities': [{'type': 'player', 'at': [21, 0, 1]},"           \
    "{'type': 'platform', 'id': 'car', 'keeps_portals': true, 'min': [1, 0.5, 1], 'max': [4, 4, 2], "        \
    "'path': [[9, 2, 1]], 'speed': 12},"                                                                     \
    "{'type': 'flap', 'id': 'vane', 'keeps_portals': true, 'min': [6, 1, 9], 'max': [9, 4.5, 9.3], "         \
    " 'hinge': [[7.5, 1.1, 9.15], [7.7, 4.4, 9.15]], 'angle': 300, 'speed': 5, 'when': 'go'},"               \
    "{'type': 'trigger', 'id': 'go', 'min': [14, 0, 12], 'max': [16, 1, 14]}, {'type': 'ball', 'at': [15, "  \
    "1.42, 13]},"                                                                                            \
    "{'type': 'portal', 'color': 'blue', 'on': 'car', 'at': [2.5, 2.2, 2], 'facing': 'south'},"              \
    "{'type': 'portal', 'color': 'orange', 'on': 'vane', 'at': [7.5, 2.7, 9], 'facing': 'north'}" entities   \
    "]}"

static Transform between(const Transform *from, const Transform *to, float blend) {
    return (Transform){
        quat_to_basis(quat_nlerp(quat_from_basis(&from->basis), quat_from_basis(&to->basis), blend)),
        vec_lerp(from->origin, to->origin, blend)};
}

/* Makes `still` a game that stands where the bodies of `game` are at `blend`, with each opening as it lies on
 * its panel. */
static void freeze(Game *still, const Game *game, float blend) {
    game_copy(still, game);
    World *world = &still->world;
    for (Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        const Transform before = body_previous_pose(body), now = body_pose(body),
                        pose = between(&before, &now, blend);
        body->position = body->previous_position = pose.origin;
        body->rotation = quat_from_basis(&pose.basis);
        for (Opening *opening = world->openings; opening < world->openings + world->opening_count;
             opening++) {
            if (opening->carrier == body - world->bodies) {
                const Transform on_panel = transform_relative(&now, &opening->pose);
                opening->pose = transform_compose(&pose, &on_panel);
            }
        }
    }
}

TEST(views_through_sliding_and_turning_portals_show_what_rays_find_between_ticks) {
    SceneFixture fixture;
    gl_fixture_open(&fixture, WORKS(", {'type': 'cube', 'id': 'cube', 'at': [14, 0.4, 2]}"));
    Game *still = game_start(&fixture.arena, fixture.level);
    Random random = random_seed(1);
    Verdict total = {0};
    for (int trial = 0; trial < 24; trial++) {
        for (int tick = 0; tick < 3; tick++)
            fixture_tick(&fixture, (PlayerInput){0});
        /* The cube is half way through, and keeps pace with the car. */
        const Opening *blue = &fixture.game->world.openings[PORTAL_BLUE];
        fixture_put(&fixture, "cube", transform_apply(&blue->pose, vec(0, 0.3f, 0.2f)), quat_from_yaw(25));
        fixture.game->world.bodies[fixture_body(&fixture, "cube")].velocity =
            fixture.game->world.bodies[blue->carrier].velocity;
        fixture_tick(&fixture, (PlayerInput){0});

        fixture.request.blend = trial % 4 == 0 ? 1 : random_between(&random, 0, 1);
        freeze(still, fixture.game, fixture.request.blend);
        const Transform *pose = &still->world.openings[trial % 2].pose;
        const vec3s eye = transform_apply(pose, random_point(&random, vec(-0.9f, -1, 1), vec(0.9f, 1, 3)));
        fixture_aim_camera(&fixture, eye, pose->origin);
        const Verdict verdict = compare_with_caster_of(&fixture, still);
        assert_true(verdict.wrong <= MAX_CRACKS && verdict.escaped == 0);
        total.through += verdict.through;
        total.duplicates += verdict.duplicates;
    }
    assert_true(total.through > 24 * 1000 && total.duplicates > 24 * 50);

    /* The openings as they are at the tick would not have passed. */
    fixture.request.blend = 0;
    fixture_aim_camera(&fixture, transform_apply(&still->world.openings[0].pose, vec(0, 0, 3)),
                       still->world.openings[0].pose.origin);
    const Caster *caster = caster_create(&fixture.arena, fixture.game, &assets_fine);
    const Transform *camera = &fixture.request.viewers[0].camera;
    const Photo photo = {capture_fixture(&fixture.arena, &fixture, SHADING_POSITION).pixels,
                         160,
                         90,
                         camera->origin,
                         basis_to_angles(&camera->basis),
                         DEFAULT_FIELD_OF_VIEW,
                         fixture.budget.depth};
    assert_true(caster_compare(caster, &photo, (Tolerance){1, 0.3f, 0.0015f}).wrong > 100);
    fixture_close(&fixture);
}

TEST(a_beam_between_ticks_is_where_one_traced_through_the_blended_openings_would_be) {
    SceneFixture fixture;
    fixture_open(&fixture,
                 WORKS(", {'type': 'tractor', 'id': 'beam', 'at': [7.6, 2.7, 6], 'facing': 'south'}"));
    const EntityId id = level_find_entity(fixture.level, "beam");
    BlendedGame *blended = blended_game_create(&fixture.arena, fixture.game);
    Entity traced = {.active = true, .beam = beam_create(&fixture.arena, 8)};
    for (int tick = 0; tick < 20; tick++) {
        fixture_tick(&fixture, (PlayerInput){0});
        const Game *game = blended_game_at(blended, fixture.game, 0.3f);
        beam_trace_from_emitter(&game->world, &traced, &fixture.level->entities[id]);
        const BeamPiece *drawn = game->entities[id].beam->pieces, *expected = traced.beam->pieces;
        assert_true(traced.beam->count >= 2);
        assert_vec_near(drawn[0].to, expected[0].to, 1e-3f);
        assert_vec_near(drawn[1].from, expected[1].from, 1e-3f);
        assert_vec_near(beam_piece_direction(&drawn[1]), beam_piece_direction(&expected[1]), 1e-4f);
    }
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_through_sliding_and_turning_portals_show_what_rays_find_between_ticks),
        cmocka_unit_test(a_beam_between_ticks_is_where_one_traced_through_the_blended_openings_would_be),
    };
    return cmocka_run_group_tests(tests, gl_fixture_start, gl_fixture_stop);
}
