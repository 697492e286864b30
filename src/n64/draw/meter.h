/* Counts what the RDP is asked to do, since no emulator times it. */
#pragma once

#include "n64/draw/triangles.h"
#include "scene/frame.h"

typedef struct Meter {
    int triangles;
    float pixels; /* every one visited: hidden ones, blended ones and those that only write depth too */
} Meter;

/* Drawing adds to this while it is not NULL, and is then slower. */
extern Meter *meter;

void meter_set_scissor(Scissor scissor);
void meter_add_fan(const ScreenVertex *vertices, int count);
void meter_add_area(Area area);
