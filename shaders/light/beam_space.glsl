// Beam space, as in assets/light/beam_tracer.h, for vertex shaders.
uniform mat3 to_beam;
uniform vec3 eye_in_beam; // along the opening's own axes
uniform vec3 beam_slope;  // in x and y, and the spread
uniform vec3 beam_size;   // half the opening, and the depth of the shadow maps

// Homogeneous. The opening is from -1 to 1 in x and y, and z runs from 0 there to 1.
vec4 in_beam(vec3 from_eye) {
    vec3 local = eye_in_beam + to_beam * from_eye;
    return vec4(vec3(local.xy - beam_slope.xy * local.z, local.z) / beam_size, 1.0 + beam_slope.z * local.z);
}
