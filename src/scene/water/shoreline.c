#include "scene/water/shoreline.h"

#include "game/state.h"

/* A wall may lie this far outside the box, and an edge this far from an opening's plane. */
#define TOLERANCE 0.02f

#define LEAST_LENGTH 0.03f

/* Pieces of one wall that meet within this are one edge. */
#define JOINT_GAP 0.002f

/* A convex polygon's outline goes down through the plane once, and up once. */
static bool cut_polygon(const Polygon *polygon, float height, ShoreEdge *edge) {
    bool is_cut = false;
    for (int i = 0; i < polygon->count; i++) {
        const vec3s from = polygon->points[i], to = polygon->points[(i + 1) % polygon->count];
        if ((from.y < height) == (to.y < height))
            continue;
        *(from.y < height ? &edge->from : &edge->to) =
            vec_flush(vec_lerp(from, to, float_flush((height - from.y) / (to.y - from.y))));
        is_cut = true;
    }
    return is_cut && vec_distance(edge->from, edge->to) > LEAST_LENGTH;
}

static vec3s direction_of(const ShoreEdge *edge) {
    return vec_normalize(vec_sub(edge->to, edge->from));
}

static bool continues(const ShoreEdge *first, const ShoreEdge *second) {
    return vec_distance(first->to, second->from) < JOINT_GAP &&
           vec_distance(direction_of(first), direction_of(second)) < JOINT_GAP;
}

static int add_edge(ShoreEdge *edges, int count, int capacity, ShoreEdge edge) {
    for (int i = count - 1; i >= 0; i--) {
        if (continues(&edges[i], &edge))
            edge.from = edges[i].from;
        else if (continues(&edge, &edges[i]))
            edge.to = edges[i].to;
        else
            continue;
        edges[i] = edges[--count];
    }
    if (count < capacity)
        edges[count++] = edge;
    return count;
}

/* The stretch of an edge that is in an opening, as shares of its length. A portal is an oval. */
static bool find_gap(const ShoreEdge *edge, const Opening *opening, bool is_oval, float gap[2]) {
    const vec3s from = transform_apply_inverse(&opening->pose, edge->from),
                to = transform_apply_inverse(&opening->pose, edge->to);
    if (fabsf(from.z) > TOLERANCE || fabsf(to.z) > TOLERANCE)
        return false;
    const vec3s to_unit = vec(1 / opening->half_width, 1 / opening->half_height, 0);
    const vec3s start = vec_flush(vec_mul(from, to_unit)),
                way = vec_flush(vec_mul(vec_sub(to, from), to_unit));
    if (!is_oval) {
        const Aabb square = aabb_around(VEC_ZERO, vec_splat(1));
        gap[0] = aabb_ray_entry(&square, start, way);
        gap[1] = 1 - aabb_ray_entry(&square, vec_add(start, way), vec_negate(way));
        return gap[0] < gap[1];
    }
    const float squared = float_max(vec_length_squared(way), FLOAT_TINY),
                middle = -vec_dot(start, way) / squared;
    const float half =
        sqrtf(float_max(1 - vec_length_squared(vec_flush(vec_along(start, way, middle))), 0) / squared);
    gap[0] = float_max(middle - half, 0);
    gap[1] = float_min(middle + half, 1);
    return gap[0] < gap[1];
}

static int leave_gaps(const World *world, OpeningId id, ShoreEdge *edges, int count, int capacity) {
    for (int i = count - 1; i >= 0; i--) {
        const ShoreEdge whole = edges[i];
        float gap[2];
        if (!find_gap(&whole, &world->openings[id], id < PORTAL_COUNT, gap))
            continue;
        edges[i] = edges[--count];
        const ShoreEdge parts[] = {{whole.from, vec_lerp(whole.from, whole.to, float_flush(gap[0]))},
                                   {vec_lerp(whole.from, whole.to, gap[1]), whole.to}};
        for (int part = 0; part < COUNT_OF(parts); part++)
            if (count < capacity && vec_distance(parts[part].from, parts[part].to) > LEAST_LENGTH)
                edges[count++] = parts[part];
    }
    return count;
}

int shoreline_of_walls(const Level *level, const World *world, Aabb box, float height, ShoreEdge *edges,
                       int capacity) {
    box.min.y = box.max.y = height;
    box = aabb_expand(box, TOLERANCE);
    int count = 0;
    FaceQuery query = level_query_faces(level, box);
    for (const Face *face; (face = face_query_next(&query));) {
        if (!surface_in(face->surface, SURFACES_TAKE_GEL))
            continue;
        Polygon part = face_polygon(level, face);
        ShoreEdge edge = {0};
        if (polygon_clip_to_aabb(&part, box) && cut_polygon(&part, height, &edge))
            count = add_edge(edges, count, capacity, edge);
    }
    for (OpeningId id = 0; world && id < world->opening_count; id++)
        if (opening_is_linked(&world->openings[id]))
            count = leave_gaps(world, id, edges, count, capacity);
    return count;
}

int shoreline_of_box(const Transform *pose, vec3s half_extents, float height, ShoreEdge *edges,
                     int capacity) {
    int count = 0;
    for (int side = 0; side < 6 && count < capacity; side++) {
        const int out = side / 2, first = (out + 1 + side % 2) % 3, second = (out + 2 - side % 2) % 3;
        const vec3s *axis = pose->basis.axis, normal = vec_scale(axis[out], side % 2 ? -1 : 1);
        const Transform face = {{{axis[first], axis[second], normal}},
                                vec_along(pose->origin, normal, half_extents.raw[out])};
        Polygon polygon;
        polygon_set_rectangle(&polygon, &face, half_extents.raw[first], half_extents.raw[second]);
        edges[count] = (ShoreEdge){0};
        count += cut_polygon(&polygon, height, &edges[count]);
    }
    return count;
}
