#include "gl/light/lightmap.h"

/* Rays are cast from every so many texels, and the light is interpolated between. */
#define STRIDE 2

GlLightmap gl_lightmap_create(Arena *arena, const RenderContext *context) {
    const LevelRenderData *data = context->render_data;
    return (GlLightmap){quirks_bilinear_texture(UNIT_LIGHTMAP, 4, data->lightmap_width, data->lightmap_height,
                                                data->lightmap),
                        arena};
}

/* The place in the level of a point of a chart, where texels have their middles at whole numbers. */
static vec3s chart_point(const Face *face, const LightmapChart *chart, float x, float y) {
    vec3s point = vec_scale(face->plane.normal, face->plane.offset);
    for (int axis = 0; axis < 2; axis++)
        point =
            vec_along(point, chart->axis[axis],
                      ((axis ? y : x) + 0.5f - chart->offset[axis]) / vec_length_squared(chart->axis[axis]));
    return point;
}

static bool beam_falls_on(const LightBeams *beams, const LightBeam *beam, const Face *face) {
    for (int i = 0; i < beam->cells.count && aabb_overlaps(&beam->bounds, &face->bounds); i++)
        if (beams->cells.items[beam->cells.first + i].face == face)
            return true;
    return false;
}

/* Adds a beam's light to `sums`, by texel of the chart. Each texel takes the mean of its four corners, which
 * smooths the beam's edge. */
static void add_beam(const RenderContext *context, const Face *face, const LightmapChart *chart,
                     const LightBeam *beam, vec3s *sums) {
    Aabb near = aabb_expand(beam->bounds, 1 / vec_length(chart->axis[0]));
    for (int y = 0; y <= chart->size[1]; y++) {
        for (int x = 0; x <= chart->size[0]; x++) {
            vec3s point = chart_point(face, chart, (float)(chart->corner[0] + x) - 0.5f,
                                      (float)(chart->corner[1] + y) - 0.5f);
            if (!aabb_contains(&near, point))
                continue;
            vec3s light = vec_scale(lamp_light(&beam->lamp, point, face->plane.normal), 0.25f);
            if (vec_length_squared(light) == 0 ||
                !light_beam_reaches(context->effects->traced, beam,
                                    face_sample_point(context->level, face, point)))
                continue;
            for (int row = int_max(y - 1, 0); row <= int_min(y, chart->size[1] - 1); row++)
                for (int column = int_max(x - 1, 0); column <= int_min(x, chart->size[0] - 1); column++)
                    sums[row * chart->size[0] + column] = vec_add(sums[row * chart->size[0] + column], light);
        }
    }
}

/* The light of the live lamps at every STRIDE texels of a chart, on a lattice that its whole plane shares. */
typedef struct LampField {
    int start[2]; /* its first point, in texels of the lightmap */
    int size[2];
    vec3s *light;
} LampField;

static LampField measure_field(Arena *arena, const RenderContext *context, const Face *face,
                               const LightmapChart *chart) {
    LampField field;
    for (int axis = 0; axis < 2; axis++) {
        int first = chart->corner[axis] - (int)floorf(chart->offset[axis]);
        int back = (first % STRIDE + STRIDE) % STRIDE;
        field.start[axis] = chart->corner[axis] - back;
        field.size[axis] = (chart->size[axis] - 1 + back) / STRIDE + 2;
    }
    field.light = ARENA_NEW(arena, vec3s, field.size[0] * field.size[1]);
    for (int y = 0; y < field.size[1]; y++) {
        for (int x = 0; x < field.size[0]; x++) {
            vec3s point = chart_point(face, chart, (float)(field.start[0] + x * STRIDE),
                                      (float)(field.start[1] + y * STRIDE));
            field.light[y * field.size[0] + x] =
                live_lamps_light(&context->frame->live_lamps, context->level,
                                 face_sample_point(context->level, face, point), face->plane.normal);
        }
    }
    return field;
}

static vec3s sample_field(const LampField *field, int x, int y) {
    x -= field->start[0];
    y -= field->start[1];
    const vec3s *low = &field->light[y / STRIDE * field->size[0] + x / STRIDE], *high = low + field->size[0];
    float across = (float)(x % STRIDE) / STRIDE;
    return vec_lerp(vec_lerp(low[0], low[1], across), vec_lerp(high[0], high[1], across),
                    (float)(y % STRIDE) / STRIDE);
}

/* The baked light has been through the tone map already, so only the change goes through it. */
static vec3s add_lamplight(vec3s baked, vec3s lamplight, Surface surface, vec3s albedo) {
    return vec_add(
        baked, vec_sub(light_tone_map(surface, lamps_mix(baked, lamplight, lamp_surface(surface, albedo))),
                       light_tone_map(surface, baked)));
}

/* The light of the live lamps and mapped beams on a face, by texel of its chart. */
static vec3s *sum_lamplight(Arena *arena, const RenderContext *context, const Face *face,
                            const LightmapChart *chart) {
    vec3s *sums = ARENA_NEW(arena, vec3s, chart->size[0] * chart->size[1]);
    if (live_lamps_hash(&context->frame->live_lamps, &face->bounds)) {
        LampField field = measure_field(arena, context, face, chart);
        for (int y = 0; y < chart->size[1]; y++)
            for (int x = 0; x < chart->size[0]; x++)
                sums[y * chart->size[0] + x] =
                    sample_field(&field, chart->corner[0] + x, chart->corner[1] + y);
    }
    const Effects *effects = context->effects;
    for (int i = 0; i < effects->mapped_count; i++)
        if (beam_falls_on(effects->traced, effects->mapped[i].beam, face))
            add_beam(context, face, chart, effects->mapped[i].beam, sums);
    return sums;
}

static void relight_face(const GlLightmap *lightmap, const RenderContext *context, const Face *face) {
    const LevelRenderData *data = context->render_data;
    const LightmapChart *chart = &data->charts[face - context->level->faces];
    Arena scratch = {0};
    vec3s albedo = face_mean_color(context->level, face);
    const vec3s *lamplight = sum_lamplight(&scratch, context, face, chart);
    for (int y = chart->corner[1]; y < chart->corner[1] + chart->size[1]; y++) {
        for (int x = chart->corner[0]; x < chart->corner[0] + chart->size[0]; x++, lamplight++) {
            ptrdiff_t index = 4 * ((ptrdiff_t)y * data->lightmap_width + x);
            const uint8_t *baked = data->lightmap + index;
            memcpy(lightmap->texels + index, baked, 4);
            if (vec_length_squared(*lamplight) == 0)
                continue;
            vec3s light = add_lamplight(vec_scale(vec(baked[0], baked[1], baked[2]), LIGHT_RANGE / 255),
                                        *lamplight, (Surface)face->surface, albedo);
            for (int channel = 0; channel < 3; channel++)
                lightmap->texels[index + channel] = (uint8_t)rgba_byte(light.raw[channel] / LIGHT_RANGE);
        }
    }
    arena_release(&scratch);
    quirks_update_bilinear_texture(
        UNIT_LIGHTMAP, data->lightmap_width, data->lightmap_height, lightmap->texels,
        (Scissor){chart->corner[0], chart->corner[1], chart->corner[0] + chart->size[0],
                  chart->corner[1] + chart->size[1]});
}

/* The hash of the light that is added to a face, or to any if that is NULL. It is 0 for none. */
static Hash hash_added_light(const RenderContext *context, const Face *face) {
    const LiveLamps *live = &context->frame->live_lamps;
    const Effects *effects = context->effects;
    Hash hash = face ? live_lamps_hash(live, &face->bounds) : live->hash;
    for (int i = 0; i < effects->mapped_count; i++)
        if (!face || beam_falls_on(effects->traced, effects->mapped[i].beam, face))
            hash = hash_word(hash ^ effects->mapped[i].hash, 1);
    return hash;
}

void gl_lightmap_update(GlLightmap *lightmap, const RenderContext *context) {
    if (context->frame->viewport_count == 0 || lightmap->hash == hash_added_light(context, NULL))
        return;
    const LevelRenderData *data = context->render_data;
    if (!lightmap->texels) {
        lightmap->texels = arena_copy(lightmap->arena, data->lightmap,
                                      (size_t)data->lightmap_width * (size_t)data->lightmap_height, 4);
        lightmap->face_hashes = ARENA_NEW(lightmap->arena, Hash, context->level->face_count);
    }
    lightmap->hash = hash_added_light(context, NULL);
    for (int i = 0; i < context->level->face_count; i++) {
        const Face *face = &context->level->faces[i];
        Hash hash = data->charts[i].size[0] > 0 ? hash_added_light(context, face) : 0;
        if (hash != lightmap->face_hashes[i])
            relight_face(lightmap, context, face);
        lightmap->face_hashes[i] = hash;
    }
}
