/* A software mixer: turns the audio scene's voices into stereo samples. Each voice is resampled, filtered and
 * panned, and the sum goes through a peak limiter. It calls no library, so it serves any audio output. */
#pragma once

#include "audio/voice.h"
#include "base/core/arena.h"

/* Samples a second, for each of the two channels. */
#define MIXER_RATE 48000

typedef struct StereoSample {
    float left, right; /* from -1 to 1 */
} StereoSample;

/* The value at `t` of the way from y[1] to y[2]. A straight line would add audible images of the highs. */
static inline float catmull_rom(const float y[4], float t) {
    float cubic = 3 * (y[1] - y[2]) + y[3] - y[0], square = 2 * y[0] - 5 * y[1] + 4 * y[2] - y[3];
    return y[1] + t * (y[2] - y[0] + t * (square + t * cubic)) / 2;
}

typedef struct Mixer Mixer;

/* `file` holds the samples of the voices' clips, and must outlive the mixer. */
Mixer *mixer_create(Arena *arena, const void *file);

/* The two may be called from different threads, but not at once. */
void mixer_set_voices(Mixer *mixer, VoiceList voices);
void mixer_render(Mixer *mixer, StereoSample *samples, int count);

/* As mixer_render, over what `samples` hold already. */
void mixer_render_over(Mixer *mixer, StereoSample *samples, int count);
