#include "gl/light/lightmap.h"

/* Rays are cast from every so many texels, and the light is interpolated between. */
#define STRIDE 2

GlLightmap gl_lightmap_create(Arena *arena, const RenderContext *context) {
    const LevelRenderData *data = context->render_data;
    GlLightmap lightmap = {quirks_bilinear_texture(UNIT_LIGHTMAP, 4, data->lightmap_width,
                                                   data->lightmap_height, data->lightmap)};
    if (level_has_live_lamps(context->level)) {
        lightmap.texels = arena_copy(arena, data->lightmap,
                                     (size_t)data->lightmap_width * (size_t)data->lightmap_height, 4);
        lightmap.face_hashes = ARENA_NEW(arena, Hash, context->level->face_count);
    }
    return lightmap;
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
    vec3s origin = vec_scale(face->plane.normal, face->plane.offset), steps[2];
    for (int axis = 0; axis < 2; axis++) {
        int first = chart->corner[axis] - (int)floorf(chart->offset[axis]);
        int back = (first % STRIDE + STRIDE) % STRIDE;
        field.start[axis] = chart->corner[axis] - back;
        field.size[axis] = (chart->size[axis] - 1 + back) / STRIDE + 2;
        steps[axis] = vec_scale(chart->axis[axis], 1 / vec_length_squared(chart->axis[axis]));
        origin = vec_along(origin, steps[axis], (float)(first - back));
    }
    field.light = ARENA_NEW(arena, vec3s, field.size[0] * field.size[1]);
    for (int y = 0; y < field.size[1]; y++) {
        for (int x = 0; x < field.size[0]; x++) {
            vec3s point =
                vec_along(vec_along(origin, steps[0], (float)(x * STRIDE)), steps[1], (float)(y * STRIDE));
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

static void relight_face(const GlLightmap *lightmap, const RenderContext *context, const Face *face) {
    const LevelRenderData *data = context->render_data;
    const LightmapChart *chart = &data->charts[face - context->level->faces];
    Arena scratch = {0};
    LampField field = measure_field(&scratch, context, face, chart);
    vec3s albedo = face_mean_color(context->level, face);
    for (int y = chart->corner[1]; y < chart->corner[1] + chart->size[1]; y++) {
        for (int x = chart->corner[0]; x < chart->corner[0] + chart->size[0]; x++) {
            ptrdiff_t index = 4 * ((ptrdiff_t)y * data->lightmap_width + x);
            const uint8_t *baked = data->lightmap + index;
            vec3s light = add_lamplight(vec_scale(vec(baked[0], baked[1], baked[2]), LIGHT_RANGE / 255),
                                        sample_field(&field, x, y), (Surface)face->surface, albedo);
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

void gl_lightmap_update(GlLightmap *lightmap, const RenderContext *context) {
    const LiveLamps *live = &context->frame->live_lamps;
    if (!lightmap->texels || context->frame->viewport_count == 0 || lightmap->hash == live->hash)
        return;
    lightmap->hash = live->hash;
    for (int i = 0; i < context->level->face_count; i++) {
        const Face *face = &context->level->faces[i];
        Hash hash = context->render_data->charts[i].size[0] > 0 ? live_lamps_hash(live, &face->bounds) : 0;
        if (hash != lightmap->face_hashes[i])
            relight_face(lightmap, context, face);
        lightmap->face_hashes[i] = hash;
    }
}
