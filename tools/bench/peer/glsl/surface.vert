// The vertex stage of every effect.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tangent;
layout(location = 4) in mat3x4 transform_rows;
layout(location = 7) in mat3x4 normal_matrix;

invariant gl_Position;

void main() {
    vec4 world = vec4(vec4(position, 1.0) * transform_rows, 1.0);
#ifdef PLANAR_SHADOW
    float height = dot(SHADOW_PLANE, world);
    gl_ClipDistance[MIRRORS] = height;
    world -= SHADOW_RAY * height;
#endif
    gl_Position = clip_from_world * world;
#if MIRRORS > 0
    gl_ClipDistance[0] = dot(mirror_plane, world);
#endif

#ifdef READS_POSITION
    position_world = world.xyz;
#endif
#ifdef READS_NORMAL
    normal_world = VERTEX_UNIT(mat3(normal_matrix) * normal);
#endif
#ifdef TEXTURE
    color_uv = uv * TILING.xy + OFFSET.xy;
#endif
#ifdef NORMAL_MAP
    tangent_world = vec4(VERTEX_UNIT(tangent.xyz * mat3(transform_rows)), tangent.w);
    normal_uv = uv * NORMAL_TILING.xy;
#endif
}
