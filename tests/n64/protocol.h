/* What the test ROM and the programs on the host agree on.
 *
 * prepare.c writes data/plan.txt, one job a line: "clock all", "saves all", "replay NAME TICKS",
 * "undrawn NAME [bare]", "winning CHAMBER", "stances CHAMBER", "prowl CHAMBER" or "views all". The ROM does
 * each, and logs lines of the form "@KIND JOB NAME VALUES", which the judge reads.
 */
#pragma once

#include "replay/game_host.h"
#include "replay/soak/bot.h"
#include "scene/scene.h"

#define PICTURE_WIDTH 320
#define PICTURE_HEIGHT 240

/* For how long the clock job runs the real main loop. */
#define CLOCK_SECONDS 3

/* The size of a trial save, and the most blocks after which its writing is cut off: enough for all of it. */
#define SAVE_TEST_BYTES 500
#define SAVE_TEST_CUTS 8

#define PROWL_SEED 64
#define PROWL_TICKS 1800

/* The values of a "@sample" line: one frame of the real main loop. Times are in ticks of the processor's
 * counter. Only every INSTRUMENTED_PERIOD-th line goes on to MEASURE_RSP and those after it. */
typedef enum Measure {
    MEASURE_CPU, /* the next four together */
    MEASURE_UPDATE,
    MEASURE_PLAN,
    MEASURE_SOUND,
    MEASURE_DRAW,
    MEASURE_LOD_STEP,
    MEASURE_PORTALS, /* how many of the player's two are in view */
    MEASURE_RSP,
    MEASURE_TRIANGLES,
    MEASURE_PIXELS,
    MEASURE_COUNT
} Measure;

#define INSTRUMENTED_PERIOD 3

/* How many frames the stances of each chamber must last in all, at two ticks to a frame. */
#define STANCE_FRAMES 300

/* Through the player's eyes, between two ticks. */
static inline FrameRequest protocol_request(void) {
    return (FrameRequest){.width = PICTURE_WIDTH,
                          .height = PICTURE_HEIGHT,
                          .field_of_view = DEFAULT_FIELD_OF_VIEW,
                          .blend = 0.75f,
                          .viewer_count = 1};
}

/* One tick of the bot's play. It starts again when it dies. */
static inline void prowl_tick(GameHost *host, Bot *bot) {
    if (!host->game->players[0].alive)
        game_host_restart(host);
    game_host_tick(host, &(Input){.players[0] = bot_think(bot, host->game, 0)});
}
