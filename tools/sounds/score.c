#include "score.h"

#include <stdio.h>
#include <string.h>

#define LOWEST_HERTZ 20.0f
#define HIGHEST_HERTZ 10000.0f
#define LONGEST_TIME 120.0f
#define SHORTEST_TIME 0.001f

static float read_between(Words *words, float least, float most) {
    Words ahead = *words;
    float value = words_at_number(words) ? words_number(&ahead) : NAN;
    if (value >= least && value <= most)
        return words_number(words);
    char what[64];
    (void)snprintf(what, sizeof what, "a number from %g to %g", (double)least, (double)most);
    words_expected(words, what);
    return least;
}

static float read_time(Words *words) {
    return read_between(words, SHORTEST_TIME, LONGEST_TIME);
}

/* Of a word such as "a4" or "fs3", which is F sharp; 0 if it is no note. */
static float note_hertz(const char *word) {
    static const char scale[] = "c d ef g a b";
    const char *letter = word[0] ? strchr(scale, word[0]) : NULL;
    if (!letter)
        return 0;
    bool is_sharp = word[1] == 's';
    const char *octave = word + 1 + is_sharp;
    if (*octave < '1' || *octave > '8' || octave[1])
        return 0;
    int above_a4 = (int)(letter - scale) + is_sharp - 9 + 12 * (*octave - '4');
    return 440 * exp2f((float)above_a4 / 12);
}

static bool at_pitch(const Words *words) {
    return words_at_number(words) || note_hertz(words->word) > 0;
}

static float read_pitch(Words *words) {
    float hertz = note_hertz(words->word);
    if (hertz == 0)
        return read_between(words, LOWEST_HERTZ, HIGHEST_HERTZ);
    words_skip(words);
    return hertz;
}

static void read_notes(Words *words, Layer *layer) {
    layer->notes[layer->note_count++] = read_pitch(words);
    while (layer->note_count < LAYER_MAX_NOTES && (at_pitch(words) || strcmp(words->word, "-") == 0))
        layer->notes[layer->note_count++] = words_accept(words, "-") ? 0 : read_pitch(words);
}

static Wobble read_wobble(Words *words) {
    float hertz = read_between(words, 0.01f, 100);
    return (Wobble){hertz, read_between(words, 0, 1)};
}

static void read_timbre_name(const Score *score, Words *words, Layer *layer) {
    for (int i = 0; i < score->timbre_count; i++) {
        if (words_accept(words, score->timbres[i].name)) {
            layer->timbre = score->timbres[i];
            return;
        }
    }
    words_expected(words, "the name of a timbre");
}

static bool read_timing(Words *words, Layer *layer) {
    if (words_accept(words, "at"))
        layer->at = read_time(words);
    else if (words_accept(words, "every"))
        layer->every = read_time(words);
    else if (words_accept(words, "rise"))
        layer->rise = read_time(words);
    else if (words_accept(words, "hold"))
        layer->hold = read_time(words);
    else if (words_accept(words, "fall"))
        layer->fall = read_time(words);
    else if (words_accept(words, "times"))
        layer->repeats = words_count(words, 1, 1000);
    else if (words_accept(words, "steady"))
        layer->is_steady = true;
    else
        return false;
    return true;
}

static bool read_color(const Score *score, Words *words, Layer *layer) {
    if (words_accept(words, "as")) {
        read_timbre_name(score, words, layer);
    } else if (words_accept(words, "to")) {
        layer->glide = read_pitch(words) / layer->notes[0];
        layer->glide_time = read_time(words);
    } else if (words_accept(words, "scatter")) {
        layer->scatter_time = read_between(words, 0, LONGEST_TIME);
        layer->scatter_octaves = read_between(words, 0, 4);
    } else if (words_accept(words, "gain")) {
        layer->gain = read_between(words, 0.001f, 10);
    } else if (words_accept(words, "narrow")) {
        layer->narrowness = read_between(words, 0.3f, 100);
    } else if (words_accept(words, "tremolo")) {
        layer->tremolo = read_wobble(words);
    } else if (words_accept(words, "vibrato")) {
        layer->vibrato = read_wobble(words);
    } else {
        return false;
    }
    return true;
}

static bool read_layer(const Score *score, Words *words, Recipe *recipe) {
    static const char *const sources[] = {
        [SOURCE_TONE] = "tone", [SOURCE_NOISE] = "noise", [SOURCE_RUMBLE] = "rumble"};
    int source = 0, line = words->line;
    while (source < COUNT_OF(sources) && !words_accept(words, sources[source]))
        source++;
    if (source == COUNT_OF(sources))
        return false;
    Layer layer = {.source = (Source)source,
                   .timbre = {.partial_count = 1, .partials = {{1, 1, 1}}},
                   .glide = 1,
                   .glide_time = 1,
                   .gain = 1,
                   .rise = 0.002f,
                   .fall = 0.2f,
                   .narrowness = 0.7f,
                   .repeats = 1};
    read_notes(words, &layer);
    while (read_timing(words, &layer) || read_color(score, words, &layer))
        continue;
    if (layer.is_steady && (recipe->loop_time == 0 || layer.glide != 1))
        words_fail(words, line, "a steady layer must be in a loop, and cannot glide");
    else if (recipe->layer_count == RECIPE_MAX_LAYERS)
        words_fail(words, line, "this sound has too many layers");
    else
        recipe->layers[recipe->layer_count++] = layer;
    return true;
}

static bool read_setting(Words *words, Recipe *recipe) {
    if (words_accept(words, "loop")) {
        recipe->loop_time = read_between(words, 0.5f, LONGEST_TIME);
    } else if (words_accept(words, "takes")) {
        recipe->takes = words_count(words, 1, 8);
    } else if (words_accept(words, "soft")) {
        recipe->most_rate = SOUND_FINE_RATE / 2;
    } else if (words_accept(words, "fine")) {
        recipe->is_fine_only = true;
    } else if (words_accept(words, "echo")) {
        recipe->echo_gain = read_between(words, 0, 2);
        recipe->echo_time = read_between(words, 0.1f, 10);
    } else {
        return false;
    }
    return true;
}

static SoundId read_sound_name(Words *words) {
    for (int sound = 0; sound < SOUND_COUNT; sound++)
        if (words_accept(words, sound_name((SoundId)sound)))
            return (SoundId)sound;
    words_expected(words, "a sound that level/sound_bank.h lists");
    return SOUND_NONE;
}

static void read_recipe(Score *score, Words *words) {
    Recipe *recipe = ARENA_NEW(score->arena, Recipe, 1);
    *recipe = (Recipe){.file = words->file, .line = words->line, .takes = 1, .most_rate = SOUND_FINE_RATE};
    recipe->sound = read_sound_name(words);
    recipe->decibels = read_between(words, -60, -6);
    while (read_setting(words, recipe))
        continue;
    if (sound_is_loop(recipe->sound) != (recipe->loop_time > 0))
        words_fail(words, recipe->line,
                   recipe->loop_time > 0 ? "the game plays this sound once, so it cannot loop"
                                         : "the game loops this sound, so it needs \"loop SECONDS\"");
    while (read_layer(score, words, recipe))
        continue;
    if (recipe->layer_count == 0)
        words_expected(words, "\"tone\", \"noise\" or \"rumble\"");
    else if (score->recipe_count == COUNT_OF(score->recipes))
        words_fail(words, recipe->line, "there are too many sounds");
    else
        score->recipes[score->recipe_count++] = recipe;
}

static void read_timbre(Score *score, Words *words) {
    Timbre timbre = {0};
    int line = words->line;
    memcpy(timbre.name, words->word, sizeof timbre.name);
    words_skip(words);
    do {
        Partial *partial = &timbre.partials[timbre.partial_count++];
        partial->ratio = read_between(words, 0.1f, 32);
        partial->gain = read_between(words, 0.001f, 1);
        partial->fall = read_between(words, 0.01f, 1);
    } while (timbre.partial_count < TIMBRE_MAX_PARTIALS && words_at_number(words));
    if (score->timbre_count == SCORE_MAX_TIMBRES)
        words_fail(words, line, "there are too many timbres");
    else
        score->timbres[score->timbre_count++] = timbre;
}

const char *score_read(Score *score, const char *file, const char *text) {
    Words words = words_start(file, text);
    while (words.word[0]) {
        if (words_accept(&words, "sound"))
            read_recipe(score, &words);
        else if (words_accept(&words, "timbre"))
            read_timbre(score, &words);
        else
            words_expected(&words, "\"sound\", \"timbre\", a layer or one of its words");
    }
    return words.error[0] ? arena_copy_text(score->arena, words.error) : NULL;
}
