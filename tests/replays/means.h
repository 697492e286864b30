/* How a chamber's own solution gets about, and what it goes to. */
#pragma once

#include "reach.h"

#define MOST_ERRANDS 64
#define MOST_FOOTPRINTS 512

typedef struct Solution {
    Means means;         /* the grandest that it uses */
    bool works_machines; /* turns on a button, switch, catcher, relay or socket */

    /* Where the switches, buttons and bodies that it uses are. */
    int errand_count;
    vec3s errands[MOST_ERRANDS];

    /* Where it stands, every few metres. */
    int footprint_count;
    vec3s footprints[MOST_FOOTPRINTS];
} Solution;

Solution solution_watch(const char *path);
