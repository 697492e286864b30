#include "scene/visuals/visuals.h"

#include "game/water/basins.h"
#include "scene/decor/grass.h"
#include "scene/entities/carriers.h"
#include "scene/entities/entities.h"
#include "scene/gel/blobs.h"
#include "scene/player/player_hud.h"
#include "scene/player/player_model.h"
#include "scene/visuals/particles.h"
#include "scene/water/plain_water.h"

#define SWIRL_CLEARING_TICKS 14.0f
#define RIM_REACH 1.3f /* of the oval's radii */
#define UNDER_WATER_LIGHT vec(0.5f, 0.95f, 1.05f)
#define RIM_TURN_TICKS 420

struct Visuals {
    VisualContext context;
    EntityVisuals entities;
    Grass *grass;
    CoverMeshes *covers;
    PlayerVisual players[MAX_PLAYERS];
    PlayerHud huds[MAX_PLAYERS];
    GhostAnimation ghosts[MAX_PLAYERS];
    PingMarker markers[MAX_PLAYERS];
    float portal_swirls[PORTAL_COUNT]; /* as RenderItem.fill */
};

static float target_swirl(const Game *game, OpeningId portal) {
    return opening_is_linked(&game->world.openings[portal]) ? 0 : 1;
}

static void settle_swirls(Visuals *visuals) {
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++)
        visuals->portal_swirls[portal] = target_swirl(visuals->context.game, portal);
}

Visuals *visuals_start(Arena *arena, const Game *game, const LevelRenderData *render_data,
                       const Assets *assets, const SceneBudget *budget) {
    Visuals *visuals = ARENA_NEW(arena, Visuals, 1);
    VisualContext *context = &visuals->context;
    *context = (VisualContext){.game = game,
                               .assets = assets,
                               .glooms = glooms_find(arena, game->level),
                               .daylight = daylight_of((Sky)game->level->sky),
                               .particles = particles_start(arena, budget->lod.is_coarse, budget->pools_grow),
                               .lod = budget->lod,
                               .colors = palette_colors(PALETTE_DEFAULT)};
    if (render_data)
        context->light_grid = render_data->grid;
    settle_swirls(visuals);
    for (int player = 0; player < game->player_count; player++)
        player_visual_start(&visuals->players[player], context, arena, player);
    entity_visuals_start(&visuals->entities, context, arena);
    visuals->grass = grass_start(context, arena);
    visuals->covers = carriers_start_covers(game, arena);
    visuals_number_signs(visuals, 0);
    return visuals;
}

void visuals_resync(Visuals *visuals) {
    const VisualContext *context = &visuals->context;
    settle_swirls(visuals);
    particles_clear(context->particles);
    for (int player = 0; player < context->game->player_count; player++) {
        player_visual_resync(&visuals->players[player], context);
        visuals->huds[player] = (PlayerHud){0};
        visuals->ghosts[player] = (GhostAnimation){0};
        visuals->markers[player] = (PingMarker){0};
    }
    entity_visuals_resync(&visuals->entities);
    grass_regrow(visuals->grass);
}

void visuals_tick(Visuals *visuals) {
    const VisualContext *context = &visuals->context;
    const Game *game = context->game;
    for (OpeningId portal = 0; portal < PORTAL_COUNT; portal++) {
        float *swirl = &visuals->portal_swirls[portal];
        *swirl = float_max(target_swirl(game, portal), float_flush(*swirl - 1 / SWIRL_CLEARING_TICKS));
    }
    for (int player = 0; player < game->player_count; player++)
        player_visual_tick(&visuals->players[player], context);
    markers_tick(visuals->markers);
    grass_tick(visuals->grass, context);
    entity_visuals_tick(&visuals->entities);
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        particles_on_event(context, event);
        entity_visuals_on_event(&visuals->entities, event);
        if (event->type == EVENT_FIRED)
            player_visual_fire(&visuals->players[event->subject / 2]);
    }
}

void visuals_show_game(Visuals *visuals, const Game *game) {
    visuals->context.game = game;
}

void visuals_begin_frame(Visuals *visuals, const Lod *lod, const PaletteColors *colors, float blend,
                         RenderList *list) {
    visuals->context.lod = *lod;
    visuals->context.colors = colors;
    visuals->context.blend = blend;
    visuals->context.list = list;
}

void visuals_set_live_lamps(Visuals *visuals, const LiveLamps *live) {
    visuals->context.live_lamps = *live;
    entity_visuals_relight(&visuals->entities);
}

/* The order is that of importance, since a full list drops what comes last. */
void visuals_add_entities(Visuals *visuals, const VisibilityQuery *query) {
    const VisualContext *context = &visuals->context;
    const VisibilityQuery *early = context->lod.culls_early ? query : NULL;
    carriers_add_covers(visuals->covers, context);
    entity_visuals_add(&visuals->entities, early, PRIORITY_SEEN_PUZZLE);
    markers_add(visuals->markers, context);
    blobs_add(context, visuals->entities.by_entity);
    particles_add(context);
    entity_visuals_add(&visuals->entities, early, PRIORITY_SEEN_DECOR);
    grass_add(visuals->grass, context, query);
    entity_visuals_add(&visuals->entities, early, PRIORITY_HIDDEN_PUZZLE);
    entity_visuals_add(&visuals->entities, early, PRIORITY_HIDDEN_DECOR);
}

void visuals_add_body(Visuals *visuals, BodyId body, const Transform *pose) {
    entity_visuals_add_body(&visuals->entities, body, pose);
}

void visuals_light_body(Visuals *visuals, BodyId body, vec3s centre) {
    body_visual_move(&visuals->entities.by_body[body], &visuals->context, body, centre);
}

void visuals_add_player(Visuals *visuals, int player, const Transform *pose, float pitch, bool is_impostor) {
    const VisualContext *context = &visuals->context;
    BodyId body = context->game->players[player].body;
    BodyVisual *visual = &visuals->entities.by_body[body];
    int first = context->list->count;
    body_visual_move(visual, context, body, pose->origin);
    player_visual_add(&visuals->players[player], context, pose, pitch, visual->light, is_impostor);
    body_visual_add_gel_and_shadow(visual, context, body, pose->origin, first);
}

void visuals_add_ghost(Visuals *visuals, int player, const GhostPose *ghost, const Transform *pose) {
    ghost_animation_update(&visuals->ghosts[player], &visuals->context, ghost);
    player_visual_add_ghost(&visuals->context, player, pose, ghost->pitch, &visuals->ghosts[player].gait,
                            visuals->players[player].hurt > 0);
}

void visuals_add_beam(Visuals *visuals, EntityId id, const BeamPiece *piece, float start) {
    entity_visuals_add_beam(&visuals->entities, id, piece, start);
}

float visuals_beam_radius(const EntityDef *def) {
    return float_max(entity_visual_classes[def->type]->beam_radius, def->radius);
}

void visuals_add_pellet(Visuals *visuals, const Projectile *pellet) {
    const EntityDef *source = &visuals->context.game->level->entities[pellet->source];
    entity_visual_classes[source->type]->add_projectile(&visuals->context, pellet);
}

void visuals_add_portal(Visuals *visuals, OpeningId portal, float size) {
    const VisualContext *context = &visuals->context;
    const Opening *opening = &context->game->world.openings[portal];
    bool is_blue = portal % 2 == PORTAL_BLUE;
    render_list_add(
        context->list,
        &(RenderItem){.kind = ITEM_PORTAL,
                      .portal = portal,
                      .mesh = is_blue ? MESH_RIM_BLUE : MESH_RIM_ORANGE,
                      .spin = phase_at(context->game, RIM_TURN_TICKS, 0) * (is_blue ? 2.0f : -1.0f),
                      .pose = opening->pose,
                      .scale = vec(opening->half_width * size, opening->half_height * size, 1),
                      .radius = opening->half_height * size * RIM_REACH,
                      .tint = context->colors->portals[portal],
                      .accent = COLOR_WHITE,
                      .fill = visuals->portal_swirls[portal],
                      .translucent = true,
                      .body = BODY_NONE});
}

/* A doorway has no colour of its own, and ends in that of a white wall in the shade. */
Color visuals_opening_color(const Visuals *visuals, OpeningId opening) {
    const VisualContext *context = &visuals->context;
    Color wall = color_of(vec_mul(context->daylight.shade, rgba_color(surface_color(SURFACE_WHITE))));
    return opening < PORTAL_COUNT ? color_mix(wall, context->colors->portals[opening], 0.7f) : wall;
}

void visuals_add_viewmodel(Visuals *visuals, int player, const Transform *camera) {
    const VisualContext *context = &visuals->context;
    const BodyVisual *body = &visuals->entities.by_body[context->game->players[player].body];
    LightSample light = body->is_sampled
                            ? body->light
                            : context_sample_light(context, player_body(context->game, player)->position);
    if (water_immersion(context->game, camera->origin, 0) > 0)
        light.ambient = vec_mul(light.ambient, UNDER_WATER_LIGHT);
    player_visual_add_viewmodel(&visuals->players[player], context, camera, light);
}

void visuals_add_hud(Visuals *visuals, int player, const ScreenProjection *projection, Overlay *overlay) {
    const VisualContext *context = &visuals->context;
    PlayerHud *hud = &visuals->huds[player];
    plain_water_add_tint(context, projection, overlay);
    player_hud_add_portal_xray(hud, context, player, projection, overlay);
    markers_add_pins(visuals->markers, projection, overlay);
    player_hud_add_plumb_line(context, player, projection, overlay);
    player_hud_add_damage(context, player, visuals->players[player].hurt, projection->viewport, overlay);
    if (context->game->players[player].alive &&
        !teapot_screen_is_steered(visuals_teapot_screen(visuals), player))
        player_hud_add_crosshair(hud, context, player, projection, overlay);
}

void visuals_number_signs(Visuals *visuals, int number) {
    entity_visuals_number_signs(&visuals->entities, number);
}

void visuals_place_marker(Visuals *visuals, int player) {
    visuals->markers[player] = marker_place(visuals->context.game, player);
}

TeapotScreen *visuals_teapot_screen(const Visuals *visuals) {
    return visuals->entities.by_type[ENTITY_SCREEN];
}
