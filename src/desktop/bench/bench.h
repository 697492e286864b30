/* The measurements behind `postern bench`. A new group of figures is one file here and one row in the
 * command. */
#pragma once

#include <stdio.h>

#include "base/arena.h"
#include "level/level.h"

#define MAX_FIGURES 32

typedef struct Figure {
    const char *name;
    double value;
} Figure;

typedef struct Figures {
    int count;
    Figure items[MAX_FIGURES];
} Figures;

void figures_add(Figures *figures, const char *name, double value);

/* Each adds its figures, and returns false once it has reported why it could not. */
bool bench_placing(Figures *figures);
bool bench_replays(Figures *figures);
bool bench_bodies(Figures *figures);
bool bench_against_ode(Figures *figures);
bool bench_portal_drawing(Figures *figures);
bool bench_tour(Figures *figures);

/* The processor time of this thread, which other programs on the machine hardly disturb. */
double bench_seconds(void);

/* Sorts `values`. */
double bench_median(double *values, int count);

/* The JSON of a made-up level, written a piece at a time. */
typedef struct Draft {
    FILE *stream;
    char *text;
    size_t size;
} Draft;

/* Opens the level's object, and writes its format and name. */
bool draft_open(Draft *draft);

/* Closes the object, compiles it and frees the text. */
const Level *draft_compile(Draft *draft, Arena *arena);
