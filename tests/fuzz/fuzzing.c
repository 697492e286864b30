#include "fuzz/fuzzing.h"

#include <glob.h>
#include <stdlib.h>

#include "compiler/compiler.h"

#define MOST_CHAMBERS 128
#define LONGEST_NAME 63
#define BRIEF_TICKS 6

void fuzzing_fail(const char *promise, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: a promise is broken: %s\n", file, line, promise);
    abort();
}

/* The copy is no larger than the file, so that a sanitizer sees any read past its end. */
static void take_file(const char *path, SampleTaker take) {
    FILE *stream = fopen(path, "rb");
    REQUIRE(stream && fseek(stream, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(stream);
    void *bytes = malloc(size > 0 ? size : 1);
    rewind(stream);
    REQUIRE(bytes && fread(bytes, 1, size, stream) == size);
    (void)fclose(stream);
    take(bytes, size);
    free(bytes);
}

int take_files(const char *pattern, SampleTaker take) {
    char full[4096];
    (void)snprintf(full, sizeof full, "%s/%s", POSTERN_SOURCE_DIR, pattern);
    glob_t found;
    int count = glob(full, 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    for (int i = 0; i < count; i++)
        take_file(found.gl_pathv[i], take);
    globfree(&found);
    return count;
}

void take_levels(SampleTaker take) {
    take_files("levels/*.json", take);
    take_files("tests/*/*.json", take);
    take_files("tests/*/*/*.json", take);
}

static Arena kept_arena;
static int kept_count;
static struct {
    const char *name;
    const Level *level;
} kept[MOST_CHAMBERS];

static void keep_level(const void *bytes, size_t size) {
    kept[kept_count].level = level_compile(&kept_arena, "sample", bytes, size, &(Diagnostics){0});
}

const Level *built_in_level(const char *name) {
    for (int i = 0; i < kept_count; i++)
        if (strcmp(kept[i].name, name) == 0)
            return kept[i].level;
    char path[2 * LONGEST_NAME];
    if (strlen(name) > LONGEST_NAME || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")])
        return NULL;
    (void)snprintf(path, sizeof path, "levels/%s.json", name);
    REQUIRE(kept_count < MOST_CHAMBERS);
    if (take_files(path, keep_level) == 0)
        return NULL;
    kept[kept_count].name = arena_copy_string(&kept_arena, name);
    return kept[kept_count++].level;
}

void play_briefly(Game *game, void (*tick)(Game *game, const Input *input)) {
    for (int i = 0; i < BRIEF_TICKS; i++) {
        PlayerInput input = {.looks = i == 2,
                             .pitch = -60 * INPUT_STEPS_PER_DEGREE,
                             .forward = INPUT_FULL_MOVE,
                             .use = i == 0,
                             .fire = {i == 1, i == 2},
                             .jump = i == 3};
        tick(game, &(Input){{input, input}});
    }
    (void)game_hash(game);
}

static bool is_one_line_of_utf8(const char *text) {
    for (uint32_t character; (character = utf8_decode(&text));)
        if (character < ' ' || character == UTF8_INVALID)
            return false;
    return true;
}

void require_printable(Arena *arena, const Diagnostics *diagnostics) {
    for (int i = 0; i < diagnostics->count; i++)
        REQUIRE(diagnostics->items[i].line > 0 &&
                is_one_line_of_utf8(diagnostic_text(arena, diagnostics, i)));
}
