/* Decimal numbers, read alike on every target and in every locale. */
#pragma once

#include "app/text.h"
#include "base/hash.h"

/* "12", "-.5", "+1e-3". Anything too small to matter is zero, and anything too big is 1e30 or more. */
bool number_read(Text word, double *value);

/* One to sixteen hexadecimal digits. */
bool number_read_hash(Text word, Hash *hash);

#define HASH_DIGITS 16

typedef struct HashText {
    char string[HASH_DIGITS + 1];
} HashText;

HashText hash_text(Hash hash);
