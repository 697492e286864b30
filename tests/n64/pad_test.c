#include "app/input/accumulator.h"
#include "base/text/string_table.h"
#include "host/files.h"
#include "n64/inventory.h"
#include "n64/pad.h"
#include "support/testing.h"

#define FRAME_SECONDS (1.0f / 30)

/* The input that a player who looked north gets from `frames` frames, of which the first `held` read
 * `reading`. */
static PlayerInput input_after_release(int layout, PadReading reading, int held, int frames) {
    N64Pad pad = {0};
    Settings settings = settings_default();
    settings.chosen[SETTING_LAYOUT] = layout;
    InputAccumulator accumulator = {0};
    const Player player = {.alive = true};
    for (int frame = 0; frame < frames; frame++) {
        Controls controls =
            pad_controls(&pad, &settings, frame < held ? reading : (PadReading){0}, FRAME_SECONDS);
        accumulator_add(&accumulator, &player, &controls, (LookSettings){.stick.sensitivity = 1},
                        FRAME_SECONDS);
    }
    return accumulator_take(&accumulator, &player);
}

static PlayerInput input_after(int layout, PadReading reading, int frames) {
    return input_after_release(layout, reading, frames, frames);
}

TEST(every_layout_can_walk_turn_and_act) {
    static const struct {
        PadReading forward, right, turn_right, look_up;
    } ways[LAYOUT_COUNT] = {
        [LAYOUT_STICK_LOOKS] = {{PAD_C_UP, 0, 0}, {PAD_C_RIGHT, 0, 0}, {0, 80, 0}, {0, 0, 80}},
        [LAYOUT_STICK_WALKS] = {{0, 0, 80}, {0, 80, 0}, {PAD_C_RIGHT, 0, 0}, {PAD_C_UP, 0, 0}},
        [LAYOUT_STICK_STEERS] = {{0, 0, 80}, {PAD_C_RIGHT, 0, 0}, {0, 80, 0}, {PAD_C_UP, 0, 0}},
    };
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        PlayerInput input = input_after(layout, ways[layout].forward, 5);
        assert_true(input.forward == INPUT_FULL_MOVE && input.right == 0 && !input.looks);
        input = input_after(layout, ways[layout].right, 5);
        assert_true(input.forward == 0 && input.right == INPUT_FULL_MOVE && !input.looks);
        input = input_after(layout, ways[layout].turn_right, 5);
        assert_true(input.yaw > 0 && input.pitch == 0 && input.forward == 0 && input.right == 0);
        input = input_after(layout, ways[layout].look_up, 5);
        assert_true(input.yaw == 0 && input.pitch > 0 && input.forward == 0 && input.right == 0);

        input = input_after(layout, (PadReading){PAD_A | PAD_Z | PAD_L, 0, 0}, 1);
        assert_true(input.jump && input.fire[PORTAL_BLUE] && input.crouch && !input.use &&
                    !input.fire[PORTAL_ORANGE]);
        input = input_after_release(layout, (PadReading){PAD_B | PAD_R, 0, 0}, 1, 2);
        assert_true(input.use && input.fire[PORTAL_ORANGE] && !input.crouch && !input.jump);
    }
}

TEST(the_left_hand_can_walk_on_the_cross_and_fire_with_l) {
    N64Pad pad = {0};
    Settings settings = settings_default();
    bindings_assign(&settings.bindings, ACTION_FIRE_ORANGE, CONSOLE_L);
    Controls controls = pad_controls(&pad, &settings, (PadReading){PAD_L | PAD_D_UP, 0, 0}, FRAME_SECONDS);
    assert_true(controls.held[ACTION_FIRE_ORANGE] && controls.held[ACTION_FORWARD] &&
                !controls.held[ACTION_CROUCH]);
    assert_true(pad_controls(&pad, &settings, (PadReading){PAD_R, 0, 0}, FRAME_SECONDS).held[ACTION_CROUCH]);
}

TEST(a_worn_stick_at_rest_moves_nothing) {
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        PlayerInput input = input_after(layout, (PadReading){0, 8, -8}, 60);
        assert_true(!input.looks && input.forward == 0 && input.right == 0);
    }
}

TEST(a_held_button_is_one_press) {
    N64Pad pad = {0};
    Settings settings = settings_default();
    int presses = 0;
    for (int frame = 0; frame < 10; frame++)
        presses +=
            pad_controls(&pad, &settings, (PadReading){PAD_Z, 0, 0}, FRAME_SECONDS).presses[ACTION_FIRE_BLUE];
    assert_int_equal(presses, 1);
}

/* A portal is 4.6 degrees wide from 20 m. */
TEST(a_tap_of_a_look_button_aims_finely_and_a_hold_turns_quickly) {
    const PadReading right = {PAD_C_RIGHT, 0, 0};
    assert_between((float)input_after(LAYOUT_STICK_WALKS, right, 2).yaw / INPUT_STEPS_PER_DEGREE, 0.2f, 2.3f);
    assert_between((float)input_after(LAYOUT_STICK_WALKS, right, 30).yaw / INPUT_STEPS_PER_DEGREE, 90, 180);
}

TEST(every_layout_has_a_name_and_a_list_of_its_controls) {
    Arena arena = {0};
    FileData file = file_read(&arena, POSTERN_SOURCE_DIR "/data/text.txt", SIZE_MAX / 4);
    StringTable text = string_table_parse(&arena, (StringView){file.bytes, file.size});
    const SettingDef *option = setting_def(SETTING_LAYOUT);
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        assert_true(string_table_find(&text, option->choices[layout]) >= 0);
        assert_non_null(string_table_get_joined(&text, option->choices[layout], "walk"));
        assert_non_null(string_table_get_joined(&text, option->choices[layout], "look"));
    }
    assert_null(option->choices[LAYOUT_COUNT]);
    arena_release(&arena);
}

static bool zooms_after(const Settings *settings, unsigned buttons, int frames) {
    N64Pad pad = {0};
    Controls controls = {0};
    for (int frame = 0; frame < frames; frame++)
        controls = pad_controls(&pad, settings, (PadReading){buttons, 0, 0}, FRAME_SECONDS);
    return controls.held[ACTION_ZOOM];
}

TEST(holding_use_zooms_until_zoom_has_a_button_of_its_own) {
    Settings settings = settings_default();
    assert_false(zooms_after(&settings, PAD_B, 5));
    assert_true(zooms_after(&settings, PAD_B, 15));
    bindings_assign(&settings.bindings, ACTION_ZOOM, CONSOLE_UP);
    assert_false(zooms_after(&settings, PAD_B, 15));
    assert_true(zooms_after(&settings, PAD_D_UP, 1));
}

/* How often holding B for some frames and then letting go uses. */
static int uses_of_a_press(const Settings *settings, int frames) {
    N64Pad pad = {0};
    int uses = 0;
    for (int frame = 0; frame < frames + 3; frame++) {
        PadReading reading = {frame < frames ? PAD_B : 0, 0, 0};
        uses += pad_controls(&pad, settings, reading, FRAME_SECONDS).presses[ACTION_USE];
    }
    return uses;
}

TEST(a_press_that_zooms_does_not_also_use) {
    Settings settings = settings_default();
    assert_int_equal(uses_of_a_press(&settings, 1), 1);
    assert_int_equal(uses_of_a_press(&settings, 5), 1);
    assert_int_equal(uses_of_a_press(&settings, 15), 0);
    bindings_assign(&settings.bindings, ACTION_ZOOM, CONSOLE_UP);
    assert_int_equal(uses_of_a_press(&settings, 15), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_can_walk_turn_and_act),
        cmocka_unit_test(the_left_hand_can_walk_on_the_cross_and_fire_with_l),
        cmocka_unit_test(a_worn_stick_at_rest_moves_nothing),
        cmocka_unit_test(a_held_button_is_one_press),
        cmocka_unit_test(a_tap_of_a_look_button_aims_finely_and_a_hold_turns_quickly),
        cmocka_unit_test(every_layout_has_a_name_and_a_list_of_its_controls),
        cmocka_unit_test(holding_use_zooms_until_zoom_has_a_button_of_its_own),
        cmocka_unit_test(a_press_that_zooms_does_not_also_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
