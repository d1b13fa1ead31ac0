// The fragment stage of every effect, in the terms of docs/effects.md.
layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D picture;  // Grabbed or mirrored.

vec3 P, N, V;
vec3 diffuse = vec3(0.0), shine = vec3(0.0);

// The exponent is a constant, so this folds to a few multiplications.
float whole_power(float x, int exponent) {
    float result = 1.0;
    for (int bit = 0; bit < 10; ++bit) {
        if (((exponent >> bit) & 1) == 1) result *= x;
        x *= x;
    }
    return result;
}

void add_distant_light(vec3 L, vec3 C) {
    float facing = dot(N, L);
#if defined(LAMBERT) || defined(BLINN_PHONG)
    diffuse += C * max(facing, 0.0);
#else
    diffuse += C * (facing * 0.5 + 0.5);
#endif
#ifdef BLINN_PHONG
    vec3 H = L + V;
    shine += C * (facing > 0.0 ? whole_power(max(dot(N, H) * inversesqrt(dot(H, H)), 0.0), int(GLOSS.x)) : 0.0);
#endif
}

void add_point_light(vec3 place, vec3 C) {
    vec3 to_light = place - P;
    float nearness = inversesqrt(dot(to_light, to_light));
    add_distant_light(to_light * nearness, C * (nearness * nearness));
}

vec3 env(vec3 direction) { return texture(sky, direction).rgb; }
vec3 tap(float x, float y) { return texture(picture, (gl_FragCoord.xy + vec2(x, y)) * pixel_size).rgb; }

void main() {
    vec4 albedo = COLOR;
#ifdef TEXTURE
    albedo *= texture(color_map, color_uv);
#endif
#ifdef NORMAL_MAP
    vec3 t = 2.0 * texture(normal_map, normal_uv).rgb - 1.0;
#endif
#ifdef READS_POSITION
    P = position_world;
    V = normalize(eye - P);
#endif
#ifdef READS_NORMAL
    N = FRAGMENT_UNIT(normal_world);
#ifdef NORMAL_MAP
    vec3 T = FRAGMENT_UNIT(tangent_world.xyz);
    N = normalize(t.x * T + t.y * tangent_world.w * cross(N, T) + t.z * N);
#endif
#ifdef TWO_SIDED
    N = gl_FrontFacing ? N : -N;
#endif
#endif

#ifdef ADD_LIGHTS
    ADD_LIGHTS
    vec3 rgb = (AMBIENT.rgb + diffuse) * albedo.rgb;
#else
    vec3 rgb = albedo.rgb;
#endif

#if defined(BLINN_PHONG)
    rgb += shine * SPECULAR.rgb;
#elif defined(REFLECTION)
    rgb += env(reflect(-V, N)) * AMOUNT.x;
#elif defined(REFRACTION)
    float cosine = dot(N, V), k = 1.0 - RATIO.x * RATIO.x * (1.0 - cosine * cosine);
    rgb += env(k < 0.0 ? reflect(-V, N) : (RATIO.x * cosine - sqrt(k)) * N - RATIO.x * V) * AMOUNT.x;
#elif defined(FRESNEL)
    float F = SCALE.x + (1.0 - SCALE.x) * whole_power(1.0 - clamp(dot(V, N), 0.0, 1.0), 5);
    rgb = AMBIENT.rgb * albedo.rgb + mix(diffuse * albedo.rgb, env(reflect(-V, N)) * AMOUNT.x, F);
#elif defined(FROSTED_GLASS)
    rgb *= env(reflect(-V, N));
#endif

#ifdef FOG_COLOR
    rgb = mix(FOG_COLOR.rgb, rgb, exp(-FOG_DENSITY.x * length(eye - P)));
#endif

#if defined(PLANAR_REFLECTION)
    float b = BLUR.x;
    rgb = mix(rgb, (tap(b, b) + tap(-b, -b) + tap(-b, b) + tap(b, -b)) / 4.0, FACTOR.x);
#elif defined(FROSTED_GLASS)
    vec2 shift = vec2(t.x, -t.y) * (inversesqrt(dot(t, t)) * DISTORTION.x * gl_FragCoord.w);
    rgb = mix(rgb, tap(shift.x, shift.y), AMOUNT.x);
#endif

#ifdef BLENDED
    write_color(rgb, albedo.a);
#else
    write_color(rgb, 1.0);
#endif
}
