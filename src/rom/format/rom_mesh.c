#include "rom/format/rom_mesh.h"

const int8_t skybox_axes[SKY_SIDES][3] = {{2, 1, -3},  {-3, 1, -2},  {1, 3, -2},
                                          {3, -1, -2}, {-1, -3, -2}, {-2, 1, 3}};

typedef struct RomMeshReader {
    const uint8_t *bytes;
    size_t used;
} RomMeshReader;

static const void *take(RomMeshReader *cursor, int32_t count, size_t item_size) {
    const void *items = cursor->bytes + cursor->used;
    cursor->used += rom_mesh_padded_size(count, item_size);
    return items;
}

bool rom_mesh_open(RomMesh *rom_mesh, const void *bytes, size_t size) {
    RomMeshReader cursor = {bytes, 0};
    const RomMeshHeader *header = take(&cursor, 1, sizeof *header);
    if (size < sizeof *header || header->magic != ROM_MESH_MAGIC)
        return false;

    LevelRenderData *render_data = &rom_mesh->render_data;
    *render_data =
        (LevelRenderData){.vertex_count = header->pane_vertex_count,
                          .polygon_count = header->pane_count,
                          .chunk_count = header->pane_count,
                          .grid = {.origin = header->probe_origin, .spacing = header->probe_spacing}};
    for (int axis = 0; axis < 3; axis++)
        render_data->grid.size[axis] = header->probe_size[axis];

    rom_mesh->cloud_color = header->cloud_color;
    rom_mesh->has_outer_sky = header->has_outer_sky != 0;
    rom_mesh->node_count = header->node_count;
    rom_mesh->nodes = take(&cursor, header->node_count, sizeof(BspNode));
    rom_mesh->patch_count = header->patch_count;
    rom_mesh->patches = take(&cursor, header->patch_count, sizeof(WallPatch));
    rom_mesh->decals = take(&cursor, header->decal_count, sizeof(WallDecal));
    rom_mesh->vertices = take(&cursor, header->vertex_count, sizeof(RomVertex));
    render_data->chunks = take(&cursor, header->pane_count, sizeof(LevelChunk));
    render_data->polygons = take(&cursor, header->pane_count, sizeof(LevelPolygon));
    render_data->vertices = take(&cursor, header->pane_vertex_count, sizeof(LevelVertex));
    render_data->grid.probes =
        header->probe_count > 0 ? take(&cursor, header->probe_count, sizeof(Rgba)) : NULL;
    rom_mesh->impostor_count = header->impostor_count;
    rom_mesh->impostors = take(&cursor, header->impostor_count, sizeof(Impostor));
    rom_mesh->sky = take(&cursor, header->sky_side_count, sizeof(SkyboxSide));
    rom_mesh->texels = take(&cursor, header->texel_bytes, 1);
    return cursor.used == size;
}
