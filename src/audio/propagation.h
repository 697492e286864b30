/* Sound propagation through portals: the path from a source to a listener, straight or through links, and the
 * distance attenuation, occlusion and direction that it gives. */
#pragma once

#include "assets/sound_bank.h"
#include "physics/world.h"

/* A source keeps this far from the surface that it lies on, which would otherwise occlude it. */
#define SOURCE_STANDOFF 0.15f

typedef enum SoundPlacement {
    PLACEMENT_POINT,
    PLACEMENT_PLAYER,    /* a point, but all round the player who makes the sound */
    PLACEMENT_DIRECTION, /* `at` is a direction in the world, and there is no distance */
    PLACEMENT_EVERYWHERE,
} SoundPlacement;

/* A request to play a sound. */
typedef struct SoundCue {
    SoundId sound;
    SoundPlacement placement;
    vec3s at;
    float gain;
    float detuning; /* added to a pitch of 1 */
    int player;     /* for PLACEMENT_PLAYER */
    int source;     /* tells loops of one sound apart */
    bool is_speech;
} SoundCue;

static inline SoundCue cue_at(SoundId sound, vec3s at, float gain) {
    return (SoundCue){.sound = sound, .at = at, .gain = gain};
}

static inline SoundCue cue_of_player(SoundId sound, int player, vec3s at, float gain) {
    return (SoundCue){
        .sound = sound, .placement = PLACEMENT_PLAYER, .at = at, .gain = gain, .player = player};
}

static inline SoundCue cue_everywhere(SoundId sound) {
    return (SoundCue){.sound = sound, .placement = PLACEMENT_EVERYWHERE, .gain = 1};
}

/* From 0 at `low` to 1 at `high`, and clamped. */
static inline float ramp_between(float value, float low, float high) {
    return float_clamp((value - low) / (high - low), 0, 1);
}

typedef struct Listeners {
    const World *world;
    int count;
    Transform poses[MAX_PLAYERS];
} Listeners;

typedef struct SoundPath {
    int listener;
    bool is_straight, is_occluded;

    /* Of a path through links. */
    vec3s gate;          /* the point of an opening that the sound comes out of */
    vec3s image;         /* where the source seems to be, beyond that opening */
    float length_beyond; /* from the source to the gate */
} SoundPath;

/* How a sound arrives, before its own gain. The fields are as in Voice. */
typedef struct Spatialization {
    float gain, low_pass;
    vec3s direction;
} Spatialization;

/* The loudest path from a cue to any listener. This casts rays. */
SoundPath propagation_find_path(const Listeners *listeners, const SoundCue *cue);

/* Follows a path that was found a moment ago, from where the cue and the listener are now. */
Spatialization propagation_spatialize(const Listeners *listeners, const SoundCue *cue, const SoundPath *path);

/* A quick estimate of Spatialization.gain, which takes no notice of walls. */
float propagation_estimate_gain(const Listeners *listeners, const SoundCue *cue);
