#include "rom/pack/impostor.h"

#include "assets/landmarks.h"
#include "base/core/list.h"
#include "rom/pack/patch.h"

#define SAMPLES 3
#define LEAST_COVERAGE 3 /* of the samples, for a texel to show */

/* What is nearer to the eye than this share of the picture's distance is left out. */
#define LEAST_DEPTH_SHARE 0.1f

/* A corner on the picture's plane: x to the right of the landmark, y above the eye, and z how near it is. */
typedef struct ImpostorCorner {
    vec3s place;
    vec3s colors[2]; /* while the landmark is off, and on */
} ImpostorCorner;

typedef struct ImpostorSample {
    float nearness; /* 0 where nothing is drawn */
    vec3s colors[2];
} ImpostorSample;

typedef struct ImpostorBaker {
    Arena arena;
    const Landmark *landmark;
    Daylight daylight;
    Transform camera;
    LIST(ImpostorCorner) corners; /* three for each triangle */
    Aabb bounds;                  /* of their places */
    int width, height;            /* in texels */
    ImpostorSample *samples;
} ImpostorBaker;

static void add_triangle(ImpostorBaker *baker, const Mesh *mesh, const Transform *transform,
                         const uint16_t corners[3]) {
    ImpostorCorner projected[3];
    for (int i = 0; i < 3; i++) {
        const MeshVertex *vertex = &mesh->vertices[corners[i]];
        vec3s seen = transform_apply_inverse(&baker->camera, transform_apply(transform, vertex->position));
        if (-seen.z < LEAST_DEPTH_SHARE * baker->landmark->distance)
            return;
        float nearness = baker->landmark->distance / -seen.z;
        projected[i].place = vec(seen.x * nearness, seen.y * nearness, nearness);
        for (int is_on = 0; is_on < 2; is_on++)
            projected[i].colors[is_on] = rgba_color(
                landmark_shade(&baker->daylight, baker->landmark, &transform->basis, vertex, is_on));
    }
    LIST_APPEND(&baker->arena, baker->corners, projected, 3);
    for (int i = 0; i < 3; i++)
        baker->bounds = aabb_include(baker->bounds, projected[i].place);
}

static void add_mesh(ImpostorBaker *baker, MeshId id, const Transform *transform) {
    const Mesh *mesh = &assets_fine.meshes[id];
    for (const MeshQuad *quad = mesh->quads; quad < mesh->quads + mesh->quad_count; quad++) {
        const uint16_t *corners = quad->corners;
        add_triangle(baker, mesh, transform, corners);
        add_triangle(baker, mesh, transform, (const uint16_t[]){corners[0], corners[2], corners[3]});
    }
}

/* The picture takes the shape that is nearest to the landmark's, and keeps a clear texel all round. */
static void choose_size(ImpostorBaker *baker) {
    vec3s size = aabb_size(baker->bounds);
    baker->width = 16;
    while (baker->width < 128 && (float)(2 * baker->width * baker->width) * size.y < IMPOSTOR_TEXELS * size.x)
        baker->width *= 2;
    baker->height = IMPOSTOR_TEXELS / baker->width;
    vec3s texel = vec(size.x / (float)(baker->width - 2), size.y / (float)(baker->height - 2), 1);
    baker->bounds = (Aabb){vec_sub(baker->bounds.min, texel), vec_add(baker->bounds.max, texel)};
}

/* Twice the area of a triangle, with the sign of its winding. */
static float signed_area(vec3s a, vec3s b, vec3s c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* By barycentric coordinates, with a depth buffer. Rows go down, so a front face has a negative area. */
static void draw_triangle(ImpostorBaker *baker, const ImpostorCorner corners[3]) {
    int width = baker->width * SAMPLES, height = baker->height * SAMPLES;
    vec3s at[3];
    for (int i = 0; i < 3; i++) {
        vec3s share = aabb_fraction(&baker->bounds, corners[i].place);
        at[i] = vec(share.x * (float)width - 0.5f, (1 - share.y) * (float)height - 0.5f, corners[i].place.z);
    }
    float area = signed_area(at[0], at[1], at[2]);
    Aabb box = aabb_of_points(at, 3);
    for (int y = (int)ceilf(box.min.y); y <= (int)box.max.y && area < -FLOAT_TINY; y++)
        for (int x = (int)ceilf(box.min.x); x <= (int)box.max.x; x++) {
            ImpostorSample sample = {0};
            bool is_inside = true;
            for (int i = 0; i < 3; i++) {
                float weight =
                    signed_area(vec((float)x, (float)y, 0), at[(i + 1) % 3], at[(i + 2) % 3]) / area;
                is_inside &= weight >= 0;
                sample.nearness += weight * at[i].z;
                for (int is_on = 0; is_on < 2; is_on++)
                    sample.colors[is_on] = vec_along(sample.colors[is_on], corners[i].colors[is_on], weight);
            }
            if (is_inside && sample.nearness > baker->samples[y * width + x].nearness)
                baker->samples[y * width + x] = sample;
        }
}

/* A texel has one bit of alpha, so what the model leaves of it takes the colour of the sky behind. */
static void resolve_texel(const ImpostorBaker *baker, int x, int y, bool is_on, uint8_t *texel) {
    const Aabb *bounds = &baker->bounds;
    vec3s sight = vec(float_lerp(bounds->min.x, bounds->max.x, ((float)x + 0.5f) / (float)baker->width),
                      float_lerp(bounds->max.y, bounds->min.y, ((float)y + 0.5f) / (float)baker->height),
                      -baker->landmark->distance);
    vec3s sky = daylight_sky_color(&baker->daylight, vec_normalize(basis_apply(&baker->camera.basis, sight)));
    vec3s sum = VEC_ZERO;
    int covered = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        const ImpostorSample *sample =
            &baker->samples[(y * SAMPLES + i / SAMPLES) * baker->width * SAMPLES + x * SAMPLES + i % SAMPLES];
        covered += sample->nearness > 0;
        sum = vec_add(sum, sample->nearness > 0 ? sample->colors[is_on] : sky);
    }
    texel_put(texel, vec_scale(sum, 1.0f / (SAMPLES * SAMPLES)), x, y);
    if (covered < LEAST_COVERAGE)
        texel[1] &= 0xfe;
}

Impostor impostor_bake(const Level *level, const Landmark *landmark, uint8_t *texels) {
    ImpostorBaker baker = {
        .landmark = landmark,
        .daylight = daylight_of((Sky)level->sky),
        .camera = {basis_from_angles((Angles){.yaw = landmark->bearing}), aabb_centre(level->bounds)}};
    Transform body = landmark_transform(level, landmark, level->look.horizon.sea_level);
    baker.camera.origin.y = float_max(baker.camera.origin.y, body.origin.y + PLAYER_HEIGHT);
    baker.bounds = aabb_around(vec(0, body.origin.y - baker.camera.origin.y, 1), vec_splat(0.1f));
    LandmarkShape shape = landmark_shape(landmark);
    add_mesh(&baker, shape.body, &body);
    if (shape.part != MESH_NONE && !shape.part_is_light) {
        Transform part = landmark_part_transform(&body, &shape, 0);
        add_mesh(&baker, shape.part, &part);
    }
    choose_size(&baker);
    baker.samples = ARENA_NEW(&baker.arena, ImpostorSample, IMPOSTOR_TEXELS * SAMPLES * SAMPLES);
    for (int i = 0; i < baker.corners.count; i += 3)
        draw_triangle(&baker, &baker.corners.items[i]);
    for (int i = 0; i < 2 * IMPOSTOR_TEXELS; i++, texels += 2)
        resolve_texel(&baker, i % baker.width, i / baker.width % baker.height, i >= IMPOSTOR_TEXELS, texels);
    arena_release(&baker.arena);

    vec3s centre = aabb_centre(baker.bounds), half = aabb_half_extents(baker.bounds);
    centre = transform_apply(&baker.camera, vec(centre.x, centre.y, -landmark->distance));
    return (Impostor){vec_flush(vec_along(centre, VEC_DOWN, body.origin.y)),
                      vec_flush(baker.camera.basis.axis[AXIS_RIGHT]),
                      {half.x, half.y},
                      {baker.width, baker.height}};
}
