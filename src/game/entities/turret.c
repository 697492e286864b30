/* Turrets: dynamic bodies with a state machine (TurretMode) that watches, warns and fires, also through
 * portals. */
#include "game/entity_class.h"
#include "game/player/carry.h"
#include "game/player/player.h"
#include "game/systems/beam.h"
#include "game/tuning.h"
#include "physics/query/route.h"

#define BLOCKERS (1U << BODY_DYNAMIC | 1U << BODY_CHARACTER)

/* Finding a route to a player is costly, so a turret that sees nobody searches only this often. */
#define GLANCE_TICKS 6

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    entity->beam = beam_create(arena, BEAM_BASE_PIECES);
    cube_class.spawn(game, arena, entity, def);
}

/* Aims `sight` at the chest or head of a player whom the turret can see, and returns that player or -1. */
static int find_player(const Game *game, Ray *sight) {
    for (int aim = 0; aim < 2 * game->player_count; aim++) {
        int player = aim / 2;
        if (!game->players[player].alive)
            continue;
        const Body *body = player_body(game, player);
        vec3s mark = vec_along(body->position, game->players[player].up,
                               aim % 2 ? body->half_extents.y - PLAYER_EYE_BELOW_TOP : 0);
        RouteQuery query = {
            .from = sight->from, .to = mark, .max_length = TURRET_RANGE, .stops = SURFACES_STOP_SIGHT};
        Route route = route_find_ahead(&game->world, &query, sight->direction, TURRET_VIEW_COSINE);
        if (!route.found)
            continue;
        Ray ray = *sight;
        ray.direction = vec_normalize(vec_sub(transform_apply(&route.back, mark), ray.from));
        RayPath path;
        ray_cast(&game->world, &ray, &path);
        if (path.body == game->players[player].body) {
            *sight = ray;
            return player;
        }
    }
    return -1;
}

/* Sight passes glass, and bullets do not. */
static void fire(Game *game, Entity *entity, Ray bullet) {
    bullet.stops = SURFACES_STOP_SHOTS;
    bullet.cache = NULL;
    RayPath path;
    ray_cast(&game->world, &bullet, &path);
    game_emit(game,
              (Event){EVENT_TURRET_FIRED, entity_id(game, entity), ray_path_end(&path), path.normal, 0});
    if (path.body != BODY_NONE && player_with_body(game, path.body) >= 0)
        player_damage(game, player_with_body(game, path.body), entity_id(game, entity));
}

static void watch(Game *game, Entity *entity, const Transform *pose) {
    TurretState *turret = &entity->turret;
    Transform eye = ray_carry(&game->world, pose,
                              vec_scale(pose->basis.axis[AXIS_UP], TURRET_EYE_HEIGHT - TURRET_HEIGHT / 2));
    Ray sight = ray_from_view(&eye, TURRET_RANGE, SURFACES_STOP_SIGHT, BLOCKERS);
    sight.ignored = entity->body;
    sight.cache = entity->beam->ray_caches;
    bool searches = turret->sighted_ticks > 0 ||
                    (game->tick > 0 && (game->tick + (uint32_t)entity->body) % GLANCE_TICKS == 0);
    turret->sighted_ticks = searches && find_player(game, &sight) >= 0 ? turret->sighted_ticks + 1 : 0;
    if (turret->sighted_ticks == 1)
        game_emit_at_body(game, EVENT_TURRET_WARNED, entity->body, 0);
    turret->mode = turret->sighted_ticks == 0                      ? TURRET_WATCHING
                   : turret->sighted_ticks <= TURRET_WARNING_TICKS ? TURRET_WARNING
                                                                   : TURRET_FIRING;
    if (turret->sighted_ticks > TURRET_WARNING_TICKS + TURRET_SHOT_TICKS) {
        turret->sighted_ticks -= TURRET_SHOT_TICKS;
        fire(game, entity, sight);
    }
    RayPath path;
    beam_extend(&game->world, entity->beam, &sight, eye.basis.axis[AXIS_UP], &path);
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)def;
    TurretState *turret = &entity->turret;
    const Body *body = &game->world.bodies[entity->body];
    entity->beam->count = 0;
    turret->heat_ticks = turret->is_lit ? turret->heat_ticks + 1 : int_max(turret->heat_ticks - 1, 0);
    turret->is_lit = false;
    if (body->present && turret->heat_ticks >= TURRET_BURN_TICKS)
        carry_destroy(game, entity->body, EVENT_TURRET_BURNT);
    if (!body->present)
        turret->mode = TURRET_DEAD;
    if (turret->mode == TURRET_DEAD)
        return;
    Transform pose = body_pose(body);
    if (body->held) {
        turret->mode = TURRET_HELD;
        turret->sighted_ticks = 0;
    } else if (pose.basis.axis[AXIS_UP].y < TURRET_UPRIGHT_COSINE) {
        turret->mode = TURRET_DEAD;
        game_emit_at_body(game, EVENT_TURRET_FELL, entity->body, 0);
    } else {
        watch(game, entity, &pose);
    }
}

static void serialize(Serializer *serializer, Entity *entity) {
    TurretState *turret = &entity->turret;
    serialize_entity(serializer, entity,
                     (EntitySlots){.flags[2] = &turret->is_lit,
                                   .ticks = {&turret->sighted_ticks, &turret->heat_ticks},
                                   .choice = &turret->mode,
                                   .max_choice = TURRET_DEAD});
}

const EntityClass turret_class = {.needs = {.bodies = 1, .dynamic_bodies = 1},
                                  .follows = ENTITY_LASER,
                                  .spawn = spawn,
                                  .post_physics = post_physics,
                                  .serialize = serialize};
