#include "compiler/diagnostics.h"

#include <string.h>

#include "base/math/scalar.h"
#include "compiler/decode.h"
#include "compiler/level_limits.h"
#include "compiler/terminal.h"

/* Checks the file that starts at `start`, which is the last in the text. */
static bool check_characters(SourceFile *source, int start, bool is_whole) {
    if (!is_whole)
        source_error(source, source->size, "", "the file is UTF-16, but this character is cut short");
    for (const char *next = source->text + start; next < source->text + source->size;) {
        if (*next > 0 && *next < 0x7f) {
            next++;
            continue;
        }
        int offset = (int)(next - source->text);
        uint32_t character = utf8_decode(&next);
        if (character == 0 || character == UTF8_INVALID) {
            source_error(source, offset, "", "byte 0x%02X is not text; save the file as UTF-8",
                         (unsigned char)source->text[offset]);
            return false;
        }
    }
    return is_whole;
}

bool source_open(SourceFile *source, Arena *arena, const void *bytes, size_t size) {
    *source = (SourceFile){.arena = arena, .text = ""};
    if (size > LEVEL_MAX_FILE_BYTES) {
        source_error(source, 0, "", "the file size is over the limit of 16 MiB (%s bytes)",
                     string_count((long)LEVEL_MAX_FILE_BYTES).text);
        return false;
    }

    DecodedText text = text_decode(arena, bytes, size);
    source->text = text.bytes;
    source->size = (int)text.size;
    return check_characters(source, 0, text.is_whole);
}

bool source_append(SourceFile *source, SourcePart part, const void *bytes, size_t size) {
    DecodedText added = text_decode(source->arena, bytes, size);
    part.start = source->size + 1;
    int end = part.start + (int)added.size;
    if (end >= source->capacity) {
        source->capacity = 2 * end;
        source->text =
            memcpy(ARENA_NEW(source->arena, char, source->capacity), source->text, (size_t)part.start);
    }
    memcpy((char *)source->text + part.start, added.bytes, added.size);
    source->size = end;
    LIST_PUSH(source->arena, source->included, part);
    return check_characters(source, part.start, added.is_whole);
}

int source_part_at(const SourceFile *source, int offset) {
    int low = 0, high = source->included.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (source->included.items[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void source_advance(const SourceFile *source, SourcePlace *place, int offset) {
    for (const char *next = source->text + place->offset; next < source->text + offset; next++) {
        bool ends_line = *next == '\n' || (*next == '\r' && next[1] != '\n');
        place->line += ends_line;
        place->column = ends_line ? 1 : place->column + !utf8_is_continuation(*next);
    }
    place->offset = offset;
}

bool source_has_room(const SourceFile *source, int offset) {
    return source->found_count <= DIAGNOSTICS_MAX || offset < source->errors[DIAGNOSTICS_MAX - 1].offset;
}

void source_error(SourceFile *source, int offset, const char *path, const char *format, ...) {
    source->found_count++;
    int place = source->error_count;
    while (place > 0 && source->errors[place - 1].offset > offset)
        place--;
    if (place == DIAGNOSTICS_MAX)
        return;

    FORMAT_ARGUMENTS(message, format);
    source->error_count = int_min(source->error_count + 1, DIAGNOSTICS_MAX);
    for (int i = source->error_count - 1; i > place; i--)
        source->errors[i] = source->errors[i - 1];
    source->errors[place] = (SourceError){offset, arena_copy_string(source->arena, path),
                                          arena_copy_string(source->arena, message.text)};
}

/* A mistake in a file that is included several times is found once for each use. */
static bool is_repeated(const SourceFile *source, const SourceError *error, const SourcePart *part) {
    for (const SourceError *earlier = source->errors; earlier < error; earlier++) {
        int index = source_part_at(source, earlier->offset);
        const SourcePart *other = index > 0 ? &source->included.items[index - 1] : part;
        if (other != part && earlier->offset - other->start == error->offset - part->start &&
            strcmp(other->file, part->file) == 0 && strcmp(earlier->message, error->message) == 0)
            return true;
    }
    return false;
}

Diagnostics source_diagnostics(const SourceFile *source, Arena *arena, const char *file) {
    Diagnostics diagnostics = {arena_copy_string(arena, file), 0,
                               ARENA_NEW(arena, Diagnostic, source->error_count),
                               source->found_count > source->error_count};
    SourcePlace place = {0, 1, 1};
    for (const SourceError *error = source->errors; error < source->errors + source->error_count; error++) {
        int index = source_part_at(source, error->offset);
        const SourcePart *part = index > 0 ? &source->included.items[index - 1] : NULL;
        if (part && is_repeated(source, error, part))
            continue;
        if (part && place.offset < part->start)
            place = (SourcePlace){part->start, 1, 1};
        source_advance(source, &place, error->offset);
        diagnostics.items[diagnostics.count++] = (Diagnostic){
            place.line, place.column, arena_copy_string(arena, error->path),
            part ? arena_format(arena, "%s (included from %s)", error->message, part->included_from)
                 : arena_copy_string(arena, error->message),
            part ? arena_copy_string(arena, part->file) : NULL};
    }
    return diagnostics;
}

const char *diagnostic_text(Arena *arena, const Diagnostics *diagnostics, int index) {
    const Diagnostic *item = &diagnostics->items[index];
    if (item->line == 0)
        return arena_format(arena, "%s: error: %s", diagnostic_file(diagnostics, item), item->message);
    return arena_format(arena, "%s:%d:%d: %s: %s%s%s", diagnostic_file(diagnostics, item), item->line,
                        item->column, diagnostics->are_warnings ? "warning" : "error", item->path,
                        *item->path ? ": " : "", item->message);
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *stream) {
    Arena arena = {0};
    for (int i = 0; i < diagnostics->count; i++)
        terminal_print_line(stream, "%s", diagnostic_text(&arena, diagnostics, i));
    if (diagnostics->has_more)
        terminal_print_line(stream, "%s: only the first %d are shown", diagnostics->file, DIAGNOSTICS_MAX);
    arena_release(&arena);
}
