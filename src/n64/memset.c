/* Takes the place of the C library's memset, which stores four bytes at a time and is nine lines of the
 * instruction cache. The compiler calls it for every struct with a designated initializer, some 150 times a
 * frame. */
#include <stdint.h>
#include <string.h>

typedef uint64_t __attribute__((may_alias)) Doubleword;
typedef uint64_t __attribute__((may_alias, aligned(1))) UnalignedDoubleword;

void *memset(void *start, int value, size_t size) {
    uint8_t *next = start, *end = next + size;
    if (value != 0 || size < 2 * sizeof(Doubleword)) {
        while (next < end)
            *next++ = (uint8_t)value;
        return start;
    }

    /* The two ends overlap the aligned part between them. */
    *(UnalignedDoubleword *)next = 0;
    ((UnalignedDoubleword *)end)[-1] = 0;
    Doubleword *word = (Doubleword *)(next + (-(uintptr_t)next & 7));
    Doubleword *last = (Doubleword *)(end - ((uintptr_t)end & 7)) - 1;
    for (; word < last; word += 2)
        word[0] = word[1] = 0;
    *last = 0;
    return start;
}
