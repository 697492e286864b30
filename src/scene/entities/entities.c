#include "scene/entities/entities.h"

#include "scene/views/projection.h"
#include "scene/visuals/particles.h"

#define ACTIVATION_TICKS 7.0f
#define SPAWN_GLOW_TICKS 24
#define MIN_SHRUNKEN_SIZE 0.05f
#define MAX_CHAIN_LENGTH 6.0f

#define BOUNDING_MARGIN 0.3f  /* for parts that move */
#define COARSE_DECOR_TICKS 8U /* in low detail, between two tests for a portal behind decor */
#define SIGHT_TICKS 12U       /* at the least, between two tests of one entity's line of sight */

/* Decor that is left out for its size shrinks away and grows back over this many ticks. Under this share of
 * the least size, which has then just been raised to save a late frame, it goes at once. */
#define DECOR_FADE_TICKS 15.0f
#define SUDDEN_SHARE 0.7f

/* A prop's shadow is baked into the floor, so within this distance the prop is always drawn too. */
#define KEPT_PROP_DISTANCE 12.0f
#define NEAR_PROP_MARGIN 1.01f /* for rounding */

/* An optional prop appears only within this distance, in time not to be walked into unseen. */
#define OPTIONAL_PROP_DISTANCE 6.0f

#define SUN_SAMPLES 12 /* up an entity's height */
#define OWN_SHAPE_REACH 6.0f
#define MAX_OWN_FACES 4
#define IN_WALL_LIGHT_GAP 0.15f
#define MOUNTED_LIGHT_GAP 0.25f

#define CLASS_ROW(NAME, name, ...) [ENTITY_##NAME] = &name##_visual,
const EntityVisualClass *const entity_visual_classes[ENTITY_TYPE_COUNT] = {ENTITY_TYPES(CLASS_ROW)};

static const EntityVisualClass *class_of(const EntityDef *def) {
    return entity_visual_classes[def->type];
}

/* Decor is no part of the puzzle, and is the first to be left out. */
static bool is_decor(const EntityDef *def) {
    return entity_traits[def->type].is_inert && !entity_traits[def->type].is_pane;
}

/* Decor on a wall shrinks away, with its activation, while a portal is behind it. */
static bool yields_to_portals(const EntityDef *def) {
    return entity_traits[def->type].hangs_on_wall && is_decor(def);
}

static bool has_box(const EntityDef *def) {
    return vec_length_squared(aabb_half_extents(def->box)) > 0;
}

static bool is_over_portal(const Game *game, const EntityDef *def) {
    const DeviceHousing *housing = &entity_traits[def->type].housing;
    vec3s half = housing->half_width > 0 ? vec(housing->half_width, housing->half_height, 0)
                                         : vec(def->width / 2, def->height / 2, 0);
    float reach = half.x + half.y + 2 * PORTAL_HALF_HEIGHT;
    for (OpeningId id = 0; id < PORTAL_COUNT; id++) {
        const Opening *portal = &game->world.openings[id];
        if (!portal->placed || vec_distance(portal->pose.origin, def->at) > reach)
            continue;
        Transform pose = entity_pose(def);
        if (portal_covers(portal, &pose, half))
            return true;
    }
    return false;
}

static bool is_on(const Game *game, EntityId id) {
    const EntityDef *def = &game->level->entities[id];
    if (yields_to_portals(def))
        return !is_over_portal(game, def);
    return class_of(def)->is_on ? class_of(def)->is_on(&game->entities[id]) : game->entities[id].active;
}

/* Whether the sun shines on `point` if the entity's own solid shape is left out. */
static bool is_sunlit(const VisualContext *context, EntityId id, vec3s point) {
    const Level *level = context->game->level;
    vec3s sunward = vec_scale(context->daylight.sun_direction, OWN_SHAPE_REACH);
    for (int i = 0; i < MAX_OWN_FACES; i++) {
        FaceHit hit = level_raycast(level, point, sunward, SURFACES_STOP_SIGHT);
        if (!hit.face || hit.face->owner != id)
            break;
        point = vec_along(point, sunward, hit.fraction + 0.002f);
    }
    return daylight_sun_reaches(&context->daylight, level, point);
}

/* A wall's shadow may end part of the way up a tall model. Low detail dims the whole model instead. */
static LightSample sample_light_upwards(const VisualContext *context, EntityId id, vec3s foot, float height) {
    LightSample light = context_sample_light(context, vec_along(foot, VEC_UP, height / 2));
    int sunlit = 0;
    for (int i = SUN_SAMPLES - 1; i >= 0; i--) {
        if (is_sunlit(context, id, vec_along(foot, VEC_UP, height * ((float)i + 0.5f) / SUN_SAMPLES)))
            sunlit++;
        else if (sunlit > 0 && light.shaded_height == 0 && !context->lod.is_coarse)
            light.shaded_height = height * (float)(i + 1) / SUN_SAMPLES;
    }
    light.sun = light.shaded_height > 0 ? 1 : (float)sunlit / SUN_SAMPLES;
    return light;
}

/* Where an entity's light is sampled from. One in a wall takes the sunny side of the wall. */
static vec3s light_foot(const VisualContext *context, const EntityDef *def) {
    if (class_of(def)->is_in_wall)
        return vec_along(def->at, def->facing,
                         IN_WALL_LIGHT_GAP *
                             float_sign(vec_dot(def->facing, context->daylight.sun_direction)));
    if (entity_is_mounted(def->type) || def->type == ENTITY_DOORWAY)
        return vec_along(def->at, def->facing, MOUNTED_LIGHT_GAP);
    if (def->mount.y < 1)
        return vec_along(vec_along(def->at, def->mount, class_of(def)->height / 2 + IN_WALL_LIGHT_GAP),
                         VEC_DOWN, class_of(def)->height / 2);
    return has_box(def) ? aabb_centre(def->box) : def->at;
}

static float measure_clearance(const Level *level, const EntityDef *def) {
    if (entity_is_mounted(def->type))
        return mount_distance_along(level, vec_along(def->at, def->facing, 0.01f), vec_negate(def->facing));
    if (entity_traits[def->type].needs_volume || entity_traits[def->type].is_invisible_box) {
        float depth = aabb_half_extents(def->box).y;
        FaceHit floor =
            level_raycast(level, aabb_centre(def->box), vec(0, -depth - 1, 0), SURFACES_STOP_BODIES);
        return floor.face ? floor.fraction * (depth + 1) : depth;
    }
    FaceHit ceiling = level_raycast(level, def->at, vec(0, MAX_CHAIN_LENGTH, 0), SURFACES_STOP_SIGHT);
    return ceiling.face && ceiling.face->surface != SURFACE_SKY ? ceiling.fraction * MAX_CHAIN_LENGTH : 0;
}

static float light_height(const VisualContext *context, const EntityDef *def, const EntityVisual *visual) {
    return visual->mesh == MESH_NONE ? class_of(def)->height
                                     : context->assets->meshes[visual->mesh].radius * def->scale.y;
}

static void start_entity(const VisualContext *context, EntityId id, EntityVisual *visual) {
    const Level *level = context->game->level;
    const EntityDef *def = &level->entities[id];
    visual->activation = visual->previous_activation = is_on(context->game, id) ? 1 : 0;
    if (!class_of(def)->add || context_leaves_out(context, def))
        return;
    visual->mesh = def->model ? assets_find_mesh(context->assets, level_text(level, def->model)) : MESH_NONE;
    visual->light =
        sample_light_upwards(context, id, light_foot(context, def), light_height(context, def, visual));
    visual->clearance = measure_clearance(level, def);
    if (entity_is_mounted(def->type))
        visual->strut = mount_strut(level, def);
}

void entity_visuals_start(EntityVisuals *visuals, const VisualContext *context, Arena *arena) {
    const Game *game = context->game;
    *visuals = (EntityVisuals){.context = context,
                               .by_entity = ARENA_NEW(arena, EntityVisual, game->level->entity_count),
                               .is_resting = ARENA_NEW(arena, bool, game->level->entity_count),
                               .by_body = ARENA_NEW(arena, BodyVisual, game->world.body_count)};
    for (EntityId id = 0; id < game->level->entity_count; id++)
        start_entity(context, id, &visuals->by_entity[id]);
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        if (game_count_of(game, type) > 0 && entity_visual_classes[type]->start)
            visuals->by_type[type] = entity_visual_classes[type]->start(context, visuals->by_entity, arena);
}

void entity_visuals_resync(EntityVisuals *visuals) {
    const Game *game = visuals->context->game;
    for (BodyId id = 0; id < game->world.body_count; id++)
        visuals->by_body[id] = (BodyVisual){0};
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        EntityVisual *visual = &visuals->by_entity[id];
        visual->activation = visual->previous_activation = is_on(game, id) ? 1 : 0;
        visual->recoil_ticks = 0;
        visual->seen_tick = visual->sight_expiry_tick = 0;
    }
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        if (game_count_of(game, type) > 0 && entity_visual_classes[type]->resync)
            entity_visual_classes[type]->resync(visuals->by_type[type]);
}

void entity_visuals_relight(EntityVisuals *visuals) {
    const VisualContext *context = visuals->context;
    for (BodyId id = 0; id < context->game->world.body_count; id++)
        visuals->by_body[id].is_sampled = false;
    for (EntityId id = 0; id < context->game->level->entity_count; id++) {
        const EntityDef *def = &context->game->level->entities[id];
        EntityVisual *visual = &visuals->by_entity[id];
        if (class_of(def)->add && !context_leaves_out(context, def))
            visual->light.ambient = context_ambient_light(
                context, vec_along(light_foot(context, def), VEC_UP, light_height(context, def, visual) / 2));
    }
}

/* Returns whether the entity can do without the next few ticks. */
static bool tick_entity(const VisualContext *context, EntityId id, EntityVisual *visual) {
    const Game *game = context->game;
    const EntityDef *def = &game->level->entities[id];
    if (context_leaves_out(context, def))
        return true;
    float target = is_on(game, id) ? 1 : 0, step = 1 / ACTIVATION_TICKS;
    if (class_of(def)->snaps_on)
        step = target > 0 ? 1 : step / 4;
    visual->previous_activation = visual->activation;
    visual->activation = float_flush(float_approach(visual->activation, target, step));
    visual->recoil_ticks -= visual->recoil_ticks > 0;
    if (!context->lod.is_coarse && class_of(def)->emit)
        class_of(def)->emit(context, &game->entities[id]);
    return context->lod.is_coarse && is_decor(def) && visual->activation == visual->previous_activation;
}

void entity_visuals_tick(EntityVisuals *visuals) {
    const Game *game = visuals->context->game;
    for (BodyVisual *body = visuals->by_body; body < visuals->by_body + game->world.body_count; body++)
        body->spawn_glow_ticks -= body->spawn_glow_ticks > 0;
    for (EntityId id = 0; id < game->level->entity_count; id++)
        if (!visuals->is_resting[id] || (game->tick + (uint32_t)id) % COARSE_DECOR_TICKS == 0)
            visuals->is_resting[id] = tick_entity(visuals->context, id, &visuals->by_entity[id]);
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        if (game_count_of(game, type) > 0 && entity_visual_classes[type]->tick)
            entity_visual_classes[type]->tick(visuals->context, visuals->by_type[type]);
}

static void emit_remnant(EntityVisuals *visuals, const Event *event) {
    const VisualContext *context = visuals->context;
    const EntityDef *def = &context->game->level->entities[event->subject];
    if (!entity_traits[def->type].is_body)
        return;
    BodyId id = context->game->entities[event->subject].body;
    BodyVisual *visual = &visuals->by_body[id];
    if (!visual->is_sampled)
        visual->light = context_sample_light(context, event->at);
    particles_emit_remnant(context, class_of(def)->body_mesh, event->at,
                           context->game->world.bodies[id].rotation, &visual->light);
}

/* Low detail saves a ray by taking the light of the pipe. */
static void emit_splat(const EntityVisuals *visuals, const Event *event) {
    const VisualContext *context = visuals->context;
    LightSample light = context->lod.is_coarse
                            ? visuals->by_entity[event->subject].light
                            : context_sample_light(context, vec_along(event->at, event->normal, BLOB_RADIUS));
    particles_emit_splat(context, (Gel)context->game->level->entities[event->subject].gel, event->at,
                         event->normal, light);
}

void entity_visuals_on_event(EntityVisuals *visuals, const Event *event) {
    const Entity *entities = visuals->context->game->entities;
    if (event->type == EVENT_LAUNCHED || event->type == EVENT_PELLET_FIRED ||
        event->type == EVENT_TURRET_FIRED)
        visuals->by_entity[event->subject].recoil_ticks = RECOIL_TICKS;
    else if (event->type == EVENT_SPAWNED && entities[event->subject].body != BODY_NONE)
        visuals->by_body[entities[event->subject].body] = (BodyVisual){.spawn_glow_ticks = SPAWN_GLOW_TICKS};
    else if (event->type == EVENT_DISSOLVED)
        emit_remnant(visuals, event);
    else if (event->type == EVENT_SPLATTED)
        emit_splat(visuals, event);
}

static EntityDrawContext begin_drawing(const EntityVisuals *visuals, EntityId id) {
    const VisualContext *context = visuals->context;
    const EntityDef *def = &context->game->level->entities[id];
    const EntityVisual *visual = &visuals->by_entity[id];
    float activation = float_lerp(visual->previous_activation, visual->activation, context->blend);
    return (EntityDrawContext){.context = context,
                               .id = id,
                               .def = def,
                               .entity = &context->game->entities[id],
                               .visual = visual,
                               .shared = visuals->by_type[def->type],
                               .light = &visual->light,
                               .activation = float_flush(activation)};
}

/* Returns whether the entity was added whole and at its full size. */
static bool add_fixed_parts(const EntityVisuals *visuals, EntityId id) {
    EntityDrawContext draw = begin_drawing(visuals, id);
    RenderList *list = draw.context->list;
    float size = (yields_to_portals(draw.def) ? draw.activation : 1) * (1 - draw.visual->absence);
    int first = list->count, first_light = list->light_count;
    if (size >= MIN_SHRUNKEN_SIZE)
        class_of(draw.def)->add(&draw);
    for (int i = first; i < list->count && size < 1; i++) {
        RenderItem *item = &list->items[i];
        item->pose.origin = vec_flush(vec_lerp(draw.def->at, item->pose.origin, size));
        item->scale = vec_scale(item->scale, size);
        item->radius *= size;
    }
    for (int i = first_light; i < list->light_count && size < 1; i++) {
        list->lights[i].at = vec_flush(vec_lerp(draw.def->at, list->lights[i].at, size));
        list->lights[i].radius *= size;
    }
    return size >= 1 && list->count < list->capacity;
}

/* How much reason there is to draw a piece of decor in the player's own view. From 1 up it is drawn. */
static float decor_prominence(const EntityDef *def, const VisibilityQuery *query, float size) {
    float by_size =
        size / float_max(query->min_decor_slope * camera_depth(query->camera, def->at), FLOAT_TINY);
    if (def->type != ENTITY_PROP || (by_size >= 1 && !def->is_optional))
        return by_size;
    float distance = float_max(vec_distance(def->at, query->camera->origin), FLOAT_TINY);
    return def->is_optional ? OPTIONAL_PROP_DISTANCE / distance
                            : float_max(by_size, KEPT_PROP_DISTANCE / distance);
}

/* Eases the decor's absence, and returns whether any of it is to be drawn. Decor that is prominent, and only
 * out of view, keeps its full size for when the player turns to it. */
static bool fade_decor(EntityVisuals *visuals, EntityId id, const VisibilityQuery *query, float size) {
    const Game *game = visuals->context->game;
    const EntityDef *def = &game->level->entities[id];
    EntityVisual *visual = &visuals->by_entity[id];
    float prominence = decor_prominence(def, query, size);

    /* A near prop passes as if it were just large enough for the player's own view. */
    if (prominence >= 1)
        size =
            float_max(size, NEAR_PROP_MARGIN * query->min_decor_slope * camera_depth(query->camera, def->at));
    bool is_wanted = (prominence >= 1 || !def->is_optional) &&
                     query->is_visible(query->context, def->at, visual->bounding_radius, size, true);
    float step = (float)(game->tick - visual->absence_tick) / DECOR_FADE_TICKS;
    visual->absence_tick = game->tick;
    if (!is_wanted && (prominence >= 1 || prominence < SUDDEN_SHARE)) {
        visual->absence = prominence >= 1 ? 0 : 1;
        return false;
    }
    visual->absence = float_flush(float_approach(visual->absence, is_wanted ? 0 : 1, step));
    return visual->absence < 1;
}

/* An entity's bounding sphere is measured from its items, the first time that they are all there. */
static void add_if_visible(EntityVisuals *visuals, EntityId id, const VisibilityQuery *query) {
    const EntityDef *def = &visuals->context->game->level->entities[id];
    EntityVisual *visual = &visuals->by_entity[id];
    RenderList *list = visuals->context->list;
    bool is_bounded = !class_of(def)->is_unbounded, is_small_decor = is_bounded && is_decor(def);
    float radius = visual->bounding_radius, size = (radius - BOUNDING_MARGIN) * (is_small_decor ? 0.5f : 1);
    if (radius == 0 && def->is_optional && query->camera && decor_prominence(def, query, 0) < 1)
        return;
    if (radius > 0 && !(is_small_decor && query->camera
                            ? fade_decor(visuals, id, query, size)
                            : query->is_visible(query->context, def->at, radius, size, is_small_decor)))
        return;
    visual->seen_tick = visuals->context->game->tick;
    int first = list->count;
    bool measures = add_fixed_parts(visuals, id) && is_bounded && radius == 0;
    for (int i = first; i < list->count; i++) {
        RenderItem *item = &list->items[i];
        item->is_decor = is_small_decor;
        if (measures)
            visual->bounding_radius =
                float_max(visual->bounding_radius,
                          vec_distance(item->pose.origin, def->at) + item->radius + BOUNDING_MARGIN);
    }
}

/* Water, a fizzler and the like may show when their middles do not, so they always count as seen. */
static DrawPriority priority_of(EntityVisuals *visuals, EntityId id, const VisibilityQuery *query) {
    const Game *game = visuals->context->game;
    const EntityDef *def = &game->level->entities[id];
    EntityVisual *visual = &visuals->by_entity[id];
    if (!is_decor(def) && has_box(def))
        return PRIORITY_SEEN_PUZZLE;
    if (game->tick >= visual->sight_expiry_tick) {
        vec3s middle = vec_along(light_foot(visuals->context, def), VEC_UP, class_of(def)->height / 2);
        visual->is_in_sight = query->has_line_of_sight(query->context, middle);
        visual->sight_expiry_tick = game->tick + SIGHT_TICKS + (uint32_t)id % SIGHT_TICKS;
    }
    if (visual->is_in_sight)
        return is_decor(def) ? PRIORITY_SEEN_DECOR : PRIORITY_SEEN_PUZZLE;
    return is_decor(def) ? PRIORITY_HIDDEN_DECOR : PRIORITY_HIDDEN_PUZZLE;
}

void entity_visuals_add(EntityVisuals *visuals, const VisibilityQuery *query, DrawPriority priority) {
    const Level *level = visuals->context->game->level;
    const RenderList *list = visuals->context->list;
    bool is_ranked = query && query->has_line_of_sight;
    if (!is_ranked && priority != PRIORITY_SEEN_PUZZLE)
        return;
    for (EntityId id = 0; id < level->entity_count; id++) {
        if (!class_of(&level->entities[id])->add ||
            context_leaves_out(visuals->context, &level->entities[id]) ||
            (is_ranked && (list->count == list->capacity || priority_of(visuals, id, query) != priority)))
            continue;
        if (query)
            add_if_visible(visuals, id, query);
        else
            add_fixed_parts(visuals, id);
    }
}

void entity_visuals_add_body(EntityVisuals *visuals, BodyId id, const Transform *pose) {
    const VisualContext *context = visuals->context;
    const Body *body = &context->game->world.bodies[id];
    EntityDrawContext draw = begin_drawing(visuals, body->entity);
    const EntityVisualClass *type = class_of(draw.def);
    BodyVisual *visual = &visuals->by_body[id];
    if (!type->add_body)
        return;
    if (!type->is_in_wall) {
        body_visual_move(visual, context, id, pose->origin);
        draw.light = &visual->light;
    }
    int first = context->list->count;
    draw.body = body;
    draw.body_visual = visual;
    type->add_body(&draw, pose);
    body_visual_add_gel_and_shadow(visual, context, id, pose->origin, first);
}

void entity_visuals_add_beam(EntityVisuals *visuals, EntityId id, const BeamPiece *piece, float start) {
    EntityDrawContext draw = begin_drawing(visuals, id);
    vec3s along = vec_sub(piece->to, piece->from);
    Transform pose = {basis_facing(vec_normalize(along), piece->up), vec_lerp(piece->from, piece->to, 0.5f)};
    class_of(draw.def)->add_beam(&draw, &(BeamSpan){pose, vec_length(along) / 2, start});
}

_Static_assert(PICTOGRAM_COUNT <= 64, "a set of pictograms must fit in a word");

uint64_t entity_visuals_pictograms(const Game *game) {
    static const Pictogram gels[GEL_COUNT] = {[GEL_BOUNCE] = PICTOGRAM_BOUNCE_GEL,
                                              [GEL_SPEED] = PICTOGRAM_SPEED_GEL,
                                              [GEL_WHITE] = PICTOGRAM_WHITE_GEL,
                                              [GEL_STICKY] = PICTOGRAM_STICKY_GEL};
    const Level *level = game->level;
    uint64_t set = game->player_count > 1 ? 1ULL << PICTOGRAM_PARTNERS : 0;
    if (level->entities[game->players[0].entity].gun != GUN_NONE)
        set |= 1ULL << PICTOGRAM_PORTAL;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        set |= 1ULL << class_of(def)->pictogram | 1ULL << gels[def->gel];
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->keeps_portals || entity_is_carried(def))
            set |= 1ULL << PICTOGRAM_MOVING_PORTAL;
    return set & ~(1ULL << PICTOGRAM_NONE);
}
