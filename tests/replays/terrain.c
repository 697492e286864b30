#include "replays/terrain.h"

#include "base/math/trig.h"
#include "game/portal/placement.h"
#include "game/tuning.h"
#include "replays/chamber_fixture.h"

#define SETTLING_TICKS 120
#define SPACING 1.0f
#define EDGE_MARGIN 0.05f
#define MOST_PLACES 30000

/* A box can leave one edge late and catch the next early. */
#define OVERHANG (2 * PLAYER_HALF_WIDTH)

float terrain_free_share(const Terrain *terrain, vec3s from, vec3s to, SurfaceMask stops) {
    vec3s motion = vec_sub(to, from);
    float share = level_raycast(terrain->game->level, from, motion, stops).fraction;
    for (int i = 0; i < terrain->door_count; i++)
        share = float_min(share, aabb_ray_entry(&terrain->doors[i], from, motion));
    FOR_EACH_ENTITY (terrain->game, id, ENTITY_LASER_FIELD)
        if (stops == SURFACES_STOP_BODIES && terrain->game->level->entities[id].when.count == 0)
            share = float_min(share, aabb_ray_entry(&terrain->game->level->entities[id].box, from, motion));
    return share;
}

/* Straight there; or up, across and down. */
bool leap_reaches(const Terrain *terrain, Leap leap, vec3s goal) {
    float fall = leap.from.y + leap.rise - goal.y;
    if (fall < 0)
        return false;
    float seconds = sqrtf(2 * leap.rise / GRAVITY) + sqrtf(2 * fall / GRAVITY);
    float range = leap.speed * seconds + OVERHANG;
    if (vec_length_squared(vec_horizontal(vec_sub(goal, leap.from))) > range * range)
        return false;
    vec3s from = vec_along(leap.from, VEC_UP, SOLE), to = vec_along(goal, VEC_UP, SOLE);
    vec3s top = vec_along(from, VEC_UP, leap.rise), over = vec(to.x, top.y, to.z);
    return terrain_is_clear(terrain, from, to, SURFACES_STOP_BODIES) ||
           (terrain_is_clear(terrain, top, over, SURFACES_STOP_BODIES) &&
            terrain_is_clear(terrain, from, top, SURFACES_STOP_BODIES) &&
            terrain_is_clear(terrain, over, to, SURFACES_STOP_BODIES));
}

static bool is_deadly(const Game *game, vec3s foot) {
    vec3s centre = vec_along(foot, VEC_UP, PLAYER_HEIGHT / 2);
    FOR_EACH_ENTITY (game, id, ENTITY_WATER)
        if (game->entities[id].active && aabb_contains(&game->level->entities[id].box, centre))
            return true;
    FOR_EACH_ENTITY (game, id, ENTITY_TURRET) {
        const EntityDef *def = &game->level->entities[id];
        vec3s eye = vec_along(def->at, VEC_UP, TURRET_EYE_HEIGHT), way = vec_sub(centre, eye);
        vec3s ahead = vec(trig_sin(def->yaw), 0, -trig_cos(def->yaw));
        if (vec_length(way) < TURRET_RANGE && vec_dot(vec_normalize(way), ahead) > TURRET_VIEW_COSINE &&
            !level_raycast(game->level, eye, way, SURFACES_STOP_SHOTS).face)
            return true;
    }
    return false;
}

/* A player's box may overhang an edge, but keeps its distance from a wall. */
static void add_spot(Terrain *terrain, vec3s foot) {
    const vec3s sides[] = {vec(1, 0, 0), vec(-1, 0, 0), vec(0, 0, 1), vec(0, 0, -1)};
    vec3s knee = vec_along(foot, VEC_UP, STEP_HEIGHT + EDGE_MARGIN), shift = VEC_ZERO;
    for (int i = 0; i < 4; i++) {
        vec3s side = vec_along(knee, sides[i], PLAYER_HALF_WIDTH);
        shift = vec_along(shift, sides[i],
                          (terrain_free_share(terrain, knee, side, SURFACES_STOP_BODIES) - 1) *
                              PLAYER_HALF_WIDTH);
    }
    vec3s sole = vec_along(foot, VEC_UP, EDGE_MARGIN), head = vec_along(foot, VEC_UP, PLAYER_CROUCHED_HEIGHT);
    if (terrain_is_clear(terrain, sole, head, SURFACES_STOP_BODIES) && !is_deadly(terrain->game, foot))
        terrain->spots[terrain->spot_count++] = vec_add(foot, shift);
}

/* On a floor or ceiling, a portal may fit only when it is turned. */
static void add_site(Terrain *terrain, vec3s at, vec3s normal) {
    bool is_wall = fabsf(normal.y) < HORIZONTAL_COSINE;
    const vec3s tops[] = {is_wall ? VEC_UP : vec(0, 0, -1), vec(1, 0, 0)};
    for (int turn = 0; turn < (is_wall ? 1 : 2); turn++) {
        Transform pose = {basis_facing(normal, tops[turn]), at};
        if (!placement_find(terrain->game, portal_id(0, PORTAL_BLUE), &pose))
            continue;
        for (int i = 0; i < terrain->site_count; i++)
            if (vec_distance(terrain->sites[i].origin, pose.origin) < SPACING / 2)
                return;
        terrain->sites[terrain->site_count++] = pose;
        return;
    }
}

static int steps_across(float length, float spacing) {
    return int_max((int)ceilf(length / spacing), 1);
}

/* Visits a lattice over the face, its edges included. */
static void survey_face(Terrain *terrain, const Face *face, bool for_portals) {
    const vec3s *points = level_face_points(terrain->game->level, face);
    vec3s normal = face->plane.normal;
    Transform frame = {basis_facing(normal, fabsf(normal.y) < HORIZONTAL_COSINE ? VEC_UP : vec(0, 0, -1)),
                       points[0]};
    Aabb flat = AABB_EMPTY;
    for (int i = 0; i < face->points.count; i++)
        flat = aabb_include(flat, transform_apply_inverse(&frame, points[i]));
    flat = aabb_expand(flat, -EDGE_MARGIN);
    float spacing = for_portals ? 2 * SPACING : SPACING;
    int columns = steps_across(flat.max.x - flat.min.x, spacing);
    int rows = steps_across(flat.max.y - flat.min.y, spacing);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            assert_true(terrain->spot_count < MOST_PLACES && terrain->site_count < MOST_PLACES);
            vec3s at = transform_apply(&frame,
                                       vec(float_lerp(flat.min.x, flat.max.x, (float)column / (float)columns),
                                           float_lerp(flat.min.y, flat.max.y, (float)row / (float)rows), 0));
            if (!polygon_contains(points, face->points.count, normal, at, 0))
                continue;
            if (for_portals)
                add_site(terrain, at, normal);
            else
                add_spot(terrain, at);
        }
    }
}

static Aabb door_box(const EntityDef *def) {
    Transform pose = {basis_facing(def->facing, VEC_UP), vec_along(def->at, VEC_UP, def->height / 2)};
    return aabb_of_box(&pose, vec(def->width / 2, def->height / 2, DOOR_HALF_THICKNESS));
}

Terrain terrain_survey(Arena *arena, const Level *level, bool opens_doors) {
    Game *game = game_start(arena, level);
    idle(game, SETTLING_TICKS);
    Terrain terrain = {.game = game,
                       .spots = ARENA_NEW(arena, vec3s, MOST_PLACES),
                       .sites = ARENA_NEW(arena, Transform, MOST_PLACES),
                       .doors = ARENA_NEW(arena, Aabb, level->entity_count)};
    FOR_EACH_ENTITY (game, id, ENTITY_DOOR)
        if (!opens_doors && !game->entities[id].active)
            terrain.doors[terrain.door_count++] = door_box(&level->entities[id]);
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (face->plane.normal.y > WALKABLE_COSINE)
            survey_face(&terrain, face, false);
        if (face->surface == SURFACE_WHITE && face->owner == ENTITY_NONE)
            survey_face(&terrain, face, true);
    }
    return terrain;
}
