/* The N64's main loop: joins its screen, controllers and clock to a session. */
#pragma once

#include "app/session.h"
#include "n64/draw/renderer.h"
#include "n64/libdragon_shim.h"
#include "n64/pad.h"
#include "n64/rom_fs.h"
#include "n64/sound/audio_output.h"
#include "n64/sram.h"

#define DISPLAY_WIDTH 320
#define DISPLAY_HEIGHT 240

/* What the processor spent on each part of a frame, in ticks of its counter. */
typedef struct FrameTimes {
    uint32_t update; /* the controllers, the game's ticks and the menus */
    uint32_t plan, sound, draw;
} FrameTimes;

typedef struct Console {
    Arena arena;
    surface_t *depth;
    RdpRenderer *renderer;
    AudioOutput *audio;
    RomFs rom_fs;
    SaveMemory sram;
    N64Pad pads[MAX_PLAYERS];
    Session *session;
    LodGovernor governor;
    uint64_t last_microseconds;
    const Frame *frame; /* the last that was shown */
    FrameTimes times;   /* of that frame */
} Console;

/* Starts the hardware, and a session that shows nothing yet. `console` must not move afterwards. */
void console_start(Console *console);

/* Reads the controller, runs the ticks that are due, and shows a frame. Returns false once the session is
 * over. */
bool console_run_frame(Console *console);

/* Draws a frame of the chamber that was loaded last, at the governor's level of detail, and leaves `picture`
 * attached. */
void console_draw(Console *console, surface_t *picture, const Frame *frame, const Level *level);

/* Waits until the RDP has done all that it was given. */
void console_finish_drawing(void);
