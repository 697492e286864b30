#include "n64/draw/models.h"

#include <string.h>

#include "n64/dragon.h"

#define DETAIL_SHARE 0.2f

/* The index of `item` in `items`, to which it is added if it is new. */
static uint8_t intern(void *items, int *count, const void *item, size_t size) {
    const uint32_t *word = item;
    for (int i = *count - 1; i >= 0; i--) {
        const uint32_t *other = (const uint32_t *)((const char *)items + (size_t)i * size);
        if (other[0] == word[0] && other[1] == word[1] && memcmp(other, item, size) == 0)
            return (uint8_t)i;
    }
    assertf(*count < MODEL_MAX_POINTS, "a mesh has more than %d places or colours", MODEL_MAX_POINTS);
    memcpy((char *)items + (size_t)*count * size, item, size);
    return (uint8_t)(*count)++;
}

static Facet facet_of(Model *model, const Mesh *mesh, const MeshQuad *quad) {
    Facet facet = {.count = quad->corners[3] == quad->corners[2] ? 3 : 4};
    vec3s corners[4];
    for (int i = 0; i < 4; i++) {
        const MeshVertex *vertex = &mesh->vertices[quad->corners[i]];
        vec3s normal = vec(vertex->normal[0], vertex->normal[1], vertex->normal[2]);
        Swatch swatch = {vec_scale(normal, 1.0f / MESH_NORMAL_UNIT), rgba_color(vertex->color),
                         rgba_alpha(vertex->color), (Finish)vertex->finish};
        corners[i] = vec_flush(vertex->position);
        facet.points[i] = intern(model->points, &model->point_count, &corners[i], sizeof corners[i]);
        facet.swatches[i] = intern(model->swatches, &model->swatch_count, &swatch, sizeof swatch);
    }
    vec3s normal = vec_cross(vec_normalize(vec_sub(corners[2], corners[0])),
                             vec_normalize(vec_sub(corners[3], corners[1])));
    facet.plane = plane_through(points_mean(corners, facet.count), vec_normalize(normal));
    facet.size = sqrtf(polygon_area(corners, facet.count));
    return facet;
}

/* The largest size such that smaller facets are no more than DETAIL_SHARE of the whole area. */
static float common_size(const Model *model) {
    float best = 0;
    for (const Facet *facet = model->facets; facet < model->facets + model->facet_count; facet++) {
        float smaller = 0, whole = 0;
        for (const Facet *other = model->facets; other < model->facets + model->facet_count; other++) {
            whole += other->size * other->size;
            smaller += other->size < facet->size ? other->size * other->size : 0;
        }
        best = smaller <= DETAIL_SHARE * whole ? float_max(best, facet->size) : best;
    }
    return best;
}

const Model *models_prepare(Arena *arena, const Assets *assets) {
    Arena scratch = {0};
    vec3s *points = ARENA_NEW(&scratch, vec3s, MODEL_MAX_POINTS);
    Swatch *swatches = ARENA_NEW(&scratch, Swatch, MODEL_MAX_POINTS);
    Model *models = ARENA_NEW(arena, Model, assets->mesh_count);
    for (int id = 0; id < assets->mesh_count; id++) {
        const Mesh *mesh = &assets->meshes[id];
        Model *model = &models[id];
        *model = (Model){.facet_count = mesh->quad_count,
                         .points = points,
                         .swatches = swatches,
                         .facets = ARENA_NEW(arena, Facet, mesh->quad_count)};
        for (int i = 0; i < mesh->quad_count; i++)
            model->facets[i] = facet_of(model, mesh, &mesh->quads[i]);
        model->common_size = common_size(model);
        model->points = arena_copy(arena, points, (size_t)model->point_count, sizeof *points);
        model->swatches = arena_copy(arena, swatches, (size_t)model->swatch_count, sizeof *swatches);
    }
    arena_release(&scratch);
    return models;
}
