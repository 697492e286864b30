/* The sources of gel: pipes, which pour blobs, and boxes of paint. */
#include "base/math/random.h"
#include "game/entity_class.h"
#include "game/queries.h"
#include "game/systems/gel.h"
#include "game/systems/panel_gel.h"
#include "game/systems/projectile.h"
#include "game/tuning.h"
#include "physics/portal/carrier.h"

/* More splats than this from one pipe in one tick look and sound no different. */
#define REPORTED_SPLATS 4

/* A splash spreads from this far before the face that was struck, or half way across a narrow gap. */
#define SPLASH_HEIGHT 0.2f

/* A blob that lands this near the last puddle's middle feeds that puddle. */
#define PUDDLE_REACH 0.8f

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    /* The seed counts only entities with state, so that inert ones cannot change it. */
    for (const EntityDef *earlier = game->level->entities; earlier < def; earlier++)
        entity->gel_pipe.seed += !entity_traits[earlier->type].is_inert;
    entity->projectile_count = PIPE_BASE_BLOBS;
    entity->projectile_capacity = game->capacity.pipe_blobs.granted;
    entity->projectiles = ARENA_NEW(arena, Projectile, entity->projectile_capacity);
}

/* A steady stream widens its puddle. At full size it starts again from the middle, over whatever has come
 * since. */
static void splash(Game *game, GelPipeState *pipe, Gel gel, const RayPath *path) {
    vec3s spot = ray_path_end(path);
    RayPath lift;
    ray_cast_between(&game->world, spot, vec_along(spot, path->normal, 2 * SPLASH_HEIGHT),
                     (Ray){.stops = SURFACES_STOP_SHOTS, .ignored = BODY_NONE}, &lift);
    vec3s centre = vec_flush(vec_along(spot, path->normal, lift.hit ? lift.length / 2 : SPLASH_HEIGHT));
    if (pipe->puddle_radius == 0 || vec_distance(centre, pipe->puddle) > PUDDLE_REACH ||
        !ray_is_clear(&game->world, centre, pipe->puddle, SURFACES_STOP_SHOTS, 0)) {
        pipe->puddle = centre;
        pipe->puddle_radius = SPLASH_RADIUS;
    } else {
        pipe->puddle_radius =
            pipe->puddle_radius < PUDDLE_RADIUS ? pipe->puddle_radius + PUDDLE_GROWTH : SPLASH_RADIUS;
    }
    paint_splash(&game->paint, pipe->puddle, pipe->puddle_radius, gel);
}

/* Moves a blob for a tick, and returns whether it has landed. */
static bool advance_blob(Game *game, GelPipeState *pipe, Gel gel, Projectile *blob, bool is_reported) {
    if (!tractor_steer(game, blob->position, 0, true, &blob->velocity))
        blob->velocity = vec_flush(vec_along(vec_scale(blob->velocity, 1 - BLOB_DRAG * TICK_SECONDS),
                                             VEC_DOWN, GRAVITY * TICK_SECONDS));
    blob->velocity = vec_clamp_length(blob->velocity, SPEED_LIMIT);
    RayPath path;
    projectile_advance(&game->world, blob, 0, 1U << BODY_DYNAMIC | RAY_MEETS_OVERLAPS, &path);
    const Opening *openings = game->world.openings;
    if (blob->crossed != OPENING_NONE) {
        const Opening *exit = &openings[openings[blob->crossed].partner];
        const vec3s carried = opening_velocity_at(&game->world, exit, blob->position);
        blob->velocity = vec_add(carried, opening_exit_velocity(exit, vec_sub(blob->velocity, carried),
                                                                vec_splat(BLOB_RADIUS), BLOB_MIN_EXIT_SPEED));
    }
    Aabb bounds = aabb_expand(game->level->bounds, 1);
    blob->present = !path.hit && aabb_contains(&bounds, blob->position);
    if (!path.hit)
        return false;
    if (is_reported)
        game_emit(game, (Event){EVENT_SPLATTED, blob->source, ray_path_end(&path), path.normal,
                                vec_length(blob->velocity)});
    if (path.face)
        splash(game, pipe, gel, &path);
    else if (path.body != BODY_NONE && game->world.bodies[path.body].type == BODY_DYNAMIC)
        gel_coat(game, path.body, gel);
    else if (path.body != BODY_NONE)
        panel_coat(game, path.body, path.normal, gel);
    return true;
}

/* With every blob in the air the pipe waits, so that the longest stream still arrives. It takes back only a
 * blob that is trapped: one that has had time for the level's longest journey beyond every opening. */
static Projectile *find_free_blob(const Game *game, Entity *pipe) {
    Projectile *oldest = pipe->projectiles;
    for (Projectile *blob = pipe->projectiles; blob < pipe->projectiles + pipe->projectile_count; blob++) {
        if (!blob->present)
            return blob;
        oldest = blob->age_ticks > oldest->age_ticks ? blob : oldest;
    }
    if (pipe->projectile_count < pipe->projectile_capacity)
        return &pipe->projectiles[pipe->projectile_count++];
    int journeys = oldest->age_ticks / (game->capacity.pipe_blobs.needed * BLOB_INTERVAL_TICKS);
    return journeys > game->world.opening_count ? oldest : NULL;
}

static void pour(const Game *game, Entity *pipe, const EntityDef *def) {
    Projectile *blob = pipe->is_buried ? NULL : find_free_blob(game, pipe);
    if (!blob)
        return;
    Random random = random_seed(game->tick * 4096 + pipe->gel_pipe.seed);
    vec3s facing = vec_normalize(def->facing);
    vec3s scatter = vec_reject(random_direction(&random), facing);
    vec3s start = vec_along(def->at, scatter, BLOB_SCATTER);
    if (!ray_is_clear(&game->world, def->at, vec_along(def->at, scatter, 2 * BLOB_SCATTER),
                      SURFACES_STOP_SHOTS, 0))
        start = def->at;
    *blob = projectile_at(start, vec_along(vec_scale(facing, def->speed), scatter, BLOB_SCATTER),
                          entity_id(game, pipe));
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    int splats = 0;
    for (Projectile *blob = entity->projectiles; blob < entity->projectiles + entity->projectile_count;
         blob++)
        if (blob->present)
            splats += advance_blob(game, &entity->gel_pipe, (Gel)def->gel, blob, splats < REPORTED_SPLATS);
    entity->gel_pipe.wait_ticks -= entity->gel_pipe.wait_ticks > 0;
    if (entity->active && entity->gel_pipe.wait_ticks == 0) {
        entity->gel_pipe.wait_ticks = float_round(TICKS_PER_SECOND / def->rate);
        pour(game, entity, def);
    }
}

static void serialize(Serializer *serializer, Entity *entity) {
    GelPipeState *pipe = &entity->gel_pipe;
    serialize_entity(serializer, entity,
                     (EntitySlots){.ticks = {&pipe->wait_ticks},
                                   .amount = &pipe->puddle_radius,
                                   .max_amount = 2 * PUDDLE_RADIUS});
    serialize_projectiles(serializer, entity, &pipe->puddle, PIPE_BASE_BLOBS);
}

const EntityClass gel_pipe_class = {.spawn = spawn, .post_physics = post_physics, .serialize = serialize};

static void paint_entity_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)arena;
    (void)entity;
    paint_box(&game->paint, def->box, (Gel)def->gel);
    panels_coat_in_box(game, def->box, (Gel)def->gel);
}

const EntityClass paint_class = {.spawn = paint_entity_spawn};
