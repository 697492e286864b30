/* Bakes the lightmap. Red, green and blue hold all light but the sun's. Alpha holds a signed distance field
 * of the sun's shadow, which stays sharp under bilinear filtering (Green, "Improved Alpha-Tested
 * Magnification for Vector Textures and Special Effects", 2007). */
#include "bake/light/lighting.h"

#include <string.h>

/* Where the texels of one face are sampled. */
typedef struct TexelLattice {
    const Level *level;
    const Face *face;
    const AtlasRect *rect;
    float texel;
    Basis axes;
    Plane sides[FACE_MAX_POINTS]; /* the face's edges, as planes that face inwards */
} TexelLattice;

/* The distance that a sample point keeps from its face and from walls. */
#define CLEARANCE 0.01f

static TexelLattice lattice_of(const Level *level, const LightmapAtlas *atlas, int face) {
    TexelLattice lattice = {
        .level = level, .face = &level->faces[face], .rect = &atlas->rects[face], .texel = atlas->texel};
    vec3s normal = lattice.face->plane.normal;
    lattice.axes = face_texture_axes(normal);
    const vec3s *points = level_face_points(level, lattice.face);
    for (int i = 0, count = lattice.face->points.count; i < count; i++) {
        vec3s along = vec_sub(points[(i + 1) % count], points[i]);
        lattice.sides[i] = plane_through(points[i], vec_normalize(vec_cross(normal, along)));
    }
    return lattice;
}

static float depth_inside(const TexelLattice *lattice, vec3s point) {
    float least = FLOAT_HUGE;
    for (int i = 0; i < lattice->face->points.count; i++)
        least = float_min(least, plane_distance(lattice->sides[i], point));
    return least;
}

static vec3s nearest_inside(const TexelLattice *lattice, vec3s point) {
    const Face *face = lattice->face;
    const vec3s *points = level_face_points(lattice->level, face);
    vec3s nearest = face_closest_point(lattice->level, face, point);
    for (int i = 0; i < face->points.count; i++) {
        float shortfall = CLEARANCE - plane_distance(lattice->sides[i], nearest);
        nearest = vec_along(nearest, lattice->sides[i].normal, float_max(shortfall, 0));
    }
    if (depth_inside(lattice, nearest) > 0)
        return nearest;
    return vec_lerp(nearest, points_mean(points, face->points.count), 0.25f); /* out of a sharp corner */
}

/* The sample point just above the face, at (x, y) texels from the first of its rectangle. A point beyond the
 * face's edge is reached by a ray from inside the face, which stops at any wall, so that no light leaks from
 * behind one. */
static vec3s lattice_point(const TexelLattice *lattice, float x, float y) {
    const Plane *plane = &lattice->face->plane;
    vec3s target = basis_apply(&lattice->axes, vec(((float)lattice->rect->first[0] + x) * lattice->texel,
                                                   ((float)lattice->rect->first[1] + y) * lattice->texel,
                                                   plane->offset + CLEARANCE));
    if (depth_inside(lattice, target) >= CLEARANCE)
        return target;

    vec3s start = vec_along(nearest_inside(lattice, target), plane->normal, CLEARANCE);
    vec3s direction = vec_normalize(vec_sub(target, start));
    float reach = vec_distance(target, start) + CLEARANCE;
    FaceHit hit = level_raycast(lattice->level, start, vec_scale(direction, reach), SURFACES_STOP_SIGHT);
    return vec_along(start, direction, float_max(reach * hit.fraction - CLEARANCE, 0));
}

#define BISECTIONS 6

/* The distance, in texels, that is stored as 1: a little more than a cell's diagonal. */
#define FULL_DISTANCE 1.5f

/* Texels larger than this are too coarse to hold an edge. */
#define COARSEST_SHADOW_TEXEL 1.0f

typedef struct ShadowSample {
    bool is_lit;
    float distance_sum, weight;
} ShadowSample;

typedef struct ShadowField {
    const BakeLighting *lighting;
    const TexelLattice *lattice;
    ShadowSample *samples;
} ShadowField;

static bool is_lit(const ShadowField *field, vec3s place) {
    return lighting_sun_reaches(field->lighting, lattice_point(field->lattice, place.x, place.y));
}

static ShadowSample *sample_at(const ShadowField *field, vec3s place) {
    return &field->samples[(int)place.y * field->lattice->rect->width + (int)place.x];
}

static vec3s find_crossing(const ShadowField *field, vec3s lit, vec3s dark) {
    for (int i = 0; i < BISECTIONS; i++) {
        vec3s middle = vec_lerp(lit, dark, 0.5f);
        *(is_lit(field, middle) ? &lit : &dark) = middle;
    }
    return vec_lerp(lit, dark, 0.5f);
}

/* Marching squares. Where the shadow's edge crosses a cell, bisection finds both crossings, and each corner
 * adds its distance from the line through them. A longer line has a surer direction, and so weighs more. */
static void march_cell(const ShadowField *field, float x, float y) {
    const vec3s places[4] = {vec(x, y, 0), vec(x + 1, y, 0), vec(x + 1, y + 1, 0), vec(x, y + 1, 0)};
    vec3s crossings[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        vec3s from = places[i], to = places[(i + 1) % 4];
        bool starts_lit = sample_at(field, from)->is_lit;
        if (starts_lit != sample_at(field, to)->is_lit)
            crossings[count++] = find_crossing(field, starts_lit ? from : to, starts_lit ? to : from);
    }
    if (count != 2)
        return;
    vec3s along = vec_sub(crossings[1], crossings[0]);
    float length = vec_length(along);
    for (int i = 0; i < 4; i++) {
        ShadowSample *sample = sample_at(field, places[i]);
        sample->distance_sum += length * fabsf(vec_cross(along, vec_sub(places[i], crossings[0])).z);
        sample->weight += length * length;
    }
}

/* For each texel of a face, row by row: the signed distance to the edge of the sun's shadow, from -1 (deep in
 * shadow) to 1. */
static float *shadow_distance_field(Arena *arena, const BakeLighting *lighting, const TexelLattice *lattice) {
    int width = lattice->rect->width, height = lattice->rect->height;
    ShadowField field = {lighting, lattice, ARENA_NEW(arena, ShadowSample, width * height)};
    if (daylight_sun_factor(&lighting->daylight, lattice->face->plane.normal) > 0) {
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                field.samples[y * width + x].is_lit = is_lit(&field, vec((float)x, (float)y, 0));
        for (int y = 0; y + 1 < height && lattice->texel <= COARSEST_SHADOW_TEXEL; y++)
            for (int x = 0; x + 1 < width; x++)
                march_cell(&field, (float)x, (float)y);
    }
    float *distances = ARENA_NEW(arena, float, width *height);
    for (int i = 0; i < width * height; i++) {
        const ShadowSample *sample = &field.samples[i];
        float distance = sample->weight > 0 ? sample->distance_sum / sample->weight / FULL_DISTANCE : 1;
        distances[i] = float_min(distance, 1) * (sample->is_lit ? 1.0f : -1.0f);
    }
    return distances;
}

/* Ambient light changes slowly, and is gathered only at every so many texels. */
#define AMBIENT_STRIDE 4
#define AMBIENT_RAY_BUDGET 180000

/* Texels larger than this are too coarse to show the shading of a corner. */
#define COARSEST_OCCLUSION_TEXEL 0.5f

/* At dusk and by night white surfaces take more ambient light, so that in shade they are still paler than lit
 * dark ones. */
#define EVENING_WHITE_GAIN 1.22f

/* The light that full occlusion removes. It removes least of the blue, so that corners look cool. */
#define OCCLUSION_LOSS vec(0.56f, 0.56f, 0.44f)

/* Ambient light on a coarser lattice that covers a face's rectangle. */
typedef struct AmbientField {
    int start[2]; /* its first point, in texels from the rectangle's first: zero or less */
    int size[2];
    vec3s *light;
} AmbientField;

static AmbientField measure_field(const AtlasRect *rect) {
    const int texels[2] = {rect->width, rect->height};
    AmbientField field = {0};
    for (int axis = 0; axis < 2; axis++) {
        field.start[axis] = -((rect->first[axis] % AMBIENT_STRIDE + AMBIENT_STRIDE) % AMBIENT_STRIDE);
        field.size[axis] = (texels[axis] - field.start[axis] + AMBIENT_STRIDE - 2) / AMBIENT_STRIDE + 1;
    }
    return field;
}

static GatherRays affordable_rays(const LightmapAtlas *atlas, int face_count) {
    int points = 1;
    for (const AtlasRect *rect = atlas->rects; rect < atlas->rects + face_count; rect++) {
        AmbientField field = measure_field(rect);
        points += rect->width > 0 ? field.size[0] * field.size[1] : 0;
    }
    return lighting_gather_rays(AMBIENT_RAY_BUDGET / points);
}

static AmbientField gather_ambient(Arena *arena, const BakeLighting *lighting, const GatherRays *rays,
                                   const TexelLattice *lattice) {
    AmbientField field = measure_field(lattice->rect);
    field.light = ARENA_NEW(arena, vec3s, field.size[0] * field.size[1]);
    for (int y = 0; y < field.size[1]; y++) {
        for (int x = 0; x < field.size[0]; x++) {
            vec3s point = rays->count == 0 && lighting->glooms.count == 0
                              ? VEC_ZERO
                              : lattice_point(lattice, (float)(field.start[0] + x * AMBIENT_STRIDE),
                                              (float)(field.start[1] + y * AMBIENT_STRIDE));
            field.light[y * field.size[0] + x] =
                lighting_ambient(lighting, rays, point, lattice->face->plane.normal);
        }
    }
    return field;
}

static vec3s sample_ambient(const AmbientField *field, int x, int y) {
    float across = (float)(x - field->start[0]) / AMBIENT_STRIDE,
          up = (float)(y - field->start[1]) / AMBIENT_STRIDE;
    int column = int_min((int)across, field->size[0] - 2), row = int_min((int)up, field->size[1] - 2);
    const vec3s *low = &field->light[row * field->size[0] + column], *high = low + field->size[0];
    across -= (float)column;
    return vec_lerp(vec_lerp(low[0], low[1], across), vec_lerp(high[0], high[1], across), up - (float)row);
}

/* The edge of a beam is found from this many samples across and down each texel. */
#define BEAM_SAMPLES 3

/* Adds to a texel's light what comes through fixed doorways. */
static vec3s add_beams(const BakeLighting *lighting, const TexelLattice *lattice, int x, int y, vec3s point,
                       vec3s light) {
    Aabb near = aabb_around(point, vec_splat(lattice->texel));
    for (int i = 0; i < lighting->beams.count; i++) {
        const LightBeam *beam = &lighting->beams.items[i];
        if (!aabb_overlaps(&beam->bounds, &near))
            continue;
        int lit = 0;
        for (int row = 0; row < BEAM_SAMPLES; row++)
            for (int column = 0; column < BEAM_SAMPLES; column++)
                lit += lighting_beam_reaches(
                    lighting, beam,
                    lattice_point(lattice, (float)x + ((float)column + 0.5f) / BEAM_SAMPLES - 0.5f,
                                  (float)y + ((float)row + 0.5f) / BEAM_SAMPLES - 0.5f));
        if (lit > 0)
            light =
                vec_lerp(light,
                         light_beam_mix(beam, &lighting->daylight, light, point, lattice->face->plane.normal,
                                        (Surface)lattice->face->surface, gloom_at(&lighting->glooms, point)),
                         (float)lit / (BEAM_SAMPLES * BEAM_SAMPLES));
    }
    return light;
}

/* What the sun adds in gloom beyond the usual, which the lightmap's alpha cannot hold. `distance` is from the
 * edge of its shadow. */
static vec3s extra_sunlight(const BakeLighting *lighting, const Face *face, vec3s point, float distance) {
    const Daylight *daylight = &lighting->daylight;
    float share = float_clamp(0.5f + FULL_DISTANCE * distance, 0, 1) *
                  daylight_sun_factor(daylight, face->plane.normal);
    if (share == 0 || lighting->glooms.count == 0)
        return VEC_ZERO;
    Surface surface = (Surface)face->surface;
    return vec_scale(vec_sub(daylight_sun_in_gloom(daylight, surface, gloom_at(&lighting->glooms, point)),
                             daylight_sun_in_gloom(daylight, surface, 0)),
                     share);
}

static void bake_face(const BakeLighting *lighting, const GatherRays *rays, const TexelLattice *lattice,
                      int stride, uint8_t *lightmap) {
    Arena scratch = {0};
    const AtlasRect *rect = lattice->rect;
    vec3s normal = lattice->face->plane.normal;
    AmbientField field = gather_ambient(&scratch, lighting, rays, lattice);
    const float *sun = shadow_distance_field(&scratch, lighting, lattice);
    float gain =
        lattice->face->surface == SURFACE_WHITE && lighting->level->sky != SKY_DAY ? EVENING_WHITE_GAIN : 1;
    bool shades_corners = lattice->texel <= COARSEST_OCCLUSION_TEXEL;

    for (int y = 0; y < rect->height; y++) {
        for (int x = 0; x < rect->width; x++) {
            vec3s point = lattice_point(lattice, (float)x, (float)y);
            vec3s light = lighting_add_lamps(lighting, vec_scale(sample_ambient(&field, x, y), gain), point,
                                             lattice->face);
            if (shades_corners)
                light = vec_mul(light, vec_along(vec_splat(1), OCCLUSION_LOSS,
                                                 -lighting_occlusion(lighting, point, normal)));
            light = vec_add(light, extra_sunlight(lighting, lattice->face, point, sun[y * rect->width + x]));
            light = light_tone_map((Surface)lattice->face->surface,
                                   add_beams(lighting, lattice, x, y, point, light));
            uint8_t *texel = lightmap + ((ptrdiff_t)(rect->y + y) * stride + rect->x + x) * 4;
            for (int channel = 0; channel < 3; channel++)
                texel[channel] = (uint8_t)rgba_byte(light.raw[channel] / LIGHT_RANGE);
            texel[3] = (uint8_t)rgba_byte(0.5f + 0.5f * sun[y * rect->width + x]);
        }
    }
    arena_release(&scratch);
}

uint8_t *lightmap_bake(Arena *arena, const BakeLighting *lighting, const LightmapAtlas *atlas,
                       const atomic_bool *is_cancelled) {
    const Level *level = lighting->level;
    uint8_t *lightmap = ARENA_NEW(arena, uint8_t, 4 * atlas->width * atlas->height);
    GatherRays rays = affordable_rays(atlas, level->face_count);
    for (int face = 0; face < level->face_count && !atomic_load(is_cancelled); face++) {
        if (atlas->rects[face].width > 0) {
            TexelLattice lattice = lattice_of(level, atlas, face);
            bake_face(lighting, &rays, &lattice, atlas->width, lightmap);
        }
    }
    return lightmap;
}

uint8_t *lightmap_fill_flat(Arena *arena, const BakeLighting *lighting, const LightmapAtlas *atlas) {
    uint8_t *lightmap = ARENA_NEW(arena, uint8_t, 4 * atlas->width * atlas->height);
    GatherRays no_rays = {0};
    for (int face = 0; face < lighting->level->face_count; face++) {
        const AtlasRect *rect = &atlas->rects[face];
        const Face *own = &lighting->level->faces[face];
        vec3s middle = vec_along(aabb_centre(own->bounds), own->plane.normal, CLEARANCE);
        vec3s light = lighting_ambient(lighting, &no_rays, middle, own->plane.normal);
        uint8_t texel[4] = {0};
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)rgba_byte(light.raw[channel] / LIGHT_RANGE);
        for (int y = rect->y; y < rect->y + rect->height; y++)
            for (int x = rect->x; x < rect->x + rect->width; x++)
                memcpy(lightmap + ((ptrdiff_t)y * atlas->width + x) * 4, texel, sizeof texel);
    }
    return lightmap;
}
