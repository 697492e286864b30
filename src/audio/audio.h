/* Turns what happens in a game into voices for a backend to play. An AudioScene outlives games, so that the
 * music and the sea go on from one chamber to the next. It changes nothing in the game.
 *
 * audio.c adds the ambience, and emitters.c decides what else sounds. voice_pool.c shares out the voices, and
 * propagation.c finds each sound's way to a listener. */
#pragma once

#include "audio/voice.h"
#include "game/state.h"

typedef struct AudioScene AudioScene;

/* What a backend can afford. */
typedef struct AudioBudget {
    int voices;          /* from 8 to AUDIO_MAX_VOICES: half for loops, and half for one-shots */
    int routes;          /* how many playing sounds search again for their path to a listener in each frame */
    bool skips_optional; /* optional decor is silent, since it is not drawn */
    bool keeps_paths;    /* a sound searches again only once its path may well be out of date */
    bool plays_files;    /* see MusicFile */
} AudioBudget;

#define AUDIO_BUDGET_DEFAULT ((AudioBudget){AUDIO_MAX_VOICES, 8, .plays_files = true})
#define AUDIO_BUDGET_SMALL ((AudioBudget){12, 1, true, true})

typedef struct AudioRequest {
    float seconds; /* since the last frame */

    /* From 0 to 1. At 0 a kind of sound falls silent within a fifth of a second. */
    float world_volume, music_volume, menu_volume;
    bool mutes_speech; /* since its subtitle is not shown */

    /* Listener N is the ears of player N, posed as a camera is. Each sound goes to the one who would hear it
     * louder. */
    int listener_count;
    Transform listeners[MAX_PLAYERS];
} AudioRequest;

/* `bank` must outlive the result. */
AudioScene *audio_open(Arena *arena, const SoundBank *bank, AudioBudget budget);

/* Turns to a new game. `arena` must last as long as the game does. */
void audio_start(AudioScene *audio, Arena *arena, const Game *game);

/* Call when the game's state has jumped, as on a restore, so that the jump itself makes no sound. */
void audio_cut(AudioScene *audio);

/* Call after every game_tick. The tick's one-shots start in the next frame, and only in that one. */
void audio_tick(AudioScene *audio);

void audio_play_menu_sound(AudioScene *audio, SoundId sound);

/* The list lasts until the next call. */
VoiceList audio_plan(AudioScene *audio, const AudioRequest *request);
