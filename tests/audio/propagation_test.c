/* Where sounds come from, and how voices are shared. */
#include "audio/audio_fixture.h"
#include "game/portal/portals.h"
#include "replay/autopilot.h"

#define IDLE ((PlayerInput){0})

static Voice hear_at(const char *json, vec3s at) {
    AudioFixture *fixture = audio_fixture_open(json);
    audio_fixture_report(fixture, (Event){EVENT_DISSOLVED, 0, at, VEC_UP});
    Voice sound = fixture->firsts[SOUND_DISSOLVE];
    audio_fixture_close(fixture);
    return sound;
}

TEST(gain_falls_as_one_over_distance_and_direction_is_the_listeners_own) {
    Voice right = hear_at(HALL("", ""), vec(18, 1.6f, 10)), above = hear_at(HALL("", ""), vec(10, 17.6f, 10));
    assert_near(right.gain, 0.5f, 0.01f);
    assert_near(above.gain, 0.25f, 0.01f);
    assert_vec_near(right.direction, vec(1, 0, 0), 0.01f);
    assert_vec_near(above.direction, VEC_UP, 0.01f);
}

/* Seen through the portal the source is at (-3, 1.6, 9), so the sound must bend round the edge at z = 5.8. */
TEST(a_source_off_to_one_side_beyond_a_portal_comes_from_the_portals_edge) {
    Voice sound = hear_at(FAR_ROOMS(FAR_PORTALS), vec(203, 1.6f, 9));
    vec3s to_edge = vec(-6, 0, sound.direction.z > 0 ? 0.8f : -0.8f);
    assert_vec_near(sound.direction, vec_normalize(to_edge), 0.01f);
    assert_true(sound.direction.z < 0);
    assert_near(sound.gain, 4 / (hypotf(6, 0.8f) + hypotf(3, 3.2f)), 0.005f);
    assert_near(sound.low_pass, 0, 0);
}

TEST(the_straight_way_is_taken_when_it_is_shorter) {
    Voice sound = hear_at(FAR_ROOMS(FAR_PORTALS), vec(14, 1.6f, 5));
    assert_vec_near(sound.direction, vec(1, 0, 0), 0.01f);
    assert_near(sound.gain, 0.5f, 0.01f);
}

#define PARTED(entities) HALL(", 'solids': [{'min': [12, 0, 0], 'max': [13, 30, 20]}]", entities)

TEST(a_clear_way_through_a_portal_beats_a_shorter_one_through_a_wall) {
    Voice walled = hear_at(PARTED(""), vec(18, 1.6f, 10));
    assert_near(walled.gain, 0.25f, 0.01f);
    assert_near(walled.low_pass, 1, 0);
    Voice linked =
        hear_at(PARTED(", {'type': 'portal', 'color': 'blue', 'at': [0, 1.6, 10], 'facing': 'east'},"
                       " {'type': 'portal', 'color': 'orange', 'at': [20, 1.6, 10], 'facing': 'west'}"),
                vec(18, 1.6f, 10));
    assert_near(linked.gain, 4.0f / 12, 0.01f);
    assert_near(linked.low_pass, 0, 0);
    assert_vec_near(linked.direction, vec(-1, 0, 0), 0.01f);
}

#define FAR_PIPE ", {'type': 'gel_pipe', 'at': [205, 4, 5], 'facing': 'down', 'gel': 'water'}"

TEST(a_loop_beyond_a_portal_fades_when_the_portal_closes) {
    AudioFixture *fixture = audio_fixture_open(FAR_ROOMS(FAR_PORTALS FAR_PIPE));
    audio_fixture_run(fixture, 30, IDLE);
    Voice sound = audio_fixture_voice(fixture, SOUND_PIPE);
    assert_near(sound.gain, 2 / hypotf(11, 2.25f), 0.01f);
    assert_at_most(sound.direction.x, -0.95f);
    portal_close(fixture->game, portal_id(0, PORTAL_ORANGE));
    audio_fixture_run(fixture, 1, IDLE);
    assert_between(audio_fixture_voice(fixture, SOUND_PIPE).gain, sound.gain / 2, sound.gain);
    audio_fixture_run(fixture, 20, IDLE);
    assert_null(audio_fixture_voice(fixture, SOUND_PIPE).clip);
    audio_fixture_close(fixture);
}

TEST(walking_through_a_portal_changes_a_sound_smoothly_and_does_not_restart_it) {
    AudioFixture *fixture = audio_fixture_open(FAR_ROOMS(FAR_PORTALS FAR_PIPE));
    PlayerInput input = {0};
    autopilot_aim(fixture->game, 0, vec(0, 1.6f, 5), &input);
    audio_fixture_run(fixture, 30, input);
    Voice last = audio_fixture_voice(fixture, SOUND_PIPE);
    while (player_body(fixture->game, 0)->position.x < 202 && fixture->game->tick < 300) {
        audio_fixture_run(fixture, 1, (PlayerInput){.forward = INPUT_FULL_MOVE});
        Voice sound = audio_fixture_voice(fixture, SOUND_PIPE);
        assert_int_equal(sound.serial, last.serial);
        assert_near(sound.gain / last.gain, 1, 0.05f);
        assert_vec_near(sound.direction, last.direction, 0.1f);
        last = sound;
    }
    assert_int_equal(fixture->starts[SOUND_CROSSING], 1);
    audio_fixture_close(fixture);
}

TEST(of_two_listeners_the_nearer_hears) {
    AudioFixture *fixture = audio_fixture_open(FAR_ROOMS(", {'type': 'player', 'at': [220, 0, 5]}"));
    fixture->request.listener_count = 2;
    audio_fixture_report(fixture, (Event){EVENT_DISSOLVED, 0, vec(212, 1.6f, 5), VEC_UP});
    assert_near(fixture->firsts[SOUND_DISSOLVE].gain, 0.5f, 0.01f);
    assert_vec_near(fixture->firsts[SOUND_DISSOLVE].direction, vec(-1, 0, 0), 0.01f);
    audio_fixture_close(fixture);
}

TEST(when_voices_run_out_the_quietest_sound_gives_way) {
    AudioFixture *fixture = audio_fixture_open(HALL("", ""));
    for (int i = 0; i < AUDIO_MAX_VOICES / 2; i++)
        audio_fixture_report(fixture, (Event){EVENT_DISSOLVED, 0, vec(10, i == 3 ? 29 : 2, 10), VEC_UP});
    audio_fixture_report(fixture, (Event){EVENT_TURRET_WARNED, 0, vec(10, 2, 10), VEC_UP});
    assert_int_equal(fixture->starts[SOUND_TURRET_WARN], 1);
    for (int i = AUDIO_MAX_VOICES / 2; i < AUDIO_MAX_VOICES; i++)
        assert_at_least(fixture->voices.voices[i].gain, 0.3f);
    audio_fixture_report(fixture, (Event){EVENT_SPLATTED, 0, vec(10, 29, 10), VEC_UP});
    assert_int_equal(fixture->starts[SOUND_SPLAT], 0);
    audio_fixture_close(fixture);
}

TEST(on_a_small_budget_a_loop_still_fades_soon_after_its_portal_closes) {
    AudioFixture *fixture = audio_fixture_open(FAR_ROOMS(FAR_PORTALS FAR_PIPE));
    fixture->audio = audio_open(&fixture->arena, &fixture->bank, AUDIO_BUDGET_SMALL);
    audio_start(fixture->audio, &fixture->arena, fixture->game);
    audio_fixture_run(fixture, 30, IDLE);
    assert_near(audio_fixture_voice(fixture, SOUND_PIPE).gain, 2 / hypotf(11, 2.25f), 0.01f);
    portal_close(fixture->game, portal_id(0, PORTAL_ORANGE));
    audio_fixture_run(fixture, 30, IDLE);
    assert_null(audio_fixture_voice(fixture, SOUND_PIPE).clip);
    audio_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gain_falls_as_one_over_distance_and_direction_is_the_listeners_own),
        cmocka_unit_test(a_source_off_to_one_side_beyond_a_portal_comes_from_the_portals_edge),
        cmocka_unit_test(the_straight_way_is_taken_when_it_is_shorter),
        cmocka_unit_test(a_clear_way_through_a_portal_beats_a_shorter_one_through_a_wall),
        cmocka_unit_test(a_loop_beyond_a_portal_fades_when_the_portal_closes),
        cmocka_unit_test(walking_through_a_portal_changes_a_sound_smoothly_and_does_not_restart_it),
        cmocka_unit_test(of_two_listeners_the_nearer_hears),
        cmocka_unit_test(when_voices_run_out_the_quietest_sound_gives_way),
        cmocka_unit_test(on_a_small_budget_a_loop_still_fades_soon_after_its_portal_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
