/* Samples frames with both portals in view and a cube in hand, in a chamber that need have neither a cube nor
 * a gun. The player is given both, at places along the way that the chamber's replay took. */
#pragma once

#include "n64/rom/bench.h"

#define MAX_STATIONS 128

typedef struct Stations {
    int count;
    vec3s feet[MAX_STATIONS];
} Stations;

/* Adds where the player is, if that is somewhere new on which to stand. */
void stations_note(Stations *stations, const Game *game);

/* In the level that is on the bench's stage. */
void stress_run(Bench *bench, const Stations *stations);
