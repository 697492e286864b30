/* Reads the keyboard, mouse and gamepads into Controls. */
#pragma once

#include <SDL.h>

#include "app/bindings.h"

#define DEVICES_MAX_GAMEPADS 4
#define DEVICES_MAX (1 + DEVICES_MAX_GAMEPADS)

typedef struct Gamepad {
    SDL_JoystickID id;
    Keypad keypad;
    bool was_used;
} Gamepad;

/* Set `bindings` and leave the rest zero. */
typedef struct Devices {
    const Bindings *bindings;
    Keypad keyboard;
    int gamepad_count;
    Gamepad gamepads[DEVICES_MAX_GAMEPADS]; /* in the order in which they came */
    bool holds_mouse;
    bool awaits_warp; /* the next motion is SDL putting the freed pointer back, not the player */
} Devices;

/* Gamepads may come and go at any time after this. The game plays on without them if it fails. */
void devices_start_gamepads(void);

void devices_handle(Devices *devices, const SDL_Event *event);

/* What has happened since the last call: to the keyboard, then to each pad. Returns how many that is. */
int devices_take_controls(Devices *devices, Controls controls[DEVICES_MAX]);

/* Whether a button has gone down since then that stands for `action`, or for anything with ACTION_COUNT. */
bool devices_have_press(const Devices *devices, Action action);

/* A held mouse is hidden, and turns the view. */
void devices_hold_mouse(Devices *devices, bool hold);

/* For SessionConfig.key_legend. */
const char *devices_key_legend(Button key);
