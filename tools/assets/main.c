/* Builds the models, fonts and textures of one level of detail, as C:
 *
 *     make_assets fine|coarse OUTPUT.c FONT.ttf MODELS... */
#include "emit.h"
#include "fonts.h"
#include "mesh.h"
#include "raster.h"
#include "teapot.h"
#include "textures.h"
#include "tool_io.h"

#include <stdlib.h>
#include <string.h>

#define NAME_OF(id, name) #name,
#define PROP_PREFIX "prop_"
#define LANDMARK_PREFIX "landmark_"
#define FINE_PICTOGRAM 96 /* texels across */
#define COARSE_PICTOGRAM 16

enum { ARGUMENT_DETAIL = 1, ARGUMENT_OUTPUT, ARGUMENT_FONT, ARGUMENT_MODELS };

static const Model *required_model(const ModelLibrary *library, const char *name) {
    const Model *model = models_find(library, name);
    if (!model)
        tool_fail(name, "the game draws this model, but no file defines it");
    return model;
}

/* The meshes of MESH_LIST, then the props. */
static void build_meshes(const ModelLibrary *library, Assets *assets) {
    static const char *const names[] = {MESH_LIST(NAME_OF)};
    Mesh *meshes = ARENA_NEW(library->arena, Mesh, MESH_NAMED_COUNT + library->model_count);
    for (int i = 0; i < MESH_NAMED_COUNT; i++)
        meshes[assets->mesh_count++] = mesh_weld(library->arena, required_model(library, names[i]));
    for (const Model *model = library->models; model < library->models + library->model_count; model++) {
        if (strncmp(model->name, PROP_PREFIX, strlen(PROP_PREFIX)) == 0) {
            meshes[assets->mesh_count] = mesh_weld(library->arena, model);
            meshes[assets->mesh_count++].name += strlen(PROP_PREFIX);
        }
    }
    for (int i = 0; i < assets->mesh_count && library->detail == DETAIL_FINE; i++)
        if (strncmp(meshes[i].name, LANDMARK_PREFIX, strlen(LANDMARK_PREFIX)) !=
            0) /* they have no outlines */
            mesh_find_edges(library->arena, &meshes[i]);
    assets->meshes = meshes;
}

static void build_fonts(const ModelLibrary *library, const char *path, Assets *assets) {
    static const char *const names[] = {ICON_LIST(NAME_OF)};
    const Model *icons[ICON_COUNT];
    for (int i = 0; i < ICON_COUNT; i++)
        icons[i] = required_model(library, names[i]);
    for (int i = 0; i < FONT_COUNT; i++)
        assets->fonts[i] = font_bake(library->arena, path, icons, library->detail, i);
}

static Bitmap build_pictograms(const ModelLibrary *library) {
    static const char *const names[] = {PICTOGRAM_LIST(NAME_OF)};
    int size = library->detail == DETAIL_FINE ? FINE_PICTOGRAM : COARSE_PICTOGRAM;
    uint8_t *texels = ARENA_NEW(library->arena, uint8_t, size * size * COUNT_OF(names));
    for (int i = 0; i < COUNT_OF(names); i++)
        raster_icon(required_model(library, names[i]), size, texels + (ptrdiff_t)i * size * size, size);
    return (Bitmap){size, size * COUNT_OF(names), texels};
}

static void write_assets(const char *path, AssetDetail detail, const Assets *assets) {
    FILE *file = tool_create_file(path);
    assets_emit(file, detail == DETAIL_FINE ? "assets_fine" : "assets_coarse", assets);
    tool_close_file(file, path);
}

int main(int count, char **arguments) {
    bool is_fine = count > ARGUMENT_MODELS && strcmp(arguments[ARGUMENT_DETAIL], "fine") == 0;
    if (!is_fine && (count <= ARGUMENT_MODELS || strcmp(arguments[ARGUMENT_DETAIL], "coarse") != 0)) {
        (void)fputs("usage: make_assets fine|coarse OUTPUT.c FONT.ttf MODELS...\n", stderr);
        return 2;
    }
    Arena arena = {0};
    ModelLibrary library = {.arena = &arena, .detail = is_fine ? DETAIL_FINE : DETAIL_COARSE};
    for (int i = ARGUMENT_MODELS; i < count; i++) {
        const char *error = models_parse(&library, arguments[i], tool_read_file(&arena, arguments[i]));
        if (error) {
            (void)fprintf(stderr, "%s\n", error);
            arena_release(&arena);
            return EXIT_FAILURE;
        }
    }
    Assets assets = {0};
    build_meshes(&library, &assets);
    build_fonts(&library, arguments[ARGUMENT_FONT], &assets);
    for (int i = 0; i < TEXTURE_COUNT; i++)
        assets.textures[i] = texture_generate(&arena, (TextureId)i, library.detail);
    assets.pictograms = build_pictograms(&library);
    assets.teapot = teapot_bake(&arena, required_model(&library, "teapot"), library.detail);
    write_assets(arguments[ARGUMENT_OUTPUT], library.detail, &assets);
    arena_release(&arena);
    return EXIT_SUCCESS;
}
