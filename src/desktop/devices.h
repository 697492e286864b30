/* Reads the keyboard, mouse and gamepads into Controls. */
#pragma once

#include <SDL.h>

#include "app/controls.h"

#define DEVICES_MAX_BINDINGS 64

/* A zeroed one is ready. */
typedef struct Devices {
    Controls controls;
    bool down[DEVICES_MAX_BINDINGS]; /* for each binding, since two may hold the same action */
    bool uses_gamepad;               /* whether one was touched later than the keys and mouse */
    bool holds_mouse;
    bool awaits_warp; /* the next motion is SDL putting the freed pointer back, not the player */
} Devices;

/* Gamepads may come and go at any time after this. The game plays on without them if it fails. */
void devices_start_gamepads(void);

void devices_handle(Devices *devices, const SDL_Event *event);

/* What has happened since the last call. */
Controls devices_take_controls(Devices *devices);

/* A held mouse is hidden, and turns the view. */
void devices_hold_mouse(Devices *devices, bool hold);
