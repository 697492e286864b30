/* What the parts of a soundscape share. Only this folder includes it. */
#pragma once

#include "base/random.h"
#include "scene/sound/soundscape.h"

/* Enough for the longest frame of a busy chamber. */
#define MAX_WAITING_CUES 96

/* A source keeps this far from what it lies on, which would otherwise hide it. */
#define SOURCE_STANDOFF 0.15f

typedef enum Placing {
    PLACING_POINT,
    PLACING_OWN,     /* a point, but all round the player who makes it */
    PLACING_BEARING, /* `at` is a direction in the world, and there is no distance */
    PLACING_EVERYWHERE,
} Placing;

/* Something that makes a sound. */
typedef struct Cue {
    SoundId sound;
    Placing placing;
    vec3s at;
    float gain;
    float detuning; /* added to a pitch of 1 */
    int player;     /* for PLACING_OWN */
    int source;     /* tells loops of one sound apart */
} Cue;

static inline Cue cue_at(SoundId sound, vec3s at, float gain) {
    return (Cue){.sound = sound, .at = at, .gain = gain};
}

/* The way that a sound takes to one of the listeners. */
typedef struct Path {
    int listener;
    bool is_straight;
    vec3s gate;   /* otherwise it comes from this point of an opening, */
    vec3s image;  /* and seems to be here, beyond it */
    float beyond; /* how far it went before the gate */
    bool is_muffled;
} Path;

/* How a sound arrives, before its own gain. */
typedef struct Arrival {
    float gain, dullness;
    vec3s direction;
} Arrival;

typedef struct Voice {
    Cue cue;
    Path path;
    Arrival arrival; /* eased */
    float level;     /* the cue's gain and the volume, eased */
    float seconds;   /* since it started */
    bool is_new;     /* in this frame */
} Voice;

/* A loop that would like a voice. */
typedef struct Hum {
    Cue cue;
    float rank;
} Hum;

/* An entity as it was a tick ago. */
typedef struct Memory {
    float travel;
    int ticks;
    int motion; /* the sign of the last change of `travel`, or 0 at rest */
    int still_ticks;
} Memory;

typedef struct Walker {
    float metres; /* until the next step */
    SoundId step; /* the last one */
} Walker;

struct Soundscape {
    const SoundBank *bank;
    SoundBudget budget;
    Random random;
    int next_takes[SOUND_COUNT];

    const Game *game;
    Memory *memories; /* by EntityId */
    Walker walkers[MAX_PLAYERS];
    float openness; /* to the sky, from 0 to 1 */
    int buoy_ticks;
    Random weather; /* drawn from only in ticks, so that the frame rate changes nothing */

    int cue_count, tick_first_cue;
    Cue cues[MAX_WAITING_CUES];
    int hum_count;
    Hum hums[SOUND_MAX_VOICES / 2]; /* the highest rank first */

    int listener_count;
    Transform listeners[MAX_PLAYERS];
    bool has_lost_paths; /* since a listener jumped or the game changed */
    int next_route;

    Voice voices[SOUND_MAX_VOICES]; /* loops first */
    Sound sounds[SOUND_MAX_VOICES];
};

static inline int loop_voice_count(const Soundscape *soundscape) {
    return soundscape->budget.voices / 2;
}

static inline float sound_loudness(const Soundscape *soundscape, SoundId sound) {
    return soundscape->bank->clips[soundscape->bank->takes[sound].first].loudness;
}

/* From 0 at `low` to 1 at `high`. */
static inline float share_between(float value, float low, float high) {
    return float_clamp((value - low) / (high - low), 0, 1);
}

/* With each tick, these find what plays once, and hand it to cue_add. */
void events_listen(Soundscape *soundscape);
void footsteps_listen(Soundscape *soundscape);
void machines_listen(Soundscape *soundscape);
void air_listen(Soundscape *soundscape);
void cue_add(Soundscape *soundscape, Cue cue);

/* Plays a step on whatever the player stands on. */
void footstep_add(Soundscape *soundscape, int player, float gain);

/* Where an entity that stays in one place is heard from. */
vec3s machine_mouth(const Soundscape *soundscape, EntityId id);

/* With each frame, these find what loops, and hand it to hum_add, which keeps the loudest. */
void hums_gather(Soundscape *soundscape);
void air_gather(Soundscape *soundscape);
void hum_add(Soundscape *soundscape, Cue cue);

/* The loudest way from a cue to a listener. This casts rays. */
Path path_find(const Soundscape *soundscape, const Cue *cue);

/* Follows a path that was found a moment ago, from where the cue and the listener are now. */
Arrival path_follow(const Soundscape *soundscape, const Cue *cue, const Path *path);

/* A quick guess at an arrival's gain, which takes no notice of walls. */
float path_guess_gain(const Soundscape *soundscape, const Cue *cue);

/* Gives voices to the waiting cues and the hums, and brings Soundscape.sounds up to date. */
void voices_update(Soundscape *soundscape, const SoundRequest *request);

/* The voice that plays a loop, or -1. */
int voice_of_hum(const Soundscape *soundscape, const Cue *cue);
