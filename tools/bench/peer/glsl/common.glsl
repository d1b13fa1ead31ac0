// Begins every shader. Upper-case names are defined for each program by programs.cpp.
precision highp float;
precision highp sampler2D;
precision highp samplerCube;

layout(location = 0) uniform mat4 clip_from_world;
layout(location = 1) uniform mat3 ray_from_clip;
layout(location = 2) uniform vec4 mirror_plane;
layout(location = 3) uniform vec3 eye;
layout(location = 4) uniform vec2 pixel_size;

#ifdef FRAGMENT
layout(binding = 2) uniform samplerCube sky;
layout(location = 0) out vec4 written;

void write_color(vec3 rgb, float alpha) {
#ifdef ENCODE_SRGB
    // The power law as a sum of roots, within a quarter of an 8-bit step.
    vec3 root2 = sqrt(max(rgb, 0.0)), root4 = sqrt(root2), root8 = sqrt(root4);
    vec3 curve = 0.662002687 * root2 + 0.684122060 * root4 - 0.323583601 * root8 - 0.0225411470 * min(rgb, 1.0);
    rgb = mix(curve, 12.92 * rgb, lessThan(rgb, vec3(0.0031308)));
#endif
    written = vec4(rgb, alpha);
}
#endif
