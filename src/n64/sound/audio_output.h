/* Plays a frame's sounds. Samples stream from the cartridge and are mixed on the RSP, and the CPU waits for
 * neither. */
#pragma once

#include "audio/voice.h"
#include "base/core/arena.h"

typedef struct AudioOutput AudioOutput;

AudioOutput *audio_output_open(Arena *arena, int voices);
const SoundBank *audio_output_bank(const AudioOutput *output);

/* These are the sounds of whatever is mixed from now on. */
void audio_output_set_voices(AudioOutput *output, VoiceList sounds);

/* Queues what the RSP has mixed, and gives the RSP and the cartridge their next jobs. One call takes each a
 * step further, so make several in a frame, well apart. */
void audio_output_pump(AudioOutput *output);
