// For vertex shaders whose points are already on the screen.
uniform vec2 screen;
uniform float depth_scale; // as in camera.glsl

out float gl_ClipDistance[4];

// `pixel` is from the top left, and `depth` runs from 0 to 1.
void place_on_screen(vec2 pixel, float depth) {
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 2.0 * depth_scale * depth - 1.0, 1.0);
    gl_ClipDistance[0] = gl_ClipDistance[1] = gl_ClipDistance[2] = gl_ClipDistance[3] = 1.0;
}
