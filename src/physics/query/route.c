#include "physics/query/route.h"

#include "physics/query/ray.h"

/* Legs end this far before an opening, so that its wall does not block them. */
#define GATE_STANDOFF 0.01f

static bool is_clear(const World *world, const RouteQuery *query, vec3s from, vec3s to) {
    if (query->stops == 0)
        return true;
    Ray ray = {from,
               vec_normalize(vec_sub(to, from)),
               vec_distance(from, to),
               query->stops,
               0,
               BODY_NONE,
               world->opening_count,
               .near_faces = query->near_faces};
    RayPath path;
    ray_cast(world, &ray, &path);
    return !path.hit;
}

/* The point in the opening that is nearest to the straight line from `from` to `image`, which lies behind it.
 */
static bool find_gate(const Opening *entry, vec3s from, vec3s image, vec3s half_extents, vec3s *gate) {
    float before = plane_distance(opening_plane(entry), from),
          behind = -plane_distance(opening_plane(entry), image);
    if (before < -OPENING_PLANE_TOLERANCE || behind < 0)
        return false;
    before = float_max(before, 0);
    *gate = opening_align_box(entry, vec_lerp(from, image, before / (before + behind + FLOAT_TINY)),
                              half_extents);
    return true;
}

/* Fills in the length and gate of a route whose entries are chosen, and returns whether it is short enough
 * and clear. */
static bool measure(const World *world, const RouteQuery *query, Route *route, float longest) {
    vec3s from = query->from, image = transform_apply(&route->back, query->to);
    route->length = 0;
    route->gate = image;
    for (int i = 0; i < route->link_count; i++) {
        const Opening *entry = &world->openings[route->entries[i]];
        vec3s gate;
        if (!find_gate(entry, from, image, query->half_extents, &gate))
            return false;
        route->length += vec_distance(from, gate);
        if (route->length > longest ||
            !is_clear(world, query, from, vec_along(gate, opening_facing(entry), GATE_STANDOFF)))
            return false;
        route->gate = i == 0 ? gate : route->gate;
        from = transform_apply(&entry->through, vec_along(gate, opening_facing(entry), -GATE_STANDOFF));
        image = transform_apply(&entry->through, image);
        if (opening_is_capped_at(&world->openings[entry->partner], from, query->stops))
            return false;
    }
    route->length += vec_distance(from, query->to);
    return route->length <= longest && is_clear(world, query, from, query->to);
}

typedef struct RouteCone {
    vec3s ahead;
    float least_cosine;
} RouteCone;

/* Tries `route`, then every route that goes on from it through one more link. */
static void explore(const World *world, const RouteQuery *query, RouteCone cone, Route route, Route *best) {
    float longest = best->found ? best->length : query->max_length;
    vec3s way = vec_sub(transform_apply(&route.back, query->to), query->from);
    route.found = vec_length(way) <= longest &&
                  vec_dot(way, cone.ahead) >= cone.least_cosine * vec_length(way) &&
                  measure(world, query, &route, longest);
    if (route.found)
        *best = route;
    if (route.link_count == ROUTE_MAX_LINKS)
        return;
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *entry = &world->openings[id];
        if (!opening_is_linked(entry) || world_link_cover(world, entry, query->stops) ||
            (route.link_count > 0 && entry->partner == route.entries[route.link_count - 1]) ||
            vec_distance(query->from, transform_apply(&route.back, entry->pose.origin)) >
                longest + entry->half_width + entry->half_height)
            continue;
        Route longer = route;
        longer.entries[longer.link_count++] = id;
        longer.back = transform_compose(&route.back, &world->openings[entry->partner].through);
        explore(world, query, cone, longer, best);
    }
}

Route route_find_ahead(const World *world, const RouteQuery *query, vec3s ahead, float least_cosine) {
    Route straight = {
        .length = vec_distance(query->from, query->to), .gate = query->to, .back = TRANSFORM_IDENTITY};
    Route best = straight;
    explore(world, query, (RouteCone){ahead, least_cosine}, straight, &best);
    return best;
}

Route route_find(const World *world, const RouteQuery *query) {
    return route_find_ahead(world, query, VEC_ZERO, -1);
}
