// The camera of the view being drawn, for vertex shaders.
uniform vec3 eye;
uniform mat3 to_camera;
uniform vec4 projection; // the scale of x and y, and the place of the principal point, in clip space
uniform float near;
uniform float depth_scale; // far / (far - near), or 1 if there is no far plane
uniform vec4 clips[4]; // user clip planes, relative to the eye

out float gl_ClipDistance[4];
out vec3 sightline; // from the eye to the point

// Projects a point that is given relative to the eye, which keeps its precision when the eye is very close to it.
// A `lift` above 1 is a depth bias: the point tests as that many times nearer, and does not move.
void project(vec3 from_eye, float lift) {
    sightline = from_eye;
    vec3 seen = to_camera * from_eye;
    float depth = -seen.z;
    gl_Position = vec4(seen.xy * projection.xy + depth * projection.zw,
                       (2.0 * depth_scale - 1.0) * depth - 2.0 * depth_scale * near * lift, depth);
    gl_ClipDistance[0] = dot(clips[0], vec4(from_eye, 1.0));
    gl_ClipDistance[1] = dot(clips[1], vec4(from_eye, 1.0));
    gl_ClipDistance[2] = dot(clips[2], vec4(from_eye, 1.0));
    gl_ClipDistance[3] = dot(clips[3], vec4(from_eye, 1.0));
}

vec4 unpack_rgba(uint rgba) {
    return vec4(uvec4(rgba >> 24, rgba >> 16, rgba >> 8, rgba) & 255u) / 255.0;
}
