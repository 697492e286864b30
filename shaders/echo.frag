// Repeats a piece of the last frame over an opening.
uniform sampler2D last_frame;
uniform vec2 screen;
uniform vec4 tint;   // shows where the last frame has nothing
uniform vec4 source; // left, top, right and bottom, in pixels
uniform float fill;

in vec3 last_place;

out vec4 pixel;

void main() {
    vec2 place = last_place.xy / max(last_place.z, 1e-12);
    vec2 held = clamp(place, source.xy + 0.5, source.zw - 0.5), beyond = abs(place - held);
    float found = clamp(2.0 - beyond.x - beyond.y, 0.0, 1.0);
    vec3 echo = texture(last_frame, vec2(held.x, screen.y - held.y) / screen).rgb;
    pixel = vec4(mix(tint.rgb, echo, max(found, 1.0 - tint.a)), mix(tint.a, fill, found));
}
