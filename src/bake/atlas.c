#include "bake/atlas.h"

#include <stb_rect_pack.h>

#define TEXEL_BUDGET 200000.0f
#define MAX_RECT_TEXELS 1000.0f
#define MIN_WIDTH 16
#define MAX_HEIGHT 1000000 /* far more than any level fills */

/* Corners this near to a lattice line, in texels, count as on it. */
#define LATTICE_TOLERANCE 0.01f

static bool takes_light(const Face *face) {
    return face_is_drawn(face) && face->surface != SURFACE_SKY;
}

/* The finest texel at which the lightmap stays within its budget. */
static float choose_texel(const Level *level) {
    float area = 0, half_perimeter = 0, longest = 0;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (!takes_light(face))
            continue;
        vec3s size = aabb_size(face_extent(face, level_face_points(level, face), face->points.count));
        area += size.x * size.y;
        half_perimeter += size.x + size.y;
        longest = float_max(longest, float_max(size.x, size.y));
    }
    float texel = FINEST_TEXEL;
    while ((area / texel + half_perimeter) / texel > TEXEL_BUDGET || longest / texel > MAX_RECT_TEXELS)
        texel *= 2;
    return texel;
}

static AtlasRect measure_rect(const Level *level, const Face *face, float texel) {
    Aabb extent = face_extent(face, level_face_points(level, face), face->points.count);
    AtlasRect rect = {0};
    int size[2];
    for (int axis = 0; axis < 2; axis++) {
        rect.first[axis] = (int)floorf(extent.min.raw[axis] / texel + LATTICE_TOLERANCE);
        int last = (int)ceilf(extent.max.raw[axis] / texel - LATTICE_TOLERANCE);
        size[axis] = int_max(last - rect.first[axis] + 1, 2);
    }
    rect.width = size[0];
    rect.height = size[1];
    return rect;
}

static int choose_width(const AtlasRect *rects, int count) {
    int widest = 0, texels = 0, width = MIN_WIDTH;
    for (int i = 0; i < count; i++) {
        widest = int_max(widest, rects[i].width);
        texels += rects[i].width * rects[i].height;
    }
    while (width < widest || width * width < texels)
        width *= 2;
    return width;
}

static void pack(LightmapAtlas *atlas, int count) {
    Arena scratch = {0};
    stbrp_rect *rectangles = ARENA_NEW(&scratch, stbrp_rect, count);
    for (int i = 0; i < count; i++)
        rectangles[i] = (stbrp_rect){.w = atlas->rects[i].width, .h = atlas->rects[i].height};
    atlas->width = choose_width(atlas->rects, count);
    stbrp_context packer;
    stbrp_init_target(&packer, atlas->width, MAX_HEIGHT, ARENA_NEW(&scratch, stbrp_node, atlas->width),
                      atlas->width);
    stbrp_pack_rects(&packer, rectangles, count);

    atlas->height = 2;
    for (int i = 0; i < count; i++) {
        atlas->rects[i].x = rectangles[i].x;
        atlas->rects[i].y = rectangles[i].y;
        atlas->height = int_max(atlas->height, rectangles[i].y + rectangles[i].h);
    }
    arena_release(&scratch);
}

static LightmapChart chart_of(const Face *face, const AtlasRect *rect, float texel) {
    Basis axes = face_texture_axes(face->plane.normal);
    return (LightmapChart){
        {vec_scale(axes.axis[0], 1 / texel), vec_scale(axes.axis[1], 1 / texel)},
        {(float)(rect->x - rect->first[0]) + 0.5f, (float)(rect->y - rect->first[1]) + 0.5f},
        {rect->x, rect->y},
        {rect->width, rect->height}};
}

LightmapAtlas atlas_pack(Arena *arena, const Level *level) {
    LightmapAtlas atlas = {.texel = choose_texel(level),
                           .rects = ARENA_NEW(arena, AtlasRect, level->face_count),
                           .charts = ARENA_NEW(arena, LightmapChart, level->face_count)};
    for (int i = 0; i < level->face_count; i++)
        if (takes_light(&level->faces[i]))
            atlas.rects[i] = measure_rect(level, &level->faces[i], atlas.texel);
    pack(&atlas, level->face_count);
    for (int i = 0; i < level->face_count; i++)
        if (takes_light(&level->faces[i]))
            atlas.charts[i] = chart_of(&level->faces[i], &atlas.rects[i], atlas.texel);
    return atlas;
}
