#include "n64/pad.h"

#include "base/math/scalar.h"

/* A worn stick reaches no farther. */
#define STICK_RANGE 72.0f

/* A button that turns the view starts gently, so that a tap aims, and is at full speed after this long. */
#define LOOK_START 0.42f
#define LOOK_RAMP_SECONDS 0.45f

/* Longer than a tap. */
#define ZOOM_HOLD_SECONDS 0.3f

#define C_BUTTONS (PAD_C_UP | PAD_C_DOWN | PAD_C_LEFT | PAD_C_RIGHT)

typedef struct PadRoles {
    unsigned looking; /* the C buttons that turn the view; the others walk */
    bool stick_x_looks, stick_y_looks;
} PadRoles;

static const PadRoles layouts[LAYOUT_COUNT] = {
    [LAYOUT_STICK_LOOKS] = {0, true, true},
    [LAYOUT_STICK_WALKS] = {C_BUTTONS, false, false},
    [LAYOUT_STICK_STEERS] = {PAD_C_UP | PAD_C_DOWN, true, false},
};

/* The C buttons belong to the layout, and the rest to the bindings. */
static Controls read_buttons(N64Pad *pad, const Bindings *bindings, unsigned buttons) {
    static const N64PadButton bits[] = {PAD_A,     PAD_B,    PAD_Z,      PAD_L,      PAD_R,
                                        PAD_START, PAD_D_UP, PAD_D_DOWN, PAD_D_LEFT, PAD_D_RIGHT};
    _Static_assert(COUNT_OF(bits) == BUTTON_COUNT - CONSOLE_A,
                   "one for each of the console's buttons, in their order");
    pad->mapper.controls.scheme = SCHEME_CONSOLE;
    for (int i = 0; i < COUNT_OF(bits); i++)
        input_mapper_set(&pad->mapper, bindings, (Button)(CONSOLE_A + i), (buttons & bits[i]) != 0);
    return input_mapper_take(&pad->mapper, bindings);
}

static void add_walking(Controls *controls, unsigned now, unsigned before) {
    static const struct {
        N64PadButton button;
        Action actions[2];
    } ways[] = {{PAD_C_UP, {ACTION_FORWARD, ACTION_MENU_UP}},
                {PAD_C_DOWN, {ACTION_BACKWARD, ACTION_MENU_DOWN}},
                {PAD_C_LEFT, {ACTION_LEFT, ACTION_MENU_LEFT}},
                {PAD_C_RIGHT, {ACTION_RIGHT, ACTION_MENU_RIGHT}}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        for (int j = 0; j < COUNT_OF(ways[i].actions); j++) {
            controls->held[ways[i].actions[j]] |= (now & ways[i].button) != 0;
            controls->presses[ways[i].actions[j]] += (now & ~before & ways[i].button) != 0;
        }
    }
}

/* While use and zoom share a button, a tap uses and a hold zooms. Which it was is known only on release. */
static void tell_tap_from_hold(N64Pad *pad, Controls *controls, float seconds) {
    const bool was_zooming = pad->using_seconds > ZOOM_HOLD_SECONDS, is_held = controls->held[ACTION_USE];
    const int presses = controls->presses[ACTION_USE] + pad->is_use_pending;
    pad->using_seconds = is_held ? pad->using_seconds + seconds : 0;
    const bool is_zooming = pad->using_seconds > ZOOM_HOLD_SECONDS;
    pad->is_use_pending = is_held && presses > 0 && !is_zooming;
    controls->presses[ACTION_USE] = is_held ? 0 : presses;
    controls->held[ACTION_ZOOM] = is_zooming;
    controls->presses[ACTION_ZOOM] = is_zooming && !was_zooming;
}

static float axis_of(unsigned buttons, unsigned positive, unsigned negative) {
    return (float)((buttons & positive) != 0) - (float)((buttons & negative) != 0);
}

Controls pad_controls(N64Pad *pad, const Settings *settings, PadReading reading, float seconds) {
    const PadRoles *layout = &layouts[settings->chosen[SETTING_LAYOUT]];
    Controls controls = read_buttons(pad, &settings->bindings, reading.buttons);
    add_walking(&controls, reading.buttons & ~layout->looking, pad->last_buttons);
    if (bindings_resolve(&settings->bindings, SCHEME_CONSOLE, ACTION_ZOOM) == ACTION_USE)
        tell_tap_from_hold(pad, &controls, seconds);
    pad->last_buttons = reading.buttons;

    unsigned looking = reading.buttons & layout->looking;
    float strength = float_min(float_lerp(LOOK_START, 1, pad->looking_seconds / LOOK_RAMP_SECONDS), 1);
    pad->looking_seconds = looking ? pad->looking_seconds + seconds : 0;
    controls.look = (Stick){strength * axis_of(looking, PAD_C_RIGHT, PAD_C_LEFT),
                            strength * axis_of(looking, PAD_C_UP, PAD_C_DOWN)};

    *(layout->stick_x_looks ? &controls.look.x : &controls.move.x) =
        float_clamp((float)reading.stick_x / STICK_RANGE, -1, 1);
    *(layout->stick_y_looks ? &controls.look.y : &controls.move.y) =
        float_clamp((float)reading.stick_y / STICK_RANGE, -1, 1);
    return controls;
}
