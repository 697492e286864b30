/* A game with a soundscape, and a record of what its frames started. */
#pragma once

#include "game/game.h"
#include "scene/sound/soundscape.h"
#include "support/testing.h"

typedef struct Studio {
    Arena arena;
    const char *samples;
    SoundBank bank;
    Game *game;
    Soundscape *soundscape;
    SoundRequest request; /* a tick long and at full volume, until a test changes it */

    int listener_count;
    View ears[MAX_PLAYERS];
    Frame frame;

    uint32_t serials[SOUND_MAX_VOICES];
    int starts[SOUND_COUNT];
    Sound firsts[SOUND_COUNT]; /* each sound as it was when it first started */
} Studio;

/* Reads the desktop's bank, or the console's, and returns its file. */
const char *bank_load(Arena *arena, SoundBank *bank, bool is_fine);

/* The JSON has ' for ". */
Studio *studio_open(const char *json);
void studio_close(Studio *studio);

void studio_tick(Studio *studio, PlayerInput input);

/* Plans with floats that trap as the N64's do. */
void studio_plan(Studio *studio);

/* A frame after each tick. */
void studio_run(Studio *studio, int ticks, PlayerInput input);

/* Notes what a frame from elsewhere starts. */
void studio_note(Studio *studio, SoundList sounds);

/* Reports an event as if the game had, and plans a frame. */
void studio_report(Studio *studio, Event event);

/* The loudest voice that plays `sound` in the last frame. If there is none, it has no clip and no gain. */
Sound studio_voice(const Studio *studio, SoundId sound);

/* A room from (0, 0, 0) to (20, 30, 20), with a player at (10, 0, 10) who faces north. */
#define HALL(keys, entities)                                                                                 \
    "{'format': 1, 'name': 'Hall', 'rooms': [{'min': [0, 0, 0], 'max': [20, 30, 20]}]" keys ","              \
    " 'entities': [{'type': 'player', 'at': [10, 0, 10]}" entities "]}"

/* Two sealed rooms 200 m apart, 30 m long from x = 0 and from x = 200. The player's eye is at (6, 1.6, 5) and
 * faces north. A portal is 6 m to its left, and its partner is at (200, 1.6, 5) and faces east. */
#define FAR_ROOMS(entities)                                                                                  \
    "{'format': 1, 'name': 'Far', 'rooms': [{'min': [0, 0, 0], 'max': [30, 5, 10]},"                         \
    " {'min': [200, 0, 0], 'max': [230, 5, 10]}], 'entities': [{'type': 'player', 'at': [6, 0, 5]}" entities \
    "]}"
#define FAR_PORTALS                                                                                          \
    ", {'type': 'portal', 'color': 'blue', 'at': [0, 1.6, 5], 'facing': 'east'},"                            \
    " {'type': 'portal', 'color': 'orange', 'at': [200, 1.6, 5], 'facing': 'east'}"
