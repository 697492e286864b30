/* Plays a frame's sounds with libdragon's mixer. Samples stay on the cartridge until they are mixed. */
#pragma once

#include "base/arena.h"
#include "scene/sound/sound.h"

typedef struct Speaker Speaker;

Speaker *speaker_open(Arena *arena, int voices);
const SoundBank *speaker_bank(const Speaker *speaker);

/* Also mixes until the audio queue is full. That waits for the RSP, so call it before a frame is drawn. */
void speaker_play(Speaker *speaker, SoundList sounds);
