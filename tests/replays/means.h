/* How a chamber's own solution gets about, and what it goes to. */
#pragma once

#include "reach.h"

#define MOST_ERRANDS 64

typedef struct Solution {
    Means means;         /* the grandest that it uses */
    bool works_machines; /* turns on a button, switch, catcher, relay or socket */

    /* Where the switches, buttons and bodies that it uses are. */
    int errand_count;
    vec3s errands[MOST_ERRANDS];
} Solution;

Solution solution_watch(const char *path);
