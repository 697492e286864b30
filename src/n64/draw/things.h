/* Draws what is not a wall: models, rims, sprites, and panes of glass and grate. */
#pragma once

#include "level/look.h"
#include "n64/draw/canvas.h"
#include "n64/draw/models.h"

/* What things are drawn with. */
typedef struct Wardrobe {
    const Model *models;
    const LevelLook *look;
    Daylight daylight;
    const Bounds *position_bounds; /* if not NULL, a colour says where in this box the point is */
} Wardrobe;

/* Only what is before all of `clips`, which are in the world, shows. */
void thing_draw(const Canvas *canvas, const Wardrobe *wardrobe, const Thing *thing, const Plane *clips,
                int clip_count);
