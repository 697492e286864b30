/* Dynamic arrays that grow in an arena, by doubling. */
#pragma once

#include <string.h>

#include "base/core/arena.h"
#include <stdbool.h>

/* A zeroed list is empty and ready. Growing moves the items, but the old ones stay readable. */
#define LIST(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        int count, capacity;                                                                                 \
    }

/* Makes room for `extra` more items. */
#define LIST_RESERVE(arena, list, extra)                                                                     \
    ((list).items = list_grow(arena, (list).items, (list).count + (extra), &(list).capacity,                 \
                              sizeof *(list).items)) /* NOLINT(bugprone-sizeof-expression): pointers too */

#define LIST_PUSH(arena, list, item) (LIST_RESERVE(arena, list, 1), (list).items[(list).count++] = (item))

#define LIST_APPEND(arena, list, source, extra)                                                              \
    (LIST_RESERVE(arena, list, extra),                                                                       \
     memcpy((list).items + (list).count, source, (size_t)(extra) * sizeof *(list).items),                    \
     (list).count += (extra))

void *list_grow(Arena *arena, void *items, int needed, int *capacity, size_t item_size);

/* For a pool that may have a fixed size: whether `items` has room for `needed` in all. It grows if it must,
 * unless `arena` is NULL. Pointers into the old array can still be read. */
#define POOL_RESERVE(arena, items, capacity, needed)                                                         \
    ((needed) <= (capacity) ||                                                                               \
     ((arena) && ((items) = list_grow(arena, items, needed, &(capacity), sizeof *(items)), true)))
