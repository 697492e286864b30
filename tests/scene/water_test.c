/* What the scene makes of basins. */
#include "replay/soak/bot.h"
#include "scene/scene_fixture.h"
#include "scene/water/shoreline.h"

/* Two pits of 4 x 4 m, the first full and with a pillar in it. */
#define PITS                                                                                                 \
    "{'format': 1, 'name': 'Pits', 'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 6]},"                         \
    " {'min': [0, -3, 0], 'max': [4, 0, 4]}, {'min': [6, -3, 0], 'max': [10, 0, 4]}],"                       \
    " 'solids': [{'min': [3, -3, 3], 'max': [3.5, 0, 3.5]}], 'entities': [{'type': 'player', 'at': [5, 0, "  \
    "5]},"                                                                                                   \
    " {'type': 'basin', 'min': [0, -3, 0], 'max': [4, 0, 4], 'depth': 2.5, 'spring': true},"                 \
    " {'type': 'basin', 'min': [6, -3, 0], 'max': [10, 0, 4], 'mark': 2, 'tide': 1, 'when': 'knob'},"        \
    " {'type': 'switch', 'id': 'knob', 'at': [9, 0, 5.5], 'seconds': 2},"                                    \
    " {'type': 'platform', 'mode': 'float', 'min': [8, -3, 0], 'max': [10, -2.4, 2]},"                       \
    " {'type': 'cube', 'at': [1, 0, 3]}, {'type': 'ball', 'at': [7, 0, 3]}]}"

static float total_length(const ShoreEdge *edges, int count) {
    float length = 0;
    for (int i = 0; i < count; i++)
        length += vec_distance(edges[i].from, edges[i].to);
    return length;
}

TEST(a_shoreline_runs_round_walls_and_pillars_with_the_water_on_its_left_and_a_gap_at_a_portal) {
    SceneFixture fixture;
    fixture_open(&fixture, PITS);
    const Aabb box = fixture.game->water.basins[0].def->box;
    ShoreEdge edges[16];
    int count = shoreline_of_walls(fixture.level, &fixture.game->world, box, -0.5f, edges, COUNT_OF(edges));
    assert_int_equal(count, 8);
    assert_near(total_length(edges, count), 16 + 2, 1e-3f);
    for (const ShoreEdge *edge = edges; edge < edges + count; edge++) {
        const vec3s left = vec_scale(vec_normalize(vec_cross(VEC_UP, vec_sub(edge->to, edge->from))), 0.1f);
        const vec3s wet = vec_add(vec_lerp(edge->from, edge->to, 0.5f), left);
        assert_non_null(level_raycast(fixture.level, wet, vec_scale(left, -2), SURFACES_STOP_SHOTS).face);
    }
    fixture_link(&fixture, 0, flat_pose(vec(2, -0.5f, 0), vec(0, 0, 1)),
                 flat_pose(vec(5, 2, 6), vec(0, 0, -1)));
    count = shoreline_of_walls(fixture.level, &fixture.game->world, box, -0.5f, edges, COUNT_OF(edges));
    assert_near(total_length(edges, count), 16 + 2 - 2 * PORTAL_HALF_WIDTH, 1e-3f);
    fixture_close(&fixture);
}

static const RenderItem *find_jet(const Frame *frame) {
    for (int i = 0; i < frame->render_list.count; i++)
        if (frame->render_list.items[i].kind == ITEM_DYNAMIC_MESH &&
            frame->render_list.items[i].pattern == PATTERN_JET)
            return &frame->render_list.items[i];
    return NULL;
}

static Aabb bounds_of(const RenderItem *item) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < item->dynamic_mesh->vertex_count; i++)
        bounds = aabb_include(bounds, vec_add(item->pose.origin, item->dynamic_mesh->vertices[i].position));
    return bounds;
}

TEST(a_jet_is_drawn_from_its_portal_to_the_water_and_falls_away_once_it_is_cut_off) {
    const SceneBudget budgets[] = {budget_default(), budget_small()};
    for (int i = 0; i < COUNT_OF(budgets); i++) {
        SceneFixture fixture;
        fixture_open(&fixture, PITS);
        fixture_set_budget(&fixture, budgets[i]);
        const Transform drain = flat_pose(vec(1, -3, 2), VEC_UP);
        fixture_link(&fixture, 0, drain, flat_pose(vec(1, 5, 2), VEC_DOWN));
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++)
            fixture_tick(&fixture, (PlayerInput){0});
        assert_near(bounds_of(find_jet(fixture_plan(&fixture))).max.y, 5, 0.05f);
        assert_near(bounds_of(find_jet(fixture_plan(&fixture))).min.y, -0.5f, 0.05f);

        world_place_opening(&fixture.game->world, PORTAL_ORANGE, NULL);
        for (int tick = 0; tick < 12; tick++)
            fixture_tick(&fixture, (PlayerInput){0});
        assert_between(bounds_of(find_jet(fixture_plan(&fixture))).max.y, 2.8f, 3.4f);
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++)
            fixture_tick(&fixture, (PlayerInput){0});
        assert_null(find_jet(fixture_plan(&fixture)));
        fixture_close(&fixture);
    }
}

/* The fixture traps as the N64 does. */
TEST(every_frame_of_a_bot_at_play_in_water_can_be_planned_for_both_backends) {
    const SceneBudget budgets[] = {budget_default(), budget_small()};
    for (int i = 0; i < COUNT_OF(budgets); i++) {
        SceneFixture fixture;
        fixture_open(&fixture, PITS);
        fixture_set_budget(&fixture, budgets[i]);
        fixture.request.depth = 1;
        Bot bot = bot_start(3);
        int frames_with_jets = 0;
        for (int tick = 0; tick < 40 * TICKS_PER_SECOND; tick++) {
            fixture_tick(&fixture, bot_think(&bot, fixture.game, 0));
            const Frame *frame = tick % 5 == 0 ? fixture_plan(&fixture) : NULL;
            const RenderItem *jet = frame ? find_jet(frame) : NULL;
            frames_with_jets += jet != NULL;
            if (jet && budgets[i].lod.is_coarse)
                assert_in_range(jet->dynamic_mesh->vertex_count, 8, DYNAMIC_MESH_SMALL_VERTICES);
        }
        assert_true(frames_with_jets > 0);
        fixture_close(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_shoreline_runs_round_walls_and_pillars_with_the_water_on_its_left_and_a_gap_at_a_portal),
        cmocka_unit_test(a_jet_is_drawn_from_its_portal_to_the_water_and_falls_away_once_it_is_cut_off),
        cmocka_unit_test(every_frame_of_a_bot_at_play_in_water_can_be_planned_for_both_backends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
