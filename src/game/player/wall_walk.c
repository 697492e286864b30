#include "game/player/wall_walk.h"

#include "game/player/player_view.h"
#include "game/tuning.h"
#include "physics/collision/overlap.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

/* Paint this far below the feet is underfoot. */
#define FOOTING_REACH (STEP_HEIGHT + 0.1f)

/* Faces whose normals agree to within a degree are one floor. */
#define SAME_FLOOR_COSINE 0.9999f

/* A player climbs a face that they head for within 60 degrees, and brushes past any other. */
#define HEADING_COSINE 0.5f

/* A falling player lands on a painted face that looks upwards by more than this. */
#define LANDING_SINE 0.1f

#define PROBE_SLACK 0.1f
#define MAX_DEVICES_PASSED 3

/* The side of a ledge is looked for this far below the feet, and as far back as the box can overhang. */
#define EDGE_DEPTH 0.04f
#define EDGE_REACH (1.5f * PLAYER_HALF_WIDTH)
#define EDGE_MIN_SPEED 0.1f

#define FIT_PUSHES 5
#define FIT_REACH 1.0f
#define ALL_OBSTACLES (OVERLAP_IMMOVABLE | 1U << BODY_DYNAMIC)

#define DUCKING_DISTANCE 1.0f

typedef enum Footing { FOOTING_NONE, FOOTING_HOLE, FOOTING_BARE, FOOTING_PAINT } Footing;

/* What a ray finds. The point and normal are those of a face, so they are not valid for a hole. */
typedef struct Probe {
    Footing footing;
    vec3s point, normal;
} Probe;

/* Devices take no gel, so the ray goes on to the face behind one. A player can then tread on a wall's button.
 */
static Probe probe(const Game *game, vec3s from, vec3s way) {
    const Crossing crossing = world_first_crossing(&game->world, from, way, 0);
    const bool has_hole = crossing.opening != OPENING_NONE &&
                          world_is_passable(&game->world, &game->world.openings[crossing.opening]);
    const float tolerance = OPENING_FRAME_DEPTH / vec_length(way);
    Probe first = {FOOTING_NONE};
    float done = 0;
    for (int passed = 0; passed <= MAX_DEVICES_PASSED && done < 1; passed++) {
        FaceHit hit = level_raycast(game->level, vec_along(from, way, done), vec_scale(way, 1 - done),
                                    SURFACES_STOP_BODIES);
        done += hit.fraction * (1 - done);
        if (has_hole && crossing.fraction < done + tolerance)
            return (Probe){FOOTING_HOLE};
        if (!hit.face)
            break;
        Probe found = {FOOTING_BARE, vec_along(from, way, done), hit.face->plane.normal};
        if (paint_at(&game->paint, hit.face, found.point) == GEL_STICKY)
            return (Probe){FOOTING_PAINT, found.point, found.normal};
        first = passed == 0 ? found : first;
        if (hit.face->owner == ENTITY_NONE)
            break;
        done += tolerance;
    }
    return first;
}

static Probe probe_below(const Game *game, const Body *box, vec3s centre, vec3s up) {
    return probe(game, centre, vec_scale(up, -box->half_extents.y - FOOTING_REACH));
}

/* A hole under the centre counts, so that a player drops into a portal in a wall as into one in the floor.
 * Paint under any corner of the box is enough, since a splash has a ragged edge. */
static bool has_footing(const Game *game, const Body *box, vec3s up) {
    const Basis axes = quat_to_basis(box->rotation);
    for (int corner = -1; corner < 4; corner++) {
        vec3s local = corner < 0 ? VEC_ZERO : vec(corner & 1 ? 1 : -1, 0, corner & 2 ? 1 : -1);
        vec3s offset = basis_apply(&axes, vec_scale(local, PLAYER_HALF_WIDTH - SWEEP_SKIN));
        if (corner >= 0 && level_raycast(game->level, box->position, offset, SURFACES_STOP_BODIES).face)
            continue;
        Probe below = probe_below(game, box, vec_add(box->position, offset), up);
        if ((below.footing == FOOTING_PAINT && vec_dot(below.normal, up) >= WALKABLE_COSINE) ||
            (below.footing == FOOTING_HOLE && corner < 0))
            return true;
    }
    return false;
}

/* Pushes `box`, which stands in for the player, out of `obstacles`. It fails if the centre cannot get there
 * in a straight line, since a face is no obstacle to a box whose centre is behind it. */
static bool fit(const World *world, BodyId id, Body *box, unsigned obstacles) {
    const vec3s from = world->bodies[id].position, wanted = box->position;
    for (int push = 0; push < FIT_PUSHES; push++) {
        box->position = vec_flush(box->position);
        if (vec_distance(box->position, wanted) > FIT_REACH ||
            level_raycast(world->level, from, vec_flush(vec_sub(box->position, from)), SURFACES_STOP_BODIES)
                .face ||
            world_first_crossing(world, from, vec_sub(box->position, from), 0).opening != OPENING_NONE)
            return false;
        Distance gap = sweep_overlap(world, box, id, obstacles);
        if (gap.separation > -SWEEP_SKIN / 4)
            return true;
        box->position = vec_along(box->position, gap.normal, SWEEP_SKIN - gap.separation);
    }
    return false;
}

static Body box_on_floor(const Body *body, vec3s up, bool is_crouched) {
    const Basis frame = floor_frame(up);
    Body box = *body;
    box.rotation = up.y == 1 ? QUAT_IDENTITY : quat_from_basis(&frame);
    box.half_extents.y = (is_crouched ? PLAYER_CROUCHED_HEIGHT : PLAYER_HEIGHT) / 2;
    return box;
}

/* Gives the player a new box and `up`. The eye stays where it was, and eases after the body. */
static void take_pose(Game *game, Player *player, const Body *box, vec3s up, ViewTurn turn) {
    Body *body = body_of_player(game, player);
    const Body before = *body;
    *body = *box;
    body->previous_rotation = body->rotation;
    player->crouched = box->half_extents.y < PLAYER_HEIGHT / 2;
    player_view_change_floor(player, &before, body, up, turn);
    overlaps_ignore_arrival(&game->world, player->body);
}

typedef enum EyeSight { SIGHT_DIRECT, SIGHT_THROUGH_OPENINGS } EyeSight;

/* The eye could not follow the centre smoothly to a place that is out of its sight. */
static bool sees_eye(const Game *game, const Player *player, vec3s centre, EyeSight sight) {
    const int index = (int)(player - game->players);
    const vec3s eye = vec_add(player_body(game, index)->position, player_eye_from_centre(game, index));
    Ray ray = ray_make(centre, vec_normalize(vec_sub(eye, centre)), vec_distance(eye, centre),
                       SURFACES_STOP_BODIES, 0);
    ray.first_opening = sight == SIGHT_DIRECT ? game->world.opening_count : 0;
    if (ray.length == 0)
        return true;
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    return !path.hit;
}

/* The ways to stand up, best first. The last passes through loose bodies until clear of them. */
static const struct {
    bool crouches;
    float shift; /* 0 keeps the centre where it is, 1 the bottom of the box, and -1 its top */
    unsigned obstacles;
} STANCES[] = {{false, 0, ALL_OBSTACLES},   {false, 1, ALL_OBSTACLES}, {false, -1, ALL_OBSTACLES},
               {true, 0, ALL_OBSTACLES},    {true, 1, ALL_OBSTACLES},  {true, -1, ALL_OBSTACLES},
               {true, 0, OVERLAP_IMMOVABLE}};

static void stand_upright(Game *game, Player *player) {
    const Body *body = body_of_player(game, player);
    const Collider lying = collider_of_body(&game->world, body, player->body, VEC_ZERO, 0);
    for (int i = 0; i < COUNT_OF(STANCES); i++) {
        if (player->crouched && !STANCES[i].crouches)
            continue;
        Body box = box_on_floor(body, VEC_UP, STANCES[i].crouches);
        box.position.y += STANCES[i].shift * (box.half_extents.y - collider_extent(&lying, VEC_UP));
        if (fit(&game->world, player->body, &box, STANCES[i].obstacles) &&
            sees_eye(game, player, box.position, SIGHT_THROUGH_OPENINGS)) {
            take_pose(game, player, &box, VEC_UP, VIEW_STAYS);
            return;
        }
    }
}

void wall_walk_let_go(Game *game, Player *player) {
    if (!player_is_on_wall(player))
        return;
    Body *body = body_of_player(game, player);
    body->velocity = vec_add(body->velocity, player->ground_velocity);
    body->ground = BODY_NONE;
    player->ground_velocity = VEC_ZERO;
    player->grounded = false;
    player_view_change_floor(player, body, body, VEC_UP, VIEW_STAYS);
    stand_upright(game, player);
    game_emit_at_body(game, EVENT_UNSTUCK, player->body, 0);
}

/* A bare face becomes the floor only if one could stand on it anyway, and the player is upright on it. */
static bool can_be_floor(const Player *player, const Probe *face) {
    if (face->footing == FOOTING_PAINT)
        return vec_dot(face->normal, player->up) < SAME_FLOOR_COSINE;
    return face->footing == FOOTING_BARE && player_is_on_wall(player) && face->normal.y >= WALKABLE_COSINE;
}

/* Puts the feet on a point of a face, and takes the view and `velocity` round the corner. The face must then
 * be what is under the centre, or the next tick would turn the player back. There is no turn while the eye is
 * beyond an opening. */
static bool turn_on_to(Game *game, Player *player, const Probe *face, vec3s velocity) {
    if (!can_be_floor(player, face))
        return false;
    const vec3s up = face->footing == FOOTING_PAINT ? floor_snap(face->normal) : VEC_UP;
    for (int is_crouched = player->crouched; is_crouched < 2; is_crouched++) {
        Body box = box_on_floor(body_of_player(game, player), up, is_crouched);
        box.position = vec_along(face->point, up, box.half_extents.y + SWEEP_SKIN);
        if (!fit(&game->world, player->body, &box, ALL_OBSTACLES) ||
            !sees_eye(game, player, box.position, SIGHT_DIRECT))
            continue;
        Probe below = probe_below(game, &box, box.position, up);
        if (below.footing == FOOTING_PAINT ? vec_dot(below.normal, up) < SAME_FLOOR_COSINE : up.y != 1)
            continue;
        const Basis turn = quat_to_basis(floor_turn(player->up, up));
        box.velocity = vec_flush(vec_reject(basis_apply(&turn, velocity), up));
        box.impact_speed = player->grounded ? 0 : box.impact_speed;
        box.ground = BODY_NONE;
        take_pose(game, player, &box, up, VIEW_FOLLOWS);
        player->ground_velocity = VEC_ZERO;
        player->grounded = true;
        player->swimming = SWIMMING_NOT;
        game_emit_at_body(game, up.y == 1 ? EVENT_UNSTUCK : EVENT_STUCK, player->body, 0);
        return true;
    }
    return false;
}

/* A platform that a player comes down a wall to has no face in the level for a probe to find. */
static bool turn_on_to_platform(Game *game, Player *player, const Collider *box, vec3s velocity) {
    const vec3s centre = box->pose.origin, normal = body_of_player(game, player)->impact_normal;
    if (!player_is_on_wall(player) || normal.y < WALKABLE_COSINE)
        return false;
    const BodyId met =
        sweep_player(&game->world, player->body, centre, vec_scale(normal, -PROBE_SLACK), BODY_NONE).body;
    const Probe top = {FOOTING_BARE, vec_along(centre, normal, -collider_extent(box, normal)), normal};
    return met != BODY_NONE && game->world.bodies[met].type == BODY_KINEMATIC &&
           turn_on_to(game, player, &top, velocity);
}

/* An inner corner is the face that stopped this tick's move. It is tried at the waist, the shins and the
 * head. */
static bool turn_inner_corner(Game *game, Player *player, vec3s wish) {
    const Body *body = body_of_player(game, player);
    const vec3s normal = body->impact_normal;
    if (body->impact_speed == 0 || body->crossed != OPENING_NONE)
        return false;
    const float flatness = vec_dot(normal, player->up);
    bool is_wished =
        -vec_dot(vec_normalize(wish), vec_normalize(vec_reject(normal, player->up))) > HEADING_COSINE;
    bool catches = !player->has_slipped && (is_wished || flatness > LANDING_SINE);
    if (flatness >= WALKABLE_COSINE || !(player->grounded ? is_wished : catches))
        return false;
    const Collider box = collider_of_body(&game->world, body, player->body, VEC_ZERO, 0);
    const vec3s velocity =
        player->grounded ? vec_along(body->velocity, normal, -body->impact_speed) : VEC_ZERO;
    const float heights[] = {0, -0.6f, 0.6f};
    /* A swimmer takes hold above the water, or would be afloat again at once. */
    for (int i = player->swimming ? 2 : 0; i < COUNT_OF(heights); i++) {
        vec3s offset = vec_scale(box.pose.basis.axis[AXIS_UP], heights[i] * body->half_extents.y);
        if (i > 0 && box.touched_count > 0)
            break;
        /* What stops a box at the foot of a slope is the slope's edge, and the face lies farther off. */
        const float reach = collider_extent(&box, normal) + 2 * body->half_extents.y;
        const Probe face = probe(game, vec_add(body->position, offset), vec_scale(normal, -reach));
        if (vec_dot(face.normal, player->up) < WALKABLE_COSINE && can_be_floor(player, &face) &&
            collider_depth_behind(&box, plane_through(face.point, face.normal)) > -PROBE_SLACK &&
            !player_view_lags_too_far(player, face.normal) && turn_on_to(game, player, &face, velocity))
            return true;
    }
    return turn_on_to_platform(game, player, &box, velocity);
}

/* With nothing under the centre, the player has passed an outer corner. Its far face is looked for from below
 * the feet, back along the way and along each axis of the box. */
static bool turn_outer_corner(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    if (vec_length(body->velocity) < EDGE_MIN_SPEED)
        return false;
    const Basis axes = quat_to_basis(body->rotation);
    const vec3s way = vec_normalize(body->velocity), right = axes.axis[AXIS_RIGHT],
                back = axes.axis[AXIS_FACING];
    const vec3s ways[] = {way, vec_scale(right, float_sign(vec_dot(way, right))),
                          vec_scale(back, float_sign(vec_dot(way, back)))};
    const vec3s from = vec_along(body->position, player->up, -body->half_extents.y - EDGE_DEPTH);
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Probe face = probe(game, from, vec_scale(ways[i], -EDGE_REACH));
        if (vec_dot(face.normal, body->velocity) <= EDGE_MIN_SPEED || !can_be_floor(player, &face))
            continue;
        if (player_view_lags_too_far(player, face.normal)) {
            body->velocity = VEC_ZERO;
            return false;
        }
        if (turn_on_to(game, player, &face, body->velocity))
            return true;
    }
    return false;
}

static bool follow_floor(Game *game, Player *player) {
    const Body *body = body_of_player(game, player);
    Probe below = probe_below(game, body, body->position, player->up);
    /* The rays do not see a panel, so one that is stood on would seem to be the drop beyond an edge. */
    if (below.footing == FOOTING_NONE)
        return (body->ground == BODY_NONE || game->world.bodies[body->ground].type != BODY_KINEMATIC) &&
               turn_outer_corner(game, player);
    /* A player who stands on a platform or a body is not on the paint under it. */
    return body->ground == BODY_NONE && turn_on_to(game, player, &below, body->velocity);
}

bool wall_walk_update(Game *game, Player *player, vec3s wish) {
    const Body *body = body_of_player(game, player);
    if (!game->paint.has_sticky)
        return false;
    player->has_slipped &= !player->grounded && !player->swimming && body->crossed == OPENING_NONE;
    if (player_box_is_askew(player, body))
        stand_upright(game, player);
    bool can_turn = player->alive && !player->in_tractor && body->eject_count == 0;
    if (can_turn &&
        (turn_inner_corner(game, player, wish) || (player->grounded && follow_floor(game, player))))
        return true;
    if (player_is_on_wall(player) && !(player->alive && has_footing(game, body, player->up))) {
        wall_walk_let_go(game, player);
        player->has_slipped = true;
    }
    return false;
}

/* A box that was turned has come through as it was. An upright one must be turned now, where the link put it.
 */
static bool keep_footing(Game *game, Player *player, vec3s up, vec3s mapped) {
    const World *world = &game->world;
    const Body *body = body_of_player(game, player);
    const bool is_aligned = vec_dot(quat_to_basis(body->rotation).axis[AXIS_UP], up) > SAME_FLOOR_COSINE;
    Body box = is_aligned ? *body : box_on_floor(body, up, player->crouched);
    /* A ray along the very plane of the exit could miss the floor before it. */
    const vec3s out = opening_facing(&world->openings[world->openings[body->crossed].partner]);
    box.position = vec_along(is_aligned ? body->position : mapped, out, 2 * OPENING_PLANE_TOLERANCE);
    if (!has_footing(game, &box, up) || (!is_aligned && !fit(world, player->body, &box, OVERLAP_IMMOVABLE)))
        return false;
    box.position = is_aligned ? body->position : box.position;
    take_pose(game, player, &box, up, VIEW_STAYS);
    return true;
}

bool wall_walk_cross(Game *game, Player *player, vec3s up, vec3s mapped) {
    if (!game->paint.has_sticky)
        return false;
    up = floor_snap(up);
    if (up.y != 1 && player->alive && keep_footing(game, player, up, mapped))
        return true;
    if (body_is_turned(body_of_player(game, player)))
        stand_upright(game, player);
    return false;
}

bool wall_walk_must_duck(const Game *game, const Player *player, vec3s wish) {
    const World *world = &game->world;
    for (const Opening *entry = world->openings; entry < world->openings + world->opening_count; entry++) {
        if (!world_is_passable(world, entry))
            continue;
        vec3s centre = transform_apply_inverse(&entry->pose, world->bodies[player->body].position);
        vec3s up = vec_abs(basis_apply_inverse(&entry->pose.basis, player->up));
        float headroom = 2 * (up.x > up.y ? entry->half_width : entry->half_height);
        if (headroom < PLAYER_HEIGHT && centre.z >= 0 && centre.z < DUCKING_DISTANCE &&
            fabsf(centre.x) < entry->half_width && fabsf(centre.y) < entry->half_height &&
            -vec_dot(vec_normalize(wish), opening_facing(entry)) > HEADING_COSINE)
            return true;
    }
    return false;
}
