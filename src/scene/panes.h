/* Mirrors and crystals: views that no link lies behind. Each face is given the form of an opening, so that
 * the tree of views treats it like any other. */
#pragma once

#include "base/arena.h"
#include "physics/opening.h"
#include "scene/color.h"

typedef struct Pane {
    EntityId entity;
    Opening entrance; /* its `through` reflects or shifts the camera */
    Opening exit;     /* where the view is clipped */
    bool reflects;
    Color tint;
} Pane;

typedef struct Panes {
    int count;
    Pane *items;
} Panes;

/* One for each mirror, and two for each crystal. */
Panes panes_of(Arena *arena, const Level *level);
