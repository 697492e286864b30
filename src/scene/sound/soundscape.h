/* Turns what happens in a game into the sounds of its frames. It outlives games and scenes, so that the music
 * and the sea go on from one chamber to the next. It changes nothing in the game. */
#pragma once

#include "game/state.h"
#include "scene/frame.h"

typedef struct Soundscape Soundscape;

/* What a backend can afford. */
typedef struct SoundBudget {
    int voices; /* from 8 to SOUND_MAX_VOICES: half for loops, and half for what plays once */
    int routes; /* how many playing sounds look for their way to the listener again in each frame */
} SoundBudget;

#define SOUND_BUDGET_DEFAULT ((SoundBudget){SOUND_MAX_VOICES, 8})
#define SOUND_BUDGET_SMALL ((SoundBudget){12, 1})

typedef struct SoundRequest {
    float seconds; /* since the last frame */

    /* From 0 to 1. At 0 a kind of sound falls silent within a fifth of a second. */
    float world_volume, music_volume, menu_volume;
} SoundRequest;

/* `bank` must outlive it. */
Soundscape *soundscape_open(Arena *arena, const SoundBank *bank, SoundBudget budget);

/* Turns to a new game. `arena` must last as long as that does. */
void soundscape_start(Soundscape *soundscape, Arena *arena, const Game *game);

/* Call after every game_tick. What it hears starts in the next frame, and only in that one. */
void soundscape_tick(Soundscape *soundscape);

/* Plays a menu's sound in the next frame. */
void soundscape_click(Soundscape *soundscape, SoundId sound);

/* Fills in the sounds of a planned frame. The camera of viewport N is the ears of player N, and with two the
 * nearer hears each sound. */
void soundscape_plan(Soundscape *soundscape, const SoundRequest *request, Frame *frame);
