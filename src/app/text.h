/* Pieces of text that are read in place, and text that is written a piece at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Not NUL-terminated. */
typedef struct Text {
    const char *bytes;
    size_t size;
} Text;

static inline int text_lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static inline bool text_is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline bool text_is_control(char byte) {
    return (unsigned char)byte < ' ' || byte == '\x7f';
}

/* Whether this is a later byte of a UTF-8 character. */
static inline bool text_continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

Text text_of(const char *string);
Text text_without_bom(Text text);
Text text_trim(Text text);

/* These take from the front of `text`. A line ends at LF, CRLF or CR, which is not part of it. A word is
 * empty when nothing but blanks or a # comment is left. */
Text text_take(Text *text, size_t size);
Text text_take_line(Text *text);
Text text_take_word(Text *text);

/* Takes what lies before `mark`, trimmed, and drops the mark. */
Text text_take_until(Text *text, char mark);

/* Takes `prefix` from the front if it is there. */
bool text_skip(Text *text, const char *prefix);

/* In any letter case. */
bool text_is(Text text, const char *word);

/* A short, printable copy for a message. */
typedef struct Excerpt {
    char string[48];
} Excerpt;

Excerpt text_excerpt(Text text);

/* A few words that are made on the spot. What does not fit is cut off between two characters. */
typedef struct Label {
    char string[64];
} Label;

__attribute__((format(printf, 1, 2))) Label label_print(const char *format, ...);

typedef struct TextSink {
    void *context;
    void (*write)(void *context, const char *bytes, size_t size);
} TextSink;

void sink_put(const TextSink *sink, const char *string);

/* For short pieces: at most 127 bytes. */
__attribute__((format(printf, 2, 3))) void sink_print(const TextSink *sink, const char *format, ...);
