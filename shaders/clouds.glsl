// Where the clouds are.
uniform sampler2D cloud_texture; // red is a cloud, and green the same a little lower down

const float CLOUD_DRIFT = 0.0005; // turns a second
const float CLOUD_EDGE = 0.075;   // radians over which the texture runs from 0 to 1

// The texture's red and green in a unit direction, and how far up the texture that is.
vec3 clouds_towards(vec3 direction) {
    float y = max(direction.y, 0.003), squared = y * y;
    float height = y * (1.0 + squared * (0.25 + 0.65 * squared)) / 1.57; // near enough to Mercator's
    vec2 place = vec2(turns_of(vec2(-direction.z, direction.x)) + CLOUD_DRIFT * seconds, max(1.0 - height, 0.004));
    return vec3(texture(cloud_texture, place).rg, height);
}
