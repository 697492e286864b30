#include "n64/draw/items.h"

#include <assert.h>

#include "base/math/trig.h"
#include "n64/draw/cutter.h"
#include "n64/draw/rdp_modes.h"
#include "n64/draw/rdp_stats.h"
#include "n64/draw/rsp/rsp_queue.h"
#include "n64/draw/textures.h"

#define NEAR_CUBE_DEPTH 1.8f

#define GLASS_ALPHA 0.22f

/* Farther off than this, the sharper picture of a grate would shimmer. */
#define NEAR_GRATE_DEPTH 3.0f

#define RAY_WIDTH_SHARE 0.6f
#define RAY_MIN_PIXELS 0.7f
#define RAY_WHITENING 0.2f
#define RAY_EDGE_ALPHA 0.5f
#define BROKEN_RAY_ALPHA 0.5f /* stands in for dots and streaks */

#define SLICES 4
#define NEAREST_SLICE 0.05f

#define MAX_CUTS (DRAW_MAX_CLIPS + CUTOUT_MAX_EDGES)

/* Outcodes beside those of view_context.h: behind one of the cuts, and projected already. */
enum { OUT_CUT = 64, PROJECTED = 128 };

/* One item on its way to the screen. */
typedef struct ItemDraw {
    const ViewContext *context;
    const RenderItem *item;
    const Aabb *position_bounds; /* see DrawResources */
    VertexLighting lighting;
    Transform to_camera; /* with the item's scale */
    int cut_count;
    Plane cuts[MAX_CUTS]; /* in the camera's space */
} ItemDraw;

/* As context_project, with the cuts. Out of line, it would be fetched from outside the loop that loops.ld
 * lays out. */
__attribute__((always_inline)) static inline unsigned
project_vertex(const ItemDraw *draw, vec3s at, ScreenVertex *vertex, float *inverse_depth) {
    unsigned out = context_project(draw->context, at, vertex, inverse_depth);
    for (int i = 0; i < draw->cut_count && !(out & OUT_CUT); i++)
        out |= plane_distance(draw->cuts[i], at) < 0 ? OUT_CUT : 0;
    return out;
}

/* The outcodes which, if all vertices of a polygon share one, hide it. */
static inline unsigned hiding_bits(const ItemDraw *draw) {
    return draw->cut_count == 1 ? OUT_OF_SIGHT | OUT_CUT : OUT_OF_SIGHT;
}

/* A cache of what has been worked out for the model being drawn, by index in the model. */
typedef struct ProjectedPoint {
    int16_t x, y;
    uint16_t depth, flags;
} ProjectedPoint;

static ProjectedPoint projected[MODEL_MAX_POINTS];
static Rgba colors[MODEL_MAX_POINTS];

/* The RDP interpolates colours without perspective. In the position view, what is near the eye is therefore
 * drawn in slices. */
__attribute__((cold, noinline)) static void slice_off_near(const ItemDraw *draw, ClipPolygon *polygon) {
    for (int slice = 0; slice < SLICES && polygon->count > 0; slice++) {
        ClipPolygon near;
        clip_split(polygon, &(Plane){vec(0, 0, -1), NEAREST_SLICE * (float)(1 << slice)}, &near);
        if (near.count > 0)
            context_draw(draw->context, &near);
    }
}

/* Clips a polygon of the item, and draws it. */
__attribute__((noinline)) static void draw_polygon(const ItemDraw *draw, ClipPolygon *polygon) {
    for (int i = 0; i < draw->cut_count; i++)
        if (!clip_split(polygon, &draw->cuts[i], NULL))
            return;
    if (draw->position_bounds && draw->item->mesh != MESH_BLOCK)
        slice_off_near(draw, polygon);
    TriangleFan fan;
    if (polygon->count == 0 || !context_clip(draw->context, polygon, &fan))
        return;
    if (item_is_clipped_by_cutouts(draw->item))
        context_draw_around_cutouts(draw->context, polygon, &fan, (FanDrawer){0});
    else
        triangles_fan(fan.vertices, fan.count);
}

__attribute__((always_inline)) static inline unsigned project_model_point(const ItemDraw *draw,
                                                                          const RdpModel *model, int index) {
    vec3s at = transform_apply(&draw->to_camera, model->points[index]);
    ScreenVertex vertex;
    vertex.x = vertex.y = 0;
    vertex.depth = 0;
    float inverse_depth = 0;
    unsigned out = PROJECTED | project_vertex(draw, at, &vertex, &inverse_depth);
    projected[index] = (ProjectedPoint){vertex.x, vertex.y, (uint16_t)vertex.depth, (uint16_t)out};
    return out;
}

__attribute__((cold, noinline)) static Rgba position_color(const ItemDraw *draw, vec3s point) {
    vec3s at = transform_apply(&draw->item->pose, vec_mul(point, draw->item->scale));
    return rgba_pack(aabb_fraction(draw->position_bounds, at), 1);
}

static inline Rgba corner_color(const ItemDraw *draw, const RdpModel *model, const RdpFacet *facet,
                                int corner) {
    if (draw->position_bounds)
        return position_color(draw, model->points[facet->points[corner]]);
    int index = facet->styles[corner];
    if (!colors[index])
        colors[index] = lighting_color(&draw->lighting, &model->styles[index]);
    return colors[index];
}

/* Lays a tiling picture of `size` texels over the polygon, keeping its coordinates small. */
static void map_texture(ClipPolygon *polygon, const vec3s *points, vec3s normal, int size) {
    Basis axes = face_texture_axes(normal);
    const float scale = 1 / TEXTURE_METRES;
    vec3s middle = basis_apply_inverse(&axes, points_mean(points, polygon->count));
    float left = (float)float_round(middle.x * scale), top = (float)float_round(middle.y * scale);
    for (int i = 0; i < polygon->count; i++) {
        vec3s flat = basis_apply_inverse(&axes, points[i]);
        polygon->vertices[i].s = (flat.x * scale - left) * (float)size;
        polygon->vertices[i].t = (top - flat.y * scale) * (float)size;
    }
}

static ModelTexture texture_of(const ItemDraw *draw) {
    return draw->item->kind == ITEM_MODEL && !draw->position_bounds ? draw->item->texture
                                                                    : MODEL_TEXTURE_NONE;
}

__attribute__((noinline)) static void draw_clipped_facet(const ItemDraw *draw, const RdpModel *model,
                                                         const RdpFacet *facet) {
    ClipPolygon polygon;
    polygon.count = facet->count;
    for (int i = 0; i < facet->count; i++)
        polygon.vertices[i] = (ClipVertex){transform_apply(&draw->to_camera, model->points[facet->points[i]]),
                                           0, 0, corner_color(draw, model, facet, i)};
    if (texture_of(draw) != MODEL_TEXTURE_NONE) {
        vec3s points[4];
        for (int i = 0; i < facet->count; i++)
            points[i] = vec_mul(vec_add(model->points[facet->points[i]], vec_splat(1)), draw->item->scale);
        map_texture(&polygon, points, facet->plane.normal,
                    texture_of(draw) == MODEL_TEXTURE_GRATE ? MASK_SIZE : STONE_SIZE);
    }
    draw_polygon(draw, &polygon);
}

static inline void draw_facet(const ItemDraw *draw, const RdpModel *model, const RdpFacet *facet,
                              unsigned slow_bits) {
    unsigned any = 0, all = hiding_bits(draw);
    for (int i = 0; i < facet->count; i++) {
        unsigned out = projected[facet->points[i]].flags;
        out = out ? out : project_model_point(draw, model, facet->points[i]);
        any |= out;
        all &= out;
    }
    if (all)
        return;
    if (any & slow_bits) {
        draw_clipped_facet(draw, model, facet);
        return;
    }
    ScreenVertex vertices[4];
    for (int i = 0; i < facet->count; i++) {
        const ProjectedPoint *point = &projected[facet->points[i]];
        vertices[i].x = point->x;
        vertices[i].y = point->y;
        vertices[i].depth = point->depth;
        vertices[i].color = corner_color(draw, model, facet, i);
    }
    triangles_fan(vertices, facet->count);
}

static bool is_two_sided(const RenderItem *item) {
    return item->kind != ITEM_MODEL;
}

static bool is_scaled(const RenderItem *item) {
    return item->scale.x != 1 || item->scale.y != 1 || item->scale.z != 1;
}

static vec3s eye_in_model(const ItemDraw *draw) {
    const RenderItem *item = draw->item;
    vec3s eye = transform_apply_inverse(&item->pose, draw->context->eye);
    for (int axis = 0; axis < 3 && is_scaled(item) && !is_two_sided(item); axis++)
        eye.raw[axis] /= float_sign(item->scale.raw[axis]) * float_max(fabsf(item->scale.raw[axis]), 1e-4f);
    return eye;
}

/* Whether every facet goes through the clipper, which also maps textures. */
static bool needs_polygons(const ItemDraw *draw) {
    return texture_of(draw) != MODEL_TEXTURE_NONE ||
           (draw->context->cutout_count > 0 && item_is_clipped_by_cutouts(draw->item));
}

__attribute__((noinline)) static void draw_model_on_cpu(const ItemDraw *draw, const RdpModel *model) {
    for (int i = 0; i < model->point_count; i++)
        projected[i].flags = 0;
    for (int i = 0; i < model->style_count; i++)
        colors[i] = 0;

    const bool shows_backs = is_two_sided(draw->item);
    const vec3s eye = eye_in_model(draw);
    const unsigned slow_bits = needs_polygons(draw) ? PROJECTED : OUT_OF_RANGE | OUT_CUT;
    for (const RdpFacet *facet = model->facets; facet < model->facets + model->facet_count; facet++)
        if (shows_backs || plane_distance(facet->plane, eye) > 0)
            draw_facet(draw, model, facet, slow_bits);
}

/* The RSP keeps no statistics, so this works out what it draws. */
__attribute__((cold, noinline)) static void count_model(const ItemDraw *draw, const RdpModel *model) {
    const vec3s eye = eye_in_model(draw);
    for (const RdpFacet *facet = model->facets; facet < model->facets + model->facet_count; facet++) {
        if (!is_two_sided(draw->item) && plane_distance(facet->plane, eye) <= 0)
            continue;
        ScreenVertex vertices[4];
        unsigned all = OUT_OF_SIGHT;
        for (int i = 0; i < facet->count; i++) {
            all &= project_model_point(draw, model, facet->points[i]);
            vertices[i] = (ScreenVertex){projected[facet->points[i]].x, projected[facet->points[i]].y};
        }
        if (!all)
            rdp_stats_add_fan(vertices, facet->count);
    }
}

/* A mirror, or a negative scale, reverses the winding on the screen. */
static RspCulling culling_of(const ItemDraw *draw) {
    const vec3s *axes = draw->to_camera.basis.axis;
    if (is_two_sided(draw->item))
        return RSP_CULL_NONE;
    return vec_dot(vec_cross(axes[0], axes[1]), axes[2]) < 0 ? RSP_CULL_FRONT : RSP_CULL_BACK;
}

/* Returns false if the model is near enough to need slices. */
__attribute__((cold, noinline)) static bool show_position(const ItemDraw *draw, const RdpModel *model,
                                                          const ModelBox *box, RspModelCommand *command) {
    Transform pose = draw->item->pose;
    for (int axis = 0; axis < 3; axis++)
        pose.basis.axis[axis] = vec_scale(pose.basis.axis[axis], draw->item->scale.raw[axis]);
    ModelBox in_level = rsp_model_box(&model->packed, &pose);
    rsp_command_show_position(command, &in_level, draw->position_bounds);
    return model_box_distance_range(box, &(Plane){vec(0, 0, -1), NEAREST_SLICE * (1 << SLICES) / 2}).least >
           0;
}

/* Returns false, having drawn nothing, if the model needs clipping. */
static bool draw_model_on_rsp(const ItemDraw *draw, const RdpModel *model) {
    const ModelBox box = rsp_model_box(&model->packed, &draw->to_camera);
    bool is_cut = false;
    for (int i = 0; i < draw->cut_count; i++) {
        DistanceRange range = model_box_distance_range(&box, &draw->cuts[i]);
        if (range.most < 0)
            return true;
        is_cut |= range.least < 0;
    }
    RspModelCommand command;
    if (is_cut || needs_polygons(draw) ||
        !rsp_command_place(&command, draw->context, &model->packed, &box, culling_of(draw)))
        return false;
    if (!draw->position_bounds)
        rsp_command_light(&command, &draw->lighting);
    else if (!show_position(draw, model, &box, &command))
        return false;
    rsp_queue_draw_model(&model->packed, &command);
    if (rdp_stats)
        count_model(draw, model);
    return true;
}

static void draw_model(const ItemDraw *draw, const RdpModel *model) {
    if (!model->packed.blocks || !draw_model_on_rsp(draw, model))
        draw_model_on_cpu(draw, model);
}

static Rgba multiply(Rgba a, Rgba b) {
    Rgba product = 0;
    for (int shift = 0; shift < 32 && b != RGBA_WHITE; shift += 8)
        product |= (a >> shift & 255) * ((b >> shift & 255) + 1) >> 8 << shift;
    return b == RGBA_WHITE ? a : product;
}

/* Returns what the vertices' colours have yet to be multiplied by. */
static Rgba choose_dynamic_mesh_mode(const RenderItem *item) {
    const DynamicMesh *mesh = item->dynamic_mesh;
    if (!mesh->picture.texels) {
        mode_set(item->translucent ? MODE_BLENDED : MODE_SOLID);
        return rgba_of(item->tint);
    }
    textures_use_bitmap(&mesh->picture);
    mode_set(mesh->is_sharp ? MODE_SHARP_DUOTONE : MODE_DUOTONE);
    mode_set_duotone(rgba_of(item->tint), rgba_of(item->accent));
    return RGBA_WHITE;
}

__attribute__((noinline)) static void draw_dynamic_mesh(const ItemDraw *draw) {
    const DynamicMesh *mesh = draw->item->dynamic_mesh;
    assert(mesh->vertex_count <= DYNAMIC_MESH_SMALL_VERTICES);
    Rgba tint = choose_dynamic_mesh_mode(draw->item);
    float shift = mesh->is_sharp ? 0 : 0.5f; /* the filter puts a texel's middle at whole coordinates */

    ClipVertex corners[DYNAMIC_MESH_SMALL_VERTICES];
    ScreenVertex vertices[DYNAMIC_MESH_SMALL_VERTICES];
    uint8_t outs[DYNAMIC_MESH_SMALL_VERTICES];
    for (int i = 0; i < mesh->vertex_count; i++) {
        const DynamicVertex *point = &mesh->vertices[i];
        ClipVertex *corner = &corners[i];
        *corner = (ClipVertex){transform_apply(&draw->to_camera, point->position), point->s - shift,
                               point->t - shift, multiply(point->color, tint)};
        float inverse_depth = 0;
        outs[i] = (uint8_t)project_vertex(draw, corner->at, &vertices[i], &inverse_depth);
        vertices[i].color = corner->color;
        if (mesh->picture.texels && !(outs[i] & OUT_OF_RANGE))
            screen_vertex_map(&vertices[i], corner->s, corner->t, -corner->at.z, inverse_depth);
    }

    bool meets_cutouts = draw->context->cutout_count > 0 && item_is_clipped_by_cutouts(draw->item);
    for (const MeshQuad *quad = mesh->quads; quad < mesh->quads + mesh->quad_count; quad++) {
        int count = quad->corners[3] == quad->corners[2] ? 3 : 4;
        unsigned any = 0, all = hiding_bits(draw);
        for (int i = 0; i < count; i++) {
            any |= outs[quad->corners[i]];
            all &= outs[quad->corners[i]];
        }
        if (all)
            continue;
        if (meets_cutouts || any & (OUT_OF_RANGE | OUT_CUT)) {
            ClipPolygon polygon;
            polygon.count = count;
            for (int i = 0; i < count; i++)
                polygon.vertices[i] = corners[quad->corners[i]];
            draw_polygon(draw, &polygon);
        } else {
            ScreenVertex fan[4];
            for (int i = 0; i < count; i++)
                fan[i] = vertices[quad->corners[i]];
            triangles_fan(fan, count);
        }
    }
}

/* Leaves the far part in `polygon`. Only what shows is magnified, which keeps its coordinates in range. */
__attribute__((noinline)) static void draw_near_grate(const ItemDraw *draw, ClipPolygon *polygon) {
    ClipPolygon near;
    TriangleFan fan;
    clip_split(polygon, &(Plane){vec(0, 0, -1), NEAR_GRATE_DEPTH}, &near);
    if (near.count == 0 || !context_clip(draw->context, &near, &fan))
        return;
    const float left = (float)float_round(near.vertices[0].s / MASK_SIZE) * MASK_SIZE,
                top = (float)float_round(near.vertices[0].t / MASK_SIZE) * MASK_SIZE;
    for (ClipVertex *corner = near.vertices; corner < near.vertices + near.count; corner++) {
        corner->s = (corner->s - left) * NEAR_GRATE_ZOOM;
        corner->t = (corner->t - top) * NEAR_GRATE_ZOOM;
    }
    textures_use_mask(TEXTURE_NEAR_GRATE);
    draw_polygon(draw, &near);
}

static void draw_pane(const ItemDraw *draw, const DrawResources *resources) {
    const LevelChunk *chunk = &resources->render_data->chunks[draw->item->chunk];
    Span span = resources->render_data->polygons[chunk->polygons.first].vertices;
    const LevelVertex *vertices = resources->render_data->vertices + span.first;
    bool is_grate = chunk->material == MATERIAL_GRATE;
    ClipPolygon polygon;
    polygon.count = span.count;
    for (int i = 0; i < span.count; i++)
        polygon.vertices[i] = (ClipVertex){transform_apply(&draw->context->from_world, vertices[i].position),
                                           vertices[i].u * (MASK_SIZE / TEXTURE_METRES),
                                           vertices[i].v * (-MASK_SIZE / TEXTURE_METRES),
                                           rgba_fade(vertices[i].color, is_grate ? 1 : GLASS_ALPHA)};
    mode_set(is_grate ? MODE_BLENDED_MASK : MODE_BLENDED);
    if (is_grate) {
        draw_near_grate(draw, &polygon);
        textures_use_mask(TEXTURE_GRATE);
    }
    draw_polygon(draw, &polygon);
}

/* Cuts `end` back towards `other` if it is behind the eye. */
static vec3s before_eye(vec3s end, vec3s other) {
    return end.z > 0 && other.z < 0 ? vec_lerp(end, other, end.z / (end.z - other.z)) : end;
}

/* Two strips that face the eye, whitest and thickest where they meet. A plain ray is one. */
static void draw_ray(const ItemDraw *draw) {
    const RenderItem *item = draw->item;
    vec3s centre = draw->to_camera.origin,
          direction = basis_apply(&draw->context->from_world.basis, item->pose.basis.axis[AXIS_UP]);
    vec3s side = vec_normalize(vec_flush(vec_cross(direction, centre)));
    vec3s ends[2] = {vec_along(centre, direction, -item->scale.y),
                     vec_along(centre, direction, item->scale.y)};
    vec3s reaches[2], color = color_channels(item->tint);
    for (int i = 0; i < 2; i++) {
        ends[i] = before_eye(ends[i], ends[!i]);
        float pixel = float_max(-ends[i].z, 0) * SUBPIXELS / draw->context->projection.focal;
        reaches[i] = vec_scale(side, RAY_WIDTH_SHARE * item->scale.x + RAY_MIN_PIXELS * pixel);
    }
    float alpha = item->tint.alpha * (item->pattern == PATTERN_RAY ? 1 : BROKEN_RAY_ALPHA);
    Rgba middle = rgba_pack(vec_lerp(color, vec_splat(1), RAY_WHITENING), alpha),
         edge = rgba_pack(color, RAY_EDGE_ALPHA * alpha);
    bool is_plain = draw->context->lod->scene.is_plain;
    mode_set(MODE_BLENDED);
    for (int strip = is_plain ? 1 : -1; strip <= 1; strip += 2) {
        ClipPolygon polygon;
        polygon.count = 4;
        for (int i = 0; i < 2; i++) {
            polygon.vertices[i] =
                (ClipVertex){is_plain ? vec_sub(ends[i], reaches[i]) : ends[i], 0, 0, middle};
            polygon.vertices[3 - i] = (ClipVertex){vec_along(ends[i], reaches[i], (float)strip), 0, 0, edge};
        }
        draw_polygon(draw, &polygon);
    }
}

static void choose_mode(const ItemDraw *draw) {
    if (texture_of(draw) == MODEL_TEXTURE_LIMESTONE || texture_of(draw) == MODEL_TEXTURE_BASALT) {
        textures_use_stone(texture_of(draw) == MODEL_TEXTURE_BASALT ? SURFACE_DARK : SURFACE_WHITE);
        mode_set(MODE_SOLID_STONE);
    } else if (texture_of(draw) == MODEL_TEXTURE_GRATE) {
        textures_use_mask(TEXTURE_GRATE);
        mode_set(MODE_BLENDED_MASK);
    } else if (draw->item->translucent) {
        mode_set(MODE_BLENDED);
    } else {
        bool is_occluder = draw->item->body != BODY_NONE && draw->item->body == draw->context->occluder_body;
        mode_set(is_occluder ? MODE_FLAT : MODE_SOLID);
    }
}

/* Spin, scale and pose. A sprite takes the camera's own axes. */
static Basis basis_in_view(const ViewContext *context, const RenderItem *item) {
    Basis basis = BASIS_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        if (item->kind != ITEM_SPRITE)
            basis.axis[axis] = basis_apply(&context->from_world.basis, item->pose.basis.axis[axis]);
        basis.axis[axis] = vec_scale(basis.axis[axis], item->scale.raw[axis]);
    }
    if (item->spin == 0 || item->kind == ITEM_MODEL)
        return basis;
    float cosine = trig_cos(item->spin), sine = trig_sin(item->spin);
    return (Basis){{vec_along(vec_scale(basis.axis[0], cosine), basis.axis[1], sine),
                    vec_along(vec_scale(basis.axis[1], cosine), basis.axis[0], -sine), basis.axis[2]}};
}

/* Returns false if the item is wholly outside the context's spill planes. */
static bool gather_cuts(ItemDraw *draw, const Plane *clips, int clip_count) {
    const SpillPlanes *spill = draw->context->spill;
    draw->cut_count = 0;
    for (int i = 0; i < clip_count; i++)
        draw->cuts[draw->cut_count++] = plane_transform(&draw->context->from_world, clips[i]);
    for (int i = 0; i < spill->count; i++) {
        float height = plane_distance(spill->planes[i], draw->to_camera.origin);
        if (height < -draw->item->radius)
            return false;
        if (height < draw->item->radius)
            draw->cuts[draw->cut_count++] = spill->planes[i];
    }
    return true;
}

void item_draw(const ViewContext *context, const DrawResources *resources, const RenderItem *item,
               const Plane *clips, int clip_count) {
    ItemDraw draw;
    draw.context = context;
    draw.item = item;
    draw.position_bounds = resources->position_bounds;
    draw.to_camera.origin = transform_apply(&context->from_world, item->pose.origin);
    if (!gather_cuts(&draw, clips, clip_count))
        return;
    if (item->kind == ITEM_CHUNK) {
        draw_pane(&draw, resources);
        return;
    }
    if (item->is_trim && draw.position_bounds)
        return;
    if (item->kind == ITEM_RAY) {
        draw_ray(&draw);
        return;
    }
    draw.to_camera.basis = basis_in_view(context, item);
    if (item->kind == ITEM_DYNAMIC_MESH) {
        if (!draw.position_bounds)
            draw_dynamic_mesh(&draw);
        return;
    }
    lighting_init(&draw.lighting, item, &resources->daylight, context->colors);
    choose_mode(&draw);
    if (item->kind == ITEM_PORTAL && item->fill > 0) {
        draw.lighting.alpha = item->fill;
        draw_model(&draw, &resources->models[MESH_SWIRL]);
        draw.lighting.alpha = item->tint.alpha;
    }
    bool is_near_cube =
        item->mesh == MESH_CUBE && draw.to_camera.origin.z > -NEAR_CUBE_DEPTH && !draw.position_bounds;
    draw_model(&draw, &resources->models[is_near_cube ? MESH_NEAR_CUBE : item->mesh]);
}
