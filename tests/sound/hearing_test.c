/* Where sounds come from, and how voices are shared. */
#include "game/portals.h"
#include "sound/rig.h"

#define IDLE ((PlayerInput){0})

static Sound hear_at(const char *json, vec3s at) {
    Studio *studio = studio_open(json);
    studio_report(studio, (Event){EVENT_DISSOLVED, 0, at, VEC_UP});
    Sound sound = studio->firsts[SOUND_DISSOLVE];
    studio_close(studio);
    return sound;
}

TEST(gain_falls_as_one_over_distance_and_direction_is_the_listeners_own) {
    Sound right = hear_at(HALL("", ""), vec(18, 1.6f, 10)), above = hear_at(HALL("", ""), vec(10, 17.6f, 10));
    assert_near(right.gain, 0.5f, 0.01f);
    assert_near(above.gain, 0.25f, 0.01f);
    assert_vec_near(right.direction, vec(1, 0, 0), 0.01f);
    assert_vec_near(above.direction, VEC_UP, 0.01f);
}

/* Seen through the portal the source is at (-3, 1.6, 9), so the sound must bend round the edge at z = 5.8. */
TEST(a_source_off_to_one_side_beyond_a_portal_comes_from_the_portals_edge) {
    Sound sound = hear_at(FAR_ROOMS(FAR_PORTALS), vec(203, 1.6f, 9));
    vec3s to_edge = vec(-6, 0, sound.direction.z > 0 ? 0.8f : -0.8f);
    assert_vec_near(sound.direction, vec_normalize(to_edge), 0.01f);
    assert_true(sound.direction.z < 0);
    assert_near(sound.gain, 4 / (hypotf(6, 0.8f) + hypotf(3, 3.2f)), 0.005f);
    assert_near(sound.dullness, 0, 0);
}

TEST(the_straight_way_is_taken_when_it_is_shorter) {
    Sound sound = hear_at(FAR_ROOMS(FAR_PORTALS), vec(14, 1.6f, 5));
    assert_vec_near(sound.direction, vec(1, 0, 0), 0.01f);
    assert_near(sound.gain, 0.5f, 0.01f);
}

#define PARTED(entities) HALL(", 'solids': [{'min': [12, 0, 0], 'max': [13, 30, 20]}]", entities)

TEST(a_clear_way_through_a_portal_beats_a_shorter_one_through_a_wall) {
    Sound walled = hear_at(PARTED(""), vec(18, 1.6f, 10));
    assert_near(walled.gain, 0.25f, 0.01f);
    assert_near(walled.dullness, 1, 0);
    Sound linked =
        hear_at(PARTED(", {'type': 'portal', 'color': 'blue', 'at': [0, 1.6, 10], 'facing': 'east'},"
                       " {'type': 'portal', 'color': 'orange', 'at': [20, 1.6, 10], 'facing': 'west'}"),
                vec(18, 1.6f, 10));
    assert_near(linked.gain, 4.0f / 12, 0.01f);
    assert_near(linked.dullness, 0, 0);
    assert_vec_near(linked.direction, vec(-1, 0, 0), 0.01f);
}

#define FAR_PIPE ", {'type': 'gel_pipe', 'at': [205, 4, 5], 'facing': 'down', 'gel': 'water'}"

TEST(a_loop_beyond_a_portal_fades_when_the_portal_closes) {
    Studio *studio = studio_open(FAR_ROOMS(FAR_PORTALS FAR_PIPE));
    studio_run(studio, 30, IDLE);
    Sound sound = studio_voice(studio, SOUND_PIPE);
    assert_near(sound.gain, 2 / hypotf(11, 2.25f), 0.01f);
    assert_at_most(sound.direction.x, -0.95f);
    portal_close(studio->game, portal_id(0, PORTAL_ORANGE));
    studio_run(studio, 1, IDLE);
    assert_between(studio_voice(studio, SOUND_PIPE).gain, sound.gain / 2, sound.gain);
    studio_run(studio, 20, IDLE);
    assert_null(studio_voice(studio, SOUND_PIPE).clip);
    studio_close(studio);
}

TEST(walking_through_a_portal_changes_a_sound_smoothly_and_does_not_restart_it) {
    Studio *studio = studio_open(FAR_ROOMS(FAR_PORTALS FAR_PIPE));
    PlayerInput input = {0};
    input_aim(studio->game, 0, vec(0, 1.6f, 5), &input);
    studio_run(studio, 30, input);
    Sound last = studio_voice(studio, SOUND_PIPE);
    while (player_body(studio->game, 0)->position.x < 202 && studio->game->tick < 300) {
        studio_run(studio, 1, (PlayerInput){.forward = INPUT_FULL_MOVE});
        Sound sound = studio_voice(studio, SOUND_PIPE);
        assert_int_equal(sound.serial, last.serial);
        assert_near(sound.gain / last.gain, 1, 0.05f);
        assert_vec_near(sound.direction, last.direction, 0.1f);
        last = sound;
    }
    assert_int_equal(studio->starts[SOUND_CROSSING], 1);
    studio_close(studio);
}

TEST(of_two_listeners_the_nearer_hears) {
    Studio *studio = studio_open(FAR_ROOMS(", {'type': 'player', 'at': [220, 0, 5]}"));
    studio->listener_count = 2;
    studio_report(studio, (Event){EVENT_DISSOLVED, 0, vec(212, 1.6f, 5), VEC_UP});
    assert_near(studio->firsts[SOUND_DISSOLVE].gain, 0.5f, 0.01f);
    assert_vec_near(studio->firsts[SOUND_DISSOLVE].direction, vec(-1, 0, 0), 0.01f);
    studio_close(studio);
}

TEST(when_voices_run_out_the_quietest_sound_gives_way) {
    Studio *studio = studio_open(HALL("", ""));
    for (int i = 0; i < SOUND_MAX_VOICES / 2; i++)
        studio_report(studio, (Event){EVENT_DISSOLVED, 0, vec(10, i == 3 ? 29 : 2, 10), VEC_UP});
    studio_report(studio, (Event){EVENT_TURRET_WARNED, 0, vec(10, 2, 10), VEC_UP});
    assert_int_equal(studio->starts[SOUND_TURRET_WARN], 1);
    for (int i = SOUND_MAX_VOICES / 2; i < SOUND_MAX_VOICES; i++)
        assert_at_least(studio->frame.sounds.voices[i].gain, 0.3f);
    studio_report(studio, (Event){EVENT_SPLATTED, 0, vec(10, 29, 10), VEC_UP});
    assert_int_equal(studio->starts[SOUND_SPLAT], 0);
    studio_close(studio);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
