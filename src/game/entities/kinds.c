#include "game/entities/kinds.h"

/* Scenery has no row. */
static const EntityKind *const KINDS[ENTITY_TYPE_COUNT] = {
    [ENTITY_PLAYER] = &player_kind,     [ENTITY_EXIT] = &exit_kind,
    [ENTITY_PORTAL] = &portal_kind,     [ENTITY_DOORWAY] = &doorway_kind,
    [ENTITY_CUBE] = &cube_kind,         [ENTITY_BALL] = &ball_kind,
    [ENTITY_DROPPER] = &dropper_kind,   [ENTITY_FLOOR_BUTTON] = &floor_button_kind,
    [ENTITY_SWITCH] = &switch_kind,     [ENTITY_TRIGGER] = &trigger_kind,
    [ENTITY_ANY] = &any_kind,           [ENTITY_LATCH] = &latch_kind,
    [ENTITY_TIMER] = &timer_kind,       [ENTITY_DOOR] = &door_kind,
    [ENTITY_PLATFORM] = &platform_kind, [ENTITY_FIZZLER] = &fizzler_kind,
    [ENTITY_WATER] = &water_kind,
};

const EntityKind *entity_kind(const EntityDef *def) {
    static const EntityKind SCENERY = {0};
    return KINDS[def->type] ? KINDS[def->type] : &SCENERY;
}
