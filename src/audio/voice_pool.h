/* Shares a backend's few voices among the sounds that want one. One-shots steal the quietest voice. Loops are
 * virtual: each is offered anew in every frame, and only the loudest get a voice. Gain and direction are
 * eased, so that nothing clicks. */
#pragma once

#include "audio/audio.h"
#include "audio/propagation.h"
#include "base/math/random.h"

/* Enough for the longest frame of a busy chamber. */
#define MAX_WAITING_CUES 96

/* What lies behind a Voice. */
typedef struct VoiceState {
    SoundCue cue;
    SoundPath path;
    Spatialization spatial; /* eased */
    float volume;           /* the cue's gain times the player's volume, eased */
    float seconds;          /* since it started */
    bool is_new;            /* in this frame */

    /* When `path` was found: `seconds`, and the way from the first listener to the source. */
    float path_seconds;
    vec3s path_span;
} VoiceState;

typedef struct LoopEmitter {
    SoundCue cue;
    float priority;
} LoopEmitter;

typedef struct VoicePool {
    const SoundBank *bank;
    AudioBudget budget;
    Random random;
    int last_takes[SOUND_COUNT];

    Listeners listeners;
    bool are_paths_stale; /* a listener has jumped, or the game has */
    bool is_under_water;  /* the first listener is, and hears no highs */
    int last_repathed;

    /* What wants a voice in the next frame. */
    int cue_count, tick_first_cue;
    SoundCue cues[MAX_WAITING_CUES];
    int loop_count;
    LoopEmitter loops[AUDIO_MAX_VOICES / 2]; /* the highest priority first */

    /* The first half of the budget's voices are for loops. */
    VoiceState states[AUDIO_MAX_VOICES];
    Voice voices[AUDIO_MAX_VOICES];
} VoicePool;

/* `pool` must be zeroed. */
void voice_pool_start(VoicePool *pool, const SoundBank *bank, AudioBudget budget);

/* One-shots that still ring lose their places, which may be gone, and keep the gain that they had. */
void voice_pool_cut(VoicePool *pool);

/* Queues a one-shot for the next frame. Like sounds of one tick that are close together are merged. */
void voice_pool_begin_tick(VoicePool *pool);
void voice_pool_play(VoicePool *pool, SoundCue cue);

/* Between the beginning and the end of a frame, offer every loop that should be heard in it. */
void voice_pool_begin_frame(VoicePool *pool, const AudioRequest *request);
void voice_pool_offer_loop(VoicePool *pool, SoundCue cue);
VoiceList voice_pool_end_frame(VoicePool *pool, const AudioRequest *request);
