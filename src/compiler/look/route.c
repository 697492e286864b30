#include "compiler/look/route.h"

#include "base/hash.h"

#include <string.h>

#define MAX_STOPS 60000    /* for one route */
#define TOTAL_STOPS 400000 /* for a level */
#define SLOT_COUNT (1 << 17)
#define MAX_LEGS_IN_STEP 8

/* Costs, in steps over a floor. */
#define BEND_COST 3.0f
#define WALL_COST 1.15f
#define CEILING_COST 2.0f
#define TAKEN_COST 4.0f
#define HIDDEN_COST 6.0f /* under water, a prop or a button */

/* Above 1, the search gives up the very shortest way for a much quicker answer. */
#define EAGERNESS 1.3f

/* A place that the search has reached, at the end of a step from `previous`. */
typedef struct Stop {
    Crawler crawler;
    vec3s departure; /* the heading in which that step set out */
    int previous;
    float cost, estimate;
} Stop;

struct Router {
    Arena *arena;
    const Level *level;
    int effort_left;
    vec3s goal;
    int stop_count, queue_count;
    Stop *stops;
    int *queue;     /* a binary heap of stops, by estimate */
    Hash *expanded; /* sets of keys, with open addressing */
    Hash *taken;
    int taken_count;
};

Router *router_start(Arena *arena, const Level *level) {
    Router *router = ARENA_NEW(arena, Router, 1);
    *router = (Router){.arena = arena,
                       .level = level,
                       .effort_left = TOTAL_STOPS,
                       .stops = ARENA_NEW(arena, Stop, MAX_STOPS),
                       .queue = ARENA_NEW(arena, int, MAX_STOPS),
                       .expanded = ARENA_NEW(arena, Hash, SLOT_COUNT),
                       .taken = ARENA_NEW(arena, Hash, SLOT_COUNT)};
    return router;
}

static Hash hash_cell(Hash hash, vec3s point, float size) {
    for (int axis = 0; axis < 3; axis++)
        hash = hash_word(hash, (uint32_t)(int32_t)floorf(point.raw[axis] / size + 0.1f));
    return hash;
}

static Hash place_key(const Crawler *crawler) {
    return hash_cell(hash_cell(HASH_START, crawler->at, ROUTE_STEP), crawler->face->plane.normal, 0.5f) | 1;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static Hash *find_slot(Hash *set, Hash key) {
    size_t slot = (size_t)(key >> 8) % SLOT_COUNT;
    while (set[slot] && set[slot] != key)
        slot = (slot + 1) % SLOT_COUNT;
    return &set[slot];
}

static void enqueue(Router *router, Stop stop) {
    stop.estimate = stop.cost + EAGERNESS * vec_dot(vec_abs(vec_sub(stop.crawler.at, router->goal)),
                                                    vec_splat(1 / ROUTE_STEP));
    int place = router->queue_count++;
    for (; place > 0 && router->stops[router->queue[(place - 1) / 2]].estimate > stop.estimate;
         place = (place - 1) / 2)
        router->queue[place] = router->queue[(place - 1) / 2];
    router->queue[place] = router->stop_count;
    router->stops[router->stop_count++] = stop;
    router->effort_left--;
}

static int dequeue(Router *router) {
    int *queue = router->queue, first = queue[0], last = queue[--router->queue_count], place = 0;
    for (int child = 1; child < router->queue_count; child = 2 * place + 1) {
        if (child + 1 < router->queue_count &&
            router->stops[queue[child + 1]].estimate < router->stops[queue[child]].estimate)
            child++;
        if (router->stops[queue[child]].estimate >= router->stops[last].estimate)
            break;
        queue[place] = queue[child];
        place = child;
    }
    queue[place] = last;
    return first;
}

/* Returns how many legs the step took, or 0 if it cannot be taken. */
static int take_step(const Level *level, Crawler *crawler, Leg legs[MAX_LEGS_IN_STEP]) {
    float left = ROUTE_STEP;
    for (int count = 0; count < MAX_LEGS_IN_STEP; count++) {
        legs[count] = (Leg){.face = crawler->face, .from = crawler->at};
        float gone = crawl(level, crawler, left);
        if (gone < 0)
            return 0;
        legs[count].to = crawler->at;
        left -= gone;
        if (left <= 0)
            return count + 1;
    }
    return 0;
}

static bool is_hidden(const Level *level, vec3s point) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type == ENTITY_WATER &&
            bounds_overlap(&def->box,
                           &(Bounds){vec_sub(point, vec_splat(0.01f)), vec_add(point, vec_splat(0.01f))}))
            return true;
        if ((def->type == ENTITY_PROP || def->type == ENTITY_FLOOR_BUTTON || def->type == ENTITY_LAUNCHER) &&
            vec_length_squared(vec_sub(def->at, point)) < 1)
            return true;
    }
    return false;
}

static float step_cost(Router *router, const Crawler *end) {
    float rise = end->face->plane.normal.y, cost = rise > 0.5f ? 1 : WALL_COST;
    if (rise < -0.5f)
        cost = CEILING_COST;
    if (*find_slot(router->taken, place_key(end)))
        cost += TAKEN_COST;
    return is_hidden(router->level, end->at) ? cost + HIDDEN_COST : cost;
}

static void expand(Router *router, int index) {
    const Stop *stop = &router->stops[index];
    vec3s ahead = stop->crawler.heading, left = vec_cross(stop->crawler.face->plane.normal, ahead);
    const vec3s headings[] = {ahead, left, vec_negate(left), vec_negate(ahead)};
    bool is_first = stop->previous < 0;
    for (int i = 0; i < (is_first ? 4 : 3); i++) {
        Crawler crawler = {stop->crawler.face, stop->crawler.at, headings[i]};
        Leg legs[MAX_LEGS_IN_STEP];
        if (take_step(router->level, &crawler, legs) > 0)
            enqueue(router,
                    (Stop){crawler, headings[i], index,
                           stop->cost + step_cost(router, &crawler) + (i > 0 && !is_first ? BEND_COST : 0),
                           0});
    }
}

/* Returns the last stop, or -1. */
static int search(Router *router, Crawler start, float reach) {
    memset(router->expanded, 0, SLOT_COUNT * sizeof(Hash));
    router->stop_count = router->queue_count = 0;
    enqueue(router, (Stop){.crawler = start, .previous = -1});
    while (router->queue_count > 0 && router->stop_count + 4 <= MAX_STOPS && router->effort_left > 0) {
        int index = dequeue(router);
        const Crawler *crawler = &router->stops[index].crawler;
        if (index > 0 && vec_distance(crawler->at, router->goal) <= reach)
            return index;
        Hash key = hash_cell(place_key(crawler), crawler->heading, 0.5f) | 1,
             *slot = find_slot(router->expanded, key);
        if (!*slot) {
            *slot = key;
            expand(router, index);
        }
    }
    return -1;
}

static Route trace_back(Router *router, int last) {
    int capacity = 0;
    for (int index = last; index > 0; index = router->stops[index].previous)
        capacity += MAX_LEGS_IN_STEP;
    Route route = {0, ARENA_NEW(router->arena, Leg, capacity) + capacity};
    for (const Stop *stop = &router->stops[last]; stop->previous >= 0;
         stop = &router->stops[stop->previous]) {
        Crawler crawler = router->stops[stop->previous].crawler;
        crawler.heading = stop->departure;
        Leg legs[MAX_LEGS_IN_STEP];
        for (int i = take_step(router->level, &crawler, legs) - 1; i >= 0; i--, route.count++)
            *--route.legs = legs[i];
        if (router->taken_count++ < SLOT_COUNT / 2)
            *find_slot(router->taken, place_key(&crawler)) = place_key(&crawler);
    }
    return route;
}

/* Moves to the middle of a quarter of a stone, so that no wire runs along a joint or an edge. */
static Crawler between_joints(const Level *level, Crawler crawler) {
    Basis axes = look_face_axes(crawler.face->plane.normal);
    vec3s place = basis_unapply(&axes, crawler.at);
    for (int choice = 0; choice < 4; choice++) {
        vec3s snapped = place;
        for (int axis = 0; axis < 2; axis++)
            snapped.raw[axis] =
                (floorf(place.raw[axis] / ROUTE_STEP + (choice >> axis & 1 ? -0.01f : 0.01f)) + 0.5f) *
                ROUTE_STEP;
        snapped = basis_apply(&axes, snapped);
        if (polygon_covers(level_face_points(level, crawler.face), crawler.face->points.count, axes.axis[2],
                           snapped, 0))
            return (Crawler){crawler.face, snapped, crawler.heading};
    }
    return crawler;
}

Route router_find(Router *router, vec3s from, vec3s to, float reach) {
    if (router->effort_left <= 0)
        return (Route){0};
    router->effort_left -= TOTAL_STOPS / 1000; /* so that even the shortest routes come to an end */
    Crawler start = crawler_near(router->level, from), end = crawler_near(router->level, to);
    if (!start.face || !end.face)
        return (Route){0};
    router->goal = end.at;
    int last = search(router, between_joints(router->level, start), reach);
    return last < 0 ? (Route){0} : trace_back(router, last);
}
