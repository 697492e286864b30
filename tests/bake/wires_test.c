/* The routes of wires, and the signals that they show. */
#include "visuals/visuals_fixture.h"

#define HALL "'rooms': [{'min': [0, 0, 0], 'max': [20, 4, 10]}]"
#define PLAYER "'entities': [{'type': 'player', 'at': [1, 0, 1]}"
#define BUTTON ", {'type': 'floor_button', 'id': 'button', 'at': [3, 0, 5]}"
#define DOOR(when) ", {'type': 'door', 'at': [17, 0, 5], 'facing': 'west', 'when': " when "}"

/* A wire stops up to this far short of what it drives. */
#define SHORTFALL 0.8f

/* Each strip must lie on masonry. Returns the length of a signal's longest wire. */
static float wire_length(const Baked *baked, const char *id) {
    float dots = 0;
    FOR_EACH_POLYGON(visit, baked, MATERIAL_WIRE) {
        vec3s normal = baked->level->faces[visit.face].plane.normal,
              middle = points_mean(visit.polygon.points, 4);
        assert_non_null(level_raycast(baked->level, vec_along(middle, normal, 0.005f),
                                      vec_scale(normal, -0.01f), SURFACES_STOP_SIGHT)
                            .face);
        for (int i = 0; i < 4 && visit.chunk->signal == level_find_entity(baked->level, id); i++)
            dots = float_max(dots, visit.vertices[i].u);
    }
    return dots * WIRE_DOT_SPACING;
}

static Aabb wire_bounds(const Baked *baked) {
    Aabb bounds = AABB_EMPTY;
    FOR_EACH_POLYGON(visit, baked, MATERIAL_WIRE) {
        bounds = aabb_union(bounds, aabb_of_points(visit.polygon.points, 4));
    }
    return bounds;
}

TEST(a_wire_runs_straight_over_an_open_floor) {
    Baked baked = bake(HALL ", " PLAYER BUTTON DOOR("'button'") "]");
    assert_between(wire_length(&baked, "button"), 14 - SHORTFALL - 0.25f, 14);
    assert_vec_near(aabb_half_extents(wire_bounds(&baked)), vec(7, 0, 0.2f), 0.4f);
    arena_release(&baked.arena);
}

TEST(catchers_relays_and_sockets_have_wires_and_so_has_what_reverses_a_tractor) {
    Baked baked =
        bake(HALL ", " PLAYER ", {'type': 'catcher', 'id': 'catcher', 'at': [0, 2, 3], 'facing': 'east'}"
                  ", {'type': 'relay', 'id': 'relay', 'at': [3, 0.5, 5]}"
                  ", {'type': 'pellet_socket', 'id': 'socket', 'at': [3, 2, 10], 'facing': 'north'}"
                  ", {'type': 'tractor', 'at': [17, 0, 5], 'facing': 'up', 'when': ['catcher', 'relay'], "
                  "'reverse_when': 'socket'}]");
    const char *ids[] = {"catcher", "relay", "socket"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        assert_at_least(wire_length(&baked, ids[i]), 14 - SHORTFALL - 0.25f);
    arena_release(&baked.arena);
}

TEST(a_wire_can_be_hidden_and_a_gauge_splits_one_in_two) {
    Baked baked =
        bake(HALL ", " PLAYER BUTTON
                  ", {'type': 'all', 'id': 'secret', 'when': 'button', 'wire': false}" DOOR("'secret'") "]");
    assert_near(wire_length(&baked, "button") + wire_length(&baked, "secret"), 0, 0);
    arena_release(&baked.arena);
    baked = bake(
        HALL ", " PLAYER BUTTON
             ", {'type': 'toggle', 'id': 'gauge', 'when': 'button', 'at': [3, 2, 0]}" DOOR("'gauge'") "]");
    assert_between(wire_length(&baked, "button"), 5 + 2 - SHORTFALL - 0.25f, 5 + 2);
    assert_at_least(wire_length(&baked, "gauge"), 14);
    arena_release(&baked.arena);
}

TEST(a_wire_climbs_over_a_wall_that_spans_the_room) {
    Baked baked = bake(
        HALL ", 'solids': [{'min': [9, 0, 0], 'max': [10, 2, 10]}], " PLAYER BUTTON DOOR("'button'") "]");
    assert_between(wire_length(&baked, "button"), 18 - SHORTFALL - 0.25f, 18);
    assert_near(wire_bounds(&baked).max.y, 2, 1e-3f);
    arena_release(&baked.arena);
}

TEST(a_wire_follows_a_ramp) {
    Baked baked = bake(HALL ", 'solids': [{'points': [[6, 0, 0], [6, 0, 10], [10, 3, 0], [10, 3, 10], [14, "
                            "0, 0], [14, 0, 10]]}], " PLAYER BUTTON DOOR("'button'") "]");
    assert_between(wire_length(&baked, "button"), 14 - SHORTFALL, 14 - 8 + 2 * 5);
    assert_near(wire_bounds(&baked).max.y, 3, 1e-3f);
    arena_release(&baked.arena);
}

TEST(a_wire_goes_round_water) {
    Baked baked = bake(
        "'rooms': [{'min': [0, 0, 0], 'max': [20, 4, 10]}, {'min': [8, -1, 2], 'max': [12, 0, 8]}], " PLAYER
            BUTTON ", {'type': 'water', 'min': [8, -1, 2], 'max': [12, -0.3, 8]}" DOOR("'button'") "]");
    assert_at_least(wire_length(&baked, "button"), 14);
    assert_at_least(wire_bounds(&baked).min.y, -0.5f);
    arena_release(&baked.arena);
}

TEST(a_dropper_in_the_open_air_is_wired_to_the_floor_under_it) {
    Baked baked = bake("'rooms': [{'min': [0, 0, 0], 'max': [20, 9, 10], 'ceiling': 'sky'}], " PLAYER BUTTON
                       ", {'type': 'cube', 'id': 'cube'}, {'type': 'dropper', 'at': [13, 7, 5], 'drops': "
                       "'cube', 'when': 'button'}]");
    assert_vec_near(wire_bounds(&baked).max, vec(13, 0, 5.4f), SHORTFALL);
    arena_release(&baked.arena);
}

TEST(each_input_of_an_any_has_a_wire_of_its_own) {
    Baked baked =
        bake(HALL ", " PLAYER BUTTON ", {'type': 'floor_button', 'id': 'other', 'at': [10, 0, 5]}"
                  ", {'type': 'any', 'id': 'either', 'when': ['button', 'other']}" DOOR("'either'") "]");
    assert_between(wire_length(&baked, "button"), 13, 16);
    assert_between(wire_length(&baked, "other"), 6, 9);
    assert_near(wire_length(&baked, "either"), 0, 0);
    arena_release(&baked.arena);
}

TEST(a_latch_keeps_its_wire_gold_past_its_mark_and_a_cycle_of_gates_ends) {
    Baked baked = bake(HALL ", " PLAYER BUTTON ", {'type': 'any', 'id': 'loop', 'when': ['button', 'held']}"
                            ", {'type': 'latch', 'id': 'held', 'when': 'loop'}" DOOR("'held'") "]");
    assert_between(wire_length(&baked, "held"), 12.9f, 14);
    assert_between(wire_length(&baked, "button"), 1, 2);
    arena_release(&baked.arena);
}

TEST(rooms_that_share_no_surface_get_no_wire) {
    Baked baked = bake(
        "'rooms': [{'min': [0, 0, 0], 'max': [8, 4, 10]}, {'min': [12, 0, 0], 'max': [20, 4, 10]}], " PLAYER
            BUTTON DOOR("'button'") "]");
    assert_near(area_of(&baked, MATERIAL_WIRE), 0, 0);
    arena_release(&baked.arena);
}

#define CUBE_ON_BUTTON ", {'type': 'cube', 'at': [3, 0.7, 5]}"

/* Whether the beads that cross `x` are gold. There must be some. */
static bool is_gold_at(const VisualsFixture *fixture, float x) {
    int count = 0, gold = 0;
    FOR_EACH_POLYGON(visit, &fixture->baked, MATERIAL_WIRE) {
        Aabb box = aabb_of_points(visit.polygon.points, visit.polygon.count);
        if (box.min.x < x && box.max.x > x) {
            count++;
            gold += frame_wire_is_lit(fixture->frame, visit.chunk->signal, visit.chunk->is_negated);
        }
    }
    assert_true(count > 0);
    return gold > 0;
}

/* The plates of marks and ducts, which never change colour. */
static Aabb plate_bounds(const Baked *baked, bool wants_red) {
    Aabb bounds = AABB_EMPTY;
    FOR_EACH_POLYGON(visit, baked, MATERIAL_WIRE) {
        if (visit.chunk->signal == ENTITY_NONE && (rgba_color(visit.vertices->color).x > 0.5f) == wants_red)
            bounds = aabb_union(bounds, aabb_of_points(visit.polygon.points, visit.polygon.count));
    }
    return bounds;
}

#define GATE(type, when) ", {'type': '" type "', 'id': 'gate', 'when': '" when "'"
#define TIMER(when) GATE("timer", when) ", 'seconds': 0.2}"

TEST(a_wire_shows_its_button_at_one_end_and_what_the_door_gets_at_the_other) {
    static const struct {
        const char *entities;
        bool is_inverted;
    } circuits[] = {
        {DOOR("'button'"), false},
        {DOOR("'!button'"), true},
        {TIMER("button") DOOR("'gate'"), false},
        {TIMER("!button") DOOR("'gate'"), true},
        {TIMER("button") DOOR("'!gate'"), true},
        {TIMER("!button") DOOR("'!gate'"), false},
        {GATE("any", "!button") "}" DOOR("'gate'"), true},
        {GATE("any", "!button") "}" DOOR("'!gate'"), false},
        {GATE("latch", "button") "}" DOOR("'!gate'"), true},
    };
    for (int i = 0; i < 2 * COUNT_OF(circuits); i++) {
        bool is_pressed = i % 2, is_inverted = circuits[i / 2].is_inverted;
        char keys[1000];
        snprintf(keys, sizeof keys, HALL ", " PLAYER BUTTON "%s%s]", circuits[i / 2].entities,
                 is_pressed ? CUBE_ON_BUTTON : "");
        VisualsFixture fixture;
        fixture_start(&fixture, keys, false);
        fixture_play(&fixture, (PlayerInput){0}, 60);
        assert_int_equal(is_gold_at(&fixture, 4.1f), is_pressed);
        assert_int_equal(is_gold_at(&fixture, 15.1f), is_pressed != is_inverted);
        Aabb mark = plate_bounds(&fixture.baked, true);
        assert_int_equal(mark.min.x < mark.max.x, is_inverted);
        arena_release(&fixture.baked.arena);
    }
}

TEST(a_button_that_also_feeds_a_timer_has_a_wire_for_each_way) {
    Baked baked = bake(HALL ", " PLAYER BUTTON TIMER(
        "button") ", {'type': 'any', 'id': 'either', 'when': ['button', 'gate']}" DOOR("'either'") "]");
    assert_at_least(wire_length(&baked, "button"), 12.9f);
    assert_at_least(wire_length(&baked, "gate"), 12.9f);
    arena_release(&baked.arena);
}

TEST(a_wire_passes_another_door_in_a_duct_at_its_side) {
    Baked baked =
        bake("'rooms': [{'min': [0, 0, 4], 'max': [20, 3, 6]}], 'entities': [{'type': 'player', 'at': [1, 0, "
             "5]}" BUTTON ", {'type': 'door', 'at': [10, 0, 5], 'facing': 'west'}" DOOR("'button'") "]");
    Aabb duct = plate_bounds(&baked, false);
    assert_true(duct.min.x < 9 && duct.max.x > 11 && duct.max.x < 13);
    assert_true(duct.min.z > 5.5f || duct.max.z < 4.5f);
    arena_release(&baked.arena);
}

TEST(a_wire_has_a_duct_where_the_passage_is_wider_than_the_door) {
    Baked baked = bake(
        "'rooms': [{'min': [0, 0, 3.5], 'max': [20, 3, 6.5]}], 'entities': [{'type': 'player', 'at': [1, 0, "
        "5]}" BUTTON ", {'type': 'door', 'at': [10, 0, 5], 'facing': 'west'}" DOOR("'button'") "]");
    Aabb duct = plate_bounds(&baked, false);
    assert_true(duct.min.x < 9 && duct.max.x > 11 && duct.max.x < 13);
    arena_release(&baked.arena);
}

TEST(wires_with_no_route_leave_the_search_budget_to_one_that_has_one) {
    char keys[4000] =
        "'rooms': [{'min': [0, 0, 0], 'max': [20, 4, 10]}, {'min': [0, 0, 20], 'max': [90, 4, 110]}], " PLAYER
            BUTTON ", {'type': 'floor_button', 'id': 'sealed', 'at': [40, 0, 60]}";
    for (int i = 0; i < 12; i++)
        snprintf(keys + strlen(keys), sizeof keys - strlen(keys),
                 ", {'type': 'fizzler', 'min': [%d, 0, 0], 'max': [%d.1, 1, 1], 'when': 'sealed'}", 4 + i,
                 4 + i);
    snprintf(keys + strlen(keys), sizeof keys - strlen(keys), DOOR("'button'") "]");
    Baked baked = bake(keys);
    assert_at_least(wire_length(&baked, "button"), 12.9f);
    assert_int_equal(bake_unlit(&baked.arena, baked.level, NULL).wires.count, 0);
    arena_release(&baked.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wire_runs_straight_over_an_open_floor),
        cmocka_unit_test(catchers_relays_and_sockets_have_wires_and_so_has_what_reverses_a_tractor),
        cmocka_unit_test(a_wire_can_be_hidden_and_a_gauge_splits_one_in_two),
        cmocka_unit_test(a_wire_climbs_over_a_wall_that_spans_the_room),
        cmocka_unit_test(a_wire_follows_a_ramp),
        cmocka_unit_test(a_wire_goes_round_water),
        cmocka_unit_test(a_dropper_in_the_open_air_is_wired_to_the_floor_under_it),
        cmocka_unit_test(each_input_of_an_any_has_a_wire_of_its_own),
        cmocka_unit_test(a_latch_keeps_its_wire_gold_past_its_mark_and_a_cycle_of_gates_ends),
        cmocka_unit_test(rooms_that_share_no_surface_get_no_wire),
        cmocka_unit_test(a_wire_shows_its_button_at_one_end_and_what_the_door_gets_at_the_other),
        cmocka_unit_test(a_button_that_also_feeds_a_timer_has_a_wire_for_each_way),
        cmocka_unit_test(a_wire_passes_another_door_in_a_duct_at_its_side),
        cmocka_unit_test(a_wire_has_a_duct_where_the_passage_is_wider_than_the_door),
        cmocka_unit_test(wires_with_no_route_leave_the_search_budget_to_one_that_has_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
