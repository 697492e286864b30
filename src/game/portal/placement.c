#include "game/portal/placement.h"

#include "base/math/trig.h"
#include "game/portal/placement_obstacles.h"
#include "game/queries.h"
#include "game/tuning.h"
#include "physics/portal/carrier.h"

/* A portal may overlap an obstacle by this much, so that it fits a wall of exactly its own width. */
#define FIT_TOLERANCE 4e-4f

#define MAX_DEPTH 10
#define MAX_TRIES 600

/* The way of a slide is checked this far before the wall. */
#define SLIDE_HEIGHT 0.02f

#define MAX_CLEARING_PLANES (4 + OBSTACLE_MAX_POINTS)

/* Turns are searched in intervals of this many degrees, which are halved down to the finest. The edge of what
 * fits is then found by bisection. */
#define COARSE_TURN 22.5f
#define FINEST_TURN 1.5f
#define TURN_BISECTIONS 3

/* A portal is tried square to this many directions of the obstacles' edges, as a slot of its own width has
 * room at no other angle. */
#define MAX_EDGE_ANGLES 4
#define MIN_ALIGNING_EDGE 0.2f
#define SAME_ANGLE 0.01f

/* The work of one call with a memo, in tests of an obstacle. A try costs as much again as so many of those.
 */
#define MEMO_WORK_LIMIT 1500
#define WORK_OF_A_TRY 10

#define PORTAL_HALF ((vec2s){{PORTAL_HALF_WIDTH, PORTAL_HALF_HEIGHT}})

/* A portal slides by at most its own size. Where that takes in too many obstacles it slides less, so that
 * intricate stonework nearby does not spoil a shot at a plain place. */
static const float SLIDE_SHARES[] = {1, 0.25f, 0.03f};

/* The obstacles round a shot, for a slide of up to `slide_share` of the portal's size. */
typedef struct NearbyObstacles {
    PlacementObstacles obstacles;
    float slide_share;
} NearbyObstacles;

/* The offsets of an obstacle's first four clearing planes, which make the box round its Minkowski sum. */
typedef struct ClearingBox {
    float right, left, top, bottom;
} ClearingBox;

/* Most obstacles are far from a given centre, and their boxes tell so at little cost. */
typedef struct ClearingBoxes {
    int count; /* of the obstacles that have been looked at so far */
    ClearingBox items[MAX_OBSTACLES];
} ClearingBoxes;

typedef struct SlideSearch {
    const Game *game;
    const NearbyObstacles *nearby;
    Transform aim;
    float cosine, sine; /* of the angle from the obstacles' space to that of `aim` */
    vec2s half;         /* of the rectangle that must fit */
    bool takes_first;   /* any place will do */
    int tries;
    vec3s best; /* in the space of `aim`, like every centre here */
    float best_distance;
} SlideSearch;

/* The half planes in which the centre of a rectangle clears `obstacle`. */
static int clearing_planes(const PlacementObstacle *obstacle, vec2s half, Plane *planes) {
    static const vec3s SIDES[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}};
    int count = 0;
    for (; count < COUNT_OF(SIDES); count++)
        planes[count].normal = SIDES[count];
    for (int i = 0, previous = obstacle->count - 1; i < obstacle->count; previous = i++) {
        vec2s from = obstacle->points[previous], to = obstacle->points[i];
        if (fabsf(to.x - from.x) > FIT_TOLERANCE / 4 && fabsf(to.y - from.y) > FIT_TOLERANCE / 4)
            planes[count++].normal = vec_normalize(vec(to.y - from.y, from.x - to.x, 0));
    }
    for (Plane *plane = planes; plane < planes + count; plane++) {
        plane->offset = -FLOAT_HUGE;
        for (int i = 0; i < obstacle->count; i++)
            plane->offset = float_max(plane->offset, plane->normal.x * obstacle->points[i].x +
                                                         plane->normal.y * obstacle->points[i].y);
        plane->offset += fabsf(plane->normal.x) * half.x + fabsf(plane->normal.y) * half.y;
    }
    return count;
}

static bool is_clear_of(const Plane *planes, int count, vec3s centre) {
    for (int i = 0; i < count; i++)
        if (plane_distance(planes[i], centre) > -FIT_TOLERANCE)
            return true;
    return false;
}

bool placement_can_slide(const Game *game, const Transform *pose, vec3s slide) {
    vec3s from = vec_along(pose->origin, pose->basis.axis[AXIS_FACING], SLIDE_HEIGHT);
    return ray_is_clear(&game->world, from, vec_add(from, slide), SURFACES_STOP_BODIES, RAY_PASSES_BRIDGES) &&
           fizzler_cast(game, from, slide) > 1;
}

/* The obstacles are the edges of the surface that was hit, so a portal must not slide on to a carrier that
 * happens to be flush with that, or off one. */
static bool can_slide_to(const SlideSearch *search, vec3s centre) {
    vec3s slide = basis_apply(&search->aim.basis, centre);
    const Transform slid = {search->aim.basis, vec_add(search->aim.origin, slide)};
    return placement_can_slide(search->game, &search->aim, slide) && wall_is_white_at(search->game, &slid) &&
           carrier_at(&search->game->world, &slid) == carrier_at(&search->game->world, &search->aim);
}

static int clearing_planes_rotated(const SlideSearch *search, const PlacementObstacle *obstacle,
                                   Plane *planes) {
    if (search->sine == 0)
        return clearing_planes(obstacle, search->half, planes);
    PlacementObstacle turned = {.count = obstacle->count};
    for (int i = 0; i < obstacle->count; i++) {
        vec2s point = obstacle->points[i];
        turned.points[i].x = float_flush(search->cosine * point.x + search->sine * point.y);
        turned.points[i].y = float_flush(search->cosine * point.y - search->sine * point.x);
    }
    return clearing_planes(&turned, search->half, planes);
}

static bool has_found(const SlideSearch *search) {
    return search->best_distance < FLOAT_HUGE;
}

static bool is_outside_box(const ClearingBox *box, vec3s centre) {
    return centre.x - box->right > -FIT_TOLERANCE || -centre.x - box->left > -FIT_TOLERANCE ||
           centre.y - box->top > -FIT_TOLERANCE || -centre.y - box->bottom > -FIT_TOLERANCE;
}

static void explore(SlideSearch *search, ClearingBoxes *boxes, const Polygon *region, int depth) {
    if (search->takes_first && has_found(search))
        return;
    vec3s centre = polygon_closest_point(region->points, region->count, vec(0, 0, 1), VEC_ZERO);
    if (vec_length(centre) >= search->best_distance || search->tries++ > MAX_TRIES)
        return;
    Plane planes[MAX_CLEARING_PLANES];
    for (int i = 0; i < search->nearby->obstacles.count; i++) {
        if (i < boxes->count && is_outside_box(&boxes->items[i], centre))
            continue;
        int count = clearing_planes_rotated(search, &search->nearby->obstacles.items[i], planes);
        if (i == boxes->count)
            boxes->items[boxes->count++] =
                (ClearingBox){planes[0].offset, planes[1].offset, planes[2].offset, planes[3].offset};
        if (is_clear_of(planes, count, centre))
            continue;
        for (int k = 0; k < count && depth < MAX_DEPTH; k++) {
            Polygon narrowed = *region;
            if (!polygon_clip(&narrowed, planes[k], 0)) {
                narrowed = *region;
                polygon_clip(&narrowed, (Plane){planes[k].normal, planes[k].offset - FIT_TOLERANCE / 2}, 0);
            }
            if (narrowed.count > 0)
                explore(search, boxes, &narrowed, depth + 1);
        }
        return;
    }
    if (can_slide_to(search, centre)) {
        search->best = centre;
        search->best_distance = vec_length(centre);
    }
}

/* How far the portal can go straight down before it meets `obstacle`. */
static float room_above(const PlacementObstacle *obstacle, vec3s centre) {
    Plane planes[MAX_CLEARING_PLANES];
    float room = 0;
    for (int i = clearing_planes(obstacle, PORTAL_HALF, planes) - 1; i >= 0; i--) {
        float clearance = plane_distance(planes[i], centre);
        if (clearance > -FIT_TOLERANCE)
            room = float_max(room, planes[i].normal.y > FIT_TOLERANCE ? clearance / planes[i].normal.y
                                                                      : FLOAT_HUGE);
    }
    return room;
}

static float drop_to_floor(const SlideSearch *search) {
    const Basis *basis = &search->aim.basis;
    if (fabsf(basis->axis[AXIS_FACING].y) >= HORIZONTAL_COSINE)
        return 0;
    vec3s sill =
        transform_apply(&search->aim, vec_add(search->best, vec(0, -PORTAL_HALF_HEIGHT, FIT_TOLERANCE)));
    float reach = PORTAL_DROP_HEIGHT + 2 * FIT_TOLERANCE;
    FaceHit floor = level_raycast(search->game->level, sill, vec_scale(basis->axis[AXIS_UP], -reach),
                                  SURFACES_STOP_BODIES);
    if (!floor.face || floor.face->plane.normal.y < WALKABLE_COSINE)
        return 0;
    float drop = reach * floor.fraction + FIT_TOLERANCE;
    for (int i = 0; i < search->nearby->obstacles.count; i++)
        drop = float_min(drop, room_above(&search->nearby->obstacles.items[i], search->best));
    return drop;
}

/* A portal that may turn can reach as far in any direction as its corner does. */
static bool gather(const Game *game, OpeningId portal, const Transform *pose, bool turns,
                   NearbyObstacles *nearby) {
    for (int i = 0; i < COUNT_OF(SLIDE_SHARES); i++) {
        nearby->slide_share = SLIDE_SHARES[i];
        vec3s reach = vec_scale(vec(PORTAL_HALF_WIDTH, PORTAL_HALF_HEIGHT, 0), 1 + 2 * SLIDE_SHARES[i]);
        reach = turns ? vec_splat(vec_length(reach)) : reach;
        reach.z = OBSTACLE_WINDOW_DEPTH;
        if (obstacles_gather(game, portal, pose, reach, &nearby->obstacles))
            return true;
    }
    return false;
}

/* A search for a portal that is turned anticlockwise from the pose at which the obstacles were gathered. */
static SlideSearch search_begin(const Game *game, const NearbyObstacles *nearby, const Transform *pose,
                                float degrees) {
    SlideSearch search = {.game = game,
                          .nearby = nearby,
                          .aim = *pose,
                          .cosine = trig_cos(degrees),
                          .sine = trig_sin(degrees),
                          .half = PORTAL_HALF,
                          .best_distance = FLOAT_HUGE};
    if (degrees != 0) {
        vec3s up = basis_apply(&pose->basis, vec(-search.sine, search.cosine, 0));
        search.aim.basis = basis_facing(pose->basis.axis[AXIS_FACING], vec_flush(up));
    }
    return search;
}

static bool search_run(SlideSearch *search) {
    Polygon slides;
    polygon_set_rectangle(&slides, &TRANSFORM_IDENTITY, 2 * PORTAL_HALF_WIDTH * search->nearby->slide_share,
                          2 * PORTAL_HALF_HEIGHT * search->nearby->slide_share);
    ClearingBoxes boxes;
    boxes.count = 0;
    explore(search, &boxes, &slides, 0);
    return has_found(search);
}

static bool place(SlideSearch search, OpeningId portal, Transform *pose) {
    if (!search_run(&search))
        return false;
    search.best.y -= drop_to_floor(&search);
    search.aim.origin = vec_flush(transform_apply(&search.aim, search.best));
    if (!world_can_place_opening(&search.game->world, portal, &search.aim))
        return false;
    *pose = search.aim;
    return true;
}

bool placement_find(const Game *game, OpeningId portal, Transform *pose) {
    NearbyObstacles nearby;
    return gather(game, portal, pose, false, &nearby) &&
           place(search_begin(game, &nearby, pose, 0), portal, pose);
}

typedef struct RotationSearch {
    const Game *game;
    const Transform *aim;
    NearbyObstacles nearby;
    RotationGoal goal;
    float best; /* the least angle that is known to fit, with its sign; or FLOAT_HUGE */
    RotationMemo *memo;
    int tests, work;
} RotationSearch;

/* Whether there is room for the rectangle that the portal covers at every angle within `spread` of `degrees`.
 * If there is not, none of those angles fits. */
static bool fits_rotated(RotationSearch *rotation, float degrees, float spread) {
    RotationMemo *memo = rotation->memo;
    if (memo && rotation->tests < memo->count)
        return memo->fits[rotation->tests++];
    if (memo && rotation->work > MEMO_WORK_LIMIT) {
        memo->is_unfinished = true;
        return false;
    }
    SlideSearch search = search_begin(rotation->game, &rotation->nearby, rotation->aim, degrees);
    search.half.x -= PORTAL_HALF_HEIGHT * trig_sin(spread);
    search.half.y -= PORTAL_HALF_WIDTH * trig_sin(spread);
    search.takes_first = true;
    bool fits = search_run(&search);
    rotation->work += search.tries * (WORK_OF_A_TRY + search.nearby->obstacles.count);
    rotation->tests++;
    if (memo && memo->count < ROTATION_MAX_TESTS)
        memo->fits[memo->count++] = fits;
    return fits;
}

static bool would_improve(const RotationSearch *rotation, float degrees) {
    return rotation->goal == ROTATION_ANY ? rotation->best == FLOAT_HUGE
                                          : fabsf(degrees) < fabsf(rotation->best);
}

static void try_rotation(RotationSearch *rotation, float degrees) {
    if (would_improve(rotation, degrees) && fits_rotated(rotation, degrees, 0))
        rotation->best = degrees;
}

static bool is_new_angle(const float *angles, int count, float angle) {
    for (int i = 0; i < count; i++)
        if (fabsf(angles[i] - angle) < SAME_ANGLE)
            return false;
    return true;
}

static void try_edge_angles(RotationSearch *rotation) {
    float angles[MAX_EDGE_ANGLES];
    int count = 0;
    const PlacementObstacles *obstacles = &rotation->nearby.obstacles;
    for (const PlacementObstacle *item = obstacles->items; item < obstacles->items + obstacles->count;
         item++) {
        vec3s edge = vec(item->points[1].x - item->points[0].x, item->points[1].y - item->points[0].y, 0);
        if (count == MAX_EDGE_ANGLES || vec_length(vec_flush(edge)) < MIN_ALIGNING_EDGE)
            continue;
        /* A rectangle's sides repeat their directions every quarter turn. */
        float angle = float_flush(trig_wrap(4 * trig_atan2(float_flush(edge.y), float_flush(edge.x))) / 4);
        if (!is_new_angle(angles, count, angle))
            continue;
        angles[count++] = angle;
        try_rotation(rotation, angle);
        try_rotation(rotation, angle - 90 * float_sign(angle));
    }
}

/* Branch and bound over the angles from `near`, which does not fit, to `far`. */
static void explore_rotations(RotationSearch *rotation, float near, float far) {
    float middle = (near + far) / 2;
    if (!would_improve(rotation, near))
        return;
    if (fabsf(far - near) > FINEST_TURN) {
        if (fits_rotated(rotation, middle, fabsf(far - middle))) {
            explore_rotations(rotation, near, middle);
            explore_rotations(rotation, middle, far);
        }
        return;
    }
    if (!fits_rotated(rotation, far, 0))
        return;
    for (int i = 0; i < TURN_BISECTIONS && rotation->goal == ROTATION_LEAST; i++) {
        middle = (near + far) / 2;
        *(fits_rotated(rotation, middle, 0) ? &far : &near) = middle;
    }
    rotation->best = would_improve(rotation, far) ? far : rotation->best;
}

bool placement_find_rotated(const Game *game, OpeningId portal, Transform *pose, RotationGoal goal,
                            RotationMemo *memo) {
    RotationSearch rotation;
    rotation.game = game;
    rotation.aim = pose;
    rotation.goal = goal;
    rotation.best = FLOAT_HUGE;
    rotation.memo = memo;
    rotation.tests = rotation.work = 0;
    if (fabsf(pose->basis.axis[AXIS_FACING].y) < HORIZONTAL_COSINE ||
        !gather(game, portal, pose, true, &rotation.nearby))
        return false;
    try_edge_angles(&rotation);
    for (int step = 0; step < (int)(90 / COARSE_TURN); step++) {
        float near = (float)step * COARSE_TURN;
        explore_rotations(&rotation, near, near + COARSE_TURN);
        explore_rotations(&rotation, -near, -near - COARSE_TURN);
    }
    return rotation.best != FLOAT_HUGE &&
           place(search_begin(game, &rotation.nearby, pose, rotation.best), portal, pose);
}

bool placement_is_on_white(const Game *game, const Transform *pose) {
    PlacementObstacles bare;
    bool clear = obstacles_gather_bare(game, pose, &bare);
    for (int i = 0; i < bare.count && clear; i++) {
        Plane planes[MAX_CLEARING_PLANES];
        clear = is_clear_of(planes, clearing_planes(&bare.items[i], PORTAL_HALF, planes), VEC_ZERO);
    }
    return clear;
}
