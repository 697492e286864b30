// A silhouette stroke, which fades out to both sides. It multiplies, so that it does not shine in the dark.
in float across;
flat in vec2 profile;

out vec4 pixel;

const vec3 INK = vec3(0.22, 0.18, 0.32);

void main() {
    pixel = vec4(mix(vec3(1.0), INK, clamp(profile.x - abs(across), 0.0, profile.y)), 1.0);
}
