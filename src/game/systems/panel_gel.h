/* The gel on platforms and flaps. Each side of one is coated whole or not at all, so the gel moves with it
 * and its state is one word: Entity.side_gels, with four bits for each side. */
#pragma once

#include "game/state.h"
#include "level/panel_sides.h"

#define SIDE_GEL_BITS 4
#define SIDE_GELS_MAX ((1 << SIDE_GEL_BITS * BOX_SIDES) - 1)

static inline Gel panel_side_gel(const Entity *panel, int side) {
    return (Gel)(panel->side_gels >> SIDE_GEL_BITS * side & ((1 << SIDE_GEL_BITS) - 1));
}

/* Each of these three is about the side of a kinematic body that looks along `normal`. A body that is no
 * platform or flap takes no gel. A dark side under white gel counts as white. */
Gel panel_gel_towards(const Game *game, BodyId id, vec3s normal);
Surface panel_surface_towards(const Game *game, BodyId id, vec3s normal);
void panel_coat(Game *game, BodyId id, vec3s normal, Gel gel);

/* Coats each side whose middle, as the level writes it, is in `box`. */
void panels_coat_in_box(Game *game, Aabb box, Gel gel);

/* Whether `pose` lies on a dark side of a platform or flap. */
bool panel_is_dark_at(const Game *game, const Transform *pose);

/* For a side_gels that was read from a save. */
bool panel_gels_are_valid(const Entity *panel);
