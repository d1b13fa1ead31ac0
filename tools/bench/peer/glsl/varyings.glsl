// What surface.vert hands to surface.frag. A flat mesh needs no interpolating, and no normalising per fragment.
#ifdef FLAT
#define FACET flat
#define VERTEX_UNIT(v) normalize(v)
#define FRAGMENT_UNIT(v) (v)
#else
#define FACET
#define VERTEX_UNIT(v) (v)
#define FRAGMENT_UNIT(v) normalize(v)
#endif

#ifdef READS_POSITION
VARYING vec3 position_world;
#endif
#ifdef READS_NORMAL
FACET VARYING vec3 normal_world;
#endif
#ifdef TEXTURE
VARYING vec2 color_uv;
#endif
#ifdef NORMAL_MAP
FACET VARYING vec4 tangent_world;
VARYING vec2 normal_uv;
#endif
