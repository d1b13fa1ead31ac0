// The mean of a pixel's samples.
layout(binding = 0) uniform highp sampler2DMS samples;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; ++i) sum += texelFetch(samples, ivec2(gl_FragCoord.xy), i).rgb;
    write_color(sum / float(SAMPLES), 1.0);
}
