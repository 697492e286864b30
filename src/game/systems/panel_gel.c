#include "game/systems/panel_gel.h"

#include "physics/portal/carve.h"

/* A box of paint reaches this far past its sides, as it does on the level's faces. */
#define BOX_SLACK 1e-3f

/* The entity of which the body is the platform or flap itself, and not a shaft; or ENTITY_NONE. */
static EntityId panel_of(const Game *game, BodyId id) {
    EntityId entity = game->world.bodies[id].entity;
    return game->entities[entity].body == id && entity_traits[game->level->entities[entity].type].is_panel
               ? entity
               : ENTITY_NONE;
}

static int side_towards(const Game *game, BodyId id, vec3s normal) {
    return box_side_towards(basis_apply_inverse(&game->world.colliders[id].pose.basis, normal));
}

Gel panel_gel_towards(const Game *game, BodyId id, vec3s normal) {
    EntityId panel = panel_of(game, id);
    return panel == ENTITY_NONE ? GEL_NONE
                                : panel_side_gel(&game->entities[panel], side_towards(game, id, normal));
}

Surface panel_surface_towards(const Game *game, BodyId id, vec3s normal) {
    EntityId panel = panel_of(game, id);
    if (panel == ENTITY_NONE)
        return game->world.bodies[id].surface;
    int side = side_towards(game, id, normal);
    Surface bare = panel_side_surface(&game->level->entities[panel], side);
    return bare == SURFACE_DARK && panel_side_gel(&game->entities[panel], side) == GEL_WHITE ? SURFACE_WHITE
                                                                                             : bare;
}

/* Sticky gel runs off, since what it holds stays where it is in the world, and a panel does not. */
static void coat_side(Game *game, Entity *panel, int side, Gel gel) {
    if (gel == GEL_STICKY)
        return;
    Gel old = panel_side_gel(panel, side);
    game->paint.lost_white |= old == GEL_WHITE && gel != GEL_WHITE;
    panel->side_gels ^= (int32_t)(old ^ gel) << SIDE_GEL_BITS * side;
}

void panel_coat(Game *game, BodyId id, vec3s normal, Gel gel) {
    EntityId panel = panel_of(game, id);
    if (panel != ENTITY_NONE && panel_takes_gel(&game->level->entities[panel]))
        coat_side(game, &game->entities[panel], side_towards(game, id, normal), gel);
}

void panels_coat_in_box(Game *game, Aabb box, Gel gel) {
    box = aabb_expand(box, BOX_SLACK);
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntityDef *def = &game->level->entities[id];
        for (int side = 0; side < BOX_SIDES && panel_takes_gel(def); side++)
            if (aabb_contains(&box, panel_side_centre(def, side)))
                coat_side(game, &game->entities[id], side, gel);
    }
}

bool panel_is_dark_at(const Game *game, const Transform *pose) {
    Polygon face;
    for (BodyId id = 0; id < game->world.body_count; id++)
        if (game->world.bodies[id].surface == SURFACE_WHITE && panel_of(game, id) != ENTITY_NONE &&
            kinematic_face_at(&game->world.colliders[id], pose, &face))
            return panel_surface_towards(game, id, pose->basis.axis[AXIS_FACING]) == SURFACE_DARK;
    return false;
}

bool panel_gels_are_valid(const Entity *panel) {
    for (int side = 0; side < BOX_SIDES; side++)
        if (panel_side_gel(panel, side) >= GEL_COUNT)
            return false;
    return true;
}
