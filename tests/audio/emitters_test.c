/* What makes which sound. */
#include <stdio.h>

#include "audio/audio_fixture.h"

#define IDLE ((PlayerInput){0})
#define FORWARD ((PlayerInput){.forward = INPUT_FULL_MOVE})

static int one_shots_started(const AudioFixture *fixture) {
    int count = 0;
    for (SoundId sound = SOUND_FIRST; !sound_is_loop(sound); sound++)
        count += fixture->starts[sound];
    return count;
}

TEST(every_event_has_a_sound) {
    for (int type = 0; type < EVENT_TYPE_COUNT; type++) {
        AudioFixture *fixture = audio_fixture_open(
            HALL("", ", {'type': 'cube', 'at': [8, 0.4, 8]}, {'type': 'floor_button', 'at': [12, 0, 8]}"));
        bool is_signal = type == EVENT_TURNED_ON || type == EVENT_TURNED_OFF;
        audio_fixture_report(fixture, (Event){(EventType)type, is_signal ? 2 : 1, vec(9, 1, 9), VEC_UP, 5});
        if (one_shots_started(fixture) == 0)
            fail_msg("event %d is silent", type);
        audio_fixture_close(fixture);
    }
}

TEST(steps_follow_the_surface_and_the_gel_on_it) {
    static const struct {
        const char *surface, *paint;
        SoundId step;
    } floors[] = {{"white", NULL, SOUND_STEP_WHITE},         {"dark", NULL, SOUND_STEP_DARK},
                  {"glass", NULL, SOUND_STEP_GLASS},         {"grate", NULL, SOUND_STEP_GRATE},
                  {"dark", "bounce", SOUND_STEP_BOUNCE_GEL}, {"white", "speed", SOUND_STEP_SPEED_GEL},
                  {"dark", "white", SOUND_STEP_WHITE_GEL},   {"white", "sticky", SOUND_STEP_STICKY_GEL}};
    for (int i = 0; i < COUNT_OF(floors); i++) {
        char paint[128] = "", json[512];
        if (floors[i].paint)
            (void)snprintf(paint, sizeof paint,
                           ", {'type': 'paint', 'min': [0, 0.5, 0], 'max': [4, 1.5, 20], 'gel': '%s'}",
                           floors[i].paint);
        (void)snprintf(json, sizeof json,
                       "{'format': 1, 'name': 'Floor', 'rooms': [{'min': [0, 0, 0], 'max': [4, 5, 20]}],"
                       " 'solids': [{'min': [0, 0.5, 0], 'max': [4, 1, 20], 'surface': '%s'}],"
                       " 'entities': [{'type': 'player', 'at': [2, 1, 19]}%s]}",
                       floors[i].surface, paint);
        AudioFixture *fixture = audio_fixture_open(json);
        audio_fixture_run(fixture, TICKS_PER_SECOND, FORWARD);
        assert_in_range(fixture->starts[floors[i].step], 3, 6);
        assert_int_equal(one_shots_started(fixture), fixture->starts[floors[i].step]);
        assert_vec_near(fixture->firsts[floors[i].step].direction, VEC_ZERO, 0);
        audio_fixture_close(fixture);
    }
}

TEST(a_climb_is_heard_to_stick_to_step_on_the_wall_and_to_peel_off) {
    AudioFixture *fixture = audio_fixture_open(
        "{'format': 1, 'name': 'Wall', 'rooms': [{'min': [0, 0, 0], 'max': [4, 12, 4]}], 'entities': ["
        "{'type': 'player', 'at': [2, 0, 0.4]}, {'type': 'paint', 'gel': 'sticky', 'min': [0, 0, 0], 'max': "
        "[4, 7, 0]}]}");
    audio_fixture_run(fixture, 2 * TICKS_PER_SECOND, FORWARD);
    assert_int_equal(fixture->starts[SOUND_STICK], 1);
    assert_in_range(fixture->starts[SOUND_STEP_STICKY_GEL], 4, 8);
    assert_int_equal(fixture->starts[SOUND_UNSTICK], 1);
    audio_fixture_close(fixture);
}

#define SHALLOWS ", {'type': 'basin', 'min': [0, 0, 0], 'max': [20, 2, 20], 'depth': 0.5}"

TEST(a_wader_splashes_and_a_jet_is_heard_with_the_current_that_feeds_it) {
    AudioFixture *fixture = audio_fixture_open(
        HALL("", SHALLOWS ", {'type': 'portal', 'color': 'blue', 'at': [14, 0, 10], 'facing': 'up'},"
                          " {'type': 'portal', 'color': 'orange', 'at': [14, 3, 0], 'facing': 'south'}"));
    audio_fixture_run(fixture, TICKS_PER_SECOND, FORWARD);
    assert_in_range(fixture->starts[SOUND_STEP_WATER], 2, 5);
    assert_int_equal(fixture->starts[SOUND_STEP_WHITE], 0);
    assert_true(audio_fixture_voice(fixture, SOUND_JET).gain > 0 &&
                audio_fixture_voice(fixture, SOUND_CURRENT).gain > 0);
    assert_true(audio_fixture_voice(fixture, SOUND_LAPPING).gain > 0);
    assert_null(audio_fixture_voice(fixture, SOUND_UNDER_WATER).clip);
    audio_fixture_close(fixture);
}

TEST(a_player_at_rest_or_against_a_wall_makes_no_steps) {
    AudioFixture *fixture = audio_fixture_open(HALL("", ""));
    audio_fixture_run(fixture, 60, IDLE);
    assert_int_equal(one_shots_started(fixture), 0);
    audio_fixture_run(fixture, 180, FORWARD);
    int steps = one_shots_started(fixture);
    assert_in_range(steps, 7, 9);
    audio_fixture_run(fixture, 120, FORWARD);
    assert_int_equal(one_shots_started(fixture), steps);
    audio_fixture_close(fixture);
}

static AudioFixture *after(const char *json, int ticks) {
    AudioFixture *fixture = audio_fixture_open(json);
    audio_fixture_run(fixture, ticks, IDLE);
    return fixture;
}

/* Four times the height is twice the speed. */
TEST(an_impact_is_as_loud_as_it_is_fast_and_a_hard_one_crashes) {
    AudioFixture *low = after(HALL("", ", {'type': 'cube', 'at': [10, 0.65, 8]}"), 60);
    AudioFixture *higher = after(HALL("", ", {'type': 'cube', 'at': [10, 1.4, 8]}"), 60);
    AudioFixture *highest = after(HALL("", ", {'type': 'ball', 'at': [10, 15, 8]}"), 100);
    assert_near(higher->firsts[SOUND_KNOCK_CUBE].gain / low->firsts[SOUND_KNOCK_CUBE].gain, 2, 0.2f);
    assert_int_equal(higher->starts[SOUND_CRASH], 0);
    assert_at_least(highest->firsts[SOUND_KNOCK_BALL].gain, 0.9f);
    assert_at_least(highest->firsts[SOUND_CRASH].gain, 0.5f);
    audio_fixture_close(low);
    audio_fixture_close(higher);
    audio_fixture_close(highest);
}

TEST(the_wind_grows_through_a_fall_and_ends_with_the_landing) {
    AudioFixture *fixture = after(HALL("", ""), 30);
    audio_fixture_run(fixture, 30, FORWARD);
    assert_int_equal(fixture->starts[SOUND_WIND], 0);
    world_put_body(&fixture->game->world, fixture->game->players[0].body, vec(10, 28, 10), QUAT_IDENTITY);
    audio_fixture_run(fixture, 45, IDLE);
    for (int i = 0; i < 6; i++) {
        Voice before = audio_fixture_voice(fixture, SOUND_WIND);
        audio_fixture_run(fixture, 10, IDLE);
        assert_at_least(audio_fixture_voice(fixture, SOUND_WIND).gain, before.gain + 0.05f);
        assert_at_least(audio_fixture_voice(fixture, SOUND_WIND).pitch, before.pitch + 0.01f);
    }
    audio_fixture_run(fixture, 40, IDLE);
    assert_null(audio_fixture_voice(fixture, SOUND_WIND).clip);
    assert_int_equal(fixture->starts[SOUND_LANDING], 1);
    audio_fixture_close(fixture);
}

TEST(the_sea_is_louder_under_the_sky) {
    AudioFixture *roofed = after(HALL("", ""), 300);
    AudioFixture *open =
        after(HALL(", 'panels': [{'min': [0, 30, 0], 'max': [20, 30, 20], 'surface': 'sky'}]", ""), 300);
    assert_between(audio_fixture_voice(roofed, SOUND_SURF).gain / audio_fixture_voice(open, SOUND_SURF).gain,
                   0.4f, 0.6f);
    audio_fixture_close(roofed);
    audio_fixture_close(open);
}

/* "go" turns on when a ball falls into it, a third of a second after the start. */
#define GO                                                                                                   \
    ", {'type': 'trigger', 'id': 'go', 'min': [0, 0, 0], 'max': [2, 2, 2]}, {'type': 'ball', 'at': [1, 3, "  \
    "1]}"
#define LASER ", {'type': 'laser', 'at': [0, 0.5, 7], 'facing': 'east'}"
#define PELLETS ", {'type': 'pellet_gun', 'at': [0, 3, 7], 'facing': 'east'}"
#define DOOR(when) ", {'type': 'door', 'at': [10, 0, 6], 'facing': 'south', 'when': '" when "'}"

static const struct {
    const char *json;
    int ticks;
    SoundId sounds[3]; /* up to the first SOUND_NONE */
} devices[] = {
    {HALL("", GO DOOR("go")), 90, {SOUND_DOOR_OPEN, SOUND_HALT}},
    {HALL("", ", {'type': 'torch', 'at': [9, 0, 7]}, {'type': 'screen', 'at': [11, 1.5, 7], 'facing': "
              "'south'}"),
     10,
     {SOUND_TORCH, SOUND_SCREEN}},
    {HALL("", GO DOOR("!go")), 90, {SOUND_DOOR_CLOSE, SOUND_HALT}},
    {HALL("", ", {'type': 'floor_button', 'at': [10, 0, 7]}, {'type': 'cube', 'at': [10, 1, 7]}"),
     60,
     {SOUND_BUTTON_DOWN}},
    {HALL("", GO ", {'type': 'timer', 'when': '!go', 'seconds': 2}"), 90, {SOUND_CLOCK}},
    {HALL("", GO ", {'type': 'cube', 'id': 'c'}, {'type': 'dropper', 'at': [10, 4, 7], 'drops': 'c', "
                 "'when': 'go'}"),
     60,
     {SOUND_DROPPER}},
    {HALL("", ", {'type': 'platform', 'min': [9, 0, 5], 'max': [11, 1, 7], 'path': [[0, 1, 0]], 'speed': "
              "2, 'mode': 'hold'}"),
     60,
     {SOUND_PLATFORM, SOUND_HALT}},
    {HALL("", ", {'type': 'platform', 'id': 'car', 'keeps_portals': true, 'min': [9, 0, 5], 'max': [11, "
              "3, 6], 'path': [[2, 0, 0]]},"
              " {'type': 'portal', 'color': 'blue', 'on': 'car', 'at': [10, 1.5, 6], 'facing': 'south'}"),
     30,
     {SOUND_PORTAL_BLUE, SOUND_PORTAL_RIDING}},
    {HALL("", GO ", {'type': 'flap', 'min': [9, 0, 5], 'max': [11, 0.2, 7], 'hinge': [[9, 0.2, 5], [11, "
                 "0.2, 5]], 'angle': -45, 'when': 'go'}"),
     150,
     {SOUND_FLAP, SOUND_HALT}},
    {HALL("", ", {'type': 'fizzler', 'min': [9, 1, 5], 'max': [11, 1, 7]}, {'type': 'cube', 'at': [10, "
              "3, 6]}"),
     60,
     {SOUND_FIZZLER, SOUND_DISSOLVE}},
    {HALL("", ", {'type': 'water', 'min': [9, 0, 5], 'max': [11, 1, 7]}, {'type': 'cube', 'at': [10, 3, 6]}"),
     60,
     {SOUND_WATER, SOUND_SPLASH}},
    {HALL("", GO ", {'type': 'laser', 'at': [0, 1, 7], 'facing': 'east', 'when': 'go'}, {'type': "
                 "'catcher', 'at': [20, 1, 7], 'facing': 'west'}"),
     60,
     {SOUND_LASER, SOUND_POWER_ON, SOUND_CATCHER_ON}},
    {HALL("", GO ", {'type': 'laser', 'at': [0, 1, 7], 'facing': 'east', 'when': '!go'}, {'type': "
                 "'relay', 'at': [10, 1, 7], 'facing': 'up'}"),
     60,
     {SOUND_POWER_OFF, SOUND_CATCHER_OFF}},
    {HALL("", ", {'type': 'bridge', 'at': [0, 3, 7], 'facing': 'east'}"), 10, {SOUND_BRIDGE}},
    {HALL("", GO ", {'type': 'tractor', 'at': [0, 3, 7], 'facing': 'east', 'reverse_when': 'go'}"),
     60,
     {SOUND_TRACTOR, SOUND_TRACTOR_REVERSED}},
    {HALL("", PELLETS), 800, {SOUND_PELLET, SOUND_PELLET_BOUNCE, SOUND_PELLET_EXPIRE}},
    {HALL("", GO ", {'type': 'pellet_gun', 'at': [0, 3, 7], 'facing': 'east', 'when': 'go'}, {'type': "
                 "'pellet_socket', 'at': [20, 3, 7], 'facing': 'west'}"),
     500,
     {SOUND_PELLET_FIRE, SOUND_SOCKET}},
    {HALL("", ", {'type': 'launcher', 'at': [10, 0, 7], 'target': [3, 0, 3], 'apex': 3}, {'type': "
              "'cube', 'at': [10, 1, 7]}"),
     60,
     {SOUND_LAUNCH}},
    {HALL("", ", {'type': 'gel_pipe', 'at': [10, 4, 6], 'facing': 'down', 'gel': 'bounce'}, {'type': "
              "'cube', 'at': [10, 20, 6]}"),
     150,
     {SOUND_PIPE, SOUND_SPLAT, SOUND_BOUNCE}},
    {HALL("", ", {'type': 'turret', 'at': [10, 0, 5], 'yaw': 180}"),
     120,
     {SOUND_TURRET_WARN, SOUND_TURRET_FIRE, SOUND_WOUND}},
    {HALL("", LASER ", {'type': 'turret', 'at': [10, 0, 7]}"), 90, {SOUND_SIZZLE, SOUND_TURRET_BURN}},
    {HALL("", ", {'type': 'ball', 'at': [5, 0.4, 7], 'velocity': [4, 0, 0]}, {'type': 'cube', 'at': [8, "
              "0.4, 12], 'velocity': [4, 0, 0]}"),
     20,
     {SOUND_ROLL, SOUND_SCRAPE}},
};

TEST(every_device_is_heard_at_its_work) {
    for (int i = 0; i < COUNT_OF(devices); i++) {
        AudioFixture *fixture = after(devices[i].json, devices[i].ticks);
        for (int k = 0; k < COUNT_OF(devices[i].sounds) && devices[i].sounds[k] != SOUND_NONE; k++)
            if (fixture->starts[devices[i].sounds[k]] == 0)
                fail_msg("no %s in %s", sound_name(devices[i].sounds[k]), devices[i].json);
        audio_fixture_close(fixture);
    }
}

TEST(a_door_is_heard_once_and_clearly_and_its_wiring_not_at_all) {
    AudioFixture *fixture = after(HALL("", GO DOOR("go")), 200);
    assert_int_equal(fixture->starts[SOUND_DOOR_OPEN], 1);
    assert_int_equal(fixture->starts[SOUND_HALT], 1);
    assert_int_equal(one_shots_started(fixture),
                     2 + fixture->starts[SOUND_KNOCK_BALL] + fixture->starts[SOUND_CRASH]);
    assert_near(fixture->firsts[SOUND_DOOR_OPEN].low_pass, 0, 0);
    audio_fixture_close(fixture);
}

TEST(a_beam_is_heard_from_its_nearest_point) {
    AudioFixture *fixture = after(HALL("", ", {'type': 'laser', 'at': [0, 1.6, 6], 'facing': 'east'}"), 30);
    assert_vec_near(audio_fixture_voice(fixture, SOUND_LASER).direction, VEC_NORTH, 0.01f);
    assert_near(audio_fixture_voice(fixture, SOUND_LASER).gain, 0.5f, 0.03f);
    audio_fixture_close(fixture);
}

TEST(what_is_on_from_the_start_does_not_sound_as_if_it_had_just_come_on) {
    AudioFixture *fixture =
        after(HALL("", LASER ", {'type': 'door', 'at': [10, 0, 3], 'facing': 'south'}"), 30);
    assert_int_equal(one_shots_started(fixture), 0);
    audio_fixture_close(fixture);
}

/* The door is wide open at the end, and shut in the copy. */
TEST(a_cut_keeps_a_jump_in_the_state_from_sounding_like_motion) {
    AudioFixture *fixture = after(HALL("", GO DOOR("go")), 200);
    game_copy(fixture->game, game_start(&fixture->arena, fixture->game->level));
    audio_cut(fixture->audio);
    audio_fixture_run(fixture, 10, IDLE);
    assert_int_equal(fixture->starts[SOUND_DOOR_OPEN], 1);
    assert_int_equal(fixture->starts[SOUND_DOOR_CLOSE], 0);
    audio_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_climb_is_heard_to_stick_to_step_on_the_wall_and_to_peel_off),
        cmocka_unit_test(every_event_has_a_sound),
        cmocka_unit_test(steps_follow_the_surface_and_the_gel_on_it),
        cmocka_unit_test(a_wader_splashes_and_a_jet_is_heard_with_the_current_that_feeds_it),
        cmocka_unit_test(a_player_at_rest_or_against_a_wall_makes_no_steps),
        cmocka_unit_test(an_impact_is_as_loud_as_it_is_fast_and_a_hard_one_crashes),
        cmocka_unit_test(the_wind_grows_through_a_fall_and_ends_with_the_landing),
        cmocka_unit_test(the_sea_is_louder_under_the_sky),
        cmocka_unit_test(every_device_is_heard_at_its_work),
        cmocka_unit_test(a_door_is_heard_once_and_clearly_and_its_wiring_not_at_all),
        cmocka_unit_test(a_beam_is_heard_from_its_nearest_point),
        cmocka_unit_test(what_is_on_from_the_start_does_not_sound_as_if_it_had_just_come_on),
        cmocka_unit_test(a_cut_keeps_a_jump_in_the_state_from_sounding_like_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
