/* The project's own JSON parser, by recursive descent. It reads RFC 8259, and also comments and trailing
 * commas. Libraries keep no positions or refuse comments, and errors and the editor need both.
 *
 * The result is a flat array of spans in the source text, in the manner of jsmn, so the largest file needs
 * little memory. Strings are unescaped and numbers converted only when they are asked for. Writing JSON is
 * cJSON's job. */
#pragma once

#include "compiler/diagnostics.h"

typedef enum JsonType {
    JSON_BROKEN, /* a bare word such as NaN, which has been reported already */
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonType;

/* One value. Values are stored in the order of the text, so the contents of an array or object follow it. */
typedef struct Json {
    JsonType type;
    int start, end;      /* its span, as byte offsets in the text */
    int key;             /* the offset of its key, or 0 outside an object */
    int index;           /* among its siblings */
    int count;           /* of its items or members */
    int parent_distance; /* in values; 0 for the root */
    int size;            /* in values: itself and all that it contains */
} Json;

#define JSON_EACH(item, parent)                                                                              \
    for (const Json *(item) = (parent) + 1; (item) < (parent) + (parent)->size; (item) += (item)->size)

/* Opens `source` on the bytes, and parses it. Returns NULL after an error that hides the rest of the
 * structure. */
const Json *json_parse(SourceFile *source, Arena *arena, const void *bytes, size_t size);

/* The same for an included file, which is added to the source. */
const Json *json_parse_included(SourceFile *source, SourcePart part, const void *bytes, size_t size);

/* These two unescape a string. For a bad escape they report an error and return NULL. */
const char *json_string(SourceFile *source, const Json *value);
const char *json_key(SourceFile *source, const Json *member);

/* For a JSON_BOOLEAN. */
bool json_is_true(const SourceFile *source, const Json *value);

/* Reads a number, in quotes or not. Too large a one gives infinity. */
bool json_number(SourceFile *source, const Json *value, double *number);

/* The first member called `key` in any letter case, unless it is null or `object` is no object. */
const Json *json_member(SourceFile *source, const Json *object, const char *key);

/* A value or a key as it was written, shortened for a message. */
ShortString json_quote(const SourceFile *source, const Json *value);
ShortString json_quote_key(const SourceFile *source, const Json *member);

/* The path from the root to `value`, such as "entities[2].when". */
ShortString json_path(const SourceFile *source, const Json *value);

/* The path, for a message about `subject`. If the two are in different files, it says which `value` is in. */
ShortString json_cite(const SourceFile *source, const Json *value, const Json *subject);

/* Reports an error at `value`, with its path. Always returns false. */
bool json_error(SourceFile *source, const Json *value, const char *format, ...) PRINTF_LIKE(3);
