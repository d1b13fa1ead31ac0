// One triangle over the whole far plane.
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = ray_from_clip * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
