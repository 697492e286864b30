/* Pickups, checkpoints and speeches in the simulation. */
#include "base/text/short_string.h"
#include "game/game_fixture.h"
#include "game/player/player.h"
#include "game/serialize/snapshot.h"
#include "game/systems/speech.h"

#define UNARMED "{'type': 'player', 'at': [10, 0, 10], 'gun': 'none'},"
#define PICKUP(id, at, gun) "{'type': 'pickup', 'id': '" id "', 'at': [" at "], 'gun': '" gun "'},"
#define SPEECH(id, text, keys) "{'type': 'speech', 'id': '" id "', 'text': '" text "'" keys "},"
#define STRIP(type, id, north, south)                                                                        \
    "{'type': '" type "', 'id': '" id "', 'min': [0, 0, " north "], 'max': [20, 3, " south "]},"

static StringView save(GameFixture *fixture, Arena *arena) {
    size_t size = snapshot_write(fixture->game, NULL, 0);
    char *bytes = arena_allocate(arena, size, 1);
    snapshot_write(fixture->game, bytes, size);
    return (StringView){bytes, size};
}

static void restore(GameFixture *fixture, StringView saved) {
    assert_null(snapshot_restore(fixture->game, saved.bytes, saved.size));
    fixture_restart_inspection(fixture);
}

FIXTURE_TEST(each_pickup_adds_its_portals_and_a_save_or_a_teleport_keeps_them) {
    fixture_start(fixture,
                  HALL_WITH UNARMED PICKUP("a", "10, 0, 7", "orange") PICKUP("b", "10, 1.5, 4", "blue") "]");
    StringView before = save(fixture, &fixture->arena);
    assert_false(fixture_fire(fixture, PORTAL_ORANGE, vec(0, 2, 10)));
    fixture_walk(fixture, 10, 7);
    assert_true(fixture_entity(fixture, "a")->on && !fixture_entity(fixture, "b")->on);
    assert_true(fixture_fire(fixture, PORTAL_ORANGE, vec(0, 2, 10)));
    assert_false(fixture_fire(fixture, PORTAL_BLUE, vec(20, 2, 10)));
    fixture_walk(fixture, 10, 4);
    assert_true(player_teleport(fixture->game, 0, &(TeleportTarget){{5000, 0, 5000}}));
    assert_int_equal(fixture->player->gun, GUN_BOTH);
    StringView after = save(fixture, &fixture->arena);
    restore(fixture, before);
    assert_int_equal(fixture->player->gun, GUN_NONE);
    restore(fixture, after);
    assert_int_equal(fixture->player->gun, GUN_BOTH);
}

FIXTURE_TEST(a_pickup_is_taken_through_a_portal_but_not_through_glass_or_before_its_time) {
    fixture_start(
        fixture, HALL
        "'solids': [{'min': [8, 0, 12], 'max': [12, 3, 12.05], 'surface': 'glass'}], 'entities': [" UNARMED
            WALL_PORTALS PICKUP("beyond", "19.6, 1.1, 10", "blue")
                PICKUP("cased", "10, 1.1, 12.1",
                       "orange") "{'type': 'pickup', 'id': 'late', 'at': [10, 0, 10], 'when': 'beyond'}]");
    fixture_look(fixture, 180, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    fixture_run(fixture, 60);
    assert_at_least(fixture_foot(fixture).z, 11.6f);
    assert_int_equal(fixture->player->gun, GUN_NONE);
    fixture->keys->forward = 0;
    fixture_walk(fixture, 10, 0.2f);
    assert_int_equal(fixture->body->crossings, 0);
    assert_int_equal(fixture->player->gun, GUN_BLUE);
    fixture_walk(fixture, 10, 10);
    assert_true(fixture_entity(fixture, "late")->on);
}

FIXTURE_TEST(one_of_two_leaves_a_pickup_for_a_partner_who_lacks_it) {
    fixture_start(
        fixture,
        HALL_WITH PLAYER_AT("10, 0, 10") "{'type': 'player', 'at': [15, 0, 10], 'gun': 'blue'}," PICKUP(
            "a", "10, 0, 10", "orange") "]");
    fixture_run(fixture, 2);
    assert_false(fixture_entity(fixture, "a")->on);
    fixture_walk(fixture, 10, 5);
    assert_true(player_teleport(fixture->game, 1, &(TeleportTarget){{10000, 0, 10000}}));
    fixture_restart_inspection(fixture);
    fixture_run(fixture, 1);
    assert_int_equal(fixture->game->players[1].gun, GUN_BOTH);
}

static int count_checkpoints_walking(GameFixture *fixture, float yaw, int ticks) {
    int count = 0;
    fixture_look(fixture, yaw, 0);
    fixture->keys->forward = INPUT_FULL_MOVE;
    for (int tick = 0; tick < ticks; tick++) {
        fixture_run(fixture, 1);
        count += game_is_at_checkpoint(fixture->game);
    }
    fixture->keys->forward = 0;
    return count;
}

FIXTURE_TEST(a_checkpoint_is_entered_once_a_visit_by_a_player_alone_and_through_a_portal_too) {
    fixture_start(
        fixture,
        HALL_WITH PLAYER_AT("10, 0, 4") WALL_PORTALS CUBE(
            "box",
            "18, 0.4, 12") "{'type': 'checkpoint', 'id': 'mark', 'min': [17, 0, 8], 'max': [19, 3, 13]}]");
    fixture_run(fixture, 10);
    assert_false(fixture_entity(fixture, "mark")->on);
    assert_int_equal(count_checkpoints_walking(fixture, 0, 110), 1);
    assert_int_equal(count_checkpoints_walking(fixture, 90, 40), 0);
    count_checkpoints_walking(fixture, -90, 60);
    fixture_run(fixture, 3 * TICKS_PER_SECOND);
    assert_true(fixture_entity(fixture, "mark")->on);
    assert_int_equal(count_checkpoints_walking(fixture, 90, 60), 1);
}

FIXTURE_TEST(a_lone_player_stays_dead_and_one_of_two_comes_back_at_their_own_checkpoint) {
    for (int players = 1; players <= 2; players++) {
        fixture_start(fixture,
                      HALL_WITH UNARMED "%s" STRIP("checkpoint", "mark", "6", "8")
                          STRIP("water", "moat", "0", "3") PICKUP("a", "10, 0, 5", "blue") "]",
                      players == 2 ? PLAYER_AT("15, 0, 15") : "");
        count_checkpoints_walking(fixture, 0, 110);
        assert_false(fixture->player->alive);
        fixture_run(fixture, 5 * TICKS_PER_SECOND);
        assert_int_equal(fixture->player->alive, players == 2);
    }
    assert_vec_near(fixture_foot(fixture), vec(10, 0, 7), 0.02f);
    assert_int_equal(fixture->player->gun, GUN_BLUE);
}

/* The ids of the speeches that begin in the next ticks, end to end. */
static ShortString listen(GameFixture *fixture, int ticks) {
    ShortString heard = {""};
    for (int tick = 0; tick < ticks; tick++) {
        fixture_run(fixture, 1);
        SpokenLine line = speech_now(fixture->game);
        if (line.def && line.ticks == 0)
            string_append(&heard, "%s", level_text(fixture->game->level, line.def->id));
    }
    return heard;
}

#define STORY                                                                                                \
    SPEECH("c", "Third.", ", 'when': 'plate'")                                                               \
    SPEECH("a", "First, and for a good while.", "") SPEECH("b", "Second.", "")
#define STAGE PLAYER_AT("10, 0, 10") STRIP("trigger", "plate", "7", "8")

FIXTURE_TEST(speeches_wait_their_turn_stop_nobody_and_are_said_once) {
    fixture_start(fixture, HALL_WITH STAGE STORY "]");
    fixture->keys->forward = INPUT_FULL_MOVE;
    assert_string_equal(listen(fixture, 70).text, "a");
    assert_at_most(fixture_foot(fixture).z, 6);
    fixture->keys->forward = 0;
    StringView saved = save(fixture, &fixture->arena);
    for (int pass = 0; pass < 2; pass++) {
        assert_string_equal(listen(fixture, 8 * TICKS_PER_SECOND).text, "bc");
        fixture_walk(fixture, 10, 7.5f);
        assert_string_equal(listen(fixture, 2).text, "");
        assert_null(speech_now(fixture->game).def);
        restore(fixture, saved);
    }
}

FIXTURE_TEST(words_and_music_change_no_hash_and_spoil_no_save) {
    Arena arena = {0};
    const char *const stories[] = {
        "", STORY "{'type': 'music', 'when': 'q'}, {'type': 'sound', 'sound': 'bell', 'when': 'q'},",
        SPEECH("a", "Alone.", ", 'when': 'q'")};
    StringView saves[COUNT_OF(stories)];
    Hash hashes[COUNT_OF(stories)];
    for (int i = 0; i < 2 * COUNT_OF(stories); i++) {
        /* The loop of p and q is cut where the sort first meets it. */
        fixture_start(fixture,
                      HALL_WITH
                      "%s" STAGE
                      "{'type': 'any', 'id': 'p', 'when': '!q'}, {'type': 'any', 'id': 'q', 'when': 'p'}]",
                      stories[i % COUNT_OF(stories)]);
        fixture_run(fixture, 9);
        if (i < COUNT_OF(stories)) {
            saves[i] = save(fixture, &arena);
            hashes[i] = game_hash(fixture->game);
            assert_int_equal(hashes[i], hashes[0]);
            continue;
        }
        for (int from = 0; from < COUNT_OF(stories); from++) {
            restore(fixture, saves[from]);
            assert_int_equal(game_hash(fixture->game), hashes[0]);
        }
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_ROW(each_pickup_adds_its_portals_and_a_save_or_a_teleport_keeps_them),
        FIXTURE_ROW(a_pickup_is_taken_through_a_portal_but_not_through_glass_or_before_its_time),
        FIXTURE_ROW(one_of_two_leaves_a_pickup_for_a_partner_who_lacks_it),
        FIXTURE_ROW(a_checkpoint_is_entered_once_a_visit_by_a_player_alone_and_through_a_portal_too),
        FIXTURE_ROW(a_lone_player_stays_dead_and_one_of_two_comes_back_at_their_own_checkpoint),
        FIXTURE_ROW(speeches_wait_their_turn_stop_nobody_and_are_said_once),
        FIXTURE_ROW(words_and_music_change_no_hash_and_spoil_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
