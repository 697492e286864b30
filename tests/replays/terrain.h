/* A chamber at rest, boiled down to the places where a player can stand and where a portal fits. */
#pragma once

#include "game/game.h"

typedef struct Terrain {
    const Game *game; /* once its droppers have dropped */
    int spot_count, site_count, door_count;
    vec3s *spots;     /* for the feet, at most a metre apart: dry, and out of any turret's sight */
    Transform *sites; /* for a portal */
    Aabb *doors;      /* that are shut */
} Terrain;

Terrain terrain_survey(Arena *arena, const Level *level, bool opens_doors);

/* The fraction of the way from `from` to `to` that is free of shut doors and of faces in `stops`. A laser
 * field that is always on stops what stops bodies. */
float terrain_free_share(const Terrain *terrain, vec3s from, vec3s to, SurfaceMask stops);

static inline bool terrain_is_clear(const Terrain *terrain, vec3s from, vec3s to, SurfaceMask stops) {
    return terrain_free_share(terrain, from, to, stops) >= 1;
}

/* Rays run this far above the feet, so that they miss the floor. */
#define SOLE 0.1f

/* A way into the air: from where, how high it rises, and how fast it can be steered. */
typedef struct Leap {
    vec3s from;
    float rise, speed;
} Leap;

bool leap_reaches(const Terrain *terrain, Leap leap, vec3s goal);
