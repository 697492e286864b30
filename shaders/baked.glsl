// The light baked for the level's faces.
uniform sampler2D lightmap;
uniform vec3 sun_color;

in vec2 uv;
in vec2 light_uv;
flat in vec4 color;

out vec4 pixel;

const float LIGHT_RANGE = 1.5;

vec3 lit_color() {
    vec4 baked = texture(lightmap, light_uv);
    float sunlit = clamp((baked.a - 0.5) * 16.0 + 0.5, 0.0, 1.0);
    return color.rgb * (baked.rgb * LIGHT_RANGE + sun_color * (color.a * sunlit));
}
