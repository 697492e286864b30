#include "level/scenery.h"

const int8_t scenery_sky_axes[SKY_SIDES][3] = {{2, 1, -3},  {-3, 1, -2},  {1, 3, -2},
                                               {3, -1, -2}, {-1, -3, -2}, {-2, 1, 3}};

typedef struct Cursor {
    const uint8_t *bytes;
    size_t used;
} Cursor;

static const void *take(Cursor *cursor, int32_t count, size_t item_size) {
    const void *items = cursor->bytes + cursor->used;
    cursor->used += scenery_padded(count, item_size);
    return items;
}

bool scenery_open(Scenery *scenery, const void *bytes, size_t size) {
    Cursor cursor = {bytes, 0};
    const SceneryHeader *header = take(&cursor, 1, sizeof *header);
    if (size < sizeof *header || header->magic != SCENERY_MAGIC)
        return false;

    LevelLook *look = &scenery->look;
    *look = (LevelLook){.vertex_count = header->pane_vertex_count,
                        .polygon_count = header->pane_count,
                        .chunk_count = header->pane_count,
                        .grid = {.origin = header->probe_origin, .spacing = header->probe_spacing}};
    for (int axis = 0; axis < 3; axis++)
        look->grid.size[axis] = header->probe_size[axis];

    scenery->cloud_color = header->cloud_color;
    scenery->has_outer_sky = header->has_outer_sky != 0;
    scenery->node_count = header->node_count;
    scenery->nodes = take(&cursor, header->node_count, sizeof(SceneryNode));
    scenery->patches = take(&cursor, header->patch_count, sizeof(Patch));
    scenery->decals = take(&cursor, header->decal_count, sizeof(Decal));
    scenery->vertices = take(&cursor, header->vertex_count, sizeof(SceneryVertex));
    look->chunks = take(&cursor, header->pane_count, sizeof(LookChunk));
    look->polygons = take(&cursor, header->pane_count, sizeof(LookPolygon));
    look->vertices = take(&cursor, header->pane_vertex_count, sizeof(LookVertex));
    look->grid.probes = header->probe_count > 0 ? take(&cursor, header->probe_count, sizeof(Rgba)) : NULL;
    scenery->sky = take(&cursor, header->sky_side_count, sizeof(SkySide));
    scenery->texels = take(&cursor, header->texel_bytes, 1);
    return cursor.used == size;
}
