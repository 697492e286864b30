#include "models.h"

#include "base/trig.h"
#include "steps.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SIDES 64
#define FINE_SIDES 20
#define COARSE_SIDES 6
#define TUBE_SIDES 8

typedef struct Reader {
    Library *library;
    Words words;
} Reader;

const Model *library_find(const Library *library, const char *name) {
    for (int i = 0; i < library->model_count; i++)
        if (strcmp(library->models[i].name, name) == 0)
            return &library->models[i];
    return NULL;
}

/* Names are written into C, so they are kept plain. */
static const char *read_name(Reader *reader) {
    const char *word = reader->words.word;
    if (!*word || word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        words_expected(&reader->words, "a name of small letters, digits and underscores");
    const char *name = arena_copy_text(reader->library->arena, word);
    words_skip(&reader->words);
    return name;
}

static void read_colour(Reader *reader) {
    static const char *const finishes[] = {
        [FINISH_MATT] = "matt", [FINISH_METAL] = "metal", [FINISH_LAMP] = "lamp", [FINISH_DYED] = "dyed"};
    Words *words = &reader->words;
    NamedPaint paint = {.name = read_name(reader)};
    size_t digits = strspn(words->word, "0123456789abcdefABCDEF");
    if (words->word[digits] || (digits != 6 && digits != 8))
        words_expected(words, "a colour as RRGGBB or RRGGBBAA");
    paint.color = (Rgba)strtoul(words->word, NULL, 16);
    paint.color = digits == 6 ? paint.color << 8 | 0xffU : paint.color;
    words_skip(words);
    for (int finish = 0; finish < COUNT_OF(finishes); finish++)
        if (words_accept(words, finishes[finish]))
            paint.finish = (Finish)finish;
    if (reader->library->paint_count == MAX_PAINTS)
        words_fail(words, words->line, "too many colours");
    else
        reader->library->paints[reader->library->paint_count++] = paint;
}

static Outline read_outline(Words *words, int least) {
    Outline outline = {0};
    while (outline.count < PROFILE_MAX_POINTS && (outline.count < least || words_at_number(words))) {
        float x = words_number(words);
        outline.points[outline.count++] = vec(x, words_number(words), 0);
    }
    return outline;
}

static Sweep read_sweep(Reader *reader) {
    Words *words = &reader->words;
    int sides[] = {[DETAIL_FINE] = FINE_SIDES, [DETAIL_COARSE] = COARSE_SIDES};
    Sweep sweep = {.to = 360};
    for (;;) {
        if (words_accept(words, "sides")) {
            sides[DETAIL_FINE] = words_count(words, 1, MAX_SIDES);
            sides[DETAIL_COARSE] =
                words_at_number(words) ? words_count(words, 1, MAX_SIDES) : sides[DETAIL_FINE];
        } else if (words_accept(words, "arc")) {
            sweep.from = words_number(words);
            sweep.to = words_number(words);
        } else if (words_accept(words, "faceted")) {
            sweep.is_faceted = true;
        } else {
            sweep.sides = sides[reader->library->detail];
            return sweep;
        }
    }
}

/* Anticlockwise from the lowest point of a circle. */
static Outline circular_profile(float distance, float radius, float degrees, int segments) {
    Outline profile = {.count = segments + 1};
    for (int i = 0; i <= segments; i++) {
        float angle = degrees * (float)i / (float)segments;
        profile.points[i] = vec(distance + radius * trig_sin(angle), -radius * trig_cos(angle), 0);
    }
    return profile;
}

static void read_box(Reader *reader, Facets *facets) {
    Outline numbers = {0};
    for (int i = 0; i < 6; i++)
        numbers.points[i / 3].raw[i % 3] = words_number(&reader->words);
    float bevel = words_accept(&reader->words, "bevel") ? words_number(&reader->words) : 0;
    shape_box(facets, (Bounds){numbers.points[0], numbers.points[1]},
              reader->library->detail == DETAIL_FINE ? bevel : 0);
}

static void read_prism(Words *words, Facets *facets) {
    int line = words->line;
    float depth = words_number(words);
    Outline outline = read_outline(words, 3);
    if (!shape_prism(facets, &outline, depth))
        words_fail(words, line, "a prism's outline must run anticlockwise and not cross itself");
}

static void read_stroke(Words *words, Facets *facets) {
    float width = words_number(words);
    Outline path = read_outline(words, 1);
    shape_stroke(facets, &path, width, !words_accept(words, "square"));
}

static void read_copy(Reader *reader, Facets *facets) {
    const Model *model = library_find(reader->library, reader->words.word);
    if (!model)
        words_expected(&reader->words, "the name of an earlier model");
    for (int i = 0; model && i < model->facets.count; i++)
        facets_add(facets, model->facets.items[i]);
    words_skip(&reader->words);
}

static bool read_turned_shape(Reader *reader, Facets *facets) {
    Words *words = &reader->words;
    Outline profile;
    Sweep sweep;
    if (words_accept(words, "lathe")) {
        profile = read_outline(words, 2);
        sweep = read_sweep(reader);
    } else if (words_accept(words, "ball")) {
        float radius = words_number(words);
        sweep = read_sweep(reader);
        profile = circular_profile(0, radius, 180, int_max(sweep.sides / 2, 2));
    } else if (words_accept(words, "hoop")) {
        float distance = words_number(words), radius = words_number(words);
        sweep = read_sweep(reader);
        profile =
            circular_profile(distance, radius, 360, reader->library->detail == DETAIL_FINE ? TUBE_SIDES : 3);
    } else {
        return false;
    }
    shape_lathe(facets, &profile, sweep);
    return true;
}

static bool read_shape(Reader *reader, Facets *facets) {
    if (words_accept(&reader->words, "use")) {
        read_copy(reader, facets);
        return true;
    }
    if (words_accept(&reader->words, "box"))
        read_box(reader, facets);
    else if (words_accept(&reader->words, "prism"))
        read_prism(&reader->words, facets);
    else if (words_accept(&reader->words, "stroke"))
        read_stroke(&reader->words, facets);
    else if (!read_turned_shape(reader, facets))
        return false;
    for (int i = 0; i < 4 * facets->count; i++)
        facets->items[i / 4].corners[i % 4].color = RGBA_WHITE;
    return true;
}

static void read_model(Reader *reader) {
    Library *library = reader->library;
    int line = reader->words.line;
    if (library_find(library, reader->words.word))
        words_expected(&reader->words, "a name that no model has yet");
    Model model = {read_name(reader), {.arena = library->arena}};
    for (Facets shape = {.arena = library->arena}; read_shape(reader, &shape); shape.count = 0) {
        while (step_apply(&reader->words, library, &shape)) {
        }
        for (int i = 0; i < shape.count; i++)
            facets_add(&model.facets, shape.items[i]);
        if (model.facets.count > MODEL_MAX_FACETS)
            words_fail(&reader->words, line, "this model has too many facets");
    }
    if (library->model_count == MAX_MODELS)
        words_fail(&reader->words, line, "too many models");
    else
        library->models[library->model_count++] = model;
}

const char *library_read(Library *library, const char *file, const char *text) {
    Reader reader = {library, words_start(file, text)};
    while (reader.words.word[0]) {
        if (words_accept(&reader.words, "color"))
            read_colour(&reader);
        else if (words_accept(&reader.words, "model"))
            read_model(&reader);
        else
            words_expected(&reader.words, "a shape, a step, \"model\" or \"color\"");
    }
    return reader.words.error[0] ? arena_copy_text(library->arena, reader.words.error) : NULL;
}
