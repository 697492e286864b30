/* The visual of banners: swallow-tailed cloth on a rod, which the wind moves and bodies push aside. Each is
 * simulated in the space of its entity. */
#include "base/math/trig.h"
#include "scene/decor/canvas.h"
#include "scene/effects/shortlist.h"
#include "scene/entities/entity_visual.h"
#include "scene/visuals/cloth.h"

#define FINE_COLUMNS 9
#define FINE_ROWS 11
#define COARSE_COLUMNS 3
#define COARSE_ROWS 4
#define SETTLING_STEPS 40
#define MAX_SIMULATED 64 /* at once: those nearest to a player. The rest hang still. */

#define ROD_OUT 0.14f
#define ROD_OVERHANG 0.08f
#define WALL_GAP 0.03f
#define PLEAT_SHARE 0.035f /* of its width */
#define NOTCH_SHARE 0.4f   /* of its lesser size */

#define COARSE_SIMULATION_DISTANCE 14.0f
#define DRAG 3.5f
#define GUST_TICKS 110
#define SQUALL_TICKS 430
#define BODY_MARGIN 0.12f

#define FINE_EMBLEM_TEXELS 192
#define COARSE_EMBLEM_TEXELS 32
#define COLOR_EMBLEM ((Color){1.00f, 0.86f, 0.46f, 1})

typedef struct Banner {
    Cloth cloth;
    Transform pose;
    const EntityVisual *visual;
    bool is_simulated;

    /* The cloth has not moved since it was shaded in this light, which in low detail spares shading it again.
     */
    bool is_mesh_current;
    vec3s mesh_light;
} Banner;

/* An emblem between two pairs of stripes. The texture is clamped, so the stripes run the cloth's whole
 * length. */
static TextureCanvas draw_emblem(const VisualContext *context, Arena *arena) {
    int size = context->lod.is_coarse ? COARSE_EMBLEM_TEXELS : FINE_EMBLEM_TEXELS;
    float unit = (float)size / COARSE_EMBLEM_TEXELS;
    TextureCanvas canvas = canvas_start(arena, size, size);
    const float stripes[][2] = {{2, 1.25f}, {28.75f, 1.25f}, {4, 0.35f}, {27.65f, 0.35f}};
    for (int i = 0; i < COUNT_OF(stripes); i++)
        canvas_fill(&canvas, (ScreenRect){stripes[i][0] * unit, 0, stripes[i][1] * unit, (float)size},
                    UINT8_MAX);
    canvas_glyph(&canvas, (ScreenRect){7 * unit, 6 * unit, 18 * unit, 20 * unit},
                 &context->assets->fonts[FONT_LARGE], ICON_EMBLEM, UINT8_MAX);
    return canvas;
}

static void lay_out(Cloth *cloth, const EntityDef *def, float texels) {
    float emblem = float_min(def->width, def->height);
    float emblem_y = float_max(def->height / 2 - 0.75f * emblem, 0.1f * emblem);
    for (int i = 0; i < cloth->columns * cloth->rows; i++) {
        int column = i % cloth->columns, row = i / cloth->columns;
        float across = 2 * (float)column / (float)(cloth->columns - 1) - 1;
        float length = def->height - NOTCH_SHARE * emblem * (1 - fabsf(across));
        vec3s at = vec(across * def->width / 2,
                       def->height / 2 - length * (float)row / (float)(cloth->rows - 1), ROD_OUT);
        at.z +=
            float_min(PLEAT_SHARE * def->width, ROD_OUT / 2) * trig_sin(360 * across) * (row > 0 ? 1 : 0.3f);
        cloth->points[i] = vec_flush(at);
        cloth->mesh.vertices[i].s = texels * (0.5f + at.x / emblem);
        cloth->mesh.vertices[i].t = texels * (0.5f + (emblem_y - at.y) / emblem);
    }
    cloth_set_rest_shape(cloth);
}

/* A body collides as an upright capsule, which for a cube or ball is a sphere. */
static void collide_body(Banner *banner, const Body *body) {
    Cloth *cloth = &banner->cloth;
    vec3s centre = transform_apply_inverse(&banner->pose, body->position);
    vec3s up = body->type == BODY_CHARACTER ? body_pose(body).basis.axis[AXIS_UP] : VEC_UP;
    vec3s spine =
        basis_apply_inverse(&banner->pose.basis, vec_scale(up, body->half_extents.y - body->half_extents.x));
    float radius = body->half_extents.x + BODY_MARGIN;
    for (int i = cloth->columns; i < cloth->columns * cloth->rows; i++) {
        vec3s nearest =
            segment_closest_point(vec_sub(centre, spine), vec_add(centre, spine), cloth->points[i]);
        if (vec_distance(nearest, cloth->points[i]) < radius)
            cloth->points[i] = vec_along(nearest, vec_normalize(vec_sub(cloth->points[i], nearest)), radius);
    }
}

static void step_banner(Banner *banner, const VisualContext *context, EntityId id, float offset_ticks,
                        float seconds) {
    const Game *game = context->game;
    const EntityDef *def = &game->level->entities[id];
    float own_phase = (float)(id * 83 % 360);
    float squall = 0.6f + 0.4f * trig_sin(phase_at(game, SQUALL_TICKS, offset_ticks) + own_phase);
    ClothForces forces = {.gravity =
                              vec_flush(basis_apply_inverse(&banner->pose.basis, vec(0, -GRAVITY / 2, 0))),
                          .wind = vec_scale(vec(0.12f, 0, 0.3f), squall),
                          .gust = vec_scale(vec(0.35f, 0, 0.95f), squall),
                          .gust_phase = phase_at(game, GUST_TICKS, offset_ticks) + own_phase,
                          .drag = DRAG};
    cloth_step(&banner->cloth, &forces, seconds, context->lod.is_coarse ? 1 : 2);
    banner->is_mesh_current = false;

    Aabb near = aabb_around(def->at, vec_splat(float_max(def->width, def->height) + PLAYER_HEIGHT / 2));
    for (const Body *body = game->world.bodies; body < game->world.bodies + game->world.body_count; body++)
        if (body->present && body->type != BODY_KINEMATIC && aabb_contains(&near, body->position))
            collide_body(banner, body);
    if (banner->visual->clearance < 1)
        cloth_collide_plane(&banner->cloth, (Plane){vec(0, 0, 1), WALL_GAP});
}

/* The shared state is an array of pointers to banners, by EntityId. */
static void *start_banners(const VisualContext *context, const EntityVisual *by_entity, Arena *arena) {
    const Game *game = context->game;
    Banner **banners = ARENA_NEW(arena, Banner *, game->level->entity_count);
    TextureCanvas emblem = draw_emblem(context, arena);
    uint32_t revision = canvas_hash(&emblem);
    int count = 0;
    FOR_EACH_ENTITY (game, id, ENTITY_BANNER) {
        const EntityDef *def = &game->level->entities[id];
        if (context_leaves_out(context, def))
            continue;
        Banner *banner = banners[id] = ARENA_NEW(arena, Banner, 1);
        Cloth cloth = context->lod.is_coarse ? cloth_start(arena, COARSE_COLUMNS, COARSE_ROWS)
                                             : cloth_start(arena, FINE_COLUMNS, FINE_ROWS);
        cloth.mesh.picture = (Bitmap){emblem.width, emblem.height, emblem.texels};
        cloth.mesh.revision = revision;
        lay_out(&cloth, def, (float)emblem.width);
        *banner = (Banner){cloth, entity_pose(def), &by_entity[id], count++ < MAX_SIMULATED};
        for (int step = -SETTLING_STEPS; step < 0 && !context->lod.is_coarse && banner->is_simulated; step++)
            step_banner(banner, context, id, (float)step, TICK_SECONDS);
    }
    return banners;
}

static void simulate_nearest(Banner **banners, const Game *game) {
    Shortlist shortlist = {.most = MAX_SIMULATED};
    Banner *chosen[MAX_SIMULATED];
    FOR_EACH_ENTITY (game, id, ENTITY_BANNER) {
        Banner *banner = banners[id];
        if (!banner)
            continue;
        float distance = FLOAT_HUGE;
        for (int player = 0; player < game->player_count; player++)
            distance =
                float_min(distance, vec_distance(player_body(game, player)->position, banner->pose.origin));
        int place = shortlist_offer(&shortlist, -distance);
        if (place != SHORTLIST_REFUSED)
            chosen[place] = banner;
        banner->is_simulated = false;
    }
    for (int i = 0; i < shortlist.count; i++)
        chosen[i]->is_simulated = true;
}

/* Low detail stills the banners that are far off or out of sight. */
static bool is_worth_stepping(const Banner *banner, const VisualContext *context) {
    const Game *game = context->game;
    return !context->lod.is_coarse ||
           (game->tick - banner->visual->seen_tick < UNSEEN_TICKS &&
            vec_distance(player_body(game, 0)->position, banner->pose.origin) < COARSE_SIMULATION_DISTANCE);
}

/* Low detail takes steps of two ticks, for half of the banners at a time. */
static void tick_banners(const VisualContext *context, void *shared) {
    const Game *game = context->game;
    Banner **banners = shared;
    uint32_t stride = context->lod.is_coarse ? 2 : 1;
    if (game->tick % TICKS_PER_SECOND == 1)
        simulate_nearest(banners, game);
    FOR_EACH_ENTITY (game, id, ENTITY_BANNER)
        if (banners[id] && banners[id]->is_simulated && !context->lod.is_plain &&
            (game->tick + (uint32_t)id) % stride == 0 && is_worth_stepping(banners[id], context))
            step_banner(banners[id], context, id, 0, (float)stride * TICK_SECONDS);
}

static void add_banner(const EntityDrawContext *draw) {
    const VisualContext *context = draw->context;
    const EntityDef *def = draw->def;
    Banner *banner = ((Banner **)draw->shared)[draw->id];
    Transform own_rod = pose_upright(vec(0, def->height / 2, ROD_OUT));
    Transform rod = {banner->pose.basis, transform_apply(&banner->pose, own_rod.origin)};
    float half_rod = def->width / 2 + ROD_OVERHANG;
    part_add_scaled(draw, MESH_BANNER_ROD, rod, COLOR_WHITE, vec(2 * half_rod, 1, 1));
    for (int side = 0; side < 2 && !context->lod.is_coarse; side++)
        part_add(draw, MESH_FINIAL,
                 pose_joint(&rod, vec(side ? -half_rod : half_rod, 0, 0), AXIS_FACING, side ? 180 : 0));

    /* The cloth is posed at its rod, since its length bounds how far from there any point can be. */
    float blend = context->lod.is_coarse || !banner->is_simulated ? 1 : context->blend;
    if (!banner->is_mesh_current || !vec_is_same(banner->mesh_light, draw->light->ambient))
        cloth_update_mesh(&banner->cloth, &context->daylight, blend, &own_rod, &rod.basis, *draw->light);
    banner->is_mesh_current = context->lod.is_coarse;
    banner->mesh_light = draw->light->ambient;
    context_add_dynamic_mesh(context, &banner->cloth.mesh, &rod, half_rod + def->height, color_of(def->color),
                             COLOR_EMBLEM);
}

const EntityVisualClass banner_visual = {.add = add_banner, .start = start_banners, .tick = tick_banners};
