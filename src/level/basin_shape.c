#include "level/basin_shape.h"

#include <string.h>

/* Where the box is all solid, the water still has this area, so that each volume has one depth. */
#define LEAST_AREA 0.01f

/* Knots are no nearer to each other than this. */
#define KNOT_SPACING 0.002f

/* A face whose normal rises less than this is a wall, and bounds no column of air. */
#define LEAST_RISE 1e-4f

/* A float lies half under water, but never deeper than this. */
#define MAX_DRAUGHT 0.5f

/* A float passes a face that overlaps it by less than this. */
#define FLOAT_CLEARANCE 0.01f

/* The part of a floor, ceiling or slope that lies in `column`. */
static bool clip_to_column(const Level *level, const Face *face, Aabb column, Polygon *part) {
    if (fabsf(face->plane.normal.y) < LEAST_RISE)
        return false;
    *part = face_polygon(level, face);
    return polygon_clip_to_aabb(part, column);
}

static bool displaces_water(const Face *face) {
    return face->owner == ENTITY_NONE && surface_in(face->surface, SURFACES_STOP_SIGHT);
}

/* Returns false if there is a knot there already, or no room for one. */
static bool add_knot(StorageCurve *curve, float depth) {
    int place = 1;
    while (place < curve->count - 1 && curve->depths[place] < depth)
        place++;
    if (curve->count == STORAGE_CURVE_KNOTS || depth < curve->depths[place - 1] + KNOT_SPACING ||
        depth > curve->depths[place] - KNOT_SPACING)
        return false;
    memmove(&curve->depths[place + 1], &curve->depths[place], (size_t)(curve->count - place) * sizeof depth);
    curve->depths[place] = depth;
    curve->count++;
    return true;
}

static bool halve_longest_piece(StorageCurve *curve) {
    const float *depths = curve->depths;
    int longest = 0;
    for (int i = 1; i + 1 < curve->count; i++)
        longest = depths[i + 1] - depths[i] > depths[longest + 1] - depths[longest] ? i : longest;
    return add_knot(curve, (depths[longest] + depths[longest + 1]) / 2);
}

/* The area changes its course only at the height of some face's corner. The knots that are left over go to
 * slopes, and to the steps that got none. */
static void place_knots(StorageCurve *curve, const Level *level, Aabb box) {
    *curve = (StorageCurve){2, {0, box.max.y - box.min.y}};
    bool is_stepped = true;
    FaceQuery query = level_query_faces(level, box);
    for (const Face *face; (face = face_query_next(&query));) {
        Polygon part;
        if (!displaces_water(face) || !clip_to_column(level, face, box, &part))
            continue;
        Aabb bounds = aabb_of_points(part.points, part.count);
        if (curve->count < STORAGE_CURVE_KNOTS * 3 / 4) {
            add_knot(curve, bounds.min.y - box.min.y);
            add_knot(curve, bounds.max.y - box.min.y);
        } else {
            is_stepped = false;
        }
        is_stepped &= bounds.max.y - bounds.min.y < KNOT_SPACING;
    }
    while (!is_stepped && halve_longest_piece(curve))
        continue;
}

/* The volume between a polygon and the horizontal plane at `height`, where the polygon is below that. It is
 * negative for a polygon that faces down. */
static float volume_above(Polygon part, float height) {
    if (!polygon_clip(&part, (Plane){VEC_DOWN, -height}, 0))
        return 0;
    float volume = 0;
    for (const vec3s *corner = part.points + 1; corner + 1 < part.points + part.count; corner++) {
        vec3s first = vec_flush(vec_sub(corner[0], part.points[0])),
              second = vec_flush(vec_sub(corner[1], part.points[0]));
        float mean_depth = height - part.points[0].y - (first.y + second.y) / 3;
        volume += float_flush(vec_cross(first, second).y / 2) * float_flush(mean_depth);
    }
    return volume;
}

/* By the divergence theorem: each floor adds the column above it, and each ceiling takes its own away. There
 * is rock below everything, so the faces under the box count too. */
StorageCurve storage_curve_measure(const Level *level, Aabb box) {
    StorageCurve curve;
    place_knots(&curve, level, box);
    float air[STORAGE_CURVE_KNOTS] = {0};
    Aabb column = box;
    column.min.y = float_min(level->bounds.min.y, box.min.y) - 1;
    FaceQuery query = level_query_faces(level, column);
    for (const Face *face; (face = face_query_next(&query));) {
        Polygon part;
        if (!displaces_water(face) || !clip_to_column(level, face, column, &part))
            continue;
        float below_box = volume_above(part, box.min.y);
        for (int i = 1; i < curve.count; i++)
            air[i] += volume_above(part, box.min.y + curve.depths[i]) - below_box;
    }
    for (int i = 1; i < curve.count; i++) {
        /* The second bound is more than rounding can lose in a large sum. */
        float least =
            LEAST_AREA * (curve.depths[i] - curve.depths[i - 1]) + curve.volumes[i - 1] * FLOAT_TINY;
        curve.volumes[i] = curve.volumes[i - 1] + float_max(air[i] - air[i - 1], least);
    }
    return curve;
}

/* The piece in which `value` lies, by its first knot. */
static int find_piece(const float *knots, int count, float value) {
    int piece = 0;
    while (piece + 2 < count && knots[piece + 1] <= value)
        piece++;
    return piece;
}

static float interpolate(const float *from, const float *to, int count, float value) {
    if (value >= from[count - 1])
        return to[count - 1];
    int piece = find_piece(from, count, value);
    float slope = (to[piece + 1] - to[piece]) / (from[piece + 1] - from[piece]);
    return to[piece] + slope * float_max(value - from[piece], 0);
}

float storage_curve_volume(const StorageCurve *curve, float depth) {
    return interpolate(curve->depths, curve->volumes, curve->count, depth);
}

float storage_curve_depth(const StorageCurve *curve, float volume) {
    return float_flush(interpolate(curve->volumes, curve->depths, curve->count, volume));
}

float storage_curve_area(const StorageCurve *curve, float depth) {
    int piece = find_piece(curve->depths, curve->count, depth);
    return (curve->volumes[piece + 1] - curve->volumes[piece]) /
           (curve->depths[piece + 1] - curve->depths[piece]);
}

/* The first basin that holds the middle of the float's underside, or failing that the nearest below it. */
static EntityId find_basin_under(const Level *level, Aabb hull) {
    vec3s keel = aabb_centre(hull);
    keel.y = hull.min.y;
    EntityId nearest = ENTITY_NONE;
    float least = FLOAT_HUGE;
    for (EntityId id = 0; id < level->entity_count; id++) {
        const EntityDef *def = &level->entities[id];
        vec3s way = vec_sub(aabb_closest_point(&def->box, keel), keel);
        if (def->type != ENTITY_BASIN || way.x != 0 || way.z != 0 || def->box.min.y >= hull.max.y ||
            fabsf(way.y) >= least || level_raycast(level, aabb_centre(hull), way, SURFACES_STOP_SHOTS).face)
            continue;
        nearest = id;
        least = fabsf(way.y);
    }
    return nearest;
}

FloatTravel float_travel(const Level *level, const EntityDef *platform) {
    const Aabb hull = platform->box;
    const float middle = aabb_centre(hull).y, half = aabb_half_extents(hull).y;
    Aabb column = aabb_expand(hull, -FLOAT_CLEARANCE);
    column.min.y = level->bounds.min.y - 1;
    column.max.y = level->bounds.max.y + 1;
    float floor = level->bounds.min.y, ceiling = level->bounds.max.y;
    FaceQuery query = level_query_faces(level, column);
    for (const Face *face; (face = face_query_next(&query));) {
        Polygon part;
        if (!clip_to_column(level, face, column, &part))
            continue;
        Aabb bounds = aabb_of_points(part.points, part.count);
        if (face->plane.normal.y > 0 && bounds.min.y < middle)
            floor = float_max(floor, bounds.max.y);
        else if (face->plane.normal.y < 0 && bounds.max.y > middle)
            ceiling = float_min(ceiling, bounds.min.y);
    }
    return (FloatTravel){find_basin_under(level, hull), float_min(floor + half, middle),
                         float_max(ceiling - half, middle)};
}

float float_centre_above_water(const EntityDef *platform) {
    return float_max(aabb_half_extents(platform->box).y - MAX_DRAUGHT, 0);
}
