/* The text of data/sounds, read into recipes. docs/sound.md describes the language. */
#pragma once

#include "base/arena.h"
#include "level/sound_bank.h"
#include "words.h"

#define TIMBRE_MAX_PARTIALS 8
#define LAYER_MAX_NOTES 64
#define RECIPE_MAX_LAYERS 16
#define SCORE_MAX_TIMBRES 16

typedef struct Partial {
    float ratio, gain;
    float fall; /* as a share of the layer's */
} Partial;

typedef struct Timbre {
    char name[WORD_MAX_BYTES];
    int partial_count;
    Partial partials[TIMBRE_MAX_PARTIALS];
} Timbre;

typedef enum Source { SOURCE_TONE, SOURCE_NOISE, SOURCE_RUMBLE } Source;

typedef struct Wobble {
    float hertz, depth;
} Wobble;

/* Times are in seconds. */
typedef struct Layer {
    Source source;
    Timbre timbre;
    int note_count;
    float notes[LAYER_MAX_NOTES]; /* in hertz; 0 is a rest */
    float at, every;
    float glide, glide_time; /* the pitch is multiplied by `glide` over that time */
    float gain, rise, hold, fall;
    float narrowness; /* of noise: its pitch over its bandwidth */
    Wobble tremolo, vibrato;
    int repeats;
    float scatter_time, scatter_octaves; /* how far each note strays */
    bool is_steady;                      /* it lasts the whole loop */
} Layer;

typedef struct Recipe {
    SoundId sound;
    const char *file;
    int line;
    float decibels;
    float loop_time; /* 0 unless it loops */
    int takes, most_rate;
    bool is_fine_only;
    float echo_gain, echo_time;
    int layer_count;
    Layer layers[RECIPE_MAX_LAYERS];
} Recipe;

/* A zeroed Score with an arena is empty and ready. */
typedef struct Score {
    Arena *arena;
    int timbre_count, recipe_count;
    Timbre timbres[SCORE_MAX_TIMBRES];
    Recipe *recipes[SOUND_BANK_MAX_CLIPS];
} Score;

/* Adds one file's timbres and sounds. Returns NULL, or "FILE:LINE: error: MESSAGE". */
const char *score_read(Score *score, const char *file, const char *text);
