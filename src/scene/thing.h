/* Something to draw that is not the level's opaque skin. Things stand in the world and belong to no view. */
#pragma once

#include "physics/body.h"
#include "scene/color.h"

typedef enum ThingKind {
    THING_MODEL,  /* `index` is the model */
    THING_CHUNK,  /* `index` is a translucent chunk of the level's look: glass or a grate */
    THING_PORTAL, /* the rim of the oval whose radii are scale.x and scale.y; `index` is the portal */
    THING_SHEET,  /* a two-sided rectangle whose half sizes are scale.x and scale.y; `index` is its pattern */
    THING_SPRITE, /* a sheet that turns to face each camera */
} ThingKind;

typedef struct Thing {
    ThingKind kind;
    int index;
    Transform pose;
    vec3s scale;
    float radius; /* all of it lies this near to the pose's origin, scale included */
    Color tint;
    float glow;
    float fill;       /* how much of a portal's oval its swirl covers, from 0 to 1 */
    bool translucent; /* blended, and writes no depth; only a model can be opaque */
    BodyId body;      /* the body that it is part of, with which it goes through openings; or BODY_NONE */
} Thing;

typedef struct ThingList {
    int count, capacity;
    Thing *items;
} ThingList;

/* A full list drops the thing. */
static inline void things_add(ThingList *list, const Thing *thing) {
    if (list->count < list->capacity)
        list->items[list->count++] = *thing;
}
