#include "app/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ELLIPSIS "..."
#define PRINTED_BYTES 128

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

Text text_take(Text *text, size_t size) {
    Text taken = {text->bytes, size};
    text->bytes += size;
    text->size -= size;
    return taken;
}

bool text_skip(Text *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->bytes, prefix, size) != 0)
        return false;
    text_take(text, size);
    return true;
}

Text text_without_bom(Text text) {
    text_skip(&text, BYTE_ORDER_MARK);
    return text;
}

Text text_trim(Text text) {
    while (text.size > 0 && text_is_blank(text.bytes[0]))
        text_take(&text, 1);
    while (text.size > 0 && text_is_blank(text.bytes[text.size - 1]))
        text.size--;
    return text;
}

Text text_take_line(Text *text) {
    size_t size = 0;
    while (size < text->size && text->bytes[size] != '\n' && text->bytes[size] != '\r')
        size++;
    Text line = text_take(text, size);
    text_skip(text, "\r");
    text_skip(text, "\n");
    return line;
}

Text text_take_word(Text *text) {
    *text = text_trim(*text);
    size_t size = 0;
    while (size < text->size && !text_is_blank(text->bytes[size]) && text->bytes[size] != '#')
        size++;
    return text_take(text, size);
}

Text text_take_until(Text *text, char mark) {
    const char *found = memchr(text->bytes, mark, text->size);
    Text piece = text_take(text, found ? (size_t)(found - text->bytes) : text->size);
    text_take(text, found != NULL);
    return text_trim(piece);
}

bool text_is(Text text, const char *word) {
    for (size_t i = 0; i < text.size; i++)
        if (!word[i] || text_lower_case(text.bytes[i]) != text_lower_case(word[i]))
            return false;
    return !word[text.size];
}

Excerpt text_excerpt(Text text) {
    Excerpt excerpt = {""};
    size_t size = text.size;
    if (size >= sizeof excerpt.string) {
        size = sizeof excerpt.string - sizeof ELLIPSIS;
        while (size > 0 && text_continues_character(text.bytes[size]))
            size--;
        memcpy(excerpt.string + size, ELLIPSIS, sizeof ELLIPSIS);
    }
    memcpy(excerpt.string, text.bytes, size);
    for (size_t i = 0; i < size; i++)
        if (text_is_control(excerpt.string[i]))
            excerpt.string[i] = '?';
    return excerpt;
}

Label label_print(const char *format, ...) {
    char whole[sizeof(Label) + 1];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(whole, sizeof whole, format, values);
    va_end(values);
    size_t size = strlen(whole);
    while (size >= sizeof(Label) || (size > 0 && text_continues_character(whole[size])))
        size--;
    Label label = {""};
    memcpy(label.string, whole, size);
    return label;
}

void sink_put(const TextSink *sink, const char *string) {
    sink->write(sink->context, string, strlen(string));
}

void sink_print(const TextSink *sink, const char *format, ...) {
    char piece[PRINTED_BYTES];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(piece, sizeof piece, format, values);
    va_end(values);
    sink_put(sink, piece);
}
