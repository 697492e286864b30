#include "game/player/riding.h"

#include "physics/portal/carrier.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

/* The link through which the player's image stands on its ground, if that moves; otherwise NULL. */
static const Opening *link_to_ground(const World *world, const Player *player) {
    const Opening *entry =
        player->ground_entry == OPENING_NONE ? NULL : &world->openings[player->ground_entry];
    return player->grounded && entry && opening_is_linked(entry) && link_is_carried(world, entry) ? entry
                                                                                                  : NULL;
}

static vec3s ground_displacement(const World *world, const Player *player, vec3s slide) {
    const Body *body = &world->bodies[player->body];
    const Body *ground = body->ground == BODY_NONE ? NULL : &world->bodies[body->ground];
    const Opening *entry = link_to_ground(world, player);
    const Transform earlier = entry ? link_previous_transform(world, entry) : TRANSFORM_IDENTITY;
    const vec3s foot = collider_support(&world->colliders[player->body], vec_negate(player->ground_normal));
    if (ground && ground->type == BODY_KINEMATIC && body_has_turned(ground))
        slide = basis_apply_inverse(&player->ground_rotation,
                                    body_displacement_of(ground, transform_apply(&earlier, foot)));
    if (!entry || !link_is_moving(world, entry))
        return slide;
    /* The image stays where it stood, so the link's drift moves the player. */
    const vec3s image = transform_apply(&earlier, body->position);
    return vec_add(slide, vec_sub(transform_apply_inverse(&entry->through, image), body->position));
}

/* A player in two openings cannot be fixed to one if that takes their centre through the other, or a face. */
static bool can_be_taken(const World *world, vec3s centre, vec3s motion) {
    return !level_raycast(world->level, centre, motion, SURFACES_STOP_BODIES).face &&
           carriers_first_crossing(world, &centre, &motion).opening == OPENING_NONE;
}

/* A moving opening that the player is in, or gets into on the way by `offset`; or NULL. */
static const Opening *find_moving_opening(const World *world, BodyId player, vec3s offset) {
    const Body *body = &world->bodies[player];
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening) || !opening_is_carried(opening))
            continue;
        const vec3s carried = opening_displacement_of(world, opening, body->position);
        const Aabb near = aabb_expand(opening->aabb, PLAYER_HEIGHT + vec_distance(offset, carried));
        if (vec_length_squared(carried) == 0 || !aabb_contains(&near, body->position))
            continue;
        Body shape = *body;
        shape.position = vec_add(body->position, carried);
        const Collider probe =
            collider_of_body(world, &shape, player, vec_flush(vec_sub(offset, carried)), SWEEP_SKIN);
        if (collider_touches(&probe, id) && can_be_taken(world, body->position, carried))
            return opening;
    }
    return NULL;
}

Ride riding_follow_carriers(Game *game, Player *player, Ride ride) {
    const World *world = &game->world;
    Body *body = body_of_player(game, player);
    ride.offset = ground_displacement(world, player, ride.offset);
    /* The rest of a move that went through a moving link was made relative to the exit. */
    if (body->crossed != OPENING_NONE && link_is_moving(world, &world->openings[body->crossed]))
        ride.offset = opening_displacement_of(world, &world->openings[world->openings[body->crossed].partner],
                                              body->position);
    const Opening *opening = find_moving_opening(world, player->body, ride.offset);
    if (opening) {
        const vec3s carried = opening_displacement_of(world, opening, body->position);
        body->position = vec_flush(vec_add(body->position, carried));
        ride.offset = vec_flush(vec_sub(ride.offset, carried));
        /* A loose body does not hold up the carrier. The solver pushes it out of the player's way. */
        const BodyId blocker = sweep_player(world, player->body, body->position, ride.offset, BODY_NONE).body;
        const bool is_loose =
            blocker != BODY_NONE && blocker != body->ground && world->bodies[blocker].type == BODY_DYNAMIC;
        ride.ignored = is_loose ? blocker : BODY_NONE;
    }
    ride.offset = vec_flush(ride.offset);
    return ride;
}
