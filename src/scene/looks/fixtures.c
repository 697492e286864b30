/* Whatever stays where the level puts it. */
#include "base/trig.h"
#include "scene/looks/site.h"

#define EASING_TICKS 7.0f
#define KICK_TICKS 20
#define BUTTON_TRAVEL 0.075f
#define SWITCH_TRAVEL 0.07f

#define LAMP_TOP 0.32f
#define DROPPER_TOP 1.1f
#define DROPPER_WAIST 0.42f
#define ROTOR_TURN_TICKS 200
#define LONGEST_CHAIN 6.0f
#define LAMP_HALO 0.9f

#define EXIT_MOST_RADIUS 1.1f
#define EXIT_STAR_HEIGHT 2.15f
#define EXIT_MOTES 7
#define COLOR_EXIT_SHUT ((Color){0.42f, 0.50f, 0.60f, 1})

#define SHADE_STEPS 12
#define OWN_SHAPE_REACH 6.0f
#define MOST_OWN_FACES 4
#define DOOR_LIGHT_GAP 0.15f
#define DEVICE_LIGHT_GAP 0.25f

#define FIZZLER_OPACITY 0.3f
#define WATER_COLOR vec(0.0f, 0.76f, 0.9f)
#define WATER_OPACITY 0.9f

float fixture_level(const Fixture *fixture, float blend) {
    return float_flush(float_lerp(fixture->previous, fixture->level, blend));
}

float fixture_kick(const Fixture *fixture, float blend) {
    return float_flush(float_max((float)fixture->kick_ticks - blend, 0) / KICK_TICKS);
}

Color fixture_accent(const Fixture *fixture) {
    return color_mix(COLOR_SIGNAL_OFF, COLOR_SIGNAL_ON, fixture->level);
}

static Transform upright_at(vec3s point) {
    return (Transform){BASIS_IDENTITY, point};
}

static void add_prop(const Site *site) {
    if (site->fixture->mesh != MESH_NONE)
        add_part(site, site->fixture->mesh,
                 (Transform){basis_from_angles((Angles){.yaw = site->def->yaw}), site->def->at});
}

static void add_button(const Site *site) {
    add_part(site, MESH_BUTTON_BASE, upright_at(site->def->at));
    add_part(site, MESH_BUTTON_CAP,
             upright_at(vec_along(site->def->at, VEC_UP, BUTTON_TRAVEL * (1 - site->level))));
}

static void add_switch(const Site *site) {
    add_part(site, MESH_SWITCH_POST, upright_at(site->def->at));
    add_part(site, MESH_SWITCH_KNOB,
             upright_at(vec_along(site->def->at, VEC_DOWN, SWITCH_TRAVEL * site->level)));
}

static void add_door_frame(const Site *site) {
    add_part(site, MESH_DOOR_FRAME, entity_pose(site->def));
}

static void add_chain(const Site *site, float from, float thickness) {
    float length = site->fixture->reach - from;
    if (length < 0.01f)
        return;
    Transform pose = upright_at(vec_along(site->def->at, VEC_UP, from));
    Thing chain = model_thing(site->looks, MESH_CHAIN, &pose, site->fixture->shine, COLOR_WHITE);
    thing_scale(&chain, vec(thickness, length, thickness));
    things_add(site->things, &chain);
}

void add_rotor(const Site *site, vec3s hub) {
    Transform pose = upright_at(hub);
    add_part(site, MESH_ROTOR,
             pose_joint(&pose, VEC_ZERO, AXIS_UP, looks_cycle(site->looks, ROTOR_TURN_TICKS, site->blend)));
}

/* With no ceiling to hang from, it hovers on a rotor. */
static void add_dropper(const Site *site) {
    add_part(site, MESH_DROPPER, upright_at(site->def->at));
    add_chain(site, DROPPER_TOP, 4);
    if (site->fixture->reach <= 0)
        add_rotor(site, vec_along(site->def->at, VEC_UP, DROPPER_WAIST));
}

static void add_lamp(const Site *site) {
    Color color = {site->def->color.x, site->def->color.y, site->def->color.z, 1};
    Transform pose = upright_at(site->def->at);
    add_model(site->looks, site->things, MESH_LAMP, &pose, site->fixture->shine,
              color_mix(color, COLOR_WHITE, 0.45f));
    add_chain(site, LAMP_TOP, 1);
    if (!site->looks->low_detail)
        add_sprite(site->things, PATTERN_GLOW, site->def->at, LAMP_HALO, color_fade(color, 0.55f));
}

/* An exit's marks are only light: they hide nothing. */
static void add_exit_mark(const Site *site, MeshId mesh, Transform pose, vec3s scale, Color accent) {
    Thing mark = model_thing(site->looks, mesh, &pose, site->fixture->shine, accent);
    thing_scale(&mark, scale);
    mark.tint.alpha = accent.alpha;
    mark.translucent = true;
    things_add(site->things, &mark);
}

static void add_exit(const Site *site) {
    vec3s half = bounds_half(site->def->box);
    vec3s floor = vec_along(bounds_centre(site->def->box), VEC_DOWN, site->fixture->reach);
    float radius = float_clamp(0.85f * float_min(half.x, half.z), 0.3f, EXIT_MOST_RADIUS);
    float height = float_clamp(site->fixture->reach + half.y - 0.5f, 0.5f, EXIT_STAR_HEIGHT);
    float turn = looks_cycle(site->looks, 360, site->blend);
    Color color = color_mix(COLOR_EXIT_SHUT, COLOR_SIGNAL_ON, site->level);
    Transform base = upright_at(floor);
    Transform star =
        pose_joint(&base, vec(0, height + 0.05f * trig_sin(2 * turn), 0), AXIS_UP, turn * site->level);
    add_exit_mark(site, MESH_EXIT_RING, base, vec(radius, 1, radius), color);
    add_exit_mark(site, MESH_EXIT_STAR, star, vec_splat(1),
                  color_mix(color, COLOR_WHITE, 0.4f * site->level));
    if (site->level <= 0 || site->looks->low_detail)
        return;
    add_exit_mark(site, MESH_EXIT_BEAM, base, vec(radius, 0.5f * height, radius),
                  color_fade(color, 0.7f * site->level));
    add_sprite(site->things, PATTERN_GLOW, star.origin, 1, color_fade(color, 0.6f * site->level));
    for (int mote = 0; mote < EXIT_MOTES; mote++) {
        float rise = turn / 360 + (float)mote / EXIT_MOTES, bearing = 154 * (float)mote + turn;
        rise -= (float)(rise >= 1);
        vec3s at = vec_add(
            floor, vec(0.7f * radius * trig_cos(bearing), rise * height, 0.7f * radius * trig_sin(bearing)));
        add_sprite(site->things, PATTERN_SPARK, at, 0.02f + 0.08f * trig_sin(180 * rise),
                   color_fade(color_mix(color, COLOR_WHITE, 0.5f), site->level));
    }
}

/* The curtain hangs across the box's thinnest side, between two posts. */
static void add_fizzler(const Site *site) {
    vec3s half = bounds_half(site->def->box);
    int thinnest = half.x < half.z ? 0 : 2;
    thinnest = half.y < half.raw[thinnest] ? 1 : thinnest;
    Transform pose = {basis_facing(BASIS_IDENTITY.axis[thinnest], VEC_UP), bounds_centre(site->def->box)};
    half = vec_max(vec_abs(basis_unapply(&pose.basis, half)), vec_splat(0.01f));
    for (int side = -1; side <= 1; side += 2) {
        Transform place = {pose.basis, transform_apply(&pose, vec((float)side * half.x, 0, 0))};
        Thing post = model_thing(site->looks, MESH_FIZZLER_POST, &place, site->fixture->shine,
                                 color_mix(COLOR_EXIT_SHUT, COLOR_FIZZLER, site->level));
        thing_scale(&post, vec(1, 2 * half.y, 1));
        things_add(site->things, &post);
    }
    if (site->level > 0)
        add_sheet(site->things, PATTERN_FIZZLER, &pose, half.x, half.y,
                  color_fade(COLOR_FIZZLER, FIZZLER_OPACITY * site->level));
}

static void add_water(const Site *site) {
    vec3s half = bounds_half(site->def->box),
          sea = vec_lerp(site->looks->daylight.sea, vec_mul(WATER_COLOR, site->looks->daylight.shade), 0.7f);
    Transform pose = {basis_facing(VEC_UP, VEC_NORTH),
                      vec_along(bounds_centre(site->def->box), VEC_UP, half.y + 0.005f)};
    if (site->level > 0)
        add_sheet(site->things, PATTERN_WATER, &pose, half.x, half.z,
                  (Color){sea.x, sea.y, sea.z, WATER_OPACITY * site->level});
}

typedef struct FixtureType {
    void (*add)(const Site *site);
    bool shows_signal; /* its level follows the signal that it gives, not its `when` */
    float height;      /* from its foot; light is measured along it */
    bool is_mounted;   /* it looks out from a wall, or stands on a strut */
} FixtureType;

static const FixtureType types[ENTITY_TYPE_COUNT] = {
    [ENTITY_PROP] = {add_prop, .height = 1},
    [ENTITY_FLOOR_BUTTON] = {add_button, .shows_signal = true, .height = 2 * BUTTON_HEIGHT},
    [ENTITY_SWITCH] = {add_switch, .shows_signal = true, .height = SWITCH_HEIGHT},
    [ENTITY_DOOR] = {add_door_frame, .height = DOOR_HEIGHT},
    [ENTITY_DROPPER] = {add_dropper, .height = 0},
    [ENTITY_LIGHT] = {add_lamp, .height = 0},
    [ENTITY_EXIT] = {add_exit, .height = 0},
    [ENTITY_FIZZLER] = {add_fizzler, .height = 0},
    [ENTITY_WATER] = {add_water, .height = 0},
    [ENTITY_FLAP] = {hinge_add, .height = 0},
    [ENTITY_LAUNCHER] = {launcher_add, .height = BUTTON_HEIGHT},
    [ENTITY_LASER] = {laser_add, .is_mounted = true},
    [ENTITY_BRIDGE] = {bridge_add, .is_mounted = true},
    [ENTITY_TRACTOR] = {tractor_add, .is_mounted = true},
    [ENTITY_PELLET_GUN] = {pellet_gun_add, .is_mounted = true},
    [ENTITY_GEL_PIPE] = {pipe_add, .is_mounted = true},
    [ENTITY_CATCHER] = {catcher_add, .shows_signal = true, .is_mounted = true},
    [ENTITY_RELAY] = {relay_add, .shows_signal = true, .is_mounted = true},
    [ENTITY_PELLET_SOCKET] = {socket_add, .shows_signal = true, .is_mounted = true},
};

static float wanted_level(const Game *game, EntityId id) {
    const Entity *entity = &game->entities[id];
    if (game->level->entities[id].type == ENTITY_TURRET)
        return entity->mood == TURRET_WARNING || entity->mood == TURRET_FIRING ? 1 : 0;
    return (types[game->level->entities[id].type].shows_signal ? entity->on : entity->active) ? 1 : 0;
}

/* Whether the sun shines on `point` if the entity's own solid shape is left out. */
static bool is_sunlit(const Looks *looks, EntityId id, vec3s point) {
    const Level *level = looks->game->level;
    vec3s way = vec_scale(looks->daylight.sun_direction, OWN_SHAPE_REACH);
    for (int i = 0; i < MOST_OWN_FACES; i++) {
        FaceHit hit = level_cast(level, point, way, SURFACES_STOP_SIGHT);
        if (!hit.face || hit.face->owner != id)
            break;
        point = vec_along(point, way, hit.fraction + 0.002f);
    }
    return daylight_reaches(&looks->daylight, level, point);
}

/* A wall's shadow may end part of the way up a tall thing. A slow machine dims all of it instead. */
static Shine shine_along(const Looks *looks, EntityId id, vec3s foot, float height) {
    Shine shine = shine_at(looks, vec_along(foot, VEC_UP, height / 2));
    int lit = 0;
    for (int i = SHADE_STEPS - 1; i >= 0; i--) {
        if (is_sunlit(looks, id, vec_along(foot, VEC_UP, height * ((float)i + 0.5f) / SHADE_STEPS)))
            lit++;
        else if (lit > 0 && shine.shaded_height == 0 && !looks->low_detail)
            shine.shaded_height = height * (float)(i + 1) / SHADE_STEPS;
    }
    shine.sun = shine.shaded_height > 0 ? 1 : (float)lit / SHADE_STEPS;
    return shine;
}

/* A door stands in its wall's own shadow, so its light is measured a little way out on the sunny side. */
static vec3s lit_foot(const Looks *looks, const EntityDef *def) {
    if (def->type == ENTITY_DOOR)
        return vec_along(def->at, def->facing,
                         DOOR_LIGHT_GAP * float_sign(vec_dot(def->facing, looks->daylight.sun_direction)));
    if (types[def->type].is_mounted)
        return vec_along(def->at, def->facing, DEVICE_LIGHT_GAP);
    return vec_length_squared(bounds_half(def->box)) > 0 ? bounds_centre(def->box) : def->at;
}

static float reach_of(const Level *level, const EntityDef *def) {
    if (def->type == ENTITY_EXIT) {
        float depth = bounds_half(def->box).y;
        FaceHit floor =
            level_cast(level, bounds_centre(def->box), vec(0, -depth - 1, 0), SURFACES_STOP_BODIES);
        return floor.face ? floor.fraction * (depth + 1) : depth;
    }
    if (types[def->type].is_mounted)
        return room_towards(level, vec_along(def->at, def->facing, 0.01f), vec_negate(def->facing));
    FaceHit ceiling = level_cast(level, def->at, vec(0, LONGEST_CHAIN, 0), SURFACES_STOP_SIGHT);
    return ceiling.face && ceiling.face->surface != SURFACE_SKY ? ceiling.fraction * LONGEST_CHAIN : 0;
}

void fixtures_start(Looks *looks) {
    const Level *level = looks->game->level;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        Fixture *fixture = &looks->fixtures[id];
        fixture->level = fixture->previous = wanted_level(looks->game, id);
        if (!types[def->type].add)
            continue;
        fixture->mesh = def->type == ENTITY_PROP
                            ? assets_find_mesh(looks->assets, level_text(level, def->model))
                            : MESH_NONE;
        float height = fixture->mesh == MESH_NONE ? types[def->type].height
                                                  : looks->assets->meshes[fixture->mesh].radius;
        fixture->shine = shine_along(looks, id, lit_foot(looks, def), height);
        fixture->reach = reach_of(level, def);
        if (types[def->type].is_mounted)
            fixture->mount = device_mount(level, def);
    }
}

/* A switch may be on for a single tick, so it goes down at once and only comes up slowly. */
void fixtures_tick(Looks *looks) {
    const Level *level = looks->game->level;
    for (EntityId id = 0; id < level->entity_count; id++) {
        Fixture *fixture = &looks->fixtures[id];
        float wanted = wanted_level(looks->game, id), step = 1 / EASING_TICKS;
        if (level->entities[id].type == ENTITY_SWITCH)
            step = wanted > 0 ? 1 : step / 4;
        fixture->previous = fixture->level;
        fixture->level = float_flush(float_approach(fixture->level, wanted, step));
        fixture->kick_ticks -= fixture->kick_ticks > 0;
    }
}

void fixtures_hear(Looks *looks, const Event *event) {
    if (event->type == EVENT_LAUNCHED || event->type == EVENT_PELLET_FIRED ||
        event->type == EVENT_TURRET_FIRED)
        looks->fixtures[event->subject].kick_ticks = KICK_TICKS;
}

void looks_add_fixtures(Looks *looks, float blend, ThingList *things) {
    const Level *level = looks->game->level;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        const Fixture *fixture = &looks->fixtures[id];
        if (types[def->type].add)
            types[def->type].add(&(Site){looks, def, &looks->game->entities[id], fixture,
                                         fixture_level(fixture, blend), blend, things});
    }
    blobs_add(looks, blend, things);
    particles_add(looks, blend, things);
}
