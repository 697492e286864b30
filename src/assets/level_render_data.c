#include "assets/level_render_data.h"

/* How many times steeper than the stored distance the edge of a shadow is. */
#define SHADOW_SHARPNESS 6.0f

static float lightmap_channel(const LevelRenderData *render_data, const float place[2], int channel) {
    float x = float_clamp(place[0] - 0.5f, 0, (float)render_data->lightmap_width - 1.001f);
    float y = float_clamp(place[1] - 0.5f, 0, (float)render_data->lightmap_height - 1.001f);
    ptrdiff_t column = (ptrdiff_t)x, row = (ptrdiff_t)y, stride = (ptrdiff_t)render_data->lightmap_width * 4;
    const uint8_t *texel = render_data->lightmap + row * stride + column * 4 + channel;
    float above = float_lerp(texel[0], texel[4], x - (float)column);
    float below = float_lerp(texel[stride], texel[stride + 4], x - (float)column);
    return float_lerp(above, below, y - (float)row) / 255;
}

vec3s lightmap_sample(const LevelRenderData *render_data, const Level *level, const Face *face, vec3s point) {
    const LightmapChart *chart = &render_data->charts[face - level->faces];
    float place[2];
    for (int axis = 0; axis < 2; axis++)
        place[axis] = vec_dot(point, chart->axis[axis]) + chart->offset[axis];
    vec3s light;
    for (int channel = 0; channel < 3; channel++)
        light.raw[channel] = lightmap_channel(render_data, place, channel) * LIGHT_RANGE;
    float lit = float_clamp((lightmap_channel(render_data, place, 3) - 0.5f) * SHADOW_SHARPNESS + 0.5f, 0, 1);
    Daylight daylight = daylight_of((Sky)level->sky);
    return vec_along(light, daylight.sun, lit * daylight_sun_factor(&daylight, face->plane.normal));
}
