#include "replay/soak/footing.h"

#include "game/player/player_view.h"
#include "game/tuning.h"
#include "physics/collision/distance.h"

/* Paint may be washed away late in a tick, and a sleeping body notices it later still. */
#define MAX_UNSUPPORTED_TICKS 12

/* How far from a player's foot, and from a stuck body's surface, its support may be. */
#define PLAYER_SUPPORT_DISTANCE 1.0f
#define BODY_SUPPORT_DISTANCE 0.1f

/* What the eye may do in the tick of a turn, on top of moving with the player: its easing, and the lean's and
 * the roll's. The angle is given as the chord that it cuts from a unit circle, and is 25 degrees. */
#define MAX_EYE_STEP 0.45f
#define MAX_VIEW_CHORD 0.44f

FootingState footing_start(Arena *arena, const Game *game) {
    return (FootingState){ARENA_NEW(arena, int, game->world.body_count)};
}

/* The eye on the side of the player's centre, as if no opening lay between. */
static Transform eye_of(const Game *game, int index) {
    const Player *player = &game->players[index];
    const Basis view = basis_from_angles((Angles){player->yaw, player->pitch + player->tilt, player->roll});
    return (Transform){player_view_to_world(player, player->lean, &view),
                       vec_add(player_body(game, index)->position, player_eye_from_centre(game, index))};
}

void footing_before_tick(FootingState *state, const Game *game, const Input *input) {
    for (int index = 0; index < game->player_count && game->paint.has_sticky; index++) {
        Game looking = *game;
        player_look(&looking, index, &input->players[index]);
        const Player *player = &game->players[index];
        const Body *body = player_body(game, index);
        state->views[index] = (FootingView){eye_of(&looking, index), player->up, body->crossings,
                                            vec_length(vec_add(body->velocity, player->ground_velocity)),
                                            body->eject_count > 0};
    }
}

/* Reads the paint's cells directly, with no ray and no contact. */
static bool has_sticky_cell(const Paint *paint, const Face *face, Aabb box) {
    const Transform grid = paint_grid(paint, face), to_grid = transform_inverse(&grid);
    const Transform centre = {to_grid.basis, transform_apply(&to_grid, aabb_centre(box))};
    const Aabb area = aabb_of_box(&centre, aabb_half_extents(box));
    for (int32_t row = paint_cell_of(area.min.y); row <= paint_cell_of(area.max.y); row++)
        for (int32_t column = paint_cell_of(area.min.x); column <= paint_cell_of(area.max.x); column++)
            if (paint_cell(paint, face, column, row) == GEL_STICKY)
                return true;
    return false;
}

static bool has_face_near(const Game *game, Aabb box, bool needs_paint) {
    FaceQuery search = level_query_faces(game->level, box);
    for (const Face *face; (face = face_query_next(&search));)
        if (!needs_paint || has_sticky_cell(&game->paint, face, box))
            return true;
    return false;
}

static bool player_is_supported(const Game *game, int index) {
    const World *world = &game->world;
    const Player *player = &game->players[index];
    const Aabb box = aabb_around(player_foot(game, index), vec_splat(PLAYER_SUPPORT_DISTANCE));
    if (vec_dot(body_pose(player_body(game, index)).basis.axis[AXIS_UP], player->up) < HORIZONTAL_COSINE)
        return false;
    for (const Opening *opening = world->openings; opening < world->openings + world->opening_count;
         opening++)
        if (opening_is_linked(opening) && vec_dot(opening_facing(opening), player->up) > 0 &&
            aabb_overlaps(&opening->aabb, &box))
            return true;
    return world->colliders[player->body].touched_count > 0 || has_face_near(game, box, true);
}

static bool body_is_supported(const Game *game, BodyId id) {
    const World *world = &game->world;
    const bool is_coated = game->entities[world->bodies[id].entity].gel == GEL_STICKY;
    const Collider *end = world->colliders + world->collider_count;
    for (const Collider *own = world->colliders; own < end; own++) {
        const Aabb box = aabb_expand(own->aabb, BODY_SUPPORT_DISTANCE);
        if (own->body == id && has_face_near(game, box, !is_coated))
            return true;
        for (const Collider *other = world->colliders; own->body == id && is_coated && other < end; other++) {
            const Body *body = &world->bodies[other->body];
            if (other->body != id && (body->type == BODY_KINEMATIC || body->anchor != ANCHOR_NONE) &&
                aabb_overlaps(&box, &other->aabb))
                return true;
        }
    }
    return false;
}

/* A player who starts again has a new view, and a portal that closes round a head pushes the eye out. */
static bool may_cut(const Game *game, const Body *body) {
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        if ((event->type == EVENT_SPAWNED && event->subject == body->entity) ||
            event->type == EVENT_PORTAL_OPENED || event->type == EVENT_PORTAL_CLOSED)
            return true;
    return false;
}

/* An edge that comes between the body and an eye that lags pulls the eye in at once, or it would show rock.
 */
static bool is_against_an_edge(const Game *game, const Body *body, vec3s eye) {
    const vec3s way = vec_sub(eye, body->position);
    const Ray ray = ray_make(body->position, vec_normalize(way), vec_length(way) + 1.1f * EYE_CLEARANCE,
                             SURFACES_STOP_BODIES, 0);
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    return path.hit;
}

/* By how much the eye moved or turned more than it may, in a tick that changed `up` or eased a lean. */
static float view_jump(const FootingView *view, const Game *game, int index) {
    const Player *player = &game->players[index];
    const Body *body = player_body(game, index);
    if ((vec_distance(view->up, player->up) == 0 && player->lean_speed == 0) || view->is_ejected ||
        may_cut(game, body) || body->crossings - view->crossings > (body->crossed != OPENING_NONE))
        return 0;
    const Transform eye = eye_of(game, index);
    const Transform before =
        body->crossed == OPENING_NONE
            ? view->eye
            : transform_compose(&game->world.openings[body->crossed].through, &view->eye);
    float excess = vec_distance(eye.origin, before.origin) - MAX_EYE_STEP - view->speed * TICK_SECONDS;
    if (excess > 0 && is_against_an_edge(game, body, eye.origin))
        excess = 0;
    for (int axis = 0; axis < 3; axis++)
        excess =
            float_max(excess, vec_distance(eye.basis.axis[axis], before.basis.axis[axis]) - MAX_VIEW_CHORD);
    return excess;
}

Fault footing_check(FootingState *state, const Game *game, InvariantCoverage *coverage) {
    if (!game->paint.has_sticky)
        return NO_FAULT;
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        const Body *body = &game->world.bodies[id];
        const int index = player_with_body(game, id);
        bool is_supported = true;
        if (index >= 0 &&
            coverage_count(coverage, INVARIANT_FOOTING, player_is_on_wall(&game->players[index])))
            is_supported = player_is_supported(game, index);
        else if (body->anchor != ANCHOR_NONE)
            is_supported = body_is_supported(game, id);
        state->unsupported_ticks[id] = is_supported ? 0 : state->unsupported_ticks[id] + 1;
        if (state->unsupported_ticks[id] > MAX_UNSUPPORTED_TICKS)
            return (Fault){FAULT_UNSUPPORTED, body->entity, 0};
        const float excess = index < 0 ? 0 : view_jump(&state->views[index], game, index);
        if (excess > 0)
            return (Fault){FAULT_VIEW_JUMPS, body->entity, excess};
    }
    return NO_FAULT;
}
