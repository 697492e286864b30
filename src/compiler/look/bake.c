#include "compiler/look/bake.h"

#include "compiler/look/lightmap.h"
#include "compiler/look/trim.h"
#include "compiler/look/wires.h"

static void add_faces(Sketch *sketch) {
    static const LookMaterial materials[SURFACE_COUNT] = {[SURFACE_WHITE] = LOOK_LIMESTONE,
                                                          [SURFACE_DARK] = LOOK_BASALT,
                                                          [SURFACE_SKY] = LOOK_SKY,
                                                          [SURFACE_GLASS] = LOOK_GLASS,
                                                          [SURFACE_GRATE] = LOOK_GRATE};
    const Level *level = sketch->level;
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++) {
        if (!face_is_drawn(face))
            continue;
        Basis axes = look_face_axes(face->plane.normal);
        Paint paint = {
            materials[face->surface], ENTITY_NONE,      face, look_surface_color((Surface)face->surface),
            {axes.axis[0], 0},        {axes.axis[1], 0}};
        Polygon polygon;
        polygon_set(&polygon, level_face_points(level, face), face->points.count);
        sketch_add(sketch, &paint, &polygon);
    }
}

const LevelLook *look_bake(Arena *arena, const Level *level) {
    Arena scratch = {0};
    Atlas atlas = atlas_plan(&scratch, level);
    Lighting lighting = lighting_start(&scratch, level, atlas.width * atlas.height);

    LevelLook *look = ARENA_NEW(arena, LevelLook, 1);
    look->lightmap_width = atlas.width;
    look->lightmap_height = atlas.height;
    look->lightmap = lightmap_bake(arena, &lighting, &atlas);
    look->charts = arena_copy(arena, atlas.charts, (size_t)level->face_count, sizeof *atlas.charts);
    look->grid = light_grid_bake(arena, &lighting);

    Sketch sketch = {.level = level, .atlas = &atlas, .daylight = lighting.daylight, .scratch = &scratch};
    add_faces(&sketch);
    wires_add(&sketch);
    trim_add(&sketch);
    sketch_finish(&sketch, arena, look);

    arena_release(&scratch);
    return look;
}
