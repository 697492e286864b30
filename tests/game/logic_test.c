/* Gates, counters and delays, and every recipe of the manual against its own chart. */
#include <stdlib.h>
#include <string.h>

#include "game/game.h"
#include "game/game_fixture.h"
#include "game/serialize/snapshot.h"

#define INPUT(id, x) "{'type': 'switch', 'id': '" id "', 'at': [" x ", 0, 18]},"
#define BENCH HALL_WITH PLAYER_AT("2, 0, 10") INPUT("a", "2") INPUT("b", "4") INPUT("c", "6")

#define COLUMN_TICKS (TICKS_PER_SECOND / 2)

static bool is_on(GameFixture *fixture, const char *id) {
    return fixture_entity(fixture, id)->on;
}

/* Holds a switch on for the next `ticks`, as a press would. */
static void hold(GameFixture *fixture, const char *id, int ticks) {
    fixture_entity(fixture, id)->countdown.ticks_left = ticks;
}

/* The row of a chart for one signal, or NULL. */
static const char *chart_row(const char *chart, const char *id) {
    char label[8];
    (void)snprintf(label, sizeof label, "\n%-5s", id);
    const char *row = strstr(chart, label);
    return row ? row + strlen(label) : NULL;
}

static void follow_chart(GameFixture *fixture, const char *entities, const char *chart) {
    static const char *const inputs[] = {"a", "b", "c"};
    const char *out = chart_row(chart, "out");
    assert_non_null(out);
    fixture_start(fixture, BENCH "%s]", entities);
    for (int column = 0; out[column] != '\n'; column++) {
        for (int i = 0; i < COUNT_OF(inputs); i++)
            if (chart_row(chart, inputs[i]) && chart_row(chart, inputs[i])[column] == '#')
                hold(fixture, inputs[i], COLUMN_TICKS);
        fixture_run(fixture, COLUMN_TICKS / 2);
        if (is_on(fixture, "out") != (out[column] == '#'))
            fail_msg("column %d of this recipe is wrong:\n%s%s", column + 1, entities, chart);
        fixture_run(fixture, COLUMN_TICKS / 2);
    }
}

/* Ends the fenced block that starts at `start`, and returns what follows it. */
static char *end_block(char *start) {
    char *fence = strstr(start, "```");
    assert_non_null(fence);
    *fence = 0;
    return fence + 3;
}

FIXTURE_TEST(every_recipe_in_the_manual_follows_its_chart) {
    static char page[1 << 15];
    FILE *file = fopen(POSTERN_SOURCE_DIR "/docs/logic.md", "rb");
    assert_non_null(file);
    assert_true(fread(page, 1, sizeof page - 1, file) < sizeof page - 1);
    (void)fclose(file);
    int headings = 0, recipes = 0;
    for (const char *at = page; (at = strstr(at + 1, "\n### "));)
        headings++;
    for (char *at = page; (at = strstr(at, "```json")); recipes++) {
        char *entities = at + strlen("```json"), *chart = end_block(end_block(entities));
        at = end_block(chart);
        follow_chart(fixture, entities, chart);
    }
    assert_true(recipes > 0);
    assert_int_equal(recipes, headings);
}

FIXTURE_TEST(xor_is_on_for_an_odd_number_of_terms_and_all_for_every_one) {
    fixture_start(fixture, BENCH "{'type': 'xor', 'id': 'odd', 'when': ['a', 'b', '!c']},"
                                 "{'type': 'all', 'id': 'every', 'when': ['a', 'b', '!c']}]");
    for (int bits = 0; bits < 8; bits++) {
        hold(fixture, "a", bits & 1);
        hold(fixture, "b", bits >> 1 & 1);
        hold(fixture, "c", !(bits >> 2));
        fixture_run(fixture, 1);
        assert_int_equal(is_on(fixture, "odd"), (bits ^ bits >> 1 ^ bits >> 2) & 1);
        assert_int_equal(is_on(fixture, "every"), bits == 7);
    }
}

static bool pattern_at(int tick) {
    return tick > 0 && tick < 200 && tick * tick % 7 < 2;
}

FIXTURE_TEST(a_delay_repeats_every_tick_of_its_input_through_a_save_and_a_copy) {
    enum { LATE = 75 };
    static uint8_t saved[1 << 14];
    fixture_start(fixture, BENCH "{'type': 'delay', 'id': 'late', 'when': 'a', 'seconds': 1.25}]");
    for (int tick = 1; tick < 300; tick++) {
        hold(fixture, "a", pattern_at(tick));
        fixture_run(fixture, 1);
        assert_int_equal(is_on(fixture, "late"), pattern_at(tick - LATE));
        if (tick % 100 != 0)
            continue;
        Game *other = game_start(&fixture->arena, fixture->game->level);
        Game *blank = game_start(&fixture->arena, fixture->game->level);
        assert_null(snapshot_restore(other, saved, snapshot_write(fixture->game, saved, sizeof saved)));
        game_copy(fixture->game, blank);
        game_copy(fixture->game, other);
    }
}

FIXTURE_TEST(a_delay_counts_down_to_its_next_change) {
    fixture_start(fixture, BENCH "{'type': 'delay', 'id': 'late', 'when': 'a', 'seconds': 1}]");
    const int *ticks_left = &fixture_entity(fixture, "late")->countdown.ticks_left;
    hold(fixture, "a", 20);
    fixture_run(fixture, 11);
    assert_int_equal(*ticks_left, 50);
    fixture_run(fixture, 50);
    assert_true(is_on(fixture, "late"));
    assert_int_equal(*ticks_left, 20);
    fixture_run(fixture, 20);
    assert_false(is_on(fixture, "late"));
    assert_int_equal(*ticks_left, 0);
}

FIXTURE_TEST(logic_hears_each_lap_of_a_cube_that_falls_through_portals) {
    fixture_start(
        fixture,
        BENCH PORTAL("blue", "10, 0, 5", "up") PORTAL("orange", "10, 10, 5", "down") CUBE(
            "cube", "10, 8, 5") "{'type': 'trigger', 'id': 'hoop', 'min': [8, 4, 3], 'max': [12, 5, 7]},"
                                "{'type': 'counter', 'id': 'five', 'when': 'hoop', 'count': 5},"
                                "{'type': 'toggle', 'id': 'odd', 'when': 'hoop'},"
                                "{'type': 'delay', 'id': 'late', 'when': 'odd', 'seconds': 0.02},"
                                "{'type': 'xor', 'id': 'changing', 'when': ['odd', 'late']},"
                                "{'type': 'all', 'id': 'both', 'when': ['five', 'odd']},"
                                "{'type': 'counter', 'id': 'changes', 'when': 'changing', 'count': 100}]");
    for (int laps = 1; laps <= 8; laps++) {
        fixture_run_until_crossed(fixture, fixture_body(fixture, "cube"));
        assert_int_equal(is_on(fixture, "five"), laps >= 5);
        assert_int_equal(is_on(fixture, "odd"), laps % 2);
        assert_int_equal(is_on(fixture, "both"), laps >= 5 && laps % 2);
        assert_int_equal(fixture_entity(fixture, "changes")->counter.tally, laps);
    }
}

FIXTURE_TEST(a_gauge_keeps_portals_off_its_wall) {
    fixture_start(fixture, BENCH "{'type': 'toggle', 'id': 't', 'when': 'a', 'at': [10, 1.5, 0]}]");
    assert_true(fixture_fire(fixture, PORTAL_BLUE, vec(11, 1.5f, 0)));
    assert_near(fixture_portal(fixture, PORTAL_BLUE)->pose.origin.x, 10 + GAUGE_RADIUS + PORTAL_HALF_WIDTH,
                0.005f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(every_recipe_in_the_manual_follows_its_chart),
        FIXTURE_ROW(xor_is_on_for_an_odd_number_of_terms_and_all_for_every_one),
        FIXTURE_ROW(a_delay_repeats_every_tick_of_its_input_through_a_save_and_a_copy),
        FIXTURE_ROW(a_delay_counts_down_to_its_next_change),
        FIXTURE_ROW(logic_hears_each_lap_of_a_cube_that_falls_through_portals),
        FIXTURE_ROW(a_gauge_keeps_portals_off_its_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
