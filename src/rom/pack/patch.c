#include "rom/pack/patch.h"

#include "assets/assets.h"
#include "base/core/bytes.h"

#define FINEST_LIGHT_SHIFT 3

/* Each texel is the mean of this many samples across and down, which smooths the edges of shadows. */
#define SAMPLES 4
#define SAMPLE_SPREAD 1.2f /* in texels */

/* The RDP drops the fraction of a filtered colour, which the position view makes up for. */
#define ROUNDING (0.4f / 31)

/* So that a side which ends a rounding error past a texel does not cost another. */
#define SLACK 0.01f

#define DECAL_TOLERANCE 0.002f
#define COPLANAR_COSINE 0.999f

/* Bold trim is drawn while it is no farther off than this many times its width, which is then a pixel and a
 * half. Trim that is nearly its wall's colour goes sooner. */
#define DISTANCE_PER_WIDTH 110.0f
#define BOLD_CONTRAST 0.8f
#define WIRE_DISTANCE 24.0f

/* The symbols on a wire are many thin pieces, which can be made out only from near by. */
#define THIN_SYMBOL 0.09f
#define SYMBOL_DISTANCE 10.0f

/* The picture of a wire's dot. */
#define WIRE_TEXELS 32

static float texels_per_metre(const WallPatch *patch) {
    return (float)(STONE_TEXELS_PER_METRE >> patch->light_shift);
}

PatchChart patch_plan(WallPatch *patch, const BspPolygon *piece) {
    const Polygon *polygon = &piece->polygon;
    Aabb box = aabb_of_points(polygon->points, polygon->count);
    Aabb extent = face_extent(piece->face, polygon->points, polygon->count);
    bool is_large =
        float_max(extent.max.x - extent.min.x, extent.max.y - extent.min.y) > PATCH_METRES + SLACK;
    *patch = (WallPatch){.centre = vec_flush(aabb_centre(box)),
                         .half = vec_flush(aabb_half_extents(box)),
                         .surface = piece->face->surface,
                         .light_shift = FINEST_LIGHT_SHIFT + is_large};

    /* A picture's rows go down, and v goes up. */
    const float starts[] = {extent.min.x, -extent.max.y}, ends[] = {extent.max.x, -extent.min.y};
    float corner[2];
    for (int axis = 0; axis < 2; axis++) {
        corner[axis] = floorf(starts[axis] / TEXTURE_METRES + SLACK / 16) * TEXTURE_METRES;
        int first = (int)floorf((starts[axis] - corner[axis]) * texels_per_metre(patch) + SLACK);
        int last = (int)ceilf((ends[axis] - corner[axis]) * texels_per_metre(patch) - SLACK);
        patch->light_corner[axis] = first;
        patch->light_size[axis] = int_clamp(last - first + 1, 2, LIGHTMAP_MAX_HEIGHT);
    }
    /* The RDP loads rows in multiples of 8 bytes. */
    patch->light_size[0] = (patch->light_size[0] + 3) / 4 * 4;

    Basis axes = face_texture_axes(piece->face->plane.normal);
    return (PatchChart){basis_apply(&axes, vec(corner[0], -corner[1], piece->face->plane.offset)),
                        axes.axis[0], vec_negate(axes.axis[1])};
}

RomVertex patch_vertex(const PatchChart *chart, vec3s point) {
    vec3s reach = vec_scale(vec_sub(point, chart->origin), STONE_TEXELS_PER_METRE);
    return (RomVertex){vec_flush(point), float_flush(vec_dot(reach, chart->right)),
                       float_flush(vec_dot(reach, chart->down))};
}

void texel_put(uint8_t *texel, vec3s color, int x, int y) {
    /* A gentle dither, since a texel is many pixels wide. */
    static const float thresholds[2][2] = {{0.3f, 0.57f}, {0.7f, 0.43f}};
    unsigned bits = 0;
    for (int channel = 0; channel < 3; channel++)
        bits = bits << 5 | (unsigned)(float_clamp(color.raw[channel], 0, 1) * 31 + thresholds[y & 1][x & 1]);
    be16_write(texel, (uint16_t)(bits << 1 | 1));
}

static vec3s lit_color(const Level *level, const LevelRenderData *render_data, const Face *face, Rgba albedo,
                       const PatchChart *chart, vec3s middle, float texel) {
    vec3s sum = VEC_ZERO;
    for (int across = 0; across < SAMPLES; across++)
        for (int down = 0; down < SAMPLES; down++) {
            const float step = SAMPLE_SPREAD / SAMPLES * texel, first = (SAMPLES - 1) / 2.0f;
            vec3s point = vec_along(vec_along(middle, chart->right, ((float)across - first) * step),
                                    chart->down, ((float)down - first) * step);
            point = face_closest_point(level, face, point);
            vec3s color = vec_mul(rgba_color(albedo), lightmap_sample(render_data, level, face, point));
            sum = vec_add(sum, vec_min(color, vec_splat(1)));
        }
    return vec_scale(sum, 1.0f / (SAMPLES * SAMPLES));
}

void patch_bake_lightmap(const WallPatch *patch, const BspPolygon *piece, const PatchChart *chart,
                         const Level *level, const LevelRenderData *render_data, uint8_t *texels) {
    for (int y = patch->light_corner[1]; y < patch->light_corner[1] + patch->light_size[1]; y++)
        for (int x = patch->light_corner[0]; x < patch->light_corner[0] + patch->light_size[0]; x++) {
            vec3s point =
                vec_along(vec_along(chart->origin, chart->right, (float)x / texels_per_metre(patch)),
                          chart->down, (float)y / texels_per_metre(patch));
            texel_put(texels,
                      render_data ? lit_color(level, render_data, piece->face, patch->color, chart, point,
                                              1 / texels_per_metre(patch))
                                  : vec_add(aabb_fraction(&level->bounds, point), vec_splat(ROUNDING)),
                      x, y);
            texels += 2;
        }
}

vec3s patch_brightest(const WallPatch *patch, const uint8_t *texels) {
    vec3s most = VEC_ZERO;
    for (size_t i = 0; i < patch_lightmap_bytes(patch); i += 2) {
        int bits = be16_read(texels + i);
        most = vec_max(most, vec((float)(bits >> 11), (float)(bits >> 6 & 31), (float)(bits >> 1 & 31)));
    }
    return vec_scale(most, 1.0f / 31);
}

static bool clip_to_piece(Polygon *polygon, const BspPolygon *piece) {
    const Polygon *border = &piece->polygon;
    for (int i = 0, previous = border->count - 1; i < border->count; previous = i++) {
        vec3s inward =
            vec_cross(piece->face->plane.normal, vec_sub(border->points[i], border->points[previous]));
        if (vec_length(inward) > DECAL_TOLERANCE &&
            !polygon_clip(polygon, plane_through(border->points[i], vec_normalize(inward)), DECAL_TOLERANCE))
            return false;
    }
    return true;
}

/* Twice the area over the perimeter, which for a long strip is its width. */
static float width_of(const Polygon *polygon) {
    float perimeter = FLOAT_TINY;
    for (int i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++)
        perimeter += vec_distance(polygon->points[i], polygon->points[previous]);
    return 2 * polygon_area(polygon->points, polygon->count) / perimeter;
}

/* The u and v at `point` of the plane through the first three of `corners`. */
static vec3s coordinates_at(const LevelVertex *corners, vec3s point) {
    vec3s first = vec_sub(corners[1].position, corners[0].position);
    vec3s second = vec_sub(corners[2].position, corners[0].position);
    vec3s normal = vec_cross(first, second), reach = vec_sub(point, corners[0].position);
    float scale = 1 / float_max(vec_length_squared(normal), FLOAT_TINY * FLOAT_TINY);
    float along_first = vec_dot(vec_cross(reach, second), normal) * scale;
    float along_second = vec_dot(vec_cross(first, reach), normal) * scale;
    vec3s start = vec(corners[0].u, corners[0].v, 0);
    return vec_along(vec_along(start, vec_sub(vec(corners[1].u, corners[1].v, 0), start), along_first),
                     vec_sub(vec(corners[2].u, corners[2].v, 0), start), along_second);
}

static void map_wire(RomVertex *vertices, const Polygon *polygon, const LevelVertex *source) {
    float middle = floorf(coordinates_at(source, points_mean(polygon->points, polygon->count)).x);
    for (int i = 0; i < polygon->count; i++) {
        vec3s coordinates = coordinates_at(source, polygon->points[i]);
        vertices[i].s = float_flush((coordinates.x - middle) * WIRE_TEXELS);
        vertices[i].t = float_flush(coordinates.y * WIRE_TEXELS);
    }
}

/* Trim shares its wall's lightmap, which already has the wall's colour in it. */
static Rgba gain_for(Rgba trim, Rgba finish) {
    vec3s wanted = rgba_color(trim), wall = vec_max(rgba_color(finish), vec_splat(0.1f));
    return rgba_pack(vec_scale(vec(wanted.x / wall.x, wanted.y / wall.y, wanted.z / wall.z), 0.5f), 1);
}

/* Returns the decal's count of vertices if there is no room for it, and otherwise 0. */
static int add_decal(WallDecalList *list, DecalSpace room, const LevelChunk *chunk, const LevelVertex *source,
                     int source_count, const BspPolygon *piece, const PatchChart *chart, Rgba wall) {
    Polygon polygon = {.count = source_count};
    for (int i = 0; i < source_count; i++)
        polygon.points[i] = source[i].position;
    float width = width_of(&polygon);
    if (!clip_to_piece(&polygon, piece))
        return 0;
    if (list->count >= room.decals || list->vertex_count + polygon.count > room.vertices)
        return polygon.count;

    float contrast = vec_distance(rgba_color(source->color), rgba_color(wall));
    bool is_wire = chunk->material == MATERIAL_WIRE;
    RomVertex *vertices = list->vertices + list->vertex_count;
    for (int i = 0; i < polygon.count; i++)
        vertices[i] = patch_vertex(chart, polygon.points[i]);
    if (is_wire)
        map_wire(vertices, &polygon, source);

    Aabb box = aabb_of_points(polygon.points, polygon.count);
    list->decals[list->count++] = (WallDecal){
        .centre = vec_flush(aabb_centre(box)),
        .half = vec_flush(aabb_half_extents(box)),
        .draw_distance = is_wire ? (width < THIN_SYMBOL ? SYMBOL_DISTANCE : WIRE_DISTANCE)
                                 : width * DISTANCE_PER_WIDTH * float_min(contrast / BOLD_CONTRAST, 1),
        .vertices = {list->vertex_count, polygon.count},
        .material = chunk->material,
        .signal = chunk->signal,
        .is_negated = chunk->is_negated,
        .color = is_wire ? source->color | 255 : gain_for(source->color, wall)};
    list->vertex_count += polygon.count;
    return 0;
}

/* The tide line is left out, as it would be on most of the walls of a chamber in the sea. */
static bool is_tide(const LevelChunk *chunk, const LevelVertex *source) {
    return chunk->material == MATERIAL_TRIM && source->v > 2 * TRIM_TIDE - 0.5f;
}

DecalSpace decals_add(WallDecalList *list, DecalSpace room, const Level *level,
                      const LevelRenderData *render_data, LevelMaterial material, const BspPolygon *piece,
                      const PatchChart *chart) {
    DecalSpace lacking = {0};
    Rgba wall = look_finish(&level->look, piece->finish)->forms[piece->face->surface == SURFACE_DARK].color;
    for (const LevelChunk *chunk = render_data->chunks;
         chunk < render_data->chunks + render_data->chunk_count; chunk++)
        for (int i = 0; chunk->material == (int32_t)material && i < chunk->polygons.count; i++) {
            const LevelPolygon *polygon = &render_data->polygons[chunk->polygons.first + i];
            const LevelVertex *source = render_data->vertices + polygon->vertices.first;
            if (is_tide(chunk, source) ||
                vec_dot(level->faces[polygon->face].plane.normal, piece->face->plane.normal) <=
                    COPLANAR_COSINE ||
                fabsf(plane_distance(piece->face->plane, source->position)) >= DECAL_TOLERANCE)
                continue;
            int vertices = add_decal(list, room, chunk, source, polygon->vertices.count, piece, chart, wall);
            lacking.decals += vertices > 0;
            lacking.vertices += vertices;
        }
    return lacking;
}
