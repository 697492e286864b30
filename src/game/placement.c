/* A portal's centre clears a convex obstacle when it is in one of a few half planes. So the search keeps a
 * convex region of centres, tries its nearest point, and where an obstacle is in the way, goes on into each
 * of that obstacle's half planes. The best of those ends is the least slide. */
#include "game/placement.h"

#include "game/entities/kinds.h"
#include "game/obstacles.h"
#include "game/tuning.h"
#include "physics/ray.h"

/* A portal may overlap an obstacle by this much, so that it fits a wall of exactly its own width. */
#define FIT_TOLERANCE 4e-4f

#define MAX_DEPTH 10
#define MAX_TRIES 600

/* The way of a slide is checked this far before the wall. */
#define SLIDE_HEIGHT 0.02f

#define MAX_WAYS_ROUND (4 + OBSTACLE_MAX_POINTS)

typedef struct Search {
    const Game *game;
    const Transform *aim;
    Obstacles obstacles;
    int tries;
    vec3s best; /* in the space of `aim`, like every centre here */
    float best_distance;
} Search;

/* The half planes in which the portal's centre clears `obstacle`. */
static int ways_round(const Obstacle *obstacle, Plane *ways) {
    static const vec3s SIDES[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}};
    int count = 0;
    for (; count < COUNT_OF(SIDES); count++)
        ways[count].normal = SIDES[count];
    for (int i = 0, previous = obstacle->count - 1; i < obstacle->count; previous = i++) {
        vec2s from = obstacle->points[previous], to = obstacle->points[i];
        if (fabsf(to.x - from.x) > FIT_TOLERANCE / 4 && fabsf(to.y - from.y) > FIT_TOLERANCE / 4)
            ways[count++].normal = vec_normalize(vec(to.y - from.y, from.x - to.x, 0));
    }
    for (Plane *way = ways; way < ways + count; way++) {
        way->offset = -FLOAT_HUGE;
        for (int i = 0; i < obstacle->count; i++)
            way->offset = float_max(way->offset, way->normal.x * obstacle->points[i].x +
                                                     way->normal.y * obstacle->points[i].y);
        way->offset += fabsf(way->normal.x) * PORTAL_HALF_WIDTH + fabsf(way->normal.y) * PORTAL_HALF_HEIGHT;
    }
    return count;
}

static bool is_clear_of(const Plane *ways, int count, vec3s centre) {
    for (int i = 0; i < count; i++)
        if (plane_distance(ways[i], centre) > -FIT_TOLERANCE)
            return true;
    return false;
}

static bool can_slide_to(const Search *search, vec3s centre) {
    const Game *game = search->game;
    vec3s facing = search->aim->basis.axis[AXIS_FACING], slide = basis_apply(&search->aim->basis, centre);
    vec3s from = vec_along(search->aim->origin, facing, SLIDE_HEIGHT);
    Ray ray = {from,      vec_normalize(slide),     vec_length(slide), SURFACES_STOP_BODIES, RAY_PASSES_LIGHT,
               BODY_NONE, game->world.opening_count};
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    return !path.hit && fizzler_first_met(game, from, slide) > 1 &&
           wall_is_white_at(game, &(Transform){search->aim->basis, vec_add(search->aim->origin, slide)});
}

static void explore(Search *search, const Polygon *region, int depth) {
    vec3s centre = polygon_nearest(region->points, region->count, vec(0, 0, 1), VEC_ZERO);
    if (vec_length(centre) >= search->best_distance || search->tries++ > MAX_TRIES)
        return;
    Plane ways[MAX_WAYS_ROUND];
    for (int i = 0; i < search->obstacles.count; i++) {
        int count = ways_round(&search->obstacles.items[i], ways);
        if (is_clear_of(ways, count, centre))
            continue;
        for (int k = 0; k < count && depth < MAX_DEPTH; k++) {
            Polygon narrowed = *region;
            if (!polygon_clip(&narrowed, ways[k], 0)) {
                narrowed = *region;
                polygon_clip(&narrowed, (Plane){ways[k].normal, ways[k].offset - FIT_TOLERANCE / 2}, 0);
            }
            if (narrowed.count > 0)
                explore(search, &narrowed, depth + 1);
        }
        return;
    }
    if (can_slide_to(search, centre)) {
        search->best = centre;
        search->best_distance = vec_length(centre);
    }
}

/* How far the portal can go straight down before it meets `obstacle`. */
static float room_above(const Obstacle *obstacle, vec3s centre) {
    Plane ways[MAX_WAYS_ROUND];
    float room = 0;
    for (int i = ways_round(obstacle, ways) - 1; i >= 0; i--) {
        float clearance = plane_distance(ways[i], centre);
        if (clearance > -FIT_TOLERANCE)
            room =
                float_max(room, ways[i].normal.y > FIT_TOLERANCE ? clearance / ways[i].normal.y : FLOAT_HUGE);
    }
    return room;
}

static float drop_to_floor(const Search *search) {
    const Basis *basis = &search->aim->basis;
    if (fabsf(basis->axis[AXIS_FACING].y) >= LEVEL_COSINE)
        return 0;
    vec3s sill =
        transform_apply(search->aim, vec_add(search->best, vec(0, -PORTAL_HALF_HEIGHT, FIT_TOLERANCE)));
    float reach = PORTAL_DROP_HEIGHT + 2 * FIT_TOLERANCE;
    FaceHit floor =
        level_cast(search->game->level, sill, vec_scale(basis->axis[AXIS_UP], -reach), SURFACES_STOP_BODIES);
    if (!floor.face || floor.face->plane.normal.y < WALKABLE_COSINE)
        return 0;
    float drop = reach * floor.fraction + FIT_TOLERANCE;
    for (int i = 0; i < search->obstacles.count; i++)
        drop = float_min(drop, room_above(&search->obstacles.items[i], search->best));
    return drop;
}

bool placement_find(const Game *game, OpeningId portal, Transform *pose) {
    Search search;
    search.game = game;
    search.aim = pose;
    search.tries = 0;
    search.best = VEC_ZERO;
    search.best_distance = FLOAT_HUGE;
    if (!obstacles_gather(game, portal, pose, &search.obstacles))
        return false;
    Polygon slides;
    polygon_set_rectangle(&slides, &TRANSFORM_IDENTITY, 2 * PORTAL_HALF_WIDTH, 2 * PORTAL_HALF_HEIGHT);
    explore(&search, &slides, 0);
    if (search.best_distance == FLOAT_HUGE)
        return false;
    search.best.y -= drop_to_floor(&search);
    pose->origin = vec_flush(transform_apply(pose, search.best));
    return world_can_place(&game->world, portal, pose);
}

bool placement_is_on_white(const Game *game, const Transform *pose) {
    Obstacles bare;
    bool clear = obstacles_gather_bare(game, pose, &bare);
    for (int i = 0; i < bare.count && clear; i++) {
        Plane ways[MAX_WAYS_ROUND];
        clear = is_clear_of(ways, ways_round(&bare.items[i], ways), VEC_ZERO);
    }
    return clear;
}
