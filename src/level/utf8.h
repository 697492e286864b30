/* Characters in UTF-8, and ids that are the same in any letter case. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define UTF8_INVALID UINT32_C(0xffffffff)
#define UTF8_MAX_BYTES 4

/* Reads the character at `*text` and moves past it. A malformed one gives UTF8_INVALID and moves one byte.
 * The text must end in a NUL, which is read like any other character. */
uint32_t utf8_read(const char **text);

/* Returns how many bytes it wrote. */
int utf8_write(char *bytes, uint32_t character);

/* The lower case of a Latin, Greek or Cyrillic letter, which takes as many bytes; else `character` itself. */
uint32_t utf8_lower(uint32_t character);

/* Orders like strcmp, ignoring letter case. */
int utf8_compare_folded(const char *a, const char *b);
