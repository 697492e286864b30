#include "game/portal/gun.h"

#include "game/player/player_view.h"
#include "game/portal/placement.h"
#include "game/portal/placement_obstacles.h"
#include "game/portal/portals.h"
#include "game/queries.h"
#include "game/systems/panel_gel.h"
#include "game/tuning.h"

#define SURFACES_PASS_SHOTS (SURFACES_STOP_BODIES & ~SURFACES_STOP_SHOTS)

typedef struct PortalShot {
    vec3s end, normal;
    bool opens;
    Transform pose;
    EntityId helper; /* the placement helper that it landed near, or ENTITY_NONE */

    /* For the report of a shot that opens nothing. */
    ShotFailure failure;
    EntityId struck;
    int surface;
} PortalShot;

static bool gun_has(const Player *player, PortalColor color) {
    return player->alive && gun_fires(player->gun, (int)color);
}

static bool meets_fizzler(const Game *game, const RayPath *path, PortalShot *shot) {
    for (const RaySegment *segment = path->segments; segment < path->segments + path->count; segment++) {
        vec3s motion = vec_sub(segment->to, segment->from);
        float fraction = fizzler_cast(game, segment->from, motion);
        if (fraction <= 1) {
            *shot = (PortalShot){.end = vec_along(segment->from, motion, fraction),
                                 .normal = vec_normalize(vec_negate(motion)),
                                 .helper = ENTITY_NONE,
                                 .failure = SHOT_FIZZLED,
                                 .struck = ENTITY_NONE};
            return true;
        }
    }
    return false;
}

/* Whether the shot went into a block of grate or clip and struck the wall without coming out again. */
static bool ends_inside_matter(const Level *level, const RaySegment *last) {
    vec3s back = vec_sub(last->from, last->to);
    if (!level_raycast(level, last->from, vec_negate(back), SURFACES_PASS_SHOTS).face)
        return false;
    back = vec_scale(back, level_raycast(level, last->to, back, SURFACES_PASS_SHOTS).fraction);
    return level_raycast(level, vec_add(last->to, back), vec_negate(back), SURFACES_PASS_SHOTS).face != NULL;
}

/* Where a portal's top points: uphill, or on a floor or ceiling away from the shooter. */
static vec3s portal_top(vec3s normal, const Basis *view) {
    if (fabsf(normal.y) < HORIZONTAL_COSINE)
        return VEC_UP;
    vec3s away = vec_horizontal(vec_negate(view->axis[AXIS_FACING]));
    return vec_length(away) > 1e-3f ? away : vec_scale(view->axis[AXIS_UP], float_sign(normal.y));
}

static bool takes_portals(const Game *game, const RayPath *path) {
    if (path->body != BODY_NONE)
        return panel_takes_portals(game, path->body) &&
               panel_surface_towards(game, path->body, path->normal) == SURFACE_WHITE;
    return path->face && face_is_white_at(game, path->face, ray_path_end(path));
}

static bool snap_to_helper(const Game *game, OpeningId portal, PortalShot *shot) {
    shot->helper = placement_helper_at(game, shot->end, shot->normal);
    if (shot->helper == ENTITY_NONE || game->entities[shot->helper].placement_helper.opt_out_ticks > 0)
        return false;
    const EntityDef *def = &game->level->entities[shot->helper];
    Transform pose = {
        basis_facing(shot->normal, def->up),
        vec_add(shot->pose.origin, vec_reject(vec_sub(def->at, shot->pose.origin), shot->normal))};
    if (!placement_can_slide(game, &shot->pose, vec_sub(pose.origin, shot->pose.origin)) ||
        !placement_find(game, portal, &pose))
        return false;
    shot->pose = pose;
    return true;
}

static PortalShot shot_from_path(const Game *game, const RayPath *path) {
    PortalShot shot = {.end = ray_path_end(path),
                       .normal = path->normal,
                       .helper = ENTITY_NONE,
                       .failure = path->hit ? SHOT_WRONG_SURFACE : SHOT_HIT_NOTHING,
                       .struck = ENTITY_NONE};
    if (path->body != BODY_NONE) {
        shot.struck = game->world.bodies[path->body].entity;
        shot.surface = (int)panel_surface_towards(game, path->body, path->normal);
    } else if (path->face) {
        shot.struck = path->face->owner;
        shot.surface = path->face->surface;
    }
    return shot;
}

/* Casts a shot. `path` receives the last part of its way, with the rotation of the whole. A shot that has
 * been through more doorways than there are is going round in a loop. */
static bool reaches_portal_surface(const Game *game, const Transform *view, RayPath *path, PortalShot *shot) {
    const World *world = &game->world;
    Ray ray = ray_from_view(view, RAY_UNLIMITED, SURFACES_STOP_SHOTS, 0);
    ray.first_opening = PORTAL_COUNT;
    Basis rotation = BASIS_IDENTITY;
    for (int crossed = 0; crossed <= world->opening_count; crossed += RAY_MAX_SEGMENTS) {
        ray_cast(world, &ray, path);
        *shot = shot_from_path(game, path);
        if (meets_fizzler(game, path, shot))
            return false;
        rotation = basis_compose(&path->rotation, &rotation);
        if (!ray_resume(world, &ray, path)) {
            path->rotation = rotation;
            return takes_portals(game, path);
        }
        rotation = basis_compose(&world->openings[path->pending].through.basis, &rotation);
    }
    shot->failure = SHOT_HIT_NOTHING;
    return false;
}

static PortalShot shoot(const Game *game, OpeningId portal, const Transform *view, RotationGoal goal,
                        RotationMemo *memo) {
    RayPath path;
    PortalShot shot;
    if (!reaches_portal_surface(game, view, &path, &shot))
        return shot;
    shot.failure =
        ends_inside_matter(game->level, &path.segments[path.count - 1]) ? SHOT_COVERED : SHOT_NO_ROOM;
    if (shot.failure == SHOT_COVERED)
        return shot;
    Basis arriving = basis_compose(&path.rotation, &view->basis);
    shot.pose.basis = basis_facing(shot.normal, portal_top(shot.normal, &arriving));
    shot.pose.origin =
        path.face ? vec_along(shot.end, shot.normal, -plane_distance(path.face->plane, shot.end)) : shot.end;
    shot.opens = snap_to_helper(game, portal, &shot) || placement_find(game, portal, &shot.pose) ||
                 placement_find_rotated(game, portal, &shot.pose, goal, memo);
    return shot;
}

bool gun_would_open(const Game *game, int player, PortalColor color, const Transform *view) {
    return gun_would_open_bounded(game, player, color, view, NULL);
}

bool gun_would_open_bounded(const Game *game, int player, PortalColor color, const Transform *view,
                            RotationMemo *memo) {
    if (memo)
        memo->is_unfinished = false;
    return gun_has(&game->players[player], color) &&
           shoot(game, portal_id(player, color), view, ROTATION_ANY, memo).opens;
}

bool gun_aims_at_portal_surface(const Game *game, const Transform *view) {
    RayPath path;
    PortalShot shot;
    return reaches_portal_surface(game, view, &path, &shot);
}

void gun_fire(Game *game, int player, PortalColor color) {
    if (!gun_has(&game->players[player], color))
        return;
    OpeningId portal = portal_id(player, color);
    Transform eye = player_eye(game, player);
    game->players[player].last_fired = color;
    game_emit(game, (Event){EVENT_FIRED, portal, eye.origin, vec_negate(eye.basis.axis[AXIS_FACING]), 0});
    PortalShot shot = shoot(game, portal, &eye, ROTATION_LEAST, NULL);
    if (shot.helper != ENTITY_NONE)
        game->entities[shot.helper].placement_helper.opt_out_ticks = HELPER_OPT_OUT_TICKS;
    if (shot.opens)
        portal_open(game, portal, &shot.pose, true);
    else
        game_emit(game, (Event){EVENT_SHOT_FAILED, portal, shot.end, shot.normal, .cause = shot.struck,
                                .failure = (uint8_t)shot.failure, .surface = (uint8_t)shot.surface});
}
