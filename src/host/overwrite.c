#include "host/overwrite.h"

#include <string.h>

#include "compiler/compiler.h"
#include "compiler/decode.h"
#include "host/paths.h"
#include "host/report.h"
#include "host/user_folder.h"

#define TRACE_START "{\"tick\": "
#define REPORT_START "<?xml"

static const char the_replay[] = "the replay";

static StringView first_word(StringView text) {
    StringView word = {"", 0};
    while (word.size == 0 && text.size > 0) {
        StringView line = string_take_line(&text);
        word = string_take_word(&line);
    }
    return word;
}

static bool mentions(StringView text, const char *word) {
    for (size_t size = strlen(word); text.size >= size; string_take(&text, 1))
        if (string_is((StringView){text.bytes, size}, word))
            return true;
    return false;
}

static bool is_named(Arena *arena, const char *path, const char *extension) {
    return path_has_extension(path, extension) || path_has_extension(path_resolve(arena, path), extension);
}

/* A level in the middle of an edit may not compile, so any two of three signs are enough. */
static bool is_level(Arena *arena, const char *path, StringView text) {
    StringView word = first_word(text);
    int signs = is_named(arena, path, ".json") + (string_skip(&word, "{") || string_skip(&word, "/"));
    bool is_output = string_skip(&text, TRACE_START) || string_skip(&text, REPORT_START);
    return !is_output && signs > 0 && signs + mentions(text, "rooms") >= 2;
}

static bool is_save(Arena *arena, const char *path, StringView word) {
    const char *folder = user_folder_locate(arena);
    return string_skip(&word, "postern-") || (folder && user_folder_has_save_at(folder, path));
}

static bool is_resource(Arena *arena, const char *path) {
    static const char *const names[] = {"data/campaign.txt", "data/text.txt", "sounds.bank"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (path_is_same_file(path, path_of_resource(arena, names[i])))
            return true;
    return false;
}

/* A file that cannot be read is judged by its name. */
static const char *classify(Arena *arena, const char *path) {
    if (is_named(arena, path, ".zip") && os_file_info(path).size > 0)
        return "the pack";
    FileData file = file_read_start(arena, path, LEVEL_MAX_FILE_BYTES);
    if (file.bytes && file.size == 0)
        return NULL;
    DecodedText decoded = text_decode(arena, file.bytes, file.size);
    StringView text = {decoded.bytes, decoded.size}, word = first_word(text);
    if (string_is(word, "postern-replay"))
        return the_replay;
    if (is_level(arena, path, text) || import_is_puzzle(&(LevelInput){path, text.bytes, text.size}) ||
        (!file.bytes && is_named(arena, path, ".json")))
        return "the level";
    if (is_save(arena, path, word))
        return "the save";
    if (is_resource(arena, path))
        return "the game's own file";
    return is_named(arena, path, ".replay") ? the_replay : NULL;
}

const char *overwrite_check(const char *path) {
    if (strcmp(path, "-") == 0 || !path_is_regular_file(path))
        return NULL;
    Arena arena = {0};
    const char *victim = classify(&arena, path);
    arena_release(&arena);
    return victim;
}

const char *overwrite_check_with_inputs(const char *path, const char *const *inputs, int input_count) {
    const char *victim = overwrite_check(path);
    for (int i = 0; i < input_count && !victim; i++)
        if (strcmp(path, "-") != 0 && path_is_same_file(path, inputs[i]))
            victim = "the input";
    return victim;
}

const char *overwrite_check_for_recording(const char *path) {
    const char *victim = overwrite_check(path);
    return victim == the_replay ? NULL : victim;
}

static bool open_unless(OutputFile *file, const char *path, const char *victim) {
    *file = (OutputFile){0};
    if (victim)
        report("cannot write %s: that would overwrite %s there", path, victim);
    return !victim && output_file_open(file, path);
}

bool overwrite_open_output(OutputFile *file, const char *path) {
    return open_unless(file, path, overwrite_check(path));
}

bool overwrite_open_recording(OutputFile *file, const char *path) {
    file->keeps_earlier = open_unless(file, path, overwrite_check_for_recording(path));
    return file->keeps_earlier;
}
