#include "compiler/text/source.h"

#include <string.h>

#include "level/utf8.h"

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian) {
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

/* Returns false if it stopped at a character that is cut short. */
static bool decode_utf16(Source *source, const unsigned char *bytes, size_t size, bool big_endian) {
    char *text = ARENA_NEW(source->arena, char, size / 2 * 3 + 1);
    source->text = text;
    size_t next = 0;
    while (next + 1 < size) {
        uint32_t character = utf16_unit(bytes + next, big_endian);
        uint32_t low = next + 3 < size ? utf16_unit(bytes + next + 2, big_endian) : 0;
        if ((character & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00) {
            character = 0x10000 + ((character & 0x3ff) << 10 | (low & 0x3ff));
            next += 2;
        } else if ((character & 0xf800) == 0xd800) {
            break;
        }
        source->size += utf8_write(text + source->size, character);
        next += 2;
    }
    return next == size;
}

static void check_characters(Source *source) {
    for (const char *next = source->text; next < source->text + source->size;) {
        if (*next > 0 && *next < 0x7f) {
            next++;
            continue;
        }
        int offset = (int)(next - source->text);
        uint32_t character = utf8_read(&next);
        if (character == 0 || character == UTF8_INVALID) {
            source_error(source, offset, "", "byte 0x%02X is not text; save the file as UTF-8",
                         (unsigned char)source->text[offset]);
            return;
        }
    }
}

bool source_open(Source *source, Arena *arena, const void *bytes, size_t size) {
    *source = (Source){.arena = arena, .text = ""};
    if (size > LEVEL_MAX_FILE_BYTES) {
        source_error(source, 0, "", "the file size is over the limit of 16 MiB (%s bytes)",
                     phrase_count((long)LEVEL_MAX_FILE_BYTES).text);
        return false;
    }

    /* JSON starts with an ASCII character, so a zero beside it gives UTF-16 away even without a mark. */
    const unsigned char *first = bytes;
    uint32_t lead = size >= 2 ? utf16_unit(first, true) : 0;
    bool is_whole = true;
    if (lead == 0xfeff || lead == 0xfffe || (lead && (first[0] == 0 || first[1] == 0))) {
        is_whole = decode_utf16(source, first, size, lead == 0xfeff || first[0] == 0);
    } else if (size > 0) {
        source->text = memcpy(ARENA_NEW(arena, char, size + 1), bytes, size);
        source->size = (int)size;
    }
    while (strncmp(source->text, "\xef\xbb\xbf", 3) == 0) {
        source->text += 3;
        source->size -= 3;
    }
    if (!is_whole)
        source_error(source, source->size, "", "the file is UTF-16, but this character is cut short");
    check_characters(source);
    return source->found_count == 0;
}

bool source_has_room(const Source *source, int offset) {
    return source->found_count <= DIAGNOSTICS_MAX || offset < source->errors[DIAGNOSTICS_MAX - 1].offset;
}

void source_error(Source *source, int offset, const char *path, const char *format, ...) {
    source->found_count++;
    int place = source->error_count;
    while (place > 0 && source->errors[place - 1].offset > offset)
        place--;
    if (place == DIAGNOSTICS_MAX)
        return;

    Phrase message;
    va_list arguments;
    va_start(arguments, format);
    phrase_vformat(&message, format, arguments);
    va_end(arguments);

    source->error_count = int_min(source->error_count + 1, DIAGNOSTICS_MAX);
    for (int i = source->error_count - 1; i > place; i--)
        source->errors[i] = source->errors[i - 1];
    source->errors[place] = (SourceError){offset, arena_copy_text(source->arena, path),
                                          arena_copy_text(source->arena, message.text)};
}

Diagnostics source_diagnostics(const Source *source, Arena *arena, const char *file) {
    Diagnostics diagnostics = {arena_copy_text(arena, file), source->error_count,
                               ARENA_NEW(arena, Diagnostic, source->error_count),
                               source->found_count > source->error_count};
    const char *next = source->text;
    int line = 1, column = 1;
    for (int i = 0; i < source->error_count; i++) {
        const SourceError *error = &source->errors[i];
        for (; next < source->text + error->offset; next++) {
            bool ends_line = *next == '\n' || (*next == '\r' && next[1] != '\n');
            line += ends_line;
            column = ends_line ? 1 : column + ((*next & 0xc0) != 0x80);
        }
        diagnostics.items[i] = (Diagnostic){line, column, arena_copy_text(arena, error->path),
                                            arena_copy_text(arena, error->message)};
    }
    return diagnostics;
}
