#include "game/entities/kinds.h"
#include "game/game.h"

static Hash hash_ints(Hash hash, const int32_t *values, int count) {
    for (int i = 0; i < count; i++)
        hash = hash_word(hash, (uint32_t)values[i]);
    return hash;
}

static Hash hash_floats(Hash hash, const float *values, int count) {
    for (int i = 0; i < count; i++)
        hash = hash_float(hash, values[i]);
    return hash;
}

#define HASH_INTS(hash, ...)                                                                                 \
    hash_ints(hash, (const int32_t[]){__VA_ARGS__}, COUNT_OF(((const int32_t[]){__VA_ARGS__})))
#define HASH_FLOATS(hash, ...)                                                                               \
    hash_floats(hash, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))
#define XYZ(v) (v).x, (v).y, (v).z

static Hash hash_pose(Hash hash, const Transform *pose) {
    return HASH_FLOATS(hash, XYZ(pose->origin), XYZ(pose->basis.axis[AXIS_UP]),
                       XYZ(pose->basis.axis[AXIS_FACING]));
}

static Hash hash_body(Hash hash, const Body *body) {
    hash =
        HASH_INTS(hash, body->present, (int32_t)body->crossings, body->recess_count, body->held,
                  body->ignores, body->ground, body->asleep, body->still_ticks, body->island, body->slippery);
    hash = HASH_FLOATS(hash, XYZ(body->half), XYZ(body->position), XYZ(body->rotation), body->rotation.w,
                       XYZ(body->velocity), XYZ(body->spin));
    for (int i = 0; i < body->recess_count; i++)
        hash = hash_float(hash_pose(hash, &body->recesses[i].pose), body->recesses[i].depth);
    return hash;
}

static Hash hash_player(Hash hash, const Player *player) {
    hash = HASH_INTS(hash, (int32_t)player->gun, player->alive, player->dead_ticks, player->grounded,
                     player->crouched, player->holding, player->strained_ticks, (int32_t)player->last_fired,
                     player->wounds, player->peace_ticks, player->in_tractor, player->bobbing,
                     (int32_t)player->ground_gel);
    return HASH_FLOATS(hash, player->yaw, player->pitch, player->roll, player->tilt, XYZ(player->eye_offset),
                       XYZ(player->ground_velocity));
}

static Hash hash_entity(Hash hash, const Entity *entity) {
    hash = HASH_INTS(hash, entity->active, entity->on, entity->ticks, entity->returning, entity->has_dropped,
                     entity->is_lit, entity->is_spent, entity->is_renewed, entity->reversed, entity->guided,
                     (int32_t)entity->coat, (int32_t)entity->mood, entity->heat_ticks);
    for (int i = 0; i < entity->mote_count; i++) {
        const Mote *mote = &entity->motes[i];
        if (mote->present)
            hash = HASH_FLOATS(HASH_INTS(hash, i, mote->age_ticks), XYZ(mote->position), XYZ(mote->velocity));
    }
    return HASH_FLOATS(hash, entity->travel, XYZ(entity->puddle));
}

Hash game_hash(const Game *game) {
    Hash hash = HASH_INTS(HASH_START, (int32_t)game->tick, game->won, (int32_t)(game->paint.hash >> 32),
                          (int32_t)(uint32_t)game->paint.hash);
    for (int player = 0; player < game->player_count; player++)
        hash = hash_player(hash, &game->players[player]);
    for (OpeningId id = 0; id < PORTAL_COUNT; id++) {
        const Opening *opening = &game->world.openings[id];
        hash = hash_word(hash, opening->placed);
        if (opening->placed)
            hash = HASH_INTS(hash_pose(hash, &opening->pose), game->portals[id].age_ticks,
                             game->portals[id].was_fired);
    }
    for (BodyId id = 0; id < game->world.body_count; id++)
        hash = hash_body(hash, &game->world.bodies[id]);
    for (EntityId id = 0; id < game->level->entity_count; id++)
        if (entity_kind(&game->level->entities[id]) != &scenery_kind)
            hash = hash_entity(hash, &game->entities[id]);
    return hash;
}
