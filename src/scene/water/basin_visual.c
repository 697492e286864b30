/* The visual of basins: their water, the stone that it has wetted, and their springs and sluices. */
#include "game/water/basins.h"
#include "scene/entities/entity_visual.h"
#include "scene/horizon.h"
#include "scene/visuals/particles.h"
#include "scene/water/foam.h"
#include "scene/water/jets.h"
#include "scene/water/plain_water.h"

#define FOAM_PATCHES 192

/* Less water than this has no surface to draw. */
#define LEAST_DEPTH 0.004f

/* Stone dries from the top down, and the water calms. */
#define DRYING_SPEED 0.07f
#define STIRRING_SECONDS 0.5f
#define CALMING_SECONDS 3.0f

/* The skyline is sought in so many steps of this height, and is a roof if it is not found. */
#define SKYLINE_STEPS 24
#define SKYLINE_STEP 0.5f
#define ROOF_HEIGHT 1000.0f

#define SPLASH_FOAM_REACH 2.3f
#define SPRING_RADIUS 0.45f
#define SLUICE_HALF_SIZE 0.5f
#define SLUICE_TRAVEL 0.62f
#define FIXTURE_BUBBLES 16

static const PuffCloud plunge_spray = {7, 0.7f, 0.5f, 0.1f, 0.26f, 30};

/* A spring's boss or a sluice's gate. It is only a sign of what the basin has, and gives way to portals. */
typedef struct Fixture {
    bool is_placed;
    Transform pose;
} Fixture;

typedef struct BasinVisual {
    BasinView view;
    vec3s brim; /* where its light is sampled */
    float wet_depth;
    Fixture spring, sluice;
    PlainLines lines;
} BasinVisual;

typedef struct WaterVisuals {
    int count;
    BasinVisual *basins;
    Jets jets;
    Ripples *ripples;   /* NULL in low detail */
    DynamicMesh *films; /* NULL unless in low detail */
} WaterVisuals;

static const vec3s SIDES[4] = {{{-1, 0, 0}}, {{1, 0, 0}}, {{0, 0, -1}}, {{0, 0, 1}}};

/* Looks from the middle of the water over each side of the box, higher and higher until it sees the sky. */
static Skyline survey_skyline(const VisualContext *context, Aabb box, vec3s from, LightSample light) {
    const Level *level = context->game->level;
    Skyline skyline;
    for (int side = 0; side < COUNT_OF(SIDES); side++) {
        const vec3s edge = vec_add(from, vec_mul(SIDES[side], aabb_half_extents(box)));
        vec3s sum = VEC_ZERO;
        int step = 0;
        for (; step < SKYLINE_STEPS; step++) {
            const vec3s way =
                vec_normalize(vec_sub(vec_along(edge, VEC_UP, SKYLINE_STEP * (float)step), from));
            const Face *face =
                level_raycast(level, from, vec_scale(way, level_diameter(level)), SURFACES_STOP_SIGHT).face;
            if (!face || face->surface == SURFACE_SKY)
                break;
            sum = vec_add(sum, vec_mul(rgba_color(surface_color((Surface)face->surface)),
                                       context_surface_light(context, light, face->plane.normal)));
        }
        skyline.tops[side] =
            step == SKYLINE_STEPS ? ROOF_HEIGHT : from.y + SKYLINE_STEP * ((float)step - 0.5f);
        skyline.colors[side] = step > 0 ? vec_scale(sum, 1 / (float)step) : context->daylight.horizon;
    }
    return skyline;
}

/* A fixture goes where a ray from within the box first meets stone. */
static Fixture place_fixture(const Level *level, Aabb box, vec3s from, vec3s direction) {
    const vec3s motion = vec_scale(direction, vec_length(aabb_size(box)));
    const FaceHit hit = level_raycast(level, from, motion, SURFACES_STOP_SHOTS);
    const Aabb reach = aabb_expand(box, SPRING_RADIUS);
    const vec3s at = vec_flush(vec_along(from, motion, hit.fraction));
    if (!hit.face || hit.face->owner != ENTITY_NONE || hit.face->surface == SURFACE_SKY ||
        !aabb_contains(&reach, at))
        return (Fixture){0};
    return (Fixture){true, {basis_facing(hit.face->plane.normal, VEC_UP), at}};
}

static void place_fixtures(BasinVisual *visual, const Level *level, const EntityDef *def) {
    const vec3s centre = aabb_centre(def->box);
    if (def->has_spring)
        visual->spring =
            place_fixture(level, def->box, vec(centre.x, def->box.max.y - LEAST_DEPTH, centre.z), VEC_DOWN);
    for (int side = 2; side < 6 && basin_has_tide(def) && !visual->sluice.is_placed; side++)
        visual->sluice =
            place_fixture(level, def->box, vec(centre.x, def->box.min.y + 1.1f * SLUICE_HALF_SIZE, centre.z),
                          SIDES[side % 4]);
}

/* A place in the air just under the top of the box, near its middle unless a pillar is there. */
static vec3s find_brim(const Level *level, Aabb box) {
    vec3s middle = aabb_centre(box);
    middle.y = box.max.y - float_min(SKYLINE_STEP / 2, aabb_half_extents(box).y);
    for (int i = -1; i < COUNT_OF(SIDES); i++) {
        const vec3s point =
            i < 0 ? middle : vec_along(middle, vec_mul(SIDES[i], aabb_half_extents(box)), 0.6f);
        const vec3s way = vec(0.01f, -level_diameter(level), 0.01f);
        const FaceHit floor = level_raycast(level, point, way, SURFACES_STOP_SIGHT);
        const vec3s drop = vec_scale(way, 0.99f * floor.fraction);
        if (floor.face &&
            !level_raycast(level, vec_add(point, drop), vec_negate(drop), SURFACES_STOP_SIGHT).face)
            return point;
    }
    return middle;
}

static void start_basin(BasinVisual *visual, const VisualContext *context, int index, Arena *arena) {
    const Level *level = context->game->level;
    const EntityDef *def = context->game->water.basins[index].def;
    const vec3s brim = visual->brim = find_brim(level, def->box);
    const LightSample light = context_sample_light(context, brim);
    visual->view = (BasinView){.index = index,
                               .box = def->box,
                               .mark = def->mark > 0 ? def->box.min.y + def->mark : NO_LINE,
                               .tide = basin_has_tide(def) ? def->box.min.y + def->tide : NO_LINE,
                               .light = light.ambient,
                               .sun = light.sun};
    place_fixtures(visual, level, def);
    if (context->lod.is_coarse) {
        visual->lines = plain_lines_start(level, &visual->view, arena);
        return;
    }
    visual->view.skyline = survey_skyline(context, def->box, brim, light);
    visual->view.foam_capacity = FOAM_PATCHES;
    visual->view.foam = ARENA_NEW(arena, FoamPatch, FOAM_PATCHES);
}

static void *start(const VisualContext *context, const EntityVisual *by_entity, Arena *arena) {
    (void)by_entity;
    WaterVisuals *water = ARENA_NEW(arena, WaterVisuals, 1);
    water->count = context->game->water.basin_count;
    water->basins = ARENA_NEW(arena, BasinVisual, water->count);
    for (int i = 0; i < water->count; i++)
        start_basin(&water->basins[i], context, i, arena);
    water->jets = jets_start(context, arena);
    if (context->lod.is_coarse)
        water->films = plain_films_start(context->game, arena);
    else
        water->ripples = ARENA_NEW(arena, Ripples, 1);
    return water;
}

static bool is_stirred(const Game *game, int index) {
    bool is_moving = game->water.basins[index].depth != game->water.basins[index].previous_depth;
    for (const Flow *flow = game->water.flows; flow < game->water.flows + game->world.opening_count; flow++)
        is_moving |= flow->speed > 0 && flow->target == index;
    return is_moving;
}

static void emit_plunge(const VisualContext *context, const Event *event) {
    const LightSample light = {context_ambient_light(context, event->at)};
    for (int i = 0; i < int_min((int)(event->strength / 2), context->lod.is_coarse ? 2 : 4); i++)
        particles_emit_splat(context, GEL_WATER, event->at, VEC_UP, light);
    if (event->strength > 4)
        particles_emit_puffs(context, &plunge_spray, event->at, VEC_UP, COLOR_WHITE);
}

static void tick(const VisualContext *context, void *shared) {
    WaterVisuals *water = shared;
    const Game *game = context->game;
    for (int i = 0; i < water->count; i++) {
        BasinVisual *visual = &water->basins[i];
        const bool stirs = is_stirred(game, i);
        visual->wet_depth = float_flush(
            float_max(visual->wet_depth - DRYING_SPEED * TICK_SECONDS, game->water.basins[i].depth));
        visual->view.agitation =
            float_flush(float_approach(visual->view.agitation, stirs ? 1 : 0,
                                       TICK_SECONDS / (stirs ? STIRRING_SECONDS : CALMING_SECONDS)));
    }
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        if (event->type == EVENT_PLUNGED)
            emit_plunge(context, event);
    jets_tick(&water->jets, context);
    if (water->ripples)
        ripples_tick(water->ripples, game);
}

static void resync(void *shared) {
    WaterVisuals *water = shared;
    for (int i = 0; i < water->count; i++)
        water->basins[i].wet_depth = water->basins[i].view.agitation = 0;
    jets_clear(&water->jets);
    if (water->ripples)
        *water->ripples = (Ripples){0};
}

static bool shows(const Game *game, const Fixture *fixture, float half_size) {
    for (OpeningId id = 0; id < game->world.opening_count && fixture->is_placed; id++)
        if (game->world.openings[id].placed &&
            portal_covers(&game->world.openings[id], &fixture->pose, vec(half_size, half_size, 0)))
            return false;
    return fixture->is_placed;
}

/* Water wells up before a fixture that is running. */
static void add_welling(const VisualContext *context, BasinView *view, const Fixture *fixture) {
    const vec3s from = vec_along(fixture->pose.origin, fixture->pose.basis.axis[AXIS_FACING], SPRING_RADIUS);
    bubbles_add_rising(context, from, SPRING_RADIUS, view->level,
                       context->lod.is_coarse ? 3 : FIXTURE_BUBBLES);
    foam_add_round(view, FOAM_CHURN, from, 0, 3 * SPRING_RADIUS, 0.7f);
}

static void add_fixtures(const EntityDrawContext *draw, BasinVisual *visual, const Basin *basin) {
    const Game *game = draw->context->game;
    if (shows(game, &visual->spring, SPRING_RADIUS)) {
        part_add(draw, MESH_SPRING, visual->spring.pose);
        if (basin_spring_is_running(game, basin))
            add_welling(draw->context, &visual->view, &visual->spring);
        else if (!draw->context->lod.is_coarse)
            bubbles_add_rising(draw->context, visual->spring.pose.origin, SPRING_RADIUS / 3,
                               visual->view.level, 4);
    }
    if (shows(game, &visual->sluice, SLUICE_HALF_SIZE)) {
        part_add(draw, MESH_SLUICE_FRAME, visual->sluice.pose);
        part_add(draw, MESH_SLUICE_GATE,
                 pose_joint(&visual->sluice.pose, vec(0, SLUICE_TRAVEL * draw->activation, 0), AXIS_UP, 0));
        if (basin_sluice_is_open(game, basin) && basin->depth > basin->previous_depth)
            add_welling(draw->context, &visual->view, &visual->sluice);
        else if (basin_sluice_is_open(game, basin) && basin->depth < basin->previous_depth)
            foam_add_round(&visual->view, FOAM_WHIRL, transform_apply(&visual->sluice.pose, vec(0, 0, 1)), 0,
                           1.3f, 0.8f);
    }
}

static void add_splash_foam(BasinView *view, const Jets *jets) {
    const Aabb reach = aabb_expand(view->box, SKYLINE_STEP);
    for (const Stream *stream = jets->streams; stream < jets->streams + jets->count; stream++) {
        const float strength = stream_splash_strength(stream);
        if (strength > 0 && aabb_contains(&reach, stream->points[stream->count - 1].position))
            foam_add_round(view, FOAM_CHURN, stream->points[stream->count - 1].position, 0,
                           SPLASH_FOAM_REACH * (0.3f + 0.7f * strength), 1);
    }
}

/* One colour for all that the surface mirrors. */
static Color mean_reflection(const VisualContext *context, const BasinView *view) {
    vec3s sum = VEC_ZERO;
    for (int side = 0; side < COUNT_OF(SIDES); side++) {
        const float sky_share = view->skyline.tops[side] < ROOF_HEIGHT ? 0.5f : 0;
        sum = vec_add(sum, vec_lerp(view->skyline.colors[side], context->daylight.horizon, sky_share));
    }
    return color_of(vec_mul(sum, vec(0.2f, 0.26f, 0.275f)));
}

/* A dry basin has its item too, for its lines and its wet stone. */
static void add_surface(const VisualContext *context, const BasinView *view) {
    const vec3s half = aabb_half_extents(view->box), centre = aabb_centre(view->box);
    RenderItem item = item_sheet(
        PATTERN_BASIN, &(Transform){basis_facing(VEC_UP, VEC_NORTH), vec(centre.x, view->level, centre.z)},
        half.x, half.z, mean_reflection(context, view));
    item.basin = view;
    render_list_add(context->list, &item);
}

/* What flows between basins is added with the first. */
static void add_basin(const EntityDrawContext *draw) {
    const VisualContext *context = draw->context;
    WaterVisuals *water = draw->shared;
    const Basin *basin = basin_of(context->game, draw->id);
    BasinVisual *visual = &water->basins[draw->entity->basin.index];
    BasinView *view = &visual->view;
    const float depth = float_flush(float_lerp(basin->previous_depth, basin->depth, context->blend));
    view->is_dry = depth < LEAST_DEPTH;
    view->level = view->box.min.y + depth + WATER_LIFT;
    view->wet = view->box.min.y + float_max(visual->wet_depth, depth);
    view->mark_color = draw->entity->on ? COLOR_SIGNAL_ON : COLOR_SIGNAL_OFF;
    if (view->index == 0)
        jets_add(&water->jets, context);
    if (context->lod.is_coarse) {
        plain_water_add(context, view, &visual->lines);
        if (view->index == 0)
            plain_films_add(context, water->films);
    } else {
        view->light = context_ambient_light(context, visual->brim);
        foam_gather(view, context, water->ripples);
        add_splash_foam(view, &water->jets);
        add_surface(context, view);
    }
    horizon_add_offing(context, draw->id, view->level);
    add_fixtures(draw, visual, basin);
}

const EntityVisualClass basin_visual = {.add = add_basin,
                                        .start = start,
                                        .tick = tick,
                                        .resync = resync,
                                        .pictogram = PICTOGRAM_BASIN,
                                        .is_unbounded = true};
