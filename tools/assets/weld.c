#include "models.h"

#define SAME_POINT 2e-5f

static MeshVertex vertex_of(const Corner *corner) {
    MeshVertex vertex = {
        .position = corner->position, .finish = (uint8_t)corner->finish, .color = corner->color};
    /* A lamp takes no light, so its corners can be shared whichever way they face. */
    for (int axis = 0; axis < 3 && corner->finish != FINISH_LAMP; axis++)
        vertex.normal[axis] = (int8_t)float_round(corner->normal.raw[axis] * MESH_NORMAL_UNIT);
    return vertex;
}

static bool are_alike(const MeshVertex *a, const MeshVertex *b) {
    int bend = 0;
    for (int axis = 0; axis < 3; axis++)
        bend += (a->normal[axis] - b->normal[axis]) * (a->normal[axis] - b->normal[axis]);
    return bend <= 3 && a->color == b->color && a->finish == b->finish &&
           vec_distance(a->position, b->position) < SAME_POINT;
}

/* Mirroring moves a triangle's repeated corner from the end. */
static MeshQuad with_repeat_last(MeshQuad quad) {
    const uint16_t *c = quad.corners;
    for (int i = 0; i < 4; i++)
        if (c[i] == c[(i + 1) % 4])
            return (MeshQuad){{c[(i + 2) % 4], c[(i + 3) % 4], c[i], c[i]}};
    return quad;
}

Mesh model_mesh(Arena *arena, const Model *model) {
    MeshVertex *vertices = ARENA_NEW(arena, MeshVertex, 4 * model->facets.count);
    MeshQuad *quads = ARENA_NEW(arena, MeshQuad, model->facets.count);
    Mesh mesh = {
        .name = model->name, .quad_count = model->facets.count, .vertices = vertices, .quads = quads};
    for (int facet = 0; facet < mesh.quad_count; facet++) {
        for (int i = 0; i < 4; i++) {
            MeshVertex vertex = vertex_of(&model->facets.items[facet].corners[i]);
            int index = mesh.vertex_count - 1;
            while (index >= 0 && !are_alike(&vertices[index], &vertex))
                index--;
            if (index < 0) {
                index = mesh.vertex_count++;
                vertices[index] = vertex;
                mesh.radius = float_max(mesh.radius, vec_length(vertex.position));
            }
            quads[facet].corners[i] = (uint16_t)index;
        }
        quads[facet] = with_repeat_last(quads[facet]);
    }
    return mesh;
}
