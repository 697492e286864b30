/* Procedural trim, found from how faces meet: skirting, friezes, edging, frames and ivy as decals, cornices
 * as extruded profiles, and the edges that get outlines. */
#include "bake/mesh_builder.h"

#include "bake/bake.h"
#include "base/core/hash.h"
#include "base/math/random.h"

/* The part of a face's edge that it shares with another face. It runs anticlockwise round `face`. */
typedef struct SharedEdge {
    const Face *face, *other;
    vec3s from, to;
    vec3s along, inward; /* unit vectors in the face: from `from` to `to`, and away from the edge */
} SharedEdge;

/* Trim is painted for stone. On another finish it differs from that as the wall does. */
static Rgba color_on(Rgba wall, Surface surface, Rgba on_stone) {
    vec3s color = vec_mul(rgba_color(on_stone), rgba_color(wall)), stone = rgba_color(surface_color(surface));
    return rgba_pack(vec(color.x / stone.x, color.y / stone.y, color.z / stone.z), 1);
}

/* The part of the face just inside the edge. */
static FacePart part_beside(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s point) {
    FaceParts parts = face_parts(builder->level, edge->face);
    builder->neighbour_count += parts.end - parts.next;
    return face_part_at(builder->level, edge->face, vec_along(point, edge->inward, 0.1f));
}

/* Bounds the faces, and their parts, that are looked at beside edges in a whole level. */
#define NEIGHBOUR_BUDGET 20000000

#define CORNICE_HEIGHT 0.5f

/* A cornice takes its wall's tone, so that none on a dark wall looks as if it took portals. It is this much
 * paler there, to stand out. */
#define DARK_CORNICE_GAIN 1.15f

#define CORBEL_HALF_WIDTH 0.11f
#define PROBE 0.05f

/* A point of a cornice's cross-section, and the colour of the side that ends there. Profiles run from the top
 * down. */
typedef struct ProfilePoint {
    float out, down;
    Rgba color;
    bool is_tiled; /* and so the same colour on any wall */
} ProfilePoint;

typedef struct CorniceProfile {
    int count;
    ProfilePoint points[6];
} CorniceProfile;

/* Under the open sky, a cornice carries the edge of a tiled roof. */
static const CorniceProfile eaves = {6,
                                     {{0, 0.002f, 0},
                                      {0.38f, 0.002f, 0xd9764affU, true},
                                      {0.38f, 0.10f, 0xe8814fffU, true},
                                      {0.30f, 0.10f, 0x9c5640ffU, true},
                                      {0.28f, 0.22f, 0xfff3d9ffU},
                                      {0, 0.22f, 0xb9a895ffU}}};

static const CorniceProfile ledge = {
    4, {{0, 0.002f, 0}, {0.3f, 0.002f, 0}, {0.28f, 0.22f, 0xfff3d9ffU}, {0, 0.22f, 0xb9a895ffU}}};

static const CorniceProfile corbel = {
    4, {{0, 0.22f, 0}, {0.24f, 0.22f, 0}, {0.24f, 0.33f, 0xfff3d9ffU}, {0, CORNICE_HEIGHT, 0xd8c6a9ffU}}};

#define END_COLOR 0xcbb99fffU

/* One end of a length of moulding. A mitred end reaches round an outer corner by as much as it stands out. */
typedef struct CorniceEnd {
    vec3s at;
    vec3s mitre;
    bool is_capped;
} CorniceEnd;

static vec3s extrude_point(const SharedEdge *edge, const CorniceEnd *end, const ProfilePoint *corner) {
    return vec_along(vec_along(end->at, vec_add(edge->face->plane.normal, end->mitre), corner->out),
                     edge->inward, corner->down);
}

static void add_side(LevelMeshBuilder *builder, const SharedEdge *edge, Rgba color, const Polygon *side) {
    const Plane *wall = &edge->face->plane;
    PolygonStyle style = plain_style(MATERIAL_CORNICE, edge->face, color, (TexGen){edge->along, 0},
                                     (TexGen){wall->normal, -wall->offset});
    mesh_builder_add(builder, &style, side);
}

static void extrude_profile(LevelMeshBuilder *builder, const SharedEdge *edge, const CorniceProfile *profile,
                            const CorniceEnd ends[2], Rgba tone) {
    for (const ProfilePoint *low = profile->points + 1; low < profile->points + profile->count; low++) {
        Polygon side = {4,
                        {extrude_point(edge, &ends[0], low - 1), extrude_point(edge, &ends[1], low - 1),
                         extrude_point(edge, &ends[1], low), extrude_point(edge, &ends[0], low)}};
        if (low > profile->points + 1) /* the top is never seen */
            add_side(builder, edge, low->is_tiled ? low->color : color_on(tone, SURFACE_WHITE, low->color),
                     &side);
    }
    for (int end = 0; end < 2; end++) {
        Polygon cap = {.count = ends[end].is_capped ? profile->count : 0};
        for (int i = 0; i < cap.count; i++) /* from the first corner, which sees all the others */
            cap.points[end ? (cap.count - i) % cap.count : i] =
                extrude_point(edge, &ends[end], &profile->points[i]);
        add_side(builder, edge, color_on(tone, SURFACE_WHITE, END_COLOR), &cap);
    }
}

static void add_skyline(LevelMeshBuilder *builder, const SharedEdge *edge, const CorniceEnd ends[2]) {
    if (edge->other->surface != SURFACE_SKY)
        return;
    const ProfilePoint *tip = &eaves.points[1];
    LevelEdge skyline = {extrude_point(edge, &ends[0], tip),
                         extrude_point(edge, &ends[1], tip),
                         {edge->face->plane.normal, VEC_DOWN},
                         .is_on_cornice = true};
    LIST_PUSH(builder->scratch, builder->edges, skyline);
}

static CorniceEnd outer_end(const Level *level, const SharedEdge *edge, vec3s at, vec3s onward) {
    vec3s normal = edge->face->plane.normal;
    vec3s behind = vec_along(vec_along(at, normal, -PROBE), vec_add(onward, edge->inward), PROBE);
    const Face *round = level_raycast(level, behind, vec_scale(onward, -2 * PROBE), SURFACES_STOP_SIGHT).face;
    bool turns = round && face_is_masonry(round) && vec_dot(round->plane.normal, onward) > 0.99f &&
                 level_raycast(level, behind, vec(0, 2 * PROBE, 0), SURFACES_STOP_SIGHT).face;
    return (CorniceEnd){at, turns ? onward : VEC_ZERO, !turns};
}

/* A cornice is left out at a doorway, which is permanent. For portals, the shader moves it aside. */
static bool crosses_doorway(const Level *level, const SharedEdge *edge, vec3s middle) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type != ENTITY_DOORWAY || entity_is_carried(def))
            continue;
        Transform pose = entity_pose(def);
        Aabb doorway = aabb_of_box(&pose, vec(def->width / 2, def->height / 2, 0));
        Aabb stone = aabb_around(vec_along(middle, edge->inward, CORNICE_HEIGHT / 2),
                                 vec_along(vec_splat(PROBE),
                                           vec_abs(vec_along(edge->along, edge->inward, CORNICE_HEIGHT)),
                                           0.5f - 2 * PROBE));
        if (vec_dot(def->facing, edge->face->plane.normal) > 0.99f && aabb_overlaps(&doorway, &stone))
            return true;
    }
    return false;
}

static bool has_cornice_at(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s middle) {
    return part_beside(builder, edge, middle).trim >= TRIM_PLAIN &&
           !crosses_doorway(builder->level, edge, middle);
}

static void add_bare_skyline(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s from, vec3s to) {
    LevelEdge skyline = {from, to, {edge->face->plane.normal, edge->face->plane.normal}};
    if (edge->other->surface == SURFACE_SKY)
        LIST_PUSH(builder->scratch, builder->edges, skyline);
}

/* One end of the metre of cornice round `centre`. It is outermost if the edge ends in that metre. */
static CorniceEnd cornice_end(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s centre,
                              bool is_far_end, bool is_outermost) {
    vec3s onward = is_far_end ? edge->along : vec_negate(edge->along);
    if (is_outermost)
        return outer_end(builder->level, edge, is_far_end ? edge->to : edge->from, onward);
    return (CorniceEnd){vec_along(centre, onward, 0.5f), VEC_ZERO,
                        !has_cornice_at(builder, edge, vec_add(centre, onward))};
}

/* Hangs a cornice from the horizontal top edge of an upright wall. It is cut at every metre, so that only the
 * stones near a portal need draw back into the wall. */
static void cornice_add(LevelMeshBuilder *builder, const SharedEdge *edge) {
    float start = vec_dot(edge->from, edge->along), finish = vec_dot(edge->to, edge->along);
    vec3s zero = vec_along(edge->from, edge->along, -start);
    int first = (int)floorf(start + PROBE), last = (int)ceilf(finish - PROBE) - 1;
    for (int metre = first; metre <= last && builder->neighbour_count < NEIGHBOUR_BUDGET; metre++) {
        vec3s centre = vec_along(zero, edge->along, (float)metre + 0.5f);
        FacePart wall = part_beside(builder, edge, centre);
        if (wall.trim < TRIM_PLAIN)
            add_bare_skyline(builder, edge, vec_along(zero, edge->along, float_max((float)metre, start)),
                             vec_along(zero, edge->along, float_min((float)metre + 1, finish)));
        if (!has_cornice_at(builder, edge, centre))
            continue;
        Rgba tone = rgba_pack(
            vec_scale(rgba_color(wall.color), edge->face->surface == SURFACE_DARK ? DARK_CORNICE_GAIN : 1),
            1);
        const CorniceEnd ends[2] = {cornice_end(builder, edge, centre, false, metre == first),
                                    cornice_end(builder, edge, centre, true, metre == last)};
        extrude_profile(builder, edge, edge->other->surface == SURFACE_SKY ? &eaves : &ledge, ends, tone);
        add_skyline(builder, edge, ends);

        float middle = (float)metre + 0.5f;
        if (middle - CORBEL_HALF_WIDTH < start || middle + CORBEL_HALF_WIDTH > finish)
            continue;
        const CorniceEnd sides[2] = {
            {vec_along(zero, edge->along, middle - CORBEL_HALF_WIDTH), VEC_ZERO, true},
            {vec_along(zero, edge->along, middle + CORBEL_HALF_WIDTH), VEC_ZERO, true}};
        extrude_profile(builder, edge, &corbel, sides, tone);
    }
}

/* A wall is divided into bays this wide, and a plant grows in some of them. */
#define BAY_WIDTH 7.0f
#define PLANTED_SHARE 0.6f
#define MAX_FACES 32

#define LEAST_LENGTH 1.6f
#define MOST_LENGTH 2.9f
#define TIP_SHARE 0.45f /* how wide the plant is at its longest, as a share of its width at the top */
#define IVY_COLOR 0x63a848ffU
#define TOLERANCE 2e-3f

/* The plant is a decal, clipped to each face of its wall that it reaches. */
static void add_plant(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s root, float length,
                      int variety) {
    const Level *level = builder->level;
    float half_width = IVY_HALF_WIDTH * length / IVY_LENGTH;
    vec3s tip = vec_along(root, edge->inward, length), side = vec_scale(edge->along, half_width);
    const vec3s outline[] = {vec_sub(root, side), vec_add(root, side), vec_along(tip, side, TIP_SHARE),
                             vec_along(tip, side, -TIP_SHARE)};
    PolygonStyle style = plain_style(MATERIAL_IVY, NULL, IVY_COLOR,
                                     texgen_through(root, IVY_VARIETY_SPACING * (float)variety,
                                                    vec_scale(edge->along, IVY_LENGTH / length)),
                                     texgen_through(root, 0, vec_scale(edge->inward, IVY_LENGTH / length)));

    FaceQuery query =
        level_query_faces(level, aabb_expand(aabb_of_points(outline, COUNT_OF(outline)), TOLERANCE));
    for (int i = 0; i < MAX_FACES && (style.face = face_query_next(&query)); i++) {
        const Plane *plane = &style.face->plane;
        if (!face_is_masonry(style.face) || vec_dot(plane->normal, edge->face->plane.normal) < 0.999f ||
            fabsf(plane_distance(*plane, root)) > TOLERANCE)
            continue;
        Polygon patch = face_polygon(level, style.face);
        for (int corner = 0; corner < COUNT_OF(outline); corner++) {
            vec3s along = vec_sub(outline[(corner + 1) % COUNT_OF(outline)], outline[corner]);
            polygon_clip(&patch,
                         plane_through(outline[corner], vec_normalize(vec_cross(plane->normal, along))),
                         TOLERANCE);
        }
        mesh_builder_add(builder, &style, &patch);
    }
}

/* Hangs ivy from the top edge of a wall. Each bay is seeded by its position, so its plant stays put while the
 * rest of the level is edited. */
static void ivy_add(LevelMeshBuilder *builder, const SharedEdge *edge) {
    float start = vec_dot(edge->from, edge->along), finish = vec_dot(edge->to, edge->along);
    int first = (int)floorf(start / BAY_WIDTH), last = (int)floorf(finish / BAY_WIDTH);
    Hash wall = hash_float(hash_float(HASH_START, roundf(edge->face->plane.offset)),
                           roundf(2 * edge->along.x + 5 * edge->along.z));
    for (int bay = first; bay <= last; bay++) {
        Random random = random_seed((uint32_t)hash_word(wall, (uint32_t)bay));
        float place = ((float)bay + random_between(&random, 0.25f, 0.75f)) * BAY_WIDTH;
        float length = random_between(&random, LEAST_LENGTH, MOST_LENGTH);
        vec3s root = vec_along(edge->from, edge->along, place - start);
        if (random_chance(&random, PLANTED_SHARE) && place >= start && place < finish &&
            part_beside(builder, edge, root).trim >= TRIM_PLAIN)
            add_plant(builder, edge, root, length, random_below(&random, 16));
    }
}

#define COPLANAR_COSINE 0.999f
#define WALL_MAX_SLOPE 0.35f  /* the most that a wall's normal rises */
#define FLOOR_MIN_COSINE 0.7f /* also a ceiling's */

#define SKIRTING_HEIGHT 0.3f
#define FRIEZE_HEIGHT 0.5f
#define ARRIS_WIDTH 0.12f
#define INLAY_WIDTH 0.1f
#define TIDE_HEIGHT 0.4f
#define FRAME_WIDTH 0.06f
#define FRAME_LIFT 0.004f

/* Walls lower than these get no frieze, and no cornice. */
#define FRIEZE_HEADROOM 2.9f
#define CORNICE_HEADROOM 3.9f

#define BRASS 0xd9a441ffU
#define FRAME_COLOR 0xb98a3cffU

static Rgba stone_color(const SharedEdge *edge, Rgba on_white, Rgba on_dark) {
    return edge->face->surface == SURFACE_WHITE ? on_white : on_dark;
}

/* What lies of a face, or of a part of one, beside the crease, from `near` to `far` away from it. */
static Polygon strip_beside(const Polygon *part, const SharedEdge *edge, float near, float far) {
    Polygon strip = *part;
    const Plane cuts[] = {plane_through(edge->from, edge->along),
                          plane_through(edge->to, vec_negate(edge->along)),
                          plane_through(vec_along(edge->from, edge->inward, near), edge->inward),
                          plane_through(vec_along(edge->from, edge->inward, far), vec_negate(edge->inward))};
    for (int i = 0; i < COUNT_OF(cuts); i++)
        polygon_clip(&strip, cuts[i], TOLERANCE);
    return strip;
}

static void add_moulding(LevelMeshBuilder *builder, const SharedEdge *edge, TrimProfile profile, float start,
                         float width, Rgba color) {
    PolygonStyle style = plain_style(MATERIAL_TRIM, edge->face, color, (TexGen){edge->along, 0},
                                     texgen_through(vec_along(edge->from, edge->inward, start),
                                                    2 * (float)profile, vec_scale(edge->inward, 1 / width)));
    FaceParts parts = face_parts(builder->level, edge->face);
    for (FacePart part; face_parts_next(&parts, &part); builder->neighbour_count++) {
        if (part.trim < (profile == TRIM_FRIEZE ? TRIM_ORNATE : TRIM_EDGES))
            continue;
        if (profile == TRIM_SKIRTING || profile == TRIM_ARRIS)
            style.color = color_on(part.color, (Surface)edge->face->surface, color);
        Polygon strip = strip_beside(&part.polygon, edge, start, start + width);
        mesh_builder_add(builder, &style, &strip);
    }
}

/* An outline where stone meets the sky at the sea's surface would draw the level's edge on the water. */
static void add_edge(LevelMeshBuilder *builder, const SharedEdge *edge, vec3s other_normal) {
    const Horizon *horizon = &builder->level->look.horizon;
    if (edge->other->surface == SURFACE_SKY && horizon->shore != ENTITY_NONE &&
        float_max(edge->from.y, edge->to.y) < horizon->sea_level + TOLERANCE)
        return;
    LevelEdge outline = {edge->from, edge->to, {edge->face->plane.normal, other_normal}};
    LIST_PUSH(builder->scratch, builder->edges, outline);
}

/* The clear height under the middle of a crease, up to `limit`. */
static float headroom(const Level *level, const SharedEdge *edge, float limit) {
    vec3s top = vec_along(vec_lerp(edge->from, edge->to, 0.5f),
                          vec_add(edge->face->plane.normal, edge->inward), 0.02f);
    return limit * level_raycast(level, top, vec(0, -limit, 0), SURFACES_STOP_SIGHT).fraction;
}

static void trim_wall_top(LevelMeshBuilder *builder, const SharedEdge *edge) {
    float room = headroom(builder->level, edge, 2 * CORNICE_HEADROOM);
    bool has_cornice = room > CORNICE_HEADROOM && edge->inward.y < -COPLANAR_COSINE;
    if (has_cornice)
        cornice_add(builder, edge);
    else
        add_bare_skyline(builder, edge, edge->from, edge->to);
    if (has_cornice && edge->other->surface == SURFACE_SKY)
        ivy_add(builder, edge);
    if (room > FRIEZE_HEADROOM)
        add_moulding(builder, edge, TRIM_FRIEZE, has_cornice ? CORNICE_HEIGHT : 0, FRIEZE_HEIGHT,
                     stone_color(edge, 0x4fa39bffU, 0x3f8f90ffU));
}

static void trim_masonry(LevelMeshBuilder *builder, const SharedEdge *edge) {
    vec3s normal = edge->face->plane.normal, other = edge->other->plane.normal;
    bool is_wall = fabsf(normal.y) < WALL_MAX_SLOPE;
    bool is_flat = vec_dot(normal, other) > COPLANAR_COSINE,
         is_outer = !is_flat && vec_dot(other, edge->inward) < 0;
    bool is_top = !is_flat && !is_outer && is_wall && other.y < -FLOOR_MIN_COSINE;

    /* Both faces of a stone corner find it. */
    if (edge->other->surface == SURFACE_SKY ? !is_top : is_outer && edge->face < edge->other)
        add_edge(builder, edge, edge->other->surface == SURFACE_SKY ? normal : other);

    if (is_flat) {
        if (edge->face->surface == SURFACE_DARK && edge->other->surface != SURFACE_DARK)
            add_moulding(builder, edge, TRIM_INLAY, 0, INLAY_WIDTH, BRASS);
    } else if (is_outer) {
        add_moulding(builder, edge, TRIM_ARRIS, 0, ARRIS_WIDTH, stone_color(edge, 0xfff6e2ffU, 0x8aa1c0ffU));
    } else if (is_wall && other.y > FLOOR_MIN_COSINE) {
        add_moulding(builder, edge, TRIM_SKIRTING, 0, SKIRTING_HEIGHT,
                     stone_color(edge, 0xe6c592ffU, 0x485a76ffU));
    } else if (is_top) {
        trim_wall_top(builder, edge);
    }
}

/* Cuts a whole edge down to what it shares with `other`. Returns false if that is nothing. */
static bool share_edge(const Level *level, SharedEdge *edge, const Face *other) {
    float length = vec_distance(edge->from, edge->to), low = FLOAT_HUGE, high = -FLOAT_HUGE;
    for (int i = 0; i < other->points.count; i++) {
        vec3s reach = vec_sub(level_face_points(level, other)[i], edge->from);
        if (vec_length(vec_reject(reach, edge->along)) < TOLERANCE) {
            low = float_min(low, vec_dot(reach, edge->along));
            high = float_max(high, vec_dot(reach, edge->along));
        }
    }
    low = float_max(low, 0);
    high = float_min(high, length);
    if (high - low < 10 * TOLERANCE)
        return false;
    edge->other = other;
    edge->to = vec_along(edge->from, edge->along, high);
    edge->from = vec_along(edge->from, edge->along, low);
    return true;
}

static FaceQuery query_along(const Level *level, const SharedEdge *whole) {
    return level_query_faces(level, aabb_expand(aabb_between(whole->from, whole->to), TOLERANCE));
}

static void trim_masonry_edge(LevelMeshBuilder *builder, const SharedEdge *whole) {
    FaceQuery query = query_along(builder->level, whole);
    for (const Face *other; (other = face_query_next(&query)); builder->neighbour_count++) {
        SharedEdge edge = *whole;
        if (other != whole->face && other->owner == ENTITY_NONE &&
            surface_in(other->surface, SURFACES_STOP_SIGHT) && share_edge(builder->level, &edge, other))
            trim_masonry(builder, &edge);
    }
}

/* Glass and grates get a frame, so that their extent can be seen, wherever the same pane does not go on. */
static void frame_pane_edge(LevelMeshBuilder *builder, const SharedEdge *whole) {
    FaceQuery query = query_along(builder->level, whole);
    for (const Face *other; (other = face_query_next(&query)); builder->neighbour_count++) {
        SharedEdge edge = *whole;
        if (other != whole->face && other->surface == whole->face->surface &&
            vec_dot(other->plane.normal, whole->face->plane.normal) > COPLANAR_COSINE &&
            share_edge(builder->level, &edge, other))
            return;
    }
    Polygon pane = face_polygon(builder->level, whole->face);
    Polygon strip = strip_beside(&pane, whole, 0, FRAME_WIDTH);
    for (int i = 0; i < strip.count; i++)
        strip.points[i] = vec_along(strip.points[i], whole->face->plane.normal, FRAME_LIFT);
    PolygonStyle style =
        plain_style(MATERIAL_CORNICE, whole->face, FRAME_COLOR, (TexGen){whole->along, 0}, (TexGen){0});
    mesh_builder_add(builder, &style, &strip);
}

/* Adds a tide line to each wall that stands in the water, clipped to the wall and to the water. */
static void trim_waterline(LevelMeshBuilder *builder, const Aabb *water) {
    Aabb band = aabb_expand(*water, TOLERANCE);
    band.min.y = water->max.y;
    band.max.y = water->max.y + TIDE_HEIGHT;
    FaceQuery query = level_query_faces(builder->level, band);
    for (const Face *face;
         builder->polygons.count < TRIM_POLYGON_BUDGET && (face = face_query_next(&query));) {
        if (!face_is_masonry(face) || fabsf(face->plane.normal.y) > WALL_MAX_SLOPE ||
            face->bounds.min.y >= water->max.y)
            continue;
        Polygon strip = face_polygon(builder->level, face);
        polygon_clip_to_aabb(&strip, band);
        PolygonStyle style =
            plain_style(MATERIAL_TRIM, face, face->surface == SURFACE_WHITE ? 0x8fa88aff : 0x33566aff,
                        (TexGen){vec_normalize(vec_cross(VEC_UP, face->plane.normal)), 0},
                        texgen_through(band.min, 2 * TRIM_TIDE, vec(0, 1 / TIDE_HEIGHT, 0)));
        mesh_builder_add(builder, &style, &strip);
    }
}

int trim_add(LevelMeshBuilder *builder) {
    const Level *level = builder->level;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (entity_is_still_water(def))
            trim_waterline(builder, &def->box);
    int bare_faces = 0;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (!face_is_drawn(face) || face->surface == SURFACE_SKY)
            continue;
        if (builder->polygons.count >= TRIM_POLYGON_BUDGET || builder->neighbour_count >= NEIGHBOUR_BUDGET) {
            bare_faces++;
            continue;
        }
        const vec3s *points = level_face_points(level, face);
        for (int i = 0; i < face->points.count; i++) {
            SharedEdge whole = {.face = face, .from = points[i], .to = points[(i + 1) % face->points.count]};
            whole.along = vec_normalize(vec_sub(whole.to, whole.from));
            whole.inward = vec_cross(face->plane.normal, whole.along);
            (face_is_masonry(face) ? trim_masonry_edge : frame_pane_edge)(builder, &whole);
        }
    }
    return bare_faces;
}
