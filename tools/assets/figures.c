#include "figures.h"

#include <stddef.h>
#include <string.h>

#define TAG_BYTES 4
#define SINGLE_SUBSTITUTION 1
#define NOT_COVERED (-1)

/* The tables are arrays of big-endian 16-bit words, and point to each other by offsets from their starts. */
static int word(const uint8_t *table, int index) {
    return table[2 * (ptrdiff_t)index] << 8 | table[2 * (ptrdiff_t)index + 1];
}

static const uint8_t *follow(const uint8_t *table, int index) {
    return table + word(table, index);
}

static const uint8_t *find_table(const uint8_t *truetype, const char *tag) {
    const uint8_t *record = truetype + 12;
    for (int left = word(truetype, 2); left > 0; left--, record += 16)
        if (memcmp(record, tag, TAG_BYTES) == 0)
            return truetype + ((size_t)word(record, 4) << 16 | (size_t)word(record, 5));
    return NULL;
}

static const uint8_t *find_feature(const uint8_t *features, const char *tag) {
    const uint8_t *record = features + 2;
    for (int left = word(features, 0); left > 0; left--, record += 6)
        if (memcmp(record, tag, TAG_BYTES) == 0)
            return features + word(record, 2);
    return NULL;
}

/* Format 1 lists glyphs, and format 2 ranges as first, last and the first's index. */
static int coverage_index(const uint8_t *coverage, int glyph) {
    for (int i = 0; i < word(coverage, 1); i++) {
        if (word(coverage, 0) == 1 && word(coverage, 2 + i) == glyph)
            return i;
        if (word(coverage, 0) == 2 && word(coverage, 2 + 3 * i) <= glyph &&
            glyph <= word(coverage, 3 + 3 * i))
            return word(coverage, 4 + 3 * i) + glyph - word(coverage, 2 + 3 * i);
    }
    return NOT_COVERED;
}

/* Format 1 adds a number to the glyph, and format 2 lists the substitutes. */
static int substitute(const uint8_t *lookup, int glyph) {
    for (int i = 0; i < word(lookup, 2) && word(lookup, 0) == SINGLE_SUBSTITUTION; i++) {
        const uint8_t *subtable = follow(lookup, 3 + i);
        int index = coverage_index(follow(subtable, 1), glyph);
        if (index != NOT_COVERED)
            return word(subtable, 0) == 1 ? (uint16_t)(glyph + word(subtable, 2)) : word(subtable, 3 + index);
    }
    return glyph;
}

int lining_figure(const uint8_t *truetype, int glyph) {
    const uint8_t *substitutions = find_table(truetype, "GSUB");
    const uint8_t *feature = substitutions ? find_feature(follow(substitutions, 3), "lnum") : NULL;
    for (int i = 0; feature && i < word(feature, 1); i++)
        glyph = substitute(follow(follow(substitutions, 4), 1 + word(feature, 2 + i)), glyph);
    return glyph;
}
