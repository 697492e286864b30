#include "rom/pack/bsp.h"

#include <stdlib.h>

#define TOLERANCE 0.001f

/* In choosing a plane, each polygon that it would cut costs as much as this difference between its sides. */
#define CUT_COST 12
#define MAX_CANDIDATES 48

typedef struct BspPolygonLink BspPolygonLink;
struct BspPolygonLink {
    BspPolygonLink *next;
    BspPolygon piece;
};

typedef struct BspBranch BspBranch;
struct BspBranch {
    Plane plane;
    BspPolygonLink *pieces[2];
    BspBranch *children[2];
};

typedef struct BspBuilder {
    Arena scratch;
    bool lights_sky;
    Bsp bsp;
} BspBuilder;

typedef enum BspSide { SIDE_ON = 0, SIDE_FRONT = 1, SIDE_BACK = 2, SIDE_BOTH = 3 } BspSide;

bool face_is_wall(const Face *face) {
    return face->owner == ENTITY_NONE && surface_in(face->surface, SURFACES_STOP_SIGHT);
}

/* Light shows less on basalt, which so takes patches of twice the size. */
static float longest_side(const Face *face) {
    return face->surface == SURFACE_DARK ? 2 * PATCH_METRES : PATCH_METRES;
}

static int count_along(float longest, Aabb extent, int axis) {
    return int_max(1, (int)ceilf((extent.max.raw[axis] - extent.min.raw[axis] - TOLERANCE) / longest));
}

int face_count_patches(const Level *level, const Face *face) {
    Aabb extent = face_extent(face, level_face_points(level, face), face->points.count);
    FaceParts parts = face_parts(level, face);
    return face->surface == SURFACE_SKY
               ? 1
               : int_max(parts.end - parts.next, count_along(longest_side(face), extent, 0) *
                                                     count_along(longest_side(face), extent, 1));
}

static void push(BspBuilder *builder, BspPolygonLink **list, const BspPolygon *piece) {
    BspPolygonLink *link = ARENA_NEW(&builder->scratch, BspPolygonLink, 1);
    *link = (BspPolygonLink){*list, *piece};
    *list = link;
}

static BspSide side_of(const Polygon *polygon, Plane plane) {
    unsigned side = SIDE_ON;
    for (int i = 0; i < polygon->count; i++) {
        float height = plane_distance(plane, polygon->points[i]);
        side |= height > TOLERANCE ? SIDE_FRONT : height < -TOLERANCE ? SIDE_BACK : SIDE_ON;
    }
    return (BspSide)side;
}

static Plane choose_plane(const BspPolygonLink *list) {
    int count = 0, index = 0, least_cost = INT32_MAX;
    for (const BspPolygonLink *link = list; link; link = link->next)
        count++;
    Plane best = list->piece.face->plane;
    for (const BspPolygonLink *candidate = list; candidate; candidate = candidate->next) {
        if (index++ % (count / MAX_CANDIDATES + 1) != 0 && surface_is_stone(candidate->piece.face->surface))
            continue;
        int sides[4] = {0};
        for (const BspPolygonLink *link = list; link; link = link->next)
            sides[side_of(&link->piece.polygon, candidate->piece.face->plane)]++;
        int cost = CUT_COST * sides[SIDE_BOTH] + abs(sides[SIDE_FRONT] - sides[SIDE_BACK]) - sides[SIDE_ON];
        if (candidate->piece.face->surface == SURFACE_SKY && sides[SIDE_BACK] + sides[SIDE_BOTH] == 0)
            cost = -count; /* sky with nothing beyond it goes first, and so stays whole, */
        if (candidate->piece.face->surface == ROM_SURFACE_WATER)
            cost = -count - 1; /* but after water, so that all that it hides is in one branch */
        if (cost < least_cost) {
            least_cost = cost;
            best = candidate->piece.face->plane;
        }
    }
    return best;
}

/* Halves the piece again and again, at whole patches, until it is small enough. */
static void add_patches(BspBuilder *builder, BspPolygonLink **list, const BspPolygon *piece) {
    Aabb extent = face_extent(piece->face, piece->polygon.points, piece->polygon.count);
    float longest = builder->lights_sky ? PATCH_METRES : longest_side(piece->face);
    int axis = count_along(longest, extent, 1) > count_along(longest, extent, 0),
        count = count_along(longest, extent, axis);
    if (count == 1 || (!surface_is_stone(piece->face->surface) && !builder->lights_sky)) {
        push(builder, list, piece);
        builder->bsp.piece_count++;
        return;
    }
    int first_half = count / 2;
    Plane cut = {face_texture_axes(piece->face->plane.normal).axis[axis],
                 float_lerp(extent.min.raw[axis], extent.max.raw[axis], (float)first_half / (float)count)};
    for (int side = 0; side < 2; side++) {
        BspPolygon half = *piece;
        if (polygon_clip(&half.polygon, side ? plane_flip(cut) : cut, TOLERANCE))
            add_patches(builder, list, &half);
    }
}

static BspBranch *build_branch(BspBuilder *builder, const BspPolygonLink *list) {
    if (!list)
        return NULL;
    BspBranch *branch = ARENA_NEW(&builder->scratch, BspBranch, 1);
    branch->plane = choose_plane(list);
    builder->bsp.node_count++;

    BspPolygonLink *sides[2] = {NULL, NULL};
    for (; list; list = list->next) {
        const Plane *own = &list->piece.face->plane;
        bool gave_plane =
            own->offset == branch->plane.offset && vec_distance(own->normal, branch->plane.normal) == 0;
        if (gave_plane || side_of(&list->piece.polygon, branch->plane) == SIDE_ON) {
            add_patches(builder, &branch->pieces[vec_dot(own->normal, branch->plane.normal) < 0],
                        &list->piece);
            continue;
        }
        for (int side = 0; side < 2; side++) {
            BspPolygon part = list->piece;
            if (polygon_clip(&part.polygon, side ? plane_flip(branch->plane) : branch->plane, TOLERANCE))
                push(builder, &sides[side], &part);
        }
    }
    for (int side = 0; side < 2; side++)
        branch->children[side] = build_branch(builder, sides[side]);
    return branch;
}

/* Copies a branch into the tree's arrays. Returns the index of its node, and joins its box to `outer`. */
static int32_t lay_out(Bsp *bsp, const BspBranch *branch, Aabb *outer) {
    if (!branch)
        return BSP_NO_NODE;
    int32_t index = bsp->node_count++;
    BspNode *node = &bsp->nodes[index];
    Aabb box = AABB_EMPTY;
    for (int side = 0; side < 2; side++) {
        node->patches[side].first = bsp->piece_count;
        for (const BspPolygonLink *link = branch->pieces[side]; link; link = link->next) {
            bsp->pieces[bsp->piece_count++] = link->piece;
            node->patches[side].count++;
            box = aabb_union(box, aabb_of_points(link->piece.polygon.points, link->piece.polygon.count));
        }
    }
    for (int side = 0; side < 2; side++)
        node->children[side] = lay_out(bsp, branch->children[side], &box);
    node->plane = (Plane){vec_flush(branch->plane.normal), float_flush(branch->plane.offset)};
    node->centre = vec_flush(aabb_centre(box));
    node->half = vec_flush(aabb_half_extents(box));
    *outer = aabb_union(*outer, box);
    return index;
}

static BspPolygon water_piece(Arena *arena, const Level *level, const EntityDef *water) {
    vec3s low = vec_max(water->box.min, level->bounds.min), high = vec_min(water->box.max, level->bounds.max);
    float y = water->box.max.y + WATER_LIFT;
    const vec3s corners[] = {vec(low.x, y, low.z), vec(low.x, y, high.z), vec(high.x, y, high.z),
                             vec(high.x, y, low.z)};
    Face *face = ARENA_NEW(arena, Face, 1);
    *face = (Face){{VEC_UP, y}, aabb_of_points(corners, COUNT_OF(corners)), .surface = ROM_SURFACE_WATER};
    BspPolygon piece = {.face = face};
    polygon_set(&piece.polygon, corners, COUNT_OF(corners));
    return piece;
}

Bsp bsp_build(Arena *arena, const Level *level, bool lights_sky) {
    BspBuilder builder = {.lights_sky = lights_sky};
    BspPolygonLink *walls = NULL;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        FaceParts parts = face_parts(level, face);
        for (FacePart part; face_is_wall(face) && face_parts_next(&parts, &part);)
            push(&builder, &walls, &(BspPolygon){face, part.polygon, part.finish});
    }
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (lights_sky || !entity_is_still_water(def) || !aabb_overlaps(&def->box, &level->bounds))
            continue;
        BspPolygon piece = water_piece(arena, level, def);
        push(&builder, &walls, &piece);
    }
    const BspBranch *root = build_branch(&builder, walls);

    Bsp bsp = {.nodes = ARENA_NEW(arena, BspNode, builder.bsp.node_count),
               .pieces = ARENA_NEW(arena, BspPolygon, builder.bsp.piece_count)};
    lay_out(&bsp, root, &AABB_EMPTY);
    arena_release(&builder.scratch);
    return bsp;
}

/* A plane's section is cut this far into the wall, where it lies in no face. */
#define SECTION_DEPTH 0.004f
#define GAP_TOLERANCE 0.0005f

/* Gaps are worth having while they are at most this many times the wall's own area. */
#define MAX_OPENNESS 1.0f

/* Gaps this near each other become one. */
#define MERGING_DISTANCE 0.6f

typedef struct PlaneSection {
    const Bsp *bsp;
    Basis axes;
    int count;
    Aabb gaps[MAX_GAPS + 1]; /* along the axes */
} PlaneSection;

/* From the air, the first wall in any direction is seen from its front. */
static bool is_in_air(const Bsp *bsp, vec3s point) {
    const vec3s direction = vec(0.2113f, 0.9273f, 0.3090f); /* along no edge that an author would make */
    float nearest = FLOAT_HUGE;
    bool is_front = false;
    for (const BspPolygon *piece = bsp->pieces; piece < bsp->pieces + bsp->piece_count; piece++) {
        const Plane *plane = &piece->face->plane;
        float closing = -vec_dot(plane->normal, direction);
        float distance = fabsf(closing) > FLOAT_TINY ? plane_distance(*plane, point) / closing : -1;
        if (distance > 0 && distance < nearest && piece->face->surface != ROM_SURFACE_WATER &&
            polygon_contains(piece->polygon.points, piece->polygon.count, plane->normal,
                             vec_along(point, direction, distance), GAP_TOLERANCE)) {
            nearest = distance;
            is_front = closing > 0;
        }
    }
    return is_front;
}

static float area_of(Aabb gap) {
    return (gap.max.x - gap.min.x) * (gap.max.y - gap.min.y);
}

/* Joins the two gaps whose union wastes least, if there are too many or they are close. */
static bool merge_two(PlaneSection *section) {
    int first = -1, second = -1;
    float least = FLOAT_HUGE;
    for (int a = 0; a < section->count; a++)
        for (int b = 0; b < a; b++) {
            Aabb one = section->gaps[a], other = section->gaps[b], reach = aabb_expand(one, MERGING_DISTANCE);
            float waste = area_of(aabb_union(one, other)) - area_of(one) - area_of(other);
            if (waste < least && (section->count > MAX_GAPS || aabb_overlaps(&reach, &other))) {
                least = waste;
                first = b;
                second = a;
            }
        }
    if (first < 0)
        return false;
    section->gaps[first] = aabb_union(section->gaps[first], section->gaps[second]);
    section->gaps[second] = section->gaps[--section->count];
    return true;
}

/* No wall passes through a leaf of the tree, so a part that reaches one is all air or all rock. */
static void add_air(PlaneSection *section, const Polygon *polygon, int32_t index) {
    if (index != BSP_NO_NODE) {
        const BspNode *node = &section->bsp->nodes[index];
        bool is_cut = false;
        for (int side = 0; side < 2; side++) {
            Polygon part = *polygon;
            bool remains = polygon_clip(&part, side ? plane_flip(node->plane) : node->plane, GAP_TOLERANCE);
            is_cut |= remains;
            if (remains)
                add_air(section, &part, node->children[side]);
        }
        if (is_cut)
            return;
    } else if (!is_in_air(section->bsp, points_mean(polygon->points, polygon->count))) {
        return;
    }
    /* A part that lies in one of the planes is taken for air. */
    section->gaps[section->count++] = aabb_along_axes(section->axes, polygon->points, polygon->count);
    while (merge_two(section))
        continue;
}

/* There is air under water, but no gap. This leaves out what is under the node's pieces from `first` on. */
static void add_dry_air(PlaneSection *section, Polygon polygon, const BspPolygon *first,
                        const BspPolygon *end) {
    while (first < end && first->face->surface != ROM_SURFACE_WATER)
        first++;
    if (first == end) {
        add_air(section, &polygon, 0);
        return;
    }
    const Aabb *water = &first->face->bounds;
    const Plane shores[] = {{vec(1, 0, 0), water->max.x},
                            {vec(-1, 0, 0), -water->min.x},
                            {vec(0, 0, 1), water->max.z},
                            {vec(0, 0, -1), -water->min.z}};
    for (int i = 0; i < COUNT_OF(shores); i++) {
        Polygon dry = polygon;
        if (polygon_clip(&dry, shores[i], GAP_TOLERANCE))
            add_dry_air(section, dry, first + 1, end);
        polygon_clip(&polygon, plane_flip(shores[i]), GAP_TOLERANCE);
    }
}

int bsp_find_gaps(const Bsp *bsp, const BspNode *node, vec3s corners[4 * MAX_GAPS]) {
    int side = node->patches[0].count == 0;
    float wall_area = 0;
    for (int i = 0; i < node->patches[side].count; i++) {
        const Polygon *wall = &bsp->pieces[node->patches[side].first + i].polygon;
        wall_area += polygon_area(wall->points, wall->count);
    }
    Plane plane = side ? plane_flip(node->plane) : node->plane;
    plane.offset -= SECTION_DEPTH;

    const BspNode *root = bsp->nodes;
    PlaneSection section = {bsp, face_texture_axes(plane.normal)};
    Transform pose = {section.axes,
                      vec_along(root->centre, plane.normal, -plane_distance(plane, root->centre))};
    Polygon whole;
    polygon_set_rectangle(&whole, &pose, vec_length(root->half) + 1, vec_length(root->half) + 1);
    const BspPolygon *pieces = bsp->pieces + node->patches[side].first;
    add_dry_air(&section, whole, pieces, pieces + node->patches[side].count);

    float open_area = 0;
    for (const Aabb *gap = section.gaps; gap < section.gaps + section.count; gap++) {
        open_area += area_of(*gap);
        for (int i = 0; i < 4; i++)
            *corners++ = basis_apply(&section.axes, vec(i == 1 || i == 2 ? gap->max.x : gap->min.x,
                                                        i >= 2 ? gap->max.y : gap->min.y, plane.offset));
    }
    return open_area <= MAX_OPENNESS * wall_area ? section.count : BSP_PLANE_OPEN;
}
