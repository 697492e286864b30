/* Checkpoints, speeches, graded hints and the viewpoint, as a player meets them. */
#include "app/session_internal.h"
#include "app/temp_home.h"
#include "game/systems/speech.h"
#include "host/level_files.h"
#include "host/recording.h"
#include "host/replay_file.h"

/* The player faces north, over a checkpoint to a pit of deadly water. The exit is behind. */
#define LEVEL(keys, entities)                                                                                \
    "{'format': 1, 'name': 'Tale', 'rooms': [{'min': [0, 0, 0], 'max': [9, 4, 40]}, {'min': [0, -9, 0], "    \
    "'max': [9, 0, 6]}]" keys ", 'entities': ["                                                              \
    "{'type': 'player', 'at': [4, 0, 30]}, {'type': 'exit', 'min': [0, 0, 38], 'max': [9, 3, 40]},"          \
    "{'type': 'checkpoint', 'min': [0, 0, 26], 'max': [9, 3, 28]},"                                          \
    "{'type': 'water', 'min': [0, -9, 0], 'max': [9, -6, 6]}" entities "]}"

static Chamber load_file(__attribute__((unused)) void *context, Arena *arena, const char *name) {
    return level_file_load(arena, name, false);
}

static AppFixture *play(TempHome *home, const char *json) {
    char *text = arena_copy_string(&home->arena, json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    home_write(home, "tale.json", string_view(text));
    AppFixture *fixture = home_open_session(home, "");
    fixture->host->source = (LevelSource){.load = load_file};
    assert_true(session_play(fixture->session, home_path(home, "tale.json")));
    return fixture;
}

static Hash walk_to_checkpoint(AppFixture *fixture) {
    for (int tick = 0; tick < 600 && !game_is_at_checkpoint(fixture->host->game); tick++)
        fixture_hold(fixture, HOLD_FORWARD, 1);
    assert_true(game_is_at_checkpoint(fixture->host->game));
    return game_hash(fixture->host->game);
}

/* Returns at the first moment of the game that follows. */
static void drown(AppFixture *fixture) {
    for (int tick = 0; tick < 600 && fixture_player(fixture)->alive; tick++)
        fixture_hold(fixture, HOLD_FORWARD, 1);
    assert_false(fixture_player(fixture)->alive);
    for (int tick = 0; tick < DEATH_TICKS && !fixture_player(fixture)->alive; tick++)
        fixture_idle(fixture, 1);
}

TEST(a_death_returns_to_the_checkpoint_and_the_run_still_counts_and_records) {
    TempHome home = home_make();
    AppFixture *fixture = play(&home, LEVEL("", ""));
    const char *path = home_path(&home, "tale.json");
    Recording recording;
    assert_true(recording_open(&recording, home_path(&home, "a.replay"), fixture->session, &path));
    Hash entered = walk_to_checkpoint(fixture);
    assert_shows(fixture, "Checkpoint");
    for (int death = 0; death < 5; death++) {
        fixture_press(fixture, ACTION_FIRE_BLUE);
        drown(fixture);
        assert_int_equal(game_hash(fixture->host->game), entered);
    }
    for (int tick = 0; tick < 600 && !fixture->host->game->won; tick++)
        fixture_hold(fixture, (Controls){.held[ACTION_BACKWARD] = true}, 1);
    const Run *run = &fixture->session->run;
    ChamberRecord best = progress_best(&fixture->session->saves.progress, run->fingerprint);
    assert_int_equal(best.ticks, fixture->host->game->tick);
    assert_int_equal(best.portals, 0);
    assert_int_equal(run->ghost.size, ghost_track_size_at(fixture->host->game, best.ticks));
    assert_true(recording_close(&recording));

    GameHost host = {0};
    ReplayFile file;
    replay_file_open(&file, &host, recording.path, false);
    while (replay_file_step(&file))
        continue;
    assert_true(replay_file_close(&file));
    assert_int_equal(game_hash(host.game), game_hash(fixture->host->game));
    game_host_clear(&host);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(a_quick_save_keeps_its_checkpoint_and_a_restart_forgets_it) {
    TempHome home = home_make();
    AppFixture *fixture = play(&home, LEVEL("", ""));
    Hash start = game_hash(fixture->host->game), entered = walk_to_checkpoint(fixture);
    fixture_hold(fixture, HOLD_FORWARD, 60);
    fixture_tap(fixture, ACTION_QUICK_SAVE);
    fixture_close(fixture);

    fixture = play(&home, LEVEL("", ", {'type': 'speech', 'text': 'New words.'}"));
    fixture_tap(fixture, ACTION_QUICK_LOAD);
    drown(fixture);
    assert_int_equal(game_hash(fixture->host->game), entered);
    fixture_hold(fixture, HOLD_FORWARD, 60);
    session_pause(fixture->session);
    fixture_choose(fixture, "Last checkpoint");
    assert_int_equal(game_hash(fixture->host->game), entered);
    fixture_tap(fixture, ACTION_RESTART);
    assert_int_equal(game_hash(fixture->host->game), start);
    session_pause(fixture->session);
    assert_lacks(fixture, "Last checkpoint");
    fixture_close(fixture);
    home_remove(&home);
}

/* Death comes as soon after the checkpoint on the brink, but from there the player could have stayed put. */
TEST(a_checkpoint_in_a_fatal_fall_gives_way_to_the_one_before) {
    TempHome home = home_make();
    for (int is_in_fall = 0; is_in_fall < 2; is_in_fall++) {
        AppFixture *fixture = play(
            &home, is_in_fall ? LEVEL("", ", {'type': 'checkpoint', 'min': [0, -4, 0], 'max': [9, -3, 6]}")
                              : LEVEL("", ", {'type': 'checkpoint', 'min': [0, 0, 6], 'max': [9, 3, 7]}"));
        Hash first = walk_to_checkpoint(fixture);
        fixture_hold(fixture, HOLD_FORWARD, 1);
        Hash second = walk_to_checkpoint(fixture);
        for (int death = 1; death <= 4; death++) {
            drown(fixture);
            assert_int_equal(game_hash(fixture->host->game), is_in_fall && death == 4 ? first : second);
        }
        fixture_close(fixture);
    }
    home_remove(&home);
}

TEST(a_speech_shows_its_speaker_and_every_word_and_is_not_said_again_after_a_death) {
    enum { WORDS = 60 };
    TempHome home = home_make();
    const char *text = "";
    for (int i = 0; i < WORDS; i++)
        text = arena_format(&home.arena, "%s w%02d%%s", text, i);
    AppFixture *fixture = play(
        &home, arena_format(&home.arena,
                            LEVEL("", ", {'type': 'speech', 'speaker': 'Owl %%n', 'text': '%s'}"), text));
    walk_to_checkpoint(fixture);
    fixture_idle(fixture, TICKS_PER_SECOND);
    assert_shows(fixture, "Owl %n w00%s");
    assert_lacks(fixture, "w59");
    int next = 0;
    for (; speech_now(fixture->host->game).def; fixture_idle(fixture, TICKS_PER_SECOND))
        for (fixture_read_screen(fixture); strstr(fixture->text, string_format("w%02d%%s", next).text);)
            next++;
    assert_int_equal(next, WORDS);
    drown(fixture);
    fixture_idle(fixture, TICKS_PER_SECOND);
    assert_lacks(fixture, "Owl");
    fixture_tap(fixture, ACTION_RESTART);
    fixture_idle(fixture, TICKS_PER_SECOND);
    assert_shows(fixture, "Owl");
    fixture_close(fixture);
    home_remove(&home);
}

TEST(hints_come_one_at_a_time_and_only_when_asked_for) {
    TempHome home = home_make();
    AppFixture *fixture = play(&home, LEVEL(", 'hints': ['Push.', '', 'Answer.'], 'hint': 'Nudge.'", ""));
    for (int asked = 0; asked < 2; asked++) {
        fixture_press(fixture, ACTION_HINT);
        assert_shows(fixture, "Hint 1 / 3 Nudge. H Another hint");
        fixture_idle(fixture, (int)(HINT_SECONDS + 1) * TICKS_PER_SECOND);
        assert_lacks(fixture, "/ 3");
    }
    session_pause(fixture->session);
    fixture_choose(fixture, "Another hint");
    assert_shows(fixture, "Hint 2 / 3 Push. H Final hint");
    fixture_press(fixture, ACTION_HINT);
    assert_shows(fixture, "Hint 3 / 3 Answer.");
    fixture_press(fixture, ACTION_HINT);
    fixture_idle(fixture, TICKS_PER_SECOND);
    assert_lacks(fixture, "Answer.");
    fixture_press(fixture, ACTION_HINT);
    assert_shows(fixture, "Nudge.");
    fixture_close(fixture);
    home_remove(&home);
}

TEST(the_menu_looks_from_the_viewpoint_and_play_does_not) {
    TempHome home = home_make();
    AppFixture *fixture =
        play(&home, LEVEL("", ", {'type': 'viewpoint', 'at': [1, 3, 12], 'yaw': 180, 'pitch': -30}"));
    const Frame *frame = session_plan(fixture->session, 320, 240);
    assert_near(frame->views[frame->viewports[0].root].camera.origin.z, 30, 0.01f);
    fixture->session->run.is_backdrop = true;
    frame = session_plan(fixture->session, 320, 240);
    const Transform *camera = &frame->views[frame->viewports[0].root].camera;
    assert_vec_near(camera->origin, vec(1, 3, 12), 0);
    assert_near(basis_to_angles(&camera->basis).pitch, -30, 0.1f);
    assert_at_least(-camera->basis.axis[AXIS_FACING].z, 0.5f);
    fixture_close(fixture);
    home_remove(&home);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_returns_to_the_checkpoint_and_the_run_still_counts_and_records),
        cmocka_unit_test(a_quick_save_keeps_its_checkpoint_and_a_restart_forgets_it),
        cmocka_unit_test(a_checkpoint_in_a_fatal_fall_gives_way_to_the_one_before),
        cmocka_unit_test(a_speech_shows_its_speaker_and_every_word_and_is_not_said_again_after_a_death),
        cmocka_unit_test(hints_come_one_at_a_time_and_only_when_asked_for),
        cmocka_unit_test(the_menu_looks_from_the_viewpoint_and_play_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
