/* Plays a frame's sounds with OpenAL Soft. */
#pragma once

#include "base/arena.h"
#include "scene/sound/sound.h"

typedef struct Speaker Speaker;

/* On the default audio device. Returns NULL, and says nothing, if there is none. `file` holds the samples of
 * `bank`, and is not needed afterwards. */
Speaker *speaker_open(Arena *arena, const SoundBank *bank, const void *file);

/* On no device: what it plays is fetched with speaker_render. */
Speaker *speaker_open_loopback(Arena *arena, const SoundBank *bank, const void *file, int rate);

/* Mixes the next `count` pairs of left and right samples. */
void speaker_render(Speaker *speaker, float *samples, int count);

void speaker_play(Speaker *speaker, SoundList sounds);
void speaker_close(Speaker *speaker);
