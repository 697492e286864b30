/* What the controller's buttons and stick mean, in each layout. */
#pragma once

#include "app/settings.h"

/* As the controller reports them. */
typedef enum N64PadButton {
    PAD_C_RIGHT = 0x0001,
    PAD_C_LEFT = 0x0002,
    PAD_C_DOWN = 0x0004,
    PAD_C_UP = 0x0008,
    PAD_R = 0x0010,
    PAD_L = 0x0020,
    PAD_D_RIGHT = 0x0100,
    PAD_D_LEFT = 0x0200,
    PAD_D_DOWN = 0x0400,
    PAD_D_UP = 0x0800,
    PAD_START = 0x1000,
    PAD_Z = 0x2000,
    PAD_B = 0x4000,
    PAD_A = 0x8000,
} N64PadButton;

typedef struct PadReading {
    unsigned buttons;
    int stick_x, stick_y; /* about 80 at the rim of a new stick, with y up */
} PadReading;

/* Starts as all zeros. */
typedef struct N64Pad {
    InputMapper mapper;
    unsigned last_buttons;
    float looking_seconds; /* for how long a button has turned the view */
    float using_seconds;   /* for how long the button for use has been held */
    bool is_use_pending;   /* it was pressed, and may yet be a tap */
} N64Pad;

/* `seconds` have passed since the last reading. */
Controls pad_controls(N64Pad *pad, const Settings *settings, PadReading reading, float seconds);
