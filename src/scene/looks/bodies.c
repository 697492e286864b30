/* Whatever moves: lit for where it is, and tied to the ground by a shadow. */
#include "physics/ray.h"
#include "scene/looks/state.h"

/* How far a body goes before its light and ground are looked for again. */
#define FINE_STALE_DISTANCE 0.03f
#define COARSE_STALE_DISTANCE 0.35f
#define SUN_EASING_TICKS 10.0f

#define SHADOW_REACH 4.0f /* it has faded away at this height */
#define SHADOW_LIFT 0.012f
#define SHADOW_COLOR ((Color){0.10f, 0.11f, 0.26f, 0.62f})
#define BOX_SHADOW_SPREAD 1.95f
#define ROUND_SHADOW_SPREAD 1.5f

#define GLOW_PER_FRESH_TICK 0.04f

#define FLAP_RIM 0.1f
#define COLOR_FLAP_RIM ((Color){0.72f, 0.48f, 0.17f, 1})

#define PRISM_PANE_OPACITY 0.2f
#define COLOR_DARK_PRISM ((Color){0.72f, 0.96f, 1.00f, 1})

MeshId loose_body_mesh(const Looks *looks, const Body *body) {
    int type = looks->game->level->entities[body->entity].type;
    if (type == ENTITY_PRISM || type == ENTITY_TURRET)
        return type == ENTITY_PRISM ? MESH_PRISM : MESH_OWL;
    return body->shape == SHAPE_SPHERE ? MESH_BALL : MESH_CUBE;
}

/* No shadow lies on an opening. */
static void find_ground(const World *world, BodyId body, vec3s centre, Footing *footing) {
    RayPath path;
    ray_cast(world,
             &(Ray){.from = centre,
                    .direction = VEC_DOWN,
                    .length = SHADOW_REACH + 1,
                    .stops = SURFACES_STOP_SHOTS,
                    .ignored = body},
             &path);
    footing->has_ground = path.hit && path.count == 1 && path.normal.y > 0.5f;
    if (footing->has_ground)
        footing->ground = plane_through(ray_path_end(&path), path.normal);
}

static const Footing *footing_at(Looks *looks, BodyId body, vec3s centre) {
    Footing *footing = &looks->footings[body];
    float stale = looks->low_detail ? COARSE_STALE_DISTANCE : FINE_STALE_DISTANCE;
    float easing =
        footing->is_known ? (float)(looks->game->tick - footing->drawn_tick) / SUN_EASING_TICKS : 1;
    if (!footing->is_known || vec_distance(centre, footing->measured_at) > stale) {
        Shine shine = shine_at(looks, centre);
        footing->is_known = true;
        footing->measured_at = centre;
        footing->shine.light = shine.light;
        footing->is_sunlit = shine.sun > 0;
        if (looks->game->world.bodies[body].kind != BODY_MACHINE)
            find_ground(&looks->game->world, body, centre, footing);
    }
    footing->shine.sun = float_flush(float_approach(footing->shine.sun, footing->is_sunlit ? 1 : 0, easing));
    footing->drawn_tick = looks->game->tick;
    return footing;
}

static void add_shadow(const Body *body, const Footing *footing, vec3s centre, ThingList *things) {
    if (!footing->has_ground)
        return;
    float drop = plane_distance(footing->ground, centre) / footing->ground.normal.y;
    float nearness = 1 - float_max(drop - body->half.y, 0) / SHADOW_REACH;
    if (nearness < 0.05f)
        return;
    bool is_box = body->kind == BODY_LOOSE && body->shape == SHAPE_BOX;
    float radius =
        body->half.x * (is_box ? BOX_SHADOW_SPREAD : ROUND_SHADOW_SPREAD) * float_lerp(0.6f, 1, nearness);
    Transform pose = {basis_facing(footing->ground.normal, VEC_NORTH),
                      vec_along(centre, VEC_DOWN, drop - SHADOW_LIFT)};
    add_sheet(things, PATTERN_SHADOW, &pose, radius, radius, color_fade(SHADOW_COLOR, nearness * nearness));
}

/* Its mark turns gold while it is held or holds a button down. */
static bool is_at_work(const Looks *looks, const Body *body) {
    const Level *level = looks->game->level;
    for (EntityId id = 0; id < level->entity_count && !body->held; id++)
        if (looks->game->entities[id].on && level->entities[id].type == ENTITY_FLOOR_BUTTON &&
            vec_distance(level->entities[id].at, body->position) < BUTTON_RADIUS + BODY_HALF_SIZE)
            return true;
    return body->held;
}

static void add_loose(const Looks *looks, const Body *body, const Footing *footing, const Transform *pose,
                      ThingList *things) {
    Thing thing = model_thing(looks, loose_body_mesh(looks, body), pose, footing->shine,
                              is_at_work(looks, body) ? COLOR_SIGNAL_ON : COLOR_SIGNAL_OFF);
    thing.glow = GLOW_PER_FRESH_TICK * (float)footing->fresh_ticks;
    things_add(things, &thing);
}

static bool sends_laser(const Game *game, const Body *prism) {
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const Beam *beam = game->level->entities[id].type == ENTITY_LASER ? game->entities[id].beam : NULL;
        for (int i = 1; beam && i < beam->count; i++)
            if (vec_distance(beam->pieces[i].from, prism->position) < BODY_HALF_SIZE / 2)
                return true;
    }
    return false;
}

static void add_prism(const Looks *looks, const Body *body, const Footing *footing, const Transform *pose,
                      ThingList *things) {
    Color color =
        sends_laser(looks->game, body) ? color_mix(looks->hues->laser, COLOR_WHITE, 0.3f) : COLOR_DARK_PRISM;
    Thing thing = model_thing(looks, MESH_PRISM, pose, footing->shine, color);
    thing.glow = GLOW_PER_FRESH_TICK * (float)footing->fresh_ticks;
    things_add(things, &thing);
    if (looks->low_detail)
        return;
    thing.mesh = MESH_PRISM_PANES;
    thing.tint.alpha = PRISM_PANE_OPACITY;
    thing.translucent = true;
    things_add(things, &thing);
}

/* Both leaves are one model, the second turned about. They take the frame's light. The body is only the part
 * still in the opening, so the whole leaf moves twice as far as its centre. */
static void add_door_leaf(const Looks *looks, const Body *body, vec3s centre, ThingList *things) {
    Transform frame = entity_pose(&looks->game->level->entities[body->entity]);
    float middle = transform_unapply(&frame, centre).x, side = float_sign(middle);
    Transform pose =
        pose_joint(&frame, vec(2 * middle - side * DOOR_HALF_WIDTH / 2, 0, 0), AXIS_UP, side < 0 ? 0 : 180);
    const Fixture *door = &looks->fixtures[body->entity];
    add_model(looks, things, MESH_DOOR_LEAF, &pose, door->shine, fixture_accent(door));
}

static void add_platform(const Looks *looks, const Body *body, const Footing *footing, const Transform *pose,
                         ThingList *things) {
    static const float opacities[SURFACE_COUNT] = {[SURFACE_WHITE] = 1,
                                                   [SURFACE_DARK] = 1,
                                                   [SURFACE_SKY] = 1,
                                                   [SURFACE_GLASS] = 0.3f,
                                                   [SURFACE_GRATE] = 0.6f};
    if (opacities[body->surface] <= 0)
        return;
    vec3s color = rgba_color(look_surface_color(body->surface));
    Thing thing =
        model_thing(looks, MESH_BLOCK, pose, footing->shine, fixture_accent(&looks->fixtures[body->entity]));
    thing.index = body->surface == SURFACE_GRATE   ? COAT_GRATE
                  : body->surface == SURFACE_WHITE ? COAT_LIMESTONE
                                                   : COAT_BASALT;
    thing.scale = body->half;
    thing.radius = vec_length(body->half);
    thing.tint = (Color){color.x, color.y, color.z, opacities[body->surface]};
    thing.translucent = thing.tint.alpha < 1;
    things_add(things, &thing);
}

/* Without the shader's frame, a white flap would be lost against the wall behind it. This is a brass slab
 * that shows only round the edges. */
static void add_flap_rim(const Looks *looks, const Body *body, const Footing *footing, const Transform *pose,
                         ThingList *things) {
    Thing rim = model_thing(looks, MESH_BLOCK, pose, footing->shine, COLOR_WHITE);
    int thinnest = vec_largest_axis(vec_sub(vec_splat(vec_length(body->half)), body->half));
    rim.scale = vec_add(body->half, vec_splat(FLAP_RIM));
    rim.scale.raw[thinnest] = body->half.raw[thinnest] / 2;
    rim.radius = vec_length(rim.scale);
    rim.tint = COLOR_FLAP_RIM;
    things_add(things, &rim);
}

void looks_follow_body(Looks *looks, BodyId body, vec3s centre) {
    footing_at(looks, body, centre);
}

void looks_add_body(Looks *looks, BodyId body, const Transform *pose, float pitch, float blend,
                    ThingList *things) {
    const Body *subject = &looks->game->world.bodies[body];
    const EntityDef *def = &looks->game->level->entities[subject->entity];
    if (def->type == ENTITY_BRIDGE)
        return; /* its beam is drawn, not the boxes that bear the weight */
    if (def->type == ENTITY_DOOR) {
        add_door_leaf(looks, subject, pose->origin, things);
        return;
    }
    const Footing *footing = footing_at(looks, body, pose->origin);
    int first = things->count;
    if (subject->kind == BODY_PLAYER)
        looks->keepers[def->player].seen_tick = looks->game->tick;
    if (subject->kind == BODY_MACHINE)
        add_platform(looks, subject, footing, pose, things);
    else if (subject->kind == BODY_PLAYER)
        keeper_add(looks, def->player, pose, pitch, blend, things);
    else if (def->type == ENTITY_TURRET)
        owl_add(looks, subject->entity, pose, footing->shine, blend, things);
    else if (def->type == ENTITY_PRISM)
        add_prism(looks, subject, footing, pose, things);
    else
        add_loose(looks, subject, footing, pose, things);
    if (def->type == ENTITY_FLAP && looks->low_detail && surface_in(subject->surface, SURFACES_STOP_SIGHT))
        add_flap_rim(looks, subject, footing, pose, things);
    coat_things(things, first, looks->game->entities[subject->entity].coat);
    add_shadow(subject, footing, pose->origin, things);
}
