#include "rom/pack/pack.h"

#include <string.h>

#include "assets/assets.h"
#include "assets/light/lamp.h"
#include "base/core/bytes.h"
#include "base/math/trig.h"
#include "rom/pack/bsp.h"
#include "rom/pack/impostor.h"
#include "rom/pack/patch.h"
#include "rom/pack/patterns.h"

/* One form of a finish, which is packed when a patch first needs it. */
typedef struct PackedPattern {
    int32_t start; /* in the texels */
    Rgba color;    /* 0 until then */
} PackedPattern;

typedef struct RomMeshPacker {
    Arena scratch;
    const Level *level;
    const LevelRenderData *render_data;
    Bsp bsp;
    RomMeshHeader header;

    WallPatch *patches;
    WallDecalList *decals;
    DecalSpace wires_to_come;
    DecalOmissions omissions;
    RomVertex *vertices;
    LevelChunk *pane_chunks;
    LevelPolygon *pane_polygons;
    LevelVertex *pane_vertices;
    PackedPattern patterns[FINISH_BUILT_IN_COUNT + MAX_OWN_FINISHES][2];
    Impostor impostors[MAX_LANDMARKS];
    SkyboxSide *sky;
    uint8_t *texels;
} RomMeshPacker;

typedef struct RomMeshSection {
    const void *items;
    int32_t count;
    size_t item_size;
} RomMeshSection;

/* Bakes the sky and its clouds onto the sides of a cube. */

#define CLOUD_SHARPNESS 4.0f

#define SUN_COSINE 0.9975f
#define SUN_SHARPNESS 900.0f

#define SAMPLES 3

static vec3s axis_of(int code) {
    vec3s axis = VEC_ZERO;
    axis.raw[(code < 0 ? -code : code) - 1] = code < 0 ? -1.0f : 1.0f;
    return axis;
}

/* `x` and `y` are in texels of cloud. The last of those lies past the side's edge. */
static vec3s direction_of(int side, float x, float y) {
    const int8_t *codes = skybox_axes[side];
    return vec_normalize(vec_along(vec_along(axis_of(codes[0]), axis_of(codes[1]), x / SKY_HALF_SPAN - 1),
                                   axis_of(codes[2]), y / SKY_HALF_SPAN - 1));
}

/* `u` wraps round, and `v` runs from 0 at the top to 1. */
static float sample_panorama(const Bitmap *picture, float u, float v) {
    float x = (u - floorf(u)) * (float)picture->width;
    float y = float_clamp(v * (float)picture->height - 0.5f, 0, (float)picture->height - 1.001f);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *row = picture->texels + (ptrdiff_t)((int)y + i) * picture->width;
        rows[i] = float_lerp(row[(int)x % picture->width], row[((int)x + 1) % picture->width], x - floorf(x));
    }
    return float_lerp(rows[0], rows[1], y - floorf(y)) / 255;
}

static float cover_at(const Daylight *daylight, const Bitmap *clouds, vec3s direction) {
    if (direction.y < 0)
        return 0;
    float turns_up = atanhf(float_min(direction.y, 0.99f)) / (360 * TRIG_RADIANS_PER_DEGREE);
    float cloud = sample_panorama(clouds, angles_towards(direction).yaw / 360,
                                  1 - turns_up * (float)clouds->width / (float)clouds->height);
    float sun = (vec_dot(direction, daylight->sun_direction) - SUN_COSINE) * SUN_SHARPNESS;
    return float_clamp(float_max(sun, (cloud - 0.5f) * CLOUD_SHARPNESS + 0.5f), 0, 1);
}

static int cloud_level(const Daylight *daylight, const Bitmap *clouds, int side, int x, int y) {
    float sum = 0;
    for (int across = 0; across < SAMPLES; across++)
        for (int down = 0; down < SAMPLES; down++)
            sum += cover_at(daylight, clouds,
                            direction_of(side, (float)x + ((float)across + 0.5f) / SAMPLES - 0.5f,
                                         (float)y + ((float)down + 0.5f) / SAMPLES - 0.5f));
    return float_round(sum * 15 / (SAMPLES * SAMPLES));
}

/* A sea that comes into the level is one flat colour, as the water there is. */
static vec3s backdrop_color(const Daylight *daylight, bool is_inshore, vec3s direction) {
    return is_inshore && direction.y < 0 ? daylight->sea : daylight_sky_color(daylight, direction);
}

static void skybox_bake(SkyboxSide sides[SKY_SIDES], const Daylight *daylight, bool is_inshore,
                        const Bitmap *clouds) {
    for (int side = 0; side < SKY_SIDES; side++) {
        uint8_t *color = sides[side].colors, *cloud = sides[side].clouds;
        for (int y = 0; y < SKY_COLOR_SIZE; y++)
            for (int x = 0; x < SKY_COLOR_SIZE; x++, color += 2)
                texel_put(
                    color,
                    backdrop_color(daylight, is_inshore, direction_of(side, 2 * (float)x, 2 * (float)y)), x,
                    y);
        for (int y = 0; y < SKY_CLOUD_SIZE; y++)
            for (int x = 0; x < SKY_CLOUD_SIZE; x += 2)
                *cloud++ = (uint8_t)(cloud_level(daylight, clouds, side, x, y) << 4 |
                                     cloud_level(daylight, clouds, side, x + 1, y));
    }
}

/* What the wires on a piece take: all of them, in a list with no room. */
static DecalSpace measure_wires(const RomMeshPacker *packer, const BspPolygon *piece) {
    return decals_add(packer->decals, (DecalSpace){0}, packer->level, packer->render_data, MATERIAL_WIRE,
                      piece, NULL);
}

static void start_decals(RomMeshPacker *packer) {
    packer->decals = ARENA_NEW(&packer->scratch, WallDecalList, 1);
    for (int i = 0; packer->render_data && i < packer->bsp.piece_count; i++) {
        const BspPolygon *piece = &packer->bsp.pieces[i];
        DecalSpace wires =
            surface_is_stone(piece->face->surface) ? measure_wires(packer, piece) : (DecalSpace){0};
        packer->wires_to_come.decals += wires.decals;
        packer->wires_to_come.vertices += wires.vertices;
    }
}

/* Trim leaves room for all the wires, which a player needs. */
static void add_decals(RomMeshPacker *packer, const BspPolygon *piece, const PatchChart *chart) {
    DecalSpace all = {MAX_DECALS, MAX_DECAL_VERTICES}, *later = &packer->wires_to_come,
               own = measure_wires(packer, piece);
    DecalSpace for_trim = {all.decals - later->decals, all.vertices - later->vertices};
    packer->omissions.trim +=
        decals_add(packer->decals, for_trim, packer->level, packer->render_data, MATERIAL_TRIM, piece, chart)
            .decals;
    packer->omissions.wires +=
        decals_add(packer->decals, all, packer->level, packer->render_data, MATERIAL_WIRE, piece, chart)
            .decals;
    *later = (DecalSpace){later->decals - own.decals, later->vertices - own.vertices};
}

/* In the position view a wall has no pattern, and shows its lightmap alone. */
static PackedPattern add_pattern(RomMeshPacker *packer, const BspPolygon *piece) {
    static const uint8_t white = 255;
    PackedPattern *pattern = &packer->patterns[piece->finish][piece->face->surface == SURFACE_DARK];
    if (pattern->color)
        return *pattern;
    StoneImage *image = (StoneImage *)(packer->texels + packer->header.texel_bytes);
    *pattern = (PackedPattern){packer->header.texel_bytes, RGBA_WHITE};
    if (packer->render_data)
        pattern->color =
            pattern_bake(&packer->level->look, piece->finish, (Surface)piece->face->surface, image);
    else
        stone_image_make(image, &(Bitmap){1, 1, &white});
    packer->header.texel_bytes += STONE_BYTES;
    return *pattern;
}

static void add_patch(RomMeshPacker *packer, const BspPolygon *piece) {
    RomMeshHeader *header = &packer->header;
    WallPatch *patch = &packer->patches[header->patch_count++];
    PatchChart chart = patch_plan(patch, piece);
    if (patch->surface == ROM_SURFACE_WATER) {
        Daylight daylight = daylight_of((Sky)packer->level->sky);
        bool is_sea =
            fabsf(piece->face->plane.offset - packer->level->look.horizon.sea_level) < 2 * WATER_LIFT;
        Glooms glooms = glooms_find(&packer->scratch, packer->level);
        patch->brightest = vec_flush(vec_scale(is_sea ? daylight.sea : daylight_water_color(&daylight),
                                               1 - gloom_at(&glooms, patch->centre)));
    } else {
        patch->face = (int32_t)(piece->face - packer->level->faces);
    }
    if (!packer->render_data && patch->surface == SURFACE_SKY)
        patch->surface = SURFACE_WHITE;

    patch->is_outer_sky = patch->surface == SURFACE_SKY && face_is_outermost(packer->level, piece->face);
    header->has_outer_sky |= patch->is_outer_sky;

    patch->vertices = (Span){header->vertex_count, piece->polygon.count};
    for (int i = 0; i < piece->polygon.count; i++) {
        vec3s point = piece->polygon.points[i];
        packer->vertices[header->vertex_count++] = surface_is_stone(patch->surface)
                                                       ? patch_vertex(&chart, point)
                                                       : (RomVertex){vec_flush(point), 0, 0};
    }
    if (!surface_is_stone(patch->surface))
        return;

    PackedPattern pattern = add_pattern(packer, piece);
    patch->pattern = pattern.start;
    patch->color = pattern.color;
    patch->lightmap = header->texel_bytes;
    patch_bake_lightmap(patch, piece, &chart, packer->level, packer->render_data,
                        packer->texels + patch->lightmap);
    patch->brightest = patch_brightest(patch, packer->texels + patch->lightmap);
    header->texel_bytes += (int32_t)patch_lightmap_bytes(patch);

    WallDecalList *decals = packer->decals;
    patch->decals.first = decals->count;
    if (packer->render_data)
        add_decals(packer, piece, &chart);
    patch->decals.count = decals->count - patch->decals.first;
}

static void add_gaps(RomMeshPacker *packer, BspNode *node) {
    vec3s corners[4 * MAX_GAPS];
    bool divides = node->children[0] != BSP_NO_NODE && node->children[1] != BSP_NO_NODE;
    node->gaps = (Span){packer->header.vertex_count,
                        divides ? bsp_find_gaps(&packer->bsp, node, corners) : BSP_PLANE_OPEN};
    for (int i = 0; i < 4 * node->gaps.count; i++)
        packer->vertices[packer->header.vertex_count++] = (RomVertex){vec_flush(corners[i]), 0, 0};
}

static void add_walls(RomMeshPacker *packer) {
    Arena *scratch = &packer->scratch;
    RomMeshHeader *header = &packer->header;
    packer->bsp = bsp_build(scratch, packer->level, !packer->render_data);
    int count = packer->bsp.piece_count;
    packer->patches = ARENA_NEW(scratch, WallPatch, count);
    start_decals(packer);
    packer->vertices =
        ARENA_NEW(scratch, RomVertex, count * (POLYGON_MAX_POINTS + 4 * MAX_GAPS) + MAX_DECAL_VERTICES);
    packer->texels =
        ARENA_NEW(scratch, uint8_t,
                  count * LIGHTMAP_MAX_WIDTH * LIGHTMAP_MAX_HEIGHT * 2 +
                      2 * COUNT_OF(packer->patterns) * STONE_BYTES + 2 * MAX_LANDMARKS * IMPOSTOR_BYTES);
    header->node_count = packer->bsp.node_count;
    for (int i = 0; i < count; i++)
        add_patch(packer, &packer->bsp.pieces[i]);
    for (int i = 0; i < header->node_count; i++)
        add_gaps(packer, &packer->bsp.nodes[i]);

    WallDecalList *decals = packer->decals;
    for (int i = 0; i < decals->count; i++)
        decals->decals[i].vertices.first += header->vertex_count;
    for (int i = 0; i < decals->vertex_count; i++)
        packer->vertices[header->vertex_count++] = decals->vertices[i];
    header->decal_count = decals->count;
}

/* The ROM draws a pane by its vertices alone, so those get the light, and coordinates that are small. */
static void add_pane(RomMeshPacker *packer, const LevelChunk *chunk) {
    RomMeshHeader *header = &packer->header;
    const LevelPolygon *polygon = &packer->render_data->polygons[chunk->polygons.first];
    const LevelVertex *source = packer->render_data->vertices + polygon->vertices.first;
    const Face *face = &packer->level->faces[polygon->face];
    vec3s middle = points_mean(level_face_points(packer->level, face), face->points.count);
    vec3s light = lightmap_sample(packer->render_data, packer->level, face, middle);
    Basis axes = face_texture_axes(face->plane.normal);
    vec3s start = vec_scale(basis_apply_inverse(&axes, middle), 1 / TEXTURE_METRES);

    packer->pane_chunks[header->pane_count] =
        (LevelChunk){chunk->bounds, chunk->material, ENTITY_NONE, {header->pane_count, 1}};
    packer->pane_polygons[header->pane_count++] =
        (LevelPolygon){{header->pane_vertex_count, polygon->vertices.count}, polygon->face};
    for (int i = 0; i < polygon->vertices.count; i++)
        packer->pane_vertices[header->pane_vertex_count++] =
            (LevelVertex){.position = vec_flush(source[i].position),
                          .u = float_flush(source[i].u - floorf(start.x) * TEXTURE_METRES),
                          .v = float_flush(source[i].v - floorf(start.y) * TEXTURE_METRES),
                          .color = rgba_pack(vec_mul(rgba_color(source[i].color), light), 1)};
}

static void add_panes_probes_and_sky(RomMeshPacker *packer) {
    const LevelRenderData *render_data = packer->render_data;
    RomMeshHeader *header = &packer->header;
    packer->pane_chunks = ARENA_NEW(&packer->scratch, LevelChunk, render_data->chunk_count);
    packer->pane_polygons = ARENA_NEW(&packer->scratch, LevelPolygon, render_data->chunk_count);
    packer->pane_vertices = ARENA_NEW(&packer->scratch, LevelVertex, render_data->vertex_count);
    for (int i = 0; i < render_data->chunk_count; i++)
        if (material_is_translucent(render_data->chunks[i].material))
            add_pane(packer, &render_data->chunks[i]);

    header->probe_origin = render_data->grid.origin;
    header->probe_spacing = render_data->grid.spacing;
    memcpy(header->probe_size, render_data->grid.size, sizeof header->probe_size);
    header->probe_count = render_data->grid.size[0] * render_data->grid.size[1] * render_data->grid.size[2];

    Daylight daylight = daylight_of((Sky)packer->level->sky);
    header->cloud_color = rgba_pack(daylight.cloud, 1);
    header->sky_side_count = SKY_SIDES;
    packer->sky = ARENA_NEW(&packer->scratch, SkyboxSide, SKY_SIDES);
    skybox_bake(packer->sky, &daylight, packer->level->look.horizon.shore != ENTITY_NONE,
                &assets_coarse.textures[TEXTURE_CLOUDS]);
}

/* An insertion sort, from the farthest. */
static void add_impostors(RomMeshPacker *packer) {
    const Look *look = &packer->level->look;
    RomMeshHeader *header = &packer->header;
    for (int i = 0; i < look->landmark_count; i++) {
        Impostor impostor =
            impostor_bake(packer->level, &look->landmarks[i], packer->texels + header->texel_bytes);
        impostor.texels = header->texel_bytes;
        impostor.landmark = i;
        header->texel_bytes += 2 * IMPOSTOR_BYTES;
        Impostor *place = &packer->impostors[header->impostor_count++];
        for (; place > packer->impostors &&
               look->landmarks[place[-1].landmark].distance < look->landmarks[i].distance;
             place--)
            *place = place[-1];
        *place = impostor;
    }
}

static PackedRomMesh join(Arena *arena, const RomMeshSection *sections, int count) {
    PackedRomMesh packed = {0};
    for (int i = 0; i < count; i++)
        packed.size += rom_mesh_padded_size(sections[i].count, sections[i].item_size);
    char *next = packed.bytes = ARENA_NEW(arena, char, packed.size);
    for (int i = 0; i < count; i++) {
        if (sections[i].count > 0)
            memcpy(next, sections[i].items, (size_t)sections[i].count * sections[i].item_size);
        next += rom_mesh_padded_size(sections[i].count, sections[i].item_size);
    }
    return packed;
}

PackedRomMesh rom_mesh_pack(Arena *arena, const Level *level, const LevelRenderData *render_data) {
    RomMeshPacker packer = {.level = level, .render_data = render_data, .header.magic = ROM_MESH_MAGIC};
    add_walls(&packer);
    if (render_data) {
        add_panes_probes_and_sky(&packer);
        add_impostors(&packer);
    }

    const RomMeshHeader *header = &packer.header;
    const RomMeshSection sections[] = {
        {header, 1, sizeof *header},
        {packer.bsp.nodes, header->node_count, sizeof(BspNode)},
        {packer.patches, header->patch_count, sizeof(WallPatch)},
        {packer.decals->decals, header->decal_count, sizeof(WallDecal)},
        {packer.vertices, header->vertex_count, sizeof(RomVertex)},
        {packer.pane_chunks, header->pane_count, sizeof(LevelChunk)},
        {packer.pane_polygons, header->pane_count, sizeof(LevelPolygon)},
        {packer.pane_vertices, header->pane_vertex_count, sizeof(LevelVertex)},
        {render_data ? render_data->grid.probes : NULL, header->probe_count, sizeof(Rgba)},
        {packer.impostors, header->impostor_count, sizeof(Impostor)},
        {packer.sky, header->sky_side_count, sizeof(SkyboxSide)},
        {packer.texels, header->texel_bytes, 1},
    };
    PackedRomMesh packed = join(arena, sections, COUNT_OF(sections));
    arena_release(&packer.scratch);
    return packed;
}

DecalOmissions rom_mesh_omissions(const Level *level, const LevelRenderData *render_data) {
    RomMeshPacker packer = {.level = level, .render_data = render_data};
    packer.bsp = bsp_build(&packer.scratch, level, false);
    start_decals(&packer);
    for (const BspPolygon *piece = packer.bsp.pieces; piece < packer.bsp.pieces + packer.bsp.piece_count;
         piece++) {
        WallPatch patch;
        PatchChart chart = patch_plan(&patch, piece);
        if (surface_is_stone(patch.surface))
            add_decals(&packer, piece, &chart);
    }
    arena_release(&packer.scratch);
    return packer.omissions;
}

void rom_mesh_make_big_endian(PackedRomMesh packed) {
    RomMesh rom_mesh;
    rom_mesh_open(&rom_mesh, packed.bytes, packed.size);
    be32_swap(packed.bytes, (size_t)((const uint8_t *)rom_mesh.sky - (const uint8_t *)packed.bytes));
}
