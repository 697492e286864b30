#include "replay/soak/energy.h"

#include "game/tuning.h"
#include "game/water/buoyancy.h"
#include "game/water/jet.h"
#include "game/water/tuning.h"
#include "physics/dynamics/step_context.h"
#include "physics/portal/carrier.h"
#include "physics/tuning.h"

/* A player who comes this near to a dynamic body may have pushed it. */
#define ACTING_DISTANCE 0.1f

/* A body that only rests on something sinks in less than this. */
#define RESTING_DEPTH 0.002f

/* How far gravity bends a path within a tick. */
#define PATH_BEND (GRAVITY * TICK_SECONDS * TICK_SECONDS / 2)

/* The share of its kinetic energy that rounding may add to a body in a tick. */
#define ROUNDING_SHARE 1e-5f

/* A body that leaves no faster than this over the least exit speed may have been given it. */
#define THROWN_TOLERANCE 0.5f

static float specific_energy(const Body *body) {
    return body_kinetic_energy(body) / body->mass;
}

static void record_state(EnergyAccount *account, const Body *body) {
    account->present = body->present;
    account->position = body->position;
    account->velocity = body->velocity;
    account->kinetic = specific_energy(body);
    account->crossings = body->crossings;
}

EnergyLedger energy_start(Arena *arena, const Game *game) {
    EnergyLedger ledger = {ARENA_NEW(arena, EnergyAccount, game->world.body_count)};
    ledger.carriers = ARENA_NEW(arena, Twist, game->world.body_count);
    for (BodyId id = 0; id < game->world.body_count; id++)
        record_state(&ledger.accounts[id], &game->world.bodies[id]);
    return ledger;
}

static bool has_event(const Game *game, EventType type, EntityId subject) {
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        if (event->type == type && (subject == ENTITY_NONE || event->subject == subject))
            return true;
    return false;
}

static bool is_within(const World *world, BodyId id, Aabb reach) {
    for (const Collider *own = world->colliders; own < world->colliders + world->collider_count; own++)
        if (own->body == id && aabb_overlaps(&reach, &own->aabb))
            return true;
    return false;
}

/* Lists the space round each place where a player is, or may get to in a tick. */
static void note_players(EnergyLedger *ledger, const World *world) {
    for (const Collider *place = world->colliders; place < world->colliders + world->collider_count;
         place++) {
        const Body *body = &world->bodies[place->body];
        if (body->type == BODY_CHARACTER)
            ledger->reaches[ledger->reach_count++] =
                aabb_expand(place->aabb, ACTING_DISTANCE + vec_length(body->velocity) * TICK_SECONDS);
    }
}

/* A player who brushes an opening has an image at its partner, if only for part of a tick. */
static bool is_near_a_player(const EnergyLedger *ledger, const World *world, BodyId id) {
    for (const Aabb *reach = ledger->reaches; reach < ledger->reaches + ledger->reach_count; reach++) {
        if (is_within(world, id, *reach))
            return true;
        for (const Opening *entry = world->openings; entry < world->openings + world->opening_count; entry++)
            if (opening_is_linked(entry) && aabb_overlaps(reach, &entry->aabb) &&
                is_within(world, id, aabb_expand(world->openings[entry->partner].aabb, PLAYER_HEIGHT / 2)))
                return true;
    }
    return false;
}

/* A platform or a moving bridge hands its own velocity to what rides on it. */
static bool rides_a_platform(const World *world, const Body *body) {
    for (const Body *other = world->bodies; other < world->bodies + world->body_count; other++)
        if (body_is_moved(other) &&
            vec_distance(other->is_swung ? other->velocity : other->motor_velocity, body->velocity) == 0)
            return true;
    return false;
}

/* The funnel above a floor portal steers a fall sideways, with a limited force. */
static bool is_funnelled(const EnergyAccount *account, const Body *body) {
    vec3s change = vec_sub(body->velocity, account->velocity);
    return body->velocity.y < 0 && fabsf(change.y) < 1e-4f &&
           vec_length(change) < FUNNEL_ACCELERATION * TICK_SECONDS * 1.01f;
}

/* The most kinetic energy that water can have given a body since the last step. */
static float water_credit(const EnergyAccount *account, const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    if (game->water.basin_count == 0)
        return 0;
    const float turn = buoyancy_wet_share(game, id) * RIGHTING_ACCELERATION * TICK_SECONDS;
    float credit = body->inertia / body->mass * turn * (vec_length(body->angular_velocity) + turn), push = 0;
    for (const Flow *flow = game->water.flows; flow < game->water.flows + game->world.opening_count; flow++)
        push += jet_holds_body(game, &flow->jet, id, &(vec3s){{0}}) ? JET_PUSH * TICK_SECONDS : 0;
    /* Water spoils the pattern by which is_funnelled knows the funnel, so that gets its credit here. */
    if (account->velocity.y < 0 && (push > 0 || (turn > 0 && account->gravity == GRAVITY)))
        push += FUNNEL_ACCELERATION * TICK_SECONDS;
    return credit + push * (vec_length(account->velocity) + push / 2);
}

/* The body's own buoyancy is believed only as far as its depth in the water allows. */
static float gravity_in_water(const Game *game, BodyId id) {
    const Body *body = &game->world.bodies[id];
    if (body->weightless || body->buoyancy == 0)
        return body->weightless ? 0 : GRAVITY;
    return GRAVITY *
           (1 - float_min(body->buoyancy, FLOATING_LIFT * buoyancy_wet_share(game, id) + WAKING_LIFT));
}

/* Between two steps only the rules of play may change a body's velocity, and nothing may lift it. */
static void charge_between_steps(EnergyAccount *account, const Body *body, bool has_cause, float credit) {
    account->gain += GRAVITY * (body->position.y - account->position.y);
    account->gain += has_cause ? 0 : float_max(specific_energy(body) - account->kinetic - credit, 0);
}

void energy_before_tick(EnergyLedger *ledger, const Game *game) {
    const World *world = &game->world;
    ledger->reach_count = 0;
    note_players(ledger, world);
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        EnergyAccount *account = &ledger->accounts[id];
        if (body->type == BODY_DYNAMIC && body->present && account->present &&
            !has_event(game, EVENT_SPAWNED, body->entity))
            charge_between_steps(account, body,
                                 game->entities[body->entity].guided ||
                                     has_event(game, EVENT_BOUNCED, body->entity) ||
                                     has_event(game, EVENT_PELLET_BOUNCED, ENTITY_NONE),
                                 0);
        else
            account->gain = 0;
        record_state(account, body);
        ledger->carriers[id] = body_twist(body);
    }
    for (const Player *player = game->players; player < game->players + game->player_count; player++) {
        EnergyAccount *account = &ledger->accounts[player->body];
        account->was_airborne = !player->grounded && player->swimming != SWIMMING_CLIMBING;
        account->velocity = vec_add(account->velocity, player->ground_velocity);
    }
}

/* The squared speed that an exit may add to a body that arrives at `speed` along its facing. */
static float exit_credit(float least, float speed) {
    return float_max(least * least - speed * speed, 0);
}

/* A player moves before the carriers are given their velocities for the tick. */
static Twist twist_before_tick(const EnergyLedger *ledger, const Opening *opening) {
    return opening_is_carried(opening) ? ledger->carriers[opening->carrier]
                                       : twist_at_rest(opening->pose.origin);
}

/* A player is moved by its own legs, so only the speed at a crossing is judged: the change within that tick
 * is at most what gravity and steering give. */
static Fault check_player(const EnergyLedger *ledger, const Game *game, const Player *player,
                          InvariantCoverage *coverage) {
    const EnergyAccount *account = &ledger->accounts[player->body];
    const Body *body = &game->world.bodies[player->body];
    if (body->crossed == OPENING_NONE)
        return NO_FAULT;
    bool is_thrown = player->in_tractor || player->swimming == SWIMMING_CLIMBING ||
                     has_event(game, EVENT_JUMPED, body->entity) ||
                     has_event(game, EVENT_BOUNCED, body->entity) || !account->was_airborne ||
                     vec_length_squared(player->ground_velocity) > 0;
    if (!coverage_count(coverage, INVARIANT_CROSSING_ENERGY,
                        !is_thrown && body->crossings == account->crossings + 1))
        return NO_FAULT;
    const Opening *entry = &game->world.openings[body->crossed];
    /* Both velocities are taken relative to their openings. Where those turn, the point of crossing matters,
     * and is known only to within the player's height. */
    const Twist near = twist_before_tick(ledger, entry),
                far = twist_before_tick(ledger, &game->world.openings[entry->partner]);
    const vec3s before = vec_sub(account->velocity, twist_velocity_at(&near, account->position)),
                after = vec_sub(body->velocity, twist_velocity_at(&far, body->position));
    float slack = (GRAVITY + BOBBING_ACCELERATION) * TICK_SECONDS +
                  (vec_length(near.angular) + vec_length(far.angular)) * PLAYER_HEIGHT / 2,
          speed = vec_length(before) + slack;
    /* What the player strikes may stand still, and then takes them down to the opening's speed. */
    if (body->impact_speed > 0)
        speed += vec_distance(before, account->velocity) + vec_distance(after, body->velocity);
    float least = opening_min_exit_speed(&game->world.openings[entry->partner], body->half_extents,
                                         PLAYER_MIN_EXIT_SPEED);
    float entering =
        body->impact_speed > 0 ? 0 : float_max(-vec_dot(before, opening_facing(entry)) - slack, 0);
    float gain = (vec_length_squared(after) - speed * speed - exit_credit(least + slack, entering)) / 2;
    return gain > INVARIANT_MAX_ENERGY_GAIN ? (Fault){FAULT_ENERGY, body->entity, gain} : NO_FAULT;
}

Fault energy_before_step(EnergyLedger *ledger, const Game *game, InvariantCoverage *coverage) {
    const World *world = &game->world;
    note_players(ledger, world);
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        EnergyAccount *account = &ledger->accounts[id];
        if (body->type != BODY_DYNAMIC)
            continue;
        if (body->present && account->present)
            charge_between_steps(account, body,
                                 body->weightless || vec_distance(body->velocity, account->velocity) == 0 ||
                                     is_funnelled(account, body) || rides_a_platform(world, body) ||
                                     is_near_a_player(ledger, world, id),
                                 water_credit(account, game, id));
        account->gravity = gravity_in_water(game, id);
        account->was_worked_on = body->eject_count > 0;
        record_state(account, body);
    }
    for (const Player *player = game->players; player < game->players + game->player_count; player++) {
        Fault fault = check_player(ledger, game, player, coverage);
        if (fault.kind != FAULT_NONE)
            return fault;
    }
    return NO_FAULT;
}

static EnergyAccount *island_of(EnergyAccount *accounts, BodyId id) {
    while (accounts[id].root != id)
        id = accounts[id].root = accounts[accounts[id].root].root;
    return &accounts[id];
}

static bool has_moved(const EnergyAccount *account, const Body *body) {
    return body->type == BODY_DYNAMIC && body->present &&
           (!body->asleep || vec_distance(body->position, account->position) > 0);
}

/* A platform's motor does work through a contact. So do a flap and a player, which move between steps and
 * leave the contact to push the body out of them. Near its hinge, a flap moves by less than a resting
 * contact's depth, so it is known by its turning. A carrier's work is known, and is credited instead. */
static bool does_work(const World *world, const Contact *contact) {
    const Body *other = contact_other_body(world, contact);
    if (other->is_carrier || other->is_swung)
        return false;
    bool turns = other->type == BODY_KINEMATIC && body_has_turned(other);
    return body_is_driven(other) || turns ||
           (other->type != BODY_DYNAMIC && contact_depth(contact) > RESTING_DEPTH);
}

/* A contact that the solver left out of its list would show as a gain, so the list can be trusted. */
static void find_islands(EnergyAccount *accounts, const World *world) {
    const StepContext *step = world->step;
    for (BodyId id = 0; id < world->body_count; id++) {
        EnergyAccount *account = &accounts[id];
        account->root = id;
        account->island_mass = 0;
        account->is_pressed = account->is_overlapped = account->is_driven = false;
        account->island_gain = account->island_work = 0;
    }
    const Contact *end = step->contacts + step->contact_count;
    for (const Contact *contact = step->contacts; contact < end; contact++)
        if (contact->pressed && contact->side_count == 2 &&
            world->bodies[contact->sides[1].body].type == BODY_DYNAMIC)
            island_of(accounts, contact->sides[1].body)->root =
                island_of(accounts, contact->sides[0].body)->root;
    for (const Contact *contact = step->contacts; contact < end; contact++) {
        EnergyAccount *island = island_of(accounts, contact->sides[0].body);
        island->is_pressed |= contact->pressed;
        island->is_overlapped |= contact_depth(contact) > RESTING_DEPTH;
        island->is_driven |= contact->pressed && does_work(world, contact);
        island->island_work += contact->drift ? contact->drift->work : 0;
    }
}

/* How much higher a crossing put a body that went from `start` to `end`. The point of crossing is known only
 * as well as a straight line fits the path, so of the points that it may be, the one that explains most
 * counts. */
static float crossing_lift(const Opening *entry, vec3s start, vec3s end) {
    vec3s way = vec_sub(transform_apply_inverse(&entry->through, end), start);
    float height = plane_distance(opening_plane(entry), start), lift = -FLOAT_HUGE;
    for (int side = -1; side <= 1; side += 2) {
        float closing = float_max((float)side * PATH_BEND - vec_dot(way, opening_facing(entry)), FLOAT_TINY);
        vec3s gate = vec_along(start, way, float_clamp(height / closing, 0, 1));
        lift = float_max(lift, transform_apply(&entry->through, gate).y - gate.y);
    }
    return lift;
}

/* What a moving link adds to the energy of a body that it has left with the velocity v. With a drift d, that
 * is v.d - d.d / 2, and likewise for the spin. The least exit speed, and the gravity of the rest of the step,
 * change v after that by a known amount at the most, which the entry's speed multiplies. */
static float drift_credit(const EnergyAccount *account, const World *world, const Body *body,
                          const Opening *entry, float least) {
    const Opening *exit = &world->openings[entry->partner];
    const vec3s gate =
        vec_along(body->position, opening_facing(exit), -plane_distance(opening_plane(exit), body->position));
    const Twist near = opening_twist(world, entry), far = opening_twist(world, exit);
    const vec3s entry_velocity =
        basis_apply(&entry->through.basis, twist_velocity_at(&near, transform_apply(&exit->through, gate)));
    const vec3s exit_velocity = twist_velocity_at(&far, gate),
                drift = vec_flush(vec_sub(exit_velocity, entry_velocity));
    const vec3s spin = vec_flush(vec_sub(far.angular, basis_apply(&entry->through.basis, near.angular)));
    const bool is_thrown =
        vec_dot(vec_sub(body->velocity, exit_velocity), opening_facing(exit)) < least + THROWN_TOLERANCE;
    const float speed = vec_length(body->velocity) + vec_length(drift);
    /* A contact before the crossing, or a push after it, leaves only one of the two velocities a true guide.
     */
    const vec3s expected = vec_add(basis_apply(&entry->through.basis, account->velocity), drift);
    return float_max(vec_dot(body->velocity, drift), vec_dot(expected, drift)) -
           vec_length_squared(drift) / 2 +
           (vec_dot(body->angular_velocity, spin) - vec_length_squared(spin) / 2) * body->inertia /
               body->mass +
           (is_thrown ? least * float_max(vec_dot(entry_velocity, opening_facing(exit)), 0) : 0) +
           2 * GRAVITY * TICK_SECONDS * (vec_length(entry_velocity) + vec_length(exit_velocity)) +
           (vec_length(near.angular) + vec_length(far.angular)) * TICK_SECONDS * speed * speed;
}

/* At an opening's plane the far side's gravity bears up to all of a body's weight, and a carrier lifts that
 * too. */
static float blend_credit(const EnergyAccount *account, const World *world, const Body *body) {
    const Collider *collider = &world->colliders[body - world->bodies];
    float lift = 0;
    for (int i = 0; i < collider->touched_count; i++) {
        const Opening *opening = &world->openings[collider->touched[i]];
        const Transform before = opening_previous_pose(world, opening);
        if (fabsf(transform_apply_inverse(&before, account->position).z) < GRAVITY_BLEND_DISTANCE)
            lift += vec_length(opening_displacement_of(world, opening, account->position));
    }
    return account->gravity * lift;
}

/* The rise in a body's energy over the step. Height counts along its path: up to the entry, and on from the
 * exit. */
static float step_gain(const EnergyAccount *account, const World *world, const Body *body,
                       const EnergyAccount *island) {
    float kinetic = specific_energy(body), rise = body->position.y - account->position.y;
    float gain = kinetic - account->kinetic - ROUNDING_SHARE * kinetic;
    if (body->crossings != account->crossings) {
        const Opening *entry = &world->openings[body->crossed];
        rise -= crossing_lift(
            entry, vec_add(account->position, opening_displacement_of(world, entry, account->position)),
            body->position);
        const vec3s velocity =
            vec_sub(account->velocity, opening_velocity_at(world, entry, account->position));
        float entering = -vec_dot(velocity, opening_facing(entry)) - GRAVITY * TICK_SECONDS;
        float least =
            opening_min_exit_speed(&world->openings[entry->partner], body->half_extents, BODY_MIN_EXIT_SPEED);
        gain -= exit_credit(least, island->is_pressed ? 0 : float_max(entering, 0)) / 2;
        gain -= link_is_moving(world, entry) ? drift_credit(account, world, body, entry, least) : 0;
    }
    gain -= blend_credit(account, world, body);
    /* Bodies must be lifted out of an overlap, but must not be thrown out. */
    const float potential = account->gravity * rise;
    return gain + (island->is_overlapped ? float_min(potential, 0) : potential);
}

Fault energy_after_step(EnergyLedger *ledger, const Game *game, InvariantCoverage *coverage) {
    const World *world = &game->world;
    EnergyAccount *accounts = ledger->accounts;
    find_islands(accounts, world);
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        if (!has_moved(&accounts[id], body))
            continue;
        EnergyAccount *island = island_of(accounts, id);
        island->island_mass += body->mass;
        island->is_driven |= accounts[id].was_worked_on || body->crossings > accounts[id].crossings + 1;
        island->island_gain +=
            body->mass * (accounts[id].gain + step_gain(&accounts[id], world, body, island));
    }
    Fault fault = NO_FAULT;
    for (BodyId id = 0; id < world->body_count; id++) {
        const Body *body = &world->bodies[id];
        EnergyAccount *account = &accounts[id];
        if (has_moved(account, body)) {
            const EnergyAccount *island = island_of(accounts, id);
            if (body->crossings != account->crossings)
                coverage_count(coverage, INVARIANT_CROSSING_ENERGY, !island->is_driven);
            bool is_armed = coverage_count(coverage, INVARIANT_ENERGY, !island->is_driven);
            /* Work on a carrier may come from contacts that spring back, so it is not charged. */
            const float gain = island->island_gain - float_max(island->island_work, 0);
            account->gain = is_armed ? float_flush(float_max(gain / island->island_mass, 0)) : 0;
            if (account->gain > INVARIANT_MAX_ENERGY_GAIN)
                fault = (Fault){FAULT_ENERGY, body->entity, account->gain};
        }
        record_state(account, body);
    }
    return fault;
}
