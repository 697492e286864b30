#include "game/entities/kinds.h"

/* Scenery has no row. */
static const EntityKind *const KINDS[ENTITY_TYPE_COUNT] = {
    [ENTITY_PLAYER] = &player_kind,
    [ENTITY_EXIT] = &exit_kind,
    [ENTITY_PORTAL] = &portal_kind,
    [ENTITY_DOORWAY] = &doorway_kind,
    [ENTITY_CUBE] = &cube_kind,
    [ENTITY_BALL] = &ball_kind,
    [ENTITY_DROPPER] = &dropper_kind,
    [ENTITY_FLOOR_BUTTON] = &floor_button_kind,
    [ENTITY_SWITCH] = &switch_kind,
    [ENTITY_TRIGGER] = &trigger_kind,
    [ENTITY_ANY] = &any_kind,
    [ENTITY_LATCH] = &latch_kind,
    [ENTITY_TIMER] = &timer_kind,
    [ENTITY_DOOR] = &door_kind,
    [ENTITY_PLATFORM] = &platform_kind,
    [ENTITY_FIZZLER] = &fizzler_kind,
    [ENTITY_WATER] = &water_kind,
    [ENTITY_PRISM] = &cube_kind,
    [ENTITY_TURRET] = &turret_kind,
    [ENTITY_FLAP] = &flap_kind,
    [ENTITY_LASER] = &laser_kind,
    [ENTITY_BRIDGE] = &bridge_kind,
    [ENTITY_TRACTOR] = &tractor_kind,
    [ENTITY_PELLET_GUN] = &pellet_gun_kind,
    [ENTITY_CATCHER] = &receiver_kind,
    [ENTITY_RELAY] = &receiver_kind,
    [ENTITY_PELLET_SOCKET] = &pellet_socket_kind,
    [ENTITY_LAUNCHER] = &launcher_kind,
    [ENTITY_FLING_HELPER] = &fling_helper_kind,
    [ENTITY_PLACEMENT_HELPER] = &placement_helper_kind,
    [ENTITY_GEL_PIPE] = &gel_pipe_kind,
    [ENTITY_PAINT] = &paint_kind,
};

const EntityKind scenery_kind = {0};

const EntityKind *entity_kind(const EntityDef *def) {
    return KINDS[def->type] ? KINDS[def->type] : &scenery_kind;
}
