#include "physics/portal/carrier.h"

#include "physics/portal/carve.h"

Twist link_carry_twist(const World *world, const Opening *entry, Twist twist) {
    const Twist own = opening_twist(world, entry),
                far = opening_twist(world, &world->openings[entry->partner]);
    return twist_along(twist_transform(&entry->through, twist_along(twist, &own, -1)), &far, 1);
}

Twist collider_drift(const World *world, const Collider *collider) {
    Twist twist = twist_at_rest(world->bodies[collider->body].position);
    for (int i = 0; i < collider->link_count; i++)
        twist = link_carry_twist(world, &world->openings[collider->entries[i]], twist);
    return twist;
}

Twist body_intended_twist(const Body *body) {
    return body->is_swung ? body_twist(body) : (Twist){body->position, body->motor_velocity, VEC_ZERO};
}

static Twist add_intended_twist(const World *world, Twist twist, const Opening *opening, float sign) {
    if (!opening_is_carried(opening))
        return twist;
    const Twist carried = body_intended_twist(&world->bodies[opening->carrier]);
    return twist_along(twist, &carried, sign);
}

Twist collider_intended_drift(const World *world, const Collider *collider) {
    Twist twist = twist_at_rest(world->bodies[collider->body].position);
    for (int i = 0; i < collider->link_count; i++) {
        const Opening *entry = &world->openings[collider->entries[i]];
        twist = twist_transform(&entry->through, add_intended_twist(world, twist, entry, -1));
        twist = add_intended_twist(world, twist, &world->openings[entry->partner], 1);
    }
    return twist;
}

Transform opening_previous_pose(const World *world, const Opening *opening) {
    if (!opening_is_carried(opening))
        return opening->pose;
    const Transform carrier = body_previous_pose(&world->bodies[opening->carrier]);
    return transform_compose(&carrier, &opening->mount);
}

Transform link_previous_transform(const World *world, const Opening *entry) {
    if (!link_is_carried(world, entry))
        return entry->through;
    const Transform own = opening_previous_pose(world, entry),
                    far = opening_previous_pose(world, &world->openings[entry->partner]);
    return opening_link_transform(&own, &far);
}

vec3s body_displacement_of(const Body *body, vec3s point) {
    const vec3s slide = vec_sub(body->position, body->previous_position);
    if (!body_has_turned(body))
        return vec_flush(slide);
    const Basis turn =
        quat_to_basis(quat_normalize(quat_compose(body->rotation, quat_inverse(body->previous_rotation))));
    const vec3s arm = vec_flush(vec_sub(point, body->previous_position));
    return vec_flush(vec_add(slide, vec_sub(basis_apply(&turn, arm), arm)));
}

Crossing carriers_first_crossing(const World *world, vec3s *from, vec3s *motion) {
    Crossing crossing = {OPENING_NONE, 1};
    vec3s shift = VEC_ZERO;
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening))
            continue;
        const vec3s carried = opening_displacement_of(world, opening, *from);
        float fraction;
        if (opening_is_crossed(opening, vec_add(*from, carried), vec_flush(vec_sub(*motion, carried)),
                               &fraction) &&
            fraction < crossing.fraction) {
            crossing = (Crossing){id, fraction};
            shift = carried;
        }
    }
    *from = vec_add(*from, shift);
    *motion = vec_flush(vec_sub(*motion, shift));
    return crossing;
}

vec3s carrier_motion_at(const World *world, BodyId carrier, vec3s point) {
    if (!world->is_sweeping || carrier == BODY_NONE)
        return VEC_ZERO;
    const Body *body = &world->bodies[carrier];
    const Twist twist = body_twist(body);
    return vec_flush(vec_scale(body_is_driven(body) ? body->motor_velocity : twist_velocity_at(&twist, point),
                               TICK_SECONDS));
}

float carrier_swing(const World *world, BodyId carrier, const Collider *collider) {
    if (!world->is_sweeping || carrier == BODY_NONE || collider->shape == SHAPE_SPHERE)
        return 0;
    return vec_length(world->bodies[carrier].angular_velocity) * TICK_SECONDS *
           vec_length(collider->half_extents);
}

Collider collider_seen_from(const World *world, const Collider *collider, BodyId carrier) {
    const vec3s passing = vec_negate(carrier_motion_at(world, carrier, collider->pose.origin));
    const float swing = carrier_swing(world, carrier, collider);
    Collider seen = *collider;
    seen.motion = vec_flush(vec_add(seen.motion, passing));
    seen.margin += swing;
    seen.aabb = aabb_expand(aabb_sweep(seen.aabb, passing), swing);
    return seen;
}

BodyId carrier_at(const World *world, const Transform *pose) {
    Polygon face;
    for (BodyId id = 0; id < world->body_count && world->has_carriers; id++)
        if (world->bodies[id].is_carrier && kinematic_face_at(&world->colliders[id], pose, &face))
            return id;
    return BODY_NONE;
}

void carrier_place_openings(World *world, BodyId carrier) {
    Opening *const end = world->openings + world->opening_count;
    for (Opening *opening = world->openings; opening < end; opening++) {
        if (opening->carrier == carrier) {
            opening->pose = transform_compose(&world->colliders[carrier].pose, &opening->mount);
            opening->aabb = opening_bounds(opening);
        }
    }
    /* Each opening's mesh has holes for the others, so all are in place before any is carved. */
    for (Opening *opening = world->openings; opening < end; opening++) {
        if (opening->carrier != carrier || !opening_is_linked(opening))
            continue;
        Opening *partner = &world->openings[opening->partner];
        opening->through = opening_link_transform(&opening->pose, &partner->pose);
        partner->through = opening_link_transform(&partner->pose, &opening->pose);
        carve_opening(world, opening);
    }
}

void carrier_move_ejects(World *world, BodyId carrier, const Transform *before) {
    FOR_EACH_MOVABLE_BODY (world, id) {
        Body *body = &world->bodies[id];
        for (EjectVolume *eject = body->ejects; eject < body->ejects + body->eject_count; eject++) {
            if (eject->carrier != carrier)
                continue;
            const Transform mount = transform_relative(before, &eject->pose);
            const Transform moved = transform_compose(&world->colliders[carrier].pose, &mount);
            /* Rounding must not skew the basis, tick after tick. */
            eject->pose = (Transform){basis_facing(moved.basis.axis[AXIS_FACING], moved.basis.axis[AXIS_UP]),
                                      moved.origin};
        }
    }
}
