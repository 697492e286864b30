#include "scene/visuals/context.h"

#include "base/math/trig.h"

#define SAME_WALL_COSINE 0.7f
#define SAME_WALL_DEPTH 0.2f
#define RIM_SHARE 1.1f /* of the oval's radii */

vec3s context_ambient_light(const VisualContext *context, vec3s point) {
    vec3s baked = light_grid_sample(&context->light_grid, point, context->daylight.shade);
    if (context->live_lamps.count == 0)
        return baked;
    vec3s lamplight = live_lamps_light(&context->live_lamps, context->game->level, point, VEC_ZERO);
    return vec_min(vec_lerp(baked, lamps_mix(baked, lamplight, SURFACE_WHITE), LAMP_MODEL_SHARE),
                   vec_splat(MAX_MODEL_LIGHT));
}

LightSample context_sample_light(const VisualContext *context, vec3s point) {
    return (LightSample){.ambient = context_ambient_light(context, point),
                         .sun =
                             daylight_sun_reaches(&context->daylight, context->game->level, point) ? 1 : 0};
}

vec3s context_surface_light(const VisualContext *context, LightSample light, vec3s normal) {
    const Daylight *daylight = &context->daylight;
    return vec_along(light.ambient, daylight->sun, light.sun * daylight_sun_factor(daylight, normal));
}

float context_phase(const VisualContext *context, int period_ticks) {
    return phase_at(context->game, period_ticks, context->blend);
}

Transform pose_joint(const Transform *pose, vec3s offset, int axis, float degrees) {
    Transform joint = {pose->basis, vec_flush(transform_apply(pose, offset))};
    if (degrees == 0)
        return joint;
    int a = (axis + 1) % 3, b = (axis + 2) % 3;
    float cosine = float_flush(trig_cos(degrees)), sine = float_flush(trig_sin(degrees));
    joint.basis.axis[a] =
        vec_flush(vec_along(vec_scale(pose->basis.axis[a], cosine), pose->basis.axis[b], sine));
    joint.basis.axis[b] =
        vec_flush(vec_along(vec_scale(pose->basis.axis[b], cosine), pose->basis.axis[a], -sine));
    return joint;
}

bool portal_covers(const Opening *portal, const Transform *pose, vec3s half_extents) {
    Transform seen = transform_relative(&portal->pose, pose);
    Aabb box = aabb_of_box(&seen, half_extents);
    vec3s gap = aabb_closest_point(&box, VEC_ZERO);
    return seen.basis.axis[AXIS_FACING].z > SAME_WALL_COSINE && fabsf(seen.origin.z) < SAME_WALL_DEPTH &&
           vec_length(vec(gap.x / portal->half_width, gap.y / portal->half_height, 0)) < RIM_SHARE;
}

RenderItem item_model(const VisualContext *context, MeshId mesh, const Transform *pose, LightSample light,
                      Color accent) {
    return (RenderItem){.kind = ITEM_MODEL,
                        .mesh = mesh,
                        .pose = *pose,
                        .scale = vec_splat(1),
                        .radius = context->assets->meshes[mesh].radius,
                        .tint = COLOR_WHITE,
                        .accent = accent,
                        .light = light.ambient,
                        .sun = light.sun,
                        .shaded_height = light.shaded_height,
                        .body = BODY_NONE};
}

/* A backend without shaders draws a stand-in mesh for each pattern. */
RenderItem item_sheet(Pattern pattern, const Transform *pose, float half_width, float half_height,
                      Color color) {
    static const MeshId stand_ins[] = {
        [PATTERN_SHADOW] = MESH_SPOT,  [PATTERN_GLOW] = MESH_SPOT,    [PATTERN_SPARK] = MESH_SPARK,
        [PATTERN_RING] = MESH_RING,    [PATTERN_WATER] = MESH_SHEET,  [PATTERN_FIZZLER] = MESH_SHEET,
        [PATTERN_RAY] = MESH_SHEET,    [PATTERN_DOTS] = MESH_SHEET,   [PATTERN_TRACER] = MESH_SHEET,
        [PATTERN_BRIDGE] = MESH_SHEET, [PATTERN_CUTOUT] = MESH_SHEET, [PATTERN_BASIN] = MESH_SHEET,
        [PATTERN_JET] = MESH_SHEET,    [PATTERN_CURRENT] = MESH_RING, [PATTERN_FROTH] = MESH_SPOT,
        [PATTERN_DROP] = MESH_SPARK,   [PATTERN_BUBBLE] = MESH_SPARK, [PATTERN_LASER_FIELD] = MESH_SHEET,
        [PATTERN_SEA] = MESH_SHEET,    [PATTERN_OFFING] = MESH_OFFING};
    return (RenderItem){.kind = ITEM_SHEET,
                        .pattern = pattern,
                        .mesh = stand_ins[pattern],
                        .pose = *pose,
                        .scale = vec(half_width, half_height, 1),
                        .radius = vec_length(vec(half_width, half_height, 0)),
                        .tint = color,
                        .accent = COLOR_WHITE,
                        .translucent = true,
                        .body = BODY_NONE};
}

RenderItem item_sprite(Pattern pattern, vec3s at, float radius, Color color) {
    RenderItem item = item_sheet(pattern, &(Transform){BASIS_IDENTITY, at}, radius, radius, color);
    item.kind = ITEM_SPRITE;
    return item;
}

void item_scale(RenderItem *item, vec3s scale) {
    item->scale = scale;
    item->radius *= float_max(scale.x, float_max(scale.y, scale.z));
}

void context_add_model(const VisualContext *context, MeshId mesh, const Transform *pose, LightSample light,
                       Color accent) {
    RenderItem item = item_model(context, mesh, pose, light, accent);
    if (context->assets->meshes[mesh].quad_count > 0)
        render_list_add(context->list, &item);
}

void context_add_sheet(const VisualContext *context, Pattern pattern, const Transform *pose, float half_width,
                       float half_height, Color color) {
    RenderItem item = item_sheet(pattern, pose, half_width, half_height, color);
    render_list_add(context->list, &item);
}

void context_add_sprite(const VisualContext *context, Pattern pattern, vec3s at, float radius, Color color) {
    RenderItem item = item_sprite(pattern, at, radius, color);
    render_list_add(context->list, &item);
}

void context_add_dynamic_mesh(const VisualContext *context, const DynamicMesh *mesh, const Transform *pose,
                              float radius, Color background, Color foreground) {
    render_list_add(context->list, &(RenderItem){.kind = ITEM_DYNAMIC_MESH,
                                                 .mesh = MESH_NONE,
                                                 .dynamic_mesh = mesh,
                                                 .pose = *pose,
                                                 .scale = vec_splat(1),
                                                 .radius = radius,
                                                 .tint = background,
                                                 .accent = foreground,
                                                 .body = BODY_NONE});
}

DynamicMesh dynamic_mesh_grid(Arena *arena, int columns, int rows) {
    DynamicMesh mesh = {.vertex_count = columns * rows,
                        .vertices = ARENA_NEW(arena, DynamicVertex, columns * rows),
                        .quads = ARENA_NEW(arena, MeshQuad, (columns - 1) * (rows - 1))};
    for (int i = 0; i < columns * (rows - 1); i++)
        if (i % columns < columns - 1)
            mesh.quads[mesh.quad_count++] = (MeshQuad){
                {(uint16_t)i, (uint16_t)(i + columns), (uint16_t)(i + columns + 1), (uint16_t)(i + 1)}};
    return mesh;
}
