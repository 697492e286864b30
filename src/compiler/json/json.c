#include "compiler/json/json.h"

#include <string.h>

#include "base/math/scalar.h"
#include "base/text/number.h"
#include "compiler/level_limits.h"

/* UTF-16 writes a character above U+FFFF as one unit from each of these two ranges. */
#define HIGH_SURROGATES 0xd800U
#define LOW_SURROGATES 0xdc00U
#define SURROGATE_COUNT 0x400U

typedef struct JsonParser {
    SourceFile *source;
    const char *next;
    Json *values;
    int count;
    int depth;
} JsonParser;

static int position(const JsonParser *parser) {
    return (int)(parser->next - parser->source->text);
}

PRINTF_LIKE(3) static bool fail(JsonParser *parser, const Json *within, const char *format, ...) {
    FORMAT_ARGUMENTS(message, format);
    source_error(parser->source, position(parser), json_path(parser->source, within).text, "%s",
                 message.text);
    return false;
}

static bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '-' || c == '+' || c == '_';
}

static int word_size(const char *text) {
    int size = 0;
    while (is_word_character(text[size]))
        size++;
    return size;
}

static ShortString describe_next(const char *text) {
    const char *after = text;
    uint32_t character = utf8_decode(&after);
    if (character == 0)
        return string_format("the end of the file");
    if (character == '\'' || (character >= 0x2018 && character <= 0x201e))
        return string_format("%.*s (text goes in straight double quotes)", (int)(after - text), text);
    if (character < ' ' || character >= 0x7f)
        return string_format("the character U+%04X", (unsigned)character);
    if (character == '"')
        return string_format(
            "%s\"", string_one_line((StringView){text, (size_t)(1 + (int)strcspn(text + 1, "\"\r\n"))}).text);
    return string_format("'%s'",
                         string_one_line((StringView){text, (size_t)int_max(word_size(text), 1)}).text);
}

static bool fail_expecting(JsonParser *parser, const Json *within, const char *expected) {
    return fail(parser, within, "expected %s, found %s", expected, describe_next(parser->next).text);
}

static bool skip_blanks(JsonParser *parser, const Json *within) {
    for (;;) {
        const char *text = parser->next;
        if (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') {
            parser->next++;
        } else if (text[0] == '/' && text[1] == '/') {
            parser->next += strcspn(text, "\r\n");
        } else if (text[0] == '/' && text[1] == '*') {
            for (text += 2; *text && (text[0] != '*' || text[1] != '/');)
                text++;
            if (!*text)
                return fail(parser, within, "this comment is never closed");
            parser->next = text + 2;
        } else {
            return true;
        }
    }
}

static bool skip_string(JsonParser *parser, const Json *within) {
    const char *text = parser->next + 1;
    for (; *text != '"'; text++) {
        text += *text == '\\';
        if (*text == 0 || *text == '\n' || *text == '\r')
            return fail(parser, within, "this text has no closing quote on its line");
    }
    parser->next = text + 1;
    return true;
}

static const char *skip_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

static bool is_number(const char *text, int size) {
    const char *digits = text + (*text == '-'), *next = skip_digits(digits);
    if (next > digits && *next == '.')
        next = skip_digits(digits = next + 1);
    if (next > digits && (*next == 'e' || *next == 'E'))
        next = skip_digits(digits = next + 1 + (next[1] == '-' || next[1] == '+'));
    return next > digits && next == text + size;
}

static JsonType word_type(const char *text, int size) {
    if (is_number(text, size))
        return JSON_NUMBER;
    StringView word = {text, (size_t)size};
    if (string_is(word, "null"))
        return JSON_NULL;
    return string_is(word, "true") || string_is(word, "false") ? JSON_BOOLEAN : JSON_BROKEN;
}

static bool parse_word(JsonParser *parser, Json *value) {
    int size = word_size(parser->next);
    if (size == 0)
        return fail_expecting(parser, value, "a value");
    value->type = word_type(parser->next, size);
    if (value->type == JSON_BROKEN && source_has_room(parser->source, value->start))
        fail_expecting(parser, value, "a finite number such as 0.5, or text in double quotes");
    parser->next += size;
    return true;
}

static bool parse_key(JsonParser *parser, const Json *object) {
    if (*parser->next != '"')
        return fail_expecting(parser, object, "a key in double quotes or '}'");
    if (!skip_string(parser, object) || !skip_blanks(parser, object))
        return false;
    if (*parser->next != ':')
        return fail_expecting(parser, object, "':' after the key");
    parser->next++;
    return skip_blanks(parser, object);
}

static bool parse_value(JsonParser *parser, Json *value);

static bool parse_item(JsonParser *parser, Json *parent) {
    int key = parent->type == JSON_OBJECT ? position(parser) : 0;
    if (key && !parse_key(parser, parent))
        return false;
    Json *item = &parser->values[parser->count++];
    *item = (Json){.key = key, .index = parent->count++, .parent_distance = (int)(item - parent)};
    return parse_value(parser, item) && skip_blanks(parser, parent);
}

static bool parse_contents(JsonParser *parser, Json *value, char closer) {
    if (++parser->depth > LIMIT_NESTING)
        return fail(parser, value, "nesting of %d is over the limit of %d", parser->depth, LIMIT_NESTING);
    do {
        parser->next++;
        if (!skip_blanks(parser, value) || (*parser->next != closer && !parse_item(parser, value)))
            return false;
    } while (*parser->next == ',');
    if (*parser->next != closer)
        return fail_expecting(parser, value, closer == '}' ? "',' or '}'" : "',' or ']'");
    parser->next++;
    parser->depth--;
    return true;
}

static bool parse_value(JsonParser *parser, Json *value) {
    value->start = position(parser);
    bool parsed = false;
    if (*parser->next == '{' || *parser->next == '[') {
        value->type = *parser->next == '{' ? JSON_OBJECT : JSON_ARRAY;
        parsed = parse_contents(parser, value, value->type == JSON_OBJECT ? '}' : ']');
    } else if (*parser->next == '"') {
        value->type = JSON_STRING;
        parsed = skip_string(parser, value);
    } else {
        parsed = parse_word(parser, value);
    }
    value->end = position(parser);
    value->size = (int)(parser->values + parser->count - value);
    return parsed;
}

/* An upper bound on the number of values. Every value but the root follows an opening bracket or a comma, and
 * all but the innermost take at least two bytes. */
static int most_values(const SourceFile *source, int start) {
    int count = 1;
    for (const char *c = source->text + start; *c; c++)
        count += *c == ',' || *c == '[' || *c == '{';
    return int_min(count, (source->size - start) / 2 + LIMIT_NESTING + 2);
}

static const Json *parse_file(SourceFile *source, int start) {
    JsonParser parser = {source, source->text + start,
                         ARENA_NEW(source->arena, Json, most_values(source, start)), 1, 0};
    Json *root = parser.values;
    if (!skip_blanks(&parser, root))
        return NULL;
    if (*parser.next != '{' && *parser.next != '[') {
        fail_expecting(&parser, root, "a JSON object, starting with '{'");
        return NULL;
    }
    if (!parse_value(&parser, root))
        return NULL;
    if (skip_blanks(&parser, root) && *parser.next)
        fail_expecting(&parser, root, "nothing after the closing bracket");
    return root;
}

const Json *json_parse(SourceFile *source, Arena *arena, const void *bytes, size_t size) {
    return source_open(source, arena, bytes, size) ? parse_file(source, 0) : NULL;
}

const Json *json_parse_included(SourceFile *source, SourcePart part, const void *bytes, size_t size) {
    int start = source->size + 1;
    return source_append(source, part, bytes, size) ? parse_file(source, start) : NULL;
}

/* The size of a string in the source, with both quotes. The parser has made sure that it is closed. */
static int string_size(const char *text) {
    int size = 1;
    while (text[size] != '"')
        size += text[size] == '\\' ? 2 : 1;
    return size + 1;
}

/* Reads an escape of the form \uXXXX, and moves past it. Returns 0 if there is none. */
static uint32_t read_utf16_escape(const char **text) {
    uint64_t unit = 0;
    if (strncmp(*text, "\\u", 2) != 0 || !number_parse_hex((StringView){*text + 2, 4}, &unit))
        return 0;
    *text += 6;
    return (uint32_t)unit;
}

/* Reads the escape that starts at a backslash, and moves past it. Returns 0 for an unknown escape, for half a
 * surrogate pair, and for \u0000, which a C string cannot hold. */
static uint32_t read_escape(const char **text) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = strchr(letters, (*text)[1]);
    if (letter) {
        *text += 2;
        return (uint32_t)meanings[letter - letters];
    }
    uint32_t high = read_utf16_escape(text);
    if (high < HIGH_SURROGATES || high >= LOW_SURROGATES + SURROGATE_COUNT)
        return high;
    uint32_t low = high < LOW_SURROGATES ? read_utf16_escape(text) : 0;
    if (low < LOW_SURROGATES || low >= LOW_SURROGATES + SURROGATE_COUNT)
        return 0;
    return 0x10000 + (high - HIGH_SURROGATES) * SURROGATE_COUNT + (low - LOW_SURROGATES);
}

/* The string whose opening quote is at `offset`, or NULL if it has a bad escape. No escape is shorter than
 * the UTF-8 of its character, so the string's span is room enough. */
static const char *unescape_string(SourceFile *source, int offset) {
    const char *next = source->text + offset;
    char *string = ARENA_NEW(source->arena, char, string_size(next) - 1), *end = string;
    for (next++; *next != '"';) {
        if (*next != '\\') {
            *end++ = *next++;
            continue;
        }
        uint32_t character = read_escape(&next);
        if (character == 0)
            return NULL;
        end += utf8_encode(end, character);
    }
    return string;
}

static ShortString quote_string(const SourceFile *source, int offset) {
    const char *text = source->text + offset;
    return string_one_line((StringView){text, (size_t)string_size(text)});
}

static const char *unescape_or_report(SourceFile *source, const Json *value, int offset) {
    const char *string = unescape_string(source, offset);
    if (!string)
        source_error(source, offset, json_path(source, value).text,
                     "%s has a bad escape (write \\\\ for a backslash)", quote_string(source, offset).text);
    return string;
}

const char *json_string(SourceFile *source, const Json *value) {
    return unescape_or_report(source, value, value->start);
}

const char *json_key(SourceFile *source, const Json *member) {
    return unescape_or_report(source, member, member->key);
}

bool json_is_true(const SourceFile *source, const Json *value) {
    return source->text[value->start] == 't' || source->text[value->start] == 'T';
}

bool json_number(SourceFile *source, const Json *value, double *number) {
    if (value->type != JSON_NUMBER && value->type != JSON_STRING)
        return false;
    const char *text = source->text + value->start, *end = source->text + value->end;
    if (value->type == JSON_STRING) {
        text += 1 + strspn(text + 1, " ");
        text += text[0] == '+' && text[1] != '-';
        for (end--; end > text && end[-1] == ' ';)
            end--;
    }
    bool starts_well = *text == '-' || (*text >= '0' && *text <= '9');
    if (!starts_well || !number_parse_unflushed((StringView){text, (size_t)(end - text)}, number))
        return false;
    if (fabs(*number) >= NUMBER_HUGE)
        *number *= (double)INFINITY;
    return true;
}

const Json *json_member(SourceFile *source, const Json *object, const char *key) {
    if (object->type != JSON_OBJECT)
        return NULL;
    JSON_EACH (member, object) {
        /* Most keys differ in their first letter, and those need not be unescaped. */
        char initial = source->text[member->key + 1];
        if (initial != '\\' && ascii_lower(initial) != (unsigned char)key[0])
            continue;
        const char *found = unescape_string(source, member->key);
        if (found && ascii_compare_folded(found, key) == 0)
            return member->type == JSON_NULL ? NULL : member;
    }
    return NULL;
}

ShortString json_quote(const SourceFile *source, const Json *value) {
    return string_one_line((StringView){source->text + value->start, (size_t)(value->end - value->start)});
}

ShortString json_quote_key(const SourceFile *source, const Json *member) {
    return quote_string(source, member->key);
}

ShortString json_path(const SourceFile *source, const Json *value) {
    if (value->parent_distance == 0)
        return (ShortString){""};
    ShortString path = json_path(source, value - value->parent_distance);
    const char *key = source->text + value->key;
    if (value->key)
        string_append(&path, "%s%s", *path.text ? "." : "",
                      string_one_line((StringView){key + 1, (size_t)(string_size(key) - 2)}).text);
    else
        string_append(&path, "[%d]", value->index);
    return path;
}

ShortString json_cite(const SourceFile *source, const Json *value, const Json *subject) {
    ShortString text = json_path(source, value);
    int part = source_part_at(source, value->start);
    if (part == source_part_at(source, subject->start))
        return text;
    if (part == 0)
        string_append(&text, " of the level's own file");
    else
        string_append(&text, " of the file included from %s", source->included.items[part - 1].included_from);
    return text;
}

bool json_error(SourceFile *source, const Json *value, const char *format, ...) {
    if (value->type == JSON_BROKEN || !source_has_room(source, value->start))
        return false;
    FORMAT_ARGUMENTS(message, format);
    source_error(source, value->start, json_path(source, value).text, "%s", message.text);
    return false;
}
