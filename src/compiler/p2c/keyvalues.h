/* A parser for Valve's KeyValues text, in which a key is followed by either a value or a block:
 *
 *     "Item" { "Type" "ITEM_CUBE" }
 *
 * Keys may repeat and are compared without case. Quotes may be left off a word, and // starts a comment. */
#pragma once

#include "compiler/diagnostics.h"

typedef struct KeyValue KeyValue;

struct KeyValue {
    const char *key;
    const char *value;        /* NULL for a block; its line breaks are LF, however the file's were written */
    int offset, value_offset; /* of the key and of what follows it, in the source's text */
    const KeyValue *first;    /* of a block's contents */
    const KeyValue *next;
};

#define KEYVALUES_EACH(child, block)                                                                         \
    for (const KeyValue *(child) = (block) ? (block)->first : NULL; (child); (child) = (child)->next)

/* Opens `source` on the bytes, and returns a block that holds the whole file, or NULL after an error. The
 * text may be UTF-8, UTF-16 or Windows-1252. */
const KeyValue *keyvalues_parse(SourceFile *source, Arena *arena, const void *bytes, size_t size);

/* Whether the file's first key is `key`. Only its beginning is read. */
bool keyvalues_starts_with(const void *bytes, size_t size, const char *key);

/* The first child called `key`, or NULL. `block` may be NULL. */
const KeyValue *keyvalues_find(const KeyValue *block, const char *key);

static inline bool keyvalues_is(const KeyValue *pair, const char *key) {
    return ascii_compare_folded(pair->key, key) == 0;
}
