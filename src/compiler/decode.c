#include "compiler/decode.h"

#include <iconv.h>
#include <string.h>

#include "base/core/bytes.h"
#include "base/text/utf8.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MARK_BYTES (sizeof BYTE_ORDER_MARK - 1)

/* Every format begins with an ASCII character, so UTF-16 begins with a mark or has a zero beside that.
 * Returns NULL for UTF-8. */
static const char *wide_encoding(const unsigned char *bytes, size_t size) {
    unsigned first = size >= 2 ? be16_read(bytes) : 0;
    if (first == 0xfeff || (first && bytes[0] == 0))
        return "UTF-16BE";
    return first == 0xfffe || (first && bytes[1] == 0) ? "UTF-16LE" : NULL;
}

static DecodedText convert(Arena *arena, const char *encoding, const void *bytes, size_t size) {
    size_t room = 3 * size;
    DecodedText text = {ARENA_NEW(arena, char, room + 1)};
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return text;
    char *from = (char *)bytes, *to = text.bytes;
    text.is_whole = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    text.size = (size_t)(to - text.bytes);
    iconv_close(converter);
    return text;
}

DecodedText text_decode(Arena *arena, const void *bytes, size_t size) {
    const char *encoding = wide_encoding(bytes, size);
    DecodedText text = encoding ? convert(arena, encoding, bytes, size)
                                : (DecodedText){ARENA_NEW(arena, char, size + 1), size, true};
    if (!encoding && size > 0)
        memcpy(text.bytes, bytes, size);
    for (; strncmp(text.bytes, BYTE_ORDER_MARK, MARK_BYTES) == 0; text.size -= MARK_BYTES)
        text.bytes += MARK_BYTES;
    return text;
}

DecodedText text_decode_legacy(Arena *arena, const void *bytes, size_t size) {
    DecodedText text = text_decode(arena, bytes, size);
    if (wide_encoding(bytes, size) || text.size != size)
        return (DecodedText){0};
    for (const char *next = text.bytes; next < text.bytes + size;)
        if (utf8_decode(&next) == UTF8_INVALID)
            return convert(arena, "WINDOWS-1252", bytes, size);
    return (DecodedText){0};
}
