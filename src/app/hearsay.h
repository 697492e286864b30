/* Captions for sounds: the last few that mattered, and which way each came from. */
#pragma once

#include "app/glossary.h"
#include "scene/sound/sound.h"

#define HEARSAY_LINES 3

typedef struct Heard {
    const char *text;
    int side; /* -1 for the left, 1 for the right, or 0 */
    float seconds_left;
} Heard;

/* A zeroed one has heard nothing. */
typedef struct Hearsay {
    uint32_t serials[SOUND_MAX_VOICES]; /* of the last sound that each voice was captioned for */
    int count;
    Heard lines[HEARSAY_LINES]; /* the oldest first */
} Hearsay;

/* Once a frame. A sound has a caption if `text` has its name with "heard_" before it. */
void hearsay_listen(Hearsay *hearsay, const Glossary *text, SoundList sounds, float seconds);
