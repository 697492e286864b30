/* Streams one clip from the cartridge through two windows of memory: the mixer reads one while DMA fills the
 * other. This only does the bookkeeping, and tells its caller what to copy and what to mix. */
#pragma once

#include "audio/voice.h"

/* Positions and steps are in samples, with this many bits after the point. */
#define STREAM_FRACTION_BITS 16

#define STREAM_WINDOW_SAMPLES 2048

/* The most samples that one pass of the mixer may take from a stream. A loop must be at least this long, so
 * that no pass needs a third window. */
#define STREAM_MAX_PASS_SAMPLES 700

/* Starts as all zeros but for `windows`. */
typedef struct SampleStream {
    int16_t *windows[2];
    const SoundClip *clip; /* NULL once it has ended */
    int current;           /* the window that is being mixed */
    int count;             /* of the samples in that window */
    int spare_count;       /* of those in the other; 0 until it is filled */
    int next_sample;       /* in the clip: the first that no window holds yet */
    uint32_t position;     /* in the current window */
} SampleStream;

/* Copy `count` samples of the clip, from `first` on. */
typedef struct StreamFill {
    int16_t *window;
    int first, count;
} StreamFill;

/* Mix `count` samples of output, the first from `position` in the window. */
typedef struct StreamRun {
    const int16_t *window;
    uint32_t position;
    int count;
} StreamRun;

void stream_start(SampleStream *stream, const SoundClip *clip);

/* Whether the spare window is empty, and there is more of the clip to put in it. */
bool stream_wants_fill(const SampleStream *stream);

/* How many samples of the current window are yet to be mixed. */
static inline int stream_samples_left(const SampleStream *stream) {
    return stream->count - (int)(stream->position >> STREAM_FRACTION_BITS);
}

/* Counts the spare window as filled, with at least `least` samples where the clip has them. It takes no more
 * than it must unless `is_greedy`. */
StreamFill stream_fill(SampleStream *stream, int least, bool is_greedy);

/* Takes up to `most` samples of output, which are `step` apart in the clip. Once the current window is used
 * up, this turns to the spare, and takes none if that is empty. */
StreamRun stream_take(SampleStream *stream, uint32_t step, int most);
