#include "scene/visuals/particles.h"

#include "base/math/random.h"
#include "base/math/trig.h"
#include "scene/gel/blobs.h"

#define COSMETIC_SEED 0x10035U
#define FINE_PARTICLES 256
#define COARSE_PARTICLES 24
#define NEARBY 8.0f /* particles this near to the player all matter alike */

/* Low detail emits one in so many. */
#define COARSE_SPARK_STRIDE 4
#define COARSE_PUFF_STRIDE 3

#define SURFACE_LIFT 0.03f
#define COLOR_SPRAY ((Color){0.85f, 0.97f, 1, 1})
#define COLOR_DUST ((Color){1.00f, 0.95f, 0.84f, 1})
#define COLOR_SOOT ((Color){0.52f, 0.48f, 0.62f, 1})

#define TRAIL_LENGTH 30.0f
#define TRAIL_START vec(0.5f, -0.36f, -1.4f) /* where the viewmodel's muzzle seems to be, from the eye */
#define TRAIL_SPARKS 18
#define MAX_TRAIL_SEGMENTS 4

#define SPLAT_DROPS 4
#define SPLAT_TICKS 24
#define DROP_RADIUS 0.09f

#define MIN_DUSTY_SPEED 7.0f
#define PUFF_TURN 70.0f /* degrees in a puff's life */

#define LEAVES 5
#define LEAF_TICKS 50
#define LEAF_SIZE 0.1f

static const SparkBurst failed_shot = {16, 0.05f, 2.2f, 1.2f, 7, 0.13f, 36};
static const SparkBurst opening = {14, 0.3f, 2.6f, 0.7f, 0, 0.11f, 26};
static const SparkBurst closing = {10, 0.8f, 0.4f, 0.4f, -1, 0.10f, 26};
static const SparkBurst dissolving = {28, 0.5f, 0.5f, 0, -2.2f, 0.12f, 60};
static const SparkBurst splashing = {20, 0.35f, 1.3f, 3.6f, 11, 0.12f, 42};
static const SparkBurst ricochet = {6, 0.02f, 2.0f, 1.2f, 9, 0.09f, 18};
static const SparkBurst bursting = {26, 0.2f, 3.5f, 0, 5, 0.16f, 40};

static const PuffCloud blast = {9, 0.9f, 0.25f, 0.9f, 0.5f, 70};
static const PuffCloud dust = {7, 1.15f, 0.26f, 0.15f, 0.32f, 38};
static const PuffCloud discharge = {5, 0.45f, 0.8f, 0.3f, 0.26f, 44};
static const PuffCloud snuffing = {4, 0.3f, 0, 0.5f, 0.26f, 50};

typedef enum ParticleKind {
    PARTICLE_SPARK,
    PARTICLE_RING,
    PARTICLE_REMNANT,
    PARTICLE_DROP,
    PARTICLE_PUFF,
    PARTICLE_LEAF
} ParticleKind;

typedef struct Particle {
    ParticleKind kind;
    uint32_t born_tick;
    int life_ticks; /* 0 in an unused slot */
    vec3s origin;

    /* Drag soon stops a puff or leaf, so for those `velocity` is the whole way that it is thrown, and
     * `gravity` how far it then sinks. A ring does not move, and has its normal in `velocity`. */
    vec3s velocity;
    float gravity;

    float size;
    Color color;
    union {
        int variant; /* of a puff or leaf */
        struct {
            Gel gel;
            LightSample light;
        } drop;
        struct {
            MeshId mesh;
            Quat rotation;
            const LightSample *light;
        } remnant;
    };
} Particle;

/* A ring buffer. */
struct Particles {
    Random random; /* apart from the game's, so that drawing changes no hash */
    int capacity, next;
    Particle *slots;
    Arena *arena; /* where `slots` grows; NULL if the pool has a fixed size */
};

Particles *particles_start(Arena *arena, bool is_coarse, bool pool_grows) {
    int capacity = is_coarse ? COARSE_PARTICLES : FINE_PARTICLES;
    Particles *particles = ARENA_NEW(arena, Particles, 1);
    *particles = (Particles){.random = random_seed(COSMETIC_SEED),
                             .capacity = capacity,
                             .slots = ARENA_NEW(arena, Particle, capacity),
                             .arena = pool_grows ? arena : NULL};
    return particles;
}

void particles_clear(Particles *particles) {
    particles->random = random_seed(COSMETIC_SEED);
    particles->next = 0;
    for (int i = 0; i < particles->capacity; i++)
        particles->slots[i].life_ticks = 0;
}

static bool is_alive(const Game *game, const Particle *particle) {
    return game->tick - particle->born_tick < (uint32_t)particle->life_ticks;
}

static bool is_much_farther(const Game *game, const Particle *particle, const Particle *other) {
    vec3s player = player_body(game, 0)->position;
    return vec_distance(particle->origin, player) > 2 * vec_distance(other->origin, player) + NEARBY;
}

/* In a full pool that cannot grow, the oldest particle gives way, but not to one that is far away. */
static void emit(const VisualContext *context, Particle particle) {
    Particles *pool = context->particles;
    const Particle *oldest = &pool->slots[pool->next];
    if (is_alive(context->game, oldest)) {
        int end = pool->capacity;
        if (POOL_RESERVE(pool->arena, pool->slots, pool->capacity, end + 1))
            pool->next = end;
        else if (is_much_farther(context->game, &particle, oldest))
            return;
    }
    particle.born_tick = context->game->tick;
    pool->slots[pool->next] = particle;
    pool->next = (pool->next + 1) % pool->capacity;
}

void particles_emit_sparks(const VisualContext *context, const SparkBurst *burst, vec3s at, vec3s normal,
                           Color color) {
    Random *random = &context->particles->random;
    for (int i = 0; i < burst->count; i += context->lod.is_coarse ? COARSE_SPARK_STRIDE : 1) {
        vec3s direction = random_direction(random);
        float strength = random_between(random, 0.5f, 1);
        if (vec_dot(direction, normal) < 0)
            direction = vec_negate(direction);
        vec3s velocity = vec_along(vec_scale(direction, burst->speed * strength), normal, burst->push);
        emit(context,
             (Particle){.kind = PARTICLE_SPARK,
                        .life_ticks = (int)((float)burst->life_ticks * strength),
                        .origin = vec_along(vec_along(at, normal, SURFACE_LIFT), direction, burst->scatter),
                        .velocity = vec_flush(velocity),
                        .gravity = burst->gravity,
                        .size = burst->size * strength,
                        .color = color_mix(color, COLOR_WHITE, 1 - strength)});
    }
}

static void emit_ring(const VisualContext *context, vec3s at, vec3s normal, float size, int life_ticks,
                      Color color) {
    if (vec_length_squared(normal) > 0.5f)
        emit(context, (Particle){.kind = PARTICLE_RING,
                                 .life_ticks = life_ticks,
                                 .origin = vec_along(at, normal, SURFACE_LIFT),
                                 .velocity = normal,
                                 .size = size,
                                 .color = color});
}

static vec3s ambient_at(const VisualContext *context, vec3s point) {
    return context_ambient_light(context, point);
}

void particles_emit_puffs(const VisualContext *context, const PuffCloud *cloud, vec3s at, vec3s normal,
                          Color color) {
    Random *random = &context->particles->random;
    Basis basis = basis_facing(vec_length_squared(normal) > 0.5f ? normal : VEC_UP, VEC_NORTH);
    color =
        color_lit(color, vec_along(ambient_at(context, vec_along(at, normal, 0.3f)), vec_splat(1), 0.15f));
    float first_angle = random_between(random, 0, 360);
    for (int i = 0; i < cloud->count; i += context->lod.is_coarse ? COARSE_PUFF_STRIDE : 1) {
        float angle = first_angle + 360 * (float)i / (float)cloud->count;
        float strength = random_between(random, 0.65f, 1), out = cloud->spread * strength;
        vec3s way = vec(out * trig_cos(angle), out * trig_sin(angle),
                        cloud->push * random_between(random, 0.6f, 1.4f));
        emit(context, (Particle){.kind = PARTICLE_PUFF,
                                 .life_ticks = (int)((float)cloud->life_ticks * strength),
                                 .origin = at,
                                 .velocity = vec_flush(basis_apply(&basis, vec_flush(way))),
                                 .gravity = -cloud->rise,
                                 .size = cloud->size * strength,
                                 .color = color,
                                 .variant = random_below(random, 6)});
    }
}

void particles_emit_leaves(const VisualContext *context, vec3s at, Color color) {
    Random *random = &context->particles->random;
    color = color_lit(color, ambient_at(context, at));
    for (int i = 0; i < (context->lod.is_coarse ? 1 : LEAVES); i++) {
        vec3s aside = vec_horizontal(random_direction(random));
        emit(context, (Particle){.kind = PARTICLE_LEAF,
                                 .life_ticks = LEAF_TICKS - 3 * i,
                                 .origin = at,
                                 .velocity = vec_flush(vec_along(vec(0, 0.9f, 0), aside, 0.7f)),
                                 .gravity = 1,
                                 .size = LEAF_SIZE,
                                 .color = color,
                                 .variant = random_below(random, 360)});
    }
}

void particles_emit_splat(const VisualContext *context, Gel gel, vec3s at, vec3s normal, LightSample light) {
    Random *random = &context->particles->random;
    for (int i = 0; i < (context->lod.is_coarse ? 1 : SPLAT_DROPS); i++) {
        vec3s out = vec_normalize(vec_reject(random_direction(random), normal));
        float strength = random_between(random, 0.6f, 1);
        emit(context,
             (Particle){.kind = PARTICLE_DROP,
                        .life_ticks = SPLAT_TICKS,
                        .origin = vec_along(at, out, BLOB_RADIUS),
                        .velocity = vec_flush(vec_along(vec_scale(out, 2.4f), normal, 3.4f * strength)),
                        .gravity = GRAVITY,
                        .size = DROP_RADIUS * (context->lod.is_coarse ? 1.5f : strength),
                        .drop = {gel, light}});
    }
    if (!context->lod.is_coarse)
        emit_ring(context, at, normal, 0.55f, SPLAT_TICKS,
                  color_fade(color_mix(context->colors->gels[gel], COLOR_WHITE, 0.5f), 0.6f));
}

void particles_emit_remnant(const VisualContext *context, MeshId mesh, vec3s at, Quat rotation,
                            const LightSample *light) {
    emit(context, (Particle){.kind = PARTICLE_REMNANT,
                             .life_ticks = 50,
                             .origin = at,
                             .velocity = vec(0, 0.35f, 0),
                             .color = COLOR_FIZZLER,
                             .remnant = {mesh, rotation, light}});
}

/* The sparks crowd at the start of the segment, which is nearest to the eye. */
static void emit_trail_segment(const VisualContext *context, vec3s from, vec3s to, Color color) {
    vec3s direction = vec_normalize(vec_sub(to, from));
    for (int i = 0; i < TRAIL_SPARKS; i++) {
        vec3s at = vec_lerp(from, to, (float)(i * i) / (TRAIL_SPARKS * TRAIL_SPARKS));
        vec3s drift = vec_scale(random_direction(&context->particles->random), 0.3f);
        emit(context, (Particle){.kind = PARTICLE_SPARK,
                                 .life_ticks = 6 + i / 2,
                                 .origin = at,
                                 .velocity = vec_along(drift, direction, 2),
                                 .size = 0.04f + 0.015f * vec_distance(at, from),
                                 .color = color});
    }
}

/* A shot takes no time, but leaves a short-lived trail from the gun, through doorways, to where it struck. */
static void emit_shot_trail(const VisualContext *context, vec3s from, vec3s direction, Color color) {
    Ray ray = ray_make(from, direction, TRAIL_LENGTH, SURFACES_STOP_SHOTS, 0);
    ray.first_opening = PORTAL_COUNT;
    RayPath path;
    ray_cast(&context->game->world, &ray, &path);
    Transform eye = {basis_from_angles(angles_towards(direction)), from};
    if (vec_distance(path.segments[0].to, from) > vec_length(TRAIL_START))
        emit_trail_segment(context, transform_apply(&eye, TRAIL_START), path.segments[0].to, color);
    for (int i = 1; i < int_min(path.count, MAX_TRAIL_SEGMENTS); i++)
        emit_trail_segment(context, path.segments[i].from, path.segments[i].to, color);
}

static void emit_landing_dust(const VisualContext *context, const Event *impact) {
    const Game *game = context->game;
    BodyId id = game->entities[impact->subject].body;
    if (impact->strength < MIN_DUSTY_SPEED || id == BODY_NONE)
        return;
    vec3s down = vec(0, -game->world.bodies[id].half_extents.y - 0.3f, 0);
    FaceHit floor = level_raycast(game->level, impact->at, down, SURFACES_STOP_SIGHT);
    if (floor.face)
        particles_emit_puffs(context, &dust, vec_along(impact->at, down, floor.fraction),
                             floor.face->plane.normal, COLOR_DUST);
}

void particles_on_event(const VisualContext *context, const Event *event) {
    const EntityDef *defs = context->game->level->entities;
    const Color *portal_colors = context->colors->portals;
    vec3s at = event->at, normal = event->normal;
    switch (event->type) {
    case EVENT_FIRED:
        if (!context->lod.is_coarse)
            emit_shot_trail(context, at, normal, portal_colors[event->subject]);
        break;
    case EVENT_SHOT_FAILED:
        particles_emit_sparks(context, &failed_shot, at, normal, portal_colors[event->subject]);
        emit_ring(context, at, normal, 0.6f, 30, portal_colors[event->subject]);
        break;
    case EVENT_PORTAL_OPENED: {
        const Opening *portal = &context->game->world.openings[event->subject];
        particles_emit_sparks(context, &opening, portal->pose.origin, opening_facing(portal),
                              portal_colors[event->subject]);
        break;
    }
    case EVENT_PORTAL_CLOSED:
        particles_emit_sparks(context, &closing, at, normal, portal_colors[event->subject]);
        break;
    case EVENT_IMPACT:
        emit_landing_dust(context, event);
        break;
    case EVENT_DISSOLVED:
        particles_emit_sparks(context, &dissolving, at, VEC_ZERO, COLOR_FIZZLER);
        break;
    case EVENT_SPLASHED:
        particles_emit_sparks(context, &splashing, at, VEC_UP, COLOR_SPRAY);
        emit_ring(context, at, VEC_UP, 1.5f, 50, COLOR_SPRAY);
        break;
    case EVENT_LAUNCHED:
        emit_ring(context, defs[event->subject].at, event->normal, 1.6f, 24, COLOR_SIGNAL_ON);
        particles_emit_puffs(context, &dust, defs[event->subject].at, event->normal, COLOR_SMOKE);
        break;
    case EVENT_PELLET_FIRED:
        particles_emit_puffs(context, &discharge, at, defs[event->subject].facing, COLOR_SMOKE);
        break;
    case EVENT_PELLET_BOUNCED:
        particles_emit_sparks(context, &ricochet, at, normal, COLOR_PELLET);
        emit_ring(context, at, normal, 0.6f, 24, COLOR_PELLET);
        break;
    case EVENT_PELLET_EXPIRED:
        particles_emit_sparks(context, &closing, at, VEC_ZERO, COLOR_ALARM);
        particles_emit_puffs(context, &snuffing, at, VEC_ZERO, COLOR_SOOT);
        break;
    case EVENT_TURRET_FIRED:
        particles_emit_sparks(context, &ricochet, at, normal, COLOR_PELLET);
        break;
    case EVENT_TURRET_BURNT:
        particles_emit_sparks(context, &bursting, at, VEC_ZERO, COLOR_ALARM);
        particles_emit_puffs(context, &blast, at, VEC_UP, COLOR_SOOT);
        break;
    default:
        break;
    }
}

/* A sprite in the shape of a flat mesh. */
static RenderItem cutout(const VisualContext *context, MeshId mesh, vec3s at, float radius, float spin,
                         Color color) {
    RenderItem item = item_sprite(PATTERN_CUTOUT, at, radius, color);
    item.mesh = mesh;
    item.spin = spin;
    item.radius = radius * context->assets->meshes[mesh].radius;
    return item;
}

/* A puff never fades: it swells, turns and shrinks away. */
void particles_add_puff(const VisualContext *context, int variant, vec3s at, float size, float age,
                        Color color) {
    static const MeshId shapes[] = {MESH_PUFF_ROUND, MESH_PUFF_TAILED, MESH_PUFF_LONG};
    float radius = size * float_min(sqrtf(float_min(4 * age, 1)), 2.2f * (1 - age));
    RenderItem puff =
        cutout(context, shapes[variant % COUNT_OF(shapes)], at, radius, PUFF_TURN * (0.4f - age), color);
    puff.scale.x *= variant % 2 ? 1 : -1;
    if (radius > 0.005f)
        render_list_add(context->list, &puff);
}

static void add_puff_or_leaf(const VisualContext *context, const Particle *particle, float age) {
    float left = float_flush(1 - age);
    vec3s at = vec_along(vec_along(particle->origin, particle->velocity, 1 - left * left * left), VEC_DOWN,
                         particle->gravity * age * age);
    if (particle->kind == PARTICLE_PUFF) {
        particles_add_puff(context, particle->variant, at, particle->size, age, particle->color);
        return;
    }
    float spin = (float)particle->variant + (particle->variant % 2 ? 500 : -400) * age;
    RenderItem leaf = cutout(context, MESH_CLIPPING, at, particle->size * float_clamp(4 * left, 0.1f, 1),
                             spin, particle->color);
    render_list_add(context->list, &leaf);
}

/* A remnant turns slowly, whitens and shrinks away. */
static void add_remnant(const VisualContext *context, const Particle *particle, vec3s at, float age) {
    Transform pose = {quat_to_basis(particle->remnant.rotation), at};
    pose = pose_joint(&pose, VEC_ZERO, AXIS_UP, 70 * age);
    RenderItem item = item_model(context, particle->remnant.mesh, &pose, *particle->remnant.light,
                                 color_mix(particle->color, COLOR_WHITE, age));
    item_scale(&item, vec_splat(1.01f - age * age));
    item.glow = float_min(0.3f + 1.4f * age, 1);
    render_list_add(context->list, &item);
    context_add_sprite(context, PATTERN_GLOW, at, 1.1f,
                       color_fade(particle->color, 0.7f * trig_sin(180 * age)));
}

static void add_particle(const VisualContext *context, const Particle *particle) {
    float ticks = (float)(context->game->tick - particle->born_tick) + context->blend;
    float age = float_flush(ticks / (float)particle->life_ticks), left = float_max(1 - age, 0.01f);
    float seconds = ticks * TICK_SECONDS;
    vec3s at = vec_along(vec_along(particle->origin, particle->velocity, seconds), VEC_DOWN,
                         particle->gravity * seconds * seconds / 2);
    switch (particle->kind) {
    case PARTICLE_SPARK:
        context_add_sprite(context, PATTERN_SPARK, at, particle->size * sqrtf(left), particle->color);
        break;
    case PARTICLE_RING: {
        Transform pose = {basis_facing(particle->velocity, VEC_UP), particle->origin};
        float radius = particle->size * (1.1f - left * left * left);
        context_add_sheet(context, PATTERN_RING, &pose, radius, radius,
                          color_fade(particle->color, sqrtf(left)));
        break;
    }
    case PARTICLE_DROP: {
        vec3s velocity = vec_along(particle->velocity, VEC_DOWN, particle->gravity * seconds);
        RenderItem drop = blob_item(context, particle->drop.gel, at, velocity, particle->size * sqrtf(left),
                                    particle->drop.light);
        render_list_add(context->list, &drop);
        break;
    }
    case PARTICLE_REMNANT:
        add_remnant(context, particle, at, age);
        break;
    case PARTICLE_PUFF:
    case PARTICLE_LEAF:
        add_puff_or_leaf(context, particle, age);
        break;
    }
}

void particles_add(const VisualContext *context) {
    const Particles *pool = context->particles;
    for (const Particle *particle = pool->slots; particle < pool->slots + pool->capacity; particle++)
        if (is_alive(context->game, particle))
            add_particle(context, particle);
}
