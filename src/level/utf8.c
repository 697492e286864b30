#include "level/utf8.h"

#include "base/scalar.h"

uint32_t utf8_read(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return UTF8_INVALID;
    int following = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_INVALID;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (character < least[following] || character > 0x10ffff || (character >= 0xd800 && character < 0xe000))
        return UTF8_INVALID;
    *text += following;
    return character;
}

int utf8_write(char *bytes, uint32_t character) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = following; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(leads[following] | character);
    return following + 1;
}

uint32_t utf8_lower(uint32_t character) {
    /* Every `step`th character from `first` to `last` is a capital, whose small letter is `shift` further on.
     */
    static const struct {
        uint16_t first, last, step;
        int16_t shift;
    } runs[] = {
        {'A', 'Z', 1, 32},     {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},   {0x100, 0x12e, 2, 1},
        {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},  {0x178, 0x178, 1, -121},
        {0x179, 0x17d, 2, 1},  {0x218, 0x21a, 2, 1},  {0x386, 0x386, 1, 38}, {0x388, 0x38a, 1, 37},
        {0x38c, 0x38c, 1, 64}, {0x38e, 0x38f, 1, 63}, {0x391, 0x3ab, 1, 32}, {0x3c2, 0x3c2, 1, 1},
        {0x400, 0x40f, 1, 80}, {0x410, 0x42f, 1, 32}, {0x490, 0x4be, 2, 1},  {0x1ea0, 0x1ef8, 2, 1},
    };
    for (int i = 0; i < COUNT_OF(runs) && character >= runs[i].first; i++)
        if (character <= runs[i].last && (character - runs[i].first) % runs[i].step == 0)
            return (uint32_t)((int32_t)character + runs[i].shift);
    return character;
}

int utf8_compare_folded(const char *a, const char *b) {
    for (;;) {
        uint32_t left = utf8_lower(utf8_read(&a)), right = utf8_lower(utf8_read(&b));
        if (left != right)
            return left < right ? -1 : 1;
        if (left == 0)
            return 0;
    }
}
