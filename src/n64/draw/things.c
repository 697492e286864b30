#include "n64/draw/things.h"

#include "base/trig.h"
#include "n64/draw/fabrics.h"
#include "n64/draw/modes.h"
#include "n64/draw/shading.h"
#include "n64/draw/textures.h"

#define NEAR_CUBE_DEPTH 1.8f

#define GLASS_ALPHA 0.22f

/* Farther off than this, the sharper picture of a grate would shimmer. */
#define NEAR_GRATE_DEPTH 3.0f

#define RAY_WIDTH_SHARE 0.6f
#define RAY_LEAST_PIXELS 0.7f
#define RAY_WHITENING 0.2f
#define RAY_EDGE_ALPHA 0.5f
#define BROKEN_RAY_ALPHA 0.5f /* stands in for dots and streaks */

/* Beside job.h's bits. */
enum { PLACED = 128 };

/* What has been worked out so far, by index in the model. */
typedef struct Spot {
    int16_t x, y;
    uint16_t depth, flags;
} Spot;

static Spot spots[MODEL_MAX_POINTS];
static Rgba colors[MODEL_MAX_POINTS];

static unsigned place_point(const Job *job, const Model *model, int index) {
    vec3s at = transform_apply(&job->to_camera, model->points[index]);
    ScreenVertex vertex;
    vertex.x = vertex.y = 0;
    vertex.depth = 0;
    float nearness = 0;
    unsigned out = PLACED | job_project(job, at, &vertex, &nearness);
    spots[index] = (Spot){vertex.x, vertex.y, (uint16_t)vertex.depth, (uint16_t)out};
    return out;
}

__attribute__((cold, noinline)) static Rgba position_color(const Job *job, vec3s point) {
    vec3s at = transform_apply(&job->thing->pose, vec_mul(point, job->thing->scale));
    return rgba_pack(bounds_fraction(job->position_bounds, at), 1);
}

static inline Rgba corner_color(const Job *job, const Model *model, const Facet *facet, int corner) {
    if (job->position_bounds)
        return position_color(job, model->points[facet->points[corner]]);
    int index = facet->swatches[corner];
    if (!colors[index])
        colors[index] = shading_color(&job->shading, &model->swatches[index]);
    return colors[index];
}

/* Lays a tiling picture of `size` texels over the shard, keeping its coordinates small. */
static void map_coat(Shard *shard, const vec3s *points, vec3s normal, int size) {
    Basis axes = look_face_axes(normal);
    const float scale = 1 / TEXTURE_METRES;
    vec3s middle = basis_unapply(&axes, points_mean(points, shard->count));
    float left = (float)float_round(middle.x * scale), top = (float)float_round(middle.y * scale);
    for (int i = 0; i < shard->count; i++) {
        vec3s flat = basis_unapply(&axes, points[i]);
        shard->corners[i].s = (flat.x * scale - left) * (float)size;
        shard->corners[i].t = (top - flat.y * scale) * (float)size;
    }
}

static Coat coat_of(const Job *job) {
    return job->thing->kind == THING_MODEL && !job->position_bounds ? (Coat)job->thing->index : COAT_NONE;
}

__attribute__((noinline)) static void draw_facet_with_care(const Job *job, const Model *model,
                                                           const Facet *facet) {
    Shard shard;
    shard.count = facet->count;
    for (int i = 0; i < facet->count; i++)
        shard.corners[i] = (Corner){transform_apply(&job->to_camera, model->points[facet->points[i]]), 0, 0,
                                    corner_color(job, model, facet, i)};
    if (coat_of(job) != COAT_NONE) {
        vec3s points[4];
        for (int i = 0; i < facet->count; i++)
            points[i] = vec_mul(vec_add(model->points[facet->points[i]], vec_splat(1)), job->thing->scale);
        map_coat(&shard, points, facet->plane.normal, coat_of(job) == COAT_GRATE ? CUTOUT_SIZE : STONE_SIZE);
    }
    job_fill(job, &shard);
}

static inline void draw_facet(const Job *job, const Model *model, const Facet *facet, unsigned needs_care) {
    unsigned any = 0, all = job_hiding_bits(job);
    for (int i = 0; i < facet->count; i++) {
        unsigned out = spots[facet->points[i]].flags;
        out = out ? out : place_point(job, model, facet->points[i]);
        any |= out;
        all &= out;
    }
    if (all)
        return;
    if (any & needs_care) {
        draw_facet_with_care(job, model, facet);
        return;
    }
    ScreenVertex vertices[4];
    for (int i = 0; i < facet->count; i++) {
        const Spot *spot = &spots[facet->points[i]];
        vertices[i].x = spot->x;
        vertices[i].y = spot->y;
        vertices[i].depth = spot->depth;
        vertices[i].color = corner_color(job, model, facet, i);
    }
    triangles_fan(vertices, facet->count);
}

static void draw_model(const Job *job, const Model *model) {
    for (int i = 0; i < model->point_count; i++)
        spots[i].flags = 0;
    for (int i = 0; i < model->swatch_count; i++)
        colors[i] = 0;

    const Thing *thing = job->thing;
    bool is_two_sided = thing->kind != THING_MODEL;
    vec3s eye = transform_unapply(&thing->pose, job->canvas->eye);
    bool is_scaled = thing->scale.x != 1 || thing->scale.y != 1 || thing->scale.z != 1;
    for (int axis = 0; axis < 3 && is_scaled && !is_two_sided; axis++)
        eye.raw[axis] /= float_sign(thing->scale.raw[axis]) * float_max(fabsf(thing->scale.raw[axis]), 1e-4f);

    float pixel = -job->to_camera.origin.z * SUBPIXELS / job->canvas->lens.focal;
    float least_size =
        is_scaled ? 0 : float_min(job->canvas->thrift->facet_pixels * pixel, model->common_size);
    unsigned needs_care =
        coat_of(job) != COAT_NONE || (thing_is_cut_by_windows(thing) && job->canvas->window_count > 0)
            ? PLACED
            : OUT_OF_RANGE | OUT_CUT;
    for (const Facet *facet = model->facets; facet < model->facets + model->facet_count; facet++)
        if (is_two_sided || (plane_distance(facet->plane, eye) > 0 && facet->size >= least_size))
            draw_facet(job, model, facet, needs_care);
}

/* Leaves the far part in `shard`. Only what shows is magnified, which keeps its coordinates in range. */
__attribute__((noinline)) static void draw_near_grate(const Job *job, Shard *shard) {
    Shard near;
    Fan fan;
    shard_split(shard, &(Plane){vec(0, 0, -1), NEAR_GRATE_DEPTH}, &near);
    if (near.count == 0 || !canvas_crop(job->canvas, &near, &fan))
        return;
    const float left = (float)float_round(near.corners[0].s / CUTOUT_SIZE) * CUTOUT_SIZE,
                top = (float)float_round(near.corners[0].t / CUTOUT_SIZE) * CUTOUT_SIZE;
    for (Corner *corner = near.corners; corner < near.corners + near.count; corner++) {
        corner->s = (corner->s - left) * NEAR_GRATE_ZOOM;
        corner->t = (corner->t - top) * NEAR_GRATE_ZOOM;
    }
    textures_use_cutout(TEXTURE_NEAR_GRATE);
    job_fill(job, &near);
}

static void draw_pane(const Job *job, const Wardrobe *wardrobe) {
    const LookChunk *chunk = &wardrobe->look->chunks[job->thing->index];
    Span span = wardrobe->look->polygons[chunk->polygons.first].vertices;
    const LookVertex *vertices = wardrobe->look->vertices + span.first;
    bool is_grate = chunk->material == LOOK_GRATE;
    Shard shard;
    shard.count = span.count;
    for (int i = 0; i < span.count; i++)
        shard.corners[i] = (Corner){transform_apply(&job->canvas->from_world, vertices[i].position),
                                    vertices[i].u * (CUTOUT_SIZE / TEXTURE_METRES),
                                    vertices[i].v * (-CUTOUT_SIZE / TEXTURE_METRES),
                                    rgba_fade(vertices[i].color, is_grate ? 1 : GLASS_ALPHA)};
    mode_set(is_grate ? MODE_VEIL_CUT : MODE_VEIL);
    if (is_grate) {
        draw_near_grate(job, &shard);
        textures_use_cutout(TEXTURE_GRATE);
    }
    job_fill(job, &shard);
}

/* Cuts `end` back towards `other` if it is behind the eye. */
static vec3s before_eye(vec3s end, vec3s other) {
    return end.z > 0 && other.z < 0 ? vec_lerp(end, other, end.z / (end.z - other.z)) : end;
}

/* Two strips that face the eye, whitest and thickest where they meet. A plain ray is one. */
static void draw_ray(const Job *job) {
    const Thing *thing = job->thing;
    vec3s centre = job->to_camera.origin,
          way = basis_apply(&job->canvas->from_world.basis, thing->pose.basis.axis[AXIS_UP]);
    vec3s side = vec_normalize(vec_flush(vec_cross(way, centre)));
    vec3s ends[2] = {vec_along(centre, way, -thing->scale.y), vec_along(centre, way, thing->scale.y)};
    vec3s reaches[2], color = vec(thing->tint.red, thing->tint.green, thing->tint.blue);
    for (int i = 0; i < 2; i++) {
        ends[i] = before_eye(ends[i], ends[!i]);
        float pixel = float_max(-ends[i].z, 0) * SUBPIXELS / job->canvas->lens.focal;
        reaches[i] = vec_scale(side, RAY_WIDTH_SHARE * thing->scale.x + RAY_LEAST_PIXELS * pixel);
    }
    float alpha = thing->tint.alpha * (thing->index == PATTERN_RAY ? 1 : BROKEN_RAY_ALPHA);
    Rgba middle = rgba_pack(vec_lerp(color, vec_splat(1), RAY_WHITENING), alpha),
         edge = rgba_pack(color, RAY_EDGE_ALPHA * alpha);
    bool is_plain = job->canvas->thrift->is_plain;
    mode_set(MODE_VEIL);
    for (int strip = is_plain ? 1 : -1; strip <= 1; strip += 2) {
        Shard shard;
        shard.count = 4;
        for (int i = 0; i < 2; i++) {
            shard.corners[i] = (Corner){is_plain ? vec_sub(ends[i], reaches[i]) : ends[i], 0, 0, middle};
            shard.corners[3 - i] = (Corner){vec_along(ends[i], reaches[i], (float)strip), 0, 0, edge};
        }
        job_fill(job, &shard);
    }
}

static void choose_mode(const Job *job) {
    if (coat_of(job) == COAT_LIMESTONE || coat_of(job) == COAT_BASALT) {
        textures_use_stone(coat_of(job) == COAT_BASALT ? SURFACE_DARK : SURFACE_WHITE);
        mode_set(MODE_SOLID_STONE);
    } else if (coat_of(job) == COAT_GRATE) {
        textures_use_cutout(TEXTURE_GRATE);
        mode_set(MODE_VEIL_CUT);
    } else if (job->thing->translucent) {
        mode_set(MODE_VEIL);
    } else {
        bool screens = job->thing->body != BODY_NONE && job->thing->body == job->canvas->screening;
        mode_set(screens ? MODE_FLAT : MODE_SOLID);
    }
}

/* Spin, scale and pose. A sprite takes the camera's own axes. */
static Basis basis_in_view(const Canvas *canvas, const Thing *thing) {
    Basis basis = BASIS_IDENTITY;
    for (int axis = 0; axis < 3; axis++) {
        if (thing->kind != THING_SPRITE)
            basis.axis[axis] = basis_apply(&canvas->from_world.basis, thing->pose.basis.axis[axis]);
        basis.axis[axis] = vec_scale(basis.axis[axis], thing->scale.raw[axis]);
    }
    if (thing->spin == 0 || thing->kind == THING_MODEL)
        return basis;
    float cosine = trig_cos(thing->spin), sine = trig_sin(thing->spin);
    return (Basis){{vec_along(vec_scale(basis.axis[0], cosine), basis.axis[1], sine),
                    vec_along(vec_scale(basis.axis[1], cosine), basis.axis[0], -sine), basis.axis[2]}};
}

/* Returns false if the thing is wholly outside the canvas's confines. */
static bool gather_cuts(Job *job, const Plane *clips, int clip_count) {
    const Confines *confines = job->canvas->confines;
    job->cut_count = 0;
    for (int i = 0; i < clip_count; i++)
        job->cuts[job->cut_count++] = plane_transform(&job->canvas->from_world, clips[i]);
    for (int i = 0; i < confines->count; i++) {
        float height = plane_distance(confines->planes[i], job->to_camera.origin);
        if (height < -job->thing->radius)
            return false;
        if (height < job->thing->radius)
            job->cuts[job->cut_count++] = confines->planes[i];
    }
    return true;
}

void thing_draw(const Canvas *canvas, const Wardrobe *wardrobe, const Thing *thing, const Plane *clips,
                int clip_count) {
    Job job;
    job.canvas = canvas;
    job.thing = thing;
    job.position_bounds = wardrobe->position_bounds;
    job.to_camera.origin = transform_apply(&canvas->from_world, thing->pose.origin);
    if (!gather_cuts(&job, clips, clip_count))
        return;
    if (thing->kind == THING_CHUNK) {
        draw_pane(&job, wardrobe);
        return;
    }
    if (thing->is_trim && job.position_bounds)
        return;
    if (thing->kind == THING_RAY) {
        draw_ray(&job);
        return;
    }
    job.to_camera.basis = basis_in_view(canvas, thing);
    if (thing->kind == THING_FABRIC) {
        if (!job.position_bounds)
            fabric_draw(&job);
        return;
    }
    shading_start(&job.shading, thing, &wardrobe->daylight, canvas->hues);
    choose_mode(&job);
    if (thing->kind == THING_PORTAL && thing->fill > 0) {
        job.shading.alpha = thing->fill;
        draw_model(&job, &wardrobe->models[MESH_SWIRL]);
        job.shading.alpha = thing->tint.alpha;
    }
    bool is_near_cube =
        thing->mesh == MESH_CUBE && job.to_camera.origin.z > -NEAR_CUBE_DEPTH && !job.position_bounds;
    draw_model(&job, &wardrobe->models[is_near_cube ? MESH_NEAR_CUBE : thing->mesh]);
}
