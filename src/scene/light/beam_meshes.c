#include "scene/light/beam_meshes.h"

#include "scene/views/visibility.h"

#define MAX_MESHES 4
#define MESH_VERTICES 48

#define PATCH_LIFT 0.015f

/* A patch is laid over the stone in the colour that sunlit stone has. In gloom there is little to see under
 * it, so it is nearly opaque. */
#define PATCH_OPACITY 0.4f
#define GLOOMY_PATCH_OPACITY 0.8f

#define SHAFT_OPACITY_AT_EXIT 0.17f
#define SHAFT_OPACITY_AT_END 0.05f

/* A side of a cell that is farther out than this share of the opening is on the beam's outside. */
#define RIM_SHARE 0.97f

typedef struct BeamMesh {
    DynamicMesh mesh;
    vec3s centre;
    float radius;
    bool is_decor;
} BeamMesh;

struct BeamMeshes {
    const PortalLight *light;
    uint32_t revision;
    int count;
    BeamMesh items[MAX_MESHES];
};

BeamMeshes *beam_meshes_create(Arena *arena, const PortalLight *light) {
    BeamMeshes *meshes = ARENA_NEW(arena, BeamMeshes, 1);
    meshes->light = light;
    for (BeamMesh *item = meshes->items; item < meshes->items + MAX_MESHES; item++)
        item->mesh = (DynamicMesh){.vertices = ARENA_NEW(arena, DynamicVertex, MESH_VERTICES),
                                   .quads = ARENA_NEW(arena, MeshQuad, MESH_VERTICES / 2)};
    return meshes;
}

/* Adds a convex polygon as a fan of quads, if there is room. */
static void add_polygon(DynamicMesh *mesh, const vec3s *points, const Rgba *colors, int count) {
    int first = mesh->vertex_count;
    if (first + count > MESH_VERTICES)
        return;
    for (int i = 0; i < count; i++)
        mesh->vertices[mesh->vertex_count++] = (DynamicVertex){points[i], colors[i]};
    for (int i = 2; i < count; i += 2)
        mesh->quads[mesh->quad_count++] =
            (MeshQuad){{(uint16_t)first, (uint16_t)(first + i - 1), (uint16_t)(first + i),
                        (uint16_t)(first + int_min(i + 1, count - 1))}};
}

static void add_patch(const PortalLight *light, const LightBeam *beam, const BeamCell *cell, float gloom,
                      DynamicMesh *mesh) {
    Polygon patch;
    if (!light_beam_patch(beam, cell, &patch))
        return;
    const Daylight *daylight = &light->world.daylight;
    vec3s stone = cell->face ? face_mean_color(light->world.level, cell->face)
                             : rgba_color(surface_color(SURFACE_WHITE));
    Surface surface = cell->face ? lamp_surface((Surface)cell->face->surface, stone) : SURFACE_WHITE;
    vec3s ambient = vec_scale(daylight->shade, 1 - gloom);
    float most = float_lerp(PATCH_OPACITY, GLOOMY_PATCH_OPACITY, gloom);
    Rgba colors[POLYGON_MAX_POINTS];
    for (int i = 0; i < patch.count; i++) {
        vec3s gain = vec_sub(
            light_beam_mix(beam, daylight, ambient, patch.points[i], cell->surface.normal, surface, gloom),
            ambient);

        /* Blending by `opacity` towards this colour adds `gain` to the light. */
        float opacity = float_clamp(2 * gain.raw[vec_largest_axis(gain)], 0.01f, most);
        colors[i] = rgba_pack(vec_mul(stone, vec_along(ambient, vec_flush(gain), 1 / opacity)), opacity);
        patch.points[i] = vec_along(patch.points[i], cell->surface.normal, PATCH_LIFT);
    }
    add_polygon(mesh, patch.points, colors, patch.count);
}

static bool is_on_rim(const LightBeam *beam, vec3s from, vec3s to) {
    vec3s middle = vec_lerp(from, to, 0.5f);
    return vec_length(vec_flush(vec(middle.x / beam->half_width, middle.y / beam->half_height, 0))) >
           RIM_SHARE;
}

static void add_shaft(const PortalLight *light, const LightBeam *beam, const BeamCell *cell, float gloom,
                      DynamicMesh *mesh) {
    vec3s color = daylight_sun_in_gloom(&light->world.daylight, SURFACE_WHITE, 1);
    Rgba start = rgba_pack(color, gloom * SHAFT_OPACITY_AT_EXIT),
         end = rgba_pack(color, gloom * SHAFT_OPACITY_AT_END);
    for (int i = 0, last = cell->outline.count - 1; i < cell->outline.count; last = i++) {
        vec3s from = cell->outline.points[last], to = cell->outline.points[i];
        if (!is_on_rim(beam, from, to))
            continue;
        vec3s corners[4] = {vec(from.x, from.y, 0), vec(to.x, to.y, 0), to, from};
        for (int corner = 0; corner < 4; corner++)
            corners[corner] = beam_space_to_world(&beam->space, corners[corner]);
        add_polygon(mesh, corners, (Rgba[]){start, start, end, end}, 4);
    }
}

/* Moves the mesh's origin to its middle. */
static void centre_mesh(BeamMesh *item) {
    DynamicVertex *end = item->mesh.vertices + item->mesh.vertex_count;
    Aabb box = AABB_EMPTY;
    for (const DynamicVertex *vertex = item->mesh.vertices; vertex < end; vertex++)
        box = aabb_include(box, vertex->position);
    item->centre = vec_flush(aabb_centre(box));
    item->radius = vec_length(vec_flush(aabb_half_extents(box)));
    for (DynamicVertex *vertex = item->mesh.vertices; vertex < end; vertex++)
        vertex->position = vec_flush(vec_sub(vertex->position, item->centre));
}

typedef void CellMesher(const PortalLight *light, const LightBeam *beam, const BeamCell *cell, float gloom,
                        DynamicMesh *mesh);

static void build_mesh(BeamMeshes *meshes, const LightBeam *beam, float gloom, CellMesher *add_cell) {
    if (meshes->count == MAX_MESHES)
        return;
    BeamMesh *item = &meshes->items[meshes->count];
    item->mesh.vertex_count = item->mesh.quad_count = 0;
    item->is_decor = gloom == 0;
    for (int i = beam->cells.first; i < beam->cells.first + beam->cells.count; i++)
        add_cell(meshes->light, beam, &meshes->light->beams.cells.items[i], gloom, &item->mesh);
    if (item->mesh.quad_count == 0)
        return;
    centre_mesh(item);
    meshes->count++;
}

static void build_meshes(BeamMeshes *meshes) {
    const PortalLight *light = meshes->light;
    meshes->revision = light->revision;
    meshes->count = 0;
    for (int i = light->beams.baked_count; i < light->beams.count; i++) {
        const LightBeam *beam = &light->beams.items[i];
        float gloom = light_beam_gloom(&light->beams, beam, &light->glooms);
        if (gloom > 0 || light_beam_is_sun(beam))
            build_mesh(meshes, beam, gloom, add_patch);
        if (gloom > 0 && light_beam_is_sun(beam))
            build_mesh(meshes, beam, gloom, add_shaft);
    }
}

/* Outside gloom, light is only decor. */
void beam_meshes_add(BeamMeshes *meshes) {
    FramePlan *plan = meshes->light->plan;
    if (meshes->revision != meshes->light->revision)
        build_meshes(meshes);
    for (const BeamMesh *item = meshes->items; item < meshes->items + meshes->count; item++) {
        if ((item->is_decor && plan->request.lod->is_plain) ||
            !views_may_show(plan, item->centre, item->radius, item->radius, item->is_decor))
            continue;
        render_list_add(&plan->frame.render_list, &(RenderItem){.kind = ITEM_DYNAMIC_MESH,
                                                                .mesh = MESH_NONE,
                                                                .dynamic_mesh = &item->mesh,
                                                                .pose = {BASIS_IDENTITY, item->centre},
                                                                .scale = vec_splat(1),
                                                                .radius = item->radius,
                                                                .tint = COLOR_WHITE,
                                                                .translucent = true,
                                                                .is_decor = item->is_decor,
                                                                .body = BODY_NONE});
    }
}
