#include "compiler/p2c/keyvalues.h"

#include <string.h>

#include "compiler/decode.h"
#include "compiler/level_limits.h"

#define MAX_DEPTH 32
#define SNIFFED_BYTES 1024

#define BLANKS " \t\r\n"

typedef struct Parser {
    SourceFile *source;
    const char *next;
} Parser;

static int offset_of(const Parser *parser) {
    return (int)(parser->next - parser->source->text);
}

static const char *skip_blanks(const char *text) {
    for (text += strspn(text, BLANKS); text[0] == '/' && text[1] == '/'; text += strspn(text, BLANKS))
        text += strcspn(text, "\r\n");
    return text;
}

/* Whether a line ends at `text`, and the next one starts with a key in quotes and then a value. */
static bool precedes_a_pair(const char *text) {
    if (*text != '\r' && *text != '\n')
        return false;
    text += strspn(text, BLANKS);
    if (*text++ != '"')
        return false;
    while (ascii_lower(*text) >= 'a' && ascii_lower(*text) <= 'z')
        text++;
    return text[0] == '"' && ascii_is_blank(text[1]);
}

/* The Puzzle Maker puts a backslash before each quote, but does not double a backslash. So a text that ends
 * in one seems to go on, and only the line that follows tells. */
static bool is_escaped_quote(const char *text) {
    return text[0] == '\\' && text[1] == '"' && !precedes_a_pair(text + 2);
}

static const char *read_quoted(Parser *parser) {
    const char *start = parser->next + 1, *end = start;
    while (*end && *end != '"')
        end += is_escaped_quote(end) ? 2 : 1;
    if (!*end) {
        source_error(parser->source, offset_of(parser), "", "this quote is never closed");
        return NULL;
    }
    char *text = ARENA_NEW(parser->source->arena, char, end - start + 1), *to = text;
    for (const char *from = start; from < end; from++) {
        from += (from[0] == '\\' && from + 1 < end && from[1] == '"') || (from[0] == '\r' && from[1] == '\n');
        *to++ = (char)(*from == '\r' ? '\n' : *from);
    }
    parser->next = end + 1;
    return text;
}

/* The parser is at neither a brace nor the end. */
static const char *read_word(Parser *parser) {
    if (*parser->next == '"')
        return read_quoted(parser);
    size_t size = strcspn(parser->next, BLANKS "{}\"");
    char *word = memcpy(ARENA_NEW(parser->source->arena, char, size + 1), parser->next, size);
    parser->next += size;
    return word;
}

static bool read_block(Parser *parser, KeyValue *block, int depth);

static bool read_pair(Parser *parser, KeyValue *pair, int depth) {
    pair->offset = offset_of(parser);
    if (*parser->next == '{') {
        source_error(parser->source, pair->offset, "", "this { has no key before it; is a quote missing?");
        return false;
    }
    pair->key = read_word(parser);
    if (!pair->key)
        return false;
    parser->next = skip_blanks(parser->next);
    pair->value_offset = offset_of(parser);
    if (*parser->next == '{') {
        parser->next++;
        return read_block(parser, pair, depth + 1);
    }
    if (*parser->next == '}' || !*parser->next) {
        source_error(parser->source, pair->offset, "", "the key \"%s\" has no value%s",
                     string_one_line(string_view(pair->key)).text,
                     *parser->next ? "" : ": the file is cut short");
        return false;
    }
    pair->value = read_word(parser);
    return pair->value != NULL;
}

/* Reads up to the closing brace, or at depth 0 up to the end of the file. */
static bool read_block(Parser *parser, KeyValue *block, int depth) {
    if (depth > MAX_DEPTH) {
        source_error(parser->source, block->value_offset, "", "blocks are nested over the limit of %d deep",
                     MAX_DEPTH);
        return false;
    }
    for (const KeyValue **link = &block->first;;) {
        parser->next = skip_blanks(parser->next);
        if (!*parser->next || *parser->next == '}')
            break;
        KeyValue *pair = ARENA_NEW(parser->source->arena, KeyValue, 1);
        if (!read_pair(parser, pair, depth))
            return false;
        *link = pair;
        link = &pair->next;
    }
    if (*parser->next == '}' && depth == 0)
        source_error(parser->source, offset_of(parser), "", "this } closes nothing");
    else if (!*parser->next && depth > 0)
        source_error(parser->source, block->value_offset, "",
                     "the { of \"%s\" is never closed: the file is cut short",
                     string_one_line(string_view(block->key)).text);
    parser->next += *parser->next == '}';
    return parser->source->found_count == 0;
}

const KeyValue *keyvalues_parse(SourceFile *source, Arena *arena, const void *bytes, size_t size) {
    DecodedText legacy =
        size <= LEVEL_MAX_FILE_BYTES ? text_decode_legacy(arena, bytes, size) : (DecodedText){0};
    if (!source_open(source, arena, legacy.is_whole ? legacy.bytes : bytes,
                     legacy.is_whole ? legacy.size : size))
        return NULL;
    KeyValue *file = ARENA_NEW(arena, KeyValue, 1);
    file->key = "";
    return read_block(&(Parser){source, source->text}, file, 0) ? file : NULL;
}

bool keyvalues_starts_with(const void *bytes, size_t size, const char *key) {
    Arena scratch = {0};
    const char *text =
        skip_blanks(text_decode(&scratch, bytes, size < SNIFFED_BYTES ? size : SNIFFED_BYTES).bytes);
    text += *text == '"';
    bool is_first = string_is((StringView){text, strcspn(text, BLANKS "{\"")}, key);
    arena_release(&scratch);
    return is_first;
}

const KeyValue *keyvalues_find(const KeyValue *block, const char *key) {
    KEYVALUES_EACH (child, block)
        if (keyvalues_is(child, key))
            return child;
    return NULL;
}
