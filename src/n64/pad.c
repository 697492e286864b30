#include "n64/pad.h"

#include "base/scalar.h"

/* A worn stick reaches no farther. */
#define STICK_RANGE 72.0f

/* A button that turns the view starts gently, so that a tap aims, and is at full speed after this long. */
#define LOOK_START 0.42f
#define LOOK_RAMP_SECONDS 0.45f

/* Each group of four buttons has its bits in this order. */
enum { RIGHT = 1, LEFT = 2, DOWN = 4, UP = 8, ALL_WAYS = 15 };
#define D_PAD_SHIFT 8

typedef struct Layout {
    const char *name; /* in data/text.txt */
    unsigned looking; /* the C buttons that turn the view; the others walk */
    bool stick_x_looks, stick_y_looks;
    PadButton orange, crouch;
} Layout;

static const Layout layouts[] = {
    [LAYOUT_STICK_LOOKS] = {"stick_looks", 0, true, true, PAD_R, PAD_L},
    [LAYOUT_STICK_WALKS] = {"stick_walks", ALL_WAYS, false, false, PAD_R, PAD_L},
    [LAYOUT_STICK_STEERS] = {"stick_steers", UP | DOWN, true, false, PAD_R, PAD_L},
    [LAYOUT_LEFT_HANDED] = {"left_handed", 0, true, true, PAD_L, PAD_R},
};

Pad pad_start(void) {
    Pad pad = {.layout.label = "layout"};
    for (int i = 0; i < COUNT_OF(layouts); i++)
        pad.layout.choices[i] = layouts[i].name;
    return pad;
}

static void read_actions(Controls *controls, const Layout *layout, unsigned now, unsigned before) {
    const unsigned ways = (ALL_WAYS & ~layout->looking) | ALL_WAYS << D_PAD_SHIFT,
                   both = 1 | 1 << D_PAD_SHIFT;
    const unsigned buttons[ACTION_COUNT] = {
        [ACTION_FORWARD] = ways & UP * both,
        [ACTION_BACKWARD] = ways & DOWN * both,
        [ACTION_LEFT] = ways & LEFT * both,
        [ACTION_RIGHT] = ways & RIGHT * both,
        [ACTION_JUMP] = PAD_A,
        [ACTION_CROUCH] = layout->crouch,
        [ACTION_USE] = PAD_B,
        [ACTION_FIRE_BLUE] = PAD_Z,
        [ACTION_FIRE_ORANGE] = layout->orange,
        [ACTION_PAUSE] = PAD_START,
        [ACTION_MENU_UP] = ways & UP * both,
        [ACTION_MENU_DOWN] = ways & DOWN * both,
        [ACTION_MENU_LEFT] = ways & LEFT * both,
        [ACTION_MENU_RIGHT] = ways & RIGHT * both,
        [ACTION_MENU_ACCEPT] = PAD_A,
        [ACTION_MENU_BACK] = PAD_B,
    };
    for (int action = 0; action < ACTION_COUNT; action++) {
        controls->held[action] = (now & buttons[action]) != 0;
        controls->presses[action] = (now & ~before & buttons[action]) != 0;
    }
}

static float axis_of(unsigned buttons, unsigned positive, unsigned negative) {
    return (float)((buttons & positive) != 0) - (float)((buttons & negative) != 0);
}

Controls pad_controls(Pad *pad, PadReading reading, float seconds) {
    const Layout *layout = &layouts[pad->layout.chosen];
    Controls controls = {0};
    read_actions(&controls, layout, reading.buttons, pad->last_buttons);
    pad->last_buttons = reading.buttons;

    unsigned looking = reading.buttons & layout->looking;
    float strength = float_min(float_lerp(LOOK_START, 1, pad->looking_seconds / LOOK_RAMP_SECONDS), 1);
    pad->looking_seconds = looking ? pad->looking_seconds + seconds : 0;
    controls.look = (Stick){strength * axis_of(looking, RIGHT, LEFT), strength * axis_of(looking, UP, DOWN)};

    *(layout->stick_x_looks ? &controls.look.x : &controls.move.x) =
        float_clamp((float)reading.stick_x / STICK_RANGE, -1, 1);
    *(layout->stick_y_looks ? &controls.look.y : &controls.move.y) =
        float_clamp((float)reading.stick_y / STICK_RANGE, -1, 1);
    return controls;
}
