uniform vec3 eye;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sea;

in vec3 place;

out vec4 pixel;

void main() {
    float height = normalize(place - eye).y;
    pixel = vec4(height < 0.0 ? sea : mix(horizon, zenith, sqrt(height)), 1.0);
}
