/* What an audio backend plays: a list with one entry for each of its voices, renewed in every frame.
 *
 * When an entry's serial differs from the last frame's, the voice stops, and starts on the new clip if there
 * is one. Otherwise it plays on with the new gain, pitch and direction. So a list that is played twice starts
 * nothing twice. */
#pragma once

#include "assets/sound_bank.h"

#define AUDIO_MAX_VOICES 32
#define VOICE_MAX_PITCH 1.5f

typedef struct Voice {
    uint32_t serial;
    const SoundClip *clip; /* NULL while the voice is idle */
    float gain;            /* from 0 to 1, with distance and occlusion already in it */
    float pitch;           /* times the clip's rate */
    float low_pass;        /* how much of the highs to take away, from 0 to 1, which is through a wall */

    /* In the listener's space: x is right, y up and z back. A unit vector, which shrinks to zero as the sound
     * comes to be all round the listener. */
    vec3s direction;
} Voice;

/* A level's own music, for a backend that can decode it to play in a loop. */
typedef struct MusicFile {
    const char *path; /* NULL for none */
    float gain;       /* from 0 to 1; the backend eases it */
} MusicFile;

typedef struct VoiceList {
    int count;
    const Voice *voices;
    MusicFile music;
} VoiceList;
