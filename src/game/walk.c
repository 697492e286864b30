#include "game/walk.h"

#include <assert.h>

#define SIGN_BIT UINT32_C(0x80000000)
#define LEAST_NORMAL_BITS UINT32_C(0x00800000)
#define INFINITY_BITS UINT32_C(0x7f800000)

static_assert(sizeof(Gel) == sizeof(int32_t) && sizeof(int) == sizeof(int32_t), "a field is one word");

void walk_word(Walk *walk, uint32_t *word) {
    if (walk->mode == WALK_HASH) {
        walk->hash = hash_word(walk->hash, *word);
        return;
    }
    bool fits = walk->used + 4 <= walk->size;
    walk_require(walk, fits);
    for (size_t i = 0; i < 4 && fits && !walk->failed; i++) {
        if (walk->mode == WALK_WRITE)
            walk->target[walk->used + i] = (unsigned char)(*word >> (24 - 8 * i));
        else
            *word = *word << 8 | walk->source[walk->used + i];
    }
    walk->used += 4;
}

static bool has_read(const Walk *walk) {
    return walk->mode == WALK_READ && !walk->failed;
}

void walk_int(Walk *walk, void *field, int32_t low, int32_t high) {
    uint32_t word;
    memcpy(&word, field, sizeof word);
    walk_word(walk, &word);
    walk_require(walk, (int32_t)word >= low && (int32_t)word <= high);
    if (has_read(walk))
        memcpy(field, &word, sizeof word);
}

void walk_flag(Walk *walk, bool *flag) {
    int32_t value = *flag;
    walk_int(walk, &value, 0, 1);
    if (has_read(walk))
        *flag = value;
}

/* The bits are judged first, since the N64 traps on merely comparing a denormal or a NaN. */
static void read_float(Walk *walk, uint32_t bits, float *value, float low, float high) {
    uint32_t size = bits & ~SIGN_BIT;
    walk_require(walk, size == 0 || (size >= LEAST_NORMAL_BITS && size < INFINITY_BITS));
    if (walk->failed)
        return;
    float read;
    memcpy(&read, &bits, sizeof read);
    walk_require(walk, read >= low && read <= high);
    if (!walk->failed)
        *value = read;
}

void walk_floats(Walk *walk, float *values, int count, float low, float high) {
    for (float *value = values; value < values + count; value++) {
        uint32_t bits;
        memcpy(&bits, value, sizeof bits);
        bits = walk->mode == WALK_HASH && bits == SIGN_BIT ? 0 : bits;
        walk_word(walk, &bits);
        if (walk->mode == WALK_READ)
            read_float(walk, bits, value, low, high);
    }
}
