/* The part of the HUD that the scene draws over a player's viewport: the crosshair, the damage vignette, ping
 * markers, and the x-ray outlines of portals behind walls. Text is left to app/hud. */
#pragma once

#include "game/portal/placement.h"
#include "scene/visuals/context.h"

/* The crosshair's last test of whether a portal of one colour would open. */
typedef struct PlacementProbe {
    bool is_valid, would_open;
    bool is_estimate; /* only the surface was tested, not whether a portal fits there */
    uint32_t tick;
    vec3s aim;
    RotationMemo memo;
} PlacementProbe;

/* In low detail, the last test of whether a wall hides a portal's centre. */
typedef struct PortalOcclusion {
    bool is_hidden;
    uint32_t expiry_tick;
    vec3s centre;
} PortalOcclusion;

/* Where a player has pointed: a ring on the surface, and a pin that shows through walls or waits at the edge
 * of the screen. */
typedef struct PingMarker {
    vec3s at, normal;
    int ticks_left;
} PingMarker;

/* Caches of what costs rays. Start from zeros. */
typedef struct PlayerHud {
    PlacementProbe probes[2]; /* by PortalColor */
    PortalOcclusion occlusions[PORTAL_COUNT];
} PlayerHud;

/* A string of beads round the hidden part of each portal: round for blue and pointed for orange. A partner's
 * portal has half as many. */
void player_hud_add_portal_xray(PlayerHud *hud, const VisualContext *context, int player,
                                const ScreenProjection *projection, Overlay *overlay);

/* A marker on what the player looks at, through any openings. `markers` has one for each player. */
PingMarker marker_place(const Game *game, int player);
void markers_tick(PingMarker *markers);
void markers_add(const PingMarker *markers, const VisualContext *context);
void markers_add_pins(const PingMarker *markers, const ScreenProjection *projection, Overlay *overlay);

/* A red vignette as deep as `hurt`, from 0 to 1, or for a dead player a fade over the whole viewport. */
void player_hud_add_damage(const VisualContext *context, int player, float hurt, ScreenRect viewport,
                           Overlay *overlay);

/* While the player is on a wall or ceiling, a plumb line hangs above the crosshair. */
void player_hud_add_plumb_line(const VisualContext *context, int player, const ScreenProjection *projection,
                               Overlay *overlay);

/* Each half is thick while its portal is out, and bright where that portal would open. */
void player_hud_add_crosshair(PlayerHud *hud, const VisualContext *context, int player,
                              const ScreenProjection *projection, Overlay *overlay);
