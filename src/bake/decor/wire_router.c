#include "bake/decor/wire_router.h"

#include <string.h>

#include "base/core/hash.h"
#include "base/core/union_find.h"

/* A point that moves along a geodesic of the masonry: straight on, up walls and round corners. */
typedef struct SurfaceWalker {
    const Face *face;
    vec3s at, heading; /* on the face, and a unit vector in it */
} SurfaceWalker;

#define TOLERANCE 2e-3f
#define FOOTHOLD 0.02f /* how much of the next face there must be */
#define SEARCH_REACH 8.0f
#define CLOSE_BY 2.5f
#define FLOOR_PREFERENCE 0.3f
#define MAX_CANDIDATES 4096

/* Moves the walker on to the face beyond the side that it has reached, and turns its heading into that face.
 * `edge` is a unit vector along that side. */
static bool step_over(const Level *level, SurfaceWalker *walker, vec3s edge) {
    float sideways = vec_dot(walker->heading, edge);
    float outward = vec_dot(walker->heading, vec_cross(edge, walker->face->plane.normal));
    FaceQuery query = level_query_faces(level, aabb_around(walker->at, vec_splat(TOLERANCE)));
    for (const Face *next; (next = face_query_next(&query));) {
        vec3s normal = next->plane.normal;
        if (next == walker->face || !face_is_masonry(next) || fabsf(vec_dot(normal, edge)) > 0.01f ||
            fabsf(plane_distance(next->plane, walker->at)) > TOLERANCE)
            continue;
        vec3s heading = vec_normalize(vec_along(vec_scale(edge, sideways), vec_cross(edge, normal), outward));
        if (face_contains(level, next, vec_along(walker->at, heading, FOOTHOLD), TOLERANCE / 4)) {
            walker->face = next;
            walker->heading = heading;
            return true;
        }
    }
    return false;
}

/* Advances by `distance`, but no farther than the edge of the face, where the walker steps on to the next
 * one. Returns how far it went, or a negative number if no masonry lies beyond the edge. */
static float walker_advance(const Level *level, SurfaceWalker *walker, float distance) {
    const Face *face = walker->face;
    const vec3s *points = level_face_points(level, face);
    vec3s reached = VEC_ZERO;
    bool leaves = false;
    for (int i = 0; i < face->points.count; i++) {
        vec3s edge = vec_normalize(vec_sub(points[(i + 1) % face->points.count], points[i]));
        vec3s outward = vec_cross(edge, face->plane.normal);
        float closing = vec_dot(walker->heading, outward);
        float gap = float_max(vec_dot(vec_sub(points[i], walker->at), outward), 0);
        if (closing > TOLERANCE && gap < closing * distance) {
            distance = gap / closing;
            reached = edge;
            leaves = true;
        }
    }
    walker->at = vec_along(walker->at, walker->heading, distance);
    return !leaves || step_over(level, walker, reached) ? distance : -1;
}

static SurfaceWalker walker_below(const Level *level, vec3s point, SurfaceWalker otherwise) {
    vec3s way = vec(0, level->bounds.min.y - 1 - point.y, 0);
    FaceHit floor = level_raycast(level, point, way, SURFACES_STOP_SIGHT);
    if (!floor.face || !face_is_masonry(floor.face))
        return otherwise;
    return (SurfaceWalker){floor.face, vec_along(point, way, floor.fraction),
                           face_texture_axes(floor.face->plane.normal).axis[0]};
}

/* A walker on the masonry nearest to `point`, with floors preferred, or if none is close by on the floor
 * below. Its face is NULL if there is neither. */
static SurfaceWalker walker_near(const Level *level, vec3s point) {
    SurfaceWalker nearest = {0};
    float least = FLOAT_HUGE;
    FaceQuery query = level_query_faces(level, aabb_around(point, vec_splat(SEARCH_REACH)));
    const Face *face = NULL;
    for (int i = 0; i < MAX_CANDIDATES && (face = face_query_next(&query)); i++) {
        if (!face_is_masonry(face) || plane_distance(face->plane, point) < -FOOTHOLD)
            continue;
        vec3s at = face_closest_point(level, face, point);
        float cost = vec_distance(at, point) - FLOOR_PREFERENCE * face->plane.normal.y;
        if (cost < least) {
            least = cost;
            nearest = (SurfaceWalker){face, at, face_texture_axes(face->plane.normal).axis[0]};
        }
    }
    bool is_close = nearest.face && vec_distance(nearest.at, point) < CLOSE_BY;
    return is_close ? nearest : walker_below(level, point, nearest);
}

#define MAX_NODES 60000 /* for one route */

/* Each route has a budget of nodes of its own, enough for an easy search, so that hard routes never starve
 * it. Hard routes draw on the shared budget as well. */
#define OWN_NODES 1500
#define OWN_NODES_PER_METRE 20.0f
#define SHARED_NODES 400000
#define TOTAL_NODES 2000000 /* for a level */
#define NODES_TO_BEGIN 200  /* what starting a search costs */

#define SLOT_COUNT (1 << 17)
#define MAX_LEGS_IN_STEP 8
#define MAX_ISLAND_PAIRS 5000000

/* Costs, in steps over a floor. */
#define BEND_COST 3.0f
#define WALL_COST 1.15f
#define CEILING_COST 2.0f
#define TAKEN_COST 4.0f
#define HIDDEN_COST 6.0f /* under water, a prop or a button */
#define DOOR_COST 12.0f  /* in front of the middle of a door, which the wire would seem to drive */

#define DOOR_CLEARANCE 1.5f
#define DOOR_MIDDLE 0.55f /* to each side */

/* A weight above 1 gives up the very shortest route for a much quicker search. */
#define HEURISTIC_WEIGHT 1.3f

/* A route under water costs so much that the search tries everything else first. With this weight, a retry
 * ignores that cost. */
#define RETRY_HEURISTIC_WEIGHT (2 * (1 + HIDDEN_COST))

/* A place that the search has reached, by one step from `parent`. */
typedef struct RouteNode {
    SurfaceWalker walker;
    vec3s departure; /* the heading in which that step set out */
    int parent;
    float cost, estimate;
} RouteNode;

struct WireRouter {
    Arena *arena;
    const Level *level;
    int total_nodes_left, shared_nodes_left;
    int *islands;  /* by face */
    Bvh obstacles; /* over the entities */
    vec3s start, goal;
    float heuristic_weight;
    int node_count, open_count;
    RouteNode *nodes;
    int *open;    /* the open set: a binary heap of nodes, by estimate */
    Hash *closed; /* the closed set, and the places that earlier wires took: hash sets with open addressing */
    Hash *taken;
    int taken_count;
};

static float door_reach(const EntityDef *door) {
    return float_max(door->height, door->width / 2) + ROUTE_STEP;
}

static Bvh obstacle_bvh(Arena *arena, const Level *level) {
    Aabb *boxes = ARENA_NEW(arena, Aabb, level->entity_count);
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        float reach =
            def->type == ENTITY_DOOR ? door_reach(def) : (float)entity_traits[def->type].covers_floor;
        boxes[id] =
            def->type == ENTITY_WATER ? aabb_expand(def->box, 0.01f) : aabb_around(def->at, vec_splat(reach));
    }
    return bvh_build(arena, boxes, level->entity_count);
}

/* Union-find over masonry whose bounds touch, so that no search is spent on rooms that share no surface. NULL
 * if that is too much work. */
static int *find_islands(Arena *arena, const Level *level) {
    int *islands = union_find_create(arena, level->face_count), pairs = 0;
    for (int i = 0; i < level->face_count && pairs < MAX_ISLAND_PAIRS; i++) {
        FaceQuery query = level_query_faces(level, aabb_expand(level->faces[i].bounds, 0.01f));
        for (const Face *other; face_is_masonry(&level->faces[i]) && (other = face_query_next(&query));
             pairs++) {
            int root = union_find_root(islands, (int)(other - level->faces));
            if (face_is_masonry(other))
                islands[root] = union_find_root(islands, i);
        }
    }
    return pairs < MAX_ISLAND_PAIRS ? islands : NULL;
}

static bool are_apart(const WireRouter *router, const Face *a, const Face *b) {
    const Face *faces = router->level->faces;
    return router->islands && union_find_root(router->islands, (int)(a - faces)) !=
                                  union_find_root(router->islands, (int)(b - faces));
}

WireRouter *wire_router_start(Arena *arena, const Level *level) {
    WireRouter *router = ARENA_NEW(arena, WireRouter, 1);
    *router = (WireRouter){.arena = arena,
                           .level = level,
                           .total_nodes_left = TOTAL_NODES,
                           .shared_nodes_left = SHARED_NODES,
                           .islands = find_islands(arena, level),
                           .obstacles = obstacle_bvh(arena, level),
                           .nodes = ARENA_NEW(arena, RouteNode, MAX_NODES),
                           .open = ARENA_NEW(arena, int, MAX_NODES),
                           .closed = ARENA_NEW(arena, Hash, SLOT_COUNT),
                           .taken = ARENA_NEW(arena, Hash, SLOT_COUNT)};
    return router;
}

static Hash hash_cell(Hash hash, vec3s point, float size) {
    for (int axis = 0; axis < 3; axis++)
        hash = hash_word(hash, (uint32_t)(int32_t)floorf(point.raw[axis] / size + 0.1f));
    return hash;
}

static Hash place_key(const SurfaceWalker *walker) {
    return hash_cell(hash_cell(HASH_START, walker->at, ROUTE_STEP), walker->face->plane.normal, 0.5f) | 1;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static Hash *find_slot(Hash *set, Hash key) {
    size_t slot = (size_t)(key >> 8) % SLOT_COUNT;
    while (set[slot] && set[slot] != key)
        slot = (slot + 1) % SLOT_COUNT;
    return &set[slot];
}

static void open_push(WireRouter *router, RouteNode node) {
    node.estimate =
        node.cost + router->heuristic_weight *
                        vec_dot(vec_abs(vec_sub(node.walker.at, router->goal)), vec_splat(1 / ROUTE_STEP));
    int place = router->open_count++;
    for (; place > 0 && router->nodes[router->open[(place - 1) / 2]].estimate > node.estimate;
         place = (place - 1) / 2)
        router->open[place] = router->open[(place - 1) / 2];
    router->open[place] = router->node_count;
    router->nodes[router->node_count++] = node;
}

static int open_pop(WireRouter *router) {
    int *open = router->open, first = open[0], last = open[--router->open_count], place = 0;
    for (int child = 1; child < router->open_count; child = 2 * place + 1) {
        if (child + 1 < router->open_count &&
            router->nodes[open[child + 1]].estimate < router->nodes[open[child]].estimate)
            child++;
        if (router->nodes[open[child]].estimate >= router->nodes[last].estimate)
            break;
        open[place] = open[child];
        place = child;
    }
    open[place] = last;
    return first;
}

/* Returns how many legs the step took, or 0 if it cannot be taken. */
static int take_step(const Level *level, SurfaceWalker *walker, WireLeg legs[MAX_LEGS_IN_STEP]) {
    float left = ROUTE_STEP;
    for (int count = 0; count < MAX_LEGS_IN_STEP; count++) {
        legs[count] = (WireLeg){.face = walker->face, .from = walker->at};
        float gone = walker_advance(level, walker, left);
        if (gone < 0)
            return 0;
        legs[count].to = walker->at;
        left -= gone;
        if (left <= 0)
            return count + 1;
    }
    return 0;
}

typedef struct RouteHindrance {
    bool is_hidden, is_before_door;
} RouteHindrance;

/* The door at either end of the route is no obstacle. */
static bool is_before_door(const WireRouter *router, const EntityDef *door, vec3s point) {
    Transform pose = entity_pose(door);
    vec3s local = vec_abs(transform_apply_inverse(&pose, point));
    return local.x < DOOR_MIDDLE + (door->width / 2 - DOOR_HALF_WIDTH) && local.z < DOOR_CLEARANCE &&
           vec_distance(door->at, router->goal) > ROUTE_STEP &&
           vec_distance(door->at, router->start) > ROUTE_STEP;
}

static RouteHindrance hindrance_at(const WireRouter *router, vec3s point) {
    const Bvh *bvh = &router->obstacles;
    RouteHindrance found = {0};
    for (int i = 0; i < bvh->node_count;) {
        const BvhNode *node = &bvh->nodes[i];
        bool is_inside = aabb_contains(&node->bounds, point);
        for (int item = 0; is_inside && item < node->count; item++) {
            const EntityDef *def = &router->level->entities[bvh->order[node->first + item]];
            Aabb water = aabb_expand(def->box, 0.01f);
            float distance = vec_distance(def->at, point);
            found.is_hidden |= (def->type == ENTITY_WATER && aabb_contains(&water, point)) ||
                               (entity_traits[def->type].covers_floor && distance < 1);
            found.is_before_door |=
                def->type == ENTITY_DOOR && distance < door_reach(def) && is_before_door(router, def, point);
        }
        i = is_inside ? i + 1 : node->skip;
    }
    return found;
}

bool wire_router_is_hidden(const WireRouter *router, vec3s point) {
    return hindrance_at(router, point).is_hidden;
}

static float step_cost(WireRouter *router, const SurfaceWalker *end) {
    float rise = end->face->plane.normal.y, cost = rise > 0.5f ? 1 : WALL_COST;
    if (rise < -0.5f)
        cost = CEILING_COST;
    if (*find_slot(router->taken, place_key(end)))
        cost += TAKEN_COST;
    RouteHindrance hindrance = hindrance_at(router, end->at);
    return cost + (hindrance.is_hidden ? HIDDEN_COST : 0) + (hindrance.is_before_door ? DOOR_COST : 0);
}

static void expand(WireRouter *router, int index) {
    const RouteNode *node = &router->nodes[index];
    vec3s ahead = node->walker.heading, left = vec_cross(node->walker.face->plane.normal, ahead);
    const vec3s headings[] = {ahead, left, vec_negate(left), vec_negate(ahead)};
    bool is_first = node->parent < 0;
    for (int i = 0; i < (is_first ? 4 : 3); i++) {
        SurfaceWalker walker = {node->walker.face, node->walker.at, headings[i]};
        WireLeg legs[MAX_LEGS_IN_STEP];
        if (take_step(router->level, &walker, legs) > 0)
            open_push(router, (RouteNode){walker, headings[i], index,
                                          node->cost + step_cost(router, &walker) +
                                              (i > 0 && !is_first ? BEND_COST : 0),
                                          0});
    }
}

/* Returns the node that reached the goal, or -1. */
static int a_star(WireRouter *router, SurfaceWalker start, float reach, int max_nodes) {
    memset(router->closed, 0, SLOT_COUNT * sizeof(Hash));
    router->node_count = router->open_count = 0;
    open_push(router, (RouteNode){.walker = start, .parent = -1});
    while (router->open_count > 0 && router->node_count + 4 <= max_nodes) {
        int index = open_pop(router);
        const SurfaceWalker *walker = &router->nodes[index].walker;
        if (index > 0 && vec_distance(walker->at, router->goal) <= reach)
            return index;
        Hash key = hash_cell(place_key(walker), walker->heading, 0.5f) | 1,
             *slot = find_slot(router->closed, key);
        if (!*slot) {
            *slot = key;
            expand(router, index);
        }
    }
    return -1;
}

static WireRoute trace_back(WireRouter *router, int last) {
    int capacity = 0;
    for (int index = last; index > 0; index = router->nodes[index].parent)
        capacity += MAX_LEGS_IN_STEP;
    WireRoute route = {0, ARENA_NEW(router->arena, WireLeg, capacity) + capacity};
    for (const RouteNode *node = &router->nodes[last]; node->parent >= 0;
         node = &router->nodes[node->parent]) {
        SurfaceWalker walker = router->nodes[node->parent].walker;
        walker.heading = node->departure;
        WireLeg legs[MAX_LEGS_IN_STEP];
        for (int i = take_step(router->level, &walker, legs) - 1; i >= 0; i--, route.count++)
            *--route.legs = legs[i];
        if (router->taken_count++ < SLOT_COUNT / 2)
            *find_slot(router->taken, place_key(&walker)) = place_key(&walker);
    }
    return route;
}

/* Moves to the middle of a quarter of a stone, so that no wire runs along a joint or an edge. */
static SurfaceWalker between_joints(const Level *level, SurfaceWalker walker) {
    Basis axes = face_texture_axes(walker.face->plane.normal);
    vec3s place = basis_apply_inverse(&axes, walker.at);
    for (int choice = 0; choice < 4; choice++) {
        vec3s snapped = place;
        for (int axis = 0; axis < 2; axis++)
            snapped.raw[axis] =
                (floorf(place.raw[axis] / ROUTE_STEP + (choice >> axis & 1 ? -0.01f : 0.01f)) + 0.5f) *
                ROUTE_STEP;
        snapped = basis_apply(&axes, snapped);
        if (polygon_contains(level_face_points(level, walker.face), walker.face->points.count, axes.axis[2],
                             snapped, 0))
            return (SurfaceWalker){walker.face, snapped, walker.heading};
    }
    return walker;
}

WireRoute wire_router_find(WireRouter *router, vec3s from, vec3s to, float reach) {
    if (router->total_nodes_left <= 0)
        return (WireRoute){.was_given_up = true};
    router->total_nodes_left -= NODES_TO_BEGIN;
    SurfaceWalker start = walker_near(router->level, from), end = walker_near(router->level, to);
    if (!start.face || !end.face || are_apart(router, start.face, end.face))
        return (WireRoute){0};
    router->start = start.at;
    router->goal = end.at;
    int own = OWN_NODES + (int)(OWN_NODES_PER_METRE * vec_distance(from, to));
    const float weights[] = {HEURISTIC_WEIGHT, RETRY_HEURISTIC_WEIGHT};
    int last = -1;
    for (int i = 0; i < COUNT_OF(weights) && last < 0 && (i == 0 || router->open_count > 0); i++) {
        router->heuristic_weight = weights[i];
        last = a_star(router, between_joints(router->level, start), reach,
                      int_min(own + router->shared_nodes_left, MAX_NODES));
        router->total_nodes_left -= router->node_count;
        router->shared_nodes_left -= int_max(router->node_count - own, 0);
    }
    return last < 0 ? (WireRoute){.was_given_up = router->open_count > 0} : trace_back(router, last);
}
