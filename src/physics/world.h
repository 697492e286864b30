/* The solid world: a level, the openings in it and the bodies that move through them. */
#pragma once

#include "base/arena.h"
#include "physics/body.h"

typedef struct Dynamics Dynamics;

typedef struct World {
    const Level *level;
    bool never_sleep;

    int opening_count;
    Opening *openings;

    int body_count;
    Body *bodies;

    /* The first body_count are the real poses, by BodyId. Shadows follow. */
    int presence_count, presence_capacity;
    Presence *presences;

    Dynamics *dynamics;
} World;
