/* Sounds through a whole session: frame rates, pauses, menus and changes of chamber. */
#include <stdio.h>

#include "app/session/state.h"
#include "desktop/float_traps.h"
#include "desktop/levels.h"
#include "level/look_assets.h"
#include "sound/rig.h"

#define TICK_MICROSECONDS 16667

typedef struct Visit {
    Studio *studio; /* for its arena, its bank and its record */
    LevelFiles files;
    Session *session;
    Replay replay;
} Visit;

static Text resource(Visit *visit, const char *name) {
    FileData file = file_read_resource(&visit->studio->arena, name);
    assert_non_null(file.bytes);
    return (Text){file.bytes, file.size};
}

static void visit_open(Visit *visit, SoundBudget budget) {
    *visit = (Visit){.studio = studio_open(HALL("", ""))};
    SessionConfig config = {.source = level_files_source(&visit->files),
                            .assets = &assets_fine,
                            .budget = budget_small(),
                            .sounds = &visit->studio->bank,
                            .sound_budget = budget,
                            .campaign = resource(visit, "data/campaign.txt"),
                            .text = resource(visit, "data/text.txt")};
    config.budget.chunks = 0;
    visit->session = session_open(&visit->studio->arena, &config);
}

static void visit_close(Visit *visit) {
    session_close(visit->session);
    studio_close(visit->studio);
}

static bool run_frame(Visit *visit, Controls controls, uint32_t microseconds) {
    if (!session_update(visit->session, &controls, microseconds))
        return false;
    FloatMode before = float_traps_enable();
    const Frame *frame = session_plan(visit->session, 160, 120);
    float_traps_restore(before);
    studio_note(visit->studio, frame->sounds);
    return true;
}

static void idle(Visit *visit, int ticks) {
    for (int i = 0; i < ticks; i++)
        run_frame(visit, (Controls){0}, TICK_MICROSECONDS);
}

static void press(Visit *visit, Action action) {
    Controls controls = {0};
    controls.presses[action] = 1;
    run_frame(visit, controls, TICK_MICROSECONDS);
}

static void show_replay(Visit *visit, const char *name, SoundBudget budget, uint32_t frame_rate) {
    char path[64];
    (void)snprintf(path, sizeof path, "replays/%s.replay", name);
    visit_open(visit, budget);
    Text text = resource(visit, path);
    replay_open(&visit->replay, session_stage(visit->session), text.bytes, text.size);
    session_show_replay(visit->session, &visit->replay);
    while (run_frame(visit, (Controls){0}, 1000000 / frame_rate))
        continue;
    assert_int_equal(visit->replay.status, REPLAY_PASSED);
}

static void assert_same_sounds(const char *name, SoundBudget budget, uint32_t frame_rate) {
    static Visit steady, other;
    show_replay(&steady, name, SOUND_BUDGET_DEFAULT, TICKS_PER_SECOND);
    show_replay(&other, name, budget, frame_rate);
    assert_int_equal(steady.studio->starts[SOUND_VICTORY], 1);
    assert_true(steady.studio->starts[SOUND_PORTAL_OPEN] > 0);
    for (int sound = 0; !sound_is_loop((SoundId)sound); sound++)
        if (other.studio->starts[sound] != steady.studio->starts[sound])
            fail_msg("%s at %u frames a second: %s %d times, not %d", name, (unsigned)frame_rate,
                     sound_name((SoundId)sound), other.studio->starts[sound], steady.studio->starts[sound]);
    assert_int_equal(other.studio->starts[SOUND_MUSIC], 1);
    visit_close(&steady);
    visit_close(&other);
}

TEST(no_sound_is_lost_or_doubled_at_any_frame_rate) {
    static const uint32_t rates[] = {5, 24, 59, 144, 500};
    for (int i = 0; i < COUNT_OF(rates); i++)
        assert_same_sounds("gatehouse", SOUND_BUDGET_DEFAULT, rates[i]);
}

TEST(the_consoles_few_voices_lose_nothing_in_a_chamber) {
    assert_same_sounds("gatehouse", SOUND_BUDGET_SMALL, 20);
    assert_same_sounds("tower", SOUND_BUDGET_SMALL, 30);
}

TEST(the_sandbox_keeps_its_music_and_the_console_hears_no_number_that_traps) {
    static Visit visit;
    show_replay(&visit, "sandbox", SOUND_BUDGET_SMALL, 30);
    assert_int_equal(visit.studio->starts[SOUND_MUSIC], 1);
    assert_int_equal(visit.studio->starts[SOUND_SURF], 1);
    visit_close(&visit);
}

static float total_gain(const Visit *visit) {
    SoundList sounds = visit->studio->frame.sounds;
    float gain = 0;
    for (int i = 0; i < sounds.count; i++)
        gain += sounds.voices[i].gain;
    return gain;
}

TEST(a_pause_fades_to_silence_but_for_its_menu_and_play_brings_the_same_loops_back) {
    static Visit visit;
    visit_open(&visit, SOUND_BUDGET_DEFAULT);
    assert_true(session_play(visit.session, "sandbox"));
    idle(&visit, 120);
    float playing = total_gain(&visit);
    press(&visit, ACTION_PAUSE);
    assert_between(total_gain(&visit), playing / 4, playing);
    idle(&visit, TICKS_PER_SECOND / 5);
    assert_near(total_gain(&visit), 0, 0);

    press(&visit, ACTION_MENU_DOWN);
    assert_near(studio_voice(visit.studio, SOUND_MENU_MOVE).gain, 1, 0);
    press(&visit, ACTION_PAUSE);
    idle(&visit, 120);
    assert_near(studio_voice(visit.studio, SOUND_MUSIC).gain, 1, 0);
    assert_int_equal(visit.studio->starts[SOUND_MUSIC], 1);
    assert_int_equal(visit.studio->starts[SOUND_MENU_MOVE], 2);
    visit_close(&visit);
}

TEST(the_music_plays_on_from_the_title_and_over_a_restart) {
    static Visit visit;
    visit_open(&visit, SOUND_BUDGET_DEFAULT);
    assert_true(session_show_title(visit.session));
    idle(&visit, 120);
    Sound music = studio_voice(visit.studio, SOUND_MUSIC);
    press(&visit, ACTION_MENU_ACCEPT);
    assert_true(session_is_playing(visit.session));
    assert_int_equal(visit.studio->starts[SOUND_MENU_CHOOSE], 1);
    press(&visit, ACTION_RESTART);
    assert_int_equal(studio_voice(visit.studio, SOUND_MUSIC).serial, music.serial);
    assert_near(studio_voice(visit.studio, SOUND_MUSIC).gain, 1, 0);
    visit_close(&visit);
}

TEST(music_and_sound_have_their_own_volumes) {
    static Visit visit;
    visit_open(&visit, SOUND_BUDGET_DEFAULT);
    assert_true(session_play(visit.session, "gap"));
    visit.session->settings.chosen[SETTING_MUSIC_VOLUME] = 5;
    visit.session->settings.chosen[SETTING_SOUND_VOLUME] = 0;
    idle(&visit, 120);
    press(&visit, ACTION_FIRE_BLUE);
    assert_near(studio_voice(visit.studio, SOUND_MUSIC).gain, 0.25f, 1e-6f);
    assert_near(total_gain(&visit), 0.25f, 1e-6f);
    visit_close(&visit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sound_is_lost_or_doubled_at_any_frame_rate),
        cmocka_unit_test(the_consoles_few_voices_lose_nothing_in_a_chamber),
        cmocka_unit_test(the_sandbox_keeps_its_music_and_the_console_hears_no_number_that_traps),
        cmocka_unit_test(a_pause_fades_to_silence_but_for_its_menu_and_play_brings_the_same_loops_back),
        cmocka_unit_test(the_music_plays_on_from_the_title_and_over_a_restart),
        cmocka_unit_test(music_and_sound_have_their_own_volumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
