#include "scene/lists/instances.h"

#include "scene/views/portal_polygon.h"
#include "scene/views/visibility.h"

/* A body that merely rests against the edge of an opening is not in it. */
#define RIM_TOLERANCE 0.02f

/* How far a player's gun and scarf reach beyond the box that collides. */
#define PLAYER_OVERHANG 0.5f

/* An instance may reach a second opening where two share a corner. None is large enough for a third. */
#define MAX_CROSSINGS 2

/* Few bodies are ever in openings, so the pool is sized for this many duplicates and a share of the rest. */
#define MIN_DUPLICATES 16

/* How far a pellet's halo reaches. */
#define PELLET_REACH 0.6f

/* The end of a beam that is this near to an opening's plane is in the opening. */
#define IN_PLANE 0.02f

/* Bounds how much longer a beam that grazes a plane is drawn. */
#define MIN_BEAM_COSINE 0.15f

#define MIN_BEAM_LENGTH 0.005f

/* For parts that move on a body at rest. */
#define RESTING_MARGIN 0.5f

/* What decides which openings an instance is in. */
typedef struct InstanceShape {
    const Body *body;
    Transform pose;
    int bodies_left; /* that must still find room in the pool */
} InstanceShape;

void instances_init(InstanceList *instances, Arena *arena, FramePlan *plan) {
    const Game *game = plan->game;
    int capacity = 2 * (game->world.body_count + game->player_count) + MIN_DUPLICATES;
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        if (game->entities[id].beam)
            capacity += game->entities[id].beam->capacity;
        if (game->level->entities[id].type == ENTITY_PELLET_GUN)
            capacity += 2;
    }
    *instances = (InstanceList){plan, 0, capacity, ARENA_NEW(arena, PortalInstance, capacity),
                                ARENA_NEW(arena, RestingBounds, game->world.body_count)};
}

static bool has_room(InstanceList *instances, int extra) {
    return POOL_RESERVE(instances->plan->pool_arena, instances->items, instances->capacity,
                        instances->count + extra);
}

static bool box_meets_polygon(const InstanceShape *shape, Polygon *polygon) {
    for (int axis = 0; axis < 3; axis++) {
        Plane middle = plane_through(shape->pose.origin, shape->pose.basis.axis[axis]);
        float half = shape->body->half_extents.raw[axis];
        if (!polygon_clip(polygon, (Plane){middle.normal, middle.offset - half}, 0) ||
            !polygon_clip(polygon, plane_flip((Plane){middle.normal, middle.offset + half}), 0))
            return false;
    }
    return true;
}

/* How far what is drawn of a body may reach behind the opening's plane. */
static float depth_in(const InstanceShape *shape, const Opening *opening) {
    const Body *body = shape->body;
    vec3s normal = vec_abs(basis_apply_inverse(&shape->pose.basis, opening_facing(opening)));
    float reach = body->shape == SHAPE_SPHERE ? body->half_extents.x : vec_dot(normal, body->half_extents);
    float overhang = body->type == BODY_CHARACTER ? PLAYER_OVERHANG : 0;
    return reach + overhang - plane_distance(opening_plane(opening), shape->pose.origin);
}

/* Tests the shape itself against the rectangle: a bounding sphere would also catch a body that passes the
 * outer corner of the wall, and cut it in the open air. */
static bool shape_is_in(const InstanceShape *shape, const Opening *opening) {
    const Body *body = shape->body;
    vec3s local = transform_apply_inverse(&opening->pose, shape->pose.origin);
    float width = opening->half_width - RIM_TOLERANCE, height = opening->half_height - RIM_TOLERANCE;
    vec3s gap = vec_max(vec_sub(vec_abs(local), vec(width, height, 0)), VEC_ZERO);
    if (body->shape == SHAPE_SPHERE)
        return vec_length(gap) < body->half_extents.x;

    /* A player who stands half before the wall may have the gun in it, which must not come out elsewhere. */
    if (body->type == BODY_CHARACTER)
        return gap.x + gap.y == 0 && depth_in(shape, opening) > 0;

    float reach = body->half_extents.x + body->half_extents.y + body->half_extents.z;
    if (gap.x > reach || gap.y > reach || gap.z > reach)
        return false;
    Polygon rectangle;
    polygon_set_rectangle(&rectangle, &opening->pose, width, height);
    return box_meets_polygon(shape, &rectangle);
}

/* Whether an instance that comes out of `exit`, or a body itself if that is NULL, can go into `opening` from
 * the front. An opening on the other face of a thin wall does not count. */
static bool can_enter(const InstanceShape *shape, const Opening *exit, const Opening *opening) {
    if (!opening_is_linked(opening) ||
        plane_distance(opening_plane(opening), shape->pose.origin) < -OPENING_FRAME_DEPTH / 10)
        return false;
    return !exit || !opening_lies_behind(opening, opening_plane(exit));
}

static void find_touched(const World *world, const InstanceShape *shape, OpeningId exit,
                         PortalInstance *instance) {
    instance->touched_count = 0;
    if (exit != OPENING_NONE)
        instance->touched[instance->touched_count++] = exit;
    for (OpeningId id = 0; id < world->opening_count && instance->touched_count < MAX_TOUCHED_OPENINGS;
         id++) {
        const Opening *opening = &world->openings[id];
        if (can_enter(shape, exit == OPENING_NONE ? NULL : &world->openings[exit], opening) &&
            shape_is_in(shape, opening))
            instance->touched[instance->touched_count++] = id;
    }
}

static PortalInstance duplicate(RenderList *list, const PortalInstance *original, const Transform *through) {
    PortalInstance instance = {.items.first = list->count,
                               .has_eye = original->has_eye,
                               .eye = transform_apply(through, original->eye)};
    for (int i = 0; i < original->items.count; i++) {
        RenderItem item = list->items[original->items.first + i];
        item.pose = transform_compose(through, &item.pose);
        render_list_add(list, &item);
    }
    instance.items.count = list->count - instance.items.first;
    return instance;
}

static void add_instance(InstanceList *instances, PortalInstance instance, const InstanceShape *shape,
                         OpeningId exit, int crossings) {
    FramePlan *plan = instances->plan;
    const World *world = &plan->game->world;
    if (shape->body->type != BODY_KINEMATIC)
        find_touched(world, shape, exit, &instance);
    instance.centre = shape->pose.origin;
    instances->items[instances->count++] = instance;

    for (int i = exit == OPENING_NONE ? 0 : 1; i < instance.touched_count && crossings < MAX_CROSSINGS; i++) {
        if (!has_room(instances, shape->bodies_left + 1))
            return;
        const Opening *opening = &world->openings[instance.touched[i]];
        /* A cube that only rests on the rim would show as flakes on the wall round the exit. */
        if (depth_in(shape, opening) < MIN_INSTANCE_OVERLAP)
            continue;
        InstanceShape beyond = {shape->body, transform_compose(&opening->through, &shape->pose),
                                shape->bodies_left};
        add_instance(instances, duplicate(&plan->frame.render_list, &instance, &opening->through), &beyond,
                     opening->partner, crossings + 1);
    }
}

/* How tall a player is at the most, in pixels, once taken `through` an opening. */
static float pixel_height_through(const Frame *frame, const PlayerPose *player, const Transform *through) {
    vec3s centre = transform_apply(through, player->pose.origin), eye = transform_apply(through, player->eye);
    float height = 0;
    FOR_EACH_REAL_VIEW (frame, view) {
        if (view_is_from(view, eye) || !view_may_show_sphere(view, centre, PLAYER_HEIGHT))
            continue;
        float distance = float_max(vec_distance(view->camera.origin, centre), PLAYER_HEIGHT);
        height = float_max(height, PLAYER_HEIGHT * view_projection(frame, view)->focal / distance);
    }
    return height;
}

/* How tall a player or any duplicate of the player is at the most, in pixels; 0 if no view shows one. */
static float pixel_height(const FramePlan *plan, const PlayerPose *player) {
    const World *world = &plan->game->world;
    float height = pixel_height_through(&plan->frame, player, &TRANSFORM_IDENTITY);
    for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
         opening++) {
        Aabb near = aabb_expand(opening->aabb, PLAYER_HEIGHT);
        if (opening_is_linked(opening) && aabb_contains(&near, player->pose.origin))
            height = float_max(height, pixel_height_through(&plan->frame, player, &opening->through));
    }
    return height;
}

static bool is_at_rest(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    return vec_is_same(body->position, body->previous_position) && body->type != BODY_CHARACTER &&
           (body->type == BODY_KINEMATIC || world->colliders[id].touched_count == 0);
}

/* `items` are all of the body's. */
static RestingBounds measure_resting(const RenderList *list, Span items, vec3s centre) {
    float radius = 0;
    for (const RenderItem *item = list->items + items.first; item < list->items + items.first + items.count;
         item++)
        radius = float_max(radius, vec_distance(item->pose.origin, centre) + item->radius);
    return (RestingBounds){centre,
                           items.count > 0 && list->count < list->capacity ? radius + RESTING_MARGIN : 0};
}

static void add_body(InstanceList *instances, BodyId id) {
    FramePlan *plan = instances->plan;
    const World *world = &plan->game->world;
    RenderList *list = &plan->frame.render_list;
    int index = player_with_body(plan->game, id);
    const PlayerPose *player = index >= 0 ? &plan->players[index] : NULL;
    bool is_impostor = false;
    if (player && plan->request.lod->culls_early) {
        float height = pixel_height(plan, player);
        if (height == 0) {
            visuals_light_body(plan->visuals, id, player->pose.origin);
            return;
        }
        is_impostor = height < plan->request.lod->min_player_height;
    }
    RestingBounds *bounds = &instances->resting[id];
    const bool is_resting = plan->request.lod->culls_early && is_at_rest(world, id);
    const bool is_measured =
        is_resting && bounds->radius > 0 && vec_is_same(bounds->centre, world->bodies[id].position);
    if (is_measured && !views_may_show(plan, bounds->centre, bounds->radius, FLOAT_HUGE, false))
        return;
    InstanceShape shape = {&world->bodies[id], TRANSFORM_IDENTITY, world->body_count - id - 1};
    Transform pose = player ? player->pose : body_interpolated_pose(world, shape.body, plan->request.blend);
    shape.pose = player ? (Transform){player->box_basis, pose.origin} : pose;

    PortalInstance instance = {.items.first = list->count, .has_eye = player != NULL};
    if (player) {
        instance.eye = player->eye;
        visuals_add_player(plan->visuals, index, &pose, player->pitch, is_impostor);
    } else {
        visuals_add_body(plan->visuals, id, &pose);
    }
    instance.items.count = list->count - instance.items.first;
    for (int i = instance.items.first; i < list->count; i++)
        list->items[i].body = id;
    if (is_resting && !is_measured)
        *bounds = measure_resting(list, instance.items, world->bodies[id].position);
    add_instance(instances, instance, &shape, OPENING_NONE, 0);
}

static void add_pellet(InstanceList *instances, const Projectile *projectile) {
    FramePlan *plan = instances->plan;
    static const Body halo = {.type = BODY_DYNAMIC,
                              .shape = SHAPE_SPHERE,
                              .half_extents = {{PELLET_REACH, PELLET_REACH, PELLET_REACH}}};
    RenderList *list = &plan->frame.render_list;
    Projectile pellet = projectile_interpolated(&plan->game->world, *projectile, plan->request.blend);
    PortalInstance instance = {.items.first = list->count};
    visuals_add_pellet(plan->visuals, &pellet);
    instance.items.count = list->count - instance.items.first;
    add_instance(instances, instance, &(InstanceShape){&halo, {BASIS_IDENTITY, pellet.position}, 0},
                 OPENING_NONE, 0);
}

/* A ghost was recorded in another run, and goes through this run's openings where those are on its way. */
static void add_ghost(InstanceList *instances, int player) {
    FramePlan *plan = instances->plan;
    static const Body player_box = {
        .type = BODY_CHARACTER,
        .shape = SHAPE_BOX,
        .half_extents = {{PLAYER_HALF_WIDTH, PLAYER_HEIGHT / 2, PLAYER_HALF_WIDTH}}};
    const GhostPose *ghost = &plan->request.ghosts[player];
    const Basis frame = ghost_frame(ghost), heading = quat_to_basis(quat_from_yaw(ghost->yaw));
    Transform known = {
        basis_compose(&frame, &heading),
        vec_along(vec_sub(ghost->foot, ghost->displacement), frame.axis[AXIS_UP], player_box.half_extents.y)};
    Transform pose = ray_carry(&plan->game->world, &known, ghost->displacement);
    RenderList *list = &plan->frame.render_list;
    PortalInstance instance = {.items.first = list->count};
    visuals_add_ghost(plan->visuals, player, ghost, &pose);
    instance.items.count = list->count - instance.items.first;
    add_instance(instances, instance, &(InstanceShape){&player_box, {frame, pose.origin}, 0}, OPENING_NONE,
                 0);
}

void instances_add_bodies(InstanceList *instances) {
    FramePlan *plan = instances->plan;
    const World *world = &plan->game->world;
    for (BodyId id = 0; id < world->body_count; id++)
        if (world->bodies[id].present)
            add_body(instances, id);
    FOR_EACH_ENTITY (plan->game, id, ENTITY_PELLET_GUN) {
        const Projectile *pellet = plan->game->entities[id].projectiles;
        if (pellet->present && has_room(instances, 1))
            add_pellet(instances, pellet);
    }
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (plan->request.ghosts[player].is_shown && has_room(instances, 1))
            add_ghost(instances, player);
}

/* The opening that a beam leaves along `direction` from `point`, or OPENING_NONE. */
static OpeningId opening_at(const World *world, vec3s point, vec3s direction) {
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening) || vec_dot(direction, opening_facing(opening)) <= 0)
            continue;
        vec3s local = vec_abs(transform_apply_inverse(&opening->pose, point));
        if (local.z < IN_PLANE && local.x < opening->half_width + IN_PLANE &&
            local.y < opening->half_height + IN_PLANE)
            return id;
    }
    return OPENING_NONE;
}

/* How much longer a beam must be drawn for all its width to meet a plane, which it leaves along `direction`.
 * A wide beam that meets an opening or wall at a slant then reaches it with both edges. */
static float overhang(float radius, vec3s direction, vec3s normal) {
    return (radius * vec_length(vec_reject(direction, normal)) + IN_PLANE) /
           float_max(vec_dot(direction, normal), MIN_BEAM_COSINE);
}

/* If `end` is in an opening, clips the instance there and returns the overhang. */
static float clip_at_opening(const World *world, vec3s end, vec3s direction, float radius,
                             PortalInstance *instance) {
    OpeningId id = opening_at(world, end, direction);
    if (id == OPENING_NONE)
        return 0;
    instance->touched[instance->touched_count++] = id;
    return overhang(radius, direction, opening_facing(&world->openings[id]));
}

static void add_beam_piece(InstanceList *instances, EntityId id, int index, float start) {
    FramePlan *plan = instances->plan;
    const World *world = &plan->game->world;
    const Beam *beam = plan->game->entities[id].beam;
    RenderList *list = &plan->frame.render_list;
    BeamPiece piece = beam->pieces[index];
    float radius = visuals_beam_radius(&world->level->entities[id]);
    vec3s direction = vec_normalize(vec_sub(piece.to, piece.from)), back = vec_negate(direction);

    PortalInstance instance = {.items.first = list->count};
    float before = clip_at_opening(world, piece.from, direction, radius, &instance);
    float after = clip_at_opening(world, piece.to, back, radius, &instance);
    if (index == beam->count - 1 && beam->hit && after == 0) {
        instance.has_wall = true;
        instance.wall = plane_through(piece.to, beam->normal);
        after = overhang(radius, back, beam->normal);
    }
    piece.from = vec_along(piece.from, back, before);
    piece.to = vec_along(piece.to, direction, after);
    visuals_add_beam(plan->visuals, id, &piece, start - before);
    if (plan->crowded_frames > 0 && plan->request.lod->culls_early &&
        !views_may_show(plan, vec_lerp(piece.from, piece.to, 0.5f),
                        vec_distance(piece.from, piece.to) / 2 + radius, vec_distance(piece.from, piece.to),
                        false))
        list->count = instance.items.first;
    instance.items.count = list->count - instance.items.first;
    instances->items[instances->count++] = instance;
}

void instances_add_beams(InstanceList *instances) {
    FramePlan *plan = instances->plan;
    for (EntityId id = 0; id < plan->game->level->entity_count; id++) {
        const Beam *beam = plan->game->entities[id].beam;
        float run = 0;
        for (int i = 0; beam && i < beam->count && has_room(instances, 1); i++) {
            float length = vec_distance(beam->pieces[i].from, beam->pieces[i].to);
            if (length >= MIN_BEAM_LENGTH)
                add_beam_piece(instances, id, i, run);
            run += length;
        }
    }
}
