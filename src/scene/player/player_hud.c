#include "scene/player/player_hud.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "game/portal/gun.h"
#include "scene/player/player_model.h"

#define MAX_BEADS 48
#define MIN_BEADS 12     /* and all that low detail has */
#define BEAD_SHARE 0.01f /* of the viewport's height */
#define MIN_BEAD_PIXELS 3.0f
#define BEAD_SPACING 1.4f /* from one to the next, in beads */
#define POINTED_BEAD_SCALE 2.0f
#define BEAD_OPACITY 0.7f
#define BEAD_LIFT 0.05f /* off the portal's wall, which must not hide it */
#define MIN_BEAD_DEPTH 0.3f
#define COARSE_OCCLUSION_TICKS 8

#define COLOR_DROWNED ((Color){0.03f, 0.20f, 0.30f, 0.85f})
#define COLOR_KILLED ((Color){0.26f, 0.03f, 0.05f, 0.85f})
#define DEATH_FADE_TICKS 20.0f

#define COLOR_VIGNETTE ((Color){0.78f, 0.05f, 0.06f, 0.7f})
#define VIGNETTE_DEPTH 0.3f /* of the viewport's lesser size, just before death */
#define FINE_VIGNETTE_BANDS 32
#define COARSE_VIGNETTE_BANDS 4

#define CROSSHAIR_SHARE 0.066f /* of the viewport's height */
#define MIN_CROSSHAIR_PIXELS 16.0f
#define DOT_SHARE 0.11f /* of the crosshair */
#define CROSS_SHARE 0.2f
#define REFUSED_OPACITY 0.6f
#define COLOR_OUTLINE ((Color){0.06f, 0.08f, 0.16f, 0.55f})

/* Testing a portal's placement is dear. While the aim moves, low detail tests only the surface, and only this
 * often. It tests in full when the aim comes to rest, and seldom after that, when only a door or the other
 * portal can change the answer. */
#define COARSE_MOVING_TICKS 10
#define COARSE_RESTING_TICKS 90

/* The plumb line hangs from this far down the viewport, clear of prompts. Lengths are shares of its height.
 */
#define PLUMB_PLACE 0.3f
#define PLUMB_LENGTH 0.075f
#define PLUMB_BOB_SHARE 0.026f
#define MIN_PLUMB_BOB_PIXELS 9.0f
#define PLUMB_BEADS 4
#define PLUMB_PERSPECTIVE 0.3f /* how much larger the bob is when it hangs straight towards the eye */
#define PLUMB_OPACITY 0.8f
#define PLUMB_FADE_COSINE 0.8f                            /* it shows in full where the floor is this steep */
#define COLOR_PLUMB_BOB ((Color){0.72f, 0.98f, 0.94f, 1}) /* stands out against the gel */

#define MARKER_TICKS (5 * TICKS_PER_SECOND)
#define MARKER_GROWTH_TICKS 8.0f
#define RIPPLE_TICKS 50
#define RING_RADIUS 0.6f
#define RING_LIFT 0.03f

#define PIN_SHARE 0.055f /* of the viewport's height */
#define MIN_PIN_PIXELS 12.0f
#define PIN_RISE 0.9f /* of its size */
#define MIN_PIN_DEPTH 0.05f
#define RAY_SPANS 16.0f /* times the level's diagonal, which the ray may cross again after each portal */
#define COLOR_PIN_OUTLINE ((Color){0.06f, 0.08f, 0.16f, 0.75f})

static bool is_behind_wall(const World *world, vec3s eye, vec3s point) {
    Ray ray =
        ray_make(eye, vec_normalize(vec_sub(point, eye)), vec_distance(point, eye), SURFACES_STOP_SIGHT, 0);
    ray.first_opening = world->opening_count;
    RayPath path;
    ray_cast(world, &ray, &path);
    return path.hit;
}

/* Each portal's result lasts a different time, so that their rays fall in different frames. */
static bool was_hidden_lately(PlayerHud *hud, const VisualContext *context, OpeningId portal, vec3s eye,
                              vec3s centre) {
    PortalOcclusion *occlusion = &hud->occlusions[portal];
    uint32_t tick = context->game->tick;
    uint32_t wait = (context->lod.is_plain ? 3 : 1) * COARSE_OCCLUSION_TICKS + 3 * (uint32_t)portal;
    if (tick >= occlusion->expiry_tick || vec_distance(centre, occlusion->centre) > 0)
        *occlusion =
            (PortalOcclusion){is_behind_wall(&context->game->world, eye, centre), tick + wait, centre};
    return occlusion->is_hidden;
}

/* Finds where a bead of `size` pixels goes. Returns false unless all of it is in the viewport. */
static bool project_bead(const ScreenProjection *projection, vec3s point, float size, ScreenRect *bead) {
    vec3s seen = transform_apply_inverse(&projection->camera, point);
    if (-seen.z < MIN_BEAD_DEPTH)
        return false;
    const ScreenRect *all = &projection->viewport;
    float across = projection->focal * seen.x / -seen.z, down = projection->focal * seen.y / seen.z;
    *bead = (ScreenRect){all->x + (all->width - size) / 2 + across, all->y + (all->height - size) / 2 + down,
                         size, size};
    return 2 * fabsf(across) + size <= all->width && 2 * fabsf(down) + size <= all->height;
}

/* The count is halved with distance, which keeps the remaining beads in their places. */
static int count_beads(const ScreenProjection *projection, vec3s centre, float size) {
    float distance = float_max(vec_distance(centre, projection->camera.origin), MIN_BEAD_DEPTH);
    float perimeter = 3.2f * (PORTAL_HALF_WIDTH + PORTAL_HALF_HEIGHT) * projection->focal / distance;
    int count = MAX_BEADS;
    while (count > MIN_BEADS && perimeter < BEAD_SPACING * size * (float)count)
        count /= 2;
    return count;
}

/* The outline of one portal. A partner's has every other bead. */
static void add_beads(const VisualContext *context, OpeningId portal, int player, vec3s centre,
                      const ScreenProjection *projection, Overlay *overlay) {
    const World *world = &context->game->world;
    const Opening *opening = &world->openings[portal];
    vec3s eye = projection->camera.origin;
    float size = float_max(BEAD_SHARE * projection->viewport.height, MIN_BEAD_PIXELS);
    bool is_blue = portal % 2 == PORTAL_BLUE;
    int count = context->lod.is_coarse ? MIN_BEADS : count_beads(projection, centre, size);
    for (int i = 0; i < count; i += portal / 2 == player ? 1 : 2) {
        float angle = 360 * (float)i / (float)count;
        vec3s own = vec((opening->half_width - BEAD_LIFT) * trig_sin(angle),
                        (opening->half_height - BEAD_LIFT) * trig_cos(angle), BEAD_LIFT);
        vec3s point = transform_apply(&opening->pose, vec_flush(own));
        ScreenRect bead;
        if (project_bead(projection, point, is_blue ? size : POINTED_BEAD_SCALE * size, &bead) &&
            (context->lod.is_coarse || is_behind_wall(world, eye, point)))
            overlay_icon(overlay, is_blue ? ICON_DOT : ICON_DIAMOND, bead,
                         color_fade(context->colors->portals[portal], BEAD_OPACITY));
    }
}

/* Full detail casts a ray to each bead, and low detail one to the portal's centre. */
void player_hud_add_portal_xray(PlayerHud *hud, const VisualContext *context, int player,
                                const ScreenProjection *projection, Overlay *overlay) {
    const World *world = &context->game->world;
    vec3s eye = projection->camera.origin;
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++) {
        const Opening *opening = &world->openings[portal];
        if (!opening->placed)
            continue;
        vec3s centre = transform_apply(&opening->pose, vec(0, 0, BEAD_LIFT));
        if (transform_apply_inverse(&projection->camera, centre).z > opening->half_height ||
            (context->lod.is_coarse && !was_hidden_lately(hud, context, portal, eye, centre)))
            continue;
        add_beads(context, portal, player, centre, projection, overlay);
    }
}

PingMarker marker_place(const Game *game, int player) {
    Transform eye = player_eye(game, player);
    const Aabb *bounds = &game->level->bounds;
    Ray ray = ray_from_view(&eye, RAY_SPANS * vec_distance(bounds->min, bounds->max), SURFACES_STOP_SIGHT,
                            1U << BODY_DYNAMIC);
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    return (PingMarker){ray_path_end(&path), path.hit ? path.normal : VEC_UP, MARKER_TICKS};
}

void markers_tick(PingMarker *markers) {
    for (int player = 0; player < MAX_PLAYERS; player++)
        markers[player].ticks_left -= markers[player].ticks_left > 0;
}

/* From 0 to 1: a marker grows at first, and shrinks at last. */
static float marker_size(const PingMarker *marker, float blend) {
    float left = (float)marker->ticks_left - blend;
    return float_clamp(float_min(left, MARKER_TICKS + 1 - left) / MARKER_GROWTH_TICKS, 0, 1);
}

void markers_add(const PingMarker *markers, const VisualContext *context) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        const PingMarker *marker = &markers[player];
        float size = marker_size(marker, context->blend), phase = context_phase(context, RIPPLE_TICKS);
        if (size < 0.01f)
            continue;
        Transform pose = {basis_facing(marker->normal, VEC_UP),
                          vec_along(marker->at, marker->normal, RING_LIFT)};
        float ripple = RING_RADIUS * size * (0.5f + phase / 360);
        context_add_sheet(context, PATTERN_RING, &pose, ripple, ripple,
                          color_fade(player_scarf_color(player), 1 - phase / 360));
        pose = pose_joint(&pose, VEC_ZERO, AXIS_FACING, phase / 4);
        RenderItem ring =
            item_model(context, MESH_MARKER, &pose, LIGHT_FULL_BRIGHT, player_scarf_color(player));
        item_scale(&ring, vec_splat(size * (1 + 0.06f * trig_sin(phase))));
        ring.translucent = true;
        render_list_add(context->list, &ring);
    }
}

/* In pixels from the middle of the viewport. A point out of sight is put at the edge that it lies beyond. */
static vec3s project_pin(const ScreenProjection *projection, vec3s point, float margin) {
    vec3s seen = vec_flush(transform_apply_inverse(&projection->camera, point));
    vec3s flat = vec_scale(vec(seen.x, -seen.y, 0), projection->focal / float_max(-seen.z, MIN_PIN_DEPTH));
    if (-seen.z < MIN_PIN_DEPTH)
        flat = vec_scale(vec_normalize(vec_add(flat, vec(0, 1, 0))),
                         projection->viewport.width + projection->viewport.height);
    float excess = float_max(fabsf(flat.x) / float_max(projection->viewport.width / 2 - margin, 1),
                             fabsf(flat.y) / float_max(projection->viewport.height / 2 - margin, 1));
    return vec_scale(flat, 1 / float_max(excess, 1));
}

void markers_add_pins(const PingMarker *markers, const ScreenProjection *projection, Overlay *overlay) {
    const ScreenRect *all = &projection->viewport;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        float size = marker_size(&markers[player], 0) * float_max(PIN_SHARE * all->height, MIN_PIN_PIXELS);
        if (size < 1)
            continue;
        vec3s place = project_pin(projection, markers[player].at, (1 + PIN_RISE) * size);
        ScreenRect area = {all->x + (all->width - size) / 2 + place.x,
                           all->y + (all->height - size) / 2 + place.y - PIN_RISE * size, size, size};
        float rim = size / 10;
        overlay_icon(overlay, ICON_PIN,
                     (ScreenRect){area.x - rim, area.y - rim, size + 2 * rim, size + 2 * rim},
                     COLOR_PIN_OUTLINE);
        overlay_icon(overlay, ICON_PIN, area, player_scarf_color(player));
    }
}

/* Bands close in from the edges, and leave the middle clear to aim by. Crossing, they round the corners. */
static void add_vignette(Overlay *overlay, ScreenRect all, float hurt, int max_bands) {
    float reach = VIGNETTE_DEPTH * hurt * float_min(all.height, all.width);
    int bands = int_min(max_bands, (int)reach);
    for (int band = 0, done = 0; band < bands; band++) {
        int depth = float_round(reach * (float)(band + 1) / (float)bands);
        float width = (float)(depth - done), share = 1 - ((float)band + 0.5f) / (float)bands;
        Color color = color_fade(COLOR_VIGNETTE, share * share * (0.5f + 0.5f * hurt));
        float near = (float)done, far = (float)depth;
        overlay_rectangle(overlay, (ScreenRect){all.x, all.y + near, all.width, width}, color);
        overlay_rectangle(overlay, (ScreenRect){all.x, all.y + all.height - far, all.width, width}, color);
        overlay_rectangle(overlay, (ScreenRect){all.x + near, all.y, width, all.height}, color);
        overlay_rectangle(overlay, (ScreenRect){all.x + all.width - far, all.y, width, all.height}, color);
        done = depth;
    }
}

void player_hud_add_damage(const VisualContext *context, int player, float hurt, ScreenRect viewport,
                           Overlay *overlay) {
    const Player *state = &context->game->players[player];
    if (state->alive)
        add_vignette(overlay, viewport, hurt,
                     context->lod.is_coarse ? COARSE_VIGNETTE_BANDS : FINE_VIGNETTE_BANDS);
    else
        overlay_rectangle(overlay, viewport,
                          color_fade(state->damage >= PLAYER_FATAL_DAMAGE ? COLOR_KILLED : COLOR_DROWNED,
                                     float_min((float)(state->dead_ticks + 1) / DEATH_FADE_TICKS, 1)));
}

/* Proving that a floor has no room at any angle can take many frames' time, so it is spread over them.
 * Meanwhile an aim that is at rest keeps its last answer. A scene's first answer is whole, since it may be
 * for a still. */
static void search_for_room(PlacementProbe *probe, const Game *game, int player, PortalColor color,
                            const Transform *camera, bool has_moved) {
    if (has_moved || !probe->memo.is_unfinished)
        probe->memo.count = 0;
    bool would_open = probe->is_valid ? gun_would_open_bounded(game, player, color, camera, &probe->memo)
                                      : gun_would_open(game, player, color, camera);
    if (has_moved || !probe->memo.is_unfinished)
        probe->would_open = would_open;
}

/* Repeats a stale probe, and returns whether that took all of the frame's time for probes: in low detail any
 * does, and otherwise one that is left unfinished. A valid one waits if `is_busy`. */
static bool refresh_probe(PlacementProbe *probe, const VisualContext *context, int player, PortalColor color,
                          const Transform *camera, bool is_busy) {
    const Game *game = context->game;
    vec3s aim = transform_apply(camera, vec(0, 0, -10));
    uint32_t age = game->tick - probe->tick;
    bool has_moved = vec_distance(aim, probe->aim) > 0.01f, is_stale = has_moved || age > 0;
    if (context->lod.is_coarse)
        is_stale =
            !is_busy && age >= (has_moved || probe->is_estimate ? COARSE_MOVING_TICKS : COARSE_RESTING_TICKS);
    if (probe->is_valid && !is_stale)
        return false;
    if (probe->is_valid && is_busy) {
        probe->would_open &= !has_moved;
        return false;
    }
    bool is_estimate = context->lod.is_coarse && has_moved && probe->is_valid;
    if (is_estimate) {
        probe->would_open = gun_aims_at_portal_surface(game, camera);
        probe->memo.is_unfinished = false;
    } else {
        search_for_room(probe, game, player, color, camera, has_moved);
    }
    probe->is_valid = true;
    probe->is_estimate = is_estimate;
    probe->tick = game->tick;
    probe->aim = aim;
    return context->lod.is_coarse || probe->memo.is_unfinished;
}

/* A dark drop shadow or outline keeps an icon clear against white walls and sky alike. */
static void add_centred_icon(Overlay *overlay, int icon, ScreenRect viewport, float size, Color color,
                             bool is_outlined) {
    static const float shifts[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    size = 2 * (float)int_max(float_round(size / 2), 1);
    float x = viewport.x + (viewport.width - size) / 2, y = viewport.y + (viewport.height - size) / 2;
    for (int i = 0; i < (is_outlined ? COUNT_OF(shifts) : 1); i++)
        overlay_icon(overlay, icon, (ScreenRect){x + shifts[i][0], y + shifts[i][1], size, size},
                     color_fade(COLOR_OUTLINE, color.alpha));
    overlay_icon(overlay, icon, (ScreenRect){x, y, size, size}, color);
}

void player_hud_add_plumb_line(const VisualContext *context, int player, const ScreenProjection *projection,
                               Overlay *overlay) {
    const Player *state = &context->game->players[player];
    if (!context->game->paint.has_sticky)
        return;
    const float level = player_view_to_world(state, state->lean, &BASIS_IDENTITY).axis[AXIS_UP].y;
    const float opacity = PLUMB_OPACITY * float_smoothstep(1, PLUMB_FADE_COSINE, level);
    if (opacity < 0.02f)
        return;
    const vec3s down = vec_flush(basis_apply_inverse(&projection->camera.basis, VEC_DOWN));
    const ScreenRect *all = &projection->viewport;
    const float bob = float_max(PLUMB_BOB_SHARE * all->height, MIN_PLUMB_BOB_PIXELS);
    for (int bead = 0; bead <= PLUMB_BEADS; bead++) {
        const float share = (float)bead / PLUMB_BEADS, reach = share * PLUMB_LENGTH * all->height;
        const ScreenRect place = {all->x + all->width / 2 + reach * down.x,
                                  all->y + PLUMB_PLACE * all->height - reach * down.y, 0, 0};
        const bool is_bob = bead == PLUMB_BEADS;
        const float size = is_bob ? bob * (1 + PLUMB_PERSPECTIVE * down.z) : bead == 0 ? bob / 3 : bob / 5;
        add_centred_icon(overlay, ICON_DOT, place, size,
                         color_fade(is_bob ? COLOR_PLUMB_BOB : COLOR_WHITE, opacity),
                         !context->lod.is_coarse);
    }
}

void player_hud_add_crosshair(PlayerHud *hud, const VisualContext *context, int player,
                              const ScreenProjection *projection, Overlay *overlay) {
    static const int icons[2][2] = {[PORTAL_BLUE] = {ICON_BLUE_EMPTY, ICON_BLUE_FULL},
                                    [PORTAL_ORANGE] = {ICON_ORANGE_EMPTY, ICON_ORANGE_FULL}};
    const Player *state = &context->game->players[player];
    float size = float_max(CROSSHAIR_SHARE * projection->viewport.height, MIN_CROSSHAIR_PIXELS);
    bool is_refused = state->gun != GUN_NONE, is_busy = context->lod.is_plain && state->holding != BODY_NONE;
    for (int color = PORTAL_BLUE; color <= PORTAL_ORANGE; color++) {
        if (!gun_fires(state->gun, color))
            continue;
        OpeningId portal = portal_id(player, (PortalColor)color);
        PlacementProbe *probe = &hud->probes[color];
        is_busy |= refresh_probe(probe, context, player, (PortalColor)color, &projection->camera, is_busy);
        Color tint = context->colors->portals[portal];
        if (!probe->would_open)
            tint = color_fade(color_mix(tint, COLOR_WHITE, 0.45f), REFUSED_OPACITY);
        add_centred_icon(overlay, icons[color][context->game->world.openings[portal].placed],
                         projection->viewport, size, tint, false);
        is_refused &= !probe->would_open;
    }
    add_centred_icon(overlay, is_refused ? ICON_CROSS : ICON_DOT, projection->viewport,
                     size * (is_refused ? CROSS_SHARE : DOT_SHARE), COLOR_WHITE, !context->lod.is_coarse);
}
