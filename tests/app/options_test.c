/* The options, the buttons, and the prompts that name them. */
#include <stdlib.h>

#include "app/session_internal.h"
#include "app/temp_home.h"
#include "compiler/compiler.h"
#include "host/files.h"

static void open_page(AppFixture *fixture, const char *page) {
    fixture_press(fixture, ACTION_PAUSE);
    fixture_choose(fixture, "Options");
    fixture_choose(fixture, page);
}

static void resume(AppFixture *fixture) {
    while (!session_is_playing(fixture->session))
        fixture_press(fixture, ACTION_MENU_BACK);
}

/* Through the menus, as many steps to the right as `steps`, or to the left. */
static void set(AppFixture *fixture, const char *page, const char *label, int steps) {
    open_page(fixture, page);
    fixture_focus_on(fixture, label);
    for (int i = 0; i < abs(steps); i++)
        fixture_press(fixture, steps > 0 ? ACTION_MENU_RIGHT : ACTION_MENU_LEFT);
    resume(fixture);
}

/* As a backend would report it, by the session's own bindings. */
static void tap(AppFixture *fixture, Button button) {
    const Bindings *bindings = &session_settings(fixture->session)->bindings;
    InputMapper mapper = {.controls.scheme = button_scheme(button)};
    input_mapper_set(&mapper, bindings, button, true);
    input_mapper_set(&mapper, bindings, button, false);
    fixture_hold(fixture, input_mapper_take(&mapper, bindings), 1);
}

static void await_button(AppFixture *fixture, const char *scheme, const char *action) {
    open_page(fixture, "Controls");
    fixture_choose(fixture, scheme);
    fixture_choose(fixture, action);
}

TEST(every_setting_is_in_a_menu_with_words_of_its_own_and_lasts_to_the_next_run) {
    TempHome home = home_make();
    AppFixture *fixture = home_open_session(&home, "");
    fixture->session->screens.top.platform.schemes = ~0U;
    assert_true(session_play(fixture->session, "room"));
    const char *const pages[PAGE_COUNT] = {"Controls", "Picture", "Sound", "Play"};
    const Settings defaults = settings_default();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingDef *def = setting_def(setting);
        for (int i = 0; i < SETTING_MAX_CHOICES && def->choices[i]; i++)
            assert_true(def->choices[i][0] <= '9' ||
                        string_table_find(&fixture->session->strings, def->choices[i]) >= 0);
        assert_true(string_table_find(&fixture->session->strings, def->name) >= 0);
        set(fixture, pages[def->page], fixture_text(fixture, def->name),
            defaults.chosen[setting] > 0 ? -1 : 1);
        assert_int_equal(abs(session_settings(fixture->session)->chosen[setting] - defaults.chosen[setting]),
                         1);
    }
    fixture_idle(fixture, TICKS_PER_SECOND);
    AppFixture *next = home_open_session(&home, "");
    assert_memory_equal(session_settings(next->session), session_settings(fixture->session),
                        sizeof(Settings));
    fixture_close(next);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(every_action_prompt_and_caption_has_its_words) {
    AppFixture *fixture = fixture_open_session("");
    const StringTable *text = &fixture->session->strings;
    for (Action action = 0; action < ACTION_REBINDABLE_COUNT; action++)
        assert_true(string_table_find(text, action_name(action)) >= 0);
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT; prompt++)
        assert_non_null(string_table_get_joined(text, "prompt", prompt_name(prompt)));
    int captions = 0;
    for (SoundId sound = SOUND_FIRST; sound < SOUND_COUNT; sound++)
        captions += string_table_get_joined(text, "heard", sound_name(sound)) != NULL;
    for (int i = 0; i < text->count; i++) {
        captions -= strncmp(text->entries[i].key, "heard_", strlen("heard_")) == 0;
        assert_true(string_table_find(text, text->entries[i].key) == i ||
                    strcmp(text->entries[i].key, "credit") == 0);
    }
    assert_int_equal(captions, 0);
    fixture_close(fixture);
}

TEST(the_mouse_and_the_stick_each_have_a_speed_and_an_inversion) {
    AppFixture *fixture = fixture_open_level("room");
    set(fixture, "Controls", "Mouse speed", 4);
    set(fixture, "Controls", "Invert mouse", 1);
    fixture_hold(fixture, (Controls){.mouse_x = 100, .mouse_y = 100}, 1);
    assert_near(fixture_player(fixture)->yaw, 2 * 100 * MOUSE_DEGREES_PER_COUNT, 0.002f);
    float pitch = fixture_player(fixture)->pitch;
    assert_near(pitch, 2 * 100 * MOUSE_DEGREES_PER_COUNT, 0.002f);
    fixture_hold(fixture, (Controls){.look.y = 1}, 1);
    float rise = fixture_player(fixture)->pitch - pitch;
    set(fixture, "Controls", "Invert stick", 1);
    set(fixture, "Controls", "Stick speed", -3);
    fixture_hold(fixture, (Controls){.look.y = 1}, 1);
    assert_true(rise > 1);
    assert_near(fixture_player(fixture)->pitch, pitch + rise / 2, 0.003f);
    fixture_close(fixture);
}

static float focal_length(AppFixture *fixture) {
    return session_plan(fixture->session, 400, 200)->viewports[0].projection.focal;
}

TEST(the_field_of_view_and_the_zoom_key_change_the_lens_and_zoom_slows_the_mouse_alike) {
    AppFixture *fixture = fixture_open_level("room");
    set(fixture, "Picture", "Field of view", 9);
    assert_near(focal_length(fixture), 100, 0.01f);
    fixture_hold(fixture, (Controls){.held[ACTION_ZOOM] = true}, 20);
    assert_near(focal_length(fixture), 300, 0.1f);
    fixture_hold(fixture, (Controls){.held[ACTION_ZOOM] = true, .mouse_x = 300}, 1);
    assert_near(fixture_player(fixture)->yaw, 100 * MOUSE_DEGREES_PER_COUNT, 0.002f);
    fixture_idle(fixture, 20);
    assert_near(focal_length(fixture), 100, 0.01f);
    fixture_close(fixture);
}

TEST(less_view_roll_halves_or_removes_the_tilt_of_the_horizon) {
    AppFixture *fixture = fixture_open_level("room");
    for (int halves = 2; halves >= 0; halves--) {
        fixture->host->game->players[0].roll = fixture->host->game->players[0].previous_roll = 60;
        const Frame *frame = session_plan(fixture->session, 320, 240);
        assert_near(basis_to_angles(&frame->views[0].camera.basis).roll, 30.0f * (float)halves, 0.01f);
        set(fixture, "Picture", "View roll", -1);
    }
    fixture_close(fixture);
}

/* The picture is so large that no view in the corridor is too small to be real. */
static int deepest_view(AppFixture *fixture) {
    const Frame *frame = session_plan(fixture->session, 7680, 4320);
    int deepest = 0;
    for (const View *view = frame->views; view < frame->views + frame->view_count; view++)
        if (view->kind == VIEW_LINK)
            deepest = int_max(deepest, view->depth);
    return deepest;
}

TEST(views_nest_8_deep_by_default_and_16_at_the_end_of_the_menus_row) {
    AppFixture *fixture = fixture_open();
    SessionConfig config = fixture_config(fixture, "");
    config.budget.depth = MAX_PORTAL_DEPTH_SETTING;
    fixture_start_session(fixture, &config);
    assert_true(session_play(fixture->session, "linked"));
    fixture->host->game->players[0].yaw = 180;
    fixture_press(fixture, ACTION_FIRE_ORANGE);
    fixture_idle(fixture, TICKS_PER_SECOND);
    assert_int_equal(deepest_view(fixture), 8);
    set(fixture, "Picture", "Portal depth", SETTING_MAX_CHOICES);
    assert_int_equal(deepest_view(fixture), 16);
    fixture_close(fixture);
}

TEST(each_palette_changes_the_colours_of_the_picture) {
    AppFixture *fixture = fixture_open_level("linked");
    PaletteColors seen[PALETTE_COUNT];
    for (int palette = 0; palette < PALETTE_COUNT; palette++) {
        seen[palette] = *session_plan(fixture->session, 320, 240)->colors;
        for (int earlier = 0; earlier < palette; earlier++)
            assert_memory_not_equal(&seen[palette], &seen[earlier], sizeof(PaletteColors));
        set(fixture, "Picture", "Colours", 1);
    }
    fixture_close(fixture);
}

TEST(the_timer_and_the_speed_show_only_when_asked_for) {
    AppFixture *fixture = fixture_open_level("room");
    fixture_hold(fixture, HOLD_FORWARD, 90);
    assert_lacks(fixture, "0:01.50");
    assert_lacks(fixture, "m/s");
    set(fixture, "Play", "Timer", 1);
    set(fixture, "Play", "Speed", 1);
    assert_shows(fixture, label_of_time(fixture->host->game->tick).text);
    fixture_hold(fixture, HOLD_FORWARD, 120 - (int)fixture->host->game->tick);
    assert_shows(fixture, "0:02.00");
    assert_shows(fixture, "4.4 m/s");
    fixture_close(fixture);
}

TEST(a_rebound_button_acts_the_old_one_does_not_and_the_prompt_names_it) {
    AppFixture *fixture = fixture_open_level("room");
    await_button(fixture, "Keys and mouse", "First portal");
    tap(fixture, GAMEPAD_X);
    tap(fixture, KEY_ENTER);
    resume(fixture);
    fixture_hold(fixture, (Controls){.held[ACTION_LEFT] = true, .mouse_x = 0.1f}, 90);
    assert_shows(fixture, "Enter Open a portal");
    tap(fixture, MOUSE_LEFT);
    assert_false(fixture->host->game->world.openings[PORTAL_BLUE].placed);
    tap(fixture, KEY_ENTER);
    assert_true(fixture->host->game->world.openings[PORTAL_BLUE].placed);
    fixture_close(fixture);
}

TEST(a_button_that_is_taken_is_swapped_and_rebinding_can_be_given_up_or_undone) {
    AppFixture *fixture = fixture_open_level("room");
    const Settings defaults = settings_default(), *settings = session_settings(fixture->session);
    await_button(fixture, "Gamepad", "Jump");
    tap(fixture, GAMEPAD_START);
    fixture_press(fixture, ACTION_MENU_ACCEPT);
    fixture_idle(fixture, 6 * TICKS_PER_SECOND);
    tap(fixture, GAMEPAD_X);
    assert_memory_equal(settings, &defaults, sizeof defaults);

    fixture_press(fixture, ACTION_MENU_ACCEPT);
    tap(fixture, GAMEPAD_B);
    assert_int_equal(bindings_first(&settings->bindings, SCHEME_GAMEPAD, ACTION_JUMP), GAMEPAD_B);
    assert_int_equal(bindings_first(&settings->bindings, SCHEME_GAMEPAD, ACTION_CROUCH), GAMEPAD_A);
    fixture_choose(fixture, "Reset all");
    assert_memory_equal(settings, &defaults, sizeof defaults);
    fixture_close(fixture);
}

TEST(each_control_is_taught_when_it_is_first_needed_and_never_again) {
    TempHome home = home_make();
    AppFixture *fixture = home_open_session(&home, "");
    assert_true(session_play(fixture->session, "wired"));
    fixture_idle(fixture, 30);
    assert_shows(fixture, "Mouse Look around W A S D Walk");
    fixture_hold(fixture, (Controls){.scheme = SCHEME_GAMEPAD}, 1);
    assert_shows(fixture, "Right stick Look around");
    for (int i = 0; i < 80; i++)
        fixture_hold(
            fixture,
            (Controls){.held = {[ACTION_LEFT] = true, [ACTION_RIGHT] = true}, .mouse_x = i % 2 ? 1 : -1}, 1);
    fixture_press(fixture, ACTION_USE);
    assert_lacks(fixture, "Look around");
    assert_lacks(fixture, "Press the knob");
    fixture_hold(fixture, (Controls){.mouse_x = 3 / MOUSE_DEGREES_PER_COUNT}, 30);
    fixture_idle(fixture, 30);
    assert_shows(fixture, "E Press the knob");
    fixture_hold(fixture, (Controls){.mouse_y = -2 / MOUSE_DEGREES_PER_COUNT}, 20);
    fixture_press(fixture, ACTION_USE);
    fixture_idle(fixture, 30);
    assert_shows(fixture, "E Press the knob"); /* that press went over it */
    fixture_hold(fixture, (Controls){.mouse_y = 2 / MOUSE_DEGREES_PER_COUNT}, 20);
    fixture_press(fixture, ACTION_USE);
    fixture_idle(fixture, 30);
    assert_lacks(fixture, "Press the knob");
    fixture_close(fixture);

    fixture = home_open_session(&home, "");
    assert_true(session_play(fixture->session, "wired"));
    fixture_idle(fixture, 30);
    assert_lacks(fixture, "Walk");
    assert_shows(fixture, "Left click Open a portal");
    fixture_close(fixture);
    home_remove(&home);
}

TEST(jumping_is_taught_at_a_ledge_crouching_at_a_low_beam_and_neither_at_a_wall_or_parapet) {
    static const struct {
        const char *corners;
        bool jumps, crouches;
    } cases[] = {{"[0, 0, 0], \"max\": [8, 1, 5]", true, false},
                 {"[0, 1, 0], \"max\": [8, 3, 5]", false, true},
                 {"[0, 0, 0], \"max\": [8, 2, 5]", false, false},
                 {"[0, 0, 4.6], \"max\": [8, 1, 5]", false, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        char json[512];
        (void)snprintf(
            json, sizeof json,
            "{\"format\": 1, \"name\": \"A\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [8, 4, 8]}], "
            "\"solids\": [{\"min\": %s}], \"entities\": [{\"type\": \"player\", \"at\": [4, 0, 6]}]}",
            cases[i].corners);
        Game *game = game_start(&arena, level_compile_text(&arena, json));
        game_tick(game, &(Input){0});
        assert_int_equal(prompt_is_needed(PROMPT_JUMP, &(PromptContext){.game = game}), cases[i].jumps);
        assert_int_equal(prompt_is_needed(PROMPT_CROUCH, &(PromptContext){.game = game}), cases[i].crouches);
        arena_release(&arena);
    }
}

TEST(no_portal_is_taught_to_a_player_without_a_gun_and_nothing_with_prompts_off) {
    AppFixture *fixture = fixture_open_level("room");
    fixture->host->game->players[0].gun = GUN_NONE;
    fixture_hold(fixture, (Controls){.held[ACTION_LEFT] = true, .mouse_x = 1, .presses[ACTION_FIRE_BLUE] = 1},
                 90);
    assert_lacks(fixture, "Open");
    fixture->host->game->players[0].gun = GUN_BLUE;
    fixture_idle(fixture, 30);
    assert_shows(fixture, "Open a portal");
    assert_lacks(fixture, "second portal");
    set(fixture, "Play", "Prompts", -1);
    fixture_idle(fixture, 30);
    assert_lacks(fixture, "Open");
    fixture_close(fixture);
}

TEST(no_portal_is_taught_where_nothing_takes_one) {
    static const char *const surfaces[] = {"dark", "white"};
    for (int i = 0; i < COUNT_OF(surfaces); i++) {
        Arena arena = {0};
        const char *json = arena_format(&arena,
                                        "{\"format\": 1, \"name\": \"Cell\", \"rooms\": [{\"min\": [0, 0, "
                                        "0], \"max\": [6, 4, 6], \"surface\": \"%s\"}], "
                                        "\"entities\": [{\"type\": \"player\", \"at\": [3, 0, 3]}]}",
                                        surfaces[i]);
        Game *game = game_start(&arena, level_compile_text(&arena, json));
        assert_int_equal(prompt_is_needed(PROMPT_BLUE, &(PromptContext){.game = game}), i == 1);
        arena_release(&arena);
    }
}

TEST(the_hint_shows_only_on_request_by_its_button_or_the_pause_menu) {
    AppFixture *fixture = fixture_open_level("room");
    fixture_idle(fixture, 30);
    assert_lacks(fixture, "A hint.");
    tap(fixture, KEY_H);
    assert_shows(fixture, "A hint.");
    tap(fixture, KEY_H);
    fixture_idle(fixture, 30);
    assert_lacks(fixture, "A hint.");
    fixture_press(fixture, ACTION_PAUSE);
    assert_lacks(fixture, "A hint.");
    fixture_choose(fixture, "Hint");
    assert_shows(fixture, "A hint.");
    fixture_close(fixture);
}

TEST(sounds_are_captioned_with_their_side_even_when_they_are_turned_off) {
    AppFixture *fixture = fixture_open();
    SoundBank *bank = ARENA_NEW(&fixture->arena, SoundBank, 1);
    FileData file = file_read_resource(&fixture->arena, "sounds.bank");
    assert_true(file.bytes && sound_bank_read(bank, file.bytes, file.size));
    SessionConfig config = fixture_config(fixture, "");
    config.sounds = bank;
    config.sound_budget = AUDIO_BUDGET_SMALL;
    fixture_start_session(fixture, &config);
    assert_true(session_play(fixture->session, "busy"));
    set(fixture, "Sound", "Sound", -10);
    set(fixture, "Sound", "Music", -10);
    set(fixture, "Sound", "Captions", 1);
    fixture_press(fixture, ACTION_RESTART);
    for (int tick = 0; tick < 60; tick++) {
        fixture_idle(fixture, 1);
        session_plan(fixture->session, 320, 240);
        VoiceList sounds = session_voices(fixture->session);
        for (int i = 0; i < sounds.count; i++)
            assert_near(sounds.voices[i].gain, 0, 0);
    }
    assert_shows(fixture, "A button sinks");
    assert_int_equal(fixture->session->presenter.subtitles.lines[0].side, -1);
    fixture_close(fixture);
}

TEST(letting_go_is_taught_to_a_player_whom_a_tractor_holds_at_its_end) {
    Arena arena = {0};
    Game *game = game_start(
        &arena,
        level_compile_text(
            &arena,
            "{\"format\": 1, \"name\": \"A\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [12, 3, 2]}], "
            "\"entities\": [{\"type\": \"player\", \"at\": [3, 0, 1]}, "
            "{\"type\": \"tractor\", \"at\": [0, 1.5, 1], \"facing\": \"east\"}]}"));
    /* The ride of 8.65 m takes a second and a half. */
    for (int seconds = 1; seconds <= 2; seconds++) {
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++)
            game_tick(game, &(Input){0});
        assert_int_equal(prompt_is_needed(PROMPT_LET_GO, &(PromptContext){.game = game}), seconds == 2);
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_in_a_menu_with_words_of_its_own_and_lasts_to_the_next_run),
        cmocka_unit_test(every_action_prompt_and_caption_has_its_words),
        cmocka_unit_test(the_mouse_and_the_stick_each_have_a_speed_and_an_inversion),
        cmocka_unit_test(the_field_of_view_and_the_zoom_key_change_the_lens_and_zoom_slows_the_mouse_alike),
        cmocka_unit_test(less_view_roll_halves_or_removes_the_tilt_of_the_horizon),
        cmocka_unit_test(views_nest_8_deep_by_default_and_16_at_the_end_of_the_menus_row),
        cmocka_unit_test(each_palette_changes_the_colours_of_the_picture),
        cmocka_unit_test(the_timer_and_the_speed_show_only_when_asked_for),
        cmocka_unit_test(a_rebound_button_acts_the_old_one_does_not_and_the_prompt_names_it),
        cmocka_unit_test(a_button_that_is_taken_is_swapped_and_rebinding_can_be_given_up_or_undone),
        cmocka_unit_test(each_control_is_taught_when_it_is_first_needed_and_never_again),
        cmocka_unit_test(
            jumping_is_taught_at_a_ledge_crouching_at_a_low_beam_and_neither_at_a_wall_or_parapet),
        cmocka_unit_test(no_portal_is_taught_to_a_player_without_a_gun_and_nothing_with_prompts_off),
        cmocka_unit_test(no_portal_is_taught_where_nothing_takes_one),
        cmocka_unit_test(the_hint_shows_only_on_request_by_its_button_or_the_pause_menu),
        cmocka_unit_test(sounds_are_captioned_with_their_side_even_when_they_are_turned_off),
        cmocka_unit_test(letting_go_is_taught_to_a_player_whom_a_tractor_holds_at_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
