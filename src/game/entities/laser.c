#include "game/entities/kinds.h"

#include "game/beam.h"
#include "game/events.h"
#include "game/movement.h"
#include "game/player.h"
#include "game/tuning.h"

/* Returns whether a catcher has ended the beam in this piece. */
static bool light_receivers(Game *game, BeamPiece *piece) {
    vec3s direction = beam_piece_direction(piece);
    EntityId caught = ENTITY_NONE;
    FOR_EACH_ENTITY (game, id, ENTITY_CATCHER) {
        const EntityDef *def = &game->level->entities[id];
        vec3s nearest = segment_nearest(piece->from, piece->to, def->at);
        if (vec_dot(direction, def->facing) < 0 && vec_distance(nearest, def->at) <= CATCHER_RADIUS) {
            piece->to = nearest;
            caught = id;
        }
    }
    FOR_EACH_ENTITY (game, id, ENTITY_RELAY) {
        vec3s at = game->level->entities[id].at;
        if (vec_distance(segment_nearest(piece->from, piece->to, at), at) <= CATCHER_RADIUS)
            game->entities[id].is_lit = true;
    }
    if (caught != ENTITY_NONE)
        game->entities[caught].is_lit = true;
    return caught != ENTITY_NONE;
}

/* Goes from prism to prism. It ends at one that it has been through, where it would only repeat itself. */
static void trace(Game *game, Beam *beam, const EntityDef *def) {
    BodyId prisms[BEAM_MAX_PIECES];
    Transform pose = entity_pose(def);
    Ray ray = {
        def->at, pose.basis.axis[AXIS_FACING], BEAM_RANGE, SURFACES_STOP_SIGHT, 1U << BODY_LOOSE, BODY_NONE,
        0};
    for (int turns = 0; beam->count < BEAM_MAX_PIECES; turns++) {
        RayPath path;
        int first = beam->count;
        beam_extend(&game->world, beam, BEAM_MAX_PIECES, &ray, pose.basis.axis[AXIS_UP], &path);
        for (int i = first; i < beam->count; i++) {
            if (light_receivers(game, &beam->pieces[i])) {
                beam->count = i + 1;
                beam->hit = false;
                return;
            }
        }
        if (path.body == BODY_NONE)
            return;
        const Body *body = &game->world.bodies[path.body];
        if (game->level->entities[body->entity].type == ENTITY_TURRET)
            game->entities[body->entity].is_lit = true;
        for (int i = 0; i < turns; i++)
            if (prisms[i] == path.body)
                return;
        if (game->level->entities[body->entity].type != ENTITY_PRISM)
            return;
        prisms[turns] = ray.ignored = path.body;
        pose = body_pose(body);
        ray.from = body->position;
        ray.direction = vec_negate(pose.basis.axis[AXIS_FACING]);
        /* A prism that rests or is held a hair off level still sends its beam level. */
        if (fabsf(ray.direction.y) < PRISM_LEVEL_SINE)
            ray.direction = vec_normalize(vec_level(ray.direction));
    }
}

static void push_aside(Game *game, Player *player, const BeamPiece *piece) {
    Body *body = body_of_player(game, player);
    Bounds box = bounds_around(body->position, body->half);
    if (bounds_entry(&box, piece->from, vec_sub(piece->to, piece->from)) > 1)
        return;
    vec3s along = vec_normalize(vec_level(vec_sub(piece->to, piece->from)));
    vec3s aside = vec_normalize(vec_reject(vec_level(vec_sub(body->position, piece->from)), along));
    if (vec_length_squared(aside) == 0)
        aside = vec_length_squared(along) > 0 ? vec(-along.z, 0, along.x) : VEC_NORTH;
    float closing = -vec_dot(body->velocity, aside);
    if (closing > IMPACT_LEAST_SPEED)
        game_report_body(game, EVENT_WOUNDED, player->body, closing);
    /* A run or a fling carries through. */
    if (closing > LASER_PUSH_SPEED)
        return;
    body->velocity = vec_flush(vec_along(body->velocity, aside, float_max(closing, 0)));
    movement_shove(game, player, vec_scale(aside, LASER_PUSH_SPEED * TICK_SECONDS), BODY_NONE);
    world_refresh_body(&game->world, player->body);
}

static void drive(Game *game, Entity *entity, const EntityDef *def) {
    (void)def;
    for (int player = 0; player < game->player_count; player++)
        for (int i = 0; i < entity->beam->count; i++)
            push_aside(game, &game->players[player], &entity->beam->pieces[i]);
}

static void update(Game *game, Entity *entity, const EntityDef *def) {
    entity->beam->count = 0;
    if (entity->active)
        trace(game, entity->beam, def);
}

const EntityKind laser_kind = {.has_beam = true, .follows = ENTITY_PORTAL, .drive = drive, .update = update};
