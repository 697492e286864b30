/* The console: its screen, controller and clock, joined to a session. */
#pragma once

#include "app/session.h"
#include "n64/battery.h"
#include "n64/dragon.h"
#include "n64/draw/renderer.h"
#include "n64/pad.h"
#include "n64/shelf.h"
#include "n64/speaker.h"

#define DISPLAY_WIDTH 320
#define DISPLAY_HEIGHT 240

typedef struct Machine {
    Arena arena;
    surface_t depth;
    Renderer *renderer;
    Speaker *speaker;
    Shelf shelf;
    SaveMemory battery;
    Pad pads[MAX_PLAYERS];
    Session *session;
    uint64_t last_microseconds;
    uint32_t picture_microseconds; /* to plan, mix and draw the last frame */
} Machine;

/* Starts the hardware, and a session that shows nothing yet. `machine` must not move afterwards. */
void machine_start(Machine *machine);

/* Reads the controller, runs the ticks that are due, and shows a frame. Returns false once the session is
 * over. */
bool machine_run_frame(Machine *machine);

/* Draws a frame of the chamber that was loaded last, and leaves `picture` attached. */
void machine_draw(Machine *machine, surface_t *picture, const Frame *frame, const Level *level);

/* Waits until the RDP has done all that it was given. */
void machine_finish_drawing(void);
