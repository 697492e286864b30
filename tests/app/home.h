/* A temporary folder that stands in for the user's. */
#pragma once

#include "rig.h"

typedef struct Home {
    Arena arena;
    char *folder;
} Home;

Home home_make(void);

/* With all that is in it. */
void home_remove(Home *home);

char *home_path(Home *home, const char *name);
bool home_has(Home *home, const char *name);
Text home_read(Home *home, const char *name);
void home_write(Home *home, const char *name, Text bytes);

/* A run of the game that keeps its saves there. */
Rig *home_open_session(Home *home, const char *campaign);

#define assert_same_text(a, b)                                                                               \
    do {                                                                                                     \
        Text first = (a), second = (b);                                                                      \
        assert_int_equal(first.size, second.size);                                                           \
        assert_memory_equal(first.bytes, second.bytes, first.size);                                          \
    } while (0)
