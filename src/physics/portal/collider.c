#include "physics/portal/collider.h"

#include "physics/portal/carrier.h"
#include "physics/tuning.h"

/* A shape must get this far in from the rim to be in the hole, rather than on the wall beside it. */
#define RIM_INSET 0.008f

/* A face that tilts less than this lies flat. */
#define FLAT_SINE 1e-3f

#define PROJECTION_ROUNDS 24

bool collider_touches(const Collider *collider, OpeningId opening) {
    for (int i = 0; i < collider->touched_count; i++)
        if (collider->touched[i] == opening)
            return true;
    return false;
}

/* The support point along a unit vector, as an offset from the centre. A face or edge gives its middle. */
static vec3s support_offset(const Collider *collider, vec3s direction) {
    if (collider->shape == SHAPE_SPHERE)
        return vec_scale(direction, collider->half_extents.x);
    vec3s local = basis_apply_inverse(&collider->pose.basis, direction);
    for (int i = 0; i < 3; i++)
        local.raw[i] =
            fabsf(local.raw[i]) < FLAT_SINE ? 0 : float_sign(local.raw[i]) * collider->half_extents.raw[i];
    return basis_apply(&collider->pose.basis, local);
}

vec3s collider_support(const Collider *collider, vec3s direction) {
    return vec_add(collider->pose.origin, support_offset(collider, direction));
}

/* A shape that is clear of the plane touches the opening if its swept outline gets into the touch volume.
 * A shape that reaches behind the plane may be beside a pillar instead. It is convex, so it cuts the plane
 * either within the rim or outside it, and one point of the cut tells which. */
static bool reaches_into(const Collider *collider, const Opening *opening) {
    Plane plane = opening_plane(opening);
    if (collider_depth_behind(collider, plane) > RIM_INSET) {
        vec3s way = support_offset(collider, vec_negate(plane.normal));
        float share = plane_distance(plane, collider->pose.origin) / -vec_dot(way, plane.normal);
        vec3s cut = transform_apply_inverse(&opening->pose, vec_along(collider->pose.origin, way, share));
        return fabsf(cut.x) < opening->half_width + GRAZE_DEPTH &&
               fabsf(cut.y) < opening->half_height + GRAZE_DEPTH;
    }
    vec3s centre = transform_apply_inverse(&opening->pose, collider->pose.origin), reach;
    for (int i = 0; i < 3; i++)
        reach.raw[i] = collider_extent(collider, opening->pose.basis.axis[i]);
    reach = vec_add(reach, vec(-RIM_INSET, -RIM_INSET, collider->margin));
    Aabb swept =
        aabb_sweep(aabb_around(centre, reach), basis_apply_inverse(&opening->pose.basis, collider->motion));
    Aabb touch = opening_touch_volume(opening);
    return aabb_overlaps(&swept, &touch);
}

/* Whether `opening` lies wholly behind the wall of `other`. */
static bool is_hidden_by(const Opening *opening, const Opening *other) {
    vec3s facing = opening_facing(other);
    vec3s lean = vec_abs(basis_apply_inverse(&opening->pose.basis, facing));
    float height = plane_distance(opening_plane(other), opening->pose.origin);
    bool same_wall = vec_dot(opening_facing(opening), facing) > 0.9999f && fabsf(height) < RIM_INSET;
    return !same_wall && height + lean.x * opening->half_width + lean.y * opening->half_height < RIM_INSET;
}

/* Adds an opening to those touched, unless only the hidden part of the shape reaches it, as it may in the
 * room behind a thin wall. */
static void add_touched(const World *world, Collider *collider, OpeningId id) {
    const Opening *opening = &world->openings[id];
    for (int i = collider->touched_count - 1; i >= 0; i--) {
        const Opening *known = &world->openings[collider->touched[i]];
        bool hidden = is_hidden_by(opening, known), hides = is_hidden_by(known, opening);
        if (hidden && hides)
            hides = collider_depth_behind(collider, opening_plane(opening)) >
                    collider_depth_behind(collider, opening_plane(known));
        if (hides && collider->touched[i] != collider->exit)
            collider->touched[i] = collider->touched[--collider->touched_count];
        else if (hidden || hides)
            return;
    }
    if (collider->touched_count < MAX_TOUCHED_OPENINGS)
        collider->touched[collider->touched_count++] = id;
}

bool body_passes_openings(const World *world, const Body *body) {
    for (int i = 0; i < body->ignored_count; i++) {
        const Body *other = &world->bodies[body->ignored[i]];
        if (other->type == BODY_KINEMATIC && !other->is_bridge)
            return false;
    }
    return body->type != BODY_KINEMATIC && body->eject_count == 0;
}

/* The collider's expected motion relative to an opening. */
static vec3s motion_against(const World *world, const Collider *collider, const Opening *opening) {
    if (!opening_is_carried(opening))
        return collider->motion;
    return vec_sub(collider->motion, carrier_motion_at(world, opening->carrier, collider->pose.origin));
}

/* Whether the part of an image that is in front of its exit stays clear of another opening's plane. That part
 * has a positive height a over the exit, so for any weight w its depth behind the plane is at most that depth
 * plus w a. The whole shape bounds this sum, which is the dual of a small linear program. */
static bool only_hidden_part_reaches(const World *world, const Collider *image, const Opening *opening) {
    static const float WEIGHTS[] = {0.5f, 1, 2, 4};
    const Plane wall = opening_plane(&world->openings[image->exit]), plane = opening_plane(opening);
    const vec3s emerging = motion_against(world, image, &world->openings[image->exit]);
    const vec3s slip = vec_sub(emerging, motion_against(world, image, opening));
    for (int i = 0; i < COUNT_OF(WEIGHTS); i++) {
        vec3s way = vec_flush(vec_sub(vec_scale(wall.normal, WEIGHTS[i]), plane.normal));
        float sum = WEIGHTS[i] * plane_distance(wall, image->pose.origin) -
                    plane_distance(plane, image->pose.origin) +
                    vec_length(way) * (collider_extent(image, vec_normalize(way)) + image->margin) +
                    float_max(vec_dot(way, emerging) + vec_dot(plane.normal, slip), 0);
        if (sum < -OPENING_TOUCH_DEPTH)
            return true;
    }
    return false;
}

static bool touches(const World *world, const Collider *collider, const Opening *opening) {
    return aabb_overlaps(&collider->aabb, &opening->aabb) && world_is_passable(world, opening) &&
           plane_distance(opening_plane(opening), collider->pose.origin) >= -OPENING_PLANE_TOLERANCE &&
           reaches_into(collider, opening);
}

static bool touches_carried(const World *world, const Collider *collider, const Opening *opening) {
    const Collider seen = collider_seen_from(world, collider, opening->carrier);
    return touches(world, &seen, opening);
}

static void find_touched_openings(const World *world, const Body *body, Collider *collider) {
    Aabb still = collider->shape == SHAPE_SPHERE ? aabb_around(collider->pose.origin, collider->half_extents)
                                                 : aabb_of_box(&collider->pose, collider->half_extents);
    collider->aabb = aabb_expand(aabb_sweep(still, collider->motion), collider->margin);
    if (!body_passes_openings(world, body))
        return;
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (id != collider->exit && opening_is_linked(opening) &&
            (world->is_sweeping && opening_is_carried(opening) ? touches_carried(world, collider, opening)
                                                               : touches(world, collider, opening)) &&
            (collider->exit == OPENING_NONE || !only_hidden_part_reaches(world, collider, opening)))
            add_touched(world, collider, id);
    }
}

Collider collider_of_body(const World *world, const Body *body, BodyId id, vec3s motion, float margin) {
    Collider collider = {.body = id,
                         .shape = body->shape,
                         .half_extents = body->half_extents,
                         .pose = body_pose(body),
                         .link_rotation = BASIS_IDENTITY,
                         .exit = OPENING_NONE,
                         .motion = motion,
                         .margin = margin};
    find_touched_openings(world, body, &collider);
    return collider;
}

/* Where a character's image is. The image is upright and aligned with the exit, and comes out in step with
 * the real box going in, although the two differ in depth. Both places are offsets from their openings, so
 * that a small motion is not lost in rounding far from the origin. */
static vec3s upright_image_offset(const World *world, const Opening *entry, vec3s offset,
                                  vec3s half_extents) {
    const Opening *exit = &world->openings[entry->partner];
    float ratio = vec_dot(vec_abs(opening_facing(exit)), half_extents) /
                  vec_dot(vec_abs(opening_facing(entry)), half_extents);
    float height = vec_dot(opening_facing(entry), offset);
    vec3s mapped =
        vec_along(basis_apply(&entry->through.basis, offset), opening_facing(exit), height * (1 - ratio));
    return vec_add(mapped, opening_align_shift(exit, mapped, half_extents));
}

/* An image keeps its source's motion relative to the opening. */
static void add_expected_drift(const World *world, Collider *image, const Collider *source,
                               const Opening *entry) {
    const BodyId far = world->openings[entry->partner].carrier;
    image->motion =
        vec_flush(vec_add(basis_apply(&entry->through.basis, motion_against(world, source, entry)),
                          carrier_motion_at(world, far, image->pose.origin)));
    image->margin += carrier_swing(world, entry->carrier, source) + carrier_swing(world, far, source);
}

static Collider image_of(const World *world, const Body *body, const Collider *source, const Opening *entry) {
    Collider image = *source;
    image.link_rotation = basis_compose(&entry->through.basis, &source->link_rotation);
    image.exit = image.touched[0] = entry->partner;
    image.touched_count = 1;
    image.entries[image.link_count++] = (int16_t)(entry - world->openings);
    if (body_stays_upright(body)) {
        vec3s offset = vec_sub(source->pose.origin, entry->pose.origin);
        vec3s copy = upright_image_offset(world, entry, offset, source->half_extents);
        image.pose.origin = vec_add(world->openings[entry->partner].pose.origin, copy);
        image.motion = vec_flush(vec_sub(
            upright_image_offset(world, entry, vec_add(offset, source->motion), source->half_extents), copy));
    } else {
        image.pose = transform_compose(&entry->through, &source->pose);
        image.motion = basis_apply(&entry->through.basis, source->motion);
        if (link_is_carried(world, entry))
            add_expected_drift(world, &image, source, entry);
    }
    find_touched_openings(world, body, &image);
    return image;
}

/* Whether an image stays behind its exit throughout its motion. */
static bool is_buried(const World *world, const Collider *image) {
    if (image->exit == OPENING_NONE)
        return false;
    const Opening *exit = &world->openings[image->exit];
    const float emerging = vec_dot(motion_against(world, image, exit), opening_facing(exit));
    return collider_emergence(world, image) + float_max(emerging, 0) < RIM_INSET;
}

int collider_add_images(const World *world, const Body *body, const Collider *real, Collider *images,
                        int capacity) {
    int count = 0;
    for (int next = -1; next < count; next++) {
        const Collider *source = next < 0 ? real : &images[next];
        /* An image that is wholly in the wall reaches no opening, though its AABB may. */
        if (is_buried(world, source))
            continue;
        for (int i = 0; i < source->touched_count && count < capacity; i++)
            if (source->touched[i] != source->exit)
                images[count++] = image_of(world, body, source, &world->openings[source->touched[i]]);
    }
    return count;
}

static bool is_character(const World *world, const Collider *collider) {
    return collider->body != BODY_NONE && world->bodies[collider->body].type == BODY_CHARACTER;
}

bool colliders_share_opening(const World *world, const Collider *first, const Collider *second,
                             OpeningId opening) {
    return collider_touches(first, opening) && collider_touches(second, opening) &&
           !is_character(world, first) && !is_character(world, second);
}

int collider_clip_planes(const World *world, const Collider *collider, const Collider *other, Plane *planes) {
    if (collider->body == BODY_NONE)
        return 0;
    const Body *body = &world->bodies[collider->body];
    int count = 0;
    for (int i = 0; i < body->eject_count; i++)
        planes[count++] = eject_volume_plane(&body->ejects[i]);
    for (int i = 0; i < collider->touched_count && count < MAX_TOUCHED_OPENINGS; i++)
        if (!other || !colliders_share_opening(world, collider, other, collider->touched[i]))
            planes[count++] = opening_plane(&world->openings[collider->touched[i]]);
    return count;
}

bool colliders_meet_behind_clip_plane(const World *world, const Collider *first, const Collider *second) {
    Plane planes[2 * MAX_TOUCHED_OPENINGS];
    int count = collider_clip_planes(world, first, second, planes);
    count += collider_clip_planes(world, second, first, planes + count);
    for (int i = 0; i < count; i++)
        if (collider_depth_behind(first, planes[i]) > 0 && collider_depth_behind(second, planes[i]) > 0)
            return true;
    return false;
}

/* The image of a body that lies on the rim is wholly in the wall, but may overlap someone who stands in a
 * window there. */
static bool is_buried_beside(const World *world, const Collider *image, const Collider *other) {
    return is_buried(world, image) && !collider_touches(other, image->exit) &&
           collider_depth_behind(other, opening_plane(&world->openings[image->exit])) > GRAZE_DEPTH;
}

/* A carrier stays behind its own openings, however fast it comes on. */
static bool is_in_opening_of(const World *world, const Collider *collider, BodyId carrier) {
    if (carrier == BODY_NONE || collider->body == BODY_NONE || !world->bodies[carrier].is_carrier)
        return false;
    const Body *body = &world->bodies[collider->body];
    bool is_in = false;
    for (int i = 0; i < body->eject_count; i++)
        is_in |= body->ejects[i].carrier == carrier;
    for (int i = 0; i < collider->touched_count; i++)
        is_in |= world->openings[collider->touched[i]].carrier == carrier;
    return is_in;
}

static bool hides(const World *world, const Collider *collider, const Collider *other) {
    if (world->is_sweeping && is_in_opening_of(world, collider, other->body))
        return true;
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, collider, other, planes) - 1; i >= 0; i--)
        if (collider_depth_behind(other, plane_flip(planes[i])) +
                float_max(vec_dot(other->motion, planes[i].normal), 0) <
            RIM_INSET)
            return true;
    return is_buried_beside(world, collider, other);
}

/* Two shapes may each reach right through a thin panel, from openings on its two faces. */
static bool are_back_to_back(const World *world, const Collider *first, const Collider *second) {
    for (int i = 0; i < first->touched_count; i++) {
        for (int k = 0; k < second->touched_count; k++) {
            const Opening *a = &world->openings[first->touched[i]], *b = &world->openings[second->touched[k]];
            if (opening_is_carried(a) && a->carrier == b->carrier &&
                vec_dot(opening_facing(a), opening_facing(b)) < -0.9999f &&
                !collider_touches(first, second->touched[k]) && !collider_touches(second, first->touched[i]))
                return true;
        }
    }
    return false;
}

bool colliders_are_walled_apart(const World *world, const Collider *first, const Collider *second) {
    return hides(world, first, second) || hides(world, second, first) ||
           are_back_to_back(world, first, second);
}

Collider collider_cut_off_at_exit(const World *world, const Collider *door, OpeningId exit) {
    Plane wall = opening_plane(&world->openings[exit]);
    vec3s lean = vec_abs(basis_apply_inverse(&door->pose.basis, wall.normal));
    int axis = vec_largest_axis(lean);
    float depth = collider_depth_behind(door, wall);
    Collider part = *door;
    if (lean.raw[axis] > 0.9999f && depth > OPENING_CLIP_TOLERANCE &&
        depth < 2 * door->half_extents.raw[axis]) {
        part.half_extents.raw[axis] -= depth / 2;
        part.pose.origin = vec_along(part.pose.origin, wall.normal, depth / 2);
    }
    return part;
}

float collider_emergence(const World *world, const Collider *collider) {
    if (collider->exit == OPENING_NONE)
        return FLOAT_HUGE;
    return float_max(
        collider_depth_behind(collider, plane_flip(opening_plane(&world->openings[collider->exit]))), 0);
}

/* The point nearest to `point` that is at least `inset` inside the collider, or else in its core. */
static vec3s project_into(const Collider *collider, float inset, vec3s point) {
    vec3s local = transform_apply_inverse(&collider->pose, point);
    vec3s half_extents = vec_max(vec_sub(collider->half_extents, vec_splat(inset)), VEC_ZERO);
    local = collider->shape == SHAPE_SPHERE ? vec_clamp_length(local, half_extents.x)
                                            : vec_min(vec_max(local, vec_negate(half_extents)), half_extents);
    return transform_apply(&collider->pose, local);
}

/* The sets are convex, so projecting on to each in turn comes to rest if they have a point in common: von
 * Neumann's method of alternating projections. */
bool colliders_overlap_by_ball(const World *world, const Collider *first, const Collider *second,
                               float diameter, vec3s *centre) {
    Plane planes[2 * MAX_TOUCHED_OPENINGS];
    int plane_count = collider_clip_planes(world, first, second, planes);
    plane_count += collider_clip_planes(world, second, first, planes + plane_count);
    *centre = first->pose.origin;
    for (int round = 0; round < PROJECTION_ROUNDS; round++) {
        vec3s start = project_into(first, diameter / 2, *centre);
        *centre = project_into(second, diameter / 2, start);
        float moved = vec_distance(*centre, start);
        for (int i = 0; i < plane_count; i++) {
            float missing = float_max(diameter / 2 - plane_distance(planes[i], *centre), 0);
            *centre = vec_flush(vec_along(*centre, planes[i].normal, missing));
            moved += missing;
        }
        if (moved < diameter / 4)
            return true;
    }
    return false;
}

Collider collider_of_box(const Transform *pose, vec3s half_extents) {
    return (Collider){.body = BODY_NONE,
                      .shape = SHAPE_BOX,
                      .half_extents = half_extents,
                      .pose = *pose,
                      .link_rotation = BASIS_IDENTITY,
                      .exit = OPENING_NONE,
                      .aabb = aabb_of_box(pose, half_extents)};
}

bool body_is_within(const World *world, BodyId id, const Collider *volume, float distance) {
    for (int i = id; i < world->collider_count; i = int_max(i + 1, world->body_count)) {
        const Collider *collider = &world->colliders[i];
        if (collider->body == id && aabb_overlaps(&collider->aabb, &volume->aabb) &&
            !colliders_are_walled_apart(world, collider, volume) &&
            collider_distance(collider, volume, distance).separation < distance)
            return true;
    }
    return false;
}

bool bodies_collide(const World *world, BodyId first, BodyId second) {
    const Body *a = &world->bodies[first], *b = &world->bodies[second];
    return a->present && b->present && !body_ignores(a, second) && !body_ignores(b, first) &&
           (first != second || a->type == BODY_DYNAMIC);
}
