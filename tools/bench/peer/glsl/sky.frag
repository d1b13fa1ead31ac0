in vec3 ray;

void main() { write_color(texture(sky, ray).rgb, 1.0); }
