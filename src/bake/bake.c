#include "bake/bake.h"

#include "bake/light/lighting.h"
#include "bake/mesh_builder.h"

static void add_faces(LevelMeshBuilder *builder) {
    static const LevelMaterial materials[SURFACE_COUNT] = {[SURFACE_WHITE] = MATERIAL_LIMESTONE,
                                                           [SURFACE_DARK] = MATERIAL_BASALT,
                                                           [SURFACE_SKY] = MATERIAL_SKY,
                                                           [SURFACE_GLASS] = MATERIAL_GLASS,
                                                           [SURFACE_GRATE] = MATERIAL_GRATE};
    const Level *level = builder->level;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (!face_is_drawn(face))
            continue;
        Basis axes = face_texture_axes(face->plane.normal);
        FaceParts parts = face_parts(level, face);
        for (FacePart part; face_parts_next(&parts, &part);) {
            PolygonStyle style = plain_style(materials[face->surface], face, part.color,
                                             (TexGen){axes.axis[0], 0}, (TexGen){axes.axis[1], 0});
            style.finish = part.finish;
            mesh_builder_add(builder, &style, &part.polygon);
        }
    }
}

static BakeOmissions add_polygons(Arena *arena, Arena *scratch, const Level *level,
                                  const LightmapAtlas *atlas, LevelRenderData *render_data) {
    LevelMeshBuilder builder = {
        .level = level, .atlas = atlas, .daylight = daylight_of((Sky)level->sky), .scratch = scratch};
    add_faces(&builder);
    BakeOmissions omissions = {.texel = atlas->texel};
    omissions.wires = wires_add(&builder);
    omissions.untrimmed_faces = trim_add(&builder);
    if (render_data)
        mesh_builder_finish(&builder, arena, render_data);
    return omissions;
}

static LevelRenderData *start_render_data(Arena *arena, const Level *level, const LightmapAtlas *atlas) {
    LevelRenderData *render_data = ARENA_NEW(arena, LevelRenderData, 1);
    render_data->lightmap_width = atlas->width;
    render_data->lightmap_height = atlas->height;
    render_data->charts = arena_copy(arena, atlas->charts, (size_t)level->face_count, sizeof *atlas->charts);
    return render_data;
}

const LevelRenderData *bake_unless_cancelled(Arena *arena, const Level *level,
                                             const atomic_bool *is_cancelled) {
    Arena scratch = {0};
    LightmapAtlas atlas = atlas_pack(&scratch, level);
    BakeLighting lighting = lighting_start(&scratch, level, atlas.width * atlas.height);
    LevelRenderData *render_data = start_render_data(arena, level, &atlas);
    render_data->lightmap = lightmap_bake(arena, &lighting, &atlas, is_cancelled);
    bool is_wanted = !atomic_load(is_cancelled);
    if (is_wanted) {
        render_data->grid = probes_bake(arena, &lighting);
        add_polygons(arena, &scratch, level, &atlas, render_data);
    }
    arena_release(&scratch);
    return is_wanted ? render_data : NULL;
}

const LevelRenderData *bake_level(Arena *arena, const Level *level) {
    atomic_bool is_cancelled = false;
    return bake_unless_cancelled(arena, level, &is_cancelled);
}

const LevelRenderData *bake_draft(Arena *arena, const Level *level) {
    Arena scratch = {0};
    LightmapAtlas atlas = atlas_pack(&scratch, level);
    BakeLighting lighting = lighting_start(&scratch, level, atlas.width * atlas.height);
    LevelRenderData *draft = start_render_data(arena, level, &atlas);
    draft->is_draft = true;
    draft->lightmap = lightmap_fill_flat(arena, &lighting, &atlas);
    LevelMeshBuilder builder = {
        .level = level, .atlas = &atlas, .daylight = lighting.daylight, .scratch = &scratch};
    add_faces(&builder);
    mesh_builder_finish(&builder, arena, draft);
    arena_release(&scratch);
    return draft;
}

BakeOmissions bake_unlit(Arena *arena, const Level *level, LevelRenderData *unlit) {
    Arena scratch = {0};
    LightmapAtlas atlas = atlas_pack(&scratch, level);
    BakeOmissions omissions = add_polygons(arena, &scratch, level, &atlas, unlit);
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        float radius = lamp_of(def).radius;
        omissions.small_lamps +=
            def->type == ENTITY_LIGHT && atlas.texel > FINEST_TEXEL && radius < atlas.texel;
    }
    arena_release(&scratch);
    return omissions;
}
