/* Turns the bytes of any text file into UTF-8: levels, replays, settings, progress and the game's tables. */
#pragma once

#include <stdbool.h>

#include "base/core/arena.h"

typedef struct DecodedText {
    char *bytes; /* with no byte order mark, and a NUL after the end */
    size_t size;
    bool is_whole; /* false if UTF-16 stopped at a broken character; what came before it is here */
} DecodedText;

/* Reads UTF-8 and UTF-16. UTF-8 is not validated, so that a stray byte in a comment costs nothing. */
DecodedText text_decode(Arena *arena, const void *bytes, size_t size);

/* For a file that an old Windows program may have written: reads it as Windows-1252 if it is neither UTF-16
 * nor valid UTF-8. Otherwise the result is not whole. */
DecodedText text_decode_legacy(Arena *arena, const void *bytes, size_t size);
